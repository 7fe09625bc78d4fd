"""What a view's chooser is given, and what it returns."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.outcomes.outcome import Outcome
from goscl_gui.cancellation import Report
from goscl_gui.diagram.focus.focus import Focus
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.nested.nesting import Nesting
from goscl_gui.diagram.views.registry import VIEWS
from goscl_gui.diagram.views.view import View
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice


class Choice(NamedTuple):
    """The concepts that a view shows."""

    diagram: Diagram
    view: View
    """The view that was asked for, with values for the parameters that were left to the chooser."""
    nesting: Nesting | None = None


@dataclass(frozen=True, eq=False)
class Request:
    """All that a chooser may use. An input that a new view needs becomes a field here, which the others ignore."""

    context: Context
    view: View
    lattice: Lattice | None = None
    """A lattice or an iceberg of the context that is built already, and may save work."""
    picked: Collection[Concept] = ()
    """The concepts that the user has had on show."""
    earlier: Choice | None = None
    """What was last chosen from the same context."""
    focus: Focus | None = None
    """What the Focus view is to show."""
    outcome: Outcome | None = None
    question: Question = field(default_factory=Question)
    """What the view of findings is to show, about the outcome."""
    progress: Report | None = None
    """Is told how far a long search has come."""


def choose(request: Request) -> Choice:
    """Hand a request to the chooser of its kind of view."""
    return VIEWS[request.view.kind].choose(request)
