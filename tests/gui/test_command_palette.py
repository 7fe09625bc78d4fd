from goscl_gui.gui.shell.command_palette import ID, CommandPalette, matching


def type_command(user, text):
    user.press("Ctrl+Shift+P")
    user.qtbot.keyClicks(user.find("Command"), text)


def test_a_few_letters_and_enter_run_an_action(user):
    type_command(user, "sample solar")
    user.press("Return", user.find("Command"))
    assert (user.dialog(), user.store.title) == (None, "solar-system")


def test_the_arrows_choose_among_the_matches(user):
    type_command(user, "open sample")
    second = user.find("Commands").rows.cell(1, 0)
    user.press("Down", user.find("Command"))
    assert user.find("Commands").currentIndex().row() == 1
    user.press("Return", user.find("Command"))
    assert (second, user.store.title) == ("Comic panels", "panels")


def test_an_action_that_cannot_be_used_now_is_listed_but_not_run(user):
    type_command(user, "export table")
    assert user.find("Commands").rows.cell(0, 1) == "not now"
    user.press("Return", user.find("Command"))
    assert user.dialog(CommandPalette)


def test_every_action_is_found_by_its_name(user):
    specs = [spec for spec in user.window.commands.specs.values() if spec.id != ID]
    assert all(spec in matching(specs, spec.text.replace("&", "")) for spec in specs)
