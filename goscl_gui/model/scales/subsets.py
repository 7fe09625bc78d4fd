"""The scale `subsets`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.scale import Value


@dataclass(frozen=True)
class Subsets(Nominal):
    """A cell lists members, and an object has each of them."""

    kind = "set"
    separator: str = ";"
    _relation = "has"

    def value(self, bits: Sequence[int]) -> Value:
        return [self.values[bit] for bit in bits]

    def join(self, bits: Iterable[int]) -> Sequence[int]:
        return sorted(set(bits))

    def conditions_for(self, value: Value) -> list[CellCondition]:
        if value is None:
            return list(self.conditions)
        return [
            CellCondition("has", member) for member in (value if isinstance(value, list) else self._members(str(value)))
        ]

    def _members(self, cell: str) -> list[str]:
        return [member.strip() for member in cell.split(self.separator) if member.strip()]
