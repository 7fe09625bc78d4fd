"""A diagram as layouts see it: a bare order, numbered so that the table's own order plays no part."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.geometry import Positions, Y
from goscl_gui.diagram.graph import LOWER, UPPER, Diagram
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.drawing.annealer import Nodes

ROOM = 25.0
"""Half the width that any node wants for itself."""
MOST_LABELLED = 100
"""Larger diagrams cannot show all their labels in one window, so no room is kept for them."""

_WIDEST_ROOM = 90.0
_HALF_LETTER = 3.6
_LABEL_PADDING = 8
_MOST_WORDED = 100
"""A node with more new bits gets the widest room, without the work of wording them."""

_MOST_IN_ROW = 16

_SIZES_OF_SMALL_TANGLE = range(21, 61)
_EDGES_PER_NODE_OF_TANGLE = 1.5


@dataclass(frozen=True, eq=False)
class Outline:
    """Nodes 0 … size − 1 and (upper, lower) edges, ascending, each from a lower number to a higher one."""

    size: int
    edges: Indices

    @cached_property
    def uppers(self) -> list[list[int]]:
        """For each node, those one edge above it."""
        uppers: list[list[int]] = [[] for _ in range(self.size)]
        for upper, lower in zip(*self.edges.T.tolist(), strict=True):
            uppers[lower].append(upper)
        return uppers

    @cached_property
    def links(self) -> tuple[Indices, Indices]:
        """Each edge in both directions: the nodes that they start from, and those that they lead to."""
        uppers, lowers = self.edges.T
        return np.concatenate((uppers, lowers)), np.concatenate((lowers, uppers))

    @cached_property
    def upper_counts(self) -> NDArray[np.int64]:
        """How many edges lead up from each node."""
        return np.bincount(self.edges[:, LOWER], minlength=self.size)

    @cached_property
    def lower_counts(self) -> NDArray[np.int64]:
        """How many edges lead down from each node."""
        return np.bincount(self.edges[:, UPPER], minlength=self.size)

    @cached_property
    def depths(self) -> NDArray[np.int64]:
        """The length of the longest path down to each node."""
        depths = [0] * self.size
        for node, uppers in enumerate(self.uppers):
            if uppers:
                depths[node] = 1 + max(map(depths.__getitem__, uppers))
        return np.array(depths, np.int64)

    @cached_property
    def ends(self) -> list[int]:
        """The greatest node and the least, as far as there are such."""
        maximal = np.flatnonzero(self.upper_counts == 0)
        minimal = np.flatnonzero(self.lower_counts == 0)
        return [int(nodes[0]) for nodes in (maximal, minimal) if len(nodes) == 1]

    @property
    def has_bottom(self) -> bool:
        """Whether one node lies below all others. Layouts take that as the sign of a whole lattice."""
        return self.size - 1 in self.ends

    @property
    def is_small_tangle(self) -> bool:
        """Whether a few dozen nodes have so many edges that few crossings are a better aim than symmetry."""
        return self.size in _SIZES_OF_SMALL_TANGLE and len(self.edges) > _EDGES_PER_NODE_OF_TANGLE * self.size

    @property
    def is_browsed(self) -> bool:
        """Whether it is a small, tangled part of a lattice, as a few expansions leave it."""
        return self.is_small_tangle and not self.has_bottom

    @cached_property
    def layers(self) -> NDArray[np.int64]:
        """A layer for each node: midway between its highest and lowest, or the highest if there is no bottom."""
        if not self.has_bottom:
            return self.depths
        # Upside down, node v has the number size − 1 − v.
        upside_down = Outline(self.size, _ascending(self.size - 1 - self.edges[:, ::-1]))
        lowest = self.depths.max() - upside_down.depths[::-1]
        return (self.depths + lowest) // 2

    @cached_property
    def alike(self) -> list[NDArray[np.intp]]:
        """The groups of nodes of a small whole lattice that its order does not tell apart, and that fit in a row.

        They are found by colour refinement, so nodes that a symmetry exchanges are always in one group.
        """
        if not self.has_bottom or self.size > MOST_LABELLED:
            return []
        colours = [0] * self.size
        while True:
            neighbours: list[list[tuple[int, int]]] = [[] for _ in colours]
            for upper, lower in self.edges.tolist():
                neighbours[lower].append((UPPER, colours[upper]))
                neighbours[upper].append((LOWER, colours[lower]))
            numbers: dict[tuple[object, ...], int] = {}
            looks = [(colour, *sorted(own)) for colour, own in zip(colours, neighbours, strict=True)]
            refined = [numbers.setdefault(look, len(numbers)) for look in looks]
            if refined == colours:
                break
            colours = refined
        groups = [np.flatnonzero(np.array(colours) == colour) for colour in range(len(numbers))]
        return [group for group in groups if 1 < len(group) <= _MOST_IN_ROW]

    def count_uneven(self, positions: Positions) -> int:
        """Count the groups of alike nodes that do not stand at one height."""
        return sum(bool(np.ptp(positions[group, Y])) for group in self.alike)


def canonical_order(diagram: Diagram, nodes: Nodes) -> Nodes:
    """Sort nodes by descending support, then by the names of their conditions."""
    no_bits = np.empty(0, np.int32)
    concepts = [diagram.concepts[node] for node in nodes.tolist()]
    # At most one concept has no objects, so its bits, which may be millions, need no names.
    intents = [concept.bits if concept.support else no_bits for concept in concepts]
    is_used = np.zeros(diagram.context.incidence.width, np.bool_)
    for bits in intents:
        checkpoint()
        is_used[bits] = True
    vocabulary = diagram.context.vocabulary

    def phrase(bit: int) -> str:
        checkpoint()
        return vocabulary.phrase(vocabulary.condition(bit))

    used_bits = sorted(np.flatnonzero(is_used).tolist(), key=phrase)
    rank_of_bit = np.zeros(diagram.context.incidence.width, np.int32)
    rank_of_bit[used_bits] = np.arange(len(used_bits))

    def sort_key(place: int) -> tuple[int, bytes]:
        checkpoint()
        # As big-endian bytes, lists of ranks compare as the lists would, but much sooner.
        ranks = np.sort(rank_of_bit[intents[place]]).astype(">i4")
        return -concepts[place].support, ranks.tobytes()

    return nodes[sorted(range(len(nodes)), key=sort_key)]


def outline_of(diagram: Diagram, order: Nodes) -> Outline:
    """Renumber a diagram, so that its node `order[v]` becomes v."""
    new_numbers = np.argsort(order)
    return Outline(len(diagram), _ascending(new_numbers[diagram.edges]))


def label_rooms(diagram: Diagram, nodes: Nodes, above: int | None = None) -> Floats:
    """Estimate half the width of these nodes' labels, from the conditions that no visible node above has.

    Given one node that is `above` them all, every condition counts that it lacks.
    """
    rooms = [
        _label_room(diagram, node, diagram.uppers(node).tolist() if above is None else [above])
        for node in nodes.tolist()
    ]
    return np.clip(rooms, ROOM, _WIDEST_ROOM)


def _label_room(diagram: Diagram, node: int, uppers: list[int]) -> float:
    if diagram.supports[node] == 0:
        return ROOM
    bits = diagram.concepts[node].bits
    is_inherited = np.zeros(len(bits), np.bool_)
    for upper in uppers:
        is_inherited[bits.searchsorted(diagram.concepts[upper].bits)] = True
    new = bits[~is_inherited]
    if len(new) == 0:
        return ROOM
    if len(new) > _MOST_WORDED:
        return _WIDEST_ROOM
    longest = max(map(len, diagram.context.vocabulary.phrases(bits, new)), default=0)
    return _LABEL_PADDING + _HALF_LETTER * longest


def _ascending(edges: NDArray[np.integer]) -> Indices:
    order = np.lexsort((edges[:, LOWER], edges[:, UPPER]))
    return np.ascontiguousarray(edges[order], np.int32)
