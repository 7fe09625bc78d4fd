"""The kind `number`."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self

from goscl_gui.model.cells.cuts import Cuts, distinct_cuts, usual_cuts
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.cells.numerals import Numbers, read_numbers
from goscl_gui.model.scales.common.cut_scale import CutScale, declared_cuts, declared_notation
from goscl_gui.model.scales.common.keys import Declaration, one_of
from goscl_gui.model.scales.common.ordered import Chain
from goscl_gui.model.scales.common.row import asks_for_more
from goscl_gui.model.scales.common.value_lattice import Bits, Value
from goscl_gui.model.scales.condition import KNOWN, CellCondition
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.scale import Scale


@dataclass(frozen=True)
class Number(Chain, CutScale):
    """Ascending cuts; an object has `≥ c` for each that it reaches or, going down, `≤ c`."""

    kind = "number"
    sign = "≥"
    meaning = "An object has each cut that its number reaches. Use it where only one end is of interest."
    variants: ClassVar[dict[str, str]] = {"up": "at least a cut", "down": "at most a cut"}
    keys: ClassVar[tuple[str, ...]] = ("cuts", "direction", "decimal", "dates", "years_from")
    telling_keys: ClassVar[tuple[str, ...]] = ("cuts", "direction")

    cuts: Cuts
    direction: str = "up"
    notation: Notation = PLAIN
    cells: Sequence[str] = field(default=(), kw_only=True, compare=False, repr=False)

    @property
    def cuts_split_after(self) -> bool:
        return not self.goes_up

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        return type(self)(self.cuts, self.direction, self.notation, has_missing=has_missing, cells=values)

    @property
    def size(self) -> int:
        return self.first_bound + len(self.cuts)

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        weakest_first = self.cuts if self.goes_up else self.cuts[::-1]
        return self.conditions_of_bounds(map(self.notation.write, weakest_first))

    def bits(self, cell: str) -> Bits:
        number = self.number_in(cell)
        reached = bisect_right(self.cuts, number) if self.goes_up else len(self.cuts) - bisect_left(self.cuts, number)
        return range(self.first_bound + reached)

    def value(self, bits: Bits) -> Value:
        condition = self.conditions[bits[-1]]
        return KNOWN.relation if condition == KNOWN else condition.operand

    def with_condition(self, condition: CellCondition, cells: KnownCells) -> Scale | None:
        if not self.invites(condition):
            return None
        bounds = condition.bounds()
        if all(asks_for_more(bound) == self.goes_up for bound in bounds):
            return self.with_cuts_for(bounds, cells)
        return self.with_sides("both", cells).with_condition(condition, cells)

    def with_sides(self, sides: str, cells: KnownCells) -> Scale:
        if sides == self.sides:
            return self
        if self.goes_up:
            return Interval(self.cuts, self.notation)
        bounds = [CellCondition("<=", self.notation.write(cut)) for cut in self.cuts]
        return Interval((), self.notation).with_cuts_for(bounds, cells)

    def cuts_at_each(self, numbers: Numbers) -> Cuts:
        return distinct_cuts(numbers, self.direction)

    @property
    def variant_sign(self) -> str:
        return "≥" if self.goes_up else "≤"

    @property
    def description(self) -> str:
        return self.describe_cuts(self.variant_sign)

    def settings(self) -> dict[str, Any]:
        return super().settings() if self.goes_up else {**super().settings(), "direction": self.direction}

    @classmethod
    def from_settings(cls, data: Declaration) -> Self:
        notation = declared_notation(data)
        return cls(declared_cuts(data, notation), one_of(data, "direction", ("up", "down")), notation)

    @classmethod
    def starting(cls, cells: KnownCells, present: Scale, variant: str) -> Self:
        if isinstance(present, Interval) and variant == "up":
            return cls(present.cuts, variant, present.notation)
        numbers = read_numbers(cells, present.notation)
        return cls(usual_cuts(numbers, variant), variant, numbers.notation)
