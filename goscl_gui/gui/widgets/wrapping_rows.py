"""A table whose long texts wrap."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent

from goscl_gui.gui.widgets.rows import RowsView

_PADDING = 6


class WrappingRowsView(RowsView):
    """Makes each row as high as its texts need once it comes into sight, since there may be millions."""

    def __init__(self, name: str, empty_text: str = "", sortable: bool = False) -> None:
        super().__init__(name, empty_text, sortable)
        self.setWordWrap(True)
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
        width = self.columnWidth(column) - _PADDING
        return self.fontMetrics().boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text).height() + _PADDING
