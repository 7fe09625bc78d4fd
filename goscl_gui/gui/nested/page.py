"""The nested diagram with its lists of columns, as a page that covers the canvas."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from goscl_gui.diagram.nested.nesting import Nesting
from goscl_gui.gui.nested.pane import NestedPane
from goscl_gui.gui.nested.shelves import Shelves
from goscl_gui.gui.shell.window import Window


class NestedPage(QWidget):
    """The picture above the lists."""

    def __init__(self, window: Window) -> None:
        super().__init__(autoFillBackground=True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._store = window.store
        self._nesting: Nesting | None = None
        self.pane = NestedPane(window)
        self._shelves = Shelves(window.store)
        self.setFocusProxy(self.pane)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.pane, 1)
        column.addWidget(self._shelves)
        window.store.shown_changed.connect(self._list_columns)

    def _list_columns(self) -> None:
        nesting = self._store.shown.nesting
        if nesting is not None and nesting is not self._nesting:
            self._shelves.show_nesting(nesting)
        self._nesting = nesting
