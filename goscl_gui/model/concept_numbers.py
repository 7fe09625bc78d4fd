"""The numbers by which a paper's diagram and its list of concepts refer to each other."""

from collections.abc import Sequence

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.lattice import Lattice

MOST_NUMBERED = 100_000
UNNUMBERED = 0
_AT_A_TIME = 1024


def concept_numbers(concepts: Sequence[Concept]) -> list[int]:
    """Number concepts from 1, the largest first, and equals in the order of their conditions.

    So neither the method nor the layout matters, and a concept has the same number in every iceberg.

    >>> from goscl_gui.model.context import Context
    >>> context = Context.from_array([[1, 0], [0, 1]])
    >>> concept_numbers([context.bottom, context.concept(["2"]), context.top, context.concept(["1"])])
    [4, 3, 1, 2]
    """
    ranked = sorted(concepts, key=_rank)
    number_of = {concept: number for number, concept in enumerate(ranked, 1)}
    return [number_of[concept] for concept in concepts]


def numbers_at(lattice: Lattice, places: Indices) -> Indices:
    """Return the numbers of the concepts at some places. Those past the MOST_NUMBERED largest are UNNUMBERED."""
    supports = lattice.supports
    least_support = supports[places].min(initial=len(lattice.context.objects))
    if len(lattice) > MOST_NUMBERED:
        first_past_limit = np.partition(supports, -MOST_NUMBERED - 1)[-MOST_NUMBERED - 1]
        least_support = max(least_support, first_past_limit + 1)
    as_large = np.flatnonzero(supports >= least_support)
    concepts = []
    for start in range(0, len(as_large), _AT_A_TIME):
        checkpoint()
        concepts += lattice.take(as_large[start : start + _AT_A_TIME])
    numbers = np.full(len(lattice), UNNUMBERED, np.int32)
    numbers[as_large] = concept_numbers(concepts)
    return numbers[places]


def _rank(concept: Concept) -> tuple[int, bytes]:
    """With their most significant byte first, bits compare as bytes just as they do as numbers."""
    return -concept.support, concept.bits.astype(">i4").tobytes()
