"""Finding the cells that mean “not known”, beside the usual ones."""

from collections.abc import Sequence

from goscl_gui.model.cells.cuts import FEW_NUMBERS
from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import likeliest_notation
from goscl_gui.model.table import Column, Table

OTHER_MISSING = frozenset(
    {"n/a", "na", "n.a.", "nan", "nat", "<na>", "null", "none", "nil", "missing", "unknown", "\\n", "-", "--", "–"}
    | {"—", ".", "..", "...", "#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#null!", "#name?"}
)
"""Marks, in lower case, that mean "not known" when they stand among numbers, dates or crosses."""
_LONGEST_MARK = max(map(len, OTHER_MISSING))
_MAY_BE_ANSWERS = frozenset({"none", "unknown", "Unknown"})
"""Beside "yes" or "2" these are answers, where beside many numbers they are gaps."""
_SAMPLED_CELLS = 1000
_GLANCED_CELLS = 50


def other_missing_marks(table: Table, columns: Sequence[Column], habit: Notation) -> set[str]:
    """Return the marks that these columns use for missing cells, and that the table does not yet count as such."""
    found: set[str] = set()
    for column in columns:
        marks = {cell for cell in column.values if len(cell) <= _LONGEST_MARK and cell.lower() in OTHER_MISSING}
        marks -= table.missing
        if not marks <= found and not holds_crosses(table, column):
            found |= _true_marks(table, column, marks, habit)
    return found


def holds_crosses(table: Table, column: Column) -> bool:
    """Tell quickly whether a column's known cells are crosses and blanks."""
    return are_crosses(set(column.values[:_GLANCED_CELLS]) - table.missing)


def _true_marks(table: Table, column: Column, marks: set[str], habit: Notation) -> set[str]:
    """Return those of a column's possible marks that its other cells show to be marks."""
    others = [cell for cell in column.values[:_SAMPLED_CELLS] if cell not in marks and cell not in table.missing]
    if len(others) <= FEW_NUMBERS:
        marks = marks - _MAY_BE_ANSWERS
    notation = likeliest_notation(others, habit)
    if others and (are_crosses(others) or all(map(notation.can_read, others))):
        return marks
    return set(filter(_is_never_a_word, marks))


def _is_never_a_word(mark: str) -> bool:
    return mark.lower() in ("n/a", "#n/a") or mark in ("NULL", "NaN", "\\N")
