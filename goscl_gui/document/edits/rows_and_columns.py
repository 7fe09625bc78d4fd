"""Edits that add, remove, rename and reorder objects and attributes.

Rows and columns are given by their ids, so an edit that had to wait for others still means the same.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, islice

import numpy as np

from goscl_gui.diagram.views.view import View
from goscl_gui.document.document import Document
from goscl_gui.document.lexicon import Pool
from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.limits import check_shape
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import joined, packed, places_among, spliced, starting_with

Ids = Sequence[int] | Indices

_NONE = np.empty(0, np.int32)
_BINARY = Binary()


def new_document(objects: int = 5, attributes: int = 5) -> Document:
    """Make a table without crosses."""
    return add_columns(add_rows(Document(Table(_NONE, (), names=())), objects), attributes)


def column_places(table: Table, ids: Iterable[int]) -> list[int]:
    """Return the places, in ascending order, of the columns with these ids."""
    wanted = set(ids)
    return [*islice((place for place, column in enumerate(table.columns) if column.id in wanted), len(wanted))]


def unused_column_id(document: Document) -> int:
    """Return an id past all that the document mentions, so that no bookmark comes to mean a new column."""
    shaded = map(int, re.findall(r"^\[(\d{1,9})\b", f"{document.style.colour}\n{document.style.size}", re.MULTILINE))
    explored = document.exploration.conditions if document.exploration else ()
    mentioned = chain((condition.column for condition in (*Pool(document.names).conditions, *explored)), shaded)
    return 1 + max(chain([-1], (column.id for column in document.table.columns), document.left_out, mentioned))


def with_columns(document: Document, changed: Mapping[int, Column]) -> Document:
    """Put columns in the place of those with these ids. All others are shared with the earlier document."""
    table = document.table
    columns = tuple(changed.get(column.id, column) for column in table.columns)
    return document if columns == table.columns else replace(document, table=replace(table, columns=columns))


def with_table(document: Document, table: Table) -> Document:
    """Put an unrelated table in the place of the document's, with column ids of its own."""
    columns = tuple(replace(column, id=id) for id, column in enumerate(table.columns, unused_column_id(document)))
    fresh = replace(document.viewing(View()), unticked=frozenset(), only=None, outcome=None, exploration=None)
    return replace(fresh, table=replace(table, columns=columns))


def is_named(table: Table) -> bool:
    """Tell whether any row or column has another name than it was made with."""
    names = chain(table.names or (), (column.name for column in table.columns))
    return not all(re.fullmatch(r"(?:object|attribute) \d+", name) for name in names)


def written(column: Column, rows: Indices, texts: Sequence[str], choices: Indices) -> Column:
    """Give row `rows[i]` the cell `texts[choices[i]]`. Rows ascend, and the texts are distinct."""
    code_of = {column.values[code]: code for code in places_among(column.values, texts)}
    fresh = tuple(text for text in texts if text not in code_of)
    code_of.update(zip(fresh, count(len(column.values))))
    new = np.array([code_of[text] for text in texts], np.int32)[choices]
    at = column.rows.searchsorted(rows)
    listed = at < len(column.rows)
    listed[listed] = column.rows[at[listed]] == rows[listed]
    added = ~listed & (new != 0)
    if not added.any() and np.array_equal(column.codes[at[listed]], new[listed]):
        return column

    # What does not change is shared with the earlier column, which the undo history keeps.
    all_rows = column.rows
    codes = column.codes.copy()
    codes[at[listed]] = new[listed]
    if added.any():
        all_rows = np.insert(all_rows, at[added], rows[added])
        codes = np.insert(codes, at[added], new[added])
    if not codes.all():
        all_rows = all_rows[codes != 0]
        codes = codes[codes != 0]
    return column.holding(joined(column.values, fresh) if fresh else column.values, all_rows, codes)


def filled(column: Column, rows: Indices, text: str) -> Column:
    """Return the column with one text in all these rows."""
    return written(column, rows, [text], np.zeros(len(rows), np.int32))


def fault_of(table: Table, column: Column, text: str) -> str | None:
    """Say, in a clause, why a column's scale cannot take a cell; None if it can."""
    return None if text in table.marks_of(column) else column.scale.fault(text)


def empty_cell(table: Table, column: Column) -> str:
    """Return the cell that says nothing in this column, in the column's own spelling."""
    filler = column.values[0]
    scale = column.scale
    marks = table.marks_of(column)
    if filler not in marks:
        is_sparse = filler == "0" and 2 * len(column.rows) < table.height and scale.is_chain
        if is_sparse and _says_nothing(scale, filler):
            return filler
        if scale.cells_are_crosses:
            for value in column.values:
                if value not in marks and _says_nothing(scale, value):
                    return value
    if "" in marks or (_says_nothing(scale, "") and "" not in scale.declared_cells):
        return ""
    if marks:
        return min(marks)
    # With no mark for a missing cell, a cell has to be one of the scale's values.
    return "" if fault_of(table, column, "") is None else _least_cell(table, column)


def _says_nothing(scale: Scale, text: str) -> bool:
    """Tell whether a scale takes a cell, and the cell meets no condition."""
    return scale.fault(text) is None and len(scale.fit([text], has_missing=False).bits(text)) == 0


