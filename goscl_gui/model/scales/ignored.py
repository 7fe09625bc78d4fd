"""The kind `ignore`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from goscl_gui.model.scales.common.value_lattice import Bits, Value
from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.scales.scale import Grouping, Scale


@dataclass(frozen=True)
class Ignored(Scale):
    """A column that is kept in the table but is no attribute."""

    kind = "ignore"
    sign = "–"
    meaning = "The column stays in the table, but gives no conditions."
    variants: ClassVar = {"": "no attribute"}
    title = "ignored"

    is_attribute = False
    conditions = ()

    def bits(self, cell: str) -> Bits:
        return ()

    def value(self, bits: Bits) -> Value:
        return None

    def conditions_for(self, value: Value) -> list[CellCondition]:
        raise ValueError("the column is ignored")

    def group_alike(self, values: Sequence[str]) -> Grouping:
        return Grouping(np.zeros(len(values), np.intp), 1, lambda group: (), Ignored)
