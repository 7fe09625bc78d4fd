"""The dialog that makes a random table."""

from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QFormLayout, QSpinBox

from goscl_gui.document.document import Document
from goscl_gui.document.open_document import Opened
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.controls import dialog_buttons, sized
from goscl_gui.gui.widgets.text import named, plain_label
from goscl_gui.model.limits import MAX_ATTRIBUTES, MAX_OBJECTS
from goscl_gui.sources.generator import MAX_VALUES, describe_random_table, generate_table


class GenerateDialog(QDialog):
    """The dialog that asks what table to generate."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.setWindowTitle("Generate a Table")
        self._window = window
        self._objects = QSpinBox(minimum=1, maximum=MAX_OBJECTS, value=100)
        self._attributes = QSpinBox(minimum=1, maximum=MAX_ATTRIBUTES, value=6)
        self._sparseness = QDoubleSpinBox(decimals=4, maximum=1, singleStep=0.05, value=0.9)
        self._values = QSpinBox(minimum=2, maximum=MAX_VALUES, value=5)
        self._seed = QSpinBox(maximum=2**31 - 1, value=1)
        self._outcome = plain_label(muted=True)
        form = QFormLayout(self)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for text, box, tip in (
            ("&Objects", self._objects, "The number of rows"),
            ("&Attributes", self._attributes, "The number of columns"),
            ("&Sparseness", self._sparseness, "The chance that a cell is 0"),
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
        self._objects.selectAll()
        self._describe()

    def _settings(self) -> tuple[int, int, float, int]:
        return self._objects.value(), self._attributes.value(), self._sparseness.value(), self._values.value()

    def _describe(self) -> None:
        self._outcome.setText(describe_random_table(*self._settings()))

    def accept(self) -> None:
        settings = self._settings()
        seed = self._seed.value()
        title = f"Random {settings[0]} × {settings[1]}"
        super().accept()
        self._window.open_with("Generating", lambda job: Opened(Document(generate_table(*settings, seed)), title))
