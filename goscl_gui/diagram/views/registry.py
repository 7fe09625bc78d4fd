"""The kinds of view. The menu, the toolbar, the command, the Python API and the project file read this table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from goscl_gui.deferred import deferred
from goscl_gui.diagram.views.view import (
    CHOSEN,
    COUNT,
    FINDINGS,
    FOCUS,
    ICEBERG,
    MIN_SUPPORT,
    NESTED,
    OVERVIEW,
    WHOLE,
    Parameter,
    View,
)
from goscl_gui.errors import InputError

if TYPE_CHECKING:
    from goscl_gui.diagram.views.request import Choice, Request


@dataclass(frozen=True)
class ViewKind:
    """One way to choose the concepts of a diagram."""

    title: str
    tip: str
    choose: "Callable[[Request], Choice]"
    caption: Callable[[View], str] | None = None
    """Says which concepts these are, in the words that follow "12 of 300 concepts shown:".

    In those, `{noun}` stands for the user's word for the objects.
    """
    parameters: tuple[Parameter, ...] = ()
    """The toolbar has a control for the first."""
    is_offered: bool = True
    """Whether users can ask for it by name."""


VIEWS = {
    OVERVIEW: ViewKind(
        title="Overview",
        tip="All concepts if they are few enough to read, else the Focus view",
        choose=deferred("goscl_gui.diagram.views.overview:choose"),
    ),
    FOCUS: ViewKind(
        title="Focus",
        tip="One concept, the way to it, and every condition that would narrow it",
        choose=deferred("goscl_gui.diagram.views.focus:choose"),
    ),
    WHOLE: ViewKind(
        title="Whole Lattice",
        tip="Every concept",
        choose=deferred("goscl_gui.diagram.views.whole:choose"),
    ),
    ICEBERG: ViewKind(
        title="Largest (Iceberg)",
        tip="The concepts with at least so many objects (a minimum support)",
        choose=deferred("goscl_gui.diagram.views.iceberg:choose"),
        caption=deferred("goscl_gui.diagram.views.iceberg:caption"),
        parameters=(MIN_SUPPORT,),
    ),
    "stable": ViewKind(
        title="Most Stable",
        tip="The concepts that depend least on particular objects",
        choose=deferred("goscl_gui.diagram.views.stable:choose"),
        caption=deferred("goscl_gui.diagram.views.stable:caption"),
        parameters=(COUNT, MIN_SUPPORT),
    ),
    FINDINGS: ViewKind(
        title="Findings",
        tip="The groups whose outcome stands out, or else the main groups. A click takes the focus to one.",
        choose=deferred("goscl_gui.diagram.views.findings:choose"),
        caption=deferred("goscl_gui.diagram.views.findings:caption"),
    ),
    "aoc": ViewKind(
        title="First Appearances",
        tip="Only the concepts at which a condition or an object first appears (the introducers, or AOC poset)",
        choose=deferred("goscl_gui.diagram.views.introducers:choose"),
        caption=deferred("goscl_gui.diagram.views.introducers:caption"),
    ),
    NESTED: ViewKind(
        title="Nested",
        tip="Some columns give boxes, and each box holds the diagram of other columns (a nested line diagram)",
        choose=deferred("goscl_gui.diagram.views.nested:choose"),
        caption=lambda view: "those of the nested columns",
    ),
    CHOSEN: ViewKind(
        title="Hand-picked",
        tip="The concepts that are left after growing or pruning another view",
        choose=deferred("goscl_gui.diagram.views.hand_picked:choose"),
        is_offered=False,
    ),
}
OFFERED_VIEWS = {name: kind for name, kind in VIEWS.items() if kind.is_offered}


def view_named(name: str) -> ViewKind:
    """Return the kind of view that a user asks for."""
    if name not in OFFERED_VIEWS:
        raise InputError(f"There is no view “{name}”. Choose from {', '.join(OFFERED_VIEWS)}.")
    return OFFERED_VIEWS[name]


def views_taking(*parameters: Parameter) -> list[str]:
    """Name the kinds of view that take all of these parameters.

    >>> views_taking(COUNT, MIN_SUPPORT)
    ['stable']
    """
    return [name for name, kind in OFFERED_VIEWS.items() if set(parameters) <= set(kind.parameters)]
