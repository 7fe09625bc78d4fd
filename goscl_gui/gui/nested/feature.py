"""The nested view's place in the Diagram tab."""

from PySide6.QtWidgets import QWidget

from goscl_gui.gui.nested.page import NestedPage
from goscl_gui.gui.shell.covers import cover
from goscl_gui.gui.shell.window import Window


def install(window: Window, diagram_tab: QWidget) -> NestedPage:
    """Let the nested diagram cover the canvas whenever the store has one."""
    page = NestedPage(window)
    cover(window, diagram_tab, page, lambda: window.store.shown.nesting is not None)
    return page
