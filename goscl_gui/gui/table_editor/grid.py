"""The grid of the table's cells."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QLineEdit, QTableView, QWidget

from goscl_gui.document.document import Document
from goscl_gui.document.edits.rows_and_columns import Ids, column_places
from goscl_gui.document.row_choice import RowChoice, carried_over
from goscl_gui.gui.lists.rows import Index, paint_hint
from goscl_gui.gui.table_editor.column_widths import fit_columns, width_for
from goscl_gui.gui.table_editor.grid_cells import CellDelegate, GridModel, box_in
from goscl_gui.gui.table_editor.header import Header
from goscl_gui.gui.table_editor.marks import Marks
from goscl_gui.kernels.context.incidence import Indices

_Select = QItemSelectionModel.SelectionFlag
_CTRL = Qt.KeyboardModifier.ControlModifier
_MOVING = (Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_Up, Qt.Key.Key_Down)
_MEASURED_COLUMNS = 100


class Block(NamedTuple):
    """The ids of some rows and columns."""

    rows: Indices
    columns: list[int]


class Grid(QTableView):
    """The view in which cells are selected and typed."""

    toggled = Signal()
    """The selected crosses should be set or cleared."""
    moved = Signal()
    """Another cell has become the current one."""
    dragged = Signal(Qt.Orientation, int, int)
    """A header's section was dragged from one place to another."""
    measured = Signal()
    """The table or the size of its headers may have changed."""

    def __init__(self) -> None:
        super().__init__(wordWrap=False)
        self.setAccessibleName("Table")
        self.cells = GridModel()
        self._across = Header(Qt.Orientation.Horizontal, "Attribute names")
        self._down = Header(Qt.Orientation.Vertical, "Object names")
        self.setHorizontalHeader(self._across)
        self.setVerticalHeader(self._down)
        self.setModel(self.cells)
        self.setItemDelegate(CellDelegate(self.cells, self))
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        line = self.fontMetrics().height()
        self._down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._down.setDefaultSectionSize(line + 10)
        self._widths: dict[int, int] = {}
        """Those that the user has set, by the column's id."""
        self._measuring = False
        self._has_arrows = False
        self._measured_width = 0
        self._across.sectionResized.connect(self._remember_width)
        for header in (self._across, self._down):
            # To learn whether a section is selected, a header would ask the model about each of its cells.
            header.setSelectionModel(QItemSelectionModel(self.cells, self))
            header.sectionMoved.connect(lambda _, old, new, header=header: self._drop(header, old, new))

    @property
    def blocks(self) -> list[Block]:
        """The selected rectangles, or else the current cell."""
        table = self.cells.table
        selection = self.selectionModel().selection()
        at = self.currentIndex()
        spans = [(s.top(), s.bottom(), s.left(), s.right()) for s in map(selection.at, range(selection.count()))]
        spans = spans or [(at.row(), at.row(), at.column(), at.column())] * at.isValid()
        row_ids = self.cells.row_ids
        return [
            Block(row_ids[top : bottom + 1], [column.id for column in table.columns[left : right + 1]])
            for top, bottom, left, right in sorted(spans)
        ]

    @property
    def touched(self) -> Block:
        """The rows and the columns that have a selected cell; some may be listed twice."""
        blocks = self.blocks
        rows = np.concatenate([self.cells.table.row_ids[:0], *(block.rows for block in blocks)])
        return Block(rows, [id for block in blocks for id in block.columns])

    def header(self, across: bool) -> Header:
        """Return the header of the columns or, if not `across`, of the rows."""
        return self._across if across else self._down

    def show_document(self, document: Document, another: bool) -> None:
        """Follow an edit, or show `another` file from its first cell."""
        model = self.cells
        table = document.table
        at = self.currentIndex()
        earlier = model.table
        row = at.row()
        column = at.column()
        if table is earlier and document.unticked is model.unticked and document.only is model.only and not another:
            return
        keeps_choice = not another and all(id in table.by_id for id in model.choice.columns)
        places = carried_over(model.places, earlier, table) if keeps_choice and model.places is not None else None
        height = table.height if places is None else len(places)
        reshaped = another or (height, len(table.columns)) != (model.rowCount(), len(earlier.columns))
        displaced = reshaped or (at.isValid() and table.columns[column].id != earlier.columns[column].id)
        if not another and (displaced or table.row_ids is not earlier.row_ids or not keeps_choice):
            self.finish_typing()
        if another:
            self._widths = {}
            row = 0
            column = 0
        if reshaped:
            model.beginResetModel()
        model.show(document)
        model.places = places
        if not keeps_choice:
            model.choice = RowChoice()
        if reshaped:
            model.endResetModel()
            self.setCurrentIndex(model.index(*np.clip((row, column), 0, (height - 1, len(table.columns) - 1))))
        self._measure()
        self._repaint()

    def show_rows(self, choice: RowChoice, places: Indices | None) -> None:
        """Show the rows at these places of the present table, which a choice gives, from the first on."""
        self.finish_typing()
        column = max(self.currentIndex().column(), 0)
        across = self.horizontalScrollBar().value()
        self.cells.beginResetModel()
        self.cells.choice = choice
        self.cells.places = places
        self.cells.endResetModel()
        self._measure()
        self.horizontalScrollBar().setValue(across)
        self.setCurrentIndex(self.cells.index(0, column))
        self._repaint()

    def make_room_for_arrows(self, wanted: bool) -> None:
        """Widen the columns in which an arrow stands beside the cell's text, or undo that."""
        if wanted != self._has_arrows:
            self._has_arrows = wanted
            self._measure()

    def show_marks(self, marks: Marks | None) -> None:
        """Show the marks of the present table, or none."""
        self.cells.marks = marks if marks is not None and marks.table is self.cells.table else None
        self._repaint()

    def _repaint(self) -> None:
        # No dataChanged, which would overwrite what is being typed.
        for part in (self, self._across, self._down):
            part.viewport().update()

    def select(self, rows: Ids, columns: Collection[int]) -> None:
        """Select the rectangle around the cells with these ids, and bring it into sight."""
        down = np.flatnonzero(np.isin(self.cells.row_ids, rows))
        across = column_places(self.cells.table, columns)
        if len(down) and across:
            first, last = (self.cells.index(int(down[end]), across[end]) for end in (0, -1))
            self.selectionModel().setCurrentIndex(first, _Select.NoUpdate)
            self.selectionModel().select(QItemSelection(first, last), _Select.ClearAndSelect)

    def retype(self, row: int, column: int, text: str) -> None:
        """Open the cell with these ids for typing, with a text that was refused."""
        self.finish_typing()
        self.select([row], [column])
        self.edit(self.currentIndex())
        if isinstance(editor := self.indexWidget(self.currentIndex()), QLineEdit):
            editor.setText(text)

    def finish_typing(self) -> bool:
        """Enter what is being typed, and tell whether anything was."""
        if (editor := self.indexWidget(self.currentIndex())) is not None:
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        return editor is not None

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        for header, section in ((self._across, current.column()), (self._down, current.row())):
            header.current = section
            header.viewport().update()
        self.moved.emit()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            self.setCurrentIndex(below)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ContextMenu:
            # Only the Menu key's come here, with a place that is off by the size of the headers.
            self.customContextMenuRequested.emit(self.visualRect(self.currentIndex()).center())
            return True
        # With Ctrl, these keys are also shortcuts of the diagram, which is out of sight.
        moving = isinstance(event, QKeyEvent) and event.key() in _MOVING and event.modifiers() & _CTRL
        if moving and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = self.currentIndex()
        typing = self.state() == QTableView.State.EditingState
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not typing and self._is_binary(at) and (entered or event.text() in (" ", "x", "X")):
            self.toggled.emit()
        elif not typing and entered and at.isValid():
            self.edit(at)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self._is_on_box(event):
            # A press within the selection leaves that as it is, and the click is meant for one box.
            clicked = self.indexAt(event.position().toPoint())
            self.selectionModel().select(clicked, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self.toggled.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._is_binary(self.indexAt(event.position().toPoint())):
            super().mouseDoubleClickEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton and not self._is_on_box(event):
            self.toggled.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._measured_width:
            self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.cells.table.height and not self.cells.rowCount():
            paint_hint(self, "The filters leave no row. Right-click here to show all rows again.")
        elif not (self.cells.columnCount() and self.cells.rowCount()):
            lacking = "objects" if self.cells.columnCount() else "attributes"
            paint_hint(self, f"The table has no {lacking}. Add one with the buttons above, or paste cells.")

    def _is_binary(self, index: Index) -> bool:
        return index.isValid() and self.cells.table.columns[index.column()].scale.cells_are_crosses

    def _is_on_box(self, event: QMouseEvent) -> bool:
        point = event.position().toPoint()
        at = self.indexAt(point)
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        return plain and self._is_binary(at) and box_in(self.visualRect(at)).contains(point)

    def _drop(self, header: Header, old: int, new: int) -> None:
        # The document holds the order, so the header takes its own move back.
        if header.logicalIndex(new) != new:
            header.moveSection(new, old)
            self.dragged.emit(header.orientation(), old, new)

    def _remember_width(self, place: int, old: int, new: int) -> None:
        if not self._measuring:
            self._widths[self.cells.table.columns[place].id] = new

    def _measure(self) -> None:
        table = self.cells.table
        metrics = self.fontMetrics()
        self._down.thickness = width_for(["000", *table.objects[:200], *table.objects[-20:]], metrics)
        # The bar's room is always kept free, since its coming and going would change the header's height in turn.
        room = self.width() - self._down.thickness - self.verticalScrollBar().sizeHint().width()
        fit = fit_columns(table.columns[:_MEASURED_COLUMNS], metrics, room, self._widths, self._has_arrows)
        self._measuring = True
        for place, width in enumerate(fit.widths):
            self.setColumnWidth(place, width)
        self._measuring = False
        self._across.turned = fit.turned
        self._across.thickness = fit.thickness
        self._measured_width = self.width()
        self.updateGeometries()
        self._across.viewport().update()
        self.measured.emit()
