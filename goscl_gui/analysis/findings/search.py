"""The exact search for the groups of rows whose values are highest, on plain arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats, Words
from goscl_gui.cancellation import Report, checkpoint
from goscl_gui.kernels.analysis import subgroups
from goscl_gui.kernels.analysis.subgroups import (
    DONE,
    FIXED_POINT,
    NO_CONDITION,
    SIZE,
    SUM,
    TALLY,
    Branch,
    Demands,
    Found,
    Stack,
)
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.jit.allowance import ENTRIES_AT_A_TIME, spans

_FIRST_CONDITION = 0
_ROUNDING = 1e-9
"""Scores that are closer than this are equal."""
_SPARE_ROOM = 256


class Group(NamedTuple):
    """The `size` rows that have all of some bits, none of which is needless."""

    bits: tuple[int, ...]
    size: int
    score: float


class Search:
    """Finds the groups of highest score √n (m − m₀) / s, among those that a few bits describe.

    `values` has a number for each row, and they are not all equal. For the lowest groups, negate them.

    >>> from goscl_gui.model.encoding import stacked
    >>> table = stacked([[0, 1], [0], [1], []], width=2)
    >>> Search(table, np.array([1.0, 0, 0, 0]), depth=2).best(1)
    [Group(bits=(0, 1), size=1, score=1.732050808)]
    """

    def __init__(
        self,
        table: Incidence,
        values: Floats,
        depth: int,
        least_size: int = 1,
        least_deviations: Sequence[float] | None = None,
        least_step: float = 0.0,
    ) -> None:
        """The last three arguments are the `Demands` of those names."""
        order = np.argsort(-values, kind="stable")
        self._table = table.take(order)
        self._values = (values[order] - values.mean()) / values.std()
        self._depth = depth
        deviations = np.zeros(depth) if least_deviations is None else np.array(least_deviations, np.float64)
        self._demands = Demands(table.height, max(least_size, 1), 0.0, deviations, float(least_step))

        columns = self._table.transposed
        self._tallies = np.empty((table.width, TALLY))
        self._bounds = np.empty(table.width)
        self._hashes = np.empty(table.width, np.int64)
        for first, end in spans(columns.starts):
            results = self._tallies[first:], self._bounds[first:], self._hashes[first:]
            subgroups.tally_conditions(columns.starts[first : end + 1], columns.bits, self._values, *results)
        self._sizes = self._tallies[:, SIZE].astype(np.int64)
        self._scores = self._tallies[:, SUM] / np.sqrt(np.maximum(self._sizes, 1))

    def best(self, count: int, above: float = 0.0, progress: Report = lambda done: None) -> list[Group]:
        """Return the `count` best groups that score more than `above`, best first. No two have the same rows."""
        leaders = _Leaders(count, above, self._depth, self._sizes)
        may_describe = (self._sizes >= self._demands.least_size) & (self._sizes < self._table.height)
        bits = np.flatnonzero(may_describe).astype(np.int32)
        good = bits[self._scores[bits] >= self._needed(bits, 1, leaders)]
        alone = np.full((len(good), self._depth), NO_CONDITION, np.int32)
        alone[:, _FIRST_CONDITION] = good
        leaders.offer(Found(alone, self._sizes[good], self._scores[good], self._hashes[good]))
        if self._depth > 1:
            promising = bits[self._bounds[bits] >= self._needed(bits, 2, leaders)]
            self._search_below(self._commonest_first(promising), leaders, progress)
        return leaders.groups()

    def _needed(self, bits: Indices, length: int, leaders: "_Leaders") -> Floats:
        """Return the score that a group of `length` conditions needs, at least, within the rows of each bit."""
        outside = 1 - self._sizes[bits] / self._table.height
        return np.maximum(leaders.least_score, self._demands.least_deviations[length - 1] * np.sqrt(outside))

    def _commonest_first(self, bits: Indices) -> Indices:
        """Order bits, and keep one of those that have the same rows.

        A branch has a bitmap for each earlier bit, so in this order all its bitmaps are smaller than the table.
        """
        distinct = np.sort(bits[np.unique(self._hashes[bits], return_index=True)[1]])
        return distinct[np.argsort(-self._sizes[distinct], kind="stable")].astype(np.int32)

    def _search_below(self, bits: Indices, leaders: "_Leaders", progress: Report) -> None:
        """Search the groups of two or more of some bits. The kernel knows a bit by its place among these."""
        width = len(bits)
        place_of_bit = np.full(self._table.width, width, np.int32)
        place_of_bit[bits] = np.arange(width)
        stack = Stack(
            conditions=np.tile(np.arange(width, dtype=np.int32), (self._depth, 1)),
            tallies=np.tile(self._tallies[bits], (self._depth, 1, 1)),
            visited=np.zeros(self._depth, np.int64),
            extents=np.full((self._depth, self._table.columns.words), -1, np.int64),
        )
        room = _room(width + _SPARE_ROOM, self._depth)
        costs = self._sizes[bits] * np.arange(1.0, width + 1) ** (self._depth - 1)
        shares = costs / costs.sum()
        done = 0.0
        # The bits that score best alone go first, since good groups that are found early prune the most.
        for place in np.argsort(-self._scores[bits], kind="stable").tolist():
            progress(done)
            done += shares[place]
            if self._bounds[bits[place]] < leaders.least_score:
                continue
            branch = self._branch(bits[: place + 1], place_of_bit)
            stack.visited[0] = place
            level = 0
            while level != DONE:
                checkpoint()
                demands = self._demands._replace(least_score=leaders.least_score)
                level, count = subgroups.walk(branch, stack, demands, level, room)
                if count:
                    places = room.conditions[:count]
                    described = np.where(places == NO_CONDITION, NO_CONDITION, bits[places])
                    leaders.offer(Found(described, room.sizes[:count], room.scores[:count], room.hashes[:count]))

    def _branch(self, bits: Indices, place_of_bit: Indices) -> Branch:
        """Pack the rows of the last of some bits, with a bitmap for each of the others, which are no rarer."""
        table = self._table
        rows = table.transposed.row(bits[-1])
        values = self._values[rows]
        ceilings = np.ceil(values[::64] * FIXED_POINT).astype(np.int32)
        branch = Branch(rows, values, ceilings, np.zeros((len(bits) - 1, len(ceilings)), np.int64))
        columns = table.columns
        if columns.places[bits[-1]] >= 0:
            subgroups.pack_by_bitmaps(columns.bitmaps, columns.places[bits], columns.words, branch)
            return branch
        at_a_time = ENTRIES_AT_A_TIME // table.longest + 1
        for first in range(0, len(rows), at_a_time):
            checkpoint()
            end = min(first + at_a_time, len(rows))
            subgroups.pack_by_rows(table.starts, table.bits, place_of_bit, first, end, branch)
        return branch


def _room(groups: int, depth: int) -> Found:
    return Found(
        np.empty((groups, depth), np.int32), np.empty(groups, np.int64), np.empty(groups), np.empty(groups, np.int64)
    )


class _Leaders:
    """The best groups so far. Of several descriptions of the same rows, the shortest with the commonest bits stays."""

    def __init__(self, count: int, above: float, depth: int, supports: Words) -> None:
        self._count = count
        self._supports = supports
        self._kept = _room(0, depth)
        self._waiting: list[Found] = []
        self._waiting_count = 0
        self.least_score = above + _ROUNDING
        """What a group needs to be worth offering."""

    def offer(self, found: Found) -> None:
        self._waiting.append(Found._make(array.copy() for array in found))
        self._waiting_count += len(found.sizes)
        if self._waiting_count >= self._count:
            self._sort_out()

    def groups(self) -> list[Group]:
        self._sort_out()
        kept = self._kept
        rows = zip(kept.conditions.tolist(), kept.sizes.tolist(), kept.scores.round(9).tolist(), strict=True)
        return [Group(tuple(sorted(set(bits) - {NO_CONDITION})), size, score) for bits, size, score in rows]

    def _sort_out(self) -> None:
        found = Found._make(map(np.concatenate, zip(self._kept, *self._waiting, strict=True)))
        used = found.conditions != NO_CONDITION
        commonness = np.where(used, self._supports[found.conditions], 0).sum(axis=1)
        plainest_first = np.lexsort((-commonness, used.sum(axis=1)))
        distinct = plainest_first[np.sort(np.unique(found.hashes[plainest_first], return_index=True)[1])]
        best = distinct[np.argsort(-found.scores[distinct].round(9), kind="stable")][: self._count]
        self._kept = Found._make(array[best] for array in found)
        self._waiting = []
        self._waiting_count = 0
        if len(best) == self._count:
            # A group that only ties may still have the better description.
            self.least_score = max(self.least_score, float(self._kept.scores[-1]) - _ROUNDING)
