"""Tables that are made from the tables of one or two documents. Side by side or stacked, cells and scales are kept."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.document.document import Document
from goscl_gui.document.edits.rows_and_columns import written
from goscl_gui.document.outputs.table_export import table_to_export
from goscl_gui.document.shown import context_of
from goscl_gui.errors import InputError
from goscl_gui.model.classical import constructions
from goscl_gui.model.classical.constructions import matching_places, names_in_turn
from goscl_gui.model.limits import check_shape
from goscl_gui.model.table import Column, Numbered, Table, distinct_names
from goscl_gui.model.texts import places_among


def complement(document: Document) -> Table:
    """Return the cross table in which each object has just the conditions that it lacked."""
    return constructions.complement(context_of(document))


def direct_product(first: Document, second: Document) -> Table:
    """Return the cross table of pairs, in which (g, h) has (m, n) if g has m or h has n."""
    return constructions.direct_product(context_of(first), context_of(second))


def apposition(first: Document, second: Document) -> Table:
    """Return the table of the same objects with the columns of both."""
    left, _ = table_to_export(first)
    right, _ = table_to_export(second)
    right = right.take(matching_places(left.objects, right.objects, "object"))
    columns = [*left.columns, *(_with_marks_of(left, right, column) for column in right.columns)]
    check_shape(left.height, len(columns))
    names = distinct_names([column.name for column in columns])
    renamed = (replace(column, id=id, name=name) for id, (column, name) in enumerate(zip(columns, names, strict=True)))
    return replace(left, columns=tuple(renamed), names=right.names if left.names is None else left.names)


def subposition(first: Document, second: Document) -> Table:
    """Return the table of the same columns with the rows of both. It has the first one's scales."""
    upper, _ = table_to_export(first)
    lower, _ = table_to_export(second)
    headers = ([column.name for column in table.columns] for table in (upper, lower))
    places = matching_places(next(headers), next(headers), "attribute")
    check_shape(upper.height + lower.height, len(places))
    lower_rows = np.arange(upper.height, upper.height + lower.height, dtype=np.int32)
    columns = []
    for column, place in zip(upper.columns, places.tolist(), strict=True):
        checkpoint()
        below = lower.columns[place]
        stacked = written(column, lower_rows, below.values, below.all_codes(lower.height))
        marks = _marks_of_both(upper, column, lower, below)
        columns.append(stacked if marks == upper.marks_of(column) else replace(stacked, missing=marks))
    names = names_in_turn(upper.objects, lower.objects)
    row_ids = np.arange(len(names), dtype=np.int32)
    return replace(upper, row_ids=row_ids, columns=tuple(columns), names=None if isinstance(names, Numbered) else names)


def _marks_of_both(upper: Table, above: Column, lower: Table, below: Column) -> frozenset[str]:
    """Return the marks of missing cells with which each of two stacked columns keeps its meaning."""
    upper_marks = upper.marks_of(above)
    lower_marks = lower.marks_of(below)
    marks = upper_marks
    for mark in sorted(upper_marks ^ lower_marks):
        if not places_among(below.values, [mark]):
            continue
        if places_among(above.values, [mark]):
            raise InputError(
                f"Column “{above.name}”: “{mark}” marks a missing cell in one table, and is a value in the other. "
                "Make them agree first."
            )
        marks ^= {mark}
    return marks


def _with_marks_of(new: Table, old: Table, column: Column) -> Column:
    """Let a column that moves to another table keep its own marks of missing cells."""
    return column if new.marks_of(column) == old.marks_of(column) else replace(column, missing=old.marks_of(column))


class Construction(NamedTuple):
    """A way to make a table from two."""

    make: Callable[[Document, Document], Table]
    sign: str
    """What stands between the two names in the result's."""


CONSTRUCTIONS = {
    "apposition": Construction(apposition, "beside"),
    "subposition": Construction(subposition, "above"),
    "product": Construction(direct_product, "×"),
}
