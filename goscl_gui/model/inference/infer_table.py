"""Settling a table: which column names the objects, which cells are missing, and each column's scale."""

from collections.abc import Sequence
from dataclasses import replace

from goscl_gui.errors import InputError
from goscl_gui.model.cells.marks import X_MARKS, opposes_tick_and_x
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.cells.numerals import (
    Check,
    ambiguity,
    can_read,
    candidate_notations,
    known_values,
    rival,
)
from goscl_gui.model.encoding import encode_values
from goscl_gui.model.inference.doubt import Doubt
from goscl_gui.model.inference.guess_scale import guess
from goscl_gui.model.inference.missing_marks import other_missing_marks
from goscl_gui.model.inference.object_names import holds_names
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.schema import Declaration, Schema, SchemaSource, declared_scale, read_schema
from goscl_gui.model.table import Column, Table, distinct_names
from goscl_gui.model.texts import picked
from goscl_gui.wording import listing, suggest

_OPEN_TO_DOUBT = frozenset({"kind", "cuts", "direction"})
"""The keys that a schema may give a column without saying how its cells are spelled."""


def apply_schema(table: Table, schema: SchemaSource) -> Table:
    """Change what a schema declares, and keep the rest. Cells outside a declared scale raise InputError."""
    return infer_table(table, read_schema(schema))[0]


def infer_table(
    table: Table,
    schema: Schema,
    *,
    find_names: bool = False,
    keep: Sequence[str] = (),
    habit: Notation = PLAIN,
    typed: bool = False,
    check: Check = lambda: None,
) -> tuple[Table, list[str]]:
    """Apply a schema and guess the scales that are still `UNGUESSED`. Return the table and notes on the guesses.

    `habit` is how the file probably spells numbers and dates, which decides where the cells do not. The
    numbers of a `typed` source were never text, so that a point in them is surely the decimal mark, and an order
    of dates in its habit is one that the file declares.
    """
    notes: list[str] = []
    table = replace(table, missing=table.missing if schema.missing is None else schema.missing)
    table, labels = _settle_names(table, schema, find_names, keep, notes)
    for name in (*schema.columns, *keep):
        if name not in labels and (table.names is None or name != table.names_header):
            place = f"{schema.origin}: " if name in schema.columns else ""
            raise InputError(f"{place}there is no column “{name}”. {suggest(name, list(labels))}")
    open_columns = [c for name, c in labels.items() if c.scale is UNGUESSED and _needs_guess(schema, name)]
    if schema.missing is None and (marks := other_missing_marks(table, open_columns, habit)):
        table = replace(table, missing=table.missing | marks)
        notes.append(f"Read as missing values: {listing([f'“{mark}”' for mark in sorted(marks)], 8)}.")
    habit, proven = _learn_habit(table, open_columns, habit, typed)
    x_says_no = any(opposes_tick_and_x(column.values) for column in open_columns)
    if x_says_no:
        notes.append("The table has ✓ beside x, which may then say no. Columns that hold an x are read as categories.")
    # Equal scales become one object, which is what lets wide tables be encoded once per kind of column.
    shared: dict[Scale, Scale] = {}
    columns, kept = [], set(keep)
    for m, (name, column) in enumerate(labels.items()):
        scale = column.scale
        if scale is UNGUESSED or m % 1000 == 0:
            check()
        if kept and name not in kept:
            scale = Ignored()
        elif scale is UNGUESSED and _needs_guess(schema, name):
            scale, note = guess(table, column, _declared_habit(schema, name, habit), check)
            if name in kept and isinstance(scale, Ignored):
                scale, note = Nominal(), ""
            if x_says_no and scale.kind == "binary" and not X_MARKS.isdisjoint(column.values):
                scale = Nominal()
            entry = schema.columns.get(name)
            note = (note if entry is None else "") or _doubt(table, column, scale, entry or {}, proven, typed)
            if note:
                notes.append(type(note)(f"Column “{name}” {note}."))
            scale = shared.setdefault(scale, scale)
        if name in schema.columns and (not kept or name in kept):
            scale = declared_scale(table, replace(column, scale=scale), schema, name)
            encode_values(table, replace(column, scale=scale))
        columns.append(column if scale is column.scale else replace(column, scale=scale))
    return replace(table, columns=tuple(columns)), notes


