"""The scale editor's pages for numbers and dates."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from goscl_gui.document.scale_aids.distributions import is_long_tailed
from goscl_gui.errors import InputError
from goscl_gui.gui.scale_editor.histogram import Histogram
from goscl_gui.gui.scale_editor.outcome_key import OutcomeKey
from goscl_gui.gui.scale_editor.page import Draft, Page, PageSupplies
from goscl_gui.gui.widgets.controls import SpellingChooser, button, check_box
from goscl_gui.gui.widgets.text import label_for, named, plain_label
from goscl_gui.model.cells.cuts import FEW_NUMBERS, LEVELS, Cuts, distinct_cuts, equal_width_cuts, quantile_cuts
from goscl_gui.model.scales.common.cut_scale import CutScale, read_cuts, write_cuts
from goscl_gui.model.scales.degree import ALPHA_CUTS
from goscl_gui.model.scales.number import Number

_MOST_TYPED = 1000
_MOST_LEVELS = 50


class CutsPage(Page):
    """Cuts that are dragged on a histogram, typed, or made by a recipe."""

    is_wide = True
    _no_cuts = "None yet"

    def __init__(self, scale: CutScale, supplies: PageSupplies) -> None:
        super().__init__(scale, supplies)
        assert supplies.numbers is not None
        self._scale = scale
        self._numbers = supplies.numbers
        self._recipe: Callable[[], None] | None = None
        """What made the cuts, until one is changed by hand. It is used again for another number of levels."""

        self._advice = supplies.advice
        self.histogram = Histogram(self._numbers, None if self._advice is None else self._advice.along)
        self._key: OutcomeKey | None = None
        if self._advice is not None:
            self._key = OutcomeKey(self._advice.along.outcome)
            self._key.added.connect(lambda: self._take_advice(self.histogram.cuts))
            self._key.taken.connect(lambda: self._take_advice(()))
        self._typed = named(QLineEdit(), "Cuts")
        self._typed.setToolTip("Put semicolons between the cuts.")
        self._logarithmic = check_box("Lo&garithmic axis", is_long_tailed(self._numbers))
        self._logarithmic.setEnabled(not scale.notation.dates)
        self._levels = named(QSpinBox(minimum=2, maximum=_MOST_LEVELS, suffix=" levels"), "Number of levels")
        self._levels.setValue(len(scale.cuts) + 1 if 0 < len(scale.cuts) < FEW_NUMBERS else LEVELS)
        self._lay_out()
        self._show(scale.cuts)

        self.histogram.changed.connect(self._follow_histogram)
        self._typed.textEdited.connect(self._follow_text)
        self._logarithmic.toggled.connect(lambda on: self.histogram.set_cuts(self.histogram.cuts, on))
        self._levels.valueChanged.connect(self._follow_levels)
        self.setFocusProxy(self.histogram)

    def draft(self) -> Draft:
        scale = self._scale
        if self._typed.isModified():
            text = self._typed.text()
            return lambda: scale.with_details(text)
        cuts = self.histogram.cuts
        return lambda: scale.with_cuts(cuts)

    @property
    def _direction(self) -> str:
        """Going "up", a number on a cut counts with those above it, and going "down" with those below."""
        return "up"

    def _add_own_rows(self, form: QFormLayout) -> None:
        """Add the controls that only one kind has."""

    def _lay_out(self) -> None:
        each_value = button("Each &Value", self._each_value, "Cut at every distinct value")
        each_value.setEnabled(len(self._numbers.values) <= _MOST_TYPED)
        recipes = _row(
            self._levels,
            button("&Quantiles", self._quantiles, "Give each level about as many objects"),
            button("Equal &Widths", self._equal_widths, "Give each level about the same range"),
            each_value,
        )
        spelling = SpellingChooser(self.respelled.emit)
        spelling.show_notation(self._scale.notation)
        hint = _row(plain_label("Drag a cut, click to add one, double-click to remove it.", muted=True, wrap=False))
        hint.addWidget(self._logarithmic)
        form = QFormLayout()
        form.addRow("&Cuts", self._typed)
        form.addRow(label_for("&Divide into", self._levels), recipes)
        self._add_own_rows(form)
        form.addRow(label_for("Spe&lling", spelling), _row(spelling))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.histogram, 1)
        column.addLayout(hint)
        if self._key is not None:
            column.addWidget(self._key)
        column.addLayout(form)

    def _quantiles(self) -> None:
        self._recipe = self._quantiles
        self.is_tuned = False
        self._show(quantile_cuts(self._numbers, self._levels.value(), self._direction))

    def _equal_widths(self) -> None:
        self._recipe = self._equal_widths
        self.is_tuned = False
        self._show(equal_width_cuts(self._numbers, self._levels.value()))

    def _each_value(self) -> None:
        self._recipe = None
        self.is_tuned = False
        self._show(distinct_cuts(self._numbers, self._direction))

    def _take_advice(self, kept: Cuts) -> None:
        self._note_choice()
        self._show(tuple(sorted({*kept, *self.histogram.suggested})))

    def _note_choice(self) -> None:
        """Note that the cuts are now the user's own, who sees the outcome if there is one."""
        self._recipe = None
        self.is_tuned = self._advice is not None

    def _show(self, cuts: Cuts) -> None:
        if self._advice is not None and self._key is not None:
            self.histogram.suggested = self._advice.cuts[self._direction]
            self._key.suggest(write_cuts(self.histogram.suggested, self._scale.notation))
        self.histogram.direction = self._direction
        self.histogram.set_cuts(cuts, self._logarithmic.isChecked())
        self._write_cuts()

    def _write_cuts(self) -> None:
        cuts = self.histogram.cuts
        if len(cuts) <= _MOST_TYPED:
            self._typed.setText(write_cuts(cuts, self._scale.notation))
            self._typed.setPlaceholderText(self._no_cuts)
        else:
            self._typed.setText("")
            self._typed.setPlaceholderText(f"{len(cuts):,} cuts; type others in their place")
        self._typed.setCursorPosition(0)
        self.changed.emit()

    def _follow_levels(self) -> None:
        recipe = self._recipe or self._quantiles
        recipe()

    def _follow_histogram(self) -> None:
        self._note_choice()
        self._write_cuts()

    def _follow_text(self, text: str) -> None:
        self._note_choice()
        self._typed.setModified(True)
        # What is wrong with the text is told when the draft is tried.
        with suppress(InputError):
            self.histogram.set_cuts(read_cuts(text, self._scale.notation), self._logarithmic.isChecked())
        self.changed.emit()


