"""The Focus view. Its diagram is the path and the pins; `render/focus/` draws these with all that is around them."""

from goscl_gui.diagram.focus.focus import Focus
from goscl_gui.diagram.focus.path import Path
from goscl_gui.diagram.views.request import Choice, Request
from goscl_gui.diagram.views.view import FOCUS, View


def choose(request: Request) -> Choice:
    """Show the focus that is asked for, or else the top."""
    focus = request.focus or Focus(Path(request.context))
    return Choice(focus.diagram, View(FOCUS))
