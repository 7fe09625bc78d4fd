"""Scales: the lattice of an attribute's values.

A value is encoded as the set of join-irreducible values below it, numbered from 0 and called bits. Meet is
then intersection and order is inclusion, whatever the kind of scale.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import ClassVar, Self

from goscl_gui.model.scales.condition import KNOWN, CellCondition, Level

Value = bool | Level | list[str] | dict[str, Level] | None
"""An attribute's value in an intent, as JSON has it. None is a contradiction."""


def spelling(value: Level) -> str | float:
    """Reduce a level to what its spellings share: `2` and `2.0`, or `Low` and `low`."""
    with suppress(ValueError):
        if (number := float(value)) == number:
            return number
    return str(value).strip().casefold()


class Scale(ABC):
    """Bits are passed in ascending order. ValueError, with a clause that says why, marks what a scale lacks."""

    kind: ClassVar[str]

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        """Complete the scale with what depends on the cells that occur."""
        return self

    @property
    @abstractmethod
    def conditions(self) -> Sequence[CellCondition]:
        """The condition that each bit stands for."""

    @abstractmethod
    def bits(self, cell: str) -> Sequence[int]:
        """Encode a cell that is not missing."""

    @abstractmethod
    def value(self, bits: Sequence[int]) -> Value:
        """Decode a value above the bottom."""

    @cached_property
    def size(self) -> int:
        return len(self.conditions)

    @property
    def bits_per_cell(self) -> int:
        """How many bits one cell may have, where that grows with the scale."""
        return 1

    def implied(self, bit: int) -> Sequence[int]:
        """Return the bits that a bit brings with it, itself included."""
        return (bit,)

    def join(self, bits: Iterable[int]) -> Sequence[int]:
        """Return the least value that has all of `bits`, which may be more than their union."""
        return sorted({lower for bit in bits for lower in self.implied(bit)})

    def strongest(self, bits: Sequence[int]) -> Sequence[int]:
        """Return those of a value's bits that no other implies."""
        return bits

    def describe(self, bits: Sequence[int], new: Sequence[int]) -> list[CellCondition]:
        """Word what a value adds to the join of lower ones, which lack just the bits `new`."""
        fresh = set(new)
        return [self.conditions[bit] for bit in self.strongest(bits) if bit in fresh]

    def require(self, test: CellCondition) -> Sequence[int]:
        """Return the bits of a condition. It is never rounded to one that the scale has."""
        bit = self._bit_of_test.get(test)
        if bit is None:
            with suppress(ValueError):
                bit = self._bit_of_spelling.get((test.relation, self._spelling(test.operand)))
        if bit is None and test == KNOWN and hasattr(self, "has_missing"):
            return ()
        if bit is None:
            raise ValueError("the scale has no such condition")
        return self.implied(bit)

    def conditions_for(self, value: Value) -> list[CellCondition]:
        """Return the conditions that ask for at least `value`."""
        if value is None:
            return list(self.conditions)
        if isinstance(value, list | dict):
            raise ValueError("the scale takes a single value")
        return [CellCondition("=", value)]

    def _spelling(self, operand: Level) -> object:
        return spelling(operand)

    @cached_property
    def _bit_of_test(self) -> dict[CellCondition, int]:
        return {test: bit for bit, test in enumerate(self.conditions)}

    @cached_property
    def _bit_of_spelling(self) -> dict[tuple[str, object], int | None]:
        found: dict[tuple[str, object], int | None] = {}
        for bit, test in enumerate(self.conditions):
            if test != KNOWN:
                key = test.relation, self._spelling(test.operand)
                found[key] = None if key in found else bit
        return found
