"""The scale `interval`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.scales.condition import CellCondition, Level
from goscl_gui.model.scales.number import _read_number
from goscl_gui.model.scales.scale import Scale, Value


@dataclass(frozen=True)
class Interval(Scale):
    """Ascending cuts; an object has `≥ c` or `< c` for each. The bits for `≥` come first."""

    kind = "interval"
    cuts: tuple[float, ...]
    notation: Notation = field(default_factory=Notation)

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        return [CellCondition(relation, self.notation.write(cut)) for relation in (">=", "<") for cut in self.cuts]

    @property
    def bits_per_cell(self) -> int:
        return len(self.cuts)

    def bits(self, cell: str) -> Sequence[int]:
        reached = bisect_right(self.cuts, _read_number(self.notation, cell))
        return [*range(reached), *range(len(self.cuts) + reached, self.size)]

    def value(self, bits: Sequence[int]) -> Value:
        if len(bits) > len(self.cuts):
            return None
        tests = [self.conditions[bit] for bit in self.strongest(bits)]
        return {"from" if test.relation == ">=" else "below": test.operand for test in tests}

    def implied(self, bit: int) -> Sequence[int]:
        return range(bit + 1) if bit < len(self.cuts) else range(bit, self.size)

    def join(self, bits: Iterable[int]) -> Sequence[int]:
        closed = super().join(self.strongest(sorted(set(bits))))
        return closed if len(closed) <= len(self.cuts) else range(self.size)

    def strongest(self, bits: Sequence[int]) -> Sequence[int]:
        lower_bounds = bisect_left(bits, len(self.cuts))
        return bits[max(0, lower_bounds - 1) : lower_bounds + 1]

    def conditions_for(self, value: Value) -> list[CellCondition]:
        if not isinstance(value, dict):
            return super().conditions_for(value)
        return [CellCondition({"from": ">=", "below": "<"}.get(end, "="), cut) for end, cut in value.items()]

    def _spelling(self, operand: Level) -> object:
        return self.notation.read_condition(str(operand))
