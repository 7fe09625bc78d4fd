"""Edits that change which concepts are visible, or which part of the table they come from."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress, islice

import numpy as np

from goscl_gui.arrays import Flags
from goscl_gui.diagram.views.view import CHOSEN, FOCUS, View
from goscl_gui.document.document import Document
from goscl_gui.document.names import carried_over, name_of
from goscl_gui.document.shown import Shown
from goscl_gui.model.concept import Concept

NEIGHBOURS_AT_A_TIME = 12
_MOST_UNFOLDED = NEIGHBOURS_AT_A_TIME + 1
"""A diagram of up to so many concepts is grown without folding."""


def add_concepts(shown: Shown, concepts: Iterable[Concept]) -> Document:
    """Make these concepts visible too. Their nodes are placed when the document is next shown."""
    document = shown.document
    names = [name_of(concept) for concept in concepts if concept not in shown.diagram.node_of]
    if not names:
        return document
    positions = np.vstack((document.positions, np.full((len(names), 2), np.nan)))
    return replace(document, view=View(CHOSEN), visible=(*document.visible, *names), positions=positions)


def expand(shown: Shown, concepts: Iterable[Concept], downwards: bool) -> Document:
    """Add the largest dozen of each concept's hidden successors, or predecessors.

    Unless the diagram stays small, this folds away the neighbours of other concepts that were never visited or dragged.
    """
    diagram = shown.diagram
    nodes = _nodes(shown, concepts)
    neighbours = shown.context.successors if downwards else shown.context.predecessors
    added: dict[Concept, None] = {}
    for node in nodes:
        hidden = (neighbour for neighbour in neighbours(diagram.concepts[node]) if neighbour not in diagram.node_of)
        added.update(dict.fromkeys(islice(hidden, NEIGHBOURS_AT_A_TIME)))
    if not added:
        return shown.document

    before = shown.document
    expanded = frozenset(before.visible[node] for node in nodes)
    grown = add_concepts(shown, added)
    offered = before.offered.union(grown.visible[len(diagram) :]) - expanded
    grown = replace(grown, expanded=expanded, offered=offered)
    if len(grown.visible) <= _MOST_UNFOLDED:
        return grown
    beside = [other for node in nodes for other in (*diagram.uppers(node), *diagram.lowers(node))]
    wanted = {*expanded, *(before.visible[node] for node in beside), *(mark.concept for mark in before.bookmarks)}
    folded = before.offered - wanted - before.dragged
    return _keep(grown, np.array([name not in folded for name in grown.visible]))


def collapse(shown: Shown, concepts: Iterable[Concept], downwards: bool) -> Document:
    """Hide all that lies below these concepts, or above them."""
    nodes = _nodes(shown, concepts)
    kept = ~(shown.diagram.below if downwards else shown.diagram.above)(nodes)
    kept[nodes] = True
    return _keep(shown.document, kept)


def hide(shown: Shown, concepts: Iterable[Concept]) -> Document:
    """Take these concepts out of the diagram."""
    kept = np.ones(len(shown.diagram), np.bool_)
    kept[_nodes(shown, concepts)] = False
    return _keep(shown.document, kept)


def keep_only(shown: Shown, concepts: Iterable[Concept], below: bool, above: bool) -> Document:
    """Hide all but these concepts and what lies below them, above them, or both."""
    nodes = _nodes(shown, concepts)
    return _keep(shown.document, (shown.diagram.below(nodes) & below) | (shown.diagram.above(nodes) & above))


def only_objects(shown: Shown, concept: Concept | None) -> Document:
    """Limit the context to a concept's objects; None brings back all."""
    only = None if concept is None else shown.table.row_ids[carried_over(shown.context, concept).rows]
    return replace(shown.document.viewing(View()), only=only)


def tick(document: Document, unticked: Iterable[int]) -> Document:
    """Draw anew for all columns but those with these ids."""
    is_first_view = document.view.kind == FOCUS and not document.walk.path
    view = View() if document.view.kind == CHOSEN or is_first_view else document.view
    return replace(document.viewing(view), unticked=frozenset(unticked))


def _nodes(shown: Shown, concepts: Iterable[Concept]) -> list[int]:
    """The concepts may be from before an edit that was still being drawn when the user asked."""
    found = (carried_over(shown.context, concept) for concept in concepts)
    return [shown.diagram.node_of[concept] for concept in found if concept in shown.diagram.node_of]


def _keep(document: Document, kept: Flags) -> Document:
    if kept.all() or not kept.any():
        return document
    visible = tuple(compress(document.visible, kept))
    return replace(document, view=View(CHOSEN), visible=visible, positions=document.positions[kept])
