"""The scale `binary`."""

from collections.abc import Sequence
from dataclasses import dataclass

from goscl_gui.model.cells.marks import BLANKS, CROSSES
from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.scales.scale import Scale, Value


@dataclass(frozen=True)
class Binary(Scale):
    kind = "binary"
    conditions = (CellCondition(""),)

    def bits(self, cell: str) -> Sequence[int]:
        mark = cell.strip().casefold()
        if mark not in CROSSES and mark not in BLANKS:
            raise ValueError("is neither a cross (X, 1, yes, true) nor a blank (0, no, false)")
        return (0,) if mark in CROSSES else ()

    def value(self, bits: Sequence[int]) -> Value:
        return True

    def require(self, test: CellCondition) -> Sequence[int]:
        is_cross = test.relation == "=" and str(test.operand).casefold() in CROSSES
        return (0,) if is_cross else super().require(test)

    def conditions_for(self, value: Value) -> list[CellCondition]:
        return [CellCondition("")] if value is None or self.bits(str(value)) else []
