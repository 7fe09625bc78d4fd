"""A concept of a context, and the lazy list of its neighbours."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, overload

import numpy as np
from bitarray import frozenbitarray
from bitarray.util import subset

from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.context.loa import get_ready_to_browse, lower_covers, upper_covers
from goscl_gui.model.scales.common.value_lattice import Value
from goscl_gui.model.texts import picked

if TYPE_CHECKING:
    from goscl_gui.model.context import Context

_MOST_PRINTED = 10


class Concept:
    """A set of objects and the description that they share. `a <= b` if all of a's objects are b's.

    >>> import goscl_gui as goscl
    >>> panels = goscl.load("sample:panels")
    >>> concept = panels.concept(having="high")
    >>> concept.support, concept.intent, concept < panels.top
    (2, {'balloon': True, 'high': True}, True)
    """

    def __init__(self, context: "Context", bits: Indices, support: int) -> None:
        """Make the concept whose intent is `bits`, which must be closed and ascending."""
        self.context = context
        self.bits = bits
        self.support = int(support)
        self._hash = hash(bits.tobytes())

    @property
    def rows(self) -> Indices:
        """The places of its objects in the context, ascending. They are found anew, not stored."""
        return self.context.incidence.extent(self.bits) if self.support else np.empty(0, np.int32)

    @property
    def extent(self) -> tuple[str, ...]:
        """The names of its objects."""
        return tuple(picked(self.context.objects, self.rows))

    @property
    def intent(self) -> dict[str, Value]:
        """The value of each attribute that is above its scale's bottom."""
        return self.context.vocabulary.intent(self.bits)

    @property
    def phrases(self) -> list[str]:
        """The strongest conditions, in the user's words."""
        return self.context.vocabulary.phrases(self.bits)

    def summary(self, most: int = 4) -> str:
        """Name the concept in one short line."""
        if self.support == 0:
            return "no objects"
        return self.context.vocabulary.listed(self.bits, most) or "all objects"

    @cached_property
    def bitset(self) -> frozenbitarray:
        """The intent, with a place for every bit of the context."""
        flags = np.zeros(self.context.incidence.width, np.bool_)
        flags[self.bits] = True
        return frozenbitarray(np.packbits(flags).tobytes(), "big")

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Concept)
            and self._hash == other._hash
            and self.context is other.context
            and self.bits.tobytes() == other.bits.tobytes()
        )

    def __hash__(self) -> int:
        return self._hash

    def __le__(self, other: "Concept") -> bool:
        if not isinstance(other, Concept):
            return NotImplemented
        if other.context is not self.context:
            raise InputError("Concepts of two contexts have no order. Find the like of one with `context.concept`.")
        return self.support <= other.support and subset(other.bitset, self.bitset)

    def __lt__(self, other: "Concept") -> bool:
        return self <= other and self.support < other.support

    def __reduce__(self) -> tuple[object, ...]:
        # The hash of bytes differs from one process to the next, so it must not travel.
        return Concept, (self.context, self.bits, self.support)

    def __repr__(self) -> str:
        return f"<Concept of {self.support}: {self.summary()}>"


class Neighbours(Sequence[Concept]):
    """The successors or the predecessors of a concept, largest first. Each is made when it is asked for."""

    def __init__(self, concept: Concept, downwards: bool) -> None:
        self.concept = concept
        self.downwards = downwards
        incidence = concept.context.incidence
        get_ready_to_browse()
        if downwards:
            self._covers = lower_covers(incidence, concept.bits, concept.rows)
        else:
            self._covers = upper_covers(incidence, concept.bits, concept.support)
        self._order = np.argsort(-self._covers.supports, kind="stable")
        self.supports = self._covers.supports[self._order]

    def __len__(self) -> int:
        return len(self._order)

    @overload
    def __getitem__(self, index: int) -> Concept: ...
    @overload
    def __getitem__(self, index: slice) -> list[Concept]: ...
    def __getitem__(self, index: int | slice) -> Concept | list[Concept]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        return Concept(self.concept.context, self._covers.intent(self._order[index]), self.supports[index])

    def difference(self, index: int) -> list[str]:
        """Word the conditions that a successor adds, or that a predecessor drops."""
        return self.concept.context.vocabulary.phrases(*self.differing_bits(index))

    def differing_bits(self, index: int) -> tuple[Indices, Indices]:
        """Return the larger of the two intents, and those of its bits that the other lacks."""
        lower, upper = (self[index], self.concept) if self.downwards else (self.concept, self[index])
        return lower.bits, np.delete(lower.bits, lower.bits.searchsorted(upper.bits))

    def __reduce__(self) -> tuple[object, ...]:
        return Neighbours, (self.concept, self.downwards)

    def __repr__(self) -> str:
        items = [repr(concept) for concept in self[:_MOST_PRINTED]]
        if len(self) > _MOST_PRINTED:
            items.append("…")
        return f"[{', '.join(items)}]"
