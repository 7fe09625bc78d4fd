"""Cells such as `(0,1)`, which give a level of each of several chains."""

import re
from collections.abc import Sequence

_TUPLE = re.compile(r"\(([^(),;]+(?:[,;][^(),;]+)+)\)")
_LIKE_AN_AMOUNT = re.compile(r"\(\d+(?:,\d\d+)+(?:\.\d+)?\)|\([\d.]+,\d\d+\)")
"""Accounts write negative amounts so: `(1,200)`, `(12,50)`."""


def parts_of(cell: str) -> list[str]:
    """Return the levels in a cell, or nothing if it is no tuple.

    >>> parts_of("(0, 1)"), parts_of("(low;high)"), parts_of("(12)")
    (['0', '1'], ['low', 'high'], [])
    """
    match = _TUPLE.fullmatch(cell.strip())
    return [part.strip() for part in re.split("[,;]", match.group(1))] if match else []


def tuple_text(parts: Sequence[object]) -> str:
    """Undo `parts_of`."""
    return f"({','.join(map(str, parts))})"


def are_tuples(values: Sequence[str]) -> bool:
    """Tell whether cells are all tuples of one length.

    >>> are_tuples(["(0,1)", "(1,2)"]), are_tuples(["(1,200)", "(3,500)"]), are_tuples(["(0,1)", "2,5"])
    (True, False, False)
    """
    length = len(parts_of(values[0])) if values else 0
    if length == 0 or any(len(parts_of(cell)) != length for cell in values):
        return False
    return not all(map(_LIKE_AN_AMOUNT.fullmatch, values))
