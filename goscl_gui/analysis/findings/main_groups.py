"""A table's main groups: a greedy cover of its conditions by concepts, each condition weighed by its surprise.

This is GreConD, by R. Belohlavek and V. Vychodil: grow a concept by the condition that covers the most of what is
still uncovered, take the best such concept, and repeat. Here a concept is grown from each of many seeds.
"""

import heapq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.analysis.findings.chance import RISK, is_commoner_than_chance, log_comb
from goscl_gui.analysis.findings.question import Question
from goscl_gui.arrays import Floats
from goscl_gui.cancellation import Report, checkpoint
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.vocabulary import Vocabulary

_MOST_ROWS = 8192
_MOST_CONDITIONS = 384
_MOST_SEEDS = 96
"""Groups are chosen on a sample of a larger table, and from its weightiest conditions. Their figures are exact."""
_TRIES_PER_FINDING = 5
_STRIKING = 1.5
"""A table may be too small for any group to pass the test. It then lists those of so many times the expected size."""
_ALIKE = 0.5
"""Two groups are one profile if their departures from the whole table have a cosine of this or more."""
_MIXED = 0.75
_ONE_SIDED = 0.65
"""A group is a mixture if earlier ones together hold the first share of it, while none alone holds the second."""
_MOST = 0.5
"""A condition is typical of a group if more than this share of it meets the condition."""
_TYPICAL_EXCESS = 0.2
"""It is worth a mention if that share is so much above the whole table's."""

Bitmaps = NDArray[np.uint64]


class MainGroup(NamedTuple):
    """Rows that share the conditions `bits`, which are on two columns or more."""

    bits: Indices
    size: int
    expected_share: float
    """The share of rows that would have these bits if the columns had nothing to do with each other."""
    covered: float
    """The surprise that it covers and no group before it does, as a share of that of all the conditions tried."""
    typical: Indices
    """Further bits that most of its rows have, and far fewer of the others; the most telling first."""
    is_real: bool
    """Whether it is larger than chance explains."""


def main_groups(table: Incidence, vocabulary: Vocabulary, question: Question, progress: Report) -> list[MainGroup]:
    """List the groups that cover the most. If any is larger than chance explains, only such are listed."""
    least_size = max(question.min_support or 0, 2)
    cover = _Cover(table, vocabulary, least_size, question.depth)
    groups: list[MainGroup] = []
    excesses: list[Floats] = []
    members: list[Indices] = []
    real = 0
    for _ in range(_TRIES_PER_FINDING * question.count):
        progress(real / question.count)
        found = cover.next()
        if found is None or real == question.count:
            break
        bits, covered = found
        rows = table.extent(bits)
        if len(rows) < least_size:
            continue
        if _is_mixture(rows, members):
            continue
        shares = table.take(rows).supports / len(rows)
        excess = shares - table.supports / table.height
        earlier = zip(groups, excesses, strict=True)
        if not any(_are_alike(excess, theirs, np.intersect1d(bits, other.bits)) for other, theirs in earlier):
            groups.append(_described(table, vocabulary, bits, len(rows), covered, shares))
            excesses.append(excess)
            members.append(rows)
            real += groups[-1].is_real
    if real:
        return [group for group in groups if group.is_real]
    striking = [group for group in groups if group.size >= _STRIKING * group.expected_share * table.height]
    return striking[: question.count]


def _is_mixture(rows: Indices, members: list[Indices]) -> bool:
    """Tell whether a group only lumps together parts of earlier ones."""
    if not members:
        return False
    inside = np.array([np.isin(rows, theirs, kind="table") for theirs in members])
    return bool(inside.any(axis=0).mean() >= _MIXED and inside.mean(axis=1).max() < _ONE_SIDED)


def _are_alike(ours: Floats, theirs: Floats, common: Indices) -> bool:
    """Tell whether two groups depart from the table in one direction, apart from the bits that both ask for."""
    ours = np.delete(ours, common)
    theirs = np.delete(theirs, common)
    return bool(ours @ theirs >= _ALIKE * np.linalg.norm(ours) * np.linalg.norm(theirs))


