"""A diagram as layouts see it: a bare order, numbered so that the table's own order plays no part."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.graph import Diagram
from goscl_gui.kernels.incidence import Indices

ROOM = 25.0
"""Half the width that any node wants for itself."""
MOST_LABELLED = 100
"""Larger diagrams cannot show all their labels in one window, so no room is kept for them."""
_WIDEST_ROOM, _HALF_LETTER = 90.0, 3.6
_MOST_WORDED = 100


@dataclass(frozen=True, eq=False)
class Outline:
    """Nodes 0 … size − 1 and (upper, lower) edges, ascending, each from a lower number to a higher one."""

    size: int
    edges: Indices

    @cached_property
    def uppers(self) -> list[list[int]]:
        uppers: list[list[int]] = [[] for _ in range(self.size)]
        for upper, lower in zip(*self.edges.T.tolist(), strict=True):
            uppers[lower].append(upper)
        return uppers

    @cached_property
    def depths(self) -> NDArray[np.int64]:
        """The length of the longest path down to each node."""
        depths = [0] * self.size
        for node, uppers in enumerate(self.uppers):
            depths[node] = max(map(depths.__getitem__, uppers), default=-1) + 1
        return np.array(depths, np.int64)

    @cached_property
    def flipped(self) -> "Outline":
        """The same order upside down: node v becomes size − 1 − v."""
        return Outline(self.size, _ascending(self.size - 1 - self.edges[:, ::-1]))

    @cached_property
    def ends(self) -> list[int]:
        """The greatest node and the least, as far as there are such."""
        loose = [np.flatnonzero(np.bincount(side, minlength=self.size) == 0) for side in self.edges.T]
        return [int(nodes[0]) for nodes in loose[::-1] if len(nodes) == 1]

    @property
    def has_bottom(self) -> bool:
        return self.size - 1 in self.ends

    @property
    def is_small_tangle(self) -> bool:
        """Whether a few dozen nodes have so many edges that few crossings are a better aim than symmetry."""
        return 20 < self.size <= 60 and len(self.edges) > 1.5 * self.size

    @cached_property
    def layers(self) -> NDArray[np.int64]:
        """A layer for each node: midway between its highest and lowest, or the highest if there is no bottom."""
        if not self.has_bottom:
            return self.depths
        return (self.depths + self.depths.max() - self.flipped.depths[::-1]) // 2


def canonical_order(diagram: Diagram, nodes: NDArray[np.int64]) -> NDArray[np.int64]:
    """Sort nodes by descending support, then by the names of their conditions."""
    # At most one concept has no objects, so its bits, which may be millions, need no names.
    intents = [diagram.concepts[node].bits[: None if diagram.supports[node] else 0] for node in nodes.tolist()]
    used = np.flatnonzero(np.bincount(np.concatenate([np.empty(0, np.int32), *intents])))
    words = diagram.context.vocabulary
    names = [words.phrase(words.condition(bit)) for bit in used.tolist()]
    rank = np.zeros(diagram.context.incidence.width, np.int32)
    rank[used[sorted(range(len(used)), key=names.__getitem__)]] = np.arange(len(used))
    keys = [np.sort(rank[bits]).astype(">i4").tobytes() for bits in intents]
    by_name = nodes[sorted(range(len(nodes)), key=keys.__getitem__)]
    return by_name[np.argsort(-diagram.supports[by_name], kind="stable")]


def outline_of(diagram: Diagram, order: NDArray[np.int64]) -> Outline:
    """Renumber a diagram, so that its node `order[v]` becomes v."""
    return Outline(len(diagram), _ascending(np.argsort(order)[diagram.edges]))


def label_rooms(diagram: Diagram, nodes: NDArray[np.int64], above: int | None = None) -> NDArray[np.float64]:
    """Estimate half the width of these nodes' labels, from the conditions that no visible node above has.

    Given one node that is `above` them all, every condition counts that it lacks.
    """
    rooms, words = np.full(len(nodes), ROOM), diagram.context.vocabulary
    for place, node in enumerate(nodes.tolist()):
        if diagram.supports[node]:
            bits = diagram.concepts[node].bits
            inherited = np.zeros(len(bits), np.bool_)
            for upper in diagram.uppers(node).tolist() if above is None else [above]:
                inherited[bits.searchsorted(diagram.concepts[upper].bits)] = True
            fresh = bits[~inherited]
            if len(fresh) > _MOST_WORDED:
                rooms[place] = _WIDEST_ROOM
            elif len(fresh):
                rooms[place] = 8 + _HALF_LETTER * max(map(len, words.phrases(bits, fresh)), default=0)
    return rooms.clip(ROOM, _WIDEST_ROOM)


def _ascending(edges: NDArray[np.integer]) -> Indices:
    return np.ascontiguousarray(edges[np.lexsort(edges.T[::-1])], np.int32)
