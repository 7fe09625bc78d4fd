"""How the conditions are distributed within a concept, against the whole table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.context.loa import count_bits
from goscl_gui.model.context import Context


def supports_within(context: Context, rows: Indices) -> NDArray[np.int64]:
    """Count, for every bit, the objects among `rows` that have it."""
    if len(rows) == len(context.objects):
        return context.incidence.supports.copy()
    supports = np.zeros(context.incidence.width, np.int64)
    bits, supports[bits] = count_bits(context.incidence, rows)
    return supports


@dataclass(frozen=True, eq=False)
class Profile:
    """Condition `bits[i]` holds for the share `here[i]` of some objects, and `overall[i]` of all."""

    bits: NDArray[np.intp]
    here: NDArray[np.float64]
    overall: NDArray[np.float64]

    def order(self, by: str, descending: bool) -> NDArray[np.intp]:
        """Sort by "column", "here", "overall", or "contrast": how much more often a condition holds here."""
        key = {"column": self.bits, "here": self.here, "overall": self.overall, "contrast": self.here - self.overall}[
            by
        ]
        return np.lexsort((-self.here, -key if descending else key))


def profile(context: Context, rows: Indices) -> Profile:
    """Compare some objects with all, on every condition that any object meets."""
    overall = context.incidence.supports
    bits = np.flatnonzero(overall)
    here = supports_within(context, rows)[bits] / max(len(rows), 1)
    return Profile(bits, here, overall[bits] / max(len(context.objects), 1))