def _needs_guess(schema: Schema, name: str) -> bool:
    # Declared cuts still need the notation, which comes with the guess.
    return schema.columns.get(name, {}).get("kind") in (None, "number", "interval")


def _declared_habit(schema: Schema, name: str, habit: Notation) -> Notation:
    entry = schema.columns.get(name, {})
    return Notation(str(entry.get("decimal", habit.decimal)), str(entry.get("dates", habit.dates)))


def _settle_names(
    table: Table, schema: Schema, find_names: bool, keep: Sequence[str], notes: list[str]
) -> tuple[Table, dict[str, Column]]:
    """Take the names out of their column. Return also the other columns, by the names that a schema calls them."""
    columns, wanted = table.columns, schema.names
    if table.names is not None and table.names_header and wanted not in (None, table.names_header):
        new_id = max((column.id for column in columns), default=-1) + 1
        columns = (Column.from_cells(new_id, table.names_header, table.names, UNGUESSED), *columns)
        table = replace(table, names=None, names_header="")
    headers = [table.names_header] * (table.names is not None)
    labels = dict(zip(distinct_names(headers + [c.name for c in columns])[len(headers) :], columns, strict=True))
    if wanted is None and find_names and table.names is None and len(columns) > 1:
        first = columns[0].name
        if first not in schema.columns and first not in keep and holds_names(table, columns[0]):
            wanted = first
            notes.append(f"The objects are named by column “{first}”.")
    if wanted and (table.names is None or wanted != table.names_header):
        if wanted not in labels:
            raise InputError(f"{schema.origin}: names: there is no column “{wanted}”. {suggest(wanted, list(labels))}")
        column = labels.pop(wanted)
        table = replace(table, names=picked(column.values, column.all_codes(table.height)), names_header=column.name)
    return replace(table, columns=tuple(labels.values())), labels


def _learn_habit(
    table: Table, columns: Sequence[Column], habit: Notation, typed: bool
) -> tuple[Notation, set[Notation]]:
    """Find the notations that some column proves by allowing no other, and prefer those."""
    proven: set[Notation] = set()
    for column in columns[:200]:
        sample = [cell for cell in column.values[:200] if cell not in table.missing]
        fitting = [n for n in candidate_notations() if all(can_read(n, cell) for cell in sample)]
        proven.update(notation for notation in fitting if rival(notation) not in (None, *fitting))
    if typed:
        proven = {notation for notation in (*proven, habit) if notation.dates}
    proven = {notation for notation in proven if rival(notation) not in proven}
    decimal = next((notation.decimal for notation in proven if not notation.dates), habit.decimal)
    return Notation(decimal, next((notation.dates for notation in proven if notation.dates), habit.dates)), proven


def _doubt(table: Table, column: Column, scale: Scale, entry: Declaration, proven: set[Notation], typed: bool) -> str:
    if not isinstance(scale, Number | Interval) or scale.notation in proven or entry.keys() - _OPEN_TO_DOUBT:
        return ""
    notation, other = scale.notation, rival(scale.notation)
    # Declared cuts are compared with the values, where guessed ones only follow their order.
    cell = ambiguity(known_values(table, column)[0], notation, in_order="cuts" not in entry)
    if cell is None or other is None or (typed and not notation.dates and "," not in cell):
        return ""
    setting = f'dates = "{other.dates}"' if other.dates else f'decimal = "{other.decimal}"'
    return Doubt(
        f"is ambiguous: “{cell}” is read as {notation.write(notation.read(cell))}, but may mean "
        f"{other.write(other.read(cell))}. If so, change its spelling in the import preview, "
        f"or give it {setting} in a schema"
    )
