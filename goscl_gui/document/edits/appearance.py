"""Edits of how the diagram looks, and the subject of a scene that a document stands for."""

from dataclasses import replace
from typing import Any

from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.quantities import quantity_of
from goscl_gui.diagram.scene import Subject
from goscl_gui.diagram.shades import Shading, shade
from goscl_gui.diagram.views.view import CHOSEN
from goscl_gui.document.document import Document
from goscl_gui.document.shown import Shown
from goscl_gui.wording import OBJECTS


def restyle(document: Document, **changes: Any) -> Document:
    """Change fields of the style. If they have those values already, the document is returned as it is."""
    style = replace(document.style, **changes)
    if style == document.style:
        return document
    if document.view.kind == CHOSEN and style.allows_cards and not document.style.allows_cards:
        # Hand-picked dots become cards only when they are placed anew.
        document = document.laid_out(style.layout)
    return replace(document, style=style)


def with_words(document: Document, title: str | None = None, noun: str | None = None) -> Document:
    """Change the title of exports and what the objects are called, where those are given. An empty one is none."""
    if title is not None:
        document = restyle(document, title=title.strip())
    return document if noun is None else restyle(document, noun=noun.strip() or OBJECTS)


def move_nodes(document: Document, positions: Positions) -> Document:
    """Give the visible concepts these positions. Cards that do not just swap places count as dragged from now on."""
    if not document.has_cards:
        return replace(document, positions=positions)
    earlier = set(map(tuple, document.positions.tolist()))
    dragged = {name for name, at in zip(document.visible, positions.tolist(), strict=True) if tuple(at) not in earlier}
    return replace(document, positions=positions, dragged=document.dragged | dragged)


def move_label(document: Document, node: int, kind: str, offset: tuple[float, float]) -> Document:
    """Put a node's label of some kind at an offset from the node."""
    return replace(document, label_offsets={**document.label_offsets, (document.visible[node], kind): offset})


def reset_labels(document: Document) -> Document:
    """Let every label that was moved by hand be placed automatically again."""
    return replace(document, label_offsets={})


def subject_of(shown: Shown, earlier: tuple[Shown, Subject] | None = None) -> Subject:
    """Work out what a document's scene is made from, reusing what an earlier one shares with it."""
    document = shown.document
    diagram = shown.diagram
    known: dict[str, Shading | None] = {}
    figures = None
    if earlier is not None and earlier[0].diagram is diagram:
        before = earlier[1]
        contents = before.contents
        known = {before.style.colour: before.colour, before.style.size: before.size}
        if before.outcome is shown.outcome:
            figures = before.figures
    else:
        contents = Contents(diagram)
    for key in {document.style.colour, document.style.size} - known.keys():
        known[key] = shade(contents, quantity_of(shown.table, key))
    if figures is None and shown.outcome is not None:
        figures = shown.outcome.of_concepts(diagram.concepts)
    offsets = {
        (diagram.node_of[shown.concept_of[name]], kind): offset
        for (name, kind), offset in document.label_offsets.items()
        if name in shown.concept_of
    }
    style = document.style
    shadings = (known[style.colour], known[style.size])
    return Subject(contents, shown.positions, style, offsets, *shadings, figures, shown.deck, shown.nesting)
