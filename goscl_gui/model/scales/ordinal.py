"""The scale `ordinal`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from goscl_gui.model.scales.condition import KNOWN, CellCondition, Level
from goscl_gui.model.scales.ordered import Chain
from goscl_gui.model.scales.scale import Value, spelling


@dataclass(frozen=True)
class Ordinal(Chain):
    """Levels, lowest first; an object has its level and every lower one."""

    kind = "ordinal"
    levels: tuple[Level, ...]

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        return [KNOWN] * self.has_missing + [CellCondition(">=", level) for level in self.levels[1:]]

    def bits(self, cell: str) -> Sequence[int]:
        rank = self._ranks.get(cell, self._ranks.get(spelling(cell)))
        if rank is None:
            raise ValueError(f"is not among the levels {', '.join(map(str, self.levels))}")
        return range(rank + self.has_missing)

    def value(self, bits: Sequence[int]) -> Value:
        return self.levels[len(bits) - self.has_missing]

    def require(self, test: CellCondition) -> Sequence[int]:
        return self.bits(str(test.operand)) if test.relation == ">=" else super().require(test)

    @cached_property
    def _ranks(self) -> dict[str | float, int]:
        loose = {spelling(level): rank for rank, level in enumerate(self.levels)}
        return loose | {str(level): rank for rank, level in enumerate(self.levels)}
