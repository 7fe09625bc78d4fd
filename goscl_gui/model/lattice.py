"""A built lattice, whole or an iceberg."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, overload

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.search.tree import Deriver, find_concept
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.wording import counted

# The most that is derived at a time: concepts, objects in their extents, and bits in their intents.
_BATCH_CONCEPTS = 2**14
_BATCH_OBJECTS = 2**21
_BATCH_BITS = 2**20


def concepts_in_a_batch(incidence: Incidence) -> int:
    """Return how many intents of this table can be derived at a time in little memory."""
    return min(_BATCH_CONCEPTS, _BATCH_BITS // (incidence.longest + 1) + 1)


@dataclass(frozen=True, eq=False, repr=False)
class Lattice(Sequence[Concept]):
    """The concepts of `min_support` or more objects, top first, in the preorder of the search tree.

    Only a concept's depth in that tree, its generating bit and its support are stored (see `kernels.search.tree`).

    >>> import goscl_gui as goscl
    >>> lattice = goscl.build(goscl.load("sample:panels"))
    >>> len(lattice), len(lattice.edges), lattice[0].support
    (11, 18, 5)
    """

    context: Context
    min_support: int
    depths: Indices
    generators: Indices
    supports: Indices
    edges: Indices | None
    """An (upper, lower) row for each cover, by ascending upper end; None if covers were not computed."""

    def __len__(self) -> int:
        return len(self.supports)

    @overload
    def __getitem__(self, index: int) -> Concept: ...
    @overload
    def __getitem__(self, index: slice) -> list[Concept]: ...
    def __getitem__(self, index: int | slice) -> Concept | list[Concept]:
        places = range(len(self))[index]
        if isinstance(places, range):
            return self.take(np.array(places))
        return self.take([places])[0]

    def __iter__(self) -> Iterator[Concept]:
        for places in self.batches():
            yield from self.take(places)

    def __contains__(self, concept: object) -> bool:
        return isinstance(concept, Concept) and concept.context is self.context and concept.support >= self.min_support

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        """Return the place of a concept, found by its intent and not by comparing all; or raise ValueError."""
        if value in self:
            in_intent = np.zeros(self.context.incidence.width, np.bool_)
            in_intent[value.bits] = True
            place = find_concept(self.depths, self.generators, in_intent) if value.support else len(self) - 1
            if place in range(len(self))[start:stop]:
                return place
        raise ValueError(f"{value!r} is not in the lattice")

    def take(self, places: Any) -> list[Concept]:
        """Return the concepts at these places. Ascending places are quickest."""
        intents, _ = self.derive(places)
        supports = self.supports[np.asarray(places, np.int32)].tolist()
        return [Concept(self.context, intents.row(i), support) for i, support in enumerate(supports)]

    def derive(self, places: Any, with_extents: bool = False) -> tuple[Incidence, Incidence]:
        """Return the intents' bits and, if asked, the extents' rows of the concepts at these places."""
        wanted = np.array(places, np.int32)
        wanted[wanted < 0] += len(self)
        if wanted.min(initial=0) < 0:
            raise IndexError("the lattice has no such place")
        return self._deriver.derive(wanted, with_extents)

    def batches(self, with_extents: bool = False) -> Iterator[Indices]:
        """Split all places into runs that `derive` handles in little memory."""
        most = concepts_in_a_batch(self.context.incidence)
        start = 0
        while start < len(self):
            supports = self.supports[start : start + most]
            size = len(supports)
            if with_extents:
                # The concept that passes the limit is still taken, so that no batch is empty.
                size = int(np.cumsum(supports[:-1]).searchsorted(_BATCH_OBJECTS)) + 1
            yield np.arange(start, start + size, dtype=np.int32)
            start += size

    def required_edges(self) -> Indices:
        """Return the edges, or raise InputError if they were not computed."""
        if self.edges is None:
            raise InputError("The lattice was built without its edges. Build it again with them.")
        return self.edges

    def to_networkx(self) -> Any:
        """Return the Hasse diagram as a DiGraph from upper to lower, with `support`, `extent` and `intent`.

        >>> import goscl_gui as goscl
        >>> graph = goscl.build(goscl.load("sample:panels")).to_networkx()
        >>> graph.out_degree(0), graph.nodes[0]["support"]
        (4, 5)
        """
        import networkx as nx

        edges = self.required_edges()
        graph = nx.DiGraph()
        graph.add_nodes_from(enumerate(self.records()))
        graph.add_edges_from(edges.tolist())
        return graph

    def to_frame(self) -> Any:
        """Return a pandas DataFrame with a row for each concept: `support`, `extent` and `intent`.

        >>> import goscl_gui as goscl
        >>> goscl.build(goscl.load("sample:panels")).to_frame().shape
        (11, 3)
        """
        import pandas as pd

        return pd.DataFrame(self.records())

    def records(self) -> Iterator[dict[str, Any]]:
        """Yield each concept's support, extent and intent."""
        names = np.array(list(self.context.objects), object)
        for places in self.batches(with_extents=True):
            intents, extents = self.derive(places, with_extents=True)
            for i in range(len(places)):
                extent = tuple(names[extents.row(i)])
                yield {
                    "support": len(extent),
                    "extent": extent,
                    "intent": self.context.vocabulary.intent(intents.row(i)),
                }

    def __repr__(self) -> str:
        edges = "" if self.edges is None else f" and {counted(len(self.edges), 'edge')}"
        return f"<Lattice of {counted(len(self), 'concept')}{edges}>"

    @cached_property
    def _deriver(self) -> Deriver:
        return Deriver(self.context.incidence, self.depths, self.generators, self.supports)
