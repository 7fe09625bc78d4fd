"""Adding up a search tree from a weighted sample of each of its levels, within a budget of work.

This is Knuth's estimate of a backtrack tree, with many paths at once: a node drawn with chance p counts 1/p times.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats, Words
from goscl_gui.kernels.jit.allowance import HaltedError
from goscl_gui.kernels.search.close_by_one import Probed, Searcher

_CYCLES_PER_LEVEL = 40_000_000
_CYCLES_PER_STEP = 600
_CYCLES_TO_DRAW_LEVEL = 300_000
_CYCLES_TO_DRAW_CHILD = 200
_USUAL_SAMPLE = 500
_LEAST_SAMPLE = 24
_LEAST_SAMPLE_OF_BRANCH = 3
_LEVELS_TO_PAY_FOR = 8
"""A node is passed again on the way to later levels, so a level may take only a small share of what is left."""
_COSTLY_WAY = 50_000_000
"""Where the way down to a level takes more cycles, its branches are finished one by one, each passed only once."""
_LEVELS_IN_FULL = 8
"""Deeper levels get ever less effort."""
_TAIL_PARTS = 100
_TAIL_THRIFT = 10
"""A level under one part in _TAIL_PARTS of the concepts so far adds little, and gets _TAIL_THRIFT times less effort."""
_SIZING_ROUNDS = 4


class _Sample(NamedTuple):
    """Nodes of one depth, in preorder. Each stands for `weights` nodes of the tree."""

    paths: Words
    weights: Floats
    share: float
    """Of the effort for a level: 1, unless this is one branch among others."""
    shares_so_far: float
    """The sum of its share and of those that wait below it."""


class TreeSample:
    """The totals of the nodes that have been visited, each counted by its weight."""

    def __init__(self, searcher: Searcher, has_empty_bottom: bool) -> None:
        self._searcher = searcher
        self._has_empty_bottom = has_empty_bottom
        self._random = np.random.default_rng(0)
        self._waiting = [_Sample(np.empty((1, 0), np.int64), np.ones(1), share=1, shares_so_far=1)]
        self.concepts = float(has_empty_bottom)
        self.covers = self.cycles = 0.0
        self.is_count = True
        """No visited node has stood for others."""

    @property
    def is_finished(self) -> bool:
        """Whether the totals account for the whole tree."""
        return not self._waiting

    @property
    def _waiting_shares(self) -> float:
        return self._waiting[-1].shares_so_far if self._waiting else 0

    def descend(self, enough: float) -> None:
        """Go on until the tree ends, the concepts pass `enough`, or the searcher has spent its cycles."""

        def visit_levels() -> None:
            while self._waiting and self.concepts <= enough:
                self._visit_level()

        with suppress(HaltedError):
            self._searcher.at_one_go(visit_levels)

    def _visit_level(self) -> None:
        sample = self._waiting[-1]
        before = self._searcher.cycles_left
        level = self._searcher.probe(sample.paths)
        self._waiting.pop()
        way = before - self._searcher.cycles_left - level.work.sum()
        self._add(level, sample.weights)
        self._searcher.charge(_CYCLES_TO_DRAW_LEVEL + _CYCLES_TO_DRAW_CHILD * len(level.child_columns))
        if len(level.child_columns) == 0:
            return

        parents = np.repeat(np.arange(len(sample.paths)), level.child_counts)
        chances = self._chances(sample, level, parents)
        # Systematic sampling: a child is drawn where the running sum of chances passes a whole number.
        drawn = np.flatnonzero(np.diff(np.floor(np.cumsum(chances) + self._random.random()), prepend=0))
        parents = parents[drawn]
        paths = np.column_stack((sample.paths[parents], level.child_columns[drawn]))
        weights = sample.weights[parents] / chances[drawn]
        cuts = np.flatnonzero(np.diff(parents)) + 1 if way > _COSTLY_WAY else np.empty(0, np.intp)
        for branch in np.split(np.arange(len(drawn)), cuts):
            share = sample.share * len(branch) / len(drawn)
            self._waiting.append(_Sample(paths[branch], weights[branch], share, self._waiting_shares + share))

    def _add(self, level: Probed, weights: Floats) -> None:
        is_concept = level.supports >= 0
        covers_bottom = is_concept & (level.open_columns == 0) & self._has_empty_bottom
        self.concepts += float(weights[is_concept].sum())
        self.covers += float((weights * (level.degrees + covers_bottom)).sum())
        self.cycles += float((weights * level.work).sum())
        self.is_count &= bool((weights == 1).all())

    def _chances(self, sample: _Sample, level: Probed, parents: Words) -> Floats:
        """Give each child its chance of being drawn.

        The sample takes the usual cycles of a level. If that makes it small it grows, as far as the budget allows.
        """
        depth = sample.paths.shape[1]
        share = sample.share
        usual_cycles = share * _CYCLES_PER_LEVEL * min(1, _LEVELS_IN_FULL / (depth + 1))
        if sample.weights.sum() <= share * self.concepts / _TAIL_PARTS:
            usual_cycles /= _TAIL_THRIFT
        shares_left = share + self._waiting_shares
        most_cycles = self._searcher.cycles_left * share / shares_left / _LEVELS_TO_PAY_FOR
        usual_size = share * _USUAL_SAMPLE
        least_size = max(share * _LEAST_SAMPLE, _LEAST_SAMPLE_OF_BRANCH)

        rows = level.child_heights.astype(np.float64)
        later = np.cumsum(level.child_counts)[parents] - np.arange(len(parents), dtype=np.float64)
        # A visit costs its share of the parent's work and of drawing among its later siblings, and the way down.
        costs = (level.work[parents] + _CYCLES_TO_DRAW_CHILD * later) * rows / level.heights[parents]
        costs += _CYCLES_PER_STEP * (depth + 2)
        affordable = most_cycles if len(parents) <= usual_size else min(usual_cycles, most_cycles)
        if len(parents) <= least_size or costs.sum() <= affordable:
            return np.ones(len(parents))

        # A subtree grows with its rows and with its later siblings: slowly in sparse tables, and exponentially in
        # dense ones. Drawing by a blend of such guesses, and by none, is safe for either.
        room = np.minimum(later, rows)
        weights = sample.weights[parents]
        guesses = 1, rows, rows * later, rows * later**3, room**3, np.exp2(room - room.max())
        chances = np.sum([weights * guess / (weights * guess).sum() for guess in guesses], axis=0)
        if usual_size * (chances * costs).sum() > most_cycles * chances.sum():
            # When cycles are short, a sample is surest if it favours the cheap by the root of their cost.
            chances /= np.sqrt(costs)
        # Capping chances at 1 shrinks the sample again, so it takes a few rounds to reach its size.
        for _ in range(_SIZING_ROUNDS):
            cycles = (chances * costs).sum()
            size = chances.sum()
            wanted = min(max(usual_cycles / cycles, usual_size / size), most_cycles / cycles)
            chances = np.minimum(1, chances * max(wanted, least_size / size))
        return chances
