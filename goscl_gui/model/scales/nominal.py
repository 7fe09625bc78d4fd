"""The kind `nominal`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from goscl_gui.model.scales.common.categories import Categories
from goscl_gui.model.scales.common.value_lattice import Bits, Value, single
from goscl_gui.model.scales.condition import CellCondition


@dataclass(frozen=True)
class Nominal(Categories):
    """Unordered values; an object has its own alone."""

    kind = "nominal"
    sign = "="
    meaning = "The values are categories without an order. An object has its own alone."
    variants: ClassVar = {"": "one of several categories"}
    keys = ("ignore_case", "merge")

    relation = "="
    bits_exclude_each_other = True

    def value(self, bits: Bits) -> Value:
        return self.values[bits[0]] if len(bits) == 1 else None

    def conditions_for(self, value: Value) -> list[CellCondition]:
        return [CellCondition(self.relation, single(value))]

    def join(self, bits: Iterable[int]) -> Bits:
        distinct = sorted(set(bits))
        return distinct if len(distinct) < 2 else range(self.size)
