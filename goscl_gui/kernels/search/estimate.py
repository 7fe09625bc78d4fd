"""The size of a lattice, within a budget of work: counted if it is small, and else from a `TreeSample`.

Work is counted in rough processor cycles and never by a clock, so an estimate is the same on any machine. Where
the budget does not reach, the result is a lower bound: the levels of the search tree that were visited, or the
lattice of a part of the table, which never has more concepts than the whole.
"""

from dataclasses import dataclass, replace
from math import inf

import numpy as np

from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.context.reduced_table import Reduced, reduce_table
from goscl_gui.kernels.jit.allowance import HaltedError
from goscl_gui.kernels.search.close_by_one import Searcher, Stretch
from goscl_gui.kernels.search.tree_sample import TreeSample

BUDGET = 2_000_000_000
"""The cycles that an estimate may take on the whole table. If they do not suffice, a part gets half as many."""
COUNTLESS = 1e30
"""No one can tell larger numbers apart, and much larger ones would overflow."""

_CYCLES_TO_COUNT = 15_000_000
_CYCLES_TO_LIST = 2_000_000
_CYCLES_PER_COSTLY_NODE = 20_000
_CYCLES_TO_READ_ROW = 400
_CYCLES_TO_READ_ENTRY = 8
_SHARE_FOR_TOP = 1 / 3
_SHARE_FOR_TOP_OF_PART = 1 / 20
_COLUMNS_OF_PART = 1000
_TELLING_SUPPORT = 30
"""From this support on, a sample of the objects has about the same iceberg as all of them."""
_DOUBT = 2
"""A sampled figure is divided by this before it is called a lower bound."""
_CYCLES_TO_RESOLVE_COVER = 20
_CYCLES_PER_SECOND = 2e9
_MOST_CYCLES_FOR_COUNTED_TOP = 10 * _CYCLES_TO_COUNT
_MOST_DOUBLINGS = 1000
"""A float cannot hold many more."""


@dataclass(frozen=True)
class Estimate:
    """The size of a lattice: counted, estimated, or known only to be larger than this."""

    concepts: float
    covers: float
    cycles: float
    """The rough cost of the search with covers."""
    exact: bool
    more_than: bool = False
    """The estimate stopped early, so the true figures are larger, perhaps by far."""

    def seconds(self, workers: int) -> float:
        """Guess how long the `fast` method takes on a usual processor."""
        return (self.cycles + _CYCLES_TO_RESOLVE_COVER * self.covers) / _CYCLES_PER_SECOND / workers


def list_supports(table: Reduced, enough: float) -> tuple[Indices, bool]:
    """Return supports of the concepts with objects, and whether those are all. If not, there are over `enough`."""
    searcher = Searcher(table)
    left = [Stretch()]
    found = []
    count = cycles = 0
    while left and count <= enough:
        nodes, spent, left = searcher.walk(left[0], max(_CYCLES_TO_LIST, len(table.columns)), covers=False, pieces=1)
        found.append(nodes.supports.copy())
        count += len(nodes.supports)
        cycles += spent
        # Where nodes are costly, it will do to know that there are too many.
        if cycles > _CYCLES_PER_COSTLY_NODE * count and count + searcher.foreseen > enough:
            break
    return np.concatenate(found), not left


def estimate_size(table: Reduced, enough: float = inf, budget: int = BUDGET) -> Estimate:
    """Count a small lattice and estimate a large one, always alike. Counting stops once past `enough`."""
    enough = min(enough, COUNTLESS)
    size = _of_part(table, enough, budget, _SHARE_FOR_TOP * budget, len(table.keys))
    if size.more_than and size.concepts < enough:
        budget //= 2
        of_part = _of_part(table, enough, budget, _SHARE_FOR_TOP_OF_PART * budget, _COLUMNS_OF_PART)
        if of_part.concepts > size.concepts or not of_part.more_than:
            return of_part
    return size


def _reading_cycles(table: Reduced) -> int:
    return _CYCLES_TO_READ_ROW * len(table.weights) + _CYCLES_TO_READ_ENTRY * len(table.columns)


def _of_part(table: Reduced, enough: float, budget: int, top_cycles: float, columns: int) -> Estimate:
    """Estimate from at most so many columns, and from as many objects as the top can read in `top_cycles`."""
    rows = Incidence(table.starts, table.columns, len(table.keys))
    share = 1.0
    if _reading_cycles(table) > top_cycles:
        share = top_cycles / ((_CYCLES_TO_READ_ROW + _CYCLES_TO_READ_ENTRY * np.diff(table.starts)) @ table.weights)
    elif rows.width <= columns:
        return _of_whole(table, enough, budget)

    drawn = np.random.default_rng(0).binomial(table.weights, share)
    support = max(round(table.least * share), min(table.least, _TELLING_SUPPORT))
    sampled = rows.take(np.repeat(np.arange(rows.height), drawn))
    size = _of_whole(reduce_table(sampled, support, most_columns=columns), enough, budget)
    if size.more_than:
        return size
    if table.least * share >= _TELLING_SUPPORT and np.count_nonzero(sampled.supports >= support) <= columns:
        return replace(size, cycles=size.cycles / share, exact=False)
    return _as_lower_bound(size, enough)


def _of_whole(table: Reduced, enough: float, budget: int) -> Estimate:
    searcher = Searcher(table, budget)
    has_empty_bottom = bool(table.bottom_hash)
    # Counting is tried first, unless the top alone would take all its cycles.
    if _reading_cycles(table) < _MOST_CYCLES_FOR_COUNTED_TOP:
        try:
            nodes, cycles, left = searcher.walk(Stretch(), _CYCLES_TO_COUNT, covers=True, pieces=1)
        except HaltedError:
            return Estimate(1, 0, budget, exact=False, more_than=True)
        if not left or len(nodes.depths) > enough:
            concepts = len(nodes.depths) + has_empty_bottom
            return Estimate(concepts, len(nodes.cover_hashes), cycles, exact=not left, more_than=bool(left))
    tree = TreeSample(searcher, has_empty_bottom)
    tree.descend(enough)
    size = Estimate(max(tree.concepts, 1), tree.covers, tree.cycles, tree.is_count)
    if not tree.is_finished:
        return _as_lower_bound(size, enough)
    # Chance must not give more concepts than there are sets of rows, or of columns.
    most = 2.0 ** min(len(table.weights), len(table.keys), _MOST_DOUBLINGS) + has_empty_bottom
    return replace(size, concepts=min(size.concepts, most))


def _as_lower_bound(size: Estimate, enough: float) -> Estimate:
    """Allow for chance in a sampled figure. One that has passed `enough` stays past it, up to COUNTLESS."""
    is_sure = size.exact or size.concepts > enough
    concepts = min(size.concepts if is_sure else max(size.concepts / _DOUBT, 1), COUNTLESS)
    share = concepts / size.concepts
    return Estimate(concepts, share * size.covers, share * size.cycles, exact=False, more_than=True)
