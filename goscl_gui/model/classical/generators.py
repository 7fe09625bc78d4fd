"""A concept's minimal generators: the least sets of conditions that give just its objects."""

from itertools import islice

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import LimitError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.classical.masks import column_masks, full_mask
from goscl_gui.model.classical.transversals import minimal_transversals
from goscl_gui.model.concept import Concept, Neighbours
from goscl_gui.model.encoding import stacked

MAX_GENERATORS = 100_000
MAX_PAIRS = 200_000_000
"""Of a condition of the concept and one of its predecessors."""


def minimal_generators(concept: Concept) -> list[Indices]:
    """Return the bits of each minimal generator, the shortest first.

    A generator must hold one of the conditions that each predecessor drops, or it would give that predecessor too.
    """
    predecessors = Neighbours(concept, downwards=False)
    if len(predecessors) * len(concept.bits) > MAX_PAIRS:
        raise LimitError(
            f"The concept's {len(concept.bits):,} conditions times its {len(predecessors):,} predecessors is past the "
            f"limit of {MAX_PAIRS:,} for minimal generators. Choose a concept with fewer conditions."
        )
    intents = []
    for predecessor in predecessors:
        checkpoint()
        intents.append(predecessor.bits)
    intents.sort(key=len, reverse=True)
    everyone = full_mask(len(intents))
    keeping = column_masks(stacked(intents, concept.context.incidence.width), concept.bits.tolist())
    dropping = [everyone & ~mask for mask in keeping]
    found = list(islice(minimal_transversals(dropping, everyone), MAX_GENERATORS + 1))
    if len(found) > MAX_GENERATORS:
        raise LimitError(
            f"The concept has more than the limit of {MAX_GENERATORS:,} minimal generators. "
            "Choose one with fewer conditions, or leave some columns out."
        )
    found.sort(key=lambda places: (len(places), places))
    return [concept.bits[np.array(places, np.intp)] for places in found]
