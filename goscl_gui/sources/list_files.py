"""Writing a list of results, such as findings, for a spreadsheet, a program or the clipboard."""

import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError, LimitError
from goscl_gui.sources.formats.latex import list_document
from goscl_gui.sources.spreadsheet.formulas import write_csv_rows
from goscl_gui.whole_file import replacing
from goscl_gui.wording import alternatives

Cell = str | int | float | None
"""A text stays a text in a spreadsheet, even if it looks like a number or a formula. None is an empty cell."""

LIST_FORMATS = {".csv": "Comma-separated table", ".xlsx": "Excel workbook", ".json": "JSON", ".tex": "LaTeX table"}
MOST_ROWS = 1_000_000
"""A sheet of a workbook holds little more."""
MOST_COPIED_ROWS = 100_000
MOST_COPIED_LETTERS = 50_000_000
_DIGITS = 4


class Listing(NamedTuple):
    """The names of some columns, and rows that are read once."""

    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    in_print: "Callable[[], Listing] | None" = None
    """Makes the list as a paper has it, if that differs."""

    def without(self, column: str) -> "Listing":
        """Leave a column out."""
        kept = [m for m, name in enumerate(self.header) if name != column]
        return Listing([self.header[m] for m in kept], ([row[m] for m in kept] for row in self.rows))


def rounded(number: float) -> float | None:
    """Keep four digits that count, and all before the point. A share short of 1 is never rounded up to it.

    >>> [rounded(number) for number in (0.947058, 0.000123456, 123456.7, 0.99999, float("nan"))]
    [0.9471, 0.0001235, 123457.0, 0.9999, None]
    """
    if not isfinite(number):
        return None
    if 0 < number < 1:
        number = min(number, 1 - 10**-_DIGITS)
    return float(round(number) if abs(number) >= 10**_DIGITS else f"{number:.{_DIGITS}g}")


def check_length(rows: int) -> None:
    """Refuse a list that is too long to write."""
    if rows > MOST_ROWS:
        raise LimitError(f"The list has {rows:,} rows, and {MOST_ROWS:,} can be written. Raise the minimum support.")


def check_suffix(path: Path) -> None:
    """Refuse a name that says no format of lists."""
    if path.suffix.lower() not in LIST_FORMATS:
        endings = alternatives(list(LIST_FORMATS))
        raise InputError(f"{path}: a list cannot be written under this name. End it in {endings}.")


def tabbed(listing: Listing, rows: int) -> str:
    """Return the text that pastes into a spreadsheet as a header and so many rows."""
    remedy = "Select fewer rows, or export the list."
    if rows > MOST_COPIED_ROWS:
        raise LimitError(f"Those are {rows:,} rows, and {MOST_COPIED_ROWS:,} can be copied. {remedy}")
    text = io.StringIO(newline="")
    for row in chain([listing.header], _checked(listing.rows)):
        write_csv_rows(text, [row], "\t")
        if text.tell() > MOST_COPIED_LETTERS:
            raise LimitError(f"At most {MOST_COPIED_LETTERS:,} characters can be copied. {remedy}")
    return text.getvalue()


def write_list(
    path: Path, listing: Listing, as_json: Callable[[], object] | None = None, has_maths: bool = False
) -> None:
    """Write a list, whole or not at all, in the format that the suffix names.

    JSON is what `as_json` returns, or else an array with an object for each row.
    With `has_maths`, LaTeX sets what stands between dollar signs as a formula.
    """
    check_suffix(path)
    suffix = path.suffix.lower()
    rows = _checked(listing.rows)
    with replacing(path) as scratch:
        if suffix == ".csv":
            # Without the byte order mark, spreadsheets misread signs such as ≥.
            with scratch.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
                write_csv_rows(file, chain([listing.header], rows))
        elif suffix == ".xlsx":
            from goscl_gui.sources.workbooks.write import write_rows

            write_rows(scratch, listing.header, rows)
        elif suffix == ".tex":
            printed = listing if listing.in_print is None else listing.in_print()
            text = list_document(printed.header, _checked(printed.rows), has_maths)
            scratch.write_text(text, encoding="utf-8", errors="replace")
        else:
            content = as_json() if as_json else [dict(zip(listing.header, row, strict=True)) for row in rows]
            with scratch.open("w", encoding="utf-8", errors="replace") as file:
                json.dump(content, file, ensure_ascii=False, indent=1)


def _checked(rows: Iterable[Sequence[Cell]]) -> Iterator[Sequence[Cell]]:
    for row in rows:
        checkpoint()
        yield row
