"""What the forms of the kind `ordinal` share: levels that the cells name."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar

from goscl_gui.model.cells.level_order import order_levels
from goscl_gui.model.scales.common.merged_cells import Merged, merge_settings
from goscl_gui.model.scales.common.row import Row
from goscl_gui.model.scales.condition import Level, spelling
from goscl_gui.model.scales.scale import LISTED, Widening

_MOST_ADDED_LEVELS = 500
_EXACT_DIGITS = 15
"""A float holds any whole number of so many digits."""


@dataclass(frozen=True)
class Levels(Row):
    """A scale of named levels, lowest first."""

    kind = "ordinal"
    sign = "↑"
    meaning = "The values are levels in an order. A condition asks for at least a level, or for at most one."
    variants: ClassVar = {"both": "at least or at most a level", "up": "at least a level", "down": "at most a level"}
    keys = ("levels", "sides", "direction", "merge", "unranked")
    telling_keys = ("levels",)
    details_title = "Levels"

    levels: tuple[Level, ...] = field()
    merged: Merged = field(default=(), kw_only=True)
    unranked: tuple[str, ...] = field(default=(), kw_only=True)
    """Answers such as "Don't know", which meet no condition."""

    @property
    def level_count(self) -> int:
        return len(self.levels)

    def rank(self, cell: str) -> int:
        rank = _look_up(self._rank_of_cell, cell)
        if rank is None:
            raise ValueError(f"is not among the levels {', '.join(map(str, self.levels))}")
        return rank

    def is_unranked(self, cell: str) -> bool:
        """Tell whether a cell is an answer that stands outside the order."""
        return spelling(cell) in self._unranked_spellings

    def split(self, operand: Level, after: bool) -> int:
        # A cell that is merged into a level is only a part of that, and so is no operand.
        rank = _look_up(self._rank_of_level, str(operand))
        if rank is None:
            raise ValueError("there is no such level")
        return rank + 1 if after else rank

    @property
    def description(self) -> str:
        first = " < ".join(map(str, self.levels[:LISTED]))
        return f"{first} < …" if len(self.levels) > LISTED else first

    def settings(self) -> dict[str, Any]:
        data = {"levels": list(self.levels), **merge_settings(self.merged)}
        if self.unranked:
            data["unranked"] = list(self.unranked)
        return data

    @property
    def details(self) -> str:
        return " < ".join(map(str, self.levels))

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
        return Widening(replace(self, levels=tuple(map(level_of, order))), offer)

    @cached_property
    def _rank_of_level(self) -> dict[str | float, int]:
        return _under_each_spelling({str(level): rank for rank, level in enumerate(self.levels)})

    @cached_property
    def _rank_of_cell(self) -> dict[str | float, int]:
        ranks = {cell: self._rank_of_level[name] for name, cells in self.merged for cell in cells}
        return _under_each_spelling(ranks) | self._rank_of_level

    @cached_property
    def _unranked_spellings(self) -> frozenset[str | float]:
        return frozenset(map(spelling, self.unranked))


def _under_each_spelling(ranks: dict[str, int]) -> dict[str | float, int]:
    """List each rank under its own text, and under what the spellings of that share."""
    loose = {spelling(text): rank for text, rank in ranks.items()}
    return loose | ranks


def _look_up(ranks: dict[str | float, int], text: str) -> int | None:
    rank = ranks.get(text)
    return ranks.get(spelling(text)) if rank is None else rank
