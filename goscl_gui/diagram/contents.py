"""What there is to say about each node: its conditions and objects, in full and reduced."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Flags, Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.graph import LOWER, Diagram
from goscl_gui.diagram.style import MOST_LINES
from goscl_gui.kernels.context.extents import Block, add_up, collect, new_bits, sweep
from goscl_gui.kernels.context.incidence import Incidence

_MOST_AT_BOTTOM = 200
"""If a bottom without objects has more conditions of its own, they are not listed."""


class Listing(NamedTuple):
    """Some names, and how many there are."""

    names: list[str]
    """The first few."""
    total: int


class _ObjectLists:
    """For each node, how many objects it has and the rows of the first few."""

    def __init__(self, nodes: int) -> None:
        self.counts = np.zeros(nodes, np.int64)
        self.first_rows = np.empty((nodes, MOST_LINES), np.int32)


class Contents:
    """The conditions and objects of a diagram's nodes.

    Reduced, a condition belongs to each node that has it while no visible node above does, and an object
    likewise from below. So what is met along visible edges is a node's exact intent and extent.
    """

    def __init__(self, diagram: Diagram) -> None:
        self.diagram = diagram
        self.new = new_bits(diagram.intents, diagram.edges)
        """A row for each node: the bits that no node above has."""
        self.has_attribute = self._attribute_concepts()
        """The nodes that are some condition's greatest concept in the whole lattice."""
        self.has_object = np.zeros(len(diagram), np.bool_)
        """The nodes that are some object's least concept in the whole lattice."""
        self._own = _ObjectLists(len(diagram))
        self._all = _ObjectLists(len(diagram))
        for block in self._blocks():
            collect(block.own, block.first, self._own.counts, self._own.first_rows)
            collect(block.extents, block.first, self._all.counts, self._all.first_rows)
            self.has_object[: len(block.exact)] = block.exact
        self.own_counts = self._own.counts
        """How many objects each node has that no node below has."""
        self._conditions: dict[tuple[int, bool], Listing] = {}

    def conditions(self, node: int, full: bool) -> Listing:
        """List all conditions of a node, or those that no node above has."""
        if (node, full) not in self._conditions:
            self._conditions[node, full] = _listing(self._phrases(node, full))
        return self._conditions[node, full]

    def objects(self, node: int, full: bool) -> Listing:
        """List all objects of a node, or those that no node below has."""
        lists = self._all if full else self._own
        count = int(lists.counts[node])
        names = self.diagram.context.objects
        return Listing([names[g] for g in lists.first_rows[node, :count].tolist()], count)

    def means(self, values: Floats) -> Floats:
        """Average a value of each object over every extent, leaving out NaN; NaN where nothing is left."""
        sums = np.zeros(len(self.diagram))
        counts = np.zeros(len(self.diagram), np.int64)
        for block in self._blocks():
            add_up(block.extents, block.first, values, sums, counts)
        return np.divide(sums, counts, out=np.full_like(sums, np.nan), where=counts > 0)

    def _attribute_concepts(self) -> Flags:
        """Flag the nodes whose extent is that of a single bit. Only a bit that is new at a node can be such."""
        diagram = self.diagram
        node_of_entry = np.repeat(np.arange(len(diagram)), np.diff(self.new.starts))
        bit_supports = diagram.context.incidence.supports
        has_same_extent = bit_supports[self.new.bits] == diagram.supports[node_of_entry]
        return np.bincount(node_of_entry[has_same_extent], minlength=len(diagram)) > 0

    def _phrases(self, node: int, full: bool) -> list[str]:
        concept = self.diagram.concepts[node]
        new = self.new.row(node)
        # A bottom without objects has every condition there is, which may be millions.
        if not concept.support and len(concept.bits) and (full or len(new) > _MOST_AT_BOTTOM):
            return ["every condition: met by none"]
        return concept.context.vocabulary.phrases(concept.bits, None if full else new)

    def _blocks(self) -> Iterator[Block]:
        """Yield the extents of the nodes that have objects, a block of rows at a time. Only the last can have none."""
        diagram = self.diagram
        inhabited = np.count_nonzero(diagram.supports)
        new = Incidence(self.new.starts[: inhabited + 1], self.new.bits[: self.new.starts[inhabited]], self.new.width)
        sizes = np.diff(diagram.intents.starts)[:inhabited]
        edges = diagram.edges[diagram.edges[:, LOWER] < inhabited]
        for block in sweep(diagram.context.incidence, new, edges, sizes):
            checkpoint()
            yield block


def _listing(phrases: list[str]) -> Listing:
    return Listing(phrases[:MOST_LINES], len(phrases))
