"""The wording of labels: for each, a few forms from the most complete to the smallest."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.contents import Contents, Listing
from goscl_gui.wording import counted

ATTRIBUTE, OBJECT, COUNT = "attribute", "object", "count"
TEXT_SIZE, LINE_HEIGHT = 13.0, 16.0
FORMS = 4

Measure = Callable[[str, str], float]
"""The width of a line in a label of some kind, at TEXT_SIZE."""

_WIDE, _NARROW, _NARROWEST = 260.0, 160.0, 110.0
_MOST_LETTERS = 200
_FEW_OBJECTS = 50
_CONDITION = re.compile("(.+?)( [=≥≤<] )(.+)")
_UNPRINTABLE = re.compile("[\\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class Line(NamedTuple):
    text: str
    width: float
    is_note: bool = False
    """Whether it counts names instead of being one."""


Form = tuple[Line, ...]


def one_line(text: str) -> str:
    """Return a name with nothing in it that breaks a line or a file.

    >>> one_line(" two\\r\\nlines\\x00")
    'two lines'
    """
    return _UNPRINTABLE.sub(" ", text).strip()


def labelled(contents: Contents, mode: str) -> dict[str, NDArray[np.bool_]]:
    """Flag the nodes that have a label of each kind."""
    diagram = contents.diagram
    if mode == "none":
        return {}
    if mode == "full":
        return {ATTRIBUTE: np.diff(diagram.intents.starts) > 0, OBJECT: diagram.supports > 0}
    below = {COUNT: np.ones(len(diagram), np.bool_)} if mode == "counts" else {OBJECT: contents.own_counts > 0}
    return {ATTRIBUTE: np.diff(contents.new.starts) > 0} | below


class Wording:
    """`detail` is 1 for the diagram as it is printed, and grows as the user zooms in."""

    def __init__(self, contents: Contents, mode: str, lines: int, detail: float, measure: Measure) -> None:
        self._contents, self._full, self._detail = contents, mode == "full", max(detail, 1)
        self._lines, self._measure = round(lines * self._detail**2), measure
        self._is_tight = detail < 1
        self._fit = cache(partial(shortened, measure=measure))

    def forms(self, node: int, kind: str) -> tuple[Form, ...]:
        """Return FORMS forms, of which later ones may repeat earlier ones."""
        contents = self._contents
        support = int(contents.diagram.supports[node])
        if kind == COUNT:
            return ((self._fit(f"{support:,}", kind, _WIDE),),) * FORMS
        listing = (contents.conditions if kind == ATTRIBUTE else contents.objects)(node, self._full)
        shapes = (self._lines, _WIDE * self._detail), (self._lines // 2, _WIDE), (1, _NARROW), (1, _NARROWEST)
        if kind == ATTRIBUTE:
            return tuple(self._form(listing, kind, lines, width) for lines, width in shapes)
        # In a part of a lattice, how many objects no lower node has says only what happens to be hidden.
        count = listing.total if contents.diagram.is_whole else support
        # The plus sign says that the node has the objects of lower nodes too.
        tally = (self._note("+" * (count < support) + counted(count, "object"), kind),)
        if self._is_dull(listing.names, listing.total if contents.has_object[node] else count):
            return (tally,) * FORMS
        forms = [self._form(listing, kind, lines, width) for lines, width in shapes]
        return (*forms[:-1], tally if listing.total > 1 else forms[-1])

    def step(self, upper: int, node: int) -> tuple[Form, ...]:
        """Return the forms of a label that says what a node adds to one above it."""
        names, total = self._contents.added(upper, node)
        listing = Listing([f"+ {name}" for name in names], total)
        shapes = (2, _WIDE), (1, _WIDE), (1, _NARROW), (1, _NARROWEST)
        return tuple(self._form(listing, ATTRIBUTE, lines, width) for lines, width in shapes)

    def _is_dull(self, names: list[str], count: int) -> bool:
        """Tell whether a few of so many objects' names would say less than their number does."""
        if len(self._contents.diagram.context.objects) <= _FEW_OBJECTS:
            return False
        if all(map(str.isdecimal, names)):
            return self._detail == 1 or count > self._lines
        return count > (self._lines // 2 + 1 if self._is_tight else 2 * self._lines)

    def _form(self, listing: Listing, kind: str, most: int, width: float) -> Form:
        # "+1 more" would take the very line that the last name needs.
        names = listing.names[: listing.total if listing.total <= most + 1 else max(most, 1)]
        lines = tuple(self._fit(name, kind, width) for name in names)
        rest = listing.total - len(names)
        return (*lines, self._note(f"+{rest:,} more", kind)) if rest else lines

    def _note(self, text: str, kind: str) -> Line:
        return Line(text, self._measure(text, kind), True)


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
