"""The actions that every desktop program has."""

from functools import partial

from PySide6.QtGui import QKeySequence

from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.keyboard import turn_to_panel
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.text import menu_text
from goscl_gui.gui.widgets.theme import THEMES, choose_theme, chosen_theme
from goscl_gui.wording import counted

_Key = QKeySequence.StandardKey


def install(window: Window) -> None:
    """Add the actions that every desktop program has to the window."""
    commands = window.commands
    stack = window.store.undo_stack
    bar = window.job_bar
    store = window.store

    def tell_of_undoing(edits: int) -> None:
        text = f"The diagram was not drawn, so {counted(edits, 'edit')} {'was' if edits == 1 else 'were'} undone."
        index = stack.index() + edits
        window.notices.post("taken back", text, {"Redo": lambda: store.if_accepted(partial(stack.setIndex, index))})

    store.taken_back.connect(tell_of_undoing)
    stack.indexChanged.connect(lambda: window.notices.withdraw("taken back"))
    commands.add(
        ActionSpec("quit", "&Quit", "File", 900, window.close, ("Ctrl+Q",), needs_table=False),
        ActionSpec("undo", "&Undo", "Edit", 0, store.undo, (_Key.Undo,), enabled=lambda: store.can_undo),
        ActionSpec("redo", "&Redo", "Edit", 1, store.redo, (_Key.Redo, "Ctrl+Y"), enabled=stack.canRedo),
        ActionSpec(
            "cancel",
            "Cancel Running Job",
            "Edit",
            900,
            bar.cancel,
            ("Ctrl+.",),
            enabled=lambda: bar.job,
            needs_table=False,
        ),
    )
    stack.undoTextChanged.connect(lambda text: commands["undo"].setText(f"&Undo {menu_text(text)}".strip()))
    stack.redoTextChanged.connect(lambda text: commands["redo"].setText(f"&Redo {menu_text(text)}".strip()))
    for id, by, keys in (("next", 1, "F6"), ("previous", -1, "Shift+F6")):
        turn = partial(turn_to_panel, window.workspace, by)
        commands.add(ActionSpec(f"focus.{id}", f"Go to {id.title()} Panel", "View/Panels", 100, turn, (keys,)))
    for theme in THEMES:
        commands.add(
            ActionSpec(
                f"theme.{theme}",
                "Follow the System" if theme == "system" else theme.title(),
                "View/Theme",
                900,
                partial(choose_theme, theme),
                checked=partial(lambda own: chosen_theme() == own, theme),
                exclusive=True,
                needs_table=False,
            )
        )
