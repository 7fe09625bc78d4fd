"""Reading a column's cells as numbers or dates, in whichever notation they are spelled."""

import re
from collections.abc import Sequence
from functools import cache
from math import isfinite, nan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import checkpoint
from goscl_gui.model.cells.centuries import with_century
from goscl_gui.model.cells.formatted_numbers import UNIT
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.texts import CHUNK, MANY, Texts, picked

_SAMPLE_SIZE = 50
_FEW_CELLS = 500
"""Python finds repeats among so many numbers faster than numpy starts to."""
_MOST_REPEATS = 4
"""Numbers that occur no more often, on average, are tallied by sorting all their occurrences."""
MAY_BE_NUMBER = re.compile(r"[-−–－\d]")
"""Is found in whatever some notation reads. Accounts write zero as a dash."""
_NO_UNITS = re.compile(r"[-+.,:/ 0-9]*+")
_FRACTION = re.compile(r"-?0?[.,]0*[1-9]\d*")
_PLURAL = re.compile(r"(?<=\w\w)s$")
_MONTH_DOT_YEAR = re.compile(r"(?:0[1-9]|1[0-2])\.(?:19|20)\d\d")


class Numbers(NamedTuple):
    """A column's distinct numbers, ascending, and how many rows hold each."""

    values: NDArray[np.float64]
    counts: NDArray[np.int64]
    notation: Notation = PLAIN

    @property
    def mostly_zero(self) -> bool:
        """Whether more than half of the rows hold the number 0."""
        return not self.notation.dates and 2 * self.counts[self.values == 0].sum() > self.counts.sum()


def read_all(values: Sequence[str], notation: Notation) -> NDArray[np.float64]:
    """Read every cell, or raise ValueError."""
    if isinstance(values, tuple) and len(values) <= CHUNK:
        return _read_chunk(values, notation)
    if not isinstance(values, Texts):
        return _read_each(values, notation)
    numbers = values.readings.get(notation)
    if numbers is None:
        numbers = _read_many(values, notation)
    elif len(unread := np.flatnonzero(np.isnan(numbers))):
        numbers = numbers.copy()
        numbers[unread] = _read_each(picked(values, unread), notation)
    values.readings[notation] = numbers
    return numbers


def _read_many(values: Texts, notation: Notation) -> NDArray[np.float64]:
    if len(values) < MANY:
        return _read_each(values, notation)
    # A sample refuses most notations at once.
    _read_each(spread_sample(values), notation)
    from goscl_gui.model.bulk.arrow_numbers import read_at_once
    from goscl_gui.model.bulk.threads import on_threads

    parts = [part for _, part in values.parts()]
    read = cache(notation.read)
    found = on_threads(lambda part: read_at_once(part, notation, read), parts)
    pairs = zip(parts, found, strict=True)
    return np.concatenate([_read_each(part, notation) if numbers is None else numbers for part, numbers in pairs])


def _read_each(values: Sequence[str], notation: Notation) -> NDArray[np.float64]:
    numbers = np.empty(len(values))
    for start in range(0, len(values), CHUNK):
        checkpoint()
        numbers[start : start + CHUNK] = _read_chunk(values[start : start + CHUNK], notation)
    return numbers


def _read_chunk(cells: Sequence[str], notation: Notation) -> NDArray[np.float64]:
    # `float` alone is several times as fast, and reads the same but for underscores, NaN and infinity.
    if not notation.dates and notation.decimal == "." and "_" not in "".join(cells):
        try:
            numbers = list(map(float, cells))
        except ValueError:
            pass
        else:
            if isfinite(sum(numbers)):
                return np.array(numbers, np.float64)
    return np.fromiter(map(notation.read, cells), np.float64, len(cells))


def guess_numbers(cells: KnownCells, habit: Notation = PLAIN) -> Numbers | None:
    """Read the cells in the first notation that suits them all, if there is one."""
    values = cells.values
    if values and not MAY_BE_NUMBER.search(values[0]):
        return None
    # 02.2021 would pass for a number, but for its leading zero.
    are_months = all(map(_MONTH_DOT_YEAR.fullmatch, values)) and any(cell.startswith("0") for cell in values)
    for notation in [Notation(dates="ymd")] if are_months else candidate_notations(habit):
        try:
            numbers = read_all(values, notation)
        except ValueError:
            continue
        if unlike_units(values):
            return None
        if notation.dates and (dated := with_century(values, notation)) != notation:
            return read_numbers(cells, dated)
        return _tally(numbers, cells.counts, notation if values else PLAIN)
    return None


