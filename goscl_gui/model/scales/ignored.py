"""The scale `ignored`."""

from collections.abc import Sequence
from dataclasses import dataclass

from goscl_gui.model.scales.scale import Scale, Value


@dataclass(frozen=True)
class Ignored(Scale):
    """A column that is kept in the table but is no attribute."""

    kind = "ignore"
    conditions = ()

    def bits(self, cell: str) -> Sequence[int]:
        return ()

    def value(self, bits: Sequence[int]) -> Value:
        return None
