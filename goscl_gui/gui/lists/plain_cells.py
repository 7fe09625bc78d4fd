"""Painting a list of many plain cells."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from goscl_gui.gui.lists.rows import FLUSH_RIGHT, Index, RowsModel

_HAS_TEXT = QStyleOptionViewItem.ViewItemFeature.HasDisplay


class PlainCells(QStyledItemDelegate):
    """Takes a cell's text in one call into Python, where Qt would ask the model for seven roles."""

    def __init__(self, rows: RowsModel, parent: QObject) -> None:
        super().__init__(parent)
        self._rows = rows

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        column = index.column()
        option.index = self._rows.index(index.row(), column)
        option.features |= _HAS_TEXT
        option.text = self._rows.text(index.row(), column)
        if column in self._rows.numeric:
            option.displayAlignment = FLUSH_RIGHT
