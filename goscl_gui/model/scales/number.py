"""The scale `number`."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.scales.condition import KNOWN, CellCondition, Level
from goscl_gui.model.scales.ordered import Chain
from goscl_gui.model.scales.scale import Value


def _read_number(notation: Notation, cell: str) -> float:
    try:
        return notation.read(cell)
    except ValueError:
        raise ValueError("is not a number or date as this column spells them") from None


@dataclass(frozen=True)
class Number(Chain):
    """Ascending cuts; an object has `≥ c` for each that it reaches or, going down, `≤ c`."""

    kind = "number"
    cuts: tuple[float, ...]
    direction: str = "up"
    notation: Notation = field(default_factory=Notation)
    cells: Sequence[str] = field(default=(), kw_only=True, compare=False, repr=False)
    """Those that occur, set by `fit`."""

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        return replace(self, has_missing=has_missing, cells=values)

    @cached_property
    def size(self) -> int:
        return self.has_missing + len(self.cuts)

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        cuts = self.cuts if self.direction == "up" else self.cuts[::-1]
        return [KNOWN] * self.has_missing + [CellCondition(self._relation, self.notation.write(cut)) for cut in cuts]

    def bits(self, cell: str) -> Sequence[int]:
        number, cuts = _read_number(self.notation, cell), self.cuts
        reached = bisect_right(cuts, number) if self.direction == "up" else len(cuts) - bisect_left(cuts, number)
        return range(reached + self.has_missing)

    def value(self, bits: Sequence[int]) -> Value:
        test = self.conditions[bits[-1]]
        return "known" if test == KNOWN else test.operand

    def require(self, test: CellCondition) -> Sequence[int]:
        try:
            return super().require(test)
        except ValueError:
            # The weakest value has no cut, but is a level as the lowest of an ordinal scale is.
            if test.relation != self._relation or self._spelling(test.operand) != self._weakest:
                raise
            return range(self.has_missing)

    @cached_property
    def _weakest(self) -> float | None:
        return (min if self.direction == "up" else max)(map(self.notation.read, self.cells), default=None)

    @property
    def _relation(self) -> str:
        return ">=" if self.direction == "up" else "<="

    def _spelling(self, operand: Level) -> object:
        return self.notation.read_condition(str(operand))
