"""A lattice's height and width, and whether it is modular and distributive."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.descriptions import shortest_description
from goscl_gui.building.build import build_lattice
from goscl_gui.building.lattice_size import count_in_words, estimate
from goscl_gui.building.options import BuildOptions
from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

MAX_CONCEPTS = 20_000
_ESTIMATE_MARGIN = 2
_DIAMOND_SIDES = 3

Neighbours = list[list[int]]
"""The places of each concept's covers on one side."""


class Witness(NamedTuple):
    """Three concepts that break a law. With their join and their meet they form a "pentagon" or a "diamond".

    In a pentagon, `a` lies below `b`, and both have the same join and the same meet with `c`. In a diamond, any two of
    the three have the same join and the same meet.
    """

    shape: str
    a: Concept
    b: Concept
    c: Concept

    @property
    def concepts(self) -> tuple[Concept, ...]:
        """All five: the join, `b`, `a`, `c` and the meet."""
        three = (self.b, self.a, self.c)
        return (self.a.context.join(three), *three, self.a.context.meet(three))

    def __str__(self) -> str:
        a, b, c = (f"“{', '.join(shortest_description(each).phrases)}”" for each in (self.a, self.b, self.c))
        if self.shape == "pentagon":
            return f"A pentagon: {a} lies below {b}, yet both have the same join and the same meet with {c}."
        return f"A diamond: any two of {a}, {b} and {c} have the same join and the same meet."


@dataclass(frozen=True)
class Structure:
    """The measures of a whole lattice."""

    concepts: int
    edges: int
    height: int
    """The number of edges in a longest chain."""
    width: int
    """The most concepts of which none lies below another."""
    witness: Witness | None
    """A pentagon if the lattice is not modular, and else a diamond if it is not distributive."""

    @property
    def modular(self) -> bool:
        """Whether a ∨ (c ∧ b) = (a ∨ c) ∧ b whenever a ≤ b."""
        return self.witness is None or self.witness.shape != "pentagon"

    @property
    def distributive(self) -> bool:
        """Whether a ∧ (b ∨ c) = (a ∧ b) ∨ (a ∧ c) for all concepts."""
        return self.witness is None

    def facts(self) -> list[tuple[str, str, str]]:
        """Return each measure's name, its value in words, and what it means."""
        answers = {True: "yes", False: "no"}
        return [
            ("Concepts", f"{self.concepts:,}", "All concepts, the top and the bottom included"),
            ("Links", f"{self.edges:,}", "Pairs of concepts with none between them (the covers, or edges)"),
            ("Height", f"{self.height:,}", "The most edges on a way from the top to the bottom (a longest chain)"),
            ("Width", f"{self.width:,}", "The most concepts of which none lies below another (a largest antichain)"),
            ("Modular", answers[self.modular], "Whether no five concepts form a pentagon"),
            ("Distributive", answers[self.distributive], "Whether no five concepts form a pentagon or a diamond"),
        ]


def whole_lattice(context: Context) -> Lattice:
    """Build the lattice to be measured, unless it is clearly past the limit."""
    size = estimate(context, 0, _ESTIMATE_MARGIN * MAX_CONCEPTS)
    if size.concepts > _ESTIMATE_MARGIN * MAX_CONCEPTS:
        raise _too_large(count_in_words(size))
    return build_lattice(context, BuildOptions())


def structure_of(lattice: Lattice) -> Structure:
    """Measure a whole lattice with its edges."""
    if lattice.min_support > lattice.context.bottom.support:
        raise InputError("An iceberg is only the upper part of a lattice. Build it again with no minimum support.")
    if len(lattice) > MAX_CONCEPTS:
        raise _too_large(f"{len(lattice):,}")
    edges = lattice.required_edges()
    above: Neighbours = [[] for _ in range(len(lattice))]
    below: Neighbours = [[] for _ in range(len(lattice))]
    for upper, lower in edges.tolist():
        above[lower].append(upper)
        below[upper].append(lower)
    witness = _pentagon(lattice, above, upwards=True) or _pentagon(lattice, below, upwards=False)
    witness = witness or _diamond(lattice, above)
    return Structure(len(lattice), len(edges), _height(lattice, above), _width(len(lattice), edges), witness)


def _too_large(concepts: str) -> LimitError:
    return LimitError(
        f"Structure is measured for up to {MAX_CONCEPTS:,} concepts, and this lattice has {concepts}. "
        "Leave some columns out."
    )


def _height(lattice: Lattice, above: Neighbours) -> int:
    depths = [0] * len(lattice)
    for place in np.argsort(-lattice.supports).tolist():
        depths[place] = max((depths[upper] + 1 for upper in above[place]), default=0)
    return max(depths)


def _width(size: int, edges: Indices) -> int:
    """Count the fewest chains that hold all concepts, which by Dilworth's theorem is the width.

    Each concept starts as a chain of its own. A unit of flow joins two chains: it leaves the end of one, goes down
    along edges, and arrives at the start of another.
    """
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_flow

    leaving = np.arange(size)
    arriving = size + leaving
    source = 2 * size
    sink = source + 1
    uppers, lowers = edges.T
    tails = np.concatenate((np.full(size, source), arriving, arriving, leaving[uppers]))
    heads = np.concatenate((leaving, np.full(size, sink), leaving, arriving[lowers]))
    is_counted = (tails == source) | (heads == sink)
    capacities = np.where(is_counted, 1, size).astype(np.int32)
    network = csr_array((capacities, (tails.astype(np.int32), heads.astype(np.int32))), shape=(sink + 1, sink + 1))
    checkpoint()
    return size - int(maximum_flow(network, source, sink).flow_value)


def _pentagon(lattice: Lattice, covers: Neighbours, upwards: bool) -> Witness | None:
    """Find two covers of a concept with no cover in common. A lattice is modular if there are none on either side."""
    for siblings in covers:
        checkpoint()
        reached = Counter(further for sibling in siblings for further in covers[sibling])
        for one in siblings:
            # Two concepts share at most one cover.
            if sum(reached[further] - 1 for further in covers[one]) < len(siblings) - 1:
                own = set(covers[one])
                other = next(each for each in siblings if each != one and own.isdisjoint(covers[each]))
                return _pentagon_of(lattice, covers, (one, other), upwards)
    return None


def _pentagon_of(lattice: Lattice, covers: Neighbours, pair: tuple[int, int], upwards: bool) -> Witness:
    """Of two such covers, one is two or more steps from where their paths meet again. That is the long side."""
    context = lattice.context
    end = (context.join if upwards else context.meet)(lattice.take(pair))
    long, short = pair[::-1] if lattice.index(end) in covers[pair[0]] else pair
    further = lattice.take(covers[long])
    if upwards:
        return Witness("pentagon", lattice[long], next(each for each in further if each < end), lattice[short])
    return Witness("pentagon", next(each for each in further if end < each), lattice[long], lattice[short])


def _diamond(lattice: Lattice, above: Neighbours) -> Witness | None:
    """In a modular lattice that is not distributive, three covers of some concept have a cover in common."""
    for siblings in above:
        checkpoint()
        ways: dict[int, list[int]] = {}
        for sibling in siblings:
            for further in above[sibling]:
                ways.setdefault(further, []).append(sibling)
                if len(ways[further]) == _DIAMOND_SIDES:
                    return Witness("diamond", *lattice.take(ways[further]))
    return None
