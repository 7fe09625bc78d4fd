"""Minimal transversals: the least sets of vertices that meet every edge of a hypergraph.

The search is MMCS, by K. Murakami and T. Uno, "Efficient algorithms for dualizing large-scale hypergraphs".
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from goscl_gui.cancellation import checkpoint
from goscl_gui.model.classical.masks import Mask, lowest

_Filter = Callable[[list[int]], bool]


class _Branch(NamedTuple):
    chosen: list[int]
    own_edges: list[Mask]
    """For each chosen vertex, the edges that no other chosen one meets. A vertex without any is needless."""
    unmet: Mask
    candidates: list[int]


def minimal_transversals(
    edges_of_vertex: Sequence[Mask], edges: Mask, is_wanted: _Filter = lambda chosen: True
) -> Iterator[list[int]]:
    """Yield each minimal transversal once, ascending. It is quickest if the edges with few vertices come first.

    No set is tried that includes one which `is_wanted` turns down.

    >>> sorted(minimal_transversals([0b01, 0b10, 0b11], edges=0b11))
    [[0, 1], [2]]
    """
    if not is_wanted([]):
        return
    vertices = [vertex for vertex, own in enumerate(edges_of_vertex) if own & edges]
    # A stack of its own, since a transversal may have more vertices than Python allows nested calls.
    waiting: list[Iterator[_Branch]] = [iter([_Branch([], [], edges, vertices)])]
    while waiting:
        checkpoint()
        branch = next(waiting[-1], None)
        if branch is None:
            waiting.pop()
        elif branch.unmet:
            waiting.append(_branches_below(branch, edges_of_vertex, is_wanted))
        else:
            yield sorted(branch.chosen)


def _branches_below(branch: _Branch, edges_of_vertex: Sequence[Mask], is_wanted: _Filter) -> Iterator[_Branch]:
    """Meet the first unmet edge in every way. A branch may use the ways before its own, and so none repeats another."""
    edge = 1 << lowest(branch.unmet)
    ways = []
    candidates = []
    for vertex in branch.candidates:
        if edges_of_vertex[vertex] & edge:
            ways.append(vertex)
        else:
            candidates.append(vertex)
    for vertex in ways:
        checkpoint()
        chosen = [*branch.chosen, vertex]
        if not is_wanted(chosen):
            continue
        met = edges_of_vertex[vertex]
        not_met = ~met
        own_edges = [own & not_met for own in branch.own_edges]
        if all(own_edges):
            own_edges.append(branch.unmet & met)
            yield _Branch(chosen, own_edges, branch.unmet & not_met, candidates.copy())
            candidates.append(vertex)
