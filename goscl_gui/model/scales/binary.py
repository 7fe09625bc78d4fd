"""The kind `binary`, in which only yes is a condition, or no as well."""

from dataclasses import dataclass
from typing import Any, ClassVar

from goscl_gui.errors import InputError
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.marks import BLANKS, CROSSES, TICKS, X_MARKS
from goscl_gui.model.scales.common.keys import Declaration, declared_sides, one_of
from goscl_gui.model.scales.common.row import Row
from goscl_gui.model.scales.common.value_lattice import Bits, Value
from goscl_gui.model.scales.condition import CROSSED, NOT_CROSSED, CellCondition, Level
from goscl_gui.model.scales.scale import SPARSE_SHARE, Scale

_NO = 0
_YES = 1
"""The two levels."""
_CROSSED_BIT = 0
_NOT_CROSSED_BIT = 1
_NOES = BLANKS - {"", ".", "-"}
"""The cells that say no, and do not merely fill a gap between crosses."""


@dataclass(frozen=True)
class Binary(Row):
    """An attribute of a cross table: an object has it or not."""

    kind = "binary"
    sign = "×"
    meaning = "An object has the attribute or not. X, 1, yes and true are crosses."
    variants: ClassVar = {"": "only yes counts", "both": "yes and no both count"}
    keys = ("sides", "blank")

    is_ordered = False
    is_chain: ClassVar[bool] = True
    join_is_union: ClassVar[bool] = True
    cells_are_crosses = True
    is_classical: ClassVar[bool] = True
    sides: ClassVar[str] = "one"
    level_count = 2
    conditions: ClassVar[tuple[CellCondition, ...]] = (CROSSED,)

    def says_yes(self, cell: str) -> bool:
        """Read a cell, or raise ValueError with a clause."""
        mark = cell.strip().casefold()
        if mark not in CROSSES and mark not in BLANKS:
            raise ValueError("is neither a cross (X, 1, yes, true) nor a blank (0, no, false)")
        return mark in CROSSES

    def bits(self, cell: str) -> Bits:
        return (_CROSSED_BIT,) if self.says_yes(cell) else ()

    def value(self, bits: Bits) -> Value:
        return True

    def conditions_for(self, value: Value) -> list[CellCondition]:
        return [CROSSED] if self.says_yes(str(value)) else []

    def split(self, operand: Level, after: bool) -> int:
        if operand == "":
            raise ValueError("the condition has no value")
        level = _YES if self.says_yes(str(operand)) else _NO
        return level + 1 if after else level

    def understand(self, typed: CellCondition) -> CellCondition:
        try:
            levels = list(self.stretch(typed))
        except ValueError:
            return typed
        if len(levels) > 1:
            return typed
        return CROSSED if levels == [_YES] else NOT_CROSSED

    def require(self, condition: CellCondition) -> Bits:
        return super().require(condition if condition == CROSSED else self.understand(condition))

    def invites(self, condition: CellCondition) -> bool:
        return condition == NOT_CROSSED

    def with_condition(self, condition: CellCondition, cells: KnownCells) -> Scale | None:
        return self.with_sides("both", cells) if self.invites(condition) else None

    def with_sides(self, sides: str, cells: KnownCells) -> Scale:
        if sides == self.sides:
            return self
        return YesOrNo(blank_is_no=_never_says_no(cells)) if sides == "both" else Binary()

    def is_sparse(self, cells: KnownCells) -> bool:
        marks = zip(cells.values, cells.counts.tolist(), strict=True)
        noes = sum(count for cell, count in marks if cell.strip().casefold() in _NOES)
        return noes == 0 or noes >= SPARSE_SHARE * cells.counts.sum()

    @classmethod
    def from_settings(cls, data: Declaration) -> Scale:
        if declared_sides(data) == "both":
            return YesOrNo(blank_is_no=one_of(data, "blank", ("missing", "no")) == "no")
        if "blank" in data:
            raise InputError('blank matters only where no is a condition. Add sides = "both".')
        return Binary()

    @classmethod
    def from_schema(cls, data: Declaration, cells: KnownCells, present: Scale) -> Scale:
        """Among nothing but ticks or X, an empty cell is how one writes no."""
        if declared_sides(data) == "both" and cells.values and set(cells.values) <= TICKS | X_MARKS:
            return cls.from_settings({"blank": "no", **data})
        return cls.from_settings(data)

    @classmethod
    def starting(cls, cells: KnownCells, present: Scale, variant: str) -> Scale:
        return Binary().with_sides(variant or "one", cells)


@dataclass(frozen=True)
class YesOrNo(Binary):
    """An object has yes or no, and with a missing cell neither."""

    variant = "both"
    variant_sign = "±"
    sides = "both"
    is_chain = False
    join_is_union = False
    is_classical = False
    conditions = (CROSSED, NOT_CROSSED)

    blank_is_no: bool = False
    """Whether an empty cell says no, as it does among crosses, even though it is a mark of missing values."""

    def bits(self, cell: str) -> Bits:
        return (_CROSSED_BIT,) if self.says_yes(cell) else (_NOT_CROSSED_BIT,)

    def bits_of_missing(self, mark: str) -> Bits:
        return (_NOT_CROSSED_BIT,) if self.blank_is_no and mark == "" else ()

    def value(self, bits: Bits) -> Value:
        return bits[0] == _CROSSED_BIT if len(bits) == 1 else None

    def conditions_for(self, value: Value) -> list[CellCondition]:
        return [CROSSED if self.says_yes(str(value)) else NOT_CROSSED]

    @property
    def description(self) -> str:
        return "yes, no"

    def settings(self) -> dict[str, Any]:
        return {"sides": "both", "blank": "no" if self.blank_is_no else "missing"}


def _never_says_no(cells: KnownCells) -> bool:
    return all(cell.strip().casefold() not in _NOES for cell in cells.values)
