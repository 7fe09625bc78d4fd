"""A path: the conditions that the user has chosen, in order, and the concepts that they lead through."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.descriptions import shortest_description
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.vocabulary import Condition


class Stop(NamedTuple):
    """A concept on a path."""

    concept: Concept
    length: int
    """How many of the path's conditions lead to it. The last of them may be implied by those before."""


@dataclass(frozen=True)
class Path:
    """Conditions of a context, each of which narrows the concept of those before it, or is implied by it.

    >>> import goscl_gui as goscl
    >>> panels = goscl.load("sample:panels")
    >>> path = Path(panels, tuple(panels.vocabulary.read(["balloon", "high"])))
    >>> [stop.concept.support for stop in path.stops]
    [5, 4, 2]
    >>> path.towards(panels.concept(having=["balloon", "wide"])).phrases
    ['balloon', 'wide']
    """

    context: Context
    conditions: tuple[Condition, ...] = ()

    @cached_property
    def concept(self) -> Concept:
        """The concept at its end."""
        return self.context.concept_of_bits(self.bits) if self.conditions else self.context.top

    @cached_property
    def bits(self) -> Indices:
        """Those that its conditions ask for."""
        return self.context.vocabulary.bits(self.conditions)

    @cached_property
    def stops(self) -> list[Stop]:
        """The different concepts along it, from the top."""
        stops = [Stop(self.context.top, 0)]
        for length in range(1, len(self.conditions) + 1):
            checkpoint()
            concept = self.up_to(length).concept
            if concept.support == stops[-1].concept.support:
                stops.pop()
            stops.append(Stop(concept, length))
        return stops

    @cached_property
    def chosen(self) -> list[Condition]:
        """Its conditions, less any that is only a weaker form of another, as `age ≥ 20` is of `age ≥ 40`."""
        asked = {each: set(self.context.vocabulary.bits([each]).tolist()) for each in self.conditions}
        return [each for each, own in asked.items() if not any(own < other for other in asked.values())]

    @property
    def phrases(self) -> list[str]:
        """The `chosen` conditions in words."""
        return [self.context.vocabulary.phrase(condition) for condition in self.chosen]

    def up_to(self, length: int) -> "Path":
        """Return its first conditions."""
        return self if length >= len(self.conditions) else Path(self.context, self.conditions[:length])

    def then(self, condition: Condition) -> "Path":
        """Go one step further."""
        return Path(self.context, (*self.conditions, condition))

    def without(self, condition: Condition) -> "Path":
        """Leave a condition out, wherever it stands."""
        return Path(self.context, tuple(each for each in self.conditions if each != condition))

    def towards(self, target: Concept) -> "Path":
        """Return a path to another concept that is as much like this one as it can be.

        Conditions that the target meets stay. As few as can be are added, and one that only loosens a condition
        takes that one's place.
        """
        kept = [each for each in self.conditions if _meets(target, each)]
        looser = [weaker for each in self.conditions if each not in kept for weaker in _loosened(target, each)]
        added = shortest_description(target, preferred=looser, given=kept).conditions
        conditions = []
        for each in self.conditions:
            conditions += [each] if each in kept else [other for other in added if self.implies(each, other)]
        return Path(self.context, tuple(dict.fromkeys((*conditions, *added))))

    def implies(self, stronger: Condition, weaker: Condition) -> bool:
        """Tell whether one condition brings another with it, whatever the table holds."""
        bits = self.context.vocabulary.bits
        return stronger.column == weaker.column and bool(np.isin(bits([weaker]), bits([stronger])).all())


def _meets(concept: Concept, condition: Condition) -> bool:
    asked = concept.context.vocabulary.bits([condition])
    return bool(np.isin(asked, concept.bits, assume_unique=True).all())


def _loosened(concept: Concept, condition: Condition) -> list[Condition]:
    """Return as much of a condition as a concept meets."""
    vocabulary = concept.context.vocabulary
    met = np.intersect1d(vocabulary.bits([condition]), concept.bits, assume_unique=True)
    return vocabulary.conditions(met)
