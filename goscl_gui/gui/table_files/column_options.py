"""The import preview's list of columns, with the controls for the selected one's scale."""

from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Signal
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from goscl_gui.document.import_preview import Preview
from goscl_gui.gui.lists.condition_texts import ConditionsLast
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.gui.lists.selection import selected_items, selected_spans
from goscl_gui.gui.table_files.file_options import Revise
from goscl_gui.gui.widgets.controls import Chooser, SpellingChooser
from goscl_gui.gui.widgets.sides_switch import show_sides, sides_switch
from goscl_gui.gui.widgets.text import named, plain_label, unlimited
from goscl_gui.model.scales.registry import KINDS
from goscl_gui.model.short_names import short_names
from goscl_gui.model.table import Column

_VARIANTS = {
    (kind, variant): f"{kind}: {words}"
    for kind, scale_class in KINDS.items()
    for variant, words in scale_class.variants.items()
}
_SCALE = 1
_VALUES = 2
_TIPS = {
    "Column": "A column of the file. Select it to change how it is read.",
    "Scale": "How its cells are read: as yes or no, as categories, as ordered levels, as numbers…",
    "Values": "The categories, levels or cuts that were found in it",
}
_ROOM_FOR_SIGN = 36


class ColumnOptions(QWidget):
    """The preview's list of columns, and the controls for their scales."""

    selected = Signal(int)

    def __init__(self, revise: Revise) -> None:
        super().__init__()
        self._revise = revise
        self._columns = tuple[Column, ...]()
        self.list = RowsView("Columns")
        self.list.setItemDelegate(ConditionsLast(self.list))
        self.list.horizontalHeader().setStretchLastSection(True)
        self.list.setSelectionMode(RowsView.SelectionMode.ExtendedSelection)
        self.list.selectionModel().currentRowChanged.connect(self._show_column)
        self.list.selectionModel().selectionChanged.connect(self._show_selection)
        self.sides = sides_switch(lambda sides: revise(lambda choices: choices.siding(sides)))
        self._selection = plain_label(muted=True, wrap=False)
        self._kind = Chooser("Scale", self._change_kind)
        self._notation = SpellingChooser(lambda notation: self._change(notation=notation))
        self._details = named(unlimited(QLineEdit()), "Cuts or levels")
        self._details_label = plain_label(wrap=False)
        self._details.textEdited.connect(lambda text: self._change(details=text))
        form = self._form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("&Scale", self._kind)
        form.addRow(self._details_label, self._details)
        form.addRow("Spe&lling", self._notation)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.list, 1)
        row = QHBoxLayout()
        row.addWidget(self._selection, 1)
        row.addWidget(self.sides)
        column.addLayout(row)
        column.addLayout(form)

    def show_preview(self, preview: Preview | None) -> None:
        columns = preview.table.columns if preview else ()
        is_same_list = len(columns) == len(self._columns)
        spans = selected_spans(self.list) if is_same_list else []
        self._columns = columns
        row = self.list.currentIndex().row()
        scrolled = self.list.verticalScrollBar().value()
        short = short_names([column.name for column in columns])
        show_sides(self.sides, preview.table if preview else None)

        def cell(row: int, part: int) -> str:
            assert preview is not None
            column = columns[row]
            if part == _VALUES:
                return preview.description(column)
            return column.scale.title if part == _SCALE else short.get(column.name, column.name)

        self.list.rows.fill(list(_TIPS), len(columns), cell, tips=_TIPS)
        self.list.fit_columns(1)
        self.list.setColumnWidth(_SCALE, max(map(self.fontMetrics().horizontalAdvance, KINDS)) + _ROOM_FOR_SIGN)
        self._select(min(max(row, 0), len(columns) - 1), spans)
        self.list.verticalScrollBar().setValue(scrolled)
        self._show_column()

    def _select(self, current: int, spans: list[range]) -> None:
        """Select the rows of some spans or, with none, the current one."""
        model = self.list.rows
        selection = QItemSelection()
        for span in spans or [range(current, current + 1)]:
            selection.select(model.index(span[0], 0), model.index(span[-1], _VALUES))
        flags = QItemSelectionModel.SelectionFlag
        self.list.selectionModel().setCurrentIndex(model.index(current, 0), flags.NoUpdate)
        self.list.selectionModel().select(selection, flags.ClearAndSelect)

    def _show_selection(self) -> None:
        count = len(selected_items(self.list, self._columns))
        several = f"{count:,} columns get the scale that you choose."
        self._selection.setText(several if count > 1 else "Select several columns to give them one scale.")

    def _column(self) -> Column | None:
        row = self.list.currentIndex().row()
        return self._columns[row] if 0 <= row < len(self._columns) else None

    def _change_kind(self, chosen: tuple[str, str]) -> None:
        kind, variant = chosen
        self._change(kind=kind, variant=variant)

    def _change(self, **changes: Any) -> None:
        if columns := selected_items(self.list, self._columns):
            self._revise(lambda choices: choices.scaling(*columns, **changes))

    def _show_column(self) -> None:
        column = self._column()
        scale = column.scale if column else None
        details = scale.details if scale else None
        notation = scale.notation if scale else None
        self._kind.offer(_VARIANTS, (scale.kind, scale.variant) if scale else None)
        self._notation.show_notation(notation)
        self._details_label.setText(scale.details_title if scale else "")
        if not self._details.hasFocus():
            self._details.setText(details or "")
            self._details.setCursorPosition(0)
        for control, value in ((self._kind, scale), (self._notation, notation), (self._details, details)):
            self._form.setRowVisible(control, value is not None)
        if column is not None:
            self.selected.emit(self.list.currentIndex().row())
