"""Next week's data: another table's rows in place of the document's, or below them, under the scales that it has."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.outcomes.target import outcome_of
from goscl_gui.cancellation import checkpoint
from goscl_gui.document.document import Document
from goscl_gui.document.edits.cells import wider_scale
from goscl_gui.document.edits.rows_and_columns import empty_cell, unused_column_id, written
from goscl_gui.document.lexicon import Pool
from goscl_gui.document.names import lost_conditions
from goscl_gui.document.open_document import open_source
from goscl_gui.document.shown import context_of
from goscl_gui.errors import InputError
from goscl_gui.model.encoding import encode_values
from goscl_gui.model.limits import check_shape
from goscl_gui.model.schema import Schema
from goscl_gui.model.table import Column, Numbered, Table
from goscl_gui.model.texts import joined, packed
from goscl_gui.sources.read import ReadOptions, reinterpret
from goscl_gui.wording import listing, quoted

_NONE = np.empty(0, np.int32)
_MOST_LISTED = 5
_MOST_TRIED_NAMES = 10_000


class Renewed(NamedTuple):
    """A document with new data, and a sentence for each thing that did not fit."""

    document: Document
    notes: tuple[str, ...]


def read_like(table: Table, source: str | Path, options: ReadOptions) -> tuple[Table, tuple[str, ...]]:
    """Read a file whose objects are named by the same column as a table's. Return it with the reader's notes."""
    opened = open_source(source, options, with_lattice=False)
    reading = opened.reading
    if reading is None:
        return opened.document.table, ()
    headers = {_key(column.name): column.name for column in reading.cells.table.columns}
    names = "" if table.names is None else headers.get(_key(table.names_header))
    if names is not None and names != reading.table.names_header and options.schema is None:
        reading = reinterpret(reading, replace(options, schema=Schema(names=names)))
    # The guesses about columns that have a scale already no longer matter.
    settled = tuple(f"Column “{column.name}” " for column in _counterparts(table, reading.table).values())
    return reading.table, tuple(note for note in reading.notes if not note.startswith(settled))


def replace_data(document: Document, new: Table) -> Renewed:
    """Put another table's rows in the place of the document's, and keep all that the user has chosen."""
    table, notes = _aligned(document, new)
    if document.only is not None:
        notes.append("The limit to some objects is lifted, since those are gone.")
    if document.exploration is not None:
        notes.append("The attribute exploration is ended, since its answers were about the earlier objects.")
    renewed = replace(document, table=table, only=None, exploration=None, reading_notes=())
    return _with_scales_that_fit(document, renewed, notes)


def append_rows(document: Document, new: Table) -> Renewed:
    """Add another table's rows below the document's."""
    above = document.table
    below, notes = _aligned(document, new)
    check_shape(above.height + below.height, len(below.columns))
    columns = []
    for column in below.columns:
        checkpoint()
        old = above.by_id.get(column.id) or _emptied(below, column)
        columns.append(_stacked(above, old, below, column))
    if (name := _shared_name(above, below)) is not None:
        notes.append(f"Some names, such as “{name}”, are in the table already. Rows that came again count twice.")
    first_id = 1 + int(above.row_ids.max(initial=-1))
    new_ids = np.arange(first_id, first_id + below.height, dtype=np.int32)
    names = None
    if above.names is not None or below.names is not None:
        names = joined(packed(above.objects), packed(below.names or Numbered(new_ids)))
    table = replace(above, row_ids=np.append(above.row_ids, new_ids), columns=tuple(columns), names=names)
    only = None if document.only is None else np.union1d(document.only, new_ids)
    return _with_scales_that_fit(document, replace(document, table=table, only=only), notes)


def _shared_name(old: Table, new: Table) -> str | None:
    """Return a name that both tables have. Of a long new table only some names are tried."""
    if old.names is None or new.names is None:
        return None
    step = 1 + new.height // _MOST_TRIED_NAMES
    tried = {new.names[row] for row in range(0, new.height, step)} - {""}
    for name in old.names:
        checkpoint()
        if name in tried:
            return name
    return None


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def _counterparts(old: Table, new: Table) -> dict[int, Column]:
    """Find, for the id of each old column, the new one with its header. Exact spellings have the first pick."""
    found: dict[int, Column] = {}
    taken: set[int] = set()
    for spelled in (str, _key):
        free: dict[str, list[Column]] = {}
        for column in new.columns:
            if column.id not in taken:
                free.setdefault(spelled(column.header or column.name), []).append(column)
        for column in old.columns:
            alike = free.get(spelled(column.header or column.name)) or free.get(spelled(column.name))
            if alike and column.id not in found:
                found[column.id] = alike.pop(0)
                taken.add(found[column.id].id)
    return found


def _aligned(document: Document, new: Table) -> tuple[Table, list[str]]:
    """Return the new rows under the document's columns, and then those that only the new table has."""
    old = document.table
    counterparts = _counterparts(old, new)
    if old.columns and not counterparts:
        raise InputError(
            f"The file has none of this table's columns, such as “{old.columns[0].name}”. "
            f"It has {_names_of(new.columns) or 'no columns'}. Check its header, or open it as a table of its own."
        )
    columns = [
        _refilled(old, column, new, counterparts[column.id]) if column.id in counterparts else _emptied(old, column)
        for column in old.columns
    ]
    taken = {column.id for column in counterparts.values()}
    ids = count(unused_column_id(document))
    added = [
        replace(column, id=next(ids), missing=_own_marks(old, new.marks_of(column)))
        for column in new.columns
        if column.id not in taken
    ]
    notes = []
    if absent := [column for column in old.columns if column.id not in counterparts]:
        notes.append(f"Not in the file, and so empty in its rows: {_names_of(absent)}.")
    if added:
        notes.append(f"New in the file, and added with guessed scales: {_names_of(added)}.")
    row_ids = np.arange(new.height, dtype=np.int32)
    return Table(row_ids, (*columns, *added), new.names, new.names_header, old.missing), notes


