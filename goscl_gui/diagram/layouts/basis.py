"""The vectors of an additive drawing: which nodes have one, and of which each node is the sum."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.layouts.outline import Outline
from goscl_gui.kernels.drawing.annealer import Sums

STEM = -1
"""The chain of the vectors that have no other node beside them, and so point straight down."""

_ORIGIN = -1
"""The base of a node with nothing above it."""


class Basis:
    """The nodes that have a vector of their own: in a whole lattice, the meet-irreducible concepts.

    An attribute that is reducible says no more than some others together, and so needs none. Vectors whose nodes
    lie below one another, as the steps of an ordinal scale do, form a chain, and start with one direction.
    A set of vectors is held as the bits of an integer.
    """

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.owners: list[int] = []
        """The node of each vector."""
        self._chains: list[int] = []
        self._chain_ends = 0
        is_alone = (np.bincount(outline.depths)[outline.depths] == 1).tolist()

        vectors_of: list[int] = []
        sizes: list[int] = []
        taken: set[int] = set()
        # A node is written as its base, the node above it with the most vectors, plus the terms that this lacks.
        bases: list[int] = []
        terms: list[int] = []
        starts = [0]
        for node, uppers in enumerate(outline.uppers):
            checkpoint()
            base = max(uppers, key=sizes.__getitem__, default=_ORIGIN)
            vectors = 0
            for upper in uppers:
                vectors |= vectors_of[upper]
            is_one_of_several_tops = not uppers and node not in outline.ends
            if vectors in taken or is_one_of_several_tops:
                is_stem = base != _ORIGIN and is_alone[node] and is_alone[base]
                vectors |= self._add_vector(node, vectors, is_stem)
            taken.add(vectors)
            vectors_of.append(vectors)
            sizes.append(vectors.bit_count())
            bases.append(base)
            terms += _members(vectors if base == _ORIGIN else vectors ^ vectors_of[base])
            starts.append(len(terms))

        self.sizes = np.array(sizes)
        """How many vectors each node is the sum of."""
        self.chains = np.array(self._chains, np.int32)
        """The chain of each vector: STEM, or the number of the chain's first vector."""
        self.dimensions = len(set(self._chains) - {STEM})
        # A bottom that adds several vectors would lie far off, and one with a single edge would hang askew.
        terms_of_bottom = starts[-1] - starts[-2]
        is_tucked = outline.has_bottom and (terms_of_bottom > 1 or len(outline.uppers[-1]) == 1)
        self.sums = Sums(np.array(bases, np.int32), np.array(starts, np.int32), np.array(terms, np.int32), is_tucked)

    @cached_property
    def is_distributive(self) -> bool:
        """Whether this is a lattice like a cube or a grid: every edge adds one vector, seen from either end."""
        outline = self.outline
        has_top_and_bottom = len(outline.ends) == 2
        each_edge_adds_one = (np.diff(self.sizes[outline.edges]) == 1).all()
        join_irreducibles = (outline.lower_counts == 1).sum()
        return bool(has_top_and_bottom and each_edge_adds_one and join_irreducibles == len(self.owners))

    def _add_vector(self, node: int, inherited: int, is_stem: bool) -> int:
        """Give a node a vector, and return the set of just that. It continues a chain that ends above, if any does."""
        vector = len(self.owners)
        self.owners.append(node)
        if is_stem:
            self._chains.append(STEM)
            return 1 << vector
        previous = next(_members(inherited & self._chain_ends), None)
        if previous is None:
            self._chains.append(vector)
        else:
            self._chains.append(self._chains[previous])
            self._chain_ends ^= 1 << previous
        self._chain_ends |= 1 << vector
        return 1 << vector


def _members(vectors: int) -> Iterator[int]:
    """Yield the vectors of a set, the newest first.

    >>> list(_members(0b1011))
    [3, 1, 0]
    """
    while vectors:
        newest = vectors.bit_length() - 1
        yield newest
        vectors ^= 1 << newest
