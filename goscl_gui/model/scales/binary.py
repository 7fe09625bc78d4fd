"""The kind `binary`."""

from dataclasses import dataclass
from typing import ClassVar

from goscl_gui.model.cells.marks import BLANKS, CROSSES
from goscl_gui.model.scales.common.value_lattice import Bits, Value
from goscl_gui.model.scales.condition import CROSSED, CellCondition
from goscl_gui.model.scales.scale import Scale


@dataclass(frozen=True)
class Binary(Scale):
    """An attribute of a cross table: an object has it or not."""

    kind = "binary"
    sign = "×"
    meaning = "An object has the attribute or not. X, 1, yes and true are crosses."
    variants: ClassVar = {"": "has it or not"}

    is_ordered = False
    is_chain = True
    join_is_union = True
    cells_are_crosses = True
    is_classical = True
    conditions = (CROSSED,)

    def bits(self, cell: str) -> Bits:
        mark = cell.strip().casefold()
        if mark in CROSSES:
            return (0,)
        if mark in BLANKS:
            return ()
        raise ValueError("is neither a cross (X, 1, yes, true) nor a blank (0, no, false)")

    def value(self, bits: Bits) -> Value:
        return True

    def conditions_for(self, value: Value) -> list[CellCondition]:
        return [CROSSED] if self.bits(str(value)) else []

    def require(self, condition: CellCondition) -> Bits:
        if condition.relation == "=" and str(condition.operand).casefold() in CROSSES:
            return (0,)
        return super().require(condition)