def _names_of(columns: list[Column] | tuple[Column, ...]) -> str:
    return listing(quoted(column.name for column in columns), _MOST_LISTED)


def _own_marks(table: Table, marks: frozenset[str]) -> frozenset[str] | None:
    return None if marks == table.missing else marks


def _emptied(table: Table, column: Column) -> Column:
    return replace(column, values=(empty_cell(table, column),), rows=_NONE, codes=_NONE)


def _refilled(old_table: Table, old: Column, new_table: Table, new: Column) -> Column:
    """Give a column the cells of its counterpart. A mark of missing cells is taken over unless it was a value."""
    marks = old_table.marks_of(old)
    marks |= {mark for mark in new_table.marks_of(new) - marks if mark in new.values and mark not in old.values}
    return replace(old, values=new.values, rows=new.rows, codes=new.codes, missing=_own_marks(old_table, marks))


def _stacked(above: Table, upper: Column, below: Table, lower: Column) -> Column:
    """Return one column with the cells of both."""
    if upper.values[0] == lower.values[0]:
        rows = lower.rows
        codes = lower.codes
    else:
        rows = np.arange(below.height, dtype=np.int32)
        codes = lower.all_codes(below.height)
    if upper.scale.notation is not None and (strays := _strays(below, lower)):
        respelled = wider_scale(below, lower, strays).scale
        if respelled.notation is not None and respelled.notation != upper.scale.notation:
            raise InputError(
                f"Column “{upper.name}”: the file spells “{strays[0]}” otherwise than this table "
                "spells its numbers or dates, and one column can have only one spelling. Save the file in the table's."
            )
    return replace(written(upper, rows + np.int32(above.height), lower.values, codes), missing=lower.missing)


def _strays(table: Table, column: Column) -> list[str]:
    """Return the cells that a column's scale cannot take."""
    try:
        if column.scale.is_attribute:
            encode_values(table, column)
    except InputError:
        if strays := [cell for cell in table.known_cells(column).values if column.scale.fault(cell)]:
            return strays
        raise
    return []


def _with_scales_that_fit(before: Document, after: Document, notes: list[str]) -> Renewed:
    """Widen each scale that cannot take its new cells, and say what the document can no longer express."""
    columns = []
    for column in after.table.columns:
        checkpoint()
        if strays := _strays(after.table, column):
            fault = column.scale.fault(strays[0])
            column = replace(column, scale=wider_scale(after.table, column, strays).scale)
            now = " ".join(filter(None, (column.scale.kind, after.table.describe_scale(column))))
            notes.append(f"Column “{column.name}”: “{strays[0]}” {fault}. Its scale is now: {now}.")
        columns.append(column)
    after = replace(after, table=replace(after.table, columns=tuple(columns)))

    if before.outcome is not None and outcome_of(after.table, after.outcome) is None:
        notes.append("The outcome cannot be measured on the new cells. Choose it again.")
    if mentioned := Pool(before.names).conditions:
        earlier = context_of(before)
        lost = set(lost_conditions(context_of(after), mentioned)) - set(lost_conditions(earlier, mentioned))
        if lost:
            phrases = listing(sorted(map(earlier.vocabulary.phrase, lost)), _MOST_LISTED)
            notes.append(f"The new data lack these conditions, so nodes and bookmarks go without them: {phrases}.")
    return Renewed(after, tuple(notes))
