"""Finding, column by column, the cells that mean “not known”."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.model.cells.cuts import FEW_NUMBERS
from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import likeliest_notation
from goscl_gui.model.inference.doubt import Caution, Doubt, Remedy
from goscl_gui.model.scales.common.keys import is_list_of
from goscl_gui.model.schema import Schema
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import Texts, picked, places_among, places_like
from goscl_gui.wording import counted, listing

NO_RESULT = "#NO RESULT!"
"""Stands for a formula whose result a workbook does not hold."""
ERRORS = frozenset(
    {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NULL!", "#NAME?", "#SPILL!", "#CALC!", "#ERROR!", NO_RESULT}
)
"""What a spreadsheet shows for a formula that failed."""
NEVER_WORDS = ERRORS | {"N/A", "n/a", "N/a", "#n/a", "NULL", "null", "NaN", "nan", "NaT", "<NA>", "\\N"}
OTHER_MISSING = frozenset(map(str.lower, NEVER_WORDS)).union(
    {"na", "n.a.", "none", "nil", "missing", "unknown", "-", "--", "–", "—", ".", "..", "..."}
)
"""Marks, in lower case, that mean "not known" when they stand among numbers, dates or crosses."""
_MARKS_IN_ANY_CASE = frozenset(
    "".join(letters) for mark in OTHER_MISSING for letters in product(*({letter, letter.upper()} for letter in mark))
)
_MARKS_BY_THEIR_ENDS = OTHER_MISSING.union(
    *({mark.upper(), mark.capitalize(), mark.capitalize().swapcase()} for mark in OTHER_MISSING)
)
"""With their first and their last letter in either case."""
_MAY_BE_ANSWERS = frozenset({"none", "unknown", "Unknown"})
"""Beside "yes" or "2" these are answers, where beside many numbers they are gaps."""
_NA = "NA"
"""R's mark of a missing value, and also the code of Namibia and of North America."""
_PLACE_CODE = re.compile("[A-Z]{2}|APAC|APJ|ASIA|EMEA|LATAM")
_PLACE_HEADER = re.compile("(?i)region|continent|country|territory|market|server")
_CONTINENT = re.compile(r"(?i)(?:eur|europe|afr|africa|asia|oceania|emea|apac|latam)\b")
_SAMPLED_CELLS = 1000
_GLANCED_CELLS = 50
_LISTED = 5


class Marked(NamedTuple):
    """The columns whose marks are not the table's, by label, and what the user is to be told."""

    columns: dict[str, Column]
    notes: list[str]


def marks_apart(schema: Schema) -> tuple[Schema, dict[str, frozenset[str]]]:
    """Return a schema whose columns declare only scales, and the marks that it gave to single columns."""
    marks = {}
    scales = dict(schema.columns)
    for label, entry in schema.columns.items():
        if "missing" not in entry:
            continue
        if not is_list_of(entry["missing"], str | int | float):
            raise InputError(f'{schema.origin}, column “{label}”: missing must be a list of cells, such as ["", "?"].')
        marks[label] = frozenset(str(mark).strip() for mark in entry["missing"])
        scales[label] = {key: value for key, value in entry.items() if key != "missing"}
        if not scales[label]:
            del scales[label]
    return replace(schema, columns=scales), marks


def guess_marks(table: Table, columns: Mapping[str, Column], schema: Schema, habit: Notation) -> Marked:
    """Judge each column's marks by its own cells, since the dash for an unknown age is also a blood group."""
    changed = {}
    among_text = {}
    uses_na = False
    for label, column in columns.items():
        checkpoint()
        possible = _possible_marks(column)
        if not possible:
            continue
        others = [cell for cell in column.values[:_SAMPLED_CELLS] if cell not in possible | table.missing]
        is_measured = _are_measured(others, habit)
        found = _true_marks(table, column, possible, others, is_measured)
        if label in schema.columns:
            found = (found & NEVER_WORDS).difference(map(str, _declared_levels(schema, label)))
        marks = table.missing | found
        if _NA in possible and _NA in table.missing:
            if is_measured:
                uses_na = True
            elif _are_place_codes(others):
                marks -= {_NA}
            else:
                among_text[label] = marks
        if marks != table.missing:
            changed[label] = replace(column, missing=marks)
    notes = list(_notes_on_marks(table, changed))
    # A file that has NA among its numbers has shown what it means by it, except in a column of places.
    in_doubt = {label: own for label, own in among_text.items() if not uses_na or _holds_places(label, columns[label])}
    if in_doubt:
        notes.append(_doubt_about_na(table, columns, in_doubt))
    return Marked(changed, notes)


