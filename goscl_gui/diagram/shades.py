"""The value that each node's colour or size shows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.quantities import Quantity

SUPPORT_TITLE = "Number of objects"
LOWEST, MIDDLE, HIGHEST = 0.0, 0.5, 1.0
"""Levels: places on the way from a diagram's least value to its greatest."""


@dataclass(frozen=True, eq=False)
class Shading:
    """A quantity, worked out for the nodes of a diagram."""

    title: str
    values: Floats
    """One for each node; NaN where there is nothing to average."""
    low: float
    high: float
    write: Callable[[float], str]

    @property
    def varies(self) -> bool:
        """Whether any two nodes differ."""
        return self.high > self.low

    @property
    def levels(self) -> Floats:
        """The values, from LOWEST at `low` to HIGHEST at `high`. NaN stays NaN."""
        if self.varies:
            return (self.values - self.low) / (self.high - self.low)
        return np.where(np.isfinite(self.values), MIDDLE, np.nan)

    def tick(self, level: float) -> str:
        """Write the value at a level, for a legend."""
        return self.write(self.low + level * (self.high - self.low))


def shade(contents: Contents, quantity: Quantity | str | None) -> Shading | None:
    """Work out a quantity, or SUPPORT, for every node."""
    if quantity is None:
        return None
    if isinstance(quantity, str):
        return _shading(SUPPORT_TITLE, contents.diagram.supports.astype(np.float64), "{:,.0f}".format)
    return _shading(quantity.title, contents.means(quantity.values), quantity.write)


def _shading(title: str, values: Floats, write: Callable[[float], str]) -> Shading:
    known = values[~np.isnan(values)]
    if len(known) == 0:
        return Shading(title, values, 0.0, 0.0, write)
    return Shading(title, values, float(known.min()), float(known.max()), write)
