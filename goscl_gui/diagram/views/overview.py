"""The first view of a table: its whole lattice if that can be read, else the Focus view."""

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.views import focus
from goscl_gui.diagram.views.request import Choice, Request
from goscl_gui.diagram.views.view import READABLE
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context

_SAMPLED_ROWS = 2000


def choose(request: Request) -> Choice:
    """Show all concepts if they are few, else the Focus view."""
    context = request.context
    concepts = _all_if_readable(context)
    if concepts is None:
        return focus.choose(request)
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
