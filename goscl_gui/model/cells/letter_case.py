"""Cells that differ only by case: one word typed in two ways, or two codes."""

from collections.abc import Iterable, Sequence

_SHORT_WORDS = frozenset({"no", "ok", "on", "off", "all", "ja", "ne", "si", "sí"})
_MOST_CODE_LETTERS = 2
"""Codes such as AaBb have few distinct letters. What has more is a word."""


def case_clashes(values: Sequence[str]) -> dict[str, list[str]]:
    """Return the groups of cells that differ only by case, under the text that they fold to."""
    spellings: dict[str, list[str]] = {}
    for value in values:
        spellings.setdefault(value.casefold(), []).append(value)
    return {folded: group for folded, group in spellings.items() if len(group) > 1}


def case_is_noise(values: Sequence[str]) -> bool:
    """Tell whether some cells differ only by case, and do so as words do.

    >>> case_is_noise(["Red", "RED"]), case_is_noise(["Aa", "AA"]), case_is_noise(["red", "blue"])
    (True, False, False)
    """
    clashes = case_clashes(values)
    words = (word for group in clashes.values() for cell in group for word in cell.split())
    return all(map(_has_usual_case, words)) and any(map(_is_word, clashes))


def one_spelling_each(values: Iterable[str]) -> list[str]:
    """Of cells that differ only by case keep the first in sorted order, so that the order of rows does not matter."""
    return list({value.casefold(): value for value in sorted(values, reverse=True)}.values())


def _has_usual_case(word: str) -> bool:
    return word in (word.lower(), word.upper(), word.title(), word.capitalize())


def _is_word(folded: str) -> bool:
    return len(set(filter(str.isalpha, folded))) > _MOST_CODE_LETTERS or folded in _SHORT_WORDS
