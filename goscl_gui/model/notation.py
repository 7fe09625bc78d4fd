"""How a column spells its numbers or dates."""

from dataclasses import dataclass
from math import isfinite


@dataclass(frozen=True)
class Notation:
    """Reads cells as floats, and writes floats in the one spelling that conditions and JSON use."""

    def read(self, cell: str) -> float:
        """Return the number in a cell, or raise ValueError."""
        number = float(cell)
        if not isfinite(number):
            raise ValueError(cell)
        return number

    def read_condition(self, text: str) -> float:
        """Return the number in a condition, which `write` or the user has spelled; or raise ValueError."""
        return self.read(text)

    def write(self, number: float) -> int | float | str:
        return int(number) if number == int(number) and abs(number) < 1e16 else number
