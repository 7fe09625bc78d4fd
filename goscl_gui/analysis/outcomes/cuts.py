"""An outcome along a column of numbers, and the cuts at which it changes."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.analysis.outcomes.outcome import CATEGORIES, FEW_OBJECTS, MEAN, Figures, Outcome
from goscl_gui.analysis.outcomes.target import Cells
from goscl_gui.arrays import Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.model.cells.cuts import LEVELS, Cuts, are_whole, tidy
from goscl_gui.model.cells.numerals import Numbers, read_all
from goscl_gui.model.table import Table

Places = NDArray[np.intp]

_LEAST_SHARE = 0.02
"""Of the rows with an outcome, in any level."""
_NORMAL_QUANTILE = 3.0
"""The best of many cuts passes this by chance about one time in twenty."""
_NEARLY_BEST = 0.95
"""For the sake of a rounder number, a cut may keep only this share of the best one's strength."""
_MOST_COMPARED = 12
"""Rarer categories are compared as one."""


class _Split(NamedTuple):
    """Numbers from the place `best` on go to the upper level. Any place from `first` to `last` is nearly as good."""

    strength: float
    best: int
    first: int
    last: int


@dataclass(frozen=True, eq=False)
class OutcomeAlong:
    """The rows that hold `numbers.values[i]`, and have an outcome, are `rows[starts[i] : starts[i + 1]]`."""

    outcome: Outcome
    numbers: Numbers
    rows: Places
    starts: Places

    @classmethod
    def of_column(cls, table: Table, numbers: Numbers, outcome: Outcome) -> "OutcomeAlong | None":
        """Sort the rows of a table of one column; None if some of its cells are not among the numbers."""
        cells = Cells(table, table.columns[0])
        try:
            by_row = cells.by_row(read_all(cells.values, numbers.notation))
        except ValueError:
            return None
        rows = np.flatnonzero(~np.isnan(by_row) & ~np.isnan(outcome.values))
        rows = rows[np.argsort(by_row[rows], kind="stable")]
        return cls(outcome, numbers, rows, np.append(by_row[rows].searchsorted(numbers.values), len(rows)))

    def figures(self, borders: Places) -> Figures:
        """Work out the outcome between each two of some ascending places in `numbers.values`."""
        parts = [self.outcome.of_rows(self.rows[start:end]) for start, end in pairwise(self.starts[borders].tolist())]
        known = np.concatenate([part.known for part in parts])
        return Figures(self.outcome, known, np.concatenate([part.sums for part in parts]))

    def suggested_cuts(self) -> dict[str, Cuts]:
        """Return, for the directions "up" and "down", the few cuts across which the outcome differs beyond chance.

        The level whose best cut is the strongest is cut next, as a decision tree would.
        """
        least = max(FEW_OBJECTS, ceil(_LEAST_SHARE * len(self.rows)))
        borders = [0, len(self.numbers.values)]
        best_in: dict[tuple[int, int], _Split | None] = {}
        cuts = []
        while len(borders) <= LEVELS:
            best_in = {
                level: best_in[level] if level in best_in else self._best_split(*level, least)
                for level in pairwise(borders)
            }
            split = max(filter(None, best_in.values()), default=None)
            if split is None:
                break
            cuts.append(self._round_cut(split))
            borders = sorted([*borders, int(self.numbers.values.searchsorted(cuts[-1]))])
        return {"up": tuple(sorted(cuts)), "down": tuple(map(self._cut_below, borders[1:-1]))}

    def _best_split(self, start: int, end: int, least: int) -> _Split | None:
        """Find the best cut among the numbers from the place `start` up to `end`, if it is beyond chance."""
        values = self.outcome.values[self.rows[self.starts[start] : self.starts[end]]]
        below = self.starts[start:end] - self.starts[start]
        allowed = np.flatnonzero((below >= least) & (len(values) - below >= least))
        if len(allowed) == 0 or values.min() == values.max():
            return None
        strengths, freedom = self._chi_squares(values, below[allowed])
        best = int(strengths.argmax())
        if strengths[best] < _critical_value(freedom):
            return None
        weak = np.flatnonzero(strengths < _NEARLY_BEST * strengths[best])
        first = weak[weak < best].max(initial=-1) + 1
        last = weak[weak > best].min(initial=len(allowed)) - 1
        return _Split(float(strengths[best]), *(start + allowed[[best, first, last]]).tolist())

    def _chi_squares(self, values: Floats, below: Places) -> tuple[Floats, int]:
        """Compare the first so many values with the rest. Return the statistics, and their degrees of freedom."""
        checkpoint()
        if self.outcome.kind == MEAN:
            # Ranks keep a few huge numbers from drawing a cut to themselves.
            _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
            values = (np.cumsum(counts) - counts / 2)[places]
        if self.outcome.kind != CATEGORIES:
            return _between(values, below) / values.var(), 1
        merged = np.minimum(values, _MOST_COMPARED)
        categories = np.unique(merged)
        total = np.zeros(len(below))
        for category in categories:
            checkpoint()
            is_own = (merged == category).astype(np.float64)
            total += _between(is_own, below) / is_own.mean()
        return total, max(len(categories) - 1, 1)

    def _round_cut(self, split: _Split) -> float:
        values = self.numbers.values
        low, target, high = values[[split.first - 1, split.best, split.last]].tolist()
        cut = tidy(target, low, high, self.numbers.notation)
        return float(ceil(cut)) if are_whole(values) else cut

    def _cut_below(self, place: int) -> float:
        """Return a round number that the numbers before a place reach at most, and that the others pass."""
        low, high = self.numbers.values[place - 1 : place + 1].tolist()
        if self.numbers.notation.dates:
            return low
        cut = 0.0 - tidy(-low, -high, -low)
        return float(floor(cut)) if are_whole(self.numbers.values) else cut


def _between(values: Floats, below: Places) -> Floats:
    """Return the sum of squares between the first so many values and the rest."""
    excess = np.cumsum(values - values.mean())[below - 1]
    return excess**2 * len(values) / (below * (len(values) - below))


def _critical_value(freedom: int) -> float:
    """Approximate a quantile of χ², as Wilson and Hilferty do."""
    variance = 2 / (9 * freedom)
    return freedom * (1 - variance + _NORMAL_QUANTILE * sqrt(variance)) ** 3
