"""The likely order of cells that are levels: numbers by their size, and words such as `low` by their meaning."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import inf

from goscl_gui.model.cells.bands import order_bands
from goscl_gui.model.cells.graded_words import likely_ranks, order_words
from goscl_gui.model.cells.letter_case import case_is_noise, one_spelling_each
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import likeliest_notation

_MOST_USUAL_LEVELS = 40
_LEADING_NUMBER = re.compile(r"\d{1,15}")
_NUMBERED = re.compile(r"(\d{1,2})(?:(?: ?[-–=:.)] ?| \(| )([^\W\d].*?)\)?)?")
_NO_ANSWER = re.compile(
    r"(?i)(?:i )?(?:don['’]?t|do not) know.*|(?:i['’]d |i )?(?:prefer|rather) not .*|no (?:opinion|answer|response)"
    r"|not applicable|does not apply|n/a|can['’]?t say|unknown|refused"
)
_NEUTRAL = re.compile(r"(?i)neutral|neither")
_UNSURE = re.compile(r"(?i)not sure|unsure|undecided")
_PADDED_DIGITS = 20


def split_off_unranked(values: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the cells that may be levels, and those that decline to give one.

    >>> split_off_unranked(["Agree", "Don't know"])
    (['Agree'], ["Don't know"])
    """
    unranked = list(filter(_NO_ANSWER.fullmatch, values))
    # "Not sure" is the middle of a scale that has no other.
    if any(map(_NEUTRAL.match, values)):
        unranked += filter(_UNSURE.fullmatch, values)
    unranked.sort()
    return [cell for cell in values if cell not in unranked], unranked


def usual_order(values: Sequence[str]) -> list[str] | None:
    """Put cells in order, with one spelling for each, if they are words or bands whose order everybody knows.

    >>> usual_order(["high", "Low", "low"]), usual_order(["2", "3 (best)", "1 (worst)"]), usual_order(["red", "blue"])
    (['Low', 'high'], ['1 (worst)', '2', '3 (best)'], None)
    """
    if len(values) > _MOST_USUAL_LEVELS:
        return None
    order = _usual_order(tuple(one_spelling_each(values)))
    return None if order is None else list(order)


@lru_cache(maxsize=1000)
def _usual_order(values: tuple[str, ...]) -> list[str] | None:
    # The questions of a survey have the same few answers.
    if len(values) < 2:
        return None
    return order_words(values) or order_bands(values) or _order_numbered(values)


def order_levels(values: Sequence[str]) -> list[str]:
    """Put any cells in a likely order, lowest first, with one spelling for each.

    >>> order_levels(["high", "odd", "Low", "medium", "low"]), order_levels(["10", "many", "2"])
    (['Low', 'medium', 'high', 'odd'], ['2', '10', 'many'])
    >>> order_levels(["Agree", "Neither agree nor disagree", "Disagree"])
    ['Disagree', 'Neither agree nor disagree', 'Agree']
    """
    if case_is_noise(values):
        values = one_spelling_each(values)
    ranked, unranked = split_off_unranked(values)
    usual = usual_order(ranked)
    if usual is not None and len(usual) == len(ranked):
        return usual + unranked
    notation = likeliest_notation(values)
    ranks = likely_ranks(values)

    def sort_key(value: str) -> tuple[bool, float, list[str]]:
        number = _number_in(value, notation)
        is_word = number is None
        return is_word, ranks.get(value, inf) if number is None else number, _natural_key(value)

    return sorted(values, key=sort_key)


def _order_numbered(values: Sequence[str]) -> list[str] | None:
    """Order the points of a rating whose ends have labels, or all of whose labels are graded words."""
    matches = [match for match in map(_NUMBERED.fullmatch, values) if match]
    matches.sort(key=lambda match: int(match[1]))
    if len({int(match[1]) for match in matches}) < len(values):
        return None
    labels = [match[2] for match in matches if match[2]]
    only_some_have_labels = matches[0][2] and matches[-1][2] and len(labels) < len(matches)
    if only_some_have_labels or (len(labels) > 1 and order_words(labels)):
        return [match[0] for match in matches]
    return None


def _number_in(value: str, notation: Notation) -> float | None:
    """Return the number that a cell is, or starts with."""
    if notation.can_read(value):
        return notation.read(value)
    if not notation.dates and (leading := _LEADING_NUMBER.match(value)):
        return int(leading.group())
    return None


def _natural_key(value: str) -> list[str]:
    """Sort by the alphabet, but `a2` before `a10`."""
    parts = re.split(r"(\d+)", value.casefold())
    return [part.zfill(_PADDED_DIGITS) if part.isdigit() else part for part in parts]
