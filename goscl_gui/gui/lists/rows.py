"""A read-only table of any length, whose cells are made only when they are on screen."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QMenu, QPushButton, QTableView

from goscl_gui.gui.lists.list_output import Lister, ListOutput, Output, as_shown
from goscl_gui.gui.widgets.controls import bind, context_menu, sized
from goscl_gui.gui.widgets.glossary import glossed
from goscl_gui.gui.widgets.text import ELIDE, one_line, tooltip
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.short_names import short_names
from goscl_gui.wording import counted

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_Role = Qt.ItemDataRole
FLUSH_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_EXTENDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_SHORT = 12
_WIDEST = 220
_AROUND_HEADER = 13
_NARROW = 340
_WIDEST_HEADER_IF_NARROW = 68
_LEAST_STRETCHED = 140


def paint_hint(view: QAbstractItemView, text: str) -> None:
    """Say in an empty view what to do next."""
    with QPainter(view.viewport()) as painter:
        painter.setPen(view.palette().color(QPalette.ColorRole.PlaceholderText))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(view.viewport().rect().adjusted(12, 0, -12, 0), flags, text)


class RowsModel(QAbstractTableModel):
    """Rows whose cells are asked for only when they come on screen."""

    def __init__(self) -> None:
        super().__init__()
        self.has_conditions = True
        """Whether its cells may word conditions, and are not the table's own."""
        self.clear()

    def clear(self) -> None:
        self.fill((), 0, lambda row, column: "")

    def fill(
        self,
        headers: Sequence[str],
        count: int,
        cell: Callable[[int, int], str],
        numeric: Container[int] = (),
        tips: Mapping[str, str] | None = None,
    ) -> None:
        """Show `count` rows. The `numeric` columns are set flush right, and `tips` explain the headers."""
        self.beginResetModel()
        self._headers = headers
        self._short_headers = short_names(headers)
        self._count = count
        self.cell = cell
        self.numeric = numeric
        self._tips = tips or {}
        self.endResetModel()

    def lister(self, rows: Indices) -> Lister:
        """Return what lists some rows as they are shown now."""
        return partial(as_shown, self._headers, self.cell, self.numeric, rows)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._headers)

    def text(self, row: int, column: int) -> str:
        """Return a cell as it is shown."""
        return self._gap(column) + one_line(self.cell(row, column))

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole:
            return self.text(index.row(), index.column())
        if role == _Role.ToolTipRole:
            text = self.cell(index.row(), index.column())
            if not text:
                return None
            return tooltip(glossed(text) if self.has_conditions else text)
        if role == _Role.TextAlignmentRole and index.column() in self.numeric:
            return FLUSH_RIGHT
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self._headers):
            return None
        if role == _Role.TextAlignmentRole and section in self.numeric:
            return FLUSH_RIGHT
        if role == _Role.ToolTipRole and self._headers[section] in self._tips:
            return tooltip(self._tips[self._headers[section]])
        if role == _Role.ToolTipRole and len(self._headers[section]) > _SHORT:
            return tooltip(self._headers[section])
        if role != _Role.DisplayRole:
            return None
        header = self._headers[section]
        return self._gap(section) + one_line(self._short_headers.get(header, header))

    def _gap(self, column: int) -> str:
        """Keep a text that is flush left from running on from the number before it."""
        return "\N{EM SPACE}" if column - 1 in self.numeric and column not in self.numeric else ""


class _Header(QHeaderView):
    """Keeps no room for the arrow of sorting, which stands above the text, and shortens a long text."""

    def sectionSizeFromContents(self, section: int) -> QSize:
        text = self.model().headerData(section, self.orientation()) or ""
        width = self.fontMetrics().horizontalAdvance(text) + _AROUND_HEADER
        if self.viewport().width() < sized(_NARROW):
            width = min(width, sized(_WIDEST_HEADER_IF_NARROW))
        else:
            width += _AROUND_HEADER
        return QSize(width, super().sectionSizeFromContents(section).height())


