"""A table whose long texts wrap."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from goscl_gui.gui.lists.condition_texts import breaking_at_commas, first_conditions
from goscl_gui.gui.lists.rows import Index, RowsView

_PADDING = 6
_GUTTER = 12
"""Keeps a wrapped text from running on into the next column's."""
_MOST_LINES_IF_NARROW = 4


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "WrappingRowsView", is_narrow: bool) -> None:
        super().__init__(view)
        self._view = view
        self._is_narrow = is_narrow
        self._gutter = 0 if is_narrow else _GUTTER

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = self._fitted(option.text, index.column())

    def height_of(self, index: Index) -> int:
        """Return how high a cell must be."""
        return self._height(self._fitted(index.data(), index.column()), index.column()) + _PADDING

    def _fitted(self, text: str, column: int) -> str:
        if " " not in text or column in self._view.rows.numeric:
            return text
        metrics = self._view.fontMetrics()
        width = self._width(column)

        def fits(start: str) -> bool:
            height = self._height(breaking_at_commas(start, metrics, width), column)
            return round(height / metrics.lineSpacing()) <= _MOST_LINES_IF_NARROW

        return breaking_at_commas(first_conditions(text, fits) if self._is_narrow else text, metrics, width)

    def _width(self, column: int) -> int:
        return self._view.columnWidth(column) - _PADDING - self._gutter

    def _height(self, text: str, column: int) -> int:
        return (
            self._view.fontMetrics().boundingRect(0, 0, self._width(column), 0, Qt.TextFlag.TextWordWrap, text).height()
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Paint the whole cell's background, and then a text that is flush left short of the gutter."""
        narrower = QStyleOptionViewItem(option)
        if index.data(Qt.ItemDataRole.TextAlignmentRole) is None:
            view = option.widget
            view.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, view)
            narrower.rect = option.rect.adjusted(0, 0, -self._gutter, 0)
        super().paint(painter, narrower, index)


class WrappingRowsView(RowsView):
    """Makes each row as high as its texts need once it comes into sight, since there may be millions.

    One that `is_narrow` uses every pixel, and shows only the first conditions of a long list.
    """

    def __init__(self, name: str, empty_text: str = "", sortable: bool = False, is_narrow: bool = False) -> None:
        super().__init__(name, empty_text, sortable)
        self.setWordWrap(True)
        self._delegate = _Delegate(self, is_narrow)
        self.setItemDelegate(self._delegate)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit_rows)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.horizontalHeader().sectionResized.connect(lambda *_: self._fitting.start())
        self.rows.modelReset.connect(self._fitting.start)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fitting.start()

    def _fit_rows(self) -> None:
        least = self.verticalHeader().defaultSectionSize()
        row = max(self.rowAt(0), 0)
        while row < self.rows.rowCount() and self.rowViewportPosition(row) < self.viewport().height():
            cells = (self.rows.index(row, column) for column in range(self.rows.columnCount()))
            self.setRowHeight(row, max([least, *map(self._delegate.height_of, cells)]))
            row += 1
