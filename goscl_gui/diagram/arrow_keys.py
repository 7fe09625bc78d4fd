"""Where the arrow keys lead."""

import numpy as np

from goscl_gui.diagram.graph import Diagram, Positions

_DETOUR = 3.0


def walk(diagram: Diagram, positions: Positions, node: int, dx: int, dy: int) -> int:
    """Return the next node up or down an edge, or else the nearest in that direction; at the rim, `node`."""
    shifts = positions - positions[node]
    ahead, aside = shifts @ (dx, dy), np.abs(shifts @ (dy, dx))
    joined = diagram.lowers(node) if dy > 0 else diagram.uppers(node) if dy < 0 else np.empty(0, np.int32)
    candidates = joined if len(joined) else np.flatnonzero(ahead > 0)
    if not len(candidates):
        return node
    return int(candidates[np.argmin(np.abs(ahead[candidates]) + _DETOUR * aside[candidates])])
