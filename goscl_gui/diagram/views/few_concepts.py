"""All concepts of a context that has only a few."""

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context

_SAMPLED_ROWS = 2000


def concepts_if_few(context: Context, most: int) -> list[Concept] | None:
    """Walk down from the top by successors, and give up once there are more than `most` concepts.

    Unlike a build, this needs none of the search's kernels, so the first picture never waits for those to compile.
    """
    # Different rows have different least concepts, so a sample of the rows rules out most large tables.
    height = len(context.objects)
    sample, rows = context.incidence.at_hand(np.arange(0, height, 1 + height // _SAMPLED_ROWS, dtype=np.int32))
    kinds = set()
    for g in rows.tolist():
        kinds.add(sample.row(g).tobytes())
        if len(kinds) > most:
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