def read_numbers(cells: KnownCells, notation: Notation | None) -> Numbers:
    """Read the cells in a notation or, with none, as guessed. Cells that are no numbers are left out."""
    if notation is None:
        if (guessed := guess_numbers(cells)) is not None:
            return guessed
        notation = likeliest_notation(cells.values)
    try:
        return _tally(read_all(cells.values, notation), cells.counts, notation)
    except ValueError:
        numbers = np.array([notation.read(cell) if notation.can_read(cell) else nan for cell in cells.values])
        is_number = ~np.isnan(numbers)
        return _tally(numbers[is_number], cells.counts[is_number], notation)


def _tally(numbers: NDArray[np.float64], counts: NDArray[np.int64], notation: Notation) -> Numbers:
    """Add up the counts of cells that spell one number, as 2 and 2.0 do."""
    few = set(numbers.tolist()) if len(numbers) <= _FEW_CELLS else None
    if few is None or 0 in few:
        numbers = numbers + 0.0  # This turns −0.0 into 0.0.
    if few is not None and len(few) == len(numbers):
        order = numbers.argsort()
        return Numbers(numbers[order], counts[order], notation)
    if counts.sum() <= _MOST_REPEATS * len(numbers) and counts.all():
        distinct, times = np.unique(numbers.repeat(counts), return_counts=True)
        return Numbers(distinct, times, notation)
    distinct, places = np.unique(numbers, return_inverse=True)
    return Numbers(distinct, np.bincount(places, counts, len(distinct)).astype(np.int64), notation)


@cache
def candidate_notations(habit: Notation = PLAIN) -> Sequence[Notation]:
    """List every notation, those of the `habit` (how the rest of the file is spelled) first."""
    decimals = (".", ",") if habit.decimal == "." else (",", ".")
    orders = ("ymd", "mdy", "dmy", "time") if habit.dates == "mdy" else ("ymd", "dmy", "mdy", "time")
    return [Notation(decimal) for decimal in decimals] + [
        Notation(dates=order, years_from=habit.years_from) for order in orders
    ]


def spread_sample(values: Sequence[str]) -> Sequence[str]:
    """Return a few dozen cells, taken evenly from all over a column."""
    return values[:: len(values) // _SAMPLE_SIZE + 1]


def likeliest_notation(values: Sequence[str], habit: Notation = PLAIN) -> Notation:
    """Return the notation that reads most of a sample of the cells."""
    sample = list(filter(MAY_BE_NUMBER.search, spread_sample(values)))
    notations = candidate_notations(habit)
    if all(map(notations[0].can_read, sample)):
        return notations[0]
    return max(notations, key=lambda notation: sum(map(notation.can_read, sample)))


def unlike_units(values: Sequence[str]) -> list[str]:
    """Return two cells that are not in one unit, if there are such: $5 and €5, or 12% and 0.5."""
    sample = values[:CHUNK]
    if _NO_UNITS.fullmatch("".join(sample)):
        return []
    units = ((unit.strip(), cell) for cell in sample if not cell.isdigit() for unit in UNIT.findall(cell))
    cell_of_unit = {_PLURAL.sub("", unit): cell for unit, cell in units}
    examples = list(cell_of_unit.values())
    if "%" in cell_of_unit and (fraction := next(filter(_FRACTION.fullmatch, sample), None)):
        examples.append(fraction)
    return examples[:2] if len(examples) > 1 else []


def ambiguous_cell(values: Sequence[str], notation: Notation, in_order: bool = False) -> str | None:
    """Return a cell that the rival notation reads differently, provided that the rival reads them all.

    With `in_order`, a difference counts only if it puts the cells in another order.

    >>> ambiguous_cell(["1,500", "2,000"], PLAIN), ambiguous_cell(["1,500", "2,000"], PLAIN, in_order=True)
    ('1,500', None)
    """
    rival = notation.rival
    if rival is None or all(map(str.isdigit, values)):
        return None
    try:
        theirs = read_all(values, rival)
        ours = read_all(values, notation)
    except ValueError:
        return None
    if np.array_equal(ours, theirs) or (in_order and np.array_equal(_ranks(ours), _ranks(theirs))):
        return None
    return values[int(np.argmax(ours != theirs))]


def _ranks(numbers: NDArray[np.float64]) -> NDArray[np.intp]:
    _, ranks = np.unique(numbers, return_inverse=True)
    return ranks
