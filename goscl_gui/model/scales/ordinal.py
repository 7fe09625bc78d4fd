"""The kind `ordinal`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self

from goscl_gui.errors import InputError
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.level_order import order_levels
from goscl_gui.model.scales.common.keys import Declaration, is_list_of
from goscl_gui.model.scales.common.ordered import Chain, starting_levels
from goscl_gui.model.scales.common.value_lattice import Bits, Value
from goscl_gui.model.scales.condition import CellCondition, Level, spelling
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.scale import LISTED, Scale, Widening

_MOST_ADDED_LEVELS = 500
_EXACT_DIGITS = 15
"""A float holds any whole number of so many digits."""


@dataclass(frozen=True)
class Ordinal(Chain):
    """Levels, lowest first; an object has its level and every lower one."""

    kind = "ordinal"
    sign = "↑"
    meaning = "The values are levels in an order. An object has its own level and every lower one."
    variants: ClassVar = {"": "levels in order"}
    keys = ("levels",)
    telling_keys = ("levels",)
    details_title = "Levels"

    levels: tuple[Level, ...] = field()

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        return self.conditions_of_bounds(self.levels[1:])

    def rank(self, cell: str) -> int:
        rank = self._ranks.get(cell)
        if rank is None:
            rank = self._ranks.get(spelling(cell))
        if rank is None:
            raise ValueError(f"is not among the levels {', '.join(map(str, self.levels))}")
        return rank

    def bits(self, cell: str) -> Bits:
        return range(self.first_bound + self.rank(cell))

    def value(self, bits: Bits) -> Value:
        return self.levels[len(bits) - self.first_bound]

    def require(self, condition: CellCondition) -> Bits:
        if condition.relation == self.relation:
            return self.bits(str(condition.operand))
        return super().require(condition)

    @property
    def description(self) -> str:
        first = " < ".join(map(str, self.levels[:LISTED]))
        return f"{first} < …" if len(self.levels) > LISTED else first

    def settings(self) -> dict[str, Any]:
        return {"levels": list(self.levels)}

    @classmethod
    def from_settings(cls, data: Declaration) -> Self:
        levels = data.get("levels")
        if not levels or not is_list_of(levels, str | int | float):
            raise InputError('levels must list the values, lowest first, such as ["small", "large"].')
        seen: set[str] = set()
        for level in map(str, levels):
            if level in seen:
                raise InputError(f"the level “{level}” is listed twice. List each once.")
            seen.add(level)
        return cls(tuple(levels))

    @classmethod
    def starting(cls, cells: KnownCells, present: Scale, variant: str) -> Self:
        return cls(tuple(starting_levels(cells, present)) or ("low", "high"))

    @property
    def details(self) -> str:
        return " < ".join(map(str, self.levels))

    def with_details(self, text: str) -> Self:
        # A level such as "<18" may hold the sign, if those between levels have spaces around them.
        parts = text.split(" < " if " < " in text else "<")
        return self.from_settings({"levels": [part.strip() for part in parts if part.strip()]})

    def widened(self, strays: Sequence[str]) -> Widening | None:
        if len(strays) > _MOST_ADDED_LEVELS:
            return None
        own = {str(level): level for level in self.levels}
        order = order_levels([*own, *strays])
        # The user's order stands. Only if it is the likely one is there a likely place for a new level in it.
        if [text for text in order if text in own] != list(own):
            order = [*own, *order_levels(strays)]
        are_whole = all(isinstance(level, int) for level in self.levels)

        def level_of(text: str) -> Level:
            if text in own:
                return own[text]
            return int(text) if are_whole and text.isdecimal() and len(text) <= _EXACT_DIGITS else text

        offer = "Add the Levels" if len(strays) > 1 else "Add the Level"
        return Widening(Ordinal(tuple(map(level_of, order))), offer)

    def means_the_same(self, other: Scale) -> bool:
        if isinstance(other, Number):
            return self.levels[1:] == other.cuts
        return super().means_the_same(other)

    @cached_property
    def _ranks(self) -> dict[str | float, int]:
        """The place of each level, under its own text and under what its spellings share."""
        loose = {spelling(level): rank for rank, level in enumerate(self.levels)}
        return loose | {str(level): rank for rank, level in enumerate(self.levels)}
