"""The columns that every list of concepts gains while there is an outcome."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from goscl_gui.analysis.outcomes.outcome import CATEGORIES, MEAN, Figures, Outcome
from goscl_gui.arrays import Floats
from goscl_gui.wording import percent

SHARE, FIGURE, LIFT = range(3)
"""The columns, in their order."""
_LONGEST_HEADER = 10
"""A longer name would leave a narrow list no room for its conditions."""


def outcome_headers(outcome: Outcome | None, noun: str) -> dict[str, str]:
    """Return each column's header with its tooltip; none without an outcome."""
    if outcome is None:
        return {}
    name = outcome.title if outcome.kind == MEAN else outcome.name
    if len(name) > _LONGEST_HEADER:
        name = "Mean" if outcome.kind == MEAN else "Outcome"
    figure = f"{outcome.title}, among those {noun} that have a value. In the whole table: {outcome.overall.text()}"
    lift = "The outcome as a multiple of that in the whole table"
    if outcome.kind == CATEGORIES:
        lift = "How many times as common that category is here as in the whole table"
    # The space keeps the headers distinct even if the outcome is called Share or Lift.
    return {"Share": f"Its share of all {noun} in the table", f"{name} ": figure, "Lift": lift}


@dataclass(frozen=True, eq=False)
class OutcomeColumns:
    """The cells and sort keys of those columns, for some sets of objects."""

    figures: Figures
    supports: NDArray[np.integer]

    def cell(self, place: int, column: int) -> str:
        """Write one of the columns for the set at a place."""
        if column == SHARE:
            return percent(self.supports[place] / max(len(self.figures.outcome.values), 1))
        return self.figures.text(place) if column == FIGURE else self.figures.lift_text(place)

    def order(self, column: int, descending: bool) -> NDArray[np.intp]:
        """Sort all places. Of equals the larger set comes first, and sets without a figure come last."""
        keys = self._keys(column)
        return np.lexsort((-self.supports, -keys if descending else keys))

    def _keys(self, column: int) -> Floats:
        if column == SHARE:
            return self.supports.astype(np.float64)
        if column == LIFT:
            return self.figures.lifts
        # A share is at most 1, so sets with the same commonest category stay together.
        return self.figures.values - 2 * self.figures.leading
