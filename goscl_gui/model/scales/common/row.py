"""Scales whose levels stand in a row, so that a condition in any spelling asks for a stretch of that row."""

from abc import abstractmethod

from goscl_gui.model.scales.condition import CellCondition, Level
from goscl_gui.model.scales.scale import Scale

_ASKS_FOR_MORE = (">=", ">")
_SPLITS_AFTER_OPERAND = (">", "<=")


class Row(Scale):
    """A scale of levels, which are numbered from 0, lowest first."""

    @property
    @abstractmethod
    def level_count(self) -> int:
        """The number of levels."""

    @abstractmethod
    def split(self, operand: Level, after: bool) -> int:
        """Count the levels below a value or, with `after`, up to it. Raise ValueError if that would divide a level."""

    def stretch(self, condition: CellCondition) -> range:
        """Return the levels whose cells meet a condition. Raise ValueError unless those are some whole levels."""
        start = 0
        stop = self.level_count
        for bound in condition.bounds():
            split = self.split(bound.operand, splits_after(bound))
            if asks_for_more(bound):
                start = max(start, split)
            else:
                stop = min(stop, split)
        if start >= stop:
            raise ValueError("no level meets the condition")
        return range(start, stop)

    def invites(self, condition: CellCondition) -> bool:
        try:
            self.stretch(condition)
        except ValueError:
            return False
        return self.sides == "one"


def asks_for_more(bound: CellCondition) -> bool:
    """Tell a lower bound from an upper one."""
    return bound.relation in _ASKS_FOR_MORE


def splits_after(bound: CellCondition) -> bool:
    """Tell whether a bound sets its operand with the values below it, as `≤` and `>` do."""
    return bound.relation in _SPLITS_AFTER_OPERAND
