"""From the many groups whose values are high to the few that are worth telling, on plain arrays."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from math import sqrt
from operator import and_
from typing import NamedTuple

import numpy as np
from bitarray import bitarray
from bitarray.util import count_and

from goscl_gui.analysis.findings.chance import RISK, deviations, is_unlikely, levels
from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.findings.search import Group, Search
from goscl_gui.arrays import Flags, Floats
from goscl_gui.cancellation import Report, checkpoint
from goscl_gui.kernels.context.incidence import Incidence

_CANDIDATES = 2000
_CANDIDATES_PER_FINDING = 20
"""The list is picked from the best groups that the search finds: so many, or so many for each place in it."""
_NEAR_COPY = 0.8
_ALIKE = 0.5
"""Of the objects in either of two groups, the share that is in both."""
_NEARLY_AS_GOOD = 0.85
"""A near-copy with fewer conditions takes a group's place if it has this share of the score."""
_MOST_FOLDED = 5
_NOTHING_LEFT = 1e-6


class Listed(NamedTuple):
    """A group that is worth telling, with the best of those that say much the same."""

    group: Group
    folded: list[Group]


def shortlist(table: Incidence, values: Floats, question: Question, searches: int, progress: Report) -> list[Listed]:
    """List, best first, the groups whose values are higher than chance and the groups before them explain.

    The risk of a false finding is shared among `searches` such lists.
    """
    supports = table.supports
    conditions = int(np.count_nonzero((supports >= question.least_size) & (supports < table.height)))
    judge = _Judge(table, values, max(conditions, 1), question.depth, searches)
    search = Search(table, values, question.depth, question.least_size, judge.deviations, judge.step)
    candidates = search.best(max(_CANDIDATES, _CANDIDATES_PER_FINDING * question.count), progress=progress)

    listed: list[Listed] = []
    known = _Known(table.height)

    def is_new(group: Group) -> bool:
        shared = known.shared_with(judge.rows_of(group.bits))
        is_copy = known.likeness(group, shared).max(initial=0) >= _NEAR_COPY
        return not is_copy and known.news(group, shared) >= judge.deviations_for(group)

    for group in candidates:
        checkpoint()
        if len(listed) < question.count and is_new(group) and judge.accepts(group):
            plainest = next((each for each in judge.plainer(group) if is_new(each) and judge.accepts(each)), group)
            listed.append(Listed(plainest, []))
            known.add(plainest, judge.rows_of(plainest.bits))
        if not listed or any(group.bits == each.group.bits for each in listed):
            continue
        likeness = known.likeness(group, known.shared_with(judge.rows_of(group.bits)))
        folded = listed[int(likeness.argmax())].folded
        if likeness.max() >= _ALIKE and len(folded) < _MOST_FOLDED and not is_new(group) and judge.accepts(group):
            folded.append(group)
    return sorted(listed, key=lambda each: -each.group.score)


