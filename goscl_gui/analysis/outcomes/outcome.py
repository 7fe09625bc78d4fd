"""An outcome's value for each object, and the figures that it has among sets of objects."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Floats, Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.analysis.outcome_totals import Totals, totals_by_bit, totals_by_intent
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.concept import Concept
from goscl_gui.model.encoding import stacked
from goscl_gui.model.lattice import Lattice

Kind = Literal["rate", "mean", "categories"]
RATE: Kind = "rate"
MEAN: Kind = "mean"
CATEGORIES: Kind = "categories"

FEW_OBJECTS = 10
"""A figure that rests on fewer objects is too chancy to fill a node with its colour."""
NO_FIGURE = "–"
_DEVIATIONS_TO_RAMP_END = 2
_MISSING_SLOT = -1
_SECONDS_PER_DAY = 86_400
_MOST_SWEPT_PAIRS = 2e9
"""Up to so many pairs of a concept and an object, all extents are found at once, and beyond that one by one."""


@dataclass(frozen=True, eq=False)
class Outcome:
    """What is measured on every concept: the rate of a condition, the mean of numbers, or the shares of categories."""

    name: str
    """The column's name, or the condition's phrase."""
    kind: Kind
    values: Floats
    """For each object: 0 or 1, its number, or its place in `categories`. NaN where the outcome is missing."""
    categories: tuple[str, ...] = ()
    """Commonest first."""
    notation: Notation | None = None
    """How means are spelled, if they are dates or times."""
    claim: str = ""
    """The condition of a rate as a clause, such as `class is p`, where its column is known."""

    @property
    def title(self) -> str:
        """What the figure is, for a legend or the header of a column."""
        return title_of(self.kind, self.name)

    @cached_property
    def overall(self) -> "Figures":
        """The one figure of the whole table."""
        return self.of_rows(np.arange(len(self.values), dtype=np.int32))

    @cached_property
    def ramp_ends(self) -> tuple[float, float]:
        """The rates or means that have the strongest colours. They depend on the table alone, never on the view."""
        known = self.values[~np.isnan(self.values)]
        if len(known) == 0:
            return 0.0, 0.0
        reach = _DEVIATIONS_TO_RAMP_END * known.std()
        return float(max(known.min(), known.mean() - reach)), float(min(known.max(), known.mean() + reach))

    def of_rows(self, rows: NDArray[np.integer]) -> "Figures":
        """Return the one figure of the objects at these places."""
        rows = rows[self._slots[rows] != _MISSING_SLOT]
        sums = np.bincount(self._slots[rows], self._amounts[rows], self._slot_count)
        return Figures(self, np.array([len(rows)]), sums.astype(np.float64).reshape(1, -1))

    def of_concepts(self, concepts: Sequence[Concept]) -> "Figures":
        """Return the figure of each of some concepts of one context."""
        known = np.zeros(len(concepts), np.int64)
        sums = np.zeros((len(concepts), self._slot_count))
        # A bottom without objects has every bit, which may be millions.
        inhabited = [i for i, concept in enumerate(concepts) if concept.support]
        if len(inhabited) * len(self.values) > _MOST_SWEPT_PAIRS:
            for i in inhabited:
                checkpoint()
                one = self.of_rows(concepts[i].rows)
                known[i] = one.known[0]
                sums[i] = one.sums[0]
        elif inhabited:
            table = concepts[0].context.incidence
            intents = stacked((concepts[i].bits for i in inhabited), table.width)
            known[inhabited], sums[inhabited] = self._totals(table, intents)
        return Figures(self, known, sums)

    def of_lattice(self, lattice: Lattice) -> "Figures":
        """Return the figure of each concept of a built lattice."""
        known = np.zeros(len(lattice), np.int64)
        sums = np.zeros((len(lattice), self._slot_count))
        for places in lattice.batches(with_extents=True):
            checkpoint()
            _, extents = lattice.derive(places, with_extents=True)
            # Turned over, the extents are a table whose bits are the concepts.
            batch = self.of_bits(extents.transposed, np.flatnonzero(extents.supports).astype(np.int32))
            known[places] = batch.known
            sums[places] = batch.sums
        return Figures(self, known, sums)

    def of_intents(self, table: Incidence, intents: Incidence) -> "Figures":
        """Return, for each row of `intents`, the figure of the objects that have all of its bits."""
        return Figures(self, *self._totals(table, intents))

    def of_bits(self, table: Incidence, rows: Indices) -> "Figures":
        """Return, for each bit of the table, the figure of those of `rows` that have it."""
        return Figures(self, *totals_by_bit(table, rows, self._slots, self._amounts, self._slot_count))

    def write(self, value: float) -> str:
        """Write a rate, a category's share or a mean."""
        if np.isnan(value):
            return NO_FIGURE
        return write_mean(value, self.notation) if self.kind == MEAN else write_rate(value)

    def _totals(self, table: Incidence, intents: Incidence) -> Totals:
        return totals_by_intent(table, intents, self._slots, self._amounts, self._slot_count)

    @property
    def _slot_count(self) -> int:
        return max(1, len(self.categories))

    @cached_property
    def _slots(self) -> Indices:
        slots = self.values if self.kind == CATEGORIES else 0
        return np.where(np.isnan(self.values), _MISSING_SLOT, slots).astype(np.int32)

    @cached_property
    def _amounts(self) -> Floats:
        return np.ones(len(self.values)) if self.kind == CATEGORIES else np.ascontiguousarray(self.values, np.float64)


