"""Guessing a column's scale from its cells."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import compress, pairwise
from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.errors import InputError
from goscl_gui.model.cuts import Numbers, distinct_cuts, quantile_cuts
from goscl_gui.model.notation import PLAIN, UNIT, Notation
from goscl_gui.model.own_lattice import MAX_ELEMENTS, OwnLattice
from goscl_gui.model.scales import (
    BLANKS,
    CROSSES,
    DENIALS,
    TICKS,
    Binary,
    Ignored,
    Interval,
    Nominal,
    Number,
    Ordinal,
    Scale,
    Subsets,
)
from goscl_gui.model.table import Column, Table

KINDS = ("binary", "ordinal", "number", "interval", "nominal", "set", "lattice", "ignore")
FEW_NUMBERS = 12
MAX_CATEGORIES = 500
"""Past this many distinct values, text is not guessed to be nominal."""

IDENTIFIER = re.compile(
    r"(?i:(?:.*[\W_])?(?:id|key|uuid|identifier)|names?|objects?|index|row|no\.?|nr\.?|#|unnamed: 0)|.*[a-z]I[dD]"
)
_CODE = re.compile(r"0\d\d+|\d{16,}")
_LETTER_MARKS = ({"y", "n", "yes", "no"}, {"t", "f", "true", "false"})
X_MARKS = frozenset("xX×")
_CHUNK = 20_000

Check = Callable[[], object]


class Doubt(str):
    """A note on cells that can be read in two ways."""


class Guess(NamedTuple):
    scale: Scale
    note: str = ""
    """What the user should be told about it, if anything."""


def known_values(table: Table, column: Column) -> tuple[list[str], NDArray[np.int64]]:
    """Return the distinct cells that occur and are not missing, and how many rows hold each."""
    counts = column.counts(table.height).astype(np.int64)
    known = counts > 0
    for start in range(0, len(known), _CHUNK):
        values = column.values[start : start + _CHUNK]
        for mark in table.missing.intersection(values):
            known[start + values.index(mark)] = False
    return list(compress(column.values, known.tolist())), counts[known]


def are_crosses(values: Collection[str]) -> bool:
    """Tell whether cells are all crosses and blanks. Single letters count only in pairs that belong together."""
    if len(values) > 40:
        return False
    marks = {value.strip().casefold() for value in values} - {"", ".", "-"}
    if marks & {"y", "n", "t", "f"}:
        return marks != {"f"} and any(marks <= family for family in _LETTER_MARKS)
    # Beside a tick an x may say no, and among gaps a ✗ may say yes.
    if opposes_tick_and_x(values) or (marks & DENIALS and not marks & CROSSES):
        return False
    return all(mark in CROSSES or mark in BLANKS for mark in marks)


def opposes_tick_and_x(values: Collection[str]) -> bool:
    return len(values) <= 40 and not TICKS.isdisjoint(values) and not X_MARKS.isdisjoint(values)


def read_all(values: Sequence[str], notation: Notation, check: Check = lambda: None) -> NDArray[np.float64]:
    """Read every cell, or raise ValueError."""
    numbers = np.empty(len(values))
    for start in range(0, len(values), _CHUNK):
        chunk, part = values[start : start + _CHUNK], numbers[start : start + _CHUNK]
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


def _guess_numbers(values: list[str], counts: NDArray[np.int64], habit: Notation, check: Check) -> Numbers | None:
    for notation in candidate_notations(habit):
        with suppress(ValueError):
            numbers = read_all(values, notation, check)
            # Dollars and euros are not on one scale.
            units = {unit for cell in values[:_CHUNK] if not cell.isdigit() for unit in UNIT.findall(cell)}
            return _tally(numbers, counts, notation if values else PLAIN) if len(units) < 2 else None
    return None


def column_numbers(table: Table, column: Column, notation: Notation | None = None) -> Numbers:
    """Return a column's numbers or dates, read as its scale reads them or else as guessed.

    Cells that are no numbers are left out; `encode_values` is what refuses them.
    """
    values, counts = known_values(table, column)
    notation = notation or getattr(column.scale, "notation", None)
    if notation is None:
        if (guessed := _guess_numbers(values, counts, PLAIN, lambda: None)) is not None:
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


def ambiguity(values: Sequence[str], notation: Notation) -> str | None:
    """Return a cell that the rival notation reads differently, provided that the rival reads them all."""
    other, example = rival(notation), None
    if other is None:
        return None
    try:
        for cell in values:
            if not cell.isdigit() and other.read(cell) != notation.read(cell):
                example = example or cell
    except ValueError:
        return None
    return example


def guess_scale(table: Table, column: Column) -> Scale:
    return guess(table, column).scale


def guess(table: Table, column: Column, habit: Notation = PLAIN, check: Check = lambda: None) -> Guess:
    """Guess a column's scale, and say what is worth knowing about the guess."""
    values, counts = known_values(table, column)
    if are_crosses(values):
        return Guess(Binary())
    distinct = len(values) == counts.sum()
    if distinct and len(values) > FEW_NUMBERS and IDENTIFIER.fullmatch(column.name):
        return Guess(Ignored(), "is left out, since it holds identifiers")
    numbers = None if are_codes(values) else _guess_numbers(values, counts, habit, check)
    if numbers is None:
        return _guess_text(values, int(counts.sum()), habit)
    return Guess(scale_of_numbers(numbers))


