"""Scales whose values are stretches of a row of levels."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

from goscl_gui.model.scales.common.row import Row
from goscl_gui.model.scales.common.value_lattice import Bits, Law, Value, single
from goscl_gui.model.scales.condition import KNOWN, CellCondition, Level, between

_RELATION_OF_END = {"from": ">=", "to": "<=", "below": "<"}


@dataclass(frozen=True)
class TwoSided(Row):
    """A scale on which a cell lies above or below each border between two levels.

    With n borders, bit i says "above border i" and bit n + i "below border i". More than n bits are a contradiction.
    """

    sides = "both"
    upper_end: ClassVar[str]
    """What an intent calls the upper end of a stretch."""

    has_missing: bool = field(default=False, kw_only=True, compare=False)
    """Set by `fit`."""

    @abstractmethod
    def sole_value(self, level: int) -> Level | None:
        """Return the value of a level that has but one."""

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        return replace(self, has_missing=has_missing)

    @cached_property
    def borders(self) -> int:
        """One less than the number of levels."""
        return self.level_count - 1

    @property
    def bits_per_cell(self) -> int:
        return self.borders

    def bits_of_level(self, level: int) -> Bits:
        """Encode a cell that lies above so many borders."""
        return [*range(level), *range(self.borders + level, self.size)]

    def implied(self, bit: int) -> Bits:
        return range(bit + 1) if bit < self.borders else range(bit, self.size)

    def join(self, bits: Iterable[int]) -> Bits:
        union = super().join(self.strongest(sorted(set(bits))))
        return union if len(union) <= self.borders else range(self.size)

    def strongest(self, bits: Bits) -> Bits:
        """Return the last lower bound and the first upper bound, which stand side by side."""
        first_upper = bisect_left(bits, self.borders)
        return bits[max(first_upper - 1, 0) : first_upper + 1]

    def next_weaker(self, bit: int) -> Bits:
        implied = self.implied(bit)
        return self.strongest(implied[:-1] if bit < self.borders else implied[1:])

    def value(self, bits: Bits) -> Value:
        if len(bits) > self.borders:
            return None
        ends = self.strongest(bits)
        return {"from" if bit < self.borders else self.upper_end: self.conditions[bit].operand for bit in ends}

    def conditions_for(self, value: Value) -> list[CellCondition]:
        if not isinstance(value, dict):
            return [CellCondition("=", single(value))]
        if not value.keys() <= _RELATION_OF_END.keys():
            raise ValueError("a stretch has no such end")
        return [CellCondition(_RELATION_OF_END[end], operand) for end, operand in value.items()]

    def require(self, condition: CellCondition) -> Bits:
        if condition in self._bit_of_condition:
            return super().require(condition)
        levels = range(self.level_count) if condition == KNOWN else self.stretch(condition)
        if len(levels) == self.level_count and self.has_missing:
            raise ValueError("no condition sets all levels apart from the missing cells")
        return [*range(levels.start), *range(self.borders + levels[-1], self.size)]

    def describe(self, bits: Bits, new: Bits) -> list[CellCondition]:
        """Word a single value as `= 2`, and two new ends as one condition."""
        ends = self.strongest(bits)
        added = [bit for bit in ends if bit in new]
        if added and len(bits) == self.borders:
            level = bisect_left(bits, self.borders)
            if (value := self.sole_value(level)) is not None:
                return [CellCondition("=", value)]
        bounds = [self._bound(bit) for bit in added]
        return [between(*bounds)] if len(bounds) == 2 and len(bits) <= self.borders else bounds

    def shortest(self, condition: CellCondition) -> CellCondition:
        bit = self._bit_of_condition.get(condition)
        return condition if bit is None else self.describe(self.implied(bit), [bit])[0]

    def _bound(self, bit: int) -> CellCondition:
        """Word an upper bound by the last value that meets it, if no level up to there has several.

        Above such a level it would stand as `≤ 3` next to `< 3`, which looks like the same condition twice.
        """
        level = bit - self.borders
        last = self.sole_value(level) if 0 <= level < self._first_wide_level else None
        return self.conditions[bit] if last is None else CellCondition("<=", last)

    @cached_property
    def _first_wide_level(self) -> int:
        levels = range(self.level_count)
        return next((level for level in levels if self.sole_value(level) is None), self.level_count)

    def _laws_of_join(self) -> Iterator[Law]:
        """Nothing lies on both sides of a border."""
        for border in range(self.borders):
            yield Law((border, self.borders + border), ())
