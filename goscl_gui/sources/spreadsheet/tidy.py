"""What is done to a table of any format once its cells are found: alike spellings are merged, and last rows dropped."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.model.inference.doubt import AS_WRITTEN, Caution
from goscl_gui.model.inference.guess_scale import MAX_CATEGORIES
from goscl_gui.model.inference.raw_columns import UNGUESSED, merged_column
from goscl_gui.model.table import Column, Table
from goscl_gui.sources.source import Cells, ReadOptions
from goscl_gui.wording import counted, listing

_LISTED = 5
_COLUMNS_AT_A_TIME = 50
_FINAL_POINT = re.compile(r"(?<=[^\W\d]{2})\.$")
_WIDE = re.compile("[\ufb00-\ufb06\uff01-\uffee]+")
"""Ligatures and letters of another width. NFKC of all else would also confuse 10² with 102, and ℝ with R."""


def tidied(cells: Cells, options: ReadOptions) -> Cells:
    """Tidy the table of a format that says itself where its cells are. One that was found in rows is tidy already."""
    layout = cells.layout
    if layout is not None and (cells.is_listed or not layout.is_fixed):
        return cells
    table = without_last(cells.table, options.skip_last or 0)
    if options.verbatim or layout is None:
        return replace(cells, table=table)
    columns, notes = merge_spellings(table.columns, table.height)
    return replace(cells, table=replace(table, columns=columns), notes=(*cells.notes, *notes))


def merge_spellings(columns: Sequence[Column], height: int) -> tuple[tuple[Column, ...], list[str]]:
    """Merge categories that differ only in their spaces, apostrophes, a final point or the coding of a letter."""
    merged: list[Column] = []
    for start in range(0, len(columns), _COLUMNS_AT_A_TIME):
        checkpoint()
        some = columns[start : start + _COLUMNS_AT_A_TIME]
        cells = chain.from_iterable(column.values for column in some if len(column.values) <= MAX_CATEGORIES)
        merged += [_spelled_alike(column, height) for column in some] if _may_be_odd(cells) else some
    changed = [f"“{new.name or new.id + 1}”" for old, new in zip(columns, merged, strict=True) if old is not new]
    if not changed:
        return tuple(merged), []
    note = f"Values that differ only in spacing or punctuation count as one, in {listing(changed, _LISTED)}."
    return tuple(merged), [Caution(note, AS_WRITTEN)]


def plain_spelling(cell: str) -> str:
    """Return a cell with single spaces, straight apostrophes, no final point and the usual coding of its letters."""
    if not _may_be_odd([cell]):
        return cell
    narrow = _WIDE.sub(lambda wide: normalize("NFKC", wide[0]), cell)
    return _FINAL_POINT.sub("", " ".join(normalize("NFC", narrow).replace("’", "'").split()))


def _may_be_odd(cells: Iterable[str]) -> bool:
    """Tell whether some line of some cell has other letters than printable ASCII, two spaces or a final point."""
    lines = "\n".join(cells) + "\n"
    return not (lines.isascii() and lines.replace("\n", "").isprintable()) or "  " in lines or ".\n" in lines


def _spelled_alike(column: Column, height: int) -> Column:
    may_be_names = column.id == 0 and len(column.values) == height
    if may_be_names or column.scale is not UNGUESSED or len(column.values) > MAX_CATEGORIES:
        return column
    if not _may_be_odd(column.values):
        return column
    looks = list(map(plain_spelling, column.values))
    if len(set(looks)) == len(looks):
        return column
    times = Counter(looks)
    values = [look if times[look] > 1 else cell for look, cell in zip(looks, column.values, strict=True)]
    return merged_column(column.id, column.name, values, column.all_codes(height))


def without_rows(table: Table, rows: Sequence[int] | NDArray[np.intp]) -> Table:
    """Drop rows of a table that has just been read, and number the others anew."""
    if len(rows) == 0:
        return table
    kept = table.take(np.delete(table.row_ids, rows))
    return replace(kept, row_ids=np.arange(kept.height, dtype=np.int32))


def without_last(table: Table, rows: int) -> Table:
    """Drop so many rows at the end."""
    check_rows_remain(table.height, rows)
    return without_rows(table, range(table.height - rows, table.height))


def check_rows_remain(height: int, skipped: int) -> None:
    """Refuse to skip all of so many rows."""
    if skipped and not 0 < skipped < height:
        raise InputError(f"skipping the last {counted(skipped, 'row')} leaves no table. Skip fewer.")
