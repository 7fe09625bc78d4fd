"""One line of a label: its kinds, its size, and how a name is fitted into it."""

import re
from collections.abc import Callable
from typing import NamedTuple

ATTRIBUTE, OBJECT, COUNT = "attribute", "object", "count"
TEXT_SIZE, LINE_HEIGHT = 13.0, 16.0

Measure = Callable[[str, str], float]
"""The width of a line in a label of some kind, at TEXT_SIZE."""
_MOST_LETTERS = 200
_CONDITION = re.compile("(.+?)( [=≥≤<] )(.+)")
_UNPRINTABLE = re.compile("[\\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class Line(NamedTuple):
    text: str
    width: float
    is_note: bool = False
    """Whether it counts names instead of being one."""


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
    text = whole = one_line(name) or "(no name)"
    parts = _CONDITION.fullmatch(whole) if kind == ATTRIBUTE and len(whole) <= _MOST_LETTERS else None
    kept = min(len(whole), _MOST_LETTERS)
    while True:
        if parts and kept < len(whole):
            value = min(len(parts[3]), max(kept - 6, (kept - 3) // 2, 1), max(kept - 3 - len(parts[1]), 12))
            text = _start(parts[1], kept - 3 - value) + parts[2] + _start(parts[3], value)
        elif kept < len(whole):
            text = _start(whole, (kept + 1) // 2) + whole[-(kept // 2) :].lstrip()
        found = measure(text, kind)
        if found <= width or kept <= 2:
            return Line(text, found)
        kept = max(2, min(kept - 1, int(kept * width / found)))


def _start(text: str, letters: int) -> str:
    return text if letters >= len(text) else text[: max(letters, 1)].rstrip() + "…"
