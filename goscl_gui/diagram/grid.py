"""The grid on which nodes stand."""

import numpy as np

from goscl_gui.arrays import Floats

GRID = 10.0
"""The step of snapping. Every layout puts its nodes on multiples of it."""
APART = 20.0
"""The least distance between the centres of two nodes, and the least that a drag leaves an edge to descend."""


def snapped(coordinates: Floats) -> Floats:
    """Round coordinates to the grid."""
    return GRID * np.round(coordinates / GRID)


def on_grid(length: float) -> float:
    """Round a length to whole steps of the grid, and at least one."""
    return GRID * max(1, round(length / GRID))


def common_step(coordinates: Floats) -> float:
    """Return the greatest step of which some coordinates on the grid are all multiples."""
    return max(float(np.gcd.reduce(coordinates.astype(np.int64))), GRID)


def stretched_step(step: float, factor: float) -> float:
    """Lengthen a step by at most a factor, to whole steps of the grid. It never shrinks.

    >>> stretched_step(40, 1.4), stretched_step(40, 0.5)
    (50.0, 40)
    """
    return max(step, factor * step // GRID * GRID)
