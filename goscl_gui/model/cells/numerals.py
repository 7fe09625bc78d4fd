"""Reading a column's cells as numbers or dates, in whichever notation they are spelled."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from math import nan

import numpy as np
from numpy.typing import NDArray

from goscl_gui.model.cells.cuts import Numbers
from goscl_gui.model.cells.notation import PLAIN, UNIT, Notation
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import CHUNK, picked, places_among

_FRACTION = re.compile(r"-?0?[.,]0*[1-9]\d*")
_MONTH_AND_YEAR = re.compile(r"(?:0[1-9]|1[0-2])\.(?:19|20)\d\d")

Check = Callable[[], object]


def known_values(table: Table, column: Column) -> tuple[Sequence[str], NDArray[np.int64]]:
    """Return the distinct cells that occur and are not missing, and how many rows hold each."""
    counts = column.counts(table.height).astype(np.int64)
    places = known_places(column, counts, table.missing)
    return picked(column.values, places), counts[places]


def known_places(column: Column, counts: NDArray[np.integer], missing: Iterable[str]) -> NDArray[np.intp]:
    known = counts > 0
    known[places_among(column.values, missing)] = False
    return np.flatnonzero(known)


def read_all(values: Sequence[str], notation: Notation, check: Check = lambda: None) -> NDArray[np.float64]:
    """Read every cell, or raise ValueError."""
    numbers = np.empty(len(values))
    for start in range(0, len(values), CHUNK):
        chunk, part = values[start : start + CHUNK], numbers[start : start + CHUNK]
        check()
        with suppress(ValueError):
            if notation == PLAIN and "_" not in "".join(chunk):
                part[:] = list(map(float, chunk))
                if np.isfinite(part).all():
                    continue
        part[:] = [notation.read(value) for value in chunk]
    return numbers


def can_read(notation: Notation, cell: str) -> bool:
    try:
        notation.read(cell)
    except ValueError:
        return False
    return True


@cache
def candidate_notations(habit: Notation = PLAIN) -> Sequence[Notation]:
    """List every notation, those of the `habit` (how the rest of the file is spelled) first."""
    decimals = ".," if habit.decimal == "." else ",."
    orders = ("ymd", "mdy", "dmy", "time") if habit.dates == "mdy" else ("ymd", "dmy", "mdy", "time")
    return [*(Notation(decimal) for decimal in decimals), *(Notation(dates=order) for order in orders)]


def rival(notation: Notation) -> Notation | None:
    """Return the notation that may read the same cells as other numbers."""
    if not notation.dates:
        return Notation("," if notation.decimal == "." else ".")
    return Notation(dates={"dmy": "mdy", "mdy": "dmy"}[notation.dates]) if notation.dates in ("dmy", "mdy") else None


def _tally(numbers: NDArray[np.float64], counts: NDArray[np.int64], notation: Notation) -> Numbers:
    distinct, places = np.unique(numbers + 0.0, return_inverse=True)
    return Numbers(distinct, np.bincount(places, counts, len(distinct)).astype(np.int64), notation)


def guess_numbers(values: Sequence[str], counts: NDArray[np.int64], habit: Notation, check: Check) -> Numbers | None:
    """Read the cells in the first notation that suits them all, if there is one."""
    months = all(map(_MONTH_AND_YEAR.fullmatch, values)) and any(cell[0] == "0" for cell in values)
    for notation in [Notation(dates="ymd")] if months else candidate_notations(habit):
        with suppress(ValueError):
            numbers = read_all(values, notation, check)
            return None if unlike_units(values) else _tally(numbers, counts, notation if values else PLAIN)
    return None


def unlike_units(values: Sequence[str]) -> list[str]:
    """Return two cells that are not on one scale, if there are such: $5 and €5, or 12% and 0.5."""
    sample = values[:CHUNK]
    found = {unit: cell for cell in sample if not cell.isdigit() for unit in UNIT.findall(cell)}
    if "%" in found and (fraction := next(filter(_FRACTION.fullmatch, sample), None)):
        found[""] = fraction
    return [*found.values()][:2] if len(found) > 1 else []


def column_numbers(table: Table, column: Column, notation: Notation | None = None) -> Numbers:
    """Return a column's numbers or dates, read as its scale reads them or else as guessed.

    Cells that are no numbers are left out; `encode_values` is what refuses them.
    """
    values, counts = known_values(table, column)
    notation = notation or getattr(column.scale, "notation", None)
    if notation is None:
        if (guessed := guess_numbers(values, counts, PLAIN, lambda: None)) is not None:
            return guessed
        notation = likeliest_notation(values)
    try:
        return _tally(read_all(values, notation), counts, notation)
    except ValueError:
        numbers = np.array([notation.read(value) if can_read(notation, value) else nan for value in values])
        return _tally(numbers[numbers == numbers], counts[numbers == numbers], notation)


def likeliest_notation(values: Sequence[str], habit: Notation = PLAIN) -> Notation:
    """Return the notation that reads most of a sample of the cells."""
    sample = values[:: len(values) // 50 + 1]
    return max(candidate_notations(habit), key=lambda notation: sum(can_read(notation, cell) for cell in sample))


def ambiguity(values: Sequence[str], notation: Notation, in_order: bool = False) -> str | None:
    """Return a cell that the rival notation reads differently, provided that the rival reads them all.

    With `in_order`, a difference counts only if it puts the cells in another order.

    >>> ambiguity(["1,500", "2,000"], PLAIN), ambiguity(["1,500", "2,000"], PLAIN, in_order=True)
    ('1,500', None)
    """
    other = rival(notation)
    if other is None or all(map(str.isdigit, values)):
        return None
    try:
        theirs, ours = read_all(values, other), read_all(values, notation)
    except ValueError:
        return None
    if np.array_equal(ours, theirs) or (in_order and np.array_equal(_ranks(ours), _ranks(theirs))):
        return None
    return values[int(np.argmax(ours != theirs))]


def _ranks(numbers: NDArray[np.float64]) -> NDArray[np.intp]:
    return np.unique(numbers, return_inverse=True)[1]
