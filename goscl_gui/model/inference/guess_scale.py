"""Guessing a column's scale from its cells."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from goscl_gui.model.cells.cuts import FEW_NUMBERS, Numbers, distinct_cuts, quantile_cuts
from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.cells.numerals import (
    Check,
    can_read,
    guess_numbers,
    known_values,
    likeliest_notation,
    rival,
    unlike_units,
)
from goscl_gui.model.inference.doubt import Doubt
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table

KINDS = ("binary", "ordinal", "number", "interval", "nominal", "set", "lattice", "ignore")
MAX_CATEGORIES = 500
"""Past this many distinct values, text is not guessed to be nominal."""

IDENTIFIER = re.compile(
    r"(?i:(?:.*[\W_])?(?:id|key|uuid|identifier)|names?|objects?|index|row|no\.?|nr\.?|#|unnamed: 0)|.*[a-z]I[dD]"
)
_CODE = re.compile(r"0\d\d+|\d{16,}")
_NUMBER_FIRST = re.compile(r"[-+<>≤≥~]? ?\d")
_SHORT_WORDS = frozenset({"no", "ok", "on", "off", "all", "ja", "ne", "si", "sí"})


class Guess(NamedTuple):
    scale: Scale
    note: str = ""
    """What the user should be told about it, if anything."""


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
    numbers = None if are_codes(values) else guess_numbers(values, counts, habit, check)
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


def _guess_text(values: Sequence[str], filled: int, habit: Notation) -> Guess:
    many = len(values) > MAX_CATEGORIES or (len(values) > 2 * FEW_NUMBERS and 2 * len(values) > filled)
    wordy = 2 < len(values) == filled and sum(map(len, values[:100])) > 40 * len(values[:100])
    fault = _why_not_numbers(values, habit, many)
    if many or wordy:
        cause = fault or f"its {len(values):,} values look like identifiers or free text"
        return Guess(Ignored(), type(fault)(f"is left out, since {cause}"))
    scale = Nominal(ignore_case=case_is_noise(values))
    if fault:
        return Guess(scale, type(fault)(f"is read as categories, since {fault}"))
    if listed := _list_among(values):
        return Guess(scale, f"is read as categories. If “{listed[:60]}” is several answers, make it a set")
    if scale.ignore_case:
        return Guess(scale, "has values that differ only by case, which count as one")
    if clashes := _case_clashes(values):
        one, other, *_ = next(iter(clashes.values()))
        remedy = "If they are one, ignore case in the scale editor, or give it ignore_case = true in a schema"
        return Guess(scale, Doubt(f"keeps “{one}” and “{other}” apart, as codes that differ by case. {remedy}"))
    return Guess(scale)


def _why_not_numbers(values: Sequence[str], habit: Notation, many: bool) -> str:
    """Say what keeps cells that look like numbers or dates from being read so. It is a Doubt if that seems a fault."""
    notation, sample = likeliest_notation(values, habit), values[:: len(values) // 50 + 1]
    read = [cell for cell in sample if can_read(notation, cell)]
    if len(read) == len(sample) and (unlike := unlike_units(values)):
        return Doubt(f"“{unlike[0]}” and “{unlike[1]}” are not in one unit. Write them alike")
    strays = len(sample) - len(read)
    # The numbers of tickets or parts are whole, and a good many of them have letters too.
    if len(values) < 4 or (many and strays > 3 and all(map(str.isdigit, read))):
        return ""
    stray = next((cell for cell in values if not can_read(notation, cell)), None)
    if stray is None:
        return ""
    if read and (other := rival(notation)) and can_read(other, stray):
        own = next((cell for cell in read if not can_read(other, cell)), read[0])
        return Doubt(f"“{own}” and “{stray}” are spelled in two ways. Write them alike")
    fault = f"“{stray[:60]}” is no {'date' if notation.dates else 'number'}"
    # Among a few values, one such as "5 or more" is often meant.
    if 4 * strays <= len(sample) > 4:
        return Doubt(f"{fault}. Correct it, or make it a missing-value mark")
    wordy = sum(cell not in read and not _NUMBER_FIRST.match(cell) for cell in sample)
    return f"{fault}. If they have an order, make it ordinal" if not many and 4 * wordy <= len(sample) else ""


def _list_among(values: Sequence[str]) -> str | None:
    """Return a cell that lists values which also occur alone, as the answers to a multiple choice do."""
    alone = set(values)
    lists = (cell for cell in values if ";" in cell or ", " in cell)
    return next((cell for cell in lists if not alone.isdisjoint(re.split(r"; ?|, ", cell))), None)


def _case_clashes(values: Sequence[str]) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for value in values:
        spellings.setdefault(value.casefold(), []).append(value)
    return {key: group for key, group in spellings.items() if len(group) > 1}


def case_is_noise(values: Sequence[str]) -> bool:
    """Tell whether some values differ only by case as words do: Red and RED, but not Aa and AA."""
    clashes = _case_clashes(values)
    words = (word for group in clashes.values() for cell in group for word in cell.split())
    return all(word in (word.lower(), word.upper(), word.title(), word.capitalize()) for word in words) and any(
        len(set(filter(str.isalpha, key))) > 2 or key in _SHORT_WORDS for key in clashes
    )