def _described(
    table: Incidence, vocabulary: Vocabulary, bits: Indices, size: int, covered: float, shares: Floats
) -> MainGroup:
    attributes = vocabulary.attribute_of_bit[bits]
    expected = 1.0
    for m in np.unique(attributes):
        expected *= len(table.extent(bits[attributes == m])) / table.height
    length = len(vocabulary.conditions(bits))
    # The risk is shared among the lengths as 1/2, 1/6, 1/12, …, and then among the descriptions of a length.
    level = RISK / (length * (length + 1)) * np.exp(-log_comb(table.width, length))
    is_real = is_commoner_than_chance(size, table.height, expected, level)

    excess = shares - table.supports / table.height
    is_typical = (shares > _MOST) & (excess >= _TYPICAL_EXCESS)
    typical = np.flatnonzero(is_typical)
    typical = typical[np.argsort(-excess[typical], kind="stable")]
    first_of_attribute = np.sort(np.unique(vocabulary.attribute_of_bit[typical], return_index=True)[1])
    typical = typical[first_of_attribute]
    return MainGroup(bits, size, expected, covered, typical[shares[typical] < 1].astype(np.int32), is_real)


def _surprises(table: Incidence, vocabulary: Vocabulary, bits: Indices) -> Floats:
    """Return −log of each bit's share among the rows with its next weaker bit, so that a chain is counted once."""
    supports = table.supports
    among = [supports[vocabulary.next_weaker(bit)].min(initial=table.height) for bit in bits.tolist()]
    return np.log(np.array(among) / supports[bits])


def _count(bitmaps: Bitmaps) -> NDArray[np.int64]:
    return np.bitwise_count(bitmaps).sum(axis=-1, dtype=np.int64)


class _Cover:
    """The greedy cover. It knows a condition by its place in `_bits`."""

    def __init__(self, table: Incidence, vocabulary: Vocabulary, least_size: int, depth: int) -> None:
        self._depth = depth
        supports = table.supports
        bits = np.flatnonzero((supports >= least_size) & (supports < table.height))
        areas = supports[bits] * np.log(table.height / supports[bits])
        self._bits = bits[np.argsort(-areas, kind="stable")][:_MOST_CONDITIONS].astype(np.int32)
        self._attributes = vocabulary.attribute_of_bit[self._bits]
        self._weights = _surprises(table, vocabulary, self._bits)

        sample = table
        if table.height > _MOST_ROWS:
            sample = table.take(np.sort(np.random.default_rng(0).choice(table.height, _MOST_ROWS, replace=False)))
        self._least_size = max(2, least_size * sample.height // max(table.height, 1))
        flags = np.zeros((len(self._bits), (sample.height // 64 + 1) * 64), np.bool_)
        for place, bit in enumerate(self._bits.tolist()):
            flags[place, sample.transposed.row(bit)] = True
        self._columns = np.packbits(flags, axis=1).view(np.uint64)
        self._uncovered = self._columns.copy()
        self._whole = float(self._weights @ _count(self._columns))
        self._seeds = [(-np.inf, place) for place in range(min(len(self._bits), _MOST_SEEDS))]
        """A heap, by what each seed's concept covered when it was last grown. That hardly ever rises."""

    def next(self) -> tuple[Indices, float] | None:
        """Cover the best concept. Return its bits and its share of the whole, or None if there is none left."""
        while self._seeds:
            _, seed = heapq.heappop(self._seeds)
            intent, rows, gain = self._grown(seed)
            if gain <= 0:
                continue
            is_best = not self._seeds or (-gain, seed) <= self._seeds[0]
            heapq.heappush(self._seeds, (-gain, seed))
            if is_best:
                self._uncovered[intent] &= ~rows
                return np.sort(self._bits[intent]), gain / self._whole
        return None

    def _grown(self, seed: int) -> tuple[NDArray[np.intp], Bitmaps, float]:
        """Add conditions to a seed, up to the depth, while that covers more. One on a single column covers nothing."""
        rows = self._columns[seed]
        best = (np.array([seed]), rows, 0.0)
        for length in range(1, self._depth + 1):
            checkpoint()
            narrowed = self._columns & rows
            sizes = _count(narrowed)
            size = _count(rows)
            if size < self._least_size:
                break
            intent = np.flatnonzero(sizes == size)
            gains = self._weights * _count(self._uncovered & rows)
            may_add = (sizes >= self._least_size) & (sizes < size)
            if np.all(self._attributes[intent] == self._attributes[seed]):
                may_add &= self._attributes != self._attributes[seed]
            elif (gain := float(gains[intent].sum())) > best[-1]:
                best = (intent, rows, gain)
            else:
                break
            if length == self._depth or not may_add.any():
                break
            options = np.flatnonzero(may_add)
            narrowed = narrowed[options]
            gains = gains[options]
            for place in intent.tolist():
                gains += self._weights[place] * _count(narrowed & self._uncovered[place])
            rows = narrowed[gains.argmax()]
        return best
