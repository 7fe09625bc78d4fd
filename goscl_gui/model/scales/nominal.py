"""The scale `nominal`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.scales.scale import Scale, Value


@dataclass(frozen=True)
class Nominal(Scale):
    """Unordered values; an object has its own alone."""

    kind = "nominal"
    ignore_case: bool = False
    values: tuple[str, ...] = ()
    """Those that occur, set by `fit`."""
    _relation: ClassVar[str] = "="

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        # Of several spellings the first in sorted order stands for all, so the order of rows does not matter.
        members = sorted({member for cell in values for member in self._members(cell)}, reverse=True)
        return replace(self, values=tuple(sorted({self._key(member): member for member in members}.values())))

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        return [CellCondition(self._relation, value) for value in self.values]

    def bits(self, cell: str) -> Sequence[int]:
        return sorted({self._bit_of_key[self._key(member)] for member in self._members(cell)})

    def value(self, bits: Sequence[int]) -> Value:
        return self.values[bits[0]] if len(bits) == 1 else None

    def join(self, bits: Iterable[int]) -> Sequence[int]:
        distinct = sorted(set(bits))
        return distinct if len(distinct) < 2 else range(self.size)

    def _members(self, cell: str) -> list[str]:
        return [cell.strip()]

    def _key(self, member: str) -> str:
        return member.casefold() if self.ignore_case else member

    @cached_property
    def _bit_of_key(self) -> dict[str, int]:
        return {self._key(value): bit for bit, value in enumerate(self.values)}
