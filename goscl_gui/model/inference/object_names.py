"""Finding the column that names the objects."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from goscl_gui.errors import InputError
from goscl_gui.model.cells.answer_lists import listing_of
from goscl_gui.model.cells.level_order import split_off_unranked, usual_order
from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.cells.numerals import likeliest_notation
from goscl_gui.model.inference.guess_scale import IDENTIFIER, are_codes
from goscl_gui.model.inference.missing_marks import holds_crosses
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.schema import Schema
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import picked
from goscl_gui.wording import suggest

_NAME_HEADER = re.compile(r"(?i)(?:.*[\W_])?(?:names?|nom|nombre|nome|naam|název|nazwa|meno|имя)|title|objects?")
_SHORT_NAME = re.compile(r"[^\W\d]\S*(?: \S+){0,4}")
_FEWEST_FOR_UNTITLED_NAMES = 5
"""In fewer rows, a column of categories often has none twice."""
_NEARLY_ALL = 0.8
_SAMPLED_CELLS = 50
_SAMPLED_ROWS = 200
_MOST_DIGITS = 29
_SURELY_COUNTING = 13
"""So many consecutive numbers are no measurements."""
_SURELY_COUNTING_FROM_ONE = 5
_FEWEST_CODE_DIGITS = 3


class NamedTable(NamedTuple):
    """A table whose objects have their names, if any."""

    table: Table
    columns: dict[str, Column]
    """The other columns, by the names that a schema calls them."""
    guessed: bool
    """Whether the column of names was guessed."""


def take_names(table: Table, schema: Schema, may_guess: bool, keep: Sequence[str]) -> NamedTable:
    """Take the objects' names out of the column that the schema gives or, if it gives none, out of a likely one."""
    wanted = schema.names
    if table.names is not None and table.names_header and wanted not in (None, table.names_header):
        table = _names_as_a_column(table, table.names)
    columns = table.labelled_columns()
    guessed = False
    if wanted is None and may_guess and table.names is None and len(columns) > 1:
        likely = name_column(table)
        if likely is not None and likely.name not in (*schema.columns, *keep):
            wanted = likely.name
            guessed = True
    if not wanted or (table.names is not None and wanted == table.names_header):
        return NamedTable(table, columns, guessed)
    if wanted not in columns:
        raise InputError(f"{schema.origin}: names: there is no column “{wanted}”. {suggest(wanted, list(columns))}")
    column = columns.pop(wanted)
    names = picked(column.values, column.all_codes(table.height))
    table = replace(table, columns=tuple(columns.values()), names=names, names_header=column.name)
    return NamedTable(table, columns, guessed)


def _names_as_a_column(table: Table, names: Sequence[str]) -> Table:
    new_id = max((column.id for column in table.columns), default=-1) + 1
    column = Column.from_cells(new_id, table.names_header, names, UNGUESSED)
    return replace(table, columns=(column, *table.columns), names=None, names_header="")


def name_column(table: Table) -> Column | None:
    """Return the column that seems to name the objects: the first, one that is headed so, or one of distinct words."""
    if holds_names(table, table.columns[0]):
        return table.columns[0]
    for column in table.columns[1:]:
        if _NAME_HEADER.fullmatch(column.name) and _are_distinct(table, column, _NEARLY_ALL):
            return column
    keys = (column for column in table.columns[1:] if IDENTIFIER.fullmatch(column.name))
    for key in keys:
        if _are_distinct(table, key, 1) and not _mostly_numbers(key.values):
            return key
    return next((column for column in table.columns[1:] if _holds_distinct_words(table, column)), None)


def _holds_distinct_words(table: Table, column: Column) -> bool:
    """Tell whether each row has a few words of its own, which are no levels and no lists, and so describe no group."""
    if not _FEWEST_FOR_UNTITLED_NAMES <= table.height <= len(column.values):
        return False
    sample = column.values[:_SAMPLED_CELLS]
    if not all(map(_SHORT_NAME.fullmatch, filter(None, sample))):
        return False
    if _mostly_numbers(sample) or not _are_distinct(table, column, 1):
        return False
    words = [cell for cell in sample if cell]
    return usual_order(split_off_unranked(words)[0]) is None and listing_of(words) is None


def _are_distinct(table: Table, column: Column, share: float) -> bool:
    """Tell whether an unguessed column has a different cell in this share of its rows."""
    if column.scale is not UNGUESSED:
        return False
    values, _ = column.known_values(table.height, table.marks_of(column))
    return len(values) >= max(2, share * table.height) and not are_crosses(values)


def holds_names(table: Table, column: Column) -> bool:
    """Tell whether a table's first column is one of nearly distinct names or identifiers."""
    is_titled = IDENTIFIER.fullmatch(column.name) is not None
    if table.height == 0:
        return is_titled
    if column.scale is not UNGUESSED:
        return False
    values, _ = column.known_values(table.height, table.marks_of(column))
    mostly_distinct = len(values) > table.height / 2
    if is_titled and mostly_distinct:
        return True
    if not is_titled and are_crosses(values):
        return False
    if are_codes(values) or not _mostly_numbers(values):
        return len(values) >= _NEARLY_ALL * table.height or (mostly_distinct and _others_are_crosses(table))
    if len(values) == table.height and all(cell.isdecimal() and len(cell) <= _MOST_DIGITS for cell in values):
        return _numbers_are_names(table, column, values)
    return False


def _mostly_numbers(values: Sequence[str]) -> bool:
    sample = values[:_SAMPLED_CELLS]
    return sum(map(likeliest_notation(values).can_read, sample)) > len(sample) / 2


def _others_are_crosses(table: Table) -> bool:
    return all(holds_crosses(table, other) for other in table.columns[1:])


def _numbers_are_names(table: Table, column: Column, values: Sequence[str]) -> bool:
    """Tell whether distinct whole numbers count or label the rows."""
    numbers = [int(column.cell(row)) for row in range(min(table.height, _SAMPLED_ROWS))]
    steps = {after - before for before, after in pairwise(numbers)}
    if steps == {1} and table.height >= (_SURELY_COUNTING_FROM_ONE if numbers[0] <= 1 else _SURELY_COUNTING):
        return True
    # Beside nothing but crosses, numbers are names unless they look measured: unsorted, and of varying length.
    ascending = all(step > 0 for step in steps)
    like_codes = len(set(map(len, values))) == 1 and len(values[0]) >= _FEWEST_CODE_DIGITS
    return (ascending or like_codes) and _others_are_crosses(table)
