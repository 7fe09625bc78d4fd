"""A table's main groups: a greedy cover of its conditions by concepts, each condition weighed by its surprise.

This is GreConD, by R. Belohlavek and V. Vychodil: grow a concept by the condition that covers the most of what is
still uncovered, take the best such concept, and repeat. Here a concept is grown from each of many seeds. Any few
common conditions cover much, so a concept is credited only with the share of its rows that chance would not give it.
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
_SMALL_TABLE = 100
_STRIKING = 1.5
"""A small table may have no group that passes the test. It then lists those of so many times the expected size."""
_FAINT = 1.3
"""Among the rows outside an earlier group, a group on the same columns must have so many times its expected size."""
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
Places = NDArray[np.intp]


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


class _Kept(NamedTuple):
    group: MainGroup
    rows: Indices
    excess: Floats
    """By how much each bit's share in the group is above that in the table."""


def main_groups(table: Incidence, vocabulary: Vocabulary, question: Question, progress: Report) -> list[MainGroup]:
    """List the groups that cover the most. If any is larger than chance explains, only such are listed."""
    least_size = max(question.min_support or 0, 2)
    cover = _Cover(table, vocabulary, least_size, question.depth)
    kept: list[_Kept] = []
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
        shares = table.take(rows).supports / len(rows)
        group = _described(table, vocabulary, bits, len(rows), covered, shares)
        new = _Kept(group, rows, shares - table.supports / table.height)
        # A group that will not be listed must not keep out one that would be.
        rivals = [other for other in kept if other.group.is_real or not group.is_real]
        if _is_mixture(rows, [other.rows for other in rivals]):
            continue
        if not any(_are_alike(new, other) or _is_shadow(table, vocabulary, new, other) for other in rivals):
            kept.append(new)
            real += group.is_real
    groups = [each.group for each in kept]
    if real or table.height > _SMALL_TABLE:
        return [group for group in groups if group.is_real]
    striking = [group for group in groups if group.size >= _STRIKING * group.expected_share * table.height]
    return striking[: question.count]


def _is_mixture(rows: Indices, members: list[Indices]) -> bool:
    """Tell whether a group only lumps together parts of earlier ones."""
    if not members:
        return False
    inside = np.array([np.isin(rows, theirs, kind="table") for theirs in members])
    return bool(inside.any(axis=0).mean() >= _MIXED and inside.mean(axis=1).max() < _ONE_SIDED)


def _are_alike(one: _Kept, other: _Kept) -> bool:
    """Tell whether two groups depart from the table in one direction, apart from the bits that both ask for."""
    common = np.intersect1d(one.group.bits, other.group.bits)
    ours = np.delete(one.excess, common)
    theirs = np.delete(other.excess, common)
    return bool(ours @ theirs >= _ALIKE * np.linalg.norm(ours) * np.linalg.norm(theirs))


def _is_shadow(table: Incidence, vocabulary: Vocabulary, new: _Kept, earlier: _Kept) -> bool:
    """Tell whether a group only seems large because an earlier one makes its conditions rarer.

    Where some agree with three statements, others seem to agree with none more often than chance has it.
    """
    attributes = vocabulary.attribute_of_bit
    shared = np.intersect1d(attributes[new.group.bits], attributes[earlier.group.bits])
    rest = table.height - len(earlier.rows)
    size = np.count_nonzero(~np.isin(new.rows, earlier.rows, kind="table"))
    if len(shared) < 2 or not 0 < size < _MOST * rest:
        return False
    extents = _extents_by_column(table, vocabulary, new.group.bits)
    shares = [(~np.isin(rows, earlier.rows, kind="table")).sum() / rest for rows in extents]
    return bool(size < _FAINT * rest * np.prod(shares))


def _extents_by_column(table: Incidence, vocabulary: Vocabulary, bits: Indices) -> list[Indices]:
    attributes = vocabulary.attribute_of_bit[bits]
    return [table.extent(bits[attributes == m]) for m in np.unique(attributes)]


def _described(
    table: Incidence, vocabulary: Vocabulary, bits: Indices, size: int, covered: float, shares: Floats
) -> MainGroup:
    supports = [len(rows) for rows in _extents_by_column(table, vocabulary, bits)]
    expected = float(np.prod(np.array(supports) / table.height))
    length = len(vocabulary.conditions(bits))
    # The risk is shared among the lengths as 1/2, 1/6, 1/12, …, and then among the descriptions of a length.
    level = RISK / (length * (length + 1)) * np.exp(-log_comb(table.width, length))
    is_real = is_commoner_than_chance(size, table.height, supports, level)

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
        self._height = sample.height
        stronger, weaker = np.nonzero(self._attributes[:, np.newaxis] == self._attributes)
        implies = ~(self._columns[stronger] & ~self._columns[weaker]).any(axis=1)
        self._stronger = stronger[implies]
        self._weaker = weaker[implies]
        """Each condition, paired with itself and with those on its column that it implies."""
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
                covered = self._covered(intent, rows)
                self._uncovered[intent] &= ~rows
                return np.sort(self._bits[intent]), covered / self._whole
        return None

    def _grown(self, seed: int) -> tuple[Places, Bitmaps, float]:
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
            gain = float(self._covered(intent, rows) * self._beyond_chance(self._weights[intent].sum(), size))
            may_add = (sizes >= self._least_size) & (sizes < size)
            if np.all(self._attributes[intent] == self._attributes[seed]):
                may_add &= self._attributes != self._attributes[seed]
            elif gain > best[-1]:
                best = (intent, rows, gain)
            else:
                break
            if length == self._depth or not may_add.any():
                break
            options = np.flatnonzero(may_add)
            rows = narrowed[options[self._gains(intent, options, narrowed).argmax()]]
        return best

    def _gains(self, intent: Places, options: Places, narrowed: Bitmaps) -> Floats:
        """Return what an intent would be credited with after each option. `narrowed` has the rows for any condition."""
        is_added = np.isin(self._stronger, options) & ~np.isin(self._weaker, intent)
        stronger = self._stronger[is_added]
        weaker = self._weaker[is_added]
        weights = self._weights[weaker]
        areas = weights * _count(narrowed[stronger] & self._uncovered[weaker])
        covered = np.bincount(stronger, areas, len(self._bits))[options]
        surprises = np.bincount(stronger, weights, len(self._bits))[options] + self._weights[intent].sum()
        rows = narrowed[options]
        for place in intent.tolist():
            covered += self._weights[place] * _count(rows & self._uncovered[place])
        return covered * self._beyond_chance(surprises, _count(rows))

    def _covered(self, intent: Places, rows: Bitmaps) -> float:
        return float(self._weights[intent] @ _count(self._uncovered[intent] & rows))

    def _beyond_chance(self, surprises: Floats, sizes: NDArray[np.int64]) -> Floats:
        """Return the share of some groups' rows that independent columns would not give them."""
        return 1 - self._height * np.exp(-surprises) / sizes
