"""The kind `interval`."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

from goscl_gui.model.cells.cuts import Cuts, usual_cuts
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.cells.numerals import Numbers, read_numbers
from goscl_gui.model.scales.common.cut_scale import CutScale, declared_cuts, declared_notation
from goscl_gui.model.scales.common.keys import Declaration
from goscl_gui.model.scales.common.two_sided import TwoSided
from goscl_gui.model.scales.common.value_lattice import Bits, Value, single
from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.scales.scale import Scale

_RELATION_OF_END = {"from": ">=", "below": "<"}
_END_OF_RELATION = {relation: end for end, relation in _RELATION_OF_END.items()}


@dataclass(frozen=True)
class Interval(TwoSided, CutScale):
    """Ascending cuts; an object has `≥ c` or `< c` for each."""

    kind = "interval"
    sign = "↔"
    meaning = "An object lies on one side of each cut, so that small is found as well as large."
    variants: ClassVar = {"": "between cuts"}
    keys = ("cuts", "decimal", "dates")

    cuts: Cuts
    notation: Notation = PLAIN

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        return [CellCondition(relation, self.notation.write(cut)) for relation in (">=", "<") for cut in self.cuts]

    @cached_property
    def borders(self) -> int:
        return len(self.cuts)

    def bits(self, cell: str) -> Bits:
        return self.bits_of_level(bisect_right(self.cuts, self.number_in(cell)))

    def value(self, bits: Bits) -> Value:
        if len(bits) > self.borders:
            return None
        bounds = [self.conditions[bit] for bit in self.strongest(bits)]
        return {_END_OF_RELATION[bound.relation]: bound.operand for bound in bounds}

    def conditions_for(self, value: Value) -> list[CellCondition]:
        # What is no end of an interval becomes `=`, which `require` refuses with the conditions that there are.
        if not isinstance(value, dict):
            return [CellCondition("=", single(value))]
        return [CellCondition(_RELATION_OF_END.get(end, "="), cut) for end, cut in value.items()]

    def with_condition(self, condition: CellCondition) -> Scale | None:
        cuts = self.cuts_with(condition)
        return self.with_cuts(cuts) if cuts is not None and condition.relation in _END_OF_RELATION else None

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
        if isinstance(present, CutScale):
            return cls(present.cuts, present.notation)
        numbers = read_numbers(cells, present.notation)
        return cls(usual_cuts(numbers), numbers.notation)
