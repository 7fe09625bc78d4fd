"""The hand-picked view: exactly the concepts that the user has added and not hidden."""

from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.views.request import Choice, Request


def choose(request: Request) -> Choice:
    """Show the picked concepts, or the top if none is left."""
    context = request.context
    earlier = None if request.earlier is None else request.earlier.diagram
    return Choice(Diagram(context, request.picked or [context.top], earlier=earlier), request.view)
