"""The kind `interval`."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import ClassVar, Self

from goscl_gui.model.cells.cuts import Cuts, usual_cuts
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.cells.numerals import Numbers, read_numbers
from goscl_gui.model.scales.common.cut_scale import CutScale, declared_cuts, declared_notation
from goscl_gui.model.scales.common.keys import Declaration
from goscl_gui.model.scales.common.two_sided import TwoSided
from goscl_gui.model.scales.common.value_lattice import Bits, Value, single
from goscl_gui.model.scales.condition import KNOWN, CellCondition, Level
from goscl_gui.model.scales.scale import Scale

_MOST_SEARCHED_CELLS = 1000
"""The conditions on more distinct cells are worded by their cuts, which saves reading the cells again."""


@dataclass(frozen=True)
class Interval(TwoSided, CutScale):
    """Ascending cuts; an object has `≥ c` or `< c` for each."""

    kind = "interval"
    sign = "↔"
    meaning = "An object lies on one side of each cut, so that small is found as well as large."
    variants: ClassVar = {"": "between cuts"}
    upper_end = "below"
    keys = ("cuts", "decimal", "dates", "years_from")

    cuts: Cuts
    notation: Notation = PLAIN
    cells: Sequence[str] = field(default=(), kw_only=True, compare=False, repr=False)

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        return type(self)(self.cuts, self.notation, has_missing=has_missing, cells=values)

    @property
    def size(self) -> int:
        return 2 * len(self.cuts)

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        return [CellCondition(relation, self.notation.write(cut)) for relation in (">=", "<") for cut in self.cuts]

    def bits(self, cell: str) -> Bits:
        return self.bits_of_level(bisect_right(self.cuts, self.number_in(cell)))

    def conditions_for(self, value: Value) -> list[CellCondition]:
        """A bare number asks for at least that, as it does of the kind `number`."""
        return super().conditions_for(value if isinstance(value, dict) else {"from": single(value)})

    def sole_value(self, level: int) -> Level | None:
        if not 0 < len(self.cells) <= _MOST_SEARCHED_CELLS:
            return None
        if self._has_a_cut_at_each:
            return self.notation.write(float(self.occurring[level]))
        if not self.is_whole:
            return None
        first = ceil(self.cuts[level - 1] if level > 0 else self.occurring[0])
        stop = ceil(self.cuts[level] if level < self.borders else self.occurring[-1] + 1)
        return first if stop == first + 1 else None

    def require(self, condition: CellCondition) -> Bits:
        # A cut that every number reaches sets them apart from the missing cells.
        if condition == KNOWN and self.cuts and len(self.occurring) > 0 and self.cuts[0] <= self.occurring[0]:
            return self.implied(0)
        return super().require(condition)

    def invites(self, condition: CellCondition) -> bool:
        return condition == KNOWN or super().invites(condition)

    def with_condition(self, condition: CellCondition, cells: KnownCells) -> Scale | None:
        if condition == KNOWN:
            least = read_numbers(cells, self.notation).values[:1].tolist()
            return self.with_cuts(tuple(sorted({*least, *self.cuts})))
        return self.with_cuts_for(condition.bounds(), cells) if self.invites(condition) else None

    def with_sides(self, sides: str, cells: KnownCells) -> Scale:
        # The two kinds are each other's counterparts.
        from goscl_gui.model.scales.number import Number

        return self if sides == self.sides else Number(self.cuts, notation=self.notation)

    def cuts_at_each(self, numbers: Numbers) -> Cuts:
        return tuple(numbers.values.tolist())

    @property
    def description(self) -> str:
        return self.describe_cuts("cuts at")

    @classmethod
    def from_settings(cls, data: Declaration) -> Self:
        notation = declared_notation(data)
        return cls(declared_cuts(data, notation), notation)

    @classmethod
    def starting(cls, cells: KnownCells, present: Scale, variant: str) -> Self:
        if isinstance(present, CutScale) and present.cuts:
            return cls(present.cuts, present.notation)
        numbers = read_numbers(cells, present.notation)
        return cls(usual_cuts(numbers), numbers.notation)

    @cached_property
    def _has_a_cut_at_each(self) -> bool:
        return self.cuts == tuple(self.occurring[1:].tolist())