class NumberPage(CutsPage):
    """Cuts, and whether a number is to reach them or to stay within them."""

    _scale: Number

    @property
    def _direction(self) -> str:
        return self._scale.direction

    def _add_own_rows(self, form: QFormLayout) -> None:
        chooser = named(QComboBox(), "Direction")
        for direction, words in Number.variants.items():
            chooser.addItem(f"{replace(self._scale, direction=direction).variant_sign}  {words}", direction)
        chooser.setCurrentIndex(chooser.findData(self._direction))
        chooser.currentIndexChanged.connect(self._turn)
        form.addRow(label_for("Di&rection", chooser), _row(chooser))

    def _turn(self, place: int) -> None:
        self._scale = replace(self._scale, direction=list(Number.variants)[place])
        if self._recipe is None:
            self._show(self.histogram.cuts)
        else:
            self._recipe()


class DegreePage(CutsPage):
    """α-cuts of truth degrees. With none, each degree that occurs is told apart."""

    _no_cuts = "Each degree that occurs"

    def _add_own_rows(self, form: QFormLayout) -> None:
        form.addRow("", _row(button("α-Cuts &at the Quarters", self._quarters, "Cut at 0.25, 0.5, 0.75 and 1")))

    def _quarters(self) -> None:
        self._recipe = None
        self.is_tuned = False
        self._show(ALPHA_CUTS)

    def _each_value(self) -> None:
        self._recipe = None
        self._show(())


def _row(*widgets: QWidget) -> QHBoxLayout:
    """Set widgets side by side, flush left."""
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget)
    row.addStretch()
    return row