class _Judge:
    """Tests groups against chance."""

    def __init__(self, table: Incidence, values: Floats, conditions: int, depth: int, searches: int) -> None:
        self._table = table
        self._values = values
        self._levels = levels(conditions, depth, searches)
        self.deviations = [deviations(level) for level in self._levels]
        # The last condition of a description is the best of all there are, so its test allows for their number.
        self._level_of_step = RISK / max(conditions, 2)
        self.step = deviations(self._level_of_step)
        self._bitmaps: dict[int, bitarray] = {}

    def deviations_for(self, group: Group) -> float:
        return self.deviations[len(group.bits) - 1]

    def rows_of(self, bits: tuple[int, ...]) -> bitarray:
        return reduce(and_, map(self._bitmap, bits))

    def plainer(self, group: Group) -> Iterator[Group]:
        """Yield the near-copies of a group that have only some of its conditions and score nearly as well."""
        for length in range(1, len(group.bits)):
            for bits in combinations(group.bits, length):
                rows = self.rows_of(bits)
                size = rows.count()
                if group.size >= _NEAR_COPY * size:
                    excess = self._values[_flags(rows)].mean() - self._values.mean()
                    score = float(sqrt(size) * excess / self._values.std())
                    if score >= _NEARLY_AS_GOOD * group.score:
                        yield Group(bits, size, score)

    def accepts(self, group: Group) -> bool:
        """Tell whether a group stands out from the table, and from each group that lacks one of its conditions."""
        inside = _flags(self.rows_of(group.bits))
        steps = []
        for bit in group.bits:
            if others := tuple(other for other in group.bits if other != bit):
                wider = np.flatnonzero(_flags(self.rows_of(others)))
                steps.append((self._values[wider], inside[wider]))
        return (
            all(_standard_errors(*step) > self.step for step in steps)
            and all(is_unlikely(*step, self._level_of_step) for step in steps)
            and is_unlikely(self._values, inside, self._levels[len(group.bits) - 1])
        )

    def _bitmap(self, bit: int) -> bitarray:
        if bit not in self._bitmaps:
            flags = np.zeros(self._table.height, np.bool_)
            flags[self._table.transposed.row(bit)] = True
            self._bitmaps[bit] = bitarray()
            self._bitmaps[bit].pack(flags.tobytes())
        return self._bitmaps[bit]


def _flags(rows: bitarray) -> Flags:
    return np.frombuffer(rows.unpack(), np.bool_)


def _standard_errors(values: Floats, inside: Flags) -> float:
    """Return by how many standard errors the mean of those inside exceeds that of all."""
    size = int(inside.sum())
    error = values.std() * sqrt(size * (1 - size / len(values)))
    return float((values @ inside - size * values.mean()) / error) if error > 0 else 0.0


class _Known:
    """What the listed groups say already: the least-squares fit of the standardised values to being in each."""

    def __init__(self, height: int) -> None:
        self._height = height
        self._rows: list[bitarray] = []
        self._sizes = np.empty(0)
        self._sums = np.empty(0)
        self._covariances = np.empty((0, 0))
        self._inverse: Floats = np.empty((0, 0))

    def shared_with(self, rows: bitarray) -> Floats:
        """Count the rows that a group shares with each listed one."""
        return np.array([count_and(rows, other) for other in self._rows], np.float64)

    def likeness(self, group: Group, shared: Floats) -> Floats:
        """Return, for each listed group, the share of the rows in either that are in both."""
        return shared / (self._sizes + group.size - shared)

    def news(self, group: Group, shared: Floats) -> float:
        """Return by how many standard errors, at the least, a group exceeds what a fit expects of it.

        One fit is to all listed groups together, and one to each alone that holds most of the group.
        """
        covariances, variance = self._spread(group, shared)
        together = self._inverse @ covariances
        holds_most = 2 * shared > group.size
        alone = np.where(holds_most, covariances / self._covariances.diagonal(), 0.0)
        unexplained = variance - np.append(alone * covariances, together @ covariances)
        if unexplained.min() < _NOTHING_LEFT:
            return 0.0
        expected = np.append(alone * self._sums, together @ self._sums)
        return float(((group.score * sqrt(group.size) - expected) / np.sqrt(unexplained)).min())

    def add(self, group: Group, rows: bitarray) -> None:
        covariances, variance = self._spread(group, self.shared_with(rows))
        self._covariances = np.block([[self._covariances, covariances[:, np.newaxis]], [covariances, variance]])
        self._inverse = np.linalg.pinv(self._covariances, hermitian=True).astype(np.float64)
        self._rows.append(rows)
        self._sizes = np.append(self._sizes, group.size)
        self._sums = np.append(self._sums, group.score * sqrt(group.size))

    def _spread(self, group: Group, shared: Floats) -> tuple[Floats, float]:
        """Return, times the number of rows, how being in a group varies with being in each listed one, and itself."""
        share = group.size / self._height
        return shared - share * self._sizes, group.size * (1 - share)
