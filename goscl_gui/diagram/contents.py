"""What there is to say about each node: its conditions and objects, in full and reduced."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.style import MOST_LINES
from goscl_gui.kernels.extents import Block, Numbers, add_up, collect, new_bits, sweep
from goscl_gui.kernels.incidence import Incidence

Check = Callable[[], None]

_MOST_AT_BOTTOM = 200


class Listing(NamedTuple):
    names: list[str]
    """The first few."""
    total: int


class Contents:
    """Reduced, a condition belongs to each node that has it while no visible node above does, and an object
    likewise from below. So what is met along visible edges is a node's exact intent and extent.
    """

    def __init__(self, diagram: Diagram, check: Check = lambda: None) -> None:
        self.diagram = diagram
        intents, table, count = diagram.intents, diagram.context.incidence, len(diagram)
        self.new = new_bits(intents, diagram.edges)
        """A row for each node: the bits that no node above has."""
        self._heads = np.empty((2, count, MOST_LINES), np.int32)
        self._counts = np.zeros((2, count), np.int64)
        self.own_counts = self._counts[0]
        self.has_object = np.zeros(count, np.bool_)
        """The nodes that are some object's least concept in the whole lattice."""
        for block in self._blocks(check):
            for full, sets in enumerate((block.own, block.extents)):
                collect(sets, block.first, self._counts[full], self._heads[full])
            self.has_object[: len(block.exact)] = block.exact
        # Only a new bit can have the node's own extent.
        nodes = np.repeat(np.arange(count), np.diff(self.new.starts))
        introduced = np.diff(table.transposed.starts)[self.new.bits] == diagram.supports[nodes]
        self.has_attribute = np.bincount(nodes[introduced], minlength=count) > 0
        """The nodes that are some condition's greatest concept in the whole lattice."""
        self._conditions: dict[tuple[int, bool], Listing] = {}

    def conditions(self, node: int, full: bool) -> Listing:
        if (node, full) not in self._conditions:
            phrases = self._phrases(node, full)
            self._conditions[node, full] = Listing(phrases[:MOST_LINES], len(phrases))
        return self._conditions[node, full]

    def added(self, upper: int, node: int) -> Listing:
        """Return the conditions that a node with objects has beyond those of one above it."""
        bits, known = self.diagram.concepts[node].bits, self.diagram.concepts[upper].bits
        phrases = self.diagram.context.vocabulary.phrases(bits, np.delete(bits, bits.searchsorted(known)))
        return Listing(phrases[:MOST_LINES], len(phrases))

    def objects(self, node: int, full: bool) -> Listing:
        count, names = int(self._counts[int(full), node]), self.diagram.context.objects
        return Listing([names[g] for g in self._heads[int(full), node, :count].tolist()], count)

    def means(self, values: Numbers, check: Check = lambda: None) -> Numbers:
        """Average a value of each object over every extent, leaving out NaN; NaN where nothing is left."""
        sums, counts = np.zeros(len(self.diagram)), np.zeros(len(self.diagram), np.int64)
        for block in self._blocks(check):
            add_up(block.extents, block.first, values, sums, counts)
        return np.divide(sums, counts, out=np.full_like(sums, np.nan), where=counts > 0)

    def _phrases(self, node: int, full: bool) -> list[str]:
        concept, new = self.diagram.concepts[node], self.new.row(node)
        # A bottom without objects has every condition there is, which may be millions.
        if not concept.support and len(concept.bits) and (full or len(new) > _MOST_AT_BOTTOM):
            return ["all conditions"]
        return concept.context.vocabulary.phrases(concept.bits, None if full else new)

    def _blocks(self, check: Check) -> Iterator[Block]:
        diagram = self.diagram
        inhabited = np.count_nonzero(diagram.supports)
        new = Incidence(self.new.starts[: inhabited + 1], self.new.bits[: self.new.starts[inhabited]], 0)
        sizes, edges = np.diff(diagram.intents.starts)[:inhabited], diagram.edges[diagram.edges[:, 1] < inhabited]
        for block in sweep(diagram.context.incidence, new, sizes, edges):
            check()
            yield block
