"""Cells that hold a list as a program prints it, as pandas writes `['cat', 'dog']` into a CSV file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from goscl_gui.cancellation import checkpoint
from goscl_gui.model.inference.doubt import AS_WRITTEN, Caution
from goscl_gui.model.inference.raw_columns import merged_column
from goscl_gui.model.scales.subsets import Subsets
from goscl_gui.model.table import Column, Table
from goscl_gui.wording import listing, quoted

_MEMBER = re.compile(r"""'[^'\\;]+'|"[^"\\;]+\"""")
_LIST = re.compile(rf"[\[{{]\s*+(?:(?:{_MEMBER.pattern})[,\s]*+)*+[\]}}]")
_MOST_MEMBERS = 500
_LISTED = 3


def respell_printed_lists(table: Table, columns: Mapping[str, Column]) -> tuple[dict[str, Column], list[str]]:
    """Return those columns that hold printed lists of words as sets, and a note on them."""
    sets = {}
    for label, column in columns.items():
        marks = table.marks_of(column)
        if column.values[0] not in marks and not _LIST.match(column.values[0]):
            continue
        if not all(cell in marks or _LIST.fullmatch(cell) for cell in column.values):
            continue
        spellings = _spellings(column.values, marks)
        if spellings is not None:
            merged = merged_column(column.id, column.name, spellings, column.all_codes(table.height), Subsets())
            sets[label] = replace(merged, header=column.header, missing=column.missing)
    if not sets:
        return {}, []
    names = listing(quoted(sets), _LISTED)
    return sets, [Caution(f"The lists in brackets are read as sets, in {names}.", AS_WRITTEN)]


def _spellings(cells: Sequence[str], marks: frozenset[str]) -> list[str] | None:
    """Put semicolons between the members, unless there are none or too many."""
    spellings = []
    seen: set[str] = set()
    for cell in cells:
        checkpoint()
        members = [quoted[1:-1] for quoted in _MEMBER.findall(cell)]
        seen.update(members)
        if len(seen) > _MOST_MEMBERS:
            return None
        spellings.append(cell if cell in marks else ";".join(members))
    return spellings if seen else None
