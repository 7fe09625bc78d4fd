"""The Focus view's place in the Diagram tab, and its actions."""

from PySide6.QtWidgets import QWidget

from goscl_gui.document.edits.focus import as_diagram
from goscl_gui.gui.focus.pane import FocusPane
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.covers import cover
from goscl_gui.gui.shell.window import Window


def install(window: Window, diagram_tab: QWidget) -> None:
    """Let the Focus view cover the diagram whenever the store has a focus."""
    store = window.store
    pane = FocusPane(window)

    def is_in_focus() -> bool:
        return store.shown.focus is not None

    def toggle() -> None:
        window.tabs.setCurrentWidget(diagram_tab)
        if is_in_focus():
            store.reshape("Show as a Diagram", as_diagram)
        else:
            window.commands["show.focus"].trigger()

    def is_pinned() -> bool:
        focus = store.shown.focus
        return focus is not None and focus.concept in focus.pins

    cover(window, diagram_tab, pane, is_in_focus)
    window.commands.add(
        ActionSpec(
            "focus.toggle",
            "&Focus",
            "Lattice",
            20,
            toggle,
            ("Ctrl+T",),
            "Switch between one concept with all around it, and its path and pins as a diagram to grow by hand",
            checked=is_in_focus,
        ),
        ActionSpec(
            "focus.pin",
            "Pi&n",
            "Lattice",
            21,
            pane.pin,
            ("Ctrl+Shift+D",),
            "Keep the focus in sight as you move on, and in the diagram",
            enabled=is_in_focus,
            checked=is_pinned,
        ),
    )
