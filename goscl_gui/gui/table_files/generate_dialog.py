"""The dialog that makes a random table or a standard scale."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QSpinBox

from goscl_gui.document.document import Document
from goscl_gui.document.open_document import Opened
from goscl_gui.gui.fields.last_values import remember
from goscl_gui.gui.fields.number_boxes import ShareBox
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.controls import dialog_buttons, sized
from goscl_gui.gui.widgets.text import named, plain_label
from goscl_gui.model.classical.constructions import MAX_SCALE_SIZE, STANDARD_SCALES, standard_scale
from goscl_gui.model.limits import MAX_ATTRIBUTES, MAX_OBJECTS
from goscl_gui.sources.generator import MAX_VALUES, describe_random_table, generate_table

_SMALL_SCALE = 4


class GenerateDialog(QDialog):
    """The dialog that asks what table to generate."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.setWindowTitle("Generate a Table")
        self._window = window
        self._kind = named(QComboBox(), "Kind")
        self._kind.addItem("Random")
        for kind in STANDARD_SCALES:
            self._kind.addItem(f"{kind.title()} scale", kind)
        self._kind.currentIndexChanged.connect(self._change_kind)
        self._objects = QSpinBox(minimum=1, maximum=MAX_OBJECTS, value=100)
        self._attributes = QSpinBox(minimum=1, maximum=MAX_ATTRIBUTES, value=6)
        self._sparseness = ShareBox(decimals=4, maximum=1, singleStep=0.05, value=0.9)
        self._values = QSpinBox(minimum=2, maximum=MAX_VALUES, value=5)
        self._seed = QSpinBox(maximum=2**31 - 1, value=1)
        self._outcome = plain_label(muted=True)
        self._form = form = QFormLayout(self)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("&Kind", self._kind)
        for text, box, tip in (
            ("&Objects", self._objects, "The number of rows"),
            ("&Attributes", self._attributes, "The number of columns"),
            ("&Sparseness", self._sparseness, "The chance that a cell is 0: 0.9, or 90%"),
            ("&Values", self._values, "How many levels each attribute has, 0 included; 2 gives crosses"),
            ("S&eed", self._seed, "The same seed gives the same table"),
        ):
            form.addRow(text, named(box, text.replace("&", "")))
            box.setToolTip(tip)
            box.setGroupSeparatorShown(box is not self._seed)
            box.valueChanged.connect(self._describe)
        form.addRow(self._outcome)
        form.addRow(dialog_buttons(self, "Generate")[0])
        self._outcome.setMinimumSize(sized(340), 3 * self.fontMetrics().height())
        remember(self, self._kind, self._objects, self._attributes, self._sparseness, self._values, self._seed)
        self._objects.setFocus()
        self._objects.selectAll()
        self._describe()

    def _settings(self) -> tuple[int, int, float, int]:
        return self._objects.value(), self._attributes.value(), self._sparseness.value(), self._values.value()

    def _change_kind(self) -> None:
        is_random = self._kind.currentData() is None
        if not is_random and self._objects.maximum() > MAX_SCALE_SIZE:
            self._objects.setValue(min(self._objects.value(), _SMALL_SCALE))
        self._objects.setMaximum(MAX_OBJECTS if is_random else MAX_SCALE_SIZE)
        for box in (self._attributes, self._sparseness, self._values, self._seed):
            self._form.setRowVisible(box, is_random)
        self._describe()
        self._form.activate()
        self.adjustSize()

    def _describe(self) -> None:
        if kind := self._kind.currentData():
            relations, shape = STANDARD_SCALES[kind]
            attributes = " and ".join(f"x {relation} k" for relation in relations)
            self._outcome.setText(f"The numbers 1 to n, with {attributes} for each k. Its lattice is {shape}.")
        else:
            self._outcome.setText(describe_random_table(*self._settings()))

    def accept(self) -> None:
        objects = self._objects.value()
        if kind := self._kind.currentData():
            title = f"{kind.title()} scale of {objects}"
            make = partial(standard_scale, kind, objects)
        else:
            title = f"Random {objects} × {self._attributes.value()}"
            make = partial(generate_table, *self._settings(), self._seed.value())
        super().accept()
        self._window.open_with("Generating", lambda job: Opened(Document(make()), title))