def _least_cell(table: Table, column: Column) -> str:
    candidates = (*map(str, column.scale.declared_cells), *column.values[:2], "0")
    return next((text for text in candidates if not fault_of(table, column, text)), "")


def add_rows(document: Document, number: int = 1, after: int | None = None) -> Document:
    """Add empty rows below the row with the id `after`, or at the end."""
    table = document.table
    only = document.only
    check_shape(table.height + number, len(table.columns))
    at = table.height if after is None else int(table.places_of([after]).min(initial=table.height - 1)) + 1
    first = 1 + max(int(table.row_ids.max(initial=-1)), -1 if only is None else int(only.max(initial=-1)))
    ids, rows = (np.arange(start, start + number, dtype=np.int32) for start in (first, at))
    columns = []
    for column in table.columns:
        empty = empty_cell(table, column)
        if len(column.rows) and column.rows[-1] >= at:
            column = replace(column, rows=np.where(column.rows >= at, column.rows + np.int32(number), column.rows))
        columns.append(column if empty == column.values[0] else filled(column, rows, empty))
    names = table.names
    if names is not None:
        names = spliced(names, at, at, packed(islice(_unused_names("object", table.height + 1, names), number)))
    table = replace(table, row_ids=np.insert(table.row_ids, at, ids), columns=tuple(columns), names=names)
    return replace(document, table=table, only=None if only is None else np.append(only, ids))


def add_columns(document: Document, number: int = 1, after: int | None = None) -> Document:
    """Add binary columns without crosses after the column with the id `after`, or at the end."""
    table = document.table
    columns = document.table.columns
    check_shape(table.height, len(columns) + number)
    at = min(column_places(table, [] if after is None else [after]), default=len(columns) - 1) + 1
    names = islice(_unused_names("attribute", len(columns) + 1, [column.name for column in columns]), number)
    new = (Column(id, name, _BINARY, ("",), _NONE, _NONE) for id, name in enumerate(names, unused_column_id(document)))
    return replace(document, table=replace(table, columns=(*columns[:at], *new, *columns[at:])))


def _unused_names(word: str, first: int, names: Sequence[str]) -> Iterator[str]:
    taken = set(starting_with(names, word))
    return (name for number in count(first) if (name := f"{word} {number}") not in taken)


def remove_rows(document: Document, ids: Ids) -> Document:
    """Remove the objects with these ids."""
    table = document.table
    only = document.only
    kept = np.flatnonzero(~np.isin(table.row_ids, ids)).astype(np.int32)
    if len(kept) == table.height:
        return document
    table = table.take(kept)
    # A limit to objects that are all gone would leave nothing to see.
    return replace(document, table=table, only=only if only is not None and len(table.places_of(only)) else None)


def remove_columns(document: Document, ids: Iterable[int]) -> Document:
    """Remove the attributes with these ids."""
    table = document.table
    gone = set(ids)
    columns = tuple(column for column in table.columns if column.id not in gone)
    if len(columns) == len(table.columns):
        return document
    outcome = None if document.outcome is None or document.outcome.column in gone else document.outcome
    return replace(document, table=replace(table, columns=columns), unticked=document.unticked - gone, outcome=outcome)


def rename_row(document: Document, id: int, name: str) -> Document:
    """Rename an object. Objects may share a name."""
    table = document.table
    name = _checked(name, "An object")
    for place in table.places_of([id]).tolist():
        if table.objects[place] != name:
            names = spliced(packed(table.objects), place, place + 1, [name])
            return replace(document, table=replace(table, names=names))
    return document


def rename_column(document: Document, id: int, name: str) -> Document:
    """Give an attribute a name, which no other may have."""
    table = document.table
    name = _checked(name, "An attribute")
    renamed = {c.id: c.renamed(name) for c in table.columns if c.id == id and c.name != name}
    if renamed and any(column.name == name for column in table.columns):
        raise InputError(f"There is already an attribute “{name}”. Choose another name.")
    return with_columns(document, renamed)


def _checked(name: str, what: str) -> str:
    if not name.strip():
        raise InputError(f"{what} needs a name. Type one.")
    return name.strip()


def move_rows(document: Document, ids: Ids, by: int) -> Document:
    """Gather these rows, and move them down by so many places, or up."""
    table = document.table
    order = _moved(table.height, table.places_of(ids), by)
    return document if order is None else replace(document, table=table.take(order))


def move_columns(document: Document, ids: Iterable[int], by: int) -> Document:
    """Gather these columns, and move them right by so many places, or left."""
    table = document.table
    order = _moved(len(table.columns), np.array(column_places(table, ids), np.int32), by)
    if order is None:
        return document
    return replace(document, table=replace(table, columns=tuple(table.columns[place] for place in order.tolist())))


def _moved(size: int, places: Indices, by: int) -> Indices | None:
    if len(places) == 0:
        return None
    unmoved = np.arange(size, dtype=np.int32)
    others = np.delete(unmoved, places)
    order = np.insert(others, min(max(int(places[0]) + by, 0), len(others)), places)
    return None if np.array_equal(order, unmoved) else order
