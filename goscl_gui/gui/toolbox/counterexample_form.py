"""The row that the user fills in to refute a question."""

from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QRadioButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from goscl_gui.analysis.exploration.answers import UNKNOWN
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.text import named, one_line, plain_label, tooltip, unlimited
from goscl_gui.wording import cut_short

_LONGEST_LABEL = 60
_LETTERS_IN_A_FIELD = 6


class Field(NamedTuple):
    """A cell to fill in."""

    attribute: str
    cell: str
    offered: Sequence[str]
    is_cross: bool


class CounterexampleForm(QWidget):
    """A name, and a cell for each attribute."""

    submitted = Signal()
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._readers: dict[str, Callable[[], str]] = {}
        self.name = named(unlimited(QLineEdit(placeholderText="Its name")), "Name of the counterexample")
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        buttons = QHBoxLayout()
        self._add = button("Add Counterexample", self.submitted.emit, "Add this object to the table")
        self._leave = button("Other Answer", self.cancelled.emit, "Go back to Yes, No and Later")
        buttons.addWidget(self._add, 1)
        buttons.addWidget(self._leave)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.name)
        column.addWidget(plain_label(f"It must break the rule in a bold column. {UNKNOWN} is unknown.", muted=True))
        column.addWidget(self._area, 1)
        column.addLayout(buttons)

    @property
    def cells(self) -> dict[str, str]:
        """What the user has given for each attribute."""
        return {attribute: read() for attribute, read in self._readers.items()}

    def begin(self, fields: Sequence[Field], decisive: Collection[str]) -> None:
        """Show new fields. The `decisive` attributes are those of the conclusion."""
        self._readers = {}
        self.name.clear()
        content = QWidget()
        form = QFormLayout(content)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for field in fields:
            label = plain_label(cut_short(one_line(field.attribute), _LONGEST_LABEL), bold=field.attribute in decisive)
            label.setToolTip(tooltip(field.attribute))
            form.addRow(label, self._switch(field) if field.is_cross else self._box(field))
        self._area.setWidget(content)
        controls = [each for each in content.findChildren(QWidget) if isinstance(each, QComboBox | QRadioButton)]
        for first, second in pairwise([self.name, *controls, self._add, self._leave]):
            self.setTabOrder(first, second)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter, in any field, adds the object."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submitted.emit()
        else:
            super().keyPressEvent(event)

    def _switch(self, field: Field) -> QWidget:
        holder = QWidget()
        row = QHBoxLayout(holder)
        row.setContentsMargins(0, 0, 0, 0)
        group = QButtonGroup(holder)
        cells = [*field.offered, UNKNOWN]
        for place, cell in enumerate(cells):
            choice = named(QRadioButton(cell), f"{field.attribute}: {cell}")
            choice.setChecked(cell == field.cell)
            group.addButton(choice, place)
            row.addWidget(choice)
        self._readers[field.attribute] = lambda: cells[group.checkedId()]
        return holder

    def _box(self, field: Field) -> QWidget:
        box = named(QComboBox(editable=True, minimumContentsLength=_LETTERS_IN_A_FIELD), field.attribute)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.addItems([UNKNOWN, *field.offered])
        box.setCurrentText(field.cell)
        box.setToolTip(f"A cell as the table has it. {UNKNOWN} is unknown, and an empty cell has no value.")
        self._readers[field.attribute] = box.currentText
        return box
