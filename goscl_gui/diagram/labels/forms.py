"""The wording of labels: for each, a few forms from the most complete to the smallest."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Flags
from goscl_gui.diagram.contents import Contents, Listing
from goscl_gui.diagram.labels.lines import ATTRIBUTE, COUNT, OBJECT, Line, Measure, shortened
from goscl_gui.wording import counted

FORMS = 4
"""How many forms each label has. Later ones may repeat earlier ones."""

Form = tuple[Line, ...]


class _Limit(NamedTuple):
    """How many names a form lists at most, and how wide each may be."""

    names: int
    width: float


_WIDE = 260.0
_SMALL_LIMITS = (_Limit(1, 160.0), _Limit(1, 110.0))
_STEP_LIMITS = (_Limit(2, _WIDE), _Limit(1, _WIDE), *_SMALL_LIMITS)
_FEW_OBJECTS = 50
"""The objects of a table with up to so many are always named."""


def labelled(contents: Contents, mode: str) -> dict[str, Flags]:
    """Flag the nodes that have a label of each kind."""
    diagram = contents.diagram
    if mode == "none":
        return {}
    if mode == "full":
        return {ATTRIBUTE: np.diff(diagram.intents.starts) > 0, OBJECT: diagram.supports > 0}
    has_new_condition = np.diff(contents.new.starts) > 0
    if mode == "counts":
        return {ATTRIBUTE: has_new_condition, COUNT: np.ones(len(diagram), np.bool_)}
    return {ATTRIBUTE: has_new_condition, OBJECT: contents.own_counts > 0}


class Wording:
    """Words the labels of one scene. `detail` is 1 for the diagram as it is printed, and follows the zoom."""

    def __init__(self, contents: Contents, mode: str, lines: int, detail: float, measure: Measure) -> None:
        self._contents = contents
        self._is_full = mode == "full"
        self._detail = detail
        self._measure = measure
        self._fit = cache(partial(shortened, measure=measure))
        # Zooming in widens names with the distance between nodes, and lengthens lists with the area.
        growth = max(detail, 1)
        self._most_names = round(lines * growth**2)
        self._limits = (_Limit(self._most_names, _WIDE * growth), _Limit(self._most_names // 2, _WIDE), *_SMALL_LIMITS)

    def forms(self, node: int, kind: str) -> tuple[Form, ...]:
        """Return the forms of a node's label of some kind."""
        if kind == COUNT:
            line = self._fit(f"{int(self._contents.diagram.supports[node]):,}", kind, _WIDE)
            return ((line,),) * FORMS
        if kind == ATTRIBUTE:
            return self._forms(self._contents.conditions(node, self._is_full), kind, self._limits)
        return self._object_forms(node)

    def step(self, upper: int, node: int) -> tuple[Form, ...]:
        """Return the forms of a label that says what a node adds to one above it."""
        added = self._contents.added(upper, node)
        return self._forms(Listing([f"+ {name}" for name in added.names], added.total), ATTRIBUTE, _STEP_LIMITS)

    def _object_forms(self, node: int) -> tuple[Form, ...]:
        contents = self._contents
        listing = contents.objects(node, self._is_full)
        support = int(contents.diagram.supports[node])
        # In a part of a lattice, how many objects no lower node has says only what happens to be hidden.
        count = listing.total if contents.diagram.is_whole else support
        # The plus sign says that the node has the objects of lower nodes too.
        plus = "+" if count < support else ""
        tally = (self._note(plus + counted(count, "object"), OBJECT),)

        if self._is_dull(listing.names, listing.total if contents.has_object[node] else count):
            return (tally,) * FORMS
        *larger, smallest = self._forms(listing, OBJECT, self._limits)
        return (*larger, tally if listing.total > 1 else smallest)

    def _is_dull(self, names: list[str], count: int) -> bool:
        """Tell whether a few of so many objects' names would say less than their number does."""
        if len(self._contents.diagram.context.objects) <= _FEW_OBJECTS:
            return False
        if all(name.isdecimal() for name in names):
            # Numbers are listed only for a user who has zoomed in far enough to see them all.
            return self._detail <= 1 or count > self._most_names
        if self._detail < 1:
            return count > self._most_names // 2 + 1
        return count > 2 * self._most_names

    def _forms(self, listing: Listing, kind: str, limits: tuple[_Limit, ...]) -> tuple[Form, ...]:
        return tuple(self._form(listing, kind, limit) for limit in limits)

    def _form(self, listing: Listing, kind: str, limit: _Limit) -> Form:
        # One name over the limit is listed too, since "+1 more" would take the very line that it needs.
        is_short = listing.total <= limit.names + 1
        names = listing.names if is_short else listing.names[: max(limit.names, 1)]
        lines = [self._fit(name, kind, limit.width) for name in names]
        if len(names) < listing.total:
            lines.append(self._note(f"+{listing.total - len(names):,} more", kind))
        return tuple(lines)

    def _note(self, text: str, kind: str) -> Line:
        return Line(text, self._measure(text, kind), is_note=True)
