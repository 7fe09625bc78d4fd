"""A diagram: some visible concepts, joined by the transitive reduction of their order."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.distinct import distinct_rows, supports_in
from goscl_gui.errors import LimitError
from goscl_gui.kernels.incidence import Incidence, Indices
from goscl_gui.kernels.loa import count_bits
from goscl_gui.kernels.order import reach, transitive_reduction
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.encoding import stacked

MAX_NODES = 25_000
ABOVE, BELOW = 0, 1
UNKNOWN = -1
_MANY_UPPERS = 32
"""Testing the edges below so many nodes repays merging equal rows first."""

Flags = NDArray[np.bool_]
Positions = NDArray[np.float64]
"""An (x, y) row for each node; y grows downwards."""


class Diagram:
    """Nodes are numbered by descending support, so every edge leads from a lower number to a higher one.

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
        self.context, self.complete_from = context, complete_from
        self.concepts = tuple(sorted(dict.fromkeys(concepts), key=lambda concept: -concept.support))
        if len(self) > MAX_NODES:
            raise LimitError(f"A diagram can show {MAX_NODES:,} concepts, not {len(self):,}. Choose an iceberg.")
        self.node_of = {concept: node for node, concept in enumerate(self.concepts)}
        self.supports = np.array([concept.support for concept in self.concepts], np.int64)
        self.edges = self._join()
        """An (upper, lower) row for each edge, ascending."""
        earlier = earlier if earlier is not None and earlier.context is context else None
        self.covers = self._test_covers(earlier)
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

    def above(self, nodes: list[int]) -> Flags:
        """Flag these nodes and all above them."""
        return reach(self.edges, len(self), nodes, False)

    def below(self, nodes: list[int]) -> Flags:
        """Flag these nodes and all below them."""
        return reach(self.edges, len(self), nodes, True)

    def uppers(self, node: int) -> Indices:
        return self.edges[self.edges[:, 1] == node, 0]

    def lowers(self, node: int) -> Indices:
        return self.edges[self.edges[:, 0] == node, 1]

    def count_hidden(self, nodes: Iterable[int], look_up: bool = True) -> NDArray[np.int64]:
        """Return a row for each node: how many of its neighbours are hidden, ABOVE and BELOW.

        The first time, that takes two LOA calls for the node; without `look_up` its row is then UNKNOWN.
        """
        nodes = list(nodes)
        hidden = np.full((len(nodes), 2), UNKNOWN if self.complete_from != 0 else 0, np.int64)
        for row, node in enumerate(nodes if self.complete_from != 0 else ()):
            concept = self.concepts[node]
            if look_up and concept not in self._degrees:
                self._degrees[concept] = len(self.context.predecessors(concept)), len(self.context.successors(concept))
            if concept in self._degrees:
                hidden[row] = self._degrees[concept] - self._shown_degrees[node]
        return hidden

    @cached_property
    def _shown_degrees(self) -> NDArray[np.int64]:
        uppers, lowers = self.edges[self.covers].T
        return np.column_stack([np.bincount(ends, minlength=len(self)) for ends in (lowers, uppers)])

    def _inhabited(self) -> Incidence:
        # A bottom without objects has every bit, which may be millions; it simply lies below all the rest.
        return stacked((concept.bits for concept in self.concepts if concept.support), self.context.incidence.width)

    def _join(self) -> Indices:
        inhabited = self._inhabited()
        edges = transitive_reduction(inhabited)
        if inhabited.height < len(self):
            lowest = np.setdiff1d(np.arange(inhabited.height, dtype=np.int32), edges[:, 0])
            edges = np.vstack((edges, np.column_stack((lowest, np.full_like(lowest, inhabited.height)))))
            edges = edges[np.argsort(edges[:, 0], kind="stable")]
        return edges

    def _test_covers(self, earlier: "Diagram | None") -> Flags:
        if self.complete_from is not None:
            return np.ones(len(self.edges), np.bool_)
        uppers, lowers = self.edges.T
        sizes = np.array([len(concept.bits) for concept in self.concepts])
        covers = (self.supports[uppers] - self.supports[lowers] == 1) | (sizes[lowers] - sizes[uppers] == 1)
        if earlier is not None:
            places = np.array([self.node_of.get(concept, -1) for concept in earlier.concepts], np.int64)
            known = places[earlier.edges[earlier.covers]]
            covers |= np.isin(uppers.astype(np.int64) * len(self) + lowers, known[(known >= 0).all(1)] @ (len(self), 1))
        doubtful = np.flatnonzero(~covers)
        heads, starts = np.unique(uppers[doubtful], return_index=True)
        table, supports = self.context.incidence, self.supports
        if len(heads) > _MANY_UPPERS:
            table, inhabited = distinct_rows(table)[0], self._inhabited()
            supports = np.append(supports_in(table, inhabited), supports[inhabited.height :])
        for upper, edges in zip(heads.tolist(), np.split(doubtful, starts[1:]), strict=False):
            bits, counts = count_bits(table, table.extent(self.concepts[upper].bits))
            narrowed = np.zeros(table.width, np.int64)
            narrowed[bits] = counts % supports[upper]
            # Nothing lies between if each added bit alone already narrows the extent all the way.
            covers[edges] = [narrowed[self.concepts[v].bits].max() <= supports[v] for v in lowers[edges].tolist()]
        return covers
