"""A list of levels or categories, in which several can be merged into one and split again."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPushButton

from goscl_gui.gui.widgets.controls import button, context_menu
from goscl_gui.gui.widgets.text import OneLineDelegate, named, one_line, tooltip
from goscl_gui.model.scales.common.merged_cells import Merged
from goscl_gui.wording import alternatives

_MERGED_CELLS = Qt.ItemDataRole.UserRole
_FIXED_NAME = Qt.ItemDataRole.UserRole + 1
"""The whole of a name that cannot be edited, and so may be shown cut short."""


class MergeList(QListWidget):
    """Lists names. A merged one can be renamed and, with `renames_any`, so can the others."""

    edited = Signal()

    def __init__(self, title: str, names: Sequence[str], merged: Merged, renames_any: bool) -> None:
        super().__init__()
        named(self, title)
        self._renames_any = renames_any
        self.setItemDelegate(OneLineDelegate(self))
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setSpacing(2)
        self._merge = button("&Merge", self.merge_selected, "Count the selected ones as one")
        self._split = button("&Split", self.split_selected, "Undo the merging of the selected one")
        self.other_buttons: list[QPushButton] = []
        """The page's own, which the list's menu offers too."""
        self.itemSelectionChanged.connect(self._enable_buttons)
        self.show_names(names, merged)
        self.model().rowsMoved.connect(self.edited)
        self.itemChanged.connect(self.edited)

    def buttons(self) -> list[QPushButton]:
        """Return the buttons that merge and split, for the page to place."""
        return [self._merge, self._split]

    def show_names(self, names: Sequence[str], merged: Merged) -> None:
        """List these names in the place of the present ones."""
        cells_of = dict(merged)
        self.clear()
        for name in names:
            self.addItem(self._item(name, cells_of.get(name, ())))
        self.setCurrentRow(0)
        self._enable_buttons()

    def names(self) -> list[str]:
        """Return the names as they stand."""
        return [self._name(row) for row in range(self.count())]

    def merges(self) -> dict[str, list[str]]:
        """Return the cells of each merged name, as the key `merge` has them."""
        merges: dict[str, list[str]] = {}
        for row, name in enumerate(self.names()):
            if cells := self._cells(row):
                merges.setdefault(name, []).extend(cells)
        return merges

    def merge_selected(self) -> None:
        """Put one name in the place of those that are selected or, in an order, of all from the first to the last."""
        rows = self._selected_rows()
        if len(rows) < 2:
            return
        if self.dragDropMode() == QListWidget.DragDropMode.InternalMove:
            rows = list(range(rows[0], rows[-1] + 1))
        cells = [cell for row in rows for cell in self._cells(row) or [self._name(row)]]
        for row in reversed(rows):
            self.takeItem(row)
        self._insert(rows[0], self._item(alternatives(cells), cells))

    def split_selected(self) -> None:
        """List the cells of the selected names on their own again."""
        for row in reversed(self._selected_rows()):
            if cells := self._cells(row):
                self.takeItem(row)
                for cell in reversed(cells):
                    self._insert(row, self._item(cell))

    def shift(self, by: int) -> None:
        """Move the current name down by so many places."""
        row = self.currentRow()
        if row >= 0 and 0 <= row + by < self.count():
            self._insert(row + by, self.takeItem(row))

    def reverse(self) -> None:
        """Turn the list upside down."""
        current = self.count() - 1 - self.currentRow()
        self.show_names(self.names()[::-1], tuple((name, tuple(cells)) for name, cells in self.merges().items()))
        self.setCurrentRow(current, self.selectionModel().SelectionFlag.ClearAndSelect)
        self.edited.emit()

    def add(self, name: str) -> None:
        """Add a name below the current one, and let the user type over it."""
        self._insert(self.currentRow() + 1, self._item(name))
        self.editItem(self.currentItem())

    def remove_current(self) -> None:
        """Take the current name out."""
        if self.currentRow() >= 0:
            self.takeItem(self.currentRow())
            self.edited.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        context_menu(self, [*self.other_buttons, *self.buttons()]).popup(event.globalPos())

    def _item(self, name: str, cells: Sequence[str] = ()) -> QListWidgetItem:
        item = QListWidgetItem(name)
        if cells or self._renames_any:
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        else:
            item.setText(one_line(name))
            item.setData(_FIXED_NAME, name)
        if cells:
            item.setData(_MERGED_CELLS, list(cells))
            item.setToolTip(tooltip(f"Stands for {alternatives(cells)}. Double-click to rename it."))
        return item

    def _insert(self, row: int, item: QListWidgetItem) -> None:
        self.insertItem(row, item)
        self.setCurrentRow(row, self.selectionModel().SelectionFlag.ClearAndSelect)
        self.edited.emit()

    def _name(self, row: int) -> str:
        return self.item(row).data(_FIXED_NAME) or self.item(row).text().strip()

    def _cells(self, row: int) -> list[str]:
        return self.item(row).data(_MERGED_CELLS) or []

    def _selected_rows(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())

    def _enable_buttons(self) -> None:
        rows = self._selected_rows()
        self._merge.setEnabled(len(rows) > 1)
        self._split.setEnabled(any(map(self._cells, rows)))
