"""The kind `ordinal`, with conditions in one direction or in both."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from goscl_gui.errors import InputError
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.level_order import order_levels, split_off_unranked, usual_order
from goscl_gui.model.cells.numerals import guess_numbers
from goscl_gui.model.scales.common.keys import Declaration, declared_sides, is_list_of, one_of
from goscl_gui.model.scales.common.levels import Levels
from goscl_gui.model.scales.common.merged_cells import declared_merges, with_merges
from goscl_gui.model.scales.common.ordered import Chain, starting_levels
from goscl_gui.model.scales.common.two_sided import TwoSided
from goscl_gui.model.scales.common.value_lattice import Bits, Value
from goscl_gui.model.scales.condition import CellCondition, Level
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.scale import Scale


class AnyOrdinal(Levels):
    """How the forms of the kind are declared, and turn into each other."""

    def as_variant(self, variant: str) -> "AnyOrdinal":
        """Return the same levels with conditions that go "up", "down" or "both" ways."""
        if variant == "both":
            return TwoSidedOrdinal(self.levels, merged=self.merged, unranked=self.unranked)
        return Ordinal(self.levels, variant, merged=self.merged, unranked=self.unranked)

    def with_sides(self, sides: str, cells: KnownCells) -> Scale:
        if sides == self.sides:
            return self
        return self.as_variant("both" if sides == "both" else "up")

    def with_condition(self, condition: CellCondition, cells: KnownCells) -> Scale | None:
        return self.as_variant("both") if self.invites(condition) else None

    @classmethod
    def from_settings(cls, data: Declaration) -> "AnyOrdinal":
        levels = data.get("levels")
        if not levels or not is_list_of(levels, str | int | float):
            raise InputError('levels must list the values, lowest first, such as ["small", "large"].')
        unranked = data.get("unranked", ())
        if not is_list_of(unranked, str | int | float):
            raise InputError('unranked must list cells, such as ["No opinion"].')
        seen: set[str] = set()
        for level in map(str, (*levels, *unranked)):
            if level in seen:
                raise InputError(f"the level “{level}” is listed twice. List each once.")
            seen.add(level)
        merged = declared_merges(data)
        direction = one_of(data, "direction", ("up", "down"))
        scale = Ordinal(with_merges(levels, merged), direction, merged=merged, unranked=tuple(map(str, unranked)))
        if declared_sides(data) == "one":
            return scale
        if "direction" in data:
            raise InputError('sides = "both" goes in both directions. Leave out the one key or the other.')
        return scale.as_variant("both")

    @classmethod
    def from_schema(cls, data: Declaration, cells: KnownCells, present: Scale) -> Scale:
        """Levels may be left out where the cells have an order that everybody knows."""
        if "levels" in data:
            return cls.from_settings(data)
        ranked, unranked = split_off_unranked(cells.values)
        levels = usual_order(ranked) if guess_numbers(cells) is None else order_levels(ranked)
        return cls.from_settings({"levels": levels, "unranked": unranked, **data})

    @classmethod
    def starting(cls, cells: KnownCells, present: Scale, variant: str) -> Scale:
        if isinstance(present, AnyOrdinal):
            return present.as_variant(variant)
        ranked, unranked = split_off_unranked(starting_levels(cells, present))
        return Ordinal(tuple(ranked) or ("low", "high"), unranked=tuple(unranked)).as_variant(variant)

    def with_details(self, text: str) -> Scale:
        # A level such as "<18" may hold the sign, if those between levels have spaces around them.
        parts = text.split(" < " if " < " in text else "<")
        levels = [part.strip() for part in parts if part.strip()]
        if levels == [str(level) for level in self.levels]:
            return self
        return self.from_settings({**self.settings(), "levels": levels}).upright()

    def upright(self) -> "AnyOrdinal":
        """Turn words that stand against their meaning round, so that "only low" reads `≤ low` and not `≥ low`."""
        texts = [str(level) for level in self.levels]
        if usual_order(texts) != texts[::-1]:
            return self
        turned = Ordinal(self.levels[::-1], merged=self.merged, unranked=self.unranked)
        return turned.as_variant("up" if self.variant == "down" else "down")


@dataclass(frozen=True)
class Ordinal(Chain, AnyOrdinal):
    """Levels, lowest first; an object has its level and every lower one or, going down, every higher one."""

    direction: str = "up"

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        has_unranked = bool(self.unranked) and any(map(self.is_unranked, values))
        return super().fit(values, has_missing or has_unranked)

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        return self.conditions_of_bounds(self._weakest_first[1:])

    def bits(self, cell: str) -> Bits:
        if self.unranked and self.is_unranked(cell):
            return ()
        return self.bits_of_level(self.rank(cell))

    def value(self, bits: Bits) -> Value:
        return self._weakest_first[len(bits) - self.first_bound]

    @property
    def variant_sign(self) -> str:
        return "↑" if self.goes_up else "↓"

    def settings(self) -> dict[str, Any]:
        return super().settings() if self.goes_up else {**super().settings(), "direction": self.direction}

    def means_the_same(self, other: Scale) -> bool:
        if isinstance(other, Number):
            return self.goes_up and other.goes_up and self.levels[1:] == other.cuts
        return super().means_the_same(other)

    @cached_property
    def _weakest_first(self) -> Sequence[Level]:
        return self.levels if self.goes_up else self.levels[::-1]


@dataclass(frozen=True)
class TwoSidedOrdinal(TwoSided, AnyOrdinal):
    """Levels, lowest first; an object has `≥` each level up to its own, and `≤` each from its own on."""

    variant = "both"
    variant_sign = "↕"
    upper_end = "to"

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        at_least = [CellCondition(">=", level) for level in self.levels[1:]]
        at_most = [CellCondition("<=", level) for level in self.levels[:-1]]
        return at_least + at_most

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        return super().fit(values, has_missing or any(map(self.is_unranked, values)))

    def bits(self, cell: str) -> Bits:
        return () if self.is_unranked(cell) else self.bits_of_level(self.rank(cell))

    def sole_value(self, level: int) -> Level:
        return self.levels[level]

    def settings(self) -> dict[str, Any]:
        return {**super().settings(), "sides": "both"}
