"""The wording of labels: for each, a few forms from the most complete to the smallest."""

from functools import cache, partial
from math import inf
from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.outcomes.outcome import Figures
from goscl_gui.arrays import Flags
from goscl_gui.diagram.contents import Contents, Listing
from goscl_gui.diagram.labels.lines import ATTRIBUTE, BOLD, COUNT, OBJECT, OUTCOME, Line, Measure, one_line, shortened
from goscl_gui.diagram.labels.wrapping import halves, wrapped
from goscl_gui.wording import OBJECTS, counted_as

FORMS = 6
"""How many forms each label has. Later ones may repeat earlier ones."""
COMPLETE_FORMS = 3
"""The first so many say the same, on fewer lines or on shorter ones."""

Form = tuple[Line, ...]


class _Limit(NamedTuple):
    """How many names a form lists at most, and how wide each line may be."""

    names: int
    width: float
    lines_per_name: int = 1
    folds: int = 1
    """On how many lines a name that would fit may be put, to make the label narrow."""


_WIDE = 200.0
_LINES_PER_NAME = 3
_NARROW = 72.0
"""A name up to this width is never folded."""
_SMALL_LIMITS = (_Limit(1, 160.0), _Limit(1, 110.0))
_FEW_OBJECTS = 50
"""The objects of a table with up to so many are always named."""


def labelled(contents: Contents, mode: str, figures: Figures | None = None) -> dict[str, Flags]:
    """Flag the nodes that have a label of each kind. An outcome's figure heads the label below its node."""
    by_kind = _labelled(contents, mode)
    if figures is not None:
        below = next((kind for kind in by_kind if kind != ATTRIBUTE), OUTCOME)
        by_kind[below] = by_kind.get(below, False) | (contents.diagram.supports > 0)
    return by_kind


def _labelled(contents: Contents, mode: str) -> dict[str, Flags]:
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

    def __init__(
        self,
        contents: Contents,
        mode: str,
        lines: int,
        detail: float,
        measure: Measure,
        figures: Figures | None = None,
        noun: str = OBJECTS,
    ) -> None:
        self._noun = noun
        self._figures = figures
        self._contents = contents
        self._is_full = mode == "full"
        self._detail = detail
        self._measure = measure
        self._fit = cache(partial(shortened, measure=measure))
        # Zooming in widens names with the distance between nodes, and lengthens lists with the area.
        growth = max(detail, 1)
        self._most_names = round(lines * growth**2)
        complete = _Limit(self._most_names, _WIDE * growth, _LINES_PER_NAME)
        folded = [complete._replace(folds=folds) for folds in range(1, COMPLETE_FORMS + 1)]
        self._limits = (*folded, _Limit(self._most_names // 2, _WIDE), *_SMALL_LIMITS)

    def forms(self, node: int, kind: str) -> tuple[Form, ...]:
        """Return the forms of a node's label of some kind."""
        if kind == ATTRIBUTE:
            return self._forms(self._contents.conditions(node, self._is_full), kind, self._limits)
        support = int(self._contents.diagram.supports[node])
        forms: tuple[Form, ...] = ((),) * FORMS
        if kind == COUNT:
            forms = ((self._fit(f"{support:,}", kind, _WIDE),),) * FORMS
        elif kind == OBJECT:
            forms = self._object_forms(node)
        if self._figures is None or support == 0:
            return forms
        figure = self._fit(self._figures.text(node), BOLD, _WIDE)._replace(is_figure=True)
        *larger, _ = forms
        return (*((figure, *form) for form in larger), (figure,))

    def _object_forms(self, node: int) -> tuple[Form, ...]:
        contents = self._contents
        listing = contents.objects(node, self._is_full)
        support = int(contents.diagram.supports[node])
        # In a part of a lattice, how many objects no lower node has says only what happens to be hidden.
        count = listing.total if contents.diagram.is_whole else support
        # The plus sign says that the node has the objects of lower nodes too.
        plus = "+" if count < support else ""
        tally = (self._note(plus + counted_as(count, self._noun), OBJECT),)
        if self._figures is not None:
            # Below an outcome's figure, a count must be that of the objects which the figure rests on.
            tally = (self._note(f"n = {self._figures.known[node]:,}", OBJECT),)

        if listing.total == 0 or self._is_dull(listing.names, listing.total if contents.has_object[node] else count):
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
        broken = [self._lines(name, kind, limit) for name in names]
        lines = []
        for place, own in enumerate(broken):
            lines += [line._replace(is_continued=True) for line in own[:-1]]
            # Once a name takes several lines, only commas show where each ends.
            needs_comma = place < len(broken) - 1 and any(len(other) > 1 for other in broken)
            lines.append(self._fit(f"{own[-1].text},", kind, inf) if needs_comma else own[-1])
        if len(names) < listing.total:
            lines.append(self._note(f"+{listing.total - len(names):,} more", kind))
        return tuple(lines)

    def _lines(self, name: str, kind: str, limit: _Limit) -> list[Line]:
        whole = self._fit(name, kind, limit.width)
        if whole.text != one_line(name) and limit.lines_per_name > 1:
            lines = wrapped(name, kind, limit.width, self._measure, limit.lines_per_name)
        else:
            lines = [whole]
        while len(lines) < limit.folds:
            widest = max(range(len(lines)), key=lambda place: lines[place].width)
            parts = halves(lines[widest].text)
            if len(parts) == 1 or lines[widest].width <= _NARROW:
                break
            lines[widest : widest + 1] = [self._fit(part, kind, limit.width) for part in parts]
        return lines

    def _note(self, text: str, kind: str) -> Line:
        return Line(text, self._measure(text, kind), is_note=True)
