"""The first view of a table: its whole lattice if that can be read, else the concepts of single conditions."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.views.request import Choice, Request
from goscl_gui.diagram.views.view import READABLE
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context

_SAMPLED_ROWS = 2000
_MOST_CONDITIONS = 24
"""So many concepts are shown below the top of a large lattice."""


class _Candidate(NamedTuple):
    """A condition that might be shown. Candidates sort in the order in which they are taken."""

    rank_in_column: int
    is_threshold: bool
    rank_of_column: int
    bit: int


def choose(request: Request) -> Choice:
    """Show all concepts if they are few, else the top and some single conditions."""
    context = request.context
    concepts = _all_if_readable(context)
    if concepts is None:
        return Choice(Diagram(context, _single_conditions(context)), request.view)
    return Choice(Diagram(context, concepts, complete_from=0), request.view)


def _all_if_readable(context: Context) -> list[Concept] | None:
    """Walk down from the top by successors, and give up once there are too many concepts to read.

    Unlike a build, this needs none of the search's kernels, so the first picture never waits for those to compile.
    """
    # Different rows have different least concepts, so a sample of the rows rules out most large tables.
    height = len(context.objects)
    sample = range(0, height, 1 + height // _SAMPLED_ROWS)
    if len({context.incidence.row(g).tobytes() for g in sample}) > READABLE:
        return None

    concepts = [context.top]
    seen = set(concepts)
    # The list grows while it is walked.
    for concept in concepts:
        checkpoint()
        successors = context.successors(concept)[: READABLE + 1]
        new = [successor for successor in successors if successor not in seen]
        concepts += new
        seen.update(new)
        if len(concepts) > READABLE:
            return None
    return concepts


def _single_conditions(context: Context) -> list[Concept]:
    """Return the top, and concepts of one condition from each column in turn, categories first."""
    vocabulary = context.vocabulary
    supports = np.diff(context.incidence.transposed.starts)
    # The more evenly a condition splits the objects, the more it says.
    evenness = np.minimum(supports, len(context.objects) - supports)

    candidates = []
    for rank_of_column, column in enumerate(_telling_columns(context, evenness)):
        is_threshold = vocabulary.scales[column].is_ordered
        bits = np.arange(vocabulary.offsets[column], vocabulary.offsets[column + 1])
        bits = bits[np.lexsort((supports[bits], -evenness[bits]))]
        bits = bits[evenness[bits] > 0][:_MOST_CONDITIONS]
        candidates += [_Candidate(rank, is_threshold, rank_of_column, bit) for rank, bit in enumerate(bits.tolist())]

    concepts = [context.top]
    for candidate in sorted(candidates):
        if len(concepts) > _MOST_CONDITIONS:
            break
        concept = context.concept_of_bits(np.array([candidate.bit], np.int32))
        if concept not in concepts:
            concepts.append(concept)
    return concepts


def _telling_columns(context: Context, evenness: NDArray[np.int64]) -> list[int]:
    """Return the columns in the table's order or, if not all can have a turn, those that split most evenly."""
    vocabulary = context.vocabulary
    count = len(vocabulary.scales)
    if count <= _MOST_CONDITIONS:
        return list(range(count))
    best = np.zeros(count, np.int64)
    np.maximum.at(best, vocabulary.attribute_of_bit, evenness)
    # Twice as many as are needed, since conditions of different columns may give the same concept.
    return np.argsort(-best, kind="stable")[: 2 * _MOST_CONDITIONS].tolist()
