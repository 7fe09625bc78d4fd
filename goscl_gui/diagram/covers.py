"""Which edges of a diagram are covers in the whole lattice, and which skip hidden concepts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Flags
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.equal_rows import distinct_rows
from goscl_gui.kernels.context.extents import supports_in
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.context.loa import supports_among
from goscl_gui.model.concept import Concept
from goscl_gui.model.encoding import stacked

_MANY_UPPERS = 32
"""Testing the edges below more than so many nodes repays merging equal rows first."""


def inhabited_intents(concepts: Sequence[Concept], width: int) -> Incidence:
    """Return a row of bits for each concept that has objects.

    A bottom without objects is left out. It has every bit, which may be millions, and lies below all the rest anyway.
    """
    return stacked((concept.bits for concept in concepts if concept.support), width)


def find_covers(table: Incidence, concepts: Sequence[Concept], edges: Indices, known: Flags) -> Flags:
    """Flag the (upper, lower) edges with no concept between their ends. Those `known` to be covers are not tested.

    The concepts come by descending support, and the edges by ascending upper end.
    """
    uppers, lowers = edges.T
    supports = np.array([concept.support for concept in concepts], np.int64)
    sizes = np.array([len(concept.bits) for concept in concepts])
    # Nothing fits between concepts that differ by one object, or by one bit.
    covers = known | (supports[uppers] - supports[lowers] == 1)
    checkpoint()
    covers |= sizes[lowers] - sizes[uppers] == 1

    doubtful = np.flatnonzero(~covers)
    doubtful_uppers, firsts = np.unique(uppers[doubtful], return_index=True)
    checkpoint()
    if len(doubtful_uppers) > _MANY_UPPERS:
        table, _ = distinct_rows(table)
        inhabited = inhabited_intents(concepts, table.width)
        supports[: inhabited.height] = supports_in(table, inhabited)
    for upper, its_edges in zip(doubtful_uppers.tolist(), np.split(doubtful, firsts[1:]), strict=False):
        checkpoint()
        narrowed = _narrowed_supports(table, concepts[upper].bits)
        # An edge is a cover if each bit that the lower end adds would alone narrow the extent all the way.
        covers[its_edges] = [
            narrowed[concepts[lower].bits].max() <= supports[lower] for lower in lowers[its_edges].tolist()
        ]
    return covers


def _narrowed_supports(table: Incidence, intent: Indices) -> NDArray[np.int64]:
    """Count, for each bit, the rows that have both it and an intent. The intent's own bits count 0."""
    narrowed = supports_among(table, intent)
    narrowed[intent] = 0
    return narrowed