def holds_crosses(table: Table, column: Column) -> bool:
    """Tell quickly whether a column's known cells are crosses and blanks."""
    return are_crosses(set(column.values[:_GLANCED_CELLS]) - table.marks_of(column))


def _declared_levels(schema: Schema, label: str) -> Sequence[object]:
    levels = schema.columns[label].get("levels")
    return levels if isinstance(levels, list | tuple) else ()


def _possible_marks(column: Column) -> frozenset[str]:
    cells = column.values
    if isinstance(cells, Texts):
        cells = picked(cells, places_like(cells, _MARKS_BY_THEIR_ENDS))
    return _MARKS_IN_ANY_CASE.intersection(cells)


def _are_measured(cells: Sequence[str], habit: Notation) -> bool:
    """Tell whether there are cells, and all are crosses, numbers or dates."""
    return bool(cells) and (are_crosses(cells) or all(map(likeliest_notation(cells, habit).can_read, cells)))


def _true_marks(
    table: Table, column: Column, possible: frozenset[str], others: Sequence[str], measured: bool
) -> frozenset[str]:
    """Return those of a column's possible marks that its other cells show to be marks."""
    if holds_crosses(table, column):
        return frozenset()
    if not measured:
        return possible & NEVER_WORDS
    return possible - _MAY_BE_ANSWERS if len(others) <= FEW_NUMBERS else possible


def _are_place_codes(cells: Sequence[str]) -> bool:
    return all(map(str.isupper, cells)) and any(map(_PLACE_CODE.fullmatch, cells))


def _holds_places(label: str, column: Column) -> bool:
    return bool(_PLACE_HEADER.search(label)) or any(map(_CONTINENT.match, column.values[:_GLANCED_CELLS]))


def _count(table: Table, column: Column, mark: str) -> str:
    checkpoint()
    return counted(int(column.counts(table.height)[places_among(column.values, [mark])].sum()), "cell")


def _notes_on_marks(table: Table, columns: Mapping[str, Column]) -> Iterator[str]:
    gaps: list[str] = []
    errors: list[str] = []
    for label, column in columns.items():
        marks = table.marks_of(column)
        for mark in sorted(marks - table.missing - {NO_RESULT}):
            (errors if mark in ERRORS else gaps).append(f"“{mark}” in “{label}” ({_count(table, column, mark)})")
        if _NA in table.missing - marks:
            yield Doubt(
                f"Column “{label}” has “NA” among codes, so it is read as a value ({_count(table, column, _NA)}). "
                "If it means “not known”, list it under the column's missing in a schema.",
                Remedy(f"“NA” in “{label}” Is Missing", {"missing": sorted(marks | {_NA})}, (label,)),
            )
    if gaps:
        marked = tuple(label for label, column in columns.items() if table.marks_of(column) - table.missing - ERRORS)
        as_values = Remedy("Read These Marks as Values", {"missing": sorted(table.missing)}, marked)
        yield Caution(f"Read as missing values: {listing(gaps, _LISTED)}.", as_values)
    if errors:
        yield Doubt(f"Formulas that failed are read as missing values: {listing(errors, _LISTED)}.")


def _doubt_about_na(table: Table, columns: Mapping[str, Column], marks: Mapping[str, frozenset[str]]) -> Doubt:
    places = [f"“{label}” ({_count(table, columns[label], _NA)})" for label in marks]
    remedies = (
        Remedy(f"“NA” in “{label}” Is a Value", {"missing": sorted(own - {_NA})}, (label,))
        for label, own in marks.items()
    )
    return Doubt(
        f"“NA” is read as a missing value in {listing(places, _LISTED)}. If it is a value, such as North America, "
        'give the column missing = [""] in a schema.',
        *remedies,
    )
