"""The window without a mouse, and as a screen reader meets it."""

import sys
from collections import Counter

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QContextMenuEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialogButtonBox, QFileDialog, QLabel, QWidget

from goscl_gui.document.project.project_file import load_project
from goscl_gui.gui.shell.keyboard import ScopedKeys
from goscl_gui.model.scales.registry import KINDS


def faults_of(place):
    """List the controls that Tab reaches but that have no name, and the mnemonics that stand twice."""
    shown = [widget for widget in place.findChildren(QWidget) if widget.isVisible() and widget.window() is place]
    stops = [w for w in shown if w.focusPolicy() & Qt.FocusPolicy.TabFocus and w.focusProxy() is None]
    unnamed = [
        w for w in stops if not (w.accessibleName() or QAccessible.queryAccessibleInterface(w).text(QAccessible.Name))
    ]
    texts = [w.text() for w in shown if isinstance(w, QAbstractButton) or (isinstance(w, QLabel) and w.buddy())]
    letters = Counter(QKeySequence.mnemonic(text).toString() for text in texts)
    assert stops
    return unnamed + [letter for letter, count in letters.items() if letter and count > 1]


def focused():
    return QApplication.focusWidget().accessibleName()


def start_typing(user):
    """Type a new radius for the first planet, and leave the cell open."""
    user.open("sample:solar-system")
    user.press("Ctrl+2")
    grid = user.find("Table")
    place = [column.name for column in user.store.document.table.columns].index("radius km")
    grid.setCurrentIndex(grid.model().index(0, place))
    user.press("7")
    assert focused() == "Cell"
    return place


def test_every_dialog_names_its_controls_and_heeds_enter_and_escape(user, tmp_path):
    user.open("sample:solar-system")
    user.choose("top")
    user.choose("tab.table")
    QApplication.clipboard().setText("name\tlegs\nant\t6\ncat\t4\n")
    specs = user.window.commands.specs.values()
    asking = [spec.id for spec in specs if "…" in spec.text and user.window.commands[spec.id].isEnabled()]
    asking = [id for id in asking if "print" not in id]
    seen = set()
    for id in [*asking, "clipboard", "help.reading", "help.keys", "help.about"]:
        user.choose(id)
        if dialog := user.dialog():
            seen.add(type(dialog).__name__)
            assert isinstance(dialog, QFileDialog) or faults_of(dialog) == [], id
            if boxes := [box for box in dialog.findChildren(QDialogButtonBox) if len(box.buttons()) > 1]:
                default = next(button for button in boxes[0].buttons() if button.isDefault())
                assert boxes[0].buttonRole(default) == QDialogButtonBox.ButtonRole.AcceptRole, id
                assert not boxes[0].isAncestorOf(dialog.focusWidget()), id
            user.press("Escape", dialog)
            assert user.dialog() is None, id
    assert len(seen) >= 11


def test_every_page_of_the_scale_editor_names_its_controls(user):
    start_typing(user)
    user.press("Escape")
    user.press("F4")
    for kind in KINDS:
        user.click(kind.title())
        assert faults_of(user.dialog()) == [], kind


def test_every_tab_and_panel_names_its_controls(user):
    assert faults_of(user.window) == []
    user.open("sample:solar-system")
    for page in range(3):
        user.find("Pages of the concept").setCurrentIndex(page)
        assert faults_of(user.window) == []
    ids = "show.iceberg show.stable tab.table tab.concepts tab.rules panel.bookmarks panel.similar panel.build"
    for id in [*ids.split(), "panel.attributes", "structure", "exploration"]:
        user.choose(id)
        assert faults_of(user.window) == [], id
    for answer in ("Start", "No…"):
        user.click(answer)
        assert faults_of(user.window) == [], answer


def test_no_two_actions_share_a_shortcut(window):
    specs = window.commands.specs.values()
    keys = Counter((spec.scope, key.toString()) for spec in specs for key in window.commands[spec.id].shortcuts())
    assert [key for (scope, key), count in keys.items() if count > 1 or (scope and (None, key) in keys)] == []


def test_every_menu_entry_has_a_mnemonic_of_its_own(window):
    for path in {spec.menu for spec in window.commands.specs.values()}:
        texts = [action.text() for action in window.commands.menu(path).actions() if not action.isSeparator()]
        letters = {text.partition("&")[2][:1].lower() for text in texts}
        assert len(letters - {""}) == len(texts), texts


