"""Edits of the whole table that keep the shape of its lattice: clarifying, reducing and transposing."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from goscl_gui.analysis.structure.reduction import Reduction, kinds_by_column, reduction_of
from goscl_gui.arrays import Flags
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.views.registry import VIEWS
from goscl_gui.diagram.views.view import View
from goscl_gui.document.document import Document
from goscl_gui.document.edits.rows_and_columns import filled, remove_columns, remove_rows, unused_column_id
from goscl_gui.document.lexicon import Name, Pool, reworded
from goscl_gui.document.names import concepts_named, names_of
from goscl_gui.errors import InputError
from goscl_gui.kernels.context.equal_rows import first_equals
from goscl_gui.model.context import Context
from goscl_gui.model.limits import check_shape
from goscl_gui.model.table import Table


def clarify(document: Document) -> Document:
    """Remove each object that meets the same conditions as an earlier one, and each attribute likewise."""
    context = Context.from_table(document.table)
    twins = first_equals(context.incidence)
    checkpoint()
    firsts: dict[frozenset[int], int] = {}
    kinds = kinds_by_column(context, first_equals(context.incidence.transposed), document.left_out)
    repeated = [id for id, own in kinds.items() if firsts.setdefault(own, id) != id]
    return _without(document, context, twins != np.arange(len(twins)), repeated)


def reduction_in(document: Document) -> Reduction:
    """Find what `reduce` removes. Of columns that repeat each other a ticked one stays, and so does the outcome."""
    reduction = reduction_of(Context.from_table(document.table), document.left_out)
    if document.outcome is None:
        return reduction
    return replace(reduction, spare_columns=reduction.spare_columns - {document.outcome.column})


def reduce(document: Document) -> Document:
    """Remove the objects and attributes without which the lattice keeps its shape."""
    reduction = reduction_in(document)
    return _without(document, reduction.context, reduction.spare_rows, sorted(reduction.spare_columns))


def _without(document: Document, context: Context, rows: Flags, columns: list[int]) -> Document:
    gone = set(columns)
    if document.outcome is not None:
        gone.discard(document.outcome.column)
    if not gone and not rows.any():
        return document

    pool = Pool(document.names)
    is_gone = np.array([condition.column in gone for condition in pool.conditions], np.bool_)
    affected = [name for name in document.names if is_gone[pool.places(name)].any()]
    # A name's closure has every condition that its objects meet, so those that remain still single them out.
    closures = names_of(context, concepts_named(context, affected))
    remaining = reworded(closures, lambda condition: None if condition.column in gone else condition)
    renamed = _renamed(document, dict(zip(affected, remaining, strict=True)))

    edited = remove_rows(remove_columns(renamed, gone), document.table.row_ids[rows])
    # The objects that stand for those of a limit may lie outside it.
    return replace(edited, only=None) if rows.any() else edited


def _renamed(document: Document, new_names: Mapping[Name, Name]) -> Document:
    def rename(name: Name) -> Name:
        return new_names.get(name, name)

    return replace(
        document,
        visible=tuple(map(rename, document.visible)),
        walk=document.walk.renamed(rename),
        label_offsets={(rename(name), kind): offset for (name, kind), offset in document.label_offsets.items()},
        bookmarks=tuple(replace(mark, concept=rename(mark.concept)) for mark in document.bookmarks),
    )


def transpose(document: Document) -> Document:
    """Exchange the objects and attributes of a binary table, which turns its diagram upside down."""
    table = document.table
    for column in table.columns:
        if not column.scale.is_classical:
            raise InputError(
                f"Only a table of crosses can be transposed, and column “{column.name}” is of kind "
                f"{column.scale.kind}. Remove that column, or export the table as .cxt, which scales it, and open that."
            )
    check_shape(len(table.columns), table.height)
    context = Context.from_table(table)
    first = unused_column_id(document)
    flipped = _with_unknowns(Table.from_crosses(context.incidence.transposed, context.attributes, table.objects), table)
    flipped = replace(flipped, columns=tuple(replace(column, id=first + column.id) for column in flipped.columns))
    dual = Context.from_table(flipped)

    duals = []
    for concept in concepts_named(context, document.names):
        checkpoint()
        duals.append(dual.concept_of_bits(concept.rows))
    renamed = _renamed(document, dict(zip(document.names, names_of(dual, duals), strict=True)))

    # A view's parameters, such as a minimum support, would mean something else once the objects are attributes.
    view = View() if VIEWS[document.view.kind].parameters else document.view
    turned = replace(renamed, positions=document.positions * (1, -1), label_offsets={}, view=view, exploration=None)
    return replace(
        turned, table=flipped, walk=replace(turned.walk, path=()), unticked=frozenset(), only=None, outcome=None
    )


def _with_unknowns(flipped: Table, table: Table) -> Table:
    """Carry the marks of missing cells over to the transposed table."""
    places: dict[tuple[int, str], list[int]] = {}
    for m, column in enumerate(table.columns):
        for code, value in enumerate(column.values):
            if value and value in table.marks_of(column):
                for g in np.flatnonzero(column.all_codes(table.height) == code).tolist():
                    places.setdefault((g, value), []).append(m)
    marks = table.missing.union(mark for _, mark in places)
    columns = list(flipped.columns)
    for (g, mark), rows in places.items():
        columns[g] = filled(columns[g], np.array(rows, np.int32), mark)
    return replace(flipped, columns=tuple(columns), missing=marks - {"X"})
