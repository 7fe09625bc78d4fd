"""From a document to its context, diagram and positions, reusing what an earlier document shares with it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from goscl_gui.diagram.graph import Diagram, Positions
from goscl_gui.diagram.layouts.positions import extend_layout
from goscl_gui.diagram.views.registry import choose
from goscl_gui.diagram.views.view import CHOSEN, TooManyNodesError, View
from goscl_gui.document.document import Document
from goscl_gui.document.names import Name, concept_named, name_of
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.table import Table


@dataclass(frozen=True, eq=False)
class Shown:
    """A settled document: `document.visible[i]` names node i of the diagram, and every node is placed."""

    document: Document
    table: Table
    """The context's rows, with all columns, also those that are unticked or ignored."""
    diagram: Diagram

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
        return same and not np.isnan(document.positions).any()


def rows_in_play(document: Document) -> Table:
    table = document.table
    if document.only is None:
        return table
    return table.take(np.flatnonzero(np.isin(table.row_ids, document.only)).astype(np.int32))


def context_of(document: Document, rows: Table | None = None) -> Context:
    """Return the context of a document's ticked columns and remaining rows, which `rows` may supply."""
    table = rows or rows_in_play(document)
    return Context.from_table(replace(table, columns=tuple(c for c in table.columns if c.id not in document.unticked)))


def settle(
    document: Document,
    earlier: Shown | None = None,
    lattice: Lattice | None = None,
    check: Callable[[], None] = lambda: None,
) -> Shown:
    """Compute what a document shows. `lattice` belongs to `earlier`, or without that to the document."""
    if earlier is not None and earlier.serves(document):
        return replace(earlier, document=document)
    kin = earlier if earlier is not None and document.has_context_of(earlier.document) else None
    if kin is not None:
        table, context = kin.table, kin.context
    else:
        table, lattice = rows_in_play(document), lattice if earlier is None else None
        context = context_of(document, table) if lattice is None else lattice.context

    # Names that have come to mean one concept merge. Its own name keeps its place, or else the first.
    places: dict[Concept, int] = {}
    known = kin.concept_of if kin else {}
    for place, name in enumerate(document.visible):
        check()
        concept = known.get(name) or concept_named(context, name)
        if concept not in places or name == name_of(concept):
            places[concept] = place

    view = document.view
    if view.kind == CHOSEN:
        diagram = Diagram(context, places or [context.top], earlier=kin.diagram if kin else None)
    elif kin is not None and view == kin.document.view:
        diagram = kin.diagram
    else:
        try:
            diagram, view = choose(context, view, lattice, check)
        except TooManyNodesError:
            if kin is not None:
                raise
            # The table has outgrown its view, which is no reason to refuse the table.
            diagram, view = choose(context, View(), lattice, check)

    unplaced = np.vstack((document.positions, (np.nan, np.nan)))
    positions = unplaced[[places.get(concept, -1) for concept in diagram.concepts]]
    positions = extend_layout(diagram, positions, document.style.layout, check)
    names = {concept: name for name, concept in known.items()}
    visible = tuple(names.get(concept) or name_of(concept) for concept in diagram.concepts)
    return Shown(replace(document, view=view, visible=visible, positions=positions), table, diagram)
