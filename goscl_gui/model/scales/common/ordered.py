"""Scales whose values rise from a least one, which every cell reaches unless it is missing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.level_order import order_levels
from goscl_gui.model.scales.common.row import Row
from goscl_gui.model.scales.common.value_lattice import Bits, Value, single
from goscl_gui.model.scales.condition import KNOWN, CellCondition, Level, spelling
from goscl_gui.model.scales.scale import Scale

MAX_ELEMENTS = 1000
"""Of an order that the user arranges."""


@dataclass(frozen=True)
class Ordered(Scale):
    """A scale whose least value is its bottom, unless missing cells need a bottom below it."""

    has_missing: bool = field(default=False, kw_only=True)
    """Set by `fit`. Bit 0 then says that the value is known."""

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        return self if has_missing == self.has_missing else replace(self, has_missing=has_missing)

    @property
    def relation(self) -> str:
        """How a cell stands to the bound that a condition names."""
        return ">="

    @property
    def first_bound(self) -> int:
        """The bit of the first bound. The bits before it are those of the least value."""
        return 1 if self.has_missing else 0

    def conditions_of_bounds(self, bounds: Iterable[Level]) -> list[CellCondition]:
        """Return the `conditions` of a scale that has a bit for each of these bounds."""
        conditions = [CellCondition(self.relation, bound) for bound in bounds]
        return [KNOWN, *conditions] if self.has_missing else conditions

    @property
    def bits_per_cell(self) -> int:
        return self.size

    def conditions_for(self, value: Value) -> list[CellCondition]:
        condition = CellCondition(self.relation, single(value))
        if value == KNOWN.relation and condition not in self._bit_of_condition:
            return [KNOWN]
        return [condition]

    def require(self, condition: CellCondition) -> Bits:
        return range(self.first_bound) if condition == KNOWN else super().require(condition)


class Chain(Ordered, Row):
    """An ordered scale whose values stand in a row, so that a value is its first so many bits."""

    is_chain = True
    join_is_union = True
    sides: ClassVar[str | None] = "one"

    direction: str
    """A field of the dataclass: "up" or "down"."""

    @property
    def goes_up(self) -> bool:
        """Whether higher levels meet more conditions."""
        return self.direction == "up"

    @property
    def relation(self) -> str:
        return ">=" if self.goes_up else "<="

    @property
    def variant(self) -> str:
        return self.direction

    def bits_of_level(self, level: int) -> Bits:
        """Encode a cell that has so many levels below it."""
        return range(self.first_bound + (level if self.goes_up else self.level_count - 1 - level))

    def require(self, condition: CellCondition) -> Bits:
        if condition == KNOWN or condition in self._bit_of_condition:
            return super().require(condition)
        levels = self.stretch(condition)
        if self.goes_up and levels.stop == self.level_count:
            return self.bits_of_level(levels.start)
        if not self.goes_up and levels.start == 0:
            return self.bits_of_level(levels[-1])
        raise ValueError("the scale has no conditions in that direction")

    def implied(self, bit: int) -> Bits:
        return range(bit + 1)

    def join(self, bits: Iterable[int]) -> Bits:
        return range(max(bits, default=-1) + 1)

    def strongest(self, bits: Bits) -> Bits:
        return bits[-1:]

    def next_weaker(self, bit: int) -> Bits:
        return (bit - 1,) if bit > 0 else ()


def starting_levels(cells: KnownCells, present: Scale) -> list[str]:
    """Return the levels that a column has or, if it has none, its cells in a likely order."""
    # A lattice of them adds a bottom and a top.
    if len(cells.values) + 2 > MAX_ELEMENTS:
        raise ValueError(f"has {len(cells.values):,} values, too many to put in order")
    levels = [str(level) for level in present.levels]
    # Merged levels are not what the cells say.
    return (
        levels
        if levels and set(map(spelling, cells.values)) <= set(map(spelling, levels))
        else order_levels(cells.values)
    )
