"""The focus: the concept at the end of a path, with its predecessors and the pinned concepts."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.focus.path import Path
from goscl_gui.diagram.graph import Diagram
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.wording import counted_as

_MOST_NAMED = 12
_MOST_RANKED = 300
"""Of more predecessors than this, the smaller ones just stay in the order of their size."""


class Predecessor(NamedTuple):
    """A next more general concept, and how it differs from the focus.

    Those of an empty focus are its ways out instead: what is left without one of the chosen conditions.
    """

    concept: Concept
    path: Path
    changes: list[str]
    """An item for each chosen condition that it lacks: `without odor = n`, `bruises`, `loosens age ≥ 40 to ≥ 30`."""
    kept: list[str]
    """Conditions that were only implied, and that it needs in their stead."""


class Focus:
    """What the Focus view shows apart from the lanes. Each part is worked out when it is first asked for.

    `earlier`, a diagram of the same context, only saves work.
    """

    def __init__(self, path: Path, pins: Sequence[Concept] = (), earlier: Diagram | None = None) -> None:
        self.context = path.context
        self.path = path
        self.pins = tuple(dict.fromkeys(pins))
        self._earlier = earlier
        self._described: dict[int, Predecessor] = {}

    @property
    def concept(self) -> Concept:
        """The concept in focus."""
        return self.path.concept

    @cached_property
    def rows(self) -> Indices:
        """The places of its objects."""
        return self.concept.rows

    @cached_property
    def diagram(self) -> Diagram:
        """The path and the pins as a Hasse diagram."""
        concepts = [*(stop.concept for stop in self.path.stops), *self.pins]
        diagram = Diagram(self.context, concepts, earlier=self._earlier)
        self._earlier = None
        return diagram

    @cached_property
    def implied(self) -> list[str]:
        """The conditions that all its objects also meet, though nobody has chosen them."""
        if not self.concept.support:
            return []
        bits = self.concept.bits
        return self.context.vocabulary.phrases(bits, np.setdiff1d(bits, self.path.bits, assume_unique=True))

    @property
    def names(self) -> list[str]:
        """Of its first few objects."""
        names = [self.context.objects[g] for g in self.rows[:_MOST_NAMED].tolist()]
        # The numbers of a few objects are still worth having, to look those up.
        are_many_numbers = len(self.rows) > _MOST_NAMED and all(name.isdigit() for name in names)
        return [] if are_many_numbers else names

    def caption(self, noun: str) -> str:
        """Say what an export shows. `noun` is what objects are called, in the plural."""
        return f"Focus on {self.concept.support:,} of {counted_as(len(self.context.objects), noun)}"

    def is_cover(self, upper: Concept, lower: Concept) -> bool:
        """Tell whether no concept lies between two, of which the lower is on the path."""
        diagram = self.diagram
        if upper not in diagram.node_of:
            diagram = Diagram(self.context, [upper, lower])
        is_their_edge = (diagram.edges == (diagram.node_of[upper], diagram.node_of[lower])).all(axis=1)
        return bool(diagram.covers[is_their_edge].any())

    @property
    def other_predecessors(self) -> int:
        """How many predecessors it has beside any that is on the path."""
        return len(self._others)

    def predecessor(self, place: int) -> Predecessor:
        """Describe one of the `other_predecessors`. Those that change fewest choices come first, then the largest."""
        if place not in self._described:
            concept = self._neighbours[self._others[place]]
            self._described[place] = self.compared_with(concept, self.path.towards(concept))
        return self._described[place]

    def compared_with(self, concept: Concept, path: Path) -> Predecessor:
        """Say how a more general concept, to which `path` leads, differs from the focus."""
        vocabulary = self.context.vocabulary
        phrase = vocabulary.phrase
        new = [each for each in path.chosen if each not in self.path.chosen]
        dropped = []
        loosened = []
        for lost in (each for each in self.path.chosen if each not in path.conditions):
            looser = [each for each in new if path.implies(lost, each)]
            new = [each for each in new if each not in looser]
            if looser:
                column = vocabulary.name(vocabulary.place_of_id[lost.column])
                now = ", ".join(phrase(each).removeprefix(f"{column} ") for each in looser)
                loosened.append(f"loosens {phrase(lost)} to {now}")
            else:
                dropped.append(f"“{phrase(lost)}”" if phrase(lost).startswith("not ") else phrase(lost))
        if dropped:
            dropped[0] = f"without {dropped[0]}"
        return Predecessor(concept, path, [*dropped, *loosened], [phrase(each) for each in new])

    @cached_property
    def _neighbours(self) -> Sequence[Concept]:
        # Above a concept without objects lie all the most specific ones, which have nothing to do with the path.
        if self.concept.support:
            return self.context.predecessors(self.concept)
        ways_out = dict.fromkeys(self.path.without(condition).concept for condition in self.path.chosen)
        return sorted((concept for concept in ways_out if concept.support), key=lambda concept: -concept.support)

    @cached_property
    def _others(self) -> list[int]:
        """The places in `_neighbours` of those that are not on the path."""
        places = list(range(len(self._neighbours)))
        if places:
            before = self.path.stops[-2].concept
            is_among_them = self.is_cover(before, self.concept) if self.concept.support else before in self._neighbours
            if is_among_them:
                places.remove(self._neighbours.index(before))
        return [*sorted(places[:_MOST_RANKED], key=self._columns_changed), *places[_MOST_RANKED:]]

    def _columns_changed(self, place: int) -> int:
        """Count the columns in which a predecessor lacks something that was chosen."""
        checkpoint()
        lost = np.setdiff1d(self.path.bits, self._neighbours[place].bits, assume_unique=True)
        return len(set(self.context.vocabulary.attribute_of_bit[lost].tolist()))