def are_codes(values: Sequence[str]) -> bool:
    """Tell whether cells are digits that a number would not keep: leading zeros, unlike 01 to 12, or over 15."""
    return any(_CODE.fullmatch(cell) for cell in values[:1000]) and all(map(str.isdigit, values))


def scale_of_numbers(numbers: Numbers) -> Scale:
    """Guess the scale of a column of numbers or dates."""
    few = len(numbers.values) <= FEW_NUMBERS
    upward = not numbers.notation.dates and (few or numbers.mostly_zero)
    cuts = distinct_cuts(numbers) if few else quantile_cuts(numbers)
    return Number(cuts, notation=numbers.notation) if upward else Interval(cuts, numbers.notation)


def _guess_text(values: list[str], filled: int, habit: Notation) -> Guess:
    many = len(values) > 2 * FEW_NUMBERS and 2 * len(values) > filled
    wordy = 2 < len(values) == filled and sum(map(len, values[:100])) > 40 * len(values[:100])
    notation, stray = likeliest_notation(values, habit), None
    sample = values[:: len(values) // 50 + 1]
    if len(values) > 3 and sum(can_read(notation, cell) for cell in sample) >= 0.75 * len(sample):
        stray = next((cell for cell in values if not can_read(notation, cell)), None)
    fault = f"“{stray}” is no {'date' if notation.dates else 'number'}"
    cause = f"{fault}. Correct it, or make it a missing-value mark"
    if many or wordy or len(values) > MAX_CATEGORIES:
        if stray is not None:
            return Guess(Ignored(), Doubt(f"is left out, since {cause}"))
        return Guess(Ignored(), f"is left out, since its {len(values):,} values look like identifiers or free text")
    scale = Nominal(ignore_case=_case_is_noise(values))
    if stray is not None:
        # Among a few values, one such as "5 or more" is often meant.
        if len(values) <= 4:
            return Guess(scale, f"is read as categories, since {fault}. If they have an order, make it ordinal")
        return Guess(scale, Doubt(f"is read as categories, since {cause}"))
    if len({value.casefold() for value in values}) == len(values):
        return Guess(scale)
    if scale.ignore_case:
        return Guess(scale, "has values that differ only by case, which count as one")
    return Guess(scale, "has codes that differ only by case, which are kept apart")


def _case_is_noise(values: Sequence[str]) -> bool:
    """Tell whether some values differ only by case, and all such are words: Red and RED, but not Aa and AA."""
    spellings: dict[str, list[str]] = {}
    for value in values:
        spellings.setdefault(value.casefold(), []).append(value)
    clashes = {key: group for key, group in spellings.items() if len(group) > 1}
    return bool(clashes) and all(
        (len(set(filter(str.isalpha, key))) > 2 or key in ("no", "ok", "on", "off", "all"))
        and all(word in (word.lower(), word.upper(), word.title()) for cell in group for word in cell.split())
        for key, group in clashes.items()
    )


def default_scale(table: Table, column: Column, kind: str, direction: str | None = None) -> Scale:
    """Return a scale of this kind to start from. It keeps what it can of the column's present scale."""
    present = column.scale
    if kind == "number" and direction not in (None, getattr(present, "direction", "up")):
        numbers, direction = column_numbers(table, column), str(direction)
        few = len(numbers.values) <= FEW_NUMBERS
        cuts = distinct_cuts(numbers, kind, direction) if few else quantile_cuts(numbers, direction=direction)
        return Number(cuts, direction, numbers.notation)
    if kind == present.kind:
        return present
    if kind in ("binary", "ignore"):
        return Binary() if kind == "binary" else Ignored()
    if isinstance(present, Number | Interval) and kind in ("number", "interval"):
        return (Number if kind == "number" else Interval)(present.cuts, notation=present.notation)
    if kind in ("number", "interval"):
        numbers = column_numbers(table, column)
        cuts = distinct_cuts(numbers) if len(numbers.values) <= FEW_NUMBERS else quantile_cuts(numbers)
        return (Number if kind == "number" else Interval)(cuts, notation=numbers.notation)
    values, _ = known_values(table, column)
    if kind in ("nominal", "set"):
        text = "".join(values[:1000])
        scale = Nominal() if kind == "nominal" else Subsets(separator=next((m for m in ";|,/+" if m in text), ";"))
        return replace(scale, ignore_case=_case_is_noise(values[:_CHUNK]))
    if len(values) > MAX_ELEMENTS - 2:
        raise InputError(
            f"column “{column.name}” has {len(values):,} values, too many to put in order. Choose another kind."
        )
    levels = [str(level) for level in present.levels] if isinstance(present, Ordinal) else order_levels(values)
    if kind == "ordinal":
        return Ordinal(tuple(levels) or ("low", "high"))
    if isinstance(present, Ordinal) and len(levels) > 1:
        return OwnLattice(tuple(pairwise(levels)))
    bottom, top = (next(name + "*" * n for n in range(MAX_ELEMENTS) if name + "*" * n not in levels) for name in _ENDS)
    return OwnLattice(tuple(p for level in levels for p in ((bottom, level), (level, top))) or ((bottom, top),))


_ENDS = ("any", "all")
_GRADES = (
    "none never xs tiny vlow very-low strongly-disagree poor unacc s low small short light cold rarely disagree fair "
    "acc m med medium mid moderate average neutral warm sometimes l high large big tall long heavy hot often good "
    "agree xl vhigh very-high vgood very-good strongly-agree huge excellent xxl always"
)
_RANKS = {word: rank for rank, word in enumerate(_GRADES.split())}


def order_levels(values: Sequence[str]) -> list[str]:
    """Put cells in a likely order, lowest first, with one spelling for each.

    >>> order_levels(["high", "Low", "medium", "low"]), order_levels(["10", "more", "2"])
    (['Low', 'medium', 'high'], ['2', '10', 'more'])
    """
    if _case_is_noise(values):
        values = list({value.casefold(): value for value in sorted(values, reverse=True)}.values())
    notation = likeliest_notation(values)

    def rank(value: str) -> tuple[int, float, list[str]]:
        if can_read(notation, value):
            return 0, notation.read(value), []
        natural = [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", value.casefold())]
        return 1, _RANKS.get(value.casefold().replace(" ", "-"), len(_RANKS)), natural

    return sorted(values, key=rank)
