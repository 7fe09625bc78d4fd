"""The most stable concepts of a large table, found without building any iceberg.

A bit's *gap* in a concept is the number of its objects that lack the bit. The stability index is at most the least
gap that is not 0, and falls short of it by little. Gaps only shrink on the way down, and in Close-by-One's tree a bit
that a node has passed over stays outside all its descendants. So those bits bound the whole branch, and a search that
always takes the highest bound meets little but the most stable concepts. The bound is that of Sofia, by Buzmakov,
Kuznetsov and Napoli.
"""

from heapq import heappop, heappush, nlargest
from math import log2
from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.stability import PRECISION, Stability, stability_of
from goscl_gui.arrays import Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.loa import supports_among
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context

_NODES_PER_CONCEPT = 15
"""Where gaps are much alike the bound tells little, so the search gives up after so many nodes for each one wanted."""
_MOST_NODES = 2000
_LEAST_BOUND = 0.5
"""A branch whose bound is 0 has only concepts that belong to other branches."""
_MOST_HALVINGS = 64
"""A gap that is larger than the least by so much cannot change a float."""


class _Branch(NamedTuple):
    """A node that waits. The heap yields the highest bound first."""

    negated_bound: int
    ranks: tuple[int, ...]
    """Of the bits that generate it, ascending. The commonest bit has rank 0."""
    preceding: int
    """How many bits of its parent's intent come before the last of those."""


class _Search:
    def __init__(self, context: Context, count: int, min_support: int) -> None:
        self._context = context
        self._count = count
        self.most_nodes = min(_NODES_PER_CONCEPT * count, _MOST_NODES)
        self._min_support = max(min_support, 1)
        self._bits = context.incidence.commonest_first
        self._waiting = [_Branch(-context.incidence.height, (), 0)]
        self._least_bound = _LEAST_BOUND
        """A concept whose bound is lower cannot be among the most stable."""
        self._found: dict[Concept, Stability] = {}

    @property
    def is_done(self) -> bool:
        """Whether no concept that is yet to be found can be among the most stable."""
        return not self._waiting or -self._waiting[0].negated_bound < self._least_bound

    def visit_next(self) -> None:
        _, ranks, preceding = heappop(self._waiting)
        first = ranks[-1] + 1 if ranks else 0
        supports = self._supports(ranks)
        size = int(supports[ranks[-1]]) if ranks else self._context.incidence.height
        is_open = supports < size
        # A concept whose intent has gained an earlier bit belongs to that bit's branch.
        if ranks and np.count_nonzero(~is_open[: ranks[-1]]) > preceding:
            return
        self._keep(Concept(self._context, np.sort(self._bits[~is_open]), size), size - supports[is_open])

        # A child passes over all open bits before its own.
        gaps = np.where(is_open, size - supports, size)
        bounds = np.minimum(supports, np.minimum.accumulate(np.append(size, gaps[:-1])))
        may_lead = is_open & (supports >= self._min_support) & (bounds >= self._least_bound)
        may_lead[:first] = False
        if may_lead.any():
            # One more count gives the exact gap, in each later child, of the bit that is likeliest to rule it out.
            weakest = int(gaps[: may_lead.argmax() + 1].argmin())
            lacking = supports - self._supports((*ranks, weakest))
            bounds[weakest + 1 :] = np.minimum(bounds, lacking)[weakest + 1 :]
        closed_before = np.cumsum(~is_open)
        children = np.flatnonzero(may_lead & (bounds >= self._least_bound))
        # The search gives up before it could come to any child past these.
        for rank in children[np.argsort(-bounds[children], kind="stable")[: self.most_nodes]].tolist():
            heappush(self._waiting, _Branch(-int(bounds[rank]), (*ranks, rank), int(closed_before[rank])))

    def best(self) -> list[Concept]:
        """Return the most stable of the concepts found; of equals, the larger."""
        rivals = {concept: bounds for concept, bounds in self._found.items() if bounds.high >= self._least_bound}
        if len(rivals) > self._count:
            first_out = nlargest(self._count + 1, (bounds.high for bounds in rivals.values()))[-1]
            rivals |= {concept: stability_of(concept) for concept, bounds in rivals.items() if bounds.low <= first_out}
        return nlargest(self._count, rivals, key=lambda concept: (round(rivals[concept].low, 10), concept.support))

    def _keep(self, concept: Concept, gaps: Words) -> None:
        least = int(gaps.min())
        # The chance of missing any bit's objects is at most the sum of the chances for each.
        chances = np.exp2(least - gaps[gaps < least + _MOST_HALVINGS])
        self._found[concept] = Stability(least - log2(chances.sum()), least)
        if len(self._found) >= self._count:
            bar = nlargest(self._count, (bounds.low for bounds in self._found.values()))[-1]
            self._least_bound = max(bar - PRECISION, self._least_bound)

    def _supports(self, ranks: tuple[int, ...]) -> Words:
        return supports_among(self._context.incidence, self._bits[list(ranks)])[self._bits]


def clearly_most_stable(context: Context, count: int, min_support: int = 0) -> list[Concept] | None:
    """Return the `count` most stable concepts of a lattice or iceberg, or None if their gaps do not set them apart.

    >>> context = Context.from_array([[1, 0, 0]] * 9 + [[0, 1, 0]] * 5 + [[0, 0, 1]] * 2)
    >>> [concept.support for concept in clearly_most_stable(context, 2)]
    [9, 16]
    """
    # A bottom with objects has no gap, and an infinite index.
    if context.bottom.support > 0 or len(context.objects) < max(min_support, 1):
        return None
    search = _Search(context, count, min_support)
    for _ in range(search.most_nodes):
        checkpoint()
        search.visit_next()
        if search.is_done:
            best = search.best()
            return best if len(best) == count else None
    return None
