"""From a document to its context, diagram and positions, reusing what an earlier document shares with it."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from goscl_gui.analysis.outcomes.outcome import Outcome
from goscl_gui.analysis.outcomes.target import outcome_of
from goscl_gui.cancellation import Report, checkpoint
from goscl_gui.diagram.arrangement import arrange
from goscl_gui.diagram.cards.deck import CardRequest, Deck, suits_cards
from goscl_gui.diagram.focus.focus import Focus
from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.nested.nesting import Nesting
from goscl_gui.diagram.views.request import Choice
from goscl_gui.diagram.views.too_many import TooManyNodesError
from goscl_gui.diagram.views.view import CHOSEN, FINDINGS, FOCUS, View
from goscl_gui.document.counterexamples import context_with_inferred_cells
from goscl_gui.document.document import Document
from goscl_gui.document.lexicon import Name
from goscl_gui.document.names import concepts_named, name_of, names_of, question_in
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.table import Table
from goscl_gui.model.table_bits import note_edit


@dataclass(frozen=True, eq=False)
class Shown:
    """A settled document: `document.visible[i]` names node i of the diagram, and every node is placed."""

    document: Document
    table: Table
    """The context's rows, with all columns, also those that are unticked or ignored."""
    diagram: Diagram
    outcome: Outcome | None = None
    """The document's outcome, with a value for each of the context's objects."""
    deck: Deck | None = None
    """The nodes' cards, unless they are dots."""
    focus: Focus | None = None
    """Set in the Focus view, whose diagram is the path and the pins, without places."""
    nesting: Nesting | None = None
    """Set in the nested view, whose diagram is the realised nodes, without places."""
    unlimited: "Shown | None" = None
    """What was shown of all objects before the document was limited to some, so that going back encodes nothing."""

    @property
    def context(self) -> Context:
        return self.diagram.context

    @property
    def positions(self) -> Positions:
        return self.document.positions

    @cached_property
    def concept_of(self) -> dict[Name, Concept]:
        return dict(zip(self.document.visible, self.diagram.concepts, strict=True))

    def serves(self, document: Document) -> bool:
        """Tell whether another document has this very diagram, so that nothing need be computed for it."""
        own = self.document
        same = document.has_context_of(own) and document.view == own.view and document.visible is own.visible
        same = same and (document.question == own.question or own.view.kind != FINDINGS)
        if self.focus is not None:
            return same and document.walk.path == own.walk.path and document.walk.pins == own.walk.pins
        same = same and document.style.empty_bottom == own.style.empty_bottom
        if self.nesting is not None:
            return same
        return same and self._has_cards_of(document) and not np.isnan(document.positions).any()

    def _has_cards_of(self, document: Document) -> bool:
        own = self.document
        if document.has_cards != own.has_cards:
            return False
        if self.deck is None:
            return own.view.kind == CHOSEN or not (document.style.allows_cards and suits_cards(self.diagram))
        is_grown_alike = (document.expanded, document.offered) == (own.expanded, own.offered)
        is_grown_alike = is_grown_alike and document.dragged == own.dragged
        return is_grown_alike and document.style.allows_cards and document.style.lines == own.style.lines


def rows_in_play(document: Document) -> Table:
    """Return the document's table, cut down to the rows that it is limited to."""
    table = document.table
    if document.only is None:
        return table
    return table.take(table.places_of(document.only))


def context_of(document: Document, rows: Table | None = None) -> Context:
    """Return the context of a document's remaining columns and rows, which `rows` may supply."""
    table = _with_remaining_columns(document, rows or rows_in_play(document))
    if document.exploration is None:
        return Context.from_table(table)
    return context_with_inferred_cells(table, _with_remaining_columns(document, document.table), document.exploration)


def _with_remaining_columns(document: Document, table: Table) -> Table:
    left_out = document.left_out
    return replace(table, columns=tuple(column for column in table.columns if column.id not in left_out))


