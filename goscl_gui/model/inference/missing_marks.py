"""Finding the cells that mean “not known”."""

from collections.abc import Sequence

from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import (
    can_read,
    likeliest_notation,
)
from goscl_gui.model.table import Column, Table

OTHER_MISSING = frozenset(
    {"n/a", "na", "n.a.", "nan", "nat", "<na>", "null", "none", "nil", "missing", "unknown", "\\n", "-", "--", "–"}
    | {"—", ".", "..", "...", "#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#null!", "#name?"}
)
"""Marks that mean "not known" when they stand among numbers, dates or crosses."""


def other_missing_marks(table: Table, columns: Sequence[Column], habit: Notation) -> set[str]:
    found: set[str] = set()
    for column in columns:
        marks = {cell for cell in column.values if len(cell) < 8 and cell.lower() in OTHER_MISSING} - table.missing
        if marks - found and not are_crosses(set(column.values[:50]) - table.missing):
            rest = [cell for cell in column.values[:1000] if cell not in marks and cell not in table.missing]
            notation = likeliest_notation(rest, habit)
            # "none" beside "yes" or "2" is an answer, where beside many numbers it is a gap.
            if len(rest) <= 12:
                marks -= {"none", "unknown", "Unknown"}
            if rest and (are_crosses(rest) or all(can_read(notation, cell) for cell in rest)):
                found |= marks
            else:
                found |= {mark for mark in marks if mark.lower() in ("n/a", "#n/a") or mark in ("NULL", "NaN", "\\N")}
    return found
