"""The first view of a table: its whole lattice if that can be read, else the Focus view."""

from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.views import focus
from goscl_gui.diagram.views.few_concepts import concepts_if_few
from goscl_gui.diagram.views.request import Choice, Request
from goscl_gui.diagram.views.view import READABLE


def choose(request: Request) -> Choice:
    """Show all concepts if they are few, else the Focus view."""
    context = request.context
    concepts = concepts_if_few(context, READABLE)
    if concepts is None:
        return focus.choose(request)
    return Choice(Diagram(context, concepts, complete_from=0), request.view)
