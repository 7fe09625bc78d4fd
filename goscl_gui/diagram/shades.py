"""The value that each node's colour or size shows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from goscl_gui.diagram.contents import Check, Contents
from goscl_gui.diagram.quantities import Quantity
from goscl_gui.kernels.extents import Numbers

SUPPORT_TITLE = "Number of objects"


@dataclass(frozen=True, eq=False)
class Shading:
    title: str
    values: Numbers
    """One for each node; NaN where there is nothing to average."""
    low: float
    high: float
    write: Callable[[float], str]

    @property
    def levels(self) -> Numbers:
        """The values, from 0 at `low` to 1 at `high`."""
        return (self.values - self.low) / (self.high - self.low) if self.high > self.low else self.values * 0 + 0.5

    def tick(self, level: float) -> str:
        return self.write(self.low + level * (self.high - self.low))


def shade(contents: Contents, quantity: Quantity | str | None, check: Check = lambda: None) -> Shading | None:
    """Work out a quantity, or SUPPORT, for every node."""
    if quantity is None:
        return None
    if isinstance(quantity, str):
        supports = contents.diagram.supports.astype(np.float64)
        return Shading(SUPPORT_TITLE, supports, float(supports[-1]), float(supports[0]), "{:,.0f}".format)
    means = contents.means(quantity.values, check)
    known = means[~np.isnan(means)] if not np.isnan(means).all() else np.zeros(1)
    return Shading(quantity.title, means, float(known.min()), float(known.max()), quantity.write)