def test_tab_goes_round_the_window_as_it_is_read_and_skips_folded_panels(user):
    user.open("sample:panels")
    user.choose("panel.attributes")
    user.choose("feedback")
    user.find("Show").setFocus()
    names = []
    while names.count("Show") == 0 and len(names) < 50:
        user.press("Tab")
        names.append(QApplication.focusWidget().accessibleName())
    landmarks = ["Search", "Attributes", "Diagram", "Example", "Show"]
    assert [name for name in names if name in (*landmarks, "Conditions")] == landmarks


def test_f6_goes_round_the_panels(user):
    user.open("sample:panels")
    user.choose("panel.attributes")
    user.choose("tab.diagram")
    names = []
    for keys in ("F6", "F6", "F6", "Shift+F6"):
        user.press(keys)
        names.append(focused())
    assert names == ["More specific", "Attributes", "Diagram", "Attributes"]


def test_a_half_typed_cell_is_saved(user, tmp_path):
    place = start_typing(user)
    user.press("Ctrl+S")
    user.name_file(tmp_path / "planets.goscl")
    assert load_project(tmp_path / "planets.goscl").document.table.columns[place].cell(0) == "7"


@pytest.mark.parametrize("keys", ["Ctrl+E", "Ctrl+B", "F4"])
def test_a_shortcut_finishes_the_cell_and_then_acts(user, keys):
    place = start_typing(user)
    user.press(keys)
    assert user.dialog() is not None
    assert user.store.shown.table.columns[place].cell(0) == "7"


def test_a_cell_that_is_refused_holds_the_shortcut_back(user):
    start_typing(user)
    user.press("x")
    user.press("Ctrl+S")
    assert (user.dialog(QFileDialog), user.find("Correct It").isEnabled()) == (None, True)


def test_a_cell_keeps_the_keys_that_edit_text(user):
    start_typing(user)
    user.press("Ctrl+A")
    user.press("Ctrl+C")
    assert (focused(), QApplication.clipboard().text()) == ("Cell", "7")


def test_the_selected_concept_is_pruned_around_from_any_panel(user):
    user.open("sample:panels")
    user.store.select([user.store.context.concept(having=["high"])])
    user.choose("panel.attributes")
    user.press("Ctrl+K", user.find("Filter attributes"))
    assert len(user.store.shown.diagram) == 5


def test_the_menu_key_sorts_a_list(user):
    user.open("sample:panels")
    view = user.find("More specific")
    view.setCurrentIndex(view.rows.index(0, 0))
    QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
    user.qtbot.keyClick(QApplication.activePopupWidget(), "d")
    user.wait()
    assert [view.rows.cell(row, 0) for row in range(4)] == ["wide", "tree", "medium", "balloon"]


def test_the_menus_tick_attributes_and_export_objects(user, tmp_path):
    user.open("sample:panels")
    user.choose("panel.attributes")
    user.choose("tick.only")
    assert user.store.caption == "All 2 concepts"
    user.choose("tick.all")
    user.store.select([user.store.context.concept(having=["high"])])
    user.choose("export.objects")
    user.name_file(tmp_path / "high.csv")
    assert [line[0] for line in (tmp_path / "high.csv").read_text("utf-8").splitlines()[1:]] == ["1", "4"]


def test_on_a_mac_no_shortcut_is_one_of_the_systems_or_stands_twice(window, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    systems = {"Ctrl+M", "Ctrl+H", "Ctrl+W", "Ctrl+,", "Ctrl+Space", "Ctrl+Tab", "Alt+Left", "Alt+Right"}
    used = [(spec.scope, key.toString()) for spec in window.commands.specs.values() for key in spec.shortcuts]
    assert len(set(used)) == len(used)
    assert not systems & {key for _, key in used}


def test_under_a_native_menu_bar_an_entry_has_its_key_only_while_that_should_work(user):
    commands = user.window.commands
    ScopedKeys(user.window, commands)
    user.open("sample:panels")

    def having_keys():
        return {id for id in ("hide", "table.clear", "expand.down") if commands[id].shortcuts()}

    user.choose("tab.table")
    assert having_keys() == {"table.clear", "expand.down"}
    user.choose("tab.diagram")
    assert having_keys() == {"hide", "expand.down"}
    user.choose("panel.bookmarks")
    assert having_keys() == {"expand.down"}
