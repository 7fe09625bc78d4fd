"""The scale `ordered`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from goscl_gui.model.scales.condition import KNOWN, CellCondition
from goscl_gui.model.scales.scale import Scale, Value


@dataclass(frozen=True)
class Ordered(Scale):
    """A scale whose least value is its bottom, unless missing cells need a bottom below it."""

    has_missing: bool = field(default=False, kw_only=True)
    """Set by `fit`. Bit 0 then says that the value is known."""

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        return self if has_missing == self.has_missing else replace(self, has_missing=has_missing)

    @property
    def bits_per_cell(self) -> int:
        return self.size

    def conditions_for(self, value: Value) -> list[CellCondition]:
        tests = super().conditions_for(value)
        if value is None:
            return tests
        test = CellCondition(self._relation, tests[0].operand)
        return [KNOWN if value == "known" and test not in self._bit_of_test else test]

    @property
    def _relation(self) -> str:
        return ">="


class Chain(Ordered):
    def implied(self, bit: int) -> Sequence[int]:
        return range(bit + 1)

    def join(self, bits: Iterable[int]) -> Sequence[int]:
        return range(max(bits, default=-1) + 1)

    def strongest(self, bits: Sequence[int]) -> Sequence[int]:
        return bits[-1:]
