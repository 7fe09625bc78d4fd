"""The likely order of cells that are levels: numbers by their size, and words such as `low` by their meaning."""

import re
from collections.abc import Sequence

from goscl_gui.model.cells.letter_case import case_is_noise, one_spelling_each
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import likeliest_notation

_GRADES = (
    "none never xs tiny vlow very-low strongly-disagree very-dissatisfied very-unlikely very-poor very-bad poor bad "
    "unacc s low small short light cold rarely disagree dissatisfied unlikely somewhat-disagree somewhat-dissatisfied "
    "fair acc m med medium mid moderate average neutral neither undecided warm sometimes somewhat-agree "
    "somewhat-satisfied l high large big tall long heavy hot often good agree satisfied likely xl vhigh very-high "
    "vgood very-good very-often strongly-agree very-satisfied very-likely huge excellent xxl always"
)
"""Words for degrees, lowest first, with hyphens for their spaces."""
_RANK_OF_GRADE = {grade: rank for rank, grade in enumerate(_GRADES.split())}
_LEADING_NUMBER = re.compile(r"\d{1,15}")
_PADDED_DIGITS = 20


def order_levels(values: Sequence[str]) -> list[str]:
    """Put cells in a likely order, lowest first, with one spelling for each.

    >>> order_levels(["high", "Low", "medium", "low"]), order_levels(["10", "more", "2"])
    (['Low', 'medium', 'high'], ['2', '10', 'more'])
    >>> order_levels(["Agree", "Neither agree nor disagree", "Disagree"]), order_levels(["2", "3 (best)", "1 (worst)"])
    (['Disagree', 'Neither agree nor disagree', 'Agree'], ['1 (worst)', '2', '3 (best)'])
    """
    if case_is_noise(values):
        values = one_spelling_each(values)
    notation = likeliest_notation(values)

    def sort_key(value: str) -> tuple[bool, float, list[str]]:
        number = _number_in(value, notation)
        is_word = number is None
        return is_word, _rank_of_word(value) if number is None else number, _natural_key(value)

    return sorted(values, key=sort_key)


def _number_in(value: str, notation: Notation) -> float | None:
    """Return the number that a cell is, or starts with."""
    if notation.can_read(value):
        return notation.read(value)
    if not notation.dates and (leading := _LEADING_NUMBER.match(value)):
        return int(leading.group())
    return None


def _rank_of_word(value: str) -> int:
    """Rank a grade by its meaning, and any other word after all grades."""
    words = value.casefold().split()
    grade = "neither" if words[:1] == ["neither"] else "-".join(words)
    return _RANK_OF_GRADE.get(grade, len(_RANK_OF_GRADE))


def _natural_key(value: str) -> list[str]:
    """Sort by the alphabet, but `a2` before `a10`."""
    parts = re.split(r"(\d+)", value.casefold())
    return [part.zfill(_PADDED_DIGITS) if part.isdigit() else part for part in parts]