class RowsView(QTableView):
    """Shows `rows`, or `empty_text` while there are none. Sorting is up to whoever hears `sort_requested`.

    Its rows can be copied and exported: as they are shown, or else by the output that it is offered.
    """

    chosen = Signal(int)
    """A row was clicked, or Enter was pressed on it."""
    sort_requested = Signal(int, bool)
    """A column, and whether to sort it in descending order."""

    def __init__(self, name: str, empty_text: str = "", sortable: bool = False) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName(name)
        self.setAlternatingRowColors(True)
        self.rows = RowsModel()
        self.output: Output = ListOutput(self, "row", self.rows.lister)
        self.empty_text = empty_text
        self.buttons: Sequence[QPushButton] = ()
        """Those beside it that act on its rows, which its context menu offers too."""
        self.offers_sorting = sortable
        """Whether its context menu does."""
        self._stretched: Sequence[int] = ()
        self._spare: Sequence[int] = ()
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, self))
        self.setModel(self.rows)
        self.setTabKeyNavigation(False)
        self.setTextElideMode(ELIDE)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._offer_for_header)
        header.setTextElideMode(ELIDE)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setResizeContentsPrecision(30)
        header.setSectionsClickable(sortable)
        header.setSortIndicatorShown(sortable)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(
            lambda column, order: self.sort_requested.emit(column, order == Qt.SortOrder.DescendingOrder)
        )
        self.clicked.connect(self._follow_click)
        bind(self, [QKeySequence.StandardKey.Copy], self.copy)

    def offer_output(self, output: Output) -> None:
        """Let several rows be selected, and come out by this."""
        self.output = output
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)

    def all_rows(self) -> Indices:
        """Return the number of every row."""
        return np.arange(self.rows.rowCount(), dtype=np.int32)

    def selected_rows(self) -> Indices:
        """Return the selected rows, ascending, or all if none is."""
        selection = self.selectionModel().selection()
        spans = sorted((span.top(), span.bottom() + 1) for span in map(selection.at, range(selection.count())))
        return np.concatenate([np.arange(*span, dtype=np.int32) for span in spans]) if spans else self.all_rows()

    def copy(self) -> None:
        """Copy the selected rows, or all if none is."""
        if self.rows.rowCount():
            self.output.copy(self.selected_rows())

    def export(self) -> None:
        """Export all rows."""
        if self.rows.rowCount():
            self.output.export(self.all_rows())

    def selectRow(self, row: int) -> None:
        """Select this row alone, where Qt would extend the selection while Ctrl or Shift is held."""
        index = self.rows.index(row, max(self.columnAt(0), 0))
        if index.isValid():
            flags = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows
            self.selectionModel().setCurrentIndex(index, flags)

    def _follow_click(self, index: QModelIndex) -> None:
        """A click that extends the selection chooses nothing, since that may change the list."""
        can_extend = self.selectionMode() == QAbstractItemView.SelectionMode.ExtendedSelection
        if not (can_extend and QGuiApplication.keyboardModifiers() & _EXTENDING):
            self.chosen.emit(index.row())

    def stretch(self, *columns: int, spare: Sequence[int] = ()) -> None:
        """Give some columns the width that the others leave. While that is too little, `spare` ones hide in turn."""
        for other in self._spare:
            self.showColumn(other)
        self._stretched = columns
        self._spare = spare
        for other in range(self.rows.columnCount()):
            mode = QHeaderView.ResizeMode.Stretch if other in columns else QHeaderView.ResizeMode.ResizeToContents
            self.horizontalHeader().setSectionResizeMode(other, mode)
        self._hide_spare_columns()

    def _hide_spare_columns(self) -> None:
        columns = range(self.rows.columnCount())
        if not self._spare or not columns:
            return
        header = self.horizontalHeader()
        for column in self._spare:
            self.showColumn(column)
        widths = [max(header.sectionSizeHint(column), self.sizeHintForColumn(column)) for column in columns]
        left = self.viewport().width() - sum(widths) + sum(widths[column] for column in self._stretched)
        for column in self._spare:
            if left < sized(_LEAST_STRETCHED) * len(self._stretched) and column != header.sortIndicatorSection():
                self.hideColumn(column)
                left += widths[column]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._hide_spare_columns()

    def fit_columns(self, count: int) -> None:
        """Make the first few columns as wide as their texts, within reason."""
        for column in range(min(count, self.rows.columnCount())):
            self.resizeColumnToContents(column)
            self.setColumnWidth(column, min(self.columnWidth(column) + 8, sized(_WIDEST)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = context_menu(self, self.buttons)
        self._add_output_entries(menu)
        at = self.currentIndex()
        # A header cannot be reached by keyboard.
        if self.offers_sorting and at.isValid():
            menu.addSeparator()
            self._add_sorting_entries(menu, at.column())
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        menu.popup(self.viewport().mapToGlobal(self.visualRect(at).center()) if by_key else event.globalPos())

    def _offer_for_header(self, at: QPoint) -> None:
        header = self.horizontalHeader()
        menu = context_menu(self, ())
        if header.isSortIndicatorShown() and (column := header.logicalIndexAt(at)) >= 0:
            self._add_sorting_entries(menu, column)
            menu.addSeparator()
        self._add_output_entries(menu)
        menu.popup(header.mapToGlobal(at))

    def _add_sorting_entries(self, menu: QMenu, column: int) -> None:
        def sort(order: Qt.SortOrder) -> None:
            # The first time, a `SortMenu` may give a newly chosen column its usual direction instead.
            for _ in range(2):
                self.horizontalHeader().setSortIndicator(column, order)

        menu.addAction("Sort &Ascending", partial(sort, Qt.SortOrder.AscendingOrder))
        menu.addAction("Sort &Descending", partial(sort, Qt.SortOrder.DescendingOrder))

    def _add_output_entries(self, menu: QMenu) -> None:
        first = len(menu.actions())
        selected = len(self.selected_rows())
        total = self.rows.rowCount()
        copy_keys = QKeySequence(QKeySequence.StandardKey.Copy).toString(QKeySequence.SequenceFormat.NativeText)
        if selected < total:
            menu.addAction(f"&Copy {counted(selected, 'Row')}\t{copy_keys}", self.copy)
            menu.addAction("Copy A&ll Rows", lambda: self.output.copy(self.all_rows()))
        else:
            menu.addAction(f"&Copy All Rows\t{copy_keys}", self.copy)
        menu.addAction("&Export List…", self.export)
        if 1 < selected < total:
            menu.addAction("Export &Selected Rows…", lambda: self.output.export(self.selected_rows()))
        for action in menu.actions()[first:]:
            action.setEnabled(total > 0)
        # The list may be filled anew while the menu is open.
        self.rows.modelReset.connect(menu.close)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.chosen.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.rows.rowCount() == 0:
            paint_hint(self, self.empty_text)
