"""A table whose long texts wrap."""

import re

from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from goscl_gui.gui.lists.rows import Index, RowsView

_PADDING = 6
_GUTTER = 12
"""Keeps a wrapped text from running on into the next column's."""
_SIGN = re.compile(r" ([<>≤≥=]) ")


def _with_whole_conditions(text: str) -> str:
    """Keep a line from breaking at a condition's sign."""
    return _SIGN.sub("\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "WrappingRowsView", is_narrow: bool) -> None:
        super().__init__(view)
        self._is_narrow = is_narrow
        self.gutter = 0 if is_narrow else _GUTTER

    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        return str(value) if self._is_narrow else _with_whole_conditions(str(value))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Paint the whole cell's background, and then a text that is flush left short of the gutter."""
        narrower = QStyleOptionViewItem(option)
        if index.data(Qt.ItemDataRole.TextAlignmentRole) is None:
            view = option.widget
            view.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, view)
            narrower.rect = option.rect.adjusted(0, 0, -self.gutter, 0)
        super().paint(painter, narrower, index)


class WrappingRowsView(RowsView):
    """Makes each row as high as its texts need once it comes into sight, since there may be millions.

    One that `is_narrow` uses every pixel, and breaks lines also within a condition.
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
            texts = (self.rows.index(row, column) for column in range(self.rows.columnCount()))
            self.setRowHeight(row, max([least, *(self._height_of(index.data(), index.column()) for index in texts)]))
            row += 1

    def _height_of(self, text: str, column: int) -> int:
        width = self.columnWidth(column) - _PADDING - self._delegate.gutter
        return (
            self.fontMetrics()
            .boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, self._delegate.displayText(text, self.locale()))
            .height()
            + _PADDING
        )
