"""The mathematics of a scale: a finite lattice of values, each encoded as bits.

A scale has one bit, numbered from 0, for each join-irreducible value, and a value is encoded as the bits of those at
or below it. Order is then inclusion and meet is intersection, whatever the kind. Join is not always union.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from goscl_gui.cancellation import checkpoint
from goscl_gui.model.scales.condition import KNOWN, CellCondition, Level, spelling

Bits = Sequence[int]
"""Ascending."""
Value = bool | Level | list[str] | dict[str, Level] | None
"""An attribute's value in an intent, as JSON has it. None is a contradiction, which no cell can meet."""


class Law(NamedTuple):
    """What a scale implies whatever the table holds. With no conclusion, the premise is a contradiction."""

    premise: Sequence[int]
    conclusion: Sequence[int]


class ValueLattice(ABC):
    """The values of a scale, their order, and the conditions that ask for them.

    A kind gives `conditions`, `bits`, `value` and `conditions_for`; `implied` if some bits imply others; and `join`
    if that is more than union. All else follows from those, and is overridden only for speed or better words.
    What a scale lacks raises ValueError, with a clause that says why.
    """

    is_ordered: ClassVar[bool] = True
    """False promises that no bit implies another."""
    is_chain: ClassVar[bool] = False
    """True promises that each bit implies all before it."""
    join_is_union: ClassVar[bool] = False
    """True promises that bits together imply no more than each does alone."""
    bits_exclude_each_other: ClassVar[bool] = False
    """True promises that any two bits are a contradiction. `laws` leaves those pairs out, since they are so many."""

    @property
    @abstractmethod
    def conditions(self) -> Sequence[CellCondition]:
        """The condition that each bit stands for."""

    @abstractmethod
    def bits(self, cell: str) -> Bits:
        """Encode a cell that is not missing."""

    @abstractmethod
    def value(self, bits: Bits) -> Value:
        """Decode a value above the bottom."""

    @abstractmethod
    def conditions_for(self, value: Value) -> list[CellCondition]:
        """Undo `value`: return the conditions that ask for at least this value, which is not None."""

    @cached_property
    def size(self) -> int:
        """The number of bits."""
        return len(self.conditions)

    def implied(self, bit: int) -> Bits:
        """Return the bits that a bit brings with it, itself included."""
        return (bit,)

    def join(self, bits: Iterable[int]) -> Bits:
        """Return the least value that has all of `bits`. A contradiction has every bit."""
        return sorted({weaker for bit in bits for weaker in self.implied(bit)})

    def strongest(self, bits: Bits) -> Bits:
        """Return those of a value's bits that no other implies."""
        if not self.is_ordered:
            return bits
        implied_by_others = {weaker for bit in bits for weaker in self.implied(bit) if weaker != bit}
        return [bit for bit in bits if bit not in implied_by_others]

    def next_weaker(self, bit: int) -> Bits:
        """Return the strongest of the other bits that a bit implies."""
        return self.strongest([other for other in self.implied(bit) if other != bit])

    def laws(self) -> Iterator[Law]:
        """Yield implications under which any bits close to their join."""
        if self.is_ordered:
            for bit in range(self.size):
                if weaker := self.next_weaker(bit):
                    yield Law((bit,), weaker)
        if not self.join_is_union and not self.bits_exclude_each_other:
            yield from self._laws_of_join()

    def _laws_of_join(self) -> Iterator[Law]:
        """Climb to every value one bit at a time, and yield a law wherever the join is more than the union."""
        weaker_than = [frozenset(self.implied(bit)) - {bit} for bit in range(self.size)]
        waiting: list[frozenset[int]] = [frozenset()]
        reached = set(waiting)
        while waiting:
            checkpoint()
            own = waiting.pop()
            strongest = self.strongest(sorted(own))
            for bit, weaker in enumerate(weaker_than):
                if not weaker <= own or (union := own | {bit}) in reached:
                    continue
                joined = self.join(union)
                if self.value(joined) is None:
                    yield Law((bit, *strongest), ())
                    continue
                if len(joined) > len(union):
                    yield Law((bit, *strongest), self.strongest(joined))
                if (upper := frozenset(joined)) not in reached:
                    reached.add(upper)
                    waiting.append(upper)

    def describe(self, bits: Bits, new: Bits) -> list[CellCondition]:
        """Word what a value adds to lower ones, which lack just the bits `new`; with all its bits new, the value.

        `require` must accept each of these conditions, which need not be among `conditions`.
        """
        added = set(new)
        return [self.conditions[bit] for bit in self.strongest(bits) if bit in added]

    def require(self, condition: CellCondition) -> Bits:
        """Return the bits of a condition in any spelling. It is never rounded to one that the scale has."""
        bit = self._bit_of_condition.get(condition)
        if bit is None:
            bit = self._bit_of_spelling.get((condition.relation, self._spelling(condition.operand)))
        if bit is None:
            raise ValueError("the scale has no such condition")
        return self.implied(bit)

    def _spelling(self, operand: Level) -> object:
        """Reduce an operand to what its spellings share."""
        return spelling(operand)

    @cached_property
    def _bit_of_condition(self) -> dict[CellCondition, int]:
        return {condition: bit for bit, condition in enumerate(self.conditions)}

    @cached_property
    def _bit_of_spelling(self) -> dict[tuple[str, object], int | None]:
        """None stands for a spelling that two conditions share."""
        found: dict[tuple[str, object], int | None] = {}
        for bit, condition in enumerate(self.conditions):
            if condition != KNOWN:
                key = (condition.relation, self._spelling(condition.operand))
                found[key] = None if key in found else bit
        return found


def single(value: Value) -> Level:
    """Return a value of an intent that has to be one level, and not several."""
    if value is None or isinstance(value, list | dict):
        raise ValueError("the scale takes a single value")
    return value
