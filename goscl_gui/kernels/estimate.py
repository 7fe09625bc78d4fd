"""The size of a lattice, from a weighted sample of each level of its search tree."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.incidence import Indices
from goscl_gui.kernels.reduction import Reduced, Words
from goscl_gui.kernels.search import Probed, Searcher, Stretch

Weights = NDArray[np.float64]

_CYCLES_TO_COUNT, _CYCLES_TO_LIST = 15_000_000, 2_000_000
_CYCLES_PER_LEVEL, _CYCLES_PER_STEP = 40_000_000, 600
_LEAST_SAMPLE, _LEAST_SAMPLE_OF_HEAVY, _HEAVY_CROSSES = 500, 150, 4_000_000
"""Among the distinct rows of a heavy table each visit takes milliseconds, so some accuracy is given up."""
# No one can tell larger numbers apart, and much larger ones would overflow.
_COUNTLESS = 1e30


@dataclass(frozen=True)
class Estimate:
    concepts: float
    covers: float
    cycles: float
    """The rough cost of the search with covers."""
    exact: bool

    def seconds(self, workers: int) -> float:
        """Guess how long the `fast` method takes on a usual processor."""
        return (self.cycles + 20 * self.covers) / 2e9 / workers


def list_supports(table: Reduced, enough: float, tick: Callable[[], object]) -> tuple[Indices, bool]:
    """Return the supports of the concepts with objects, until past `enough`; and whether those are all."""
    searcher, left, found, count = Searcher(table), [Stretch()], [], 0
    while left and count <= enough:
        tick()
        nodes, _, left = searcher.walk(left[0], _CYCLES_TO_LIST, covers=False, pieces=1)
        found.append(nodes.supports.copy())
        count += len(nodes.supports)
    return np.concatenate(found), not left


def estimate_size(table: Reduced, enough: float = inf, tick: Callable[[], object] = lambda: None) -> Estimate:
    """Count a small lattice and estimate a large one, always alike. Counting stops once past `enough`."""
    searcher, bottom = Searcher(table), bool(table.bottom_name)
    nodes, cycles, left = searcher.walk(Stretch(), _CYCLES_TO_COUNT, covers=True, pieces=1)
    if not left or len(nodes.depths) > enough:
        return Estimate(len(nodes.depths) + bottom, len(nodes.cover_names), cycles, not left)

    random = np.random.default_rng(0)
    least = _LEAST_SAMPLE if len(table.columns) < _HEAVY_CROSSES else _LEAST_SAMPLE_OF_HEAVY
    paths, weights = np.empty((1, 0), np.int64), np.ones(1)
    concepts, covers, total_cycles, exact = float(bottom), 0.0, 0.0, True
    while len(paths) and concepts <= min(enough, _COUNTLESS):
        tick()
        level = searcher.probe(paths)
        found = level.supports >= 0
        concepts += weights[found].sum()
        covers += (weights * (level.degrees + (found & (level.open_columns == 0) & bottom))).sum()
        total_cycles += (weights * level.work).sum()
        # The tail of the tree adds little, and gets less effort.
        budget = _CYCLES_PER_LEVEL * min(1, 8 / (paths.shape[1] + 1)) * (1 if weights.sum() > concepts / 100 else 0.1)
        paths, weights = _sample_children(paths, weights, level, budget, least, random)
        exact &= len(paths) == len(level.children)
    return Estimate(float(concepts), float(covers), float(total_cycles), bool(exact and not len(paths)))


def _sample_children(
    paths: Words, weights: Weights, level: Probed, budget: float, least: int, random: np.random.Generator
) -> tuple[Words, Weights]:
    """Keep as many children as `budget` cycles can visit, in order, each weighted by the inverse of its chance."""
    parents = np.repeat(np.arange(len(paths)), level.child_counts)
    weights, kept, rows = weights[parents], np.arange(len(parents)), (level.children >> 32).astype(np.float64)
    # A visit costs its share of the parent's work, and the way down to it.
    costs = level.work[parents] * rows / level.heights[parents] + _CYCLES_PER_STEP * (paths.shape[1] + 2)
    if costs.sum() > budget and len(parents) > least:
        # A subtree grows with its rows and with its later siblings: slowly in sparse tables, and exponentially in
        # dense ones. Drawing by a blend of such guesses, and by none, is safe for either.
        later = (np.cumsum(level.child_counts)[parents] - kept).astype(np.float64)
        room = np.minimum(later, rows)
        guesses = 1, rows, rows * later, rows * later**3, room**3, np.exp2(room - room.max())
        chances = np.sum([weights * guess / (weights * guess).sum() for guess in guesses], axis=0)
        for _ in range(4):
            chances = np.minimum(1, chances * max(budget / (chances * costs).sum(), least / chances.sum()))
        kept = np.flatnonzero(np.diff(np.floor(np.cumsum(chances) + random.random()), prepend=0))
        weights = weights[kept] / chances[kept]
    return np.column_stack((paths[parents[kept]], level.children[kept] & 0xFFFFFFFF)), weights
