"""The scale editor's page for numbers and dates."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from goscl_gui.document.distributions import is_long_tailed
from goscl_gui.document.scaling import read_cuts
from goscl_gui.errors import InputError
from goscl_gui.gui.controls import SpellingChooser, button, check_box
from goscl_gui.gui.editing.histogram import Histogram
from goscl_gui.gui.editing.scale_pages import Draft, Page
from goscl_gui.gui.text import label_for, named, plain_label
from goscl_gui.model.cells.cuts import LEVELS, Numbers, distinct_cuts, equal_width_cuts, quantile_cuts
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.scale import Scale

_DIRECTIONS = {"up": "≥  at least a cut", "down": "≤  at most a cut"}
_MOST_TYPED = 1000


class CutsPage(Page):
    respelled = Signal(object)
    """The notation in which the cells should be read instead."""
    is_wide = True

    def __init__(self, scale: Number | Interval, numbers: Numbers) -> None:
        super().__init__(scale)
        self._numbers = numbers
        self.histogram = Histogram(numbers)
        self._typed = named(QLineEdit(), "Cuts")
        self._typed.setToolTip("Put semicolons between the cuts.")
        self._logarithmic = check_box("Lo&garithmic axis", is_long_tailed(numbers))
        self._logarithmic.setEnabled(not numbers.notation.dates)
        self._direction = named(QComboBox(), "Direction")
        self._direction.addItems(list(_DIRECTIONS.values()))
        self._direction.setCurrentText(_DIRECTIONS[getattr(scale, "direction", "up")])
        self._levels = named(QSpinBox(minimum=2, maximum=50, suffix=" levels"), "Number of levels")
        self._levels.setValue(len(scale.cuts) + 1 if 0 < len(scale.cuts) < 12 else LEVELS)
        spelling = SpellingChooser(self.respelled.emit)
        spelling.show_notation(scale.notation)
        self._recipe: Callable[[], None] | None = None
        """What made the cuts, until one is changed by hand. It is used again for another number of levels."""
        self._lay_out(spelling)
        self._show(scale.cuts)

        self.histogram.changed.connect(self._follow_histogram)
        self._typed.textEdited.connect(self._follow_text)
        self._logarithmic.toggled.connect(lambda on: self.histogram.set_cuts(self.histogram.cuts, on))
        self._direction.currentIndexChanged.connect(lambda: self._recipe() if self._recipe else self._show())
        self._levels.valueChanged.connect(lambda: (self._recipe or self._quantiles)())
        self.setFocusProxy(self.histogram)

    def draft(self) -> Draft:
        notation, direction, upward = self._numbers.notation, self._way, isinstance(self._scale, Number)
        text, drawn = self._typed.text() if self._typed.isModified() else None, self.histogram.cuts

        def make() -> Scale:
            cuts = drawn if text is None else read_cuts(text, notation)
            return Number(cuts, direction, notation) if upward else Interval(cuts, notation)

        return make

    @property
    def _way(self) -> str:
        return list(_DIRECTIONS)[self._direction.currentIndex()]

    def _lay_out(self, spelling: QComboBox) -> None:
        def row(*widgets: QWidget) -> QHBoxLayout:
            made = QHBoxLayout()
            for widget in widgets:
                made.addWidget(widget)
            made.addStretch()
            return made

        every = button("Each &Value", self._each_value, "Cut at every distinct value")
        every.setEnabled(len(self._numbers.values) <= _MOST_TYPED)
        recipes = row(
            self._levels,
            button("&Quantiles", self._quantiles, "Give each level about as many objects"),
            button("Equal &Widths", self._equal_widths, "Give each level about the same range"),
            every,
        )
        hint = row(plain_label("Drag a cut, click to add one, double-click to remove it.", muted=True, wrap=False))
        hint.addWidget(self._logarithmic)
        form = QFormLayout()
        form.addRow("&Cuts", self._typed)
        form.addRow(label_for("&Divide into", self._levels), recipes)
        if isinstance(self._scale, Number):
            form.addRow(label_for("Di&rection", self._direction), row(self._direction))
        form.addRow(label_for("Spe&lling", spelling), row(spelling))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.histogram, 1)
        column.addLayout(hint)
        column.addLayout(form)

    def _quantiles(self) -> None:
        self._recipe = self._quantiles
        self._show(quantile_cuts(self._numbers, self._levels.value(), self._way))

    def _equal_widths(self) -> None:
        self._recipe = self._equal_widths
        self._show(equal_width_cuts(self._numbers, self._levels.value()))

    def _each_value(self) -> None:
        self._recipe = None
        self._show(distinct_cuts(self._numbers, "number", self._way))

    def _show(self, cuts: tuple[float, ...] | None = None) -> None:
        self.histogram.direction = self._way
        self.histogram.set_cuts(self.histogram.cuts if cuts is None else cuts, self._logarithmic.isChecked())
        self._write()

    def _follow_histogram(self) -> None:
        self._recipe = None
        self._write()

    def _write(self) -> None:
        cuts = self.histogram.cuts
        few = len(cuts) <= _MOST_TYPED
        self._typed.setText("; ".join(str(self._numbers.notation.write(cut)) for cut in cuts) if few else "")
        self._typed.setPlaceholderText("None yet" if few else f"{len(cuts):,} cuts; type others in their place")
        self._typed.setCursorPosition(0)
        self.changed.emit()

    def _follow_text(self, text: str) -> None:
        self._recipe = None
        self._typed.setModified(True)
        # What is wrong with the text is told when the draft is tried.
        with suppress(InputError):
            self.histogram.set_cuts(read_cuts(text, self._numbers.notation), self._logarithmic.isChecked())
        self.changed.emit()
