"""Edits of scales."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from goscl_gui.document.browsing import tick
from goscl_gui.document.document import Document
from goscl_gui.document.names import Name
from goscl_gui.document.shaping import unused_column_id, with_columns
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import column_numbers
from goscl_gui.model.inference.guess_scale import scale_of_numbers
from goscl_gui.model.inference.infer_table import infer_table
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.schema import Schema, scale_from_dict, scale_to_dict
from goscl_gui.model.starting_scales import default_scale
from goscl_gui.model.table import Column, Table
from goscl_gui.model.vocabulary import Condition


def set_scale(document: Document, id: int, scale: Scale) -> Document:
    """Give a column another scale. If that only moves its cuts, the visible concepts follow them."""
    column = document.table.by_id.get(id)
    if column is None or scale == column.scale:
        return document
    edited, old = with_columns(document, {id: replace(column, scale=scale)}), column.scale
    if not (isinstance(old, Number | Interval) and isinstance(scale, Number | Interval)):
        return edited
    if [test.relation for test in old.conditions] != [test.relation for test in scale.conditions]:
        return edited
    # Cuts that stay keep their meaning, and the others are paired in their order.
    gone, new = set(old.conditions) - set(scale.conditions), set(scale.conditions) - set(old.conditions)
    pairs = zip(filter(gone.__contains__, old.conditions), filter(new.__contains__, scale.conditions), strict=False)
    moved = {Condition(id, before): Condition(id, after) for before, after in pairs}

    def follow(name: Name) -> Name:
        return frozenset(moved.get(condition, condition) for condition in name)

    offsets = {(follow(name), kind): offset for (name, kind), offset in document.label_offsets.items()}
    return replace(edited, visible=tuple(map(follow, document.visible)), label_offsets=offsets)


def read_cuts(text: str, notation: Notation) -> tuple[float, ...]:
    """Read cuts as people type them: between semicolons, or between commas that a space follows.

    >>> read_cuts("10, 2.5; 1,000;", Notation())
    (2.5, 10.0, 1000.0)
    """
    parts = re.split(";" if notation.dates else r";|,\s|,$", text)
    cuts = [part.strip() for part in parts if part.strip()]
    scale = scale_from_dict(scale_to_dict(Interval((), notation)) | {"cuts": cuts})
    assert isinstance(scale, Interval)
    return scale.cuts


def starting_scale(table: Table, column: Column, kind: str, notation: Notation | None = None) -> Scale:
    """Return a scale of this kind to start editing from; with a notation, one cut anew for the cells as so read."""
    if notation is None:
        return default_scale(table, column, kind)
    cuts = getattr(scale_of_numbers(column_numbers(table, column, notation)), "cuts", ())
    return Number(cuts, notation=notation) if kind == "number" else Interval(cuts, notation)


def offer_condition(document: Document, condition: Condition) -> Document | None:
    """Return a document whose scale can express a condition, if a further cut or an interval scale does that.

    Every condition that the scale had stays, so no concept is lost.
    """
    column, relation = document.table.by_id.get(condition.column), condition.on_cell.relation
    if column is None or not isinstance(scale := column.scale, Number | Interval):
        return None
    try:
        cuts = tuple(sorted({*scale.cuts, scale.notation.read_condition(str(condition.on_cell.operand))}))
    except ValueError:
        return None
    downward = isinstance(scale, Number) and scale.direction == "down"
    if relation not in (("<=",) if downward else (">=", "<")):
        return None
    wider = Interval(cuts, scale.notation) if relation == "<" else replace(scale, cuts=cuts)
    return None if wider == scale else set_scale(document, column.id, wider)


def with_schema(
    document: Document, schema: Schema, keep: Sequence[str] = (), check: Callable[[], object] = lambda: None
) -> Document:
    """Change what a schema declares. If `keep` names any columns, only those stay attributes."""
    wanted = (c for c in document.table.columns if c.scale.kind == "ignore" and c.name in keep)
    earlier = with_columns(document, {c.id: replace(c, scale=UNGUESSED) for c in wanted}).table
    table, _ = infer_table(earlier, schema, keep=keep, check=check)
    # The names may have become a column, which needs an id that no bookmark mentions.
    columns = tuple(c if c.id in earlier.by_id else replace(c, id=unused_column_id(document)) for c in table.columns)
    table = replace(table, columns=columns)
    edited = replace(document, table=table, unticked=document.unticked.intersection(table.by_id))
    return tick(edited, ()) if keep else edited
