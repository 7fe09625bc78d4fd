"""Where the arrow keys lead."""

import numpy as np

from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.graph import Diagram

_COST_OF_SWERVING = 3.0
"""A distance to the side of the key's direction counts so many times as much as one along it."""


def walk(diagram: Diagram, positions: Positions, node: int, dx: int, dy: int) -> int:
    """Return the next node up or down an edge, or else the nearest in the direction (dx, dy); at the rim, `node`."""
    shifts = positions - positions[node]
    ahead = shifts @ (dx, dy)
    aside = shifts @ (dy, dx)

    candidates: np.ndarray = np.flatnonzero(ahead > 0)
    if dy != 0:
        joined = diagram.lowers(node) if dy > 0 else diagram.uppers(node)
        if len(joined):
            candidates = joined
    if len(candidates) == 0:
        return node
    costs = np.abs(ahead[candidates]) + _COST_OF_SWERVING * np.abs(aside[candidates])
    return int(candidates[costs.argmin()])
