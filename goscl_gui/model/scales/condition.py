"""What a condition asks of a cell."""

from typing import NamedTuple

Level = str | int | float


class CellCondition(NamedTuple):
    """A condition on one attribute. The relation is one of `SIGNS`."""

    relation: str
    operand: Level = ""

    def phrase(self, attribute: str) -> str:
        return f"{attribute}{SIGNS[self.relation]}{self.operand}"


SIGNS = {"": "", "known": " known", "=": " = ", ">=": " ≥ ", "<=": " ≤ ", "<": " < ", "has": " has "}
KNOWN = CellCondition("known")
