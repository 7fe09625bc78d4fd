"""The dialog that chooses which of a column's values the Table tab shows."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLineEdit, QListWidget, QListWidgetItem, QVBoxLayout

from goscl_gui.document.row_choice import Filter, commonest_matches
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import NO_KERNELS
from goscl_gui.gui.widgets.controls import button, context_menu, dialog_buttons, size_dialog
from goscl_gui.gui.widgets.questions import explained
from goscl_gui.gui.widgets.text import LONGEST_LINE, named, one_line, plain_label
from goscl_gui.model.table import Column, Table
from goscl_gui.wording import cut_short

_JOB = "filter values"
_MOST_LISTED = 500
_LONGEST_NAME = 60
_ABOUT = "This hides rows in the table only. The diagram keeps them all."


class FilterDialog(QDialog):
    """Once it is accepted, `chosen` is the user's filter."""

    def __init__(self, window: Window, table: Table, column: Column, chosen: Filter) -> None:
        super().__init__(window)
        self.setWindowTitle(f"Filter {cut_short(one_line(column.name), _LONGEST_NAME)}")
        self.chosen = chosen
        self._jobs = window.jobs
        self._table = table
        self._column = column
        self._cells: list[str] = []
        hint = "A part of a cell, or > 30, or >= 18 < 65"
        self._typed = named(QLineEdit(chosen.typed, placeholderText=hint, maxLength=LONGEST_LINE), "Cells to show")
        self._list = named(QListWidget(), "Values")
        self._remark = named(plain_label(_ABOUT, muted=True), "Remark")
        buttons, self._ok = dialog_buttons(self)
        bottom = QHBoxLayout()
        ticking = (
            button("All", lambda: self._tick_all(True), "Tick every value"),
            button("None", lambda: self._tick_all(False), "Untick every value"),
        )
        for each in ticking:
            bottom.addWidget(each)
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._list.customContextMenuRequested.connect(
            lambda at: context_menu(self, ticking).popup(self._list.mapToGlobal(at))
        )
        bottom.addWidget(buttons, 1)
        layout = QVBoxLayout(self)
        for widget in (self._typed, self._list, self._remark):
            layout.addWidget(widget)
        layout.addLayout(bottom)
        size_dialog(self, 400, 420)
        self._typed.textChanged.connect(self._find)
        self._list.itemChanged.connect(self._follow_tick)
        self.finished.connect(lambda: window.jobs.drop(_JOB))
        self._find()

    def _find(self) -> None:
        table = self._table
        column = self._column
        typed = self._typed.text().strip()
        self.chosen = replace(self.chosen, typed=typed)
        self._ok.setEnabled(True)

        def refused(error: Exception) -> None:
            self._show(({}, 0))
            self._remark.setText(explained(self, error))

        self._jobs.start(
            _JOB,
            lambda job: commonest_matches(table, column, typed, _MOST_LISTED),
            self._show,
            refused,
            needs=NO_KERNELS,
        )

    def _show(self, found: tuple[dict[str, int], int]) -> None:
        counts, total = found
        self._cells = list(counts)
        self._list.clear()
        self._list.addItems([f"{one_line(cell) or '(empty)'}  ({count:,})" for cell, count in counts.items()])
        self._show_ticks()
        self._ok.setEnabled(total > 0)
        if total > len(counts):
            self._remark.setText(f"The {len(counts):,} commonest of {total:,} values are listed. {_ABOUT}")
        else:
            self._remark.setText(_ABOUT if total else "No cell matches.")

    def _show_ticks(self) -> None:
        with QSignalBlocker(self._list):
            for row, cell in enumerate(self._cells):
                is_ticked = self.chosen.is_ticked != (cell in self.chosen.exceptions)
                self._list.item(row).setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)

    def _tick_all(self, is_ticked: bool) -> None:
        self.chosen = Filter(self.chosen.typed, is_ticked)
        self._show_ticks()

    def _follow_tick(self, item: QListWidgetItem) -> None:
        self.chosen = replace(self.chosen, exceptions=self.chosen.exceptions ^ {self._cells[self._list.row(item)]})
