"""The arrow relations of Ganter and Wille, between the objects and the conditions that they lack."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from goscl_gui.arrays import Flags
from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import LimitError
from goscl_gui.kernels.context.equal_rows import first_equals
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.model.classical.phrases import bit_phrases

if TYPE_CHECKING:
    from goscl_gui.model.context import Context

MAX_PAIRS = 5_000_000
"""Of an object and a condition."""
SIGNS = {"down": "↙", "up": "↗", "both": "⤢"}


class Arrow(NamedTuple):
    """An arrow between an object and a condition. Its direction is "down", "up" or "both"."""

    object: str
    condition: str
    direction: str


@dataclass(frozen=True, eq=False)
class Arrows:
    """Both arrow relations, each with a row for every object and a column for every bit."""

    context: "Context"
    down: Flags
    """The object lacks the condition, and every object whose conditions properly include its own has it."""
    up: Flags
    """The object lacks the condition, and has every condition whose objects properly include that one's."""

    def direction(self, row: int, bit: int) -> str | None:
        """Return a key of SIGNS, or None where there is no arrow."""
        if self.down[row, bit]:
            return "both" if self.up[row, bit] else "down"
        return "up" if self.up[row, bit] else None

    def __iter__(self) -> Iterator[Arrow]:
        phrases = bit_phrases(self.context.vocabulary)
        for row, name in enumerate(self.context.objects):
            checkpoint()
            for bit in np.flatnonzero(self.down[row] | self.up[row]).tolist():
                yield Arrow(name, phrases[bit], str(self.direction(row, bit)))


def arrows_of(context: "Context") -> Arrows:
    """Find both relations."""
    incidence = context.incidence
    if incidence.height * incidence.width > MAX_PAIRS:
        raise LimitError(
            f"Arrows are found for up to {MAX_PAIRS:,} pairs of an object and a condition, and the table has "
            f"{incidence.height * incidence.width:,}. Clarify it, or leave some columns out."
        )
    return Arrows(context, _down_arrows(incidence), _down_arrows(incidence.transposed).T)


def _down_arrows(incidence: Incidence) -> Flags:
    arrows = np.zeros((incidence.height, incidence.width), np.bool_)
    twins = first_equals(incidence)
    distinct, place_of_twin = np.unique(twins, return_inverse=True)
    clarified = incidence.take(distinct)
    for row in range(clarified.height):
        checkpoint()
        own = clarified.row(row)
        including = clarified.extent(own)
        arrows[row, clarified.intent(including[including != row])] = True
        arrows[row, own] = False
    return arrows[place_of_twin]
