"""A diagram: some visible concepts, joined by the transitive reduction of their order."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Flags
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.covers import find_covers, inhabited_intents
from goscl_gui.errors import LimitError
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.context.order import reach, transitive_reduction
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.encoding import stacked

MAX_NODES = 25_000
UPPER, LOWER = range(2)
"""The columns of an array of edges."""
ABOVE, BELOW = range(2)
"""The columns of the counts of hidden neighbours."""
UNKNOWN = -1

_GONE = -1


class Diagram:
    """Some concepts of a context as numbered nodes, with an edge wherever no other node lies between two.

    Nodes are numbered by descending support, so every edge leads from a lower number to a higher one.
    `complete_from` promises that the concepts are all those with that support or more, which spares the
    tests for covers. `earlier`, a diagram of the same context, lends what it has found out.
    """

    def __init__(
        self,
        context: Context,
        concepts: Iterable[Concept],
        complete_from: int | None = None,
        earlier: "Diagram | None" = None,
    ) -> None:
        if earlier is not None and earlier.context is not context:
            earlier = None
        self.context: Context = context
        self.complete_from = complete_from
        self._whole: Diagram | None = None
        self.concepts = tuple(sorted(dict.fromkeys(concepts), key=lambda concept: -concept.support))
        if len(self) > MAX_NODES:
            raise LimitError(f"A diagram can show {MAX_NODES:,} concepts, not {len(self):,}. Choose an iceberg.")
        self.node_of = {concept: node for node, concept in enumerate(self.concepts)}
        self.supports = np.array([concept.support for concept in self.concepts], np.int64)
        self.edges = self._find_edges()
        """An (upper, lower) row for each edge, ascending."""
        self.covers = self._find_covers(earlier)
        """Which edges are covers; the others skip hidden concepts."""
        # How many predecessors and successors a concept has in the whole lattice, as far as found out.
        self._degrees: dict[Concept, tuple[int, int]] = {} if earlier is None else earlier._degrees

    def __len__(self) -> int:
        return len(self.concepts)

    @cached_property
    def intents(self) -> Incidence:
        """A row of bits for each node."""
        return stacked([concept.bits for concept in self.concepts], self.context.incidence.width)

    @cached_property
    def is_whole(self) -> bool:
        """Whether no concept is hidden."""
        if self.complete_from is not None:
            return self.complete_from <= self.context.bottom.support
        ends_shown = self.context.top in self.node_of and self.context.bottom in self.node_of
        if not (ends_shown and self.covers.all()):
            return False
        return not any(self.count_hidden([node]).any() for node in range(len(self)))

    @cached_property
    def without_empty_bottom(self) -> "Diagram":
        """A whole lattice less its bottom, if that has no objects. It still counts as whole."""
        if len(self) == 1 or self.supports[-1] > 0 or not self.is_whole:
            return self
        rest = Diagram(self.context, self.concepts[:-1], complete_from=0)
        rest._whole = self
        return rest

    @property
    def with_bottom(self) -> "Diagram":
        """Undo `without_empty_bottom`."""
        return self if self._whole is None else self._whole

    @property
    def upper_counts(self) -> NDArray[np.int64]:
        """How many edges lead up from each node."""
        return np.bincount(self.edges[:, LOWER], minlength=len(self))

    def above(self, nodes: list[int]) -> Flags:
        """Flag these nodes and all above them."""
        return reach(self.edges, len(self), nodes, downwards=False)

    def below(self, nodes: list[int]) -> Flags:
        """Flag these nodes and all below them."""
        return reach(self.edges, len(self), nodes, downwards=True)

    def uppers(self, node: int) -> Indices:
        """Return the nodes that are one edge above a node."""
        return self.edges[self.edges[:, LOWER] == node, UPPER]

    def lowers(self, node: int) -> Indices:
        """Return the nodes that are one edge below a node."""
        return self.edges[self.edges[:, UPPER] == node, LOWER]

    def count_hidden(self, nodes: Iterable[int], look_up: bool = True) -> NDArray[np.int64]:
        """Return a row for each node: how many of its neighbours are hidden, ABOVE and BELOW.

        The first time, that takes a search for the node's predecessors and successors. Without `look_up` there is
        no search, and its row is then UNKNOWN.
        """
        nodes = list(nodes)
        if self.complete_from == 0:
            return np.zeros((len(nodes), 2), np.int64)
        hidden = np.full((len(nodes), 2), UNKNOWN, np.int64)
        for row, node in enumerate(nodes):
            concept = self.concepts[node]
            if look_up and concept not in self._degrees:
                checkpoint()
                self._degrees[concept] = len(self.context.predecessors(concept)), len(self.context.successors(concept))
            if concept in self._degrees:
                hidden[row] = self._degrees[concept] - self._shown_degrees[node]
        return hidden

    @cached_property
    def _shown_degrees(self) -> NDArray[np.int64]:
        """A row for each node: how many of its neighbours are shown, ABOVE and BELOW."""
        uppers, lowers = self.edges[self.covers].T
        shown_above = np.bincount(lowers, minlength=len(self))
        shown_below = np.bincount(uppers, minlength=len(self))
        return np.column_stack((shown_above, shown_below))

    def _find_edges(self) -> Indices:
        inhabited = inhabited_intents(self.concepts, self.context.incidence.width)
        edges = transitive_reduction(inhabited)
        if inhabited.height == len(self):
            return edges
        # The last node is a bottom without objects, and hangs from every node that has nothing else below it.
        lowest = np.setdiff1d(np.arange(inhabited.height, dtype=np.int32), edges[:, UPPER])
        to_bottom = np.column_stack((lowest, np.full_like(lowest, len(self) - 1)))
        edges = np.vstack((edges, to_bottom))
        return edges[np.argsort(edges[:, UPPER], kind="stable")]

    def _find_covers(self, earlier: "Diagram | None") -> Flags:
        if self.complete_from is not None:
            return np.ones(len(self.edges), np.bool_)
        known = np.zeros(len(self.edges), np.bool_) if earlier is None else self._covers_of(earlier)
        return find_covers(self.context.incidence, self.concepts, self.edges, known)

    def _covers_of(self, other: "Diagram") -> Flags:
        """Flag the edges that another diagram has found to be covers."""

        def codes(edges: np.ndarray) -> NDArray[np.int64]:
            return edges[:, UPPER].astype(np.int64) * len(self) + edges[:, LOWER]

        own_numbers = np.array([self.node_of.get(concept, _GONE) for concept in other.concepts], np.int64)
        covers = own_numbers[other.edges[other.covers]]
        still_shown = covers[(covers != _GONE).all(axis=1)]
        return np.isin(codes(self.edges), codes(still_shown))
