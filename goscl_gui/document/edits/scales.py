"""Edits of scales."""

from collections.abc import Sequence
from dataclasses import replace

from goscl_gui.document.document import Document
from goscl_gui.document.edits.rows_and_columns import unused_column_id, with_columns
from goscl_gui.document.edits.visible_concepts import tick
from goscl_gui.document.lexicon import reworded
from goscl_gui.document.scale_aids.shared_scale import with_sides
from goscl_gui.errors import InputError
from goscl_gui.model.cells.centuries import with_century
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.inference.guess_scale import scale_of_numbers
from goscl_gui.model.inference.infer_table import infer_table
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.scales.registry import default_scale
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.schema import Schema
from goscl_gui.model.table import Column, Table
from goscl_gui.model.vocabulary import Condition


def set_scale(document: Document, id: int, scale: Scale) -> Document:
    """Give a column another scale. If that only moves its cuts, the visible concepts follow them."""
    column = document.table.by_id.get(id)
    if column is None or scale == column.scale:
        return document
    edited = with_columns(document, {id: replace(column, scale=scale)})
    moved = {Condition(id, old): Condition(id, new) for old, new in column.scale.moved_conditions(scale).items()}
    if not moved:
        return edited

    names = document.names
    followed = dict(zip(names, reworded(names, lambda condition: moved.get(condition, condition)), strict=True))
    offsets = {(followed[name], label): offset for (name, label), offset in document.label_offsets.items()}
    edited = replace(edited, walk=document.walk.renamed(followed.__getitem__))
    return replace(edited, visible=tuple(followed[name] for name in document.visible), label_offsets=offsets)


def set_scales(document: Document, ids: Sequence[int], scale: Scale) -> Document:
    """Give several columns one scale."""
    if len(ids) == 1:
        return set_scale(document, ids[0], scale)
    columns = (document.table.by_id[id] for id in ids if id in document.table.by_id)
    changed = {column.id: replace(column, scale=scale) for column in columns if column.scale != scale}
    return with_columns(document, changed) if changed else document


def set_sides(document: Document, sides: str) -> Document:
    """Give the table's columns conditions on "one" side or on "both", as `with_sides` does."""
    table = with_sides(document.table, sides)
    return document if table is document.table else replace(document, table=table)


def starting_scale(
    table: Table, column: Column, kind: str | None, variant: str | None = None, notation: Notation | None = None
) -> Scale:
    """Return a scale of this kind to start editing from; with a notation, one cut anew for the cells as so read.

    With no kind, it is the column's own scale or, with a notation, the guessed one.
    """
    sides = column.scale.sides or "both"
    if notation is not None:
        notation = with_century(table.known_cells(column).values, notation)
    present = column.scale if notation is None else scale_of_numbers(table.numbers(column, notation), sides)
    if kind is None:
        return present
    try:
        return default_scale(kind, table.known_cells(column), present, variant)
    except ValueError as fault:
        raise InputError(f"column “{column.name}” {fault}. Choose another kind.") from None


def offer_condition(document: Document, condition: Condition) -> Document | None:
    """Return a document whose scale can express a condition, if a wider scale does that.

    Every condition that the scale had stays, so no concept is lost.
    """
    column = document.table.by_id.get(condition.column)
    if column is None:
        return None
    wider = column.scale.with_condition(condition.on_cell, document.table.known_cells(column))
    return None if wider is None or wider == column.scale else set_scale(document, column.id, wider)


def with_schema(document: Document, schema: Schema, keep: Sequence[str] = ()) -> Document:
    """Change what a schema declares. If `keep` names any columns, only those stay attributes."""
    to_guess = {
        column.id: replace(column, scale=UNGUESSED)
        for column in document.table.columns
        if not column.scale.is_attribute and column.name in keep
    }
    earlier = with_columns(document, to_guess).table
    table, _ = infer_table(earlier, schema, keep=keep)
    # The names may have become a column, which needs an id that no bookmark mentions.
    columns = tuple(
        column if column.id in earlier.by_id else replace(column, id=unused_column_id(document))
        for column in table.columns
    )
    table = replace(table, columns=columns)
    edited = replace(document, table=table, unticked=document.unticked.intersection(table.by_id))
    return tick(edited, ()) if keep else edited
