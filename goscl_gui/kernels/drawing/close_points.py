"""Points that lie too close together, found by spatial hashing: a hash table of square cells."""

import math

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.jit.decorators import kernel

Points = NDArray[np.float64]
_X, _Y = range(2)
_EARLIER, _LATER = range(2)
_SLOTS_PER_ROW = 7918
"""How far apart in the table the rows of cells begin. The four cells of a block never share a slot."""
_LEAST_SLOTS = 16


@kernel
def _find_pairs(points: Points, distance: float, heads: Indices, chain: Indices, pairs: Indices) -> int:
    # Cells are twice the distance wide, so what is near a point lies in a block of 2 × 2 of them.
    # The points of a slot are a linked list, from `heads[slot]` through `chain`.
    found = 0
    mask = len(heads) - 1
    for i in range(len(points)):
        x = points[i, _X] / (2 * distance)
        y = points[i, _Y] / (2 * distance)
        top_left = math.floor(x - 0.5) + _SLOTS_PER_ROW * math.floor(y - 0.5)
        for offset in (0, 1, _SLOTS_PER_ROW, _SLOTS_PER_ROW + 1):
            j = heads[(top_left + offset) & mask]
            while j >= 0:
                dx = points[i, _X] - points[j, _X]
                dy = points[i, _Y] - points[j, _Y]
                if dx * dx + dy * dy < distance * distance:
                    pairs[found, _EARLIER] = j
                    pairs[found, _LATER] = i
                    found += 1
                    if found == len(pairs):
                        return found
                j = chain[j]
        slot = (math.floor(x) + _SLOTS_PER_ROW * math.floor(y)) & mask
        chain[i] = heads[slot]
        heads[slot] = i
    return found


def close_pairs(points: Points, distance: float, most: int) -> Indices:
    """Return up to `most` (earlier, later) pairs of points that are less than `distance` apart.

    >>> close_pairs(np.array([[0.0, 0], [50, 0], [3, -4]]), 10, most=5).tolist()
    [[0, 2]]
    """
    # A power of two, with at least four slots for each point.
    heads = np.full(_LEAST_SLOTS << (len(points) // 4).bit_length(), -1, np.int32)
    chain = np.empty(len(points), np.int32)
    pairs = np.empty((max(most, 1), 2), np.int32)
    return pairs[: _find_pairs(np.array(points, np.float64, order="C"), float(distance), heads, chain, pairs)]