@dataclass(frozen=True, eq=False)
class Figures:
    """An outcome among each of some sets of objects. Where no object has an outcome, all that is derived is NaN."""

    outcome: Outcome
    known: Words
    """How many objects of each set have an outcome."""
    sums: Floats
    """A row for each set: the count of each category, or else the one sum of its values."""

    def __len__(self) -> int:
        return len(self.known)

    def take(self, places: Sequence[int] | NDArray[np.integer]) -> "Figures":
        """Return the figures of some of the sets."""
        chosen = np.asarray(places, np.intp)
        return Figures(self.outcome, self.known[chosen], self.sums[chosen])

    @cached_property
    def shares(self) -> Floats:
        """A row for each set: the share of each category, or else its one rate or mean."""
        known = self.known[:, np.newaxis]
        return np.divide(self.sums, known, out=np.full(self.sums.shape, np.nan), where=known > 0)

    @cached_property
    def leading(self) -> NDArray[np.intp]:
        """The place of each set's commonest category; 0 for any other kind of outcome."""
        return self.sums.argmax(axis=1)

    @cached_property
    def values(self) -> Floats:
        """The rate, the mean, or the share of the commonest category."""
        return self.shares[np.arange(len(self)), self.leading]

    @cached_property
    def baselines(self) -> Floats:
        """What each of the `values` is in the whole table."""
        return self.outcome.overall.shares[0, self.leading]

    @cached_property
    def lifts(self) -> Floats:
        """Each of the `values` as a multiple of the whole table's. Dates, and numbers below 0, have none."""
        outcome = self.outcome
        is_date = outcome.notation is not None and bool(outcome.notation.dates)
        has_ratios = not is_date and not np.any(outcome.values < 0)
        where = (self.baselines > 0) & has_ratios
        return np.divide(self.values, self.baselines, out=np.full(len(self), np.nan), where=where)

    @cached_property
    def levels(self) -> Floats:
        """The place on the colour ramp: −1 at its low end, 0 at the whole table's value, and 1 at its high end."""
        low, high = (0.0, 1.0) if self.outcome.kind == CATEGORIES else self.outcome.ramp_ends
        excess = self.values - self.baselines
        reach = np.where(excess > 0, high - self.baselines, self.baselines - low)
        levels = np.divide(excess, reach, out=np.where(np.isnan(excess), np.nan, 0.0), where=reach > 0)
        return levels.clip(-1, 1)

    def text(self, i: int = 0) -> str:
        """Write a figure, as `74%`, `32.2` or `61% Gentoo`."""
        figure = self.outcome.write(self.values[i])
        if self.outcome.kind == CATEGORIES and self.known[i]:
            return f"{figure} {self.outcome.categories[self.leading[i]]}"
        return figure

    def sentence(self, i: int = 0) -> str:
        """Say what a figure is and how it compares, as in `Survived: 74% (overall 38%, 1.93×)`."""
        outcome = self.outcome
        name = outcome.title if outcome.kind == MEAN else outcome.name
        if not self.known[i]:
            return f"{name}: not known"
        stated = f"{name}: {self.text(i)}"
        if self.known[i] == outcome.overall.known[0]:
            return stated
        lift = "" if np.isnan(self.lifts[i]) else f", {self.lift_text(i)}"
        return f"{stated} (overall {outcome.write(self.baselines[i])}{lift})"

    def lift_text(self, i: int = 0) -> str:
        """Write a lift, as `1.93×`."""
        return NO_FIGURE if np.isnan(self.lifts[i]) else f"{self.lifts[i]:,.2f}×"


def title_of(kind: Kind, name: str) -> str:
    """Say what the figure of a condition or column is."""
    beginnings = {RATE: "Share with", MEAN: "Mean", CATEGORIES: "Commonest"}
    return f"{beginnings[kind]} {name}".strip()


def write_rate(rate: float) -> str:
    """Write a rate as a percentage, which is 0% or 100% only if that is exact.

    >>> [write_rate(rate) for rate in (0, 0.0001, 0.042, 0.5, 0.996, 0.9999, 1)]
    ['0%', '<0.1%', '4.2%', '50%', '99.6%', '>99.9%', '100%']
    """
    if 0 < rate < 0.001:
        return "<0.1%"
    if 0.999 < rate < 1:
        return ">99.9%"
    is_near_an_end = 0 < rate < 0.0995 or 0.99 < rate < 1
    return f"{rate:.1%}" if is_near_an_end else f"{rate:.0%}"


def write_mean(mean: float, notation: Notation | None = None) -> str:
    """Write a mean with three or four digits that count, or as the date or time that it is.

    >>> [write_mean(mean) for mean in (0.012345, 32.204, 181.25, 4201.75)]
    ['0.0123', '32.2', '181.2', '4,202']
    """
    if notation is not None and notation.dates:
        step = 1 if notation.dates == "time" else _SECONDS_PER_DAY
        return str(notation.write(float(round(mean / step) * step)))
    if 1000 <= abs(mean) < 1e12:
        return f"{mean:,.0f}"
    return f"{mean:.4g}" if abs(mean) >= 100 else f"{mean:.3g}"
