"""The list of the conditions that a scale gives, with how many objects meet each."""

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from goscl_gui.document.scale_aids.distributions import Tally
from goscl_gui.gui.lists.rows import Index, RowsView
from goscl_gui.gui.widgets.text import one_line
from goscl_gui.gui.widgets.theme import tint
from goscl_gui.wording import percent

_TIPS = {
    "Condition": "What this scale lets the diagram say about a row",
    "Rows": "How many rows of the table meet it (its support)",
    "Share": "Their share of all rows, which the bar shows too",
}
_HEADERS = tuple(_TIPS)
_CONDITION, _OBJECTS, _SHARE = range(len(_HEADERS))
_WIDE_COUNT = 100_000
"""The column of counts has room for this one at least, and so for its header."""
_PADDING = 14
_BAR_OPACITY = 44


class _ShareBars(QStyledItemDelegate):
    """Draws behind each condition the share of the objects that meet it."""

    shares = np.empty(0)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        bar = option.rect.adjusted(0, 2, 0, -2)
        bar.setWidth(round(bar.width() * self.shares[index.row()]))
        painter.fillRect(bar, tint(option.palette, _BAR_OPACITY))
        super().paint(painter, option, index)


class ConditionsView(RowsView):
    """Lists the conditions on one attribute of a table with `height` rows."""

    def __init__(self, attribute: str, height: int) -> None:
        super().__init__("Conditions")
        self._attribute = attribute
        self._objects = height
        self._bars = _ShareBars(self)
        self.setItemDelegateForColumn(_CONDITION, self._bars)
        self.setAlternatingRowColors(False)

    def show_tally(self, tally: Tally) -> None:
        """List what a scale makes of the column."""
        attribute = self._attribute
        shares = tally.counts / max(self._objects, 1)

        def cell(bit: int, column: int) -> str:
            if column == _CONDITION:
                return one_line(tally.fitted.shortest(tally.fitted.conditions[bit]).phrase(attribute))
            return f"{tally.counts[bit]:,.0f}" if column == _OBJECTS else percent(shares[bit])

        self._bars.shares = shares
        self.empty_text = "This scale gives no conditions."
        self.rows.fill(_HEADERS, len(shares), cell, numeric=(_OBJECTS, _SHARE), tips=_TIPS)
        self._size_columns()

    def show_nothing(self) -> None:
        """Empty the list, while the scale does not suit the cells."""
        self.empty_text = "The conditions are listed here once the scale suits the cells."
        self.rows.fill(_HEADERS, 0, lambda bit, column: "", numeric=(_OBJECTS, _SHARE), tips=_TIPS)
        self._size_columns()

    def _size_columns(self) -> None:
        self.horizontalHeader().setSectionResizeMode(_CONDITION, QHeaderView.ResizeMode.Stretch)
        for column, longest in ((_OBJECTS, f"{max(self._objects, _WIDE_COUNT):,}"), (_SHARE, _HEADERS[_SHARE])):
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(longest) + _PADDING)
