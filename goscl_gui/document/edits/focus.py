"""Edits that move the focus, pin concepts, and turn the Focus view into a diagram."""

from collections.abc import Iterable
from dataclasses import replace

from goscl_gui.diagram.views.view import CHOSEN, FOCUS, View
from goscl_gui.document.document import Document
from goscl_gui.document.names import carried_over, concepts_named, name_of
from goscl_gui.document.shown import Shown
from goscl_gui.document.walk import Walk, path_in
from goscl_gui.model.concept import Concept
from goscl_gui.model.vocabulary import Condition


def focus_on(document: Document, conditions: Iterable[Condition]) -> Document:
    """Show the Focus view, with these conditions as its path."""
    return _walking(document, replace(document.walk, path=tuple(dict.fromkeys(conditions))))


def focus_towards(shown: Shown, concepts: Iterable[Concept], start: Iterable[Condition] | None = None) -> Document:
    """Move the focus to each of some concepts in turn, keeping what can be kept of the path, or else of `start`."""
    path = path_in(shown.context, shown.document.walk.path if start is None else start)
    for concept in concepts:
        path = path.towards(carried_over(shown.context, concept))
    return focus_on(shown.document, path.conditions)


def toggle_pin(shown: Shown, concept: Concept) -> Document:
    """Pin a concept, or unpin it if it is pinned."""
    walk = shown.document.walk
    concept = carried_over(shown.context, concept)
    pinned = zip(walk.pins, concepts_named(shown.context, walk.pins), strict=True)
    others = tuple(name for name, pin in pinned if pin != concept)
    pins = others if len(others) < len(walk.pins) else (*others, name_of(concept))
    return replace(shown.document, walk=replace(walk, pins=pins))


def show_successors_only(document: Document, wanted: bool) -> Document:
    """Leave the refinements that skip concepts out of the lanes, or bring them back."""
    walk = replace(document.walk, successors_only=wanted)
    return document if walk == document.walk else replace(document, walk=walk)


def as_diagram(shown: Shown) -> Document:
    """Turn the path and the pins of the Focus view into a diagram that can be grown by hand."""
    if shown.focus is None:
        return shown.document
    return replace(shown.document, view=View(CHOSEN), expanded=frozenset([name_of(shown.focus.concept)]))


def _walking(document: Document, walk: Walk) -> Document:
    if document.view.kind == FOCUS and walk == document.walk:
        return document
    return replace(document.viewing(View(FOCUS)), walk=walk)
