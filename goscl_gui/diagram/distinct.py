"""A table without its repeated rows. It has the same lattice, and answers thousands of questions much sooner."""

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.extents import add_up, sweep
from goscl_gui.kernels.incidence import Incidence, Indices
from goscl_gui.kernels.reduction import reduce_table


def distinct_rows(table: Incidence) -> tuple[Incidence, Indices]:
    """Return each row once, and how often it occurs."""
    reduced = reduce_table(table, 0)
    return Incidence(reduced.starts, reduced.bits[reduced.columns], table.width), reduced.weights


def supports_in(table: Incidence, intents: Incidence, weights: Indices | None = None) -> NDArray[np.int64]:
    """Count, for each intent, the rows that have it, or add up their weights."""
    values = np.ones(table.height) if weights is None else weights.astype(np.float64)
    sums, counts = np.zeros(intents.height), np.zeros(intents.height, np.int64)
    for block in sweep(table, intents, np.diff(intents.starts), np.empty((0, 2), np.int32)):
        add_up(block.extents, block.first, values, sums, counts)
    return sums.astype(np.int64)
