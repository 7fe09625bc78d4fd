"""All concepts of a context that has only a few."""

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.model.classical.masks import Mask, mask_of
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context

_SAMPLED_ROWS = 2000


def _has_more_in_sample(incidence: Incidence, most: int) -> bool:
    """Rule out most large lattices at once: whatever some rows have in common is an intent."""
    height = incidence.height
    sample, rows = incidence.at_hand(np.arange(0, height, 1 + height // _SAMPLED_ROWS, dtype=np.int32))
    kinds = set()
    intents: set[Mask] = set()
    for g in rows.tolist():
        if (kind := sample.row(g).tobytes()) not in kinds:
            checkpoint()
            kinds.add(kind)
            own = mask_of(sample.row(g))
            intents |= {own, *(own & other for other in intents)}
            if len(intents) > most:
                return True
    return False


def concepts_if_few(context: Context, most: int) -> list[Concept] | None:
    """Walk down from the top by successors, and give up once there are more than `most` concepts.

    Unlike a build, this needs none of the search's kernels, so the first picture never waits for those to compile.
    """
    if _has_more_in_sample(context.incidence, most):
        return None
    concepts = [context.top]
    seen = set(concepts)
    # The list grows while it is walked.
    for concept in concepts:
        checkpoint()
        successors = context.successors(concept)[: most + 1]
        new = [successor for successor in successors if successor not in seen]
        concepts += new
        seen.update(new)
        if len(concepts) > most:
            return None
    return concepts
