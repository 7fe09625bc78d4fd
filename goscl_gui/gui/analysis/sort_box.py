"""Sorting a table from a drop-down list."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox

from goscl_gui.gui.lists.rows import RowsView

_Order = Qt.SortOrder


class SortMenu(QComboBox):
    """Sorts a table by keyboard, in step with its header. A column is first sorted in its usual direction.

    `choices` maps each entry to its column and whether that usually descends; column −1 is the table's own order.
    """

    changed = Signal()

    def __init__(self, view: RowsView, choices: Mapping[str, tuple[int, bool]]) -> None:
        super().__init__()
        self.setAccessibleName("Sort by")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._header = view.horizontalHeader()
        self.offer(choices)
        self.activated.connect(lambda entry: self._sort(*self._choices[entry]))
        view.offers_sorting = False
        view.sort_requested.connect(self._follow_header)

    def offer(self, choices: Mapping[str, tuple[int, bool]]) -> None:
        """Take other choices, and start from the first."""
        self.clear()
        self.addItems(list(choices))
        self._choices = list(choices.values())
        self.column, self.descending = self._choices[0]
        self._show()

    def _follow_header(self, column: int, descending: bool) -> None:
        usual = dict(self._choices)
        if column not in usual:
            self._show()
        elif (column, descending) != (self.column, self.descending):
            self._sort(column, descending if column == self.column else usual[column])

    def _sort(self, column: int, descending: bool) -> None:
        self.column = column
        self.descending = descending
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        self.setCurrentIndex([column for column, _ in self._choices].index(self.column))
        self._header.setSortIndicator(self.column, _Order.DescendingOrder if self.descending else _Order.AscendingOrder)
