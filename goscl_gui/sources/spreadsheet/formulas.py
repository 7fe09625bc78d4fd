"""Keeping text that looks like a formula from being run by the spreadsheet that opens a CSV file."""

import csv
import re
from collections.abc import Iterable
from typing import IO

_FORMULA = re.compile(r"'*(?![-+]?[\d.,]*(?:[eE][-+]?\d+)?\Z)(?:\s*[-=+@]|sep=.\Z)")


def guarded(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would compute or obey. Numbers stay as they are.

    >>> [guarded(cell) for cell in ("=1+1", "-2.5", "'=1+1", "duck")]
    ["'=1+1", '-2.5', "''=1+1", 'duck']
    """
    return "'" + cell if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """Undo `guarded`."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def write_csv_rows(file: IO[str], rows: Iterable[Iterable[object]], separator: str = ",") -> None:
    """Write rows, with their text guarded, to a file that was opened with `newline=""`."""
    safe = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(file, delimiter=separator).writerows(safe)
