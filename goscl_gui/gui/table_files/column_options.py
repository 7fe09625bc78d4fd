"""The import preview's list of columns, with the controls for the selected one's scale."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QVBoxLayout, QWidget

from goscl_gui.document.import_preview import Preview
from goscl_gui.gui.table_files.file_options import Revise
from goscl_gui.gui.widgets.controls import Chooser, SpellingChooser
from goscl_gui.gui.widgets.rows import RowsView
from goscl_gui.gui.widgets.text import named, plain_label, unlimited
from goscl_gui.model.scales.registry import KINDS
from goscl_gui.model.table import Column

_VARIANTS = {
    (kind, variant): f"{kind}: {words}"
    for kind, scale_class in KINDS.items()
    for variant, words in scale_class.variants.items()
}


class ColumnOptions(QWidget):
    """The preview's list of columns, and the controls for their scales."""

    selected = Signal(int)

    def __init__(self, revise: Revise) -> None:
        super().__init__()
        self._revise = revise
        self._columns = tuple[Column, ...]()
        self.list = RowsView("Columns")
        self.list.horizontalHeader().setStretchLastSection(True)
        self.list.selectionModel().currentRowChanged.connect(self._show_column)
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
        column.addLayout(form)

    def show_preview(self, preview: Preview | None) -> None:
        columns = self._columns = preview.table.columns if preview else ()
        row = self.list.currentIndex().row()
        scrolled = self.list.verticalScrollBar().value()

        def cell(row: int, part: int) -> str:
            assert preview is not None
            return (
                preview.description(columns[row]) if part == 2 else (columns[row].name, columns[row].scale.kind)[part]
            )

        self.list.rows.fill(("Column", "Scale", "Values"), len(columns), cell)
        self.list.fit_columns(1)
        self.list.setColumnWidth(1, max(map(self.fontMetrics().horizontalAdvance, KINDS)) + 20)
        self.list.selectRow(min(max(row, 0), len(columns) - 1))
        self.list.verticalScrollBar().setValue(scrolled)
        self._show_column()

    def _column(self) -> Column | None:
        row = self.list.currentIndex().row()
        return self._columns[row] if 0 <= row < len(self._columns) else None

    def _change_kind(self, chosen: tuple[str, str]) -> None:
        kind, variant = chosen
        self._change(kind=kind, variant=variant)

    def _change(self, **changes: Any) -> None:
        if (column := self._column()) is not None:
            self._revise(lambda choices: choices.scaling(column, **changes))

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
