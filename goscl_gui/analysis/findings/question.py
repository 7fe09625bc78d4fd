"""What a list of findings is asked for. The command's help reads this, so it imports nothing heavy."""

from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING

from goscl_gui.errors import InputError

if TYPE_CHECKING:
    from goscl_gui.model.vocabulary import Condition

MOST_DEPTH = 8
MOST_COUNT = 1000
USUAL_SUPPORT = 5


@dataclass(frozen=True)
class Question:
    """How far a search for findings goes, and how many it lists."""

    depth: int = 3
    """The most conditions that describe a group. A range, such as `20 ≤ Age < 30`, takes two."""
    count: int = 10
    min_support: int | None = None
    """The fewest objects with an outcome that a group may have. None is USUAL_SUPPORT, or 1 for a raw list."""
    raw: bool = False
    """Whether to list the greatest scores, untested and unfiltered."""
    within: "tuple[Condition, ...]" = ()
    """Only the objects that meet these conditions are searched."""
    tuned: "tuple[Condition, ...]" = ()
    """Conditions whose cuts were chosen with an outcome in view, which no test allows for."""

    def __post_init__(self) -> None:
        for name, number, most in (("depth", self.depth, MOST_DEPTH), ("count", self.count, MOST_COUNT)):
            if not isinstance(number, Integral) or not 1 <= int(number) <= most:
                raise InputError(f"The {name} of findings must be a whole number from 1 to {most:,}, not {number!r}.")

    @property
    def least_size(self) -> int:
        """The minimum support that applies."""
        if self.min_support is not None:
            return max(self.min_support, 1)
        return 1 if self.raw else USUAL_SUPPORT
