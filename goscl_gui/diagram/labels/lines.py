"""One line of a label: its kinds, its size, and how a name is fitted into it."""

import re
from collections.abc import Callable
from typing import NamedTuple

ATTRIBUTE = "attribute"
OBJECT = "object"
COUNT = "count"
OUTCOME = "outcome"
"""The kinds of label."""
BOLD = "bold"
"""In place of a kind, this asks a `Measure` for bold text."""

TEXT_SIZE = 13.0
LINE_HEIGHT = 16.0

FLUSH_LEFT, CENTRED, FLUSH_RIGHT = 0.0, 0.5, 1.0
"""An alignment is the share of the spare width that lies to the left of a line."""

Measure = Callable[[str, str], float]
"""The width of a line in a label of some kind, at TEXT_SIZE."""

_MOST_LETTERS = 200
_LEAST_LETTERS = 2
_CONDITION = re.compile("(?P<column>.+?)(?P<sign> [=≥≤<] )(?P<value>.+)")
_COLUMN_LETTERS = 3
_VALUE_LETTERS = 12
"""A shortened condition tries to keep so many letters of its column's name, and of its value."""
_UNPRINTABLE = re.compile("[\\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class Line(NamedTuple):
    """A line of a label, with its width at TEXT_SIZE."""

    text: str
    width: float
    is_note: bool = False
    """Whether it counts names instead of being one."""
    is_figure: bool = False
    """Whether it is the outcome's figure, which is bold."""
    is_continued: bool = False
    """Whether its name goes on in the next line."""


def one_line(text: str) -> str:
    """Return a name with nothing in it that breaks a line or a file.

    >>> one_line(" two\\r\\nlines\\x00")
    'two lines'
    """
    return _UNPRINTABLE.sub(" ", text).strip()


def shortened(name: str, kind: str, width: float, measure: Measure) -> Line:
    """Fit a name into a width by leaving out its middle. A condition keeps its sign.

    >>> shortened("body mass ≥ 4000", ATTRIBUTE, 11, lambda text, kind: len(text)).text
    'bod… ≥ 4000'
    """
    whole = one_line(name) or "(no name)"
    letters = min(len(whole), _MOST_LETTERS)
    while True:
        text = whole if letters == len(whole) else _cut(whole, kind, letters)
        found = measure(text, kind)
        if found <= width or letters <= _LEAST_LETTERS:
            return Line(text, found)
        in_proportion = int(letters * width / found)
        letters = max(_LEAST_LETTERS, min(letters - 1, in_proportion))


def _cut(text: str, kind: str, letters: int) -> str:
    """Keep about so many letters of a longer text."""
    condition = _CONDITION.fullmatch(text) if kind == ATTRIBUTE and len(text) <= _MOST_LETTERS else None
    if condition is None:
        end = letters // 2
        return _beginning(text, letters - end) + text[-end:].lstrip()

    column, sign, value = condition.groups()
    shared = letters - len(sign)
    # The value leaves the column its first few letters. It takes more than its own few only if the column is whole.
    leaving_column_start = max(shared - _COLUMN_LETTERS, shared // 2, 1)
    leaving_column_whole = max(shared - len(column), _VALUE_LETTERS)
    for_value = min(len(value), leaving_column_start, leaving_column_whole)
    return _beginning(column, shared - for_value) + sign + _beginning(value, for_value)


def _beginning(text: str, letters: int) -> str:
    if letters >= len(text):
        return text
    return text[: max(letters, 1)].rstrip() + "…"
