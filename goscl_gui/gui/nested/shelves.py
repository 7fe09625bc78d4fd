"""The three lists below a nested diagram, between which columns are dragged."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QGridLayout, QListWidget, QListWidgetItem, QMenu, QWidget

from goscl_gui.diagram.nested.nesting import Nesting
from goscl_gui.diagram.views.view import View
from goscl_gui.document.document import Document
from goscl_gui.document.shown import Shown
from goscl_gui.gui.state.store import Store
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.text import named, one_line, plain_label, tooltip
from goscl_gui.gui.widgets.theme import tint
from goscl_gui.wording import cut_short

OUTER = "Boxes (outer)"
INNER = "Inside each (inner)"
UNUSED = "Not shown"
_TIPS = {
    OUTER: "Each concept of these columns is a box.",
    INNER: "The diagram of these columns is repeated in every box.",
    UNUSED: "These columns take no part in the picture.",
}
_HOW = "Drag columns between the lists, or press Enter to move one on."
_MOST_LISTED = 1000
_LONGEST_NAME = 28
_ROWS = 2
_SPACING = 2
_CHIP_PADDING = QSize(14, 4)
_CHIP_ALPHA = 36
_ID = Qt.ItemDataRole.UserRole


class Shelf(QListWidget):
    """The columns of one part. It only asks for a move, and is filled anew once that is drawn."""

    wanted = Signal(list, str)
    """The columns with these ids should go to the shelf of this title."""

    def __init__(self, title: str) -> None:
        super().__init__()
        named(self, title)
        self.title = title
        self.setToolTip(f"{_TIPS[title]} {_HOW}")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSpacing(_SPACING)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        row_height = self.fontMetrics().height() + _CHIP_PADDING.height() + 2 * _SPACING
        self.setFixedHeight(_ROWS * row_height + 2 * self.frameWidth() + _SPACING)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer)
        self.itemDoubleClicked.connect(self._move_on)

    @property
    def chosen(self) -> list[int]:
        """The ids of the selected columns, or else that of the current one."""
        items = self.selectedItems() or [self.currentItem()]
        return [item.data(_ID) for item in items if item is not None]

    def fill(self, names: dict[int, str]) -> None:
        """List columns, which are given as a name for each id."""
        self.clear()
        for id, name in names.items():
            item = QListWidgetItem(cut_short(one_line(name), _LONGEST_NAME), self)
            item.setData(_ID, id)
            item.setToolTip(tooltip(name))
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setBackground(tint(self.palette(), _CHIP_ALPHA))
            item.setSizeHint(self.fontMetrics().size(Qt.TextFlag.TextSingleLine, item.text()) + _CHIP_PADDING)

    def dropEvent(self, event: QDropEvent) -> None:
        source = event.source()
        if isinstance(source, Shelf) and source is not self:
            self.wanted.emit(source.chosen, self.title)
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._move_on()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.wanted.emit(self.chosen, UNUSED)
        else:
            super().keyPressEvent(event)

    def _move_on(self) -> None:
        self.wanted.emit(self.chosen, OUTER if self.title == INNER else INNER)

    def _offer(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for title in _TIPS:
            if title != self.title:
                entry = menu.addAction(f"Move to {title}", partial(self.wanted.emit, self.chosen, title))
                entry.setEnabled(bool(self.chosen))
        menu.popup(self.viewport().mapToGlobal(at))


class Shelves(QWidget):
    """The lists, and above them what to leave out if the diagram is too large to read."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._advice = named(plain_label(), "Advice")
        self._follow_advice = button("Leave Out", self._leave_out)
        self._shelves = {title: Shelf(title) for title in _TIPS}
        grid = QGridLayout(self)
        grid.setVerticalSpacing(_SPACING)
        grid.addWidget(self._advice, 0, 0, 1, 2)
        grid.addWidget(self._follow_advice, 0, 2, Qt.AlignmentFlag.AlignRight)
        for column, (title, shelf) in enumerate(self._shelves.items()):
            grid.addWidget(plain_label(title, muted=True, wrap=False), 1, column)
            grid.addWidget(shelf, 2, column)
            grid.setColumnStretch(column, 1)
            shelf.wanted.connect(self._move)

    def show_nesting(self, nesting: Nesting) -> None:
        """List a nesting's columns."""
        words = nesting.context.vocabulary
        used = {*nesting.outer.columns, *nesting.inner.columns}
        unused = islice((id for id in words.ids if id not in used), _MOST_LISTED)
        for title, ids in ((OUTER, nesting.outer.columns), (INNER, nesting.inner.columns), (UNUSED, unused)):
            self._shelves[title].fill({id: words.name(words.place_of_id[id]) for id in islice(ids, _MOST_LISTED)})
        self._advice.setText("" if nesting.advice is None else nesting.advice.text)
        self._advice.setVisible(nesting.advice is not None)
        self._follow_advice.setVisible(nesting.advice is not None)

    def _move(self, ids: list[int], title: str) -> None:
        def change(view: View, nesting: Nesting) -> View:
            parts = {OUTER: nesting.outer.columns, INNER: nesting.inner.columns, UNUSED: ()}
            parts = {own: tuple(id for id in columns if id not in ids) for own, columns in parts.items()}
            parts[title] += tuple(ids)
            return replace(view, outer=parts[OUTER], inner=parts[INNER])

        if ids:
            self._reshape("Move Columns", change)

    def _leave_out(self) -> None:
        self._reshape("Leave Out Columns", lambda view, nesting: nesting.advice.view if nesting.advice else view)

    def _reshape(self, text: str, change: Callable[[View, Nesting], View]) -> None:
        def reshaped(shown: Shown) -> Document:
            document = shown.document
            return document if shown.nesting is None else document.viewing(change(document.view, shown.nesting))

        self._store.reshape(text, reshaped)
