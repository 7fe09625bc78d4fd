"""Points that lie too close together, found through a hash of square cells."""

import math

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.jit.decorators import kernel

Points = NDArray[np.float64]


@kernel
def _find_pairs(points: Points, distance: float, heads: Indices, chain: Indices, pairs: Indices) -> int:
    # Cells are twice the distance wide, so what is near a point lies in a block of 2 × 2 of them.
    found = 0
    mask = len(heads) - 1
    for i in range(len(points)):
        x, y = points[i, 0] / (2 * distance), points[i, 1] / (2 * distance)
        for corner in range(4):
            j = heads[(math.floor(x - 0.5) + (corner & 1) + 7918 * (math.floor(y - 0.5) + (corner >> 1))) & mask]
            while j >= 0:
                dx, dy = points[i, 0] - points[j, 0], points[i, 1] - points[j, 1]
                if dx * dx + dy * dy < distance * distance:
                    pairs[found, 0] = j
                    pairs[found, 1] = i
                    found += 1
                    if found == len(pairs):
                        return found
                j = chain[j]
        slot = (math.floor(x) + 7918 * math.floor(y)) & mask
        chain[i] = heads[slot]
        heads[slot] = i
    return found


def close_pairs(points: Points, distance: float, most: int) -> Indices:
    """Return up to `most` (earlier, later) pairs of points that are less than `distance` apart.

    >>> close_pairs(np.array([[0.0, 0], [50, 0], [3, -4]]), 10, most=5).tolist()
    [[0, 2]]
    """
    heads = np.full(16 << (len(points) // 4).bit_length(), -1, np.int32)
    chain = np.empty(len(points), np.int32)
    pairs = np.empty((max(most, 1), 2), np.int32)
    return pairs[: _find_pairs(np.array(points, np.float64, order="C"), float(distance), heads, chain, pairs)]
