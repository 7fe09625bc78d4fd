"""Guessing a column's scale from its cells."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from goscl_gui.model.cuts import Numbers, distinct_cuts, quantile_cuts
from goscl_gui.model.marks import are_crosses
from goscl_gui.model.notation import PLAIN, Notation
from goscl_gui.model.numerals import Check, can_read, guess_numbers, known_values, likeliest_notation
from goscl_gui.model.scales import (
    Binary,
    Ignored,
    Interval,
    Nominal,
    Number,
    Scale,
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


class Doubt(str):
    """A note on cells that can be read in two ways."""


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
    scale = Nominal(ignore_case=case_is_noise(values))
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


def case_is_noise(values: Sequence[str]) -> bool:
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