def settle(
    document: Document,
    earlier: Shown | None = None,
    lattice: Lattice | None = None,
    *,
    may_fall_back: bool = True,
    progress: Report | None = None,
) -> Shown:
    """Compute what a document shows. `lattice` belongs to `earlier`, or without that to the document.

    A table that has outgrown its view is shown in the overview instead, unless `may_fall_back` is False.
    """
    if earlier is not None:
        note_edit(earlier.document.table, document.table)
        if earlier.serves(document):
            return replace(earlier, document=document)
    kin = earlier if earlier is not None and document.has_context_of(earlier.document) else None
    unlimited = _unlimited(document, earlier)
    alike = kin or (unlimited if document.only is None else None)
    if alike is not None:
        table = alike.table
        context = alike.context
        outcome = alike.outcome
        lattice = None if kin is None else lattice
    else:
        table = rows_in_play(document)
        lattice = lattice if earlier is None else None
        context = context_of(document, table) if lattice is None else lattice.context
        outcome = outcome_of(table, document.outcome)

    # Names that have come to mean one concept merge. Its own name keeps its place, or else the first.
    places: dict[Concept, list[float]] = {}
    known = kin.concept_of if kin else {}
    unknown = [name for name in document.visible if name not in known]
    closed = known | dict(zip(unknown, concepts_named(context, unknown), strict=True))
    for name, place in zip(document.visible, document.positions.tolist(), strict=True):
        checkpoint()
        concept = closed[name]
        if concept not in places or name == name_of(concept):
            places[concept] = place

    layout = document.style.layout
    last = None if kin is None else Choice(kin.diagram, kin.document.view)
    expanded = {closed[name] for name in document.expanded if name in closed}
    offered = {closed[name] for name in document.offered if name in closed}
    dragged = {closed[name] for name in document.dragged if name in closed}
    focus = document.walk.focus_in(context, None if kin is None else kin.diagram)
    cards = None
    if document.style.allows_cards:
        last_deck = None if kin is None else kin.deck
        cards = CardRequest(document.style.lines, expanded, offered, last_deck, focus.path.conditions, dragged=dragged)
    question = question_in(context, document.question)
    arrange_view = partial(
        arrange,
        context,
        places=places,
        focus=focus,
        outcome=outcome,
        question=question,
        cards=cards,
        progress=progress,
        were_cards=document.has_cards,
        empty_bottom=document.style.empty_bottom,
    )
    try:
        arranged = arrange_view(document.view, layout, lattice, earlier=last)
    except TooManyNodesError:
        # With the same table as before, it is the view that the user has just asked for.
        if kin is not None or not may_fall_back:
            raise
        arranged = arrange_view(View(), layout, lattice)

    diagram, view, positions, deck, nesting = arranged
    names = {concept: name for name, concept in known.items()}
    nameless = [concept for concept in diagram.concepts if concept not in names]
    names.update(zip(nameless, names_of(context, nameless), strict=True))
    visible = tuple(names[concept] for concept in diagram.concepts)
    settled = replace(
        document,
        view=view,
        question=question,
        visible=visible,
        positions=positions,
        has_cards=deck is not None,
        expanded=frozenset(names[concept] for concept in expanded if concept in diagram.node_of),
        offered=frozenset(names[concept] for concept in offered if concept in diagram.node_of),
        dragged=frozenset(names[concept] for concept in dragged if deck is not None and concept in diagram.node_of),
    )
    unlimited = None if document.only is None else unlimited
    return Shown(settled, table, diagram, outcome, deck, focus if view.kind == FOCUS else None, nesting, unlimited)


def _unlimited(document: Document, earlier: Shown | None) -> Shown | None:
    """Return what has been shown of the document's table and columns with all objects, if that is at hand."""
    whole = earlier if earlier is None or earlier.document.only is None else earlier.unlimited
    return whole if whole is not None and replace(document, only=None).has_context_of(whole.document) else None
