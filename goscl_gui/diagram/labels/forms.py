"""The wording of labels: for each, a few forms from the most complete to the smallest."""

from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.contents import Contents, Listing
from goscl_gui.diagram.labels.lines import ATTRIBUTE, COUNT, OBJECT, Line, Measure, shortened
from goscl_gui.wording import counted

FORMS = 4

_WIDE, _NARROW, _NARROWEST = 260.0, 160.0, 110.0
_FEW_OBJECTS = 50


Form = tuple[Line, ...]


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
