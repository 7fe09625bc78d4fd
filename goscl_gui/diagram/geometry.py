"""Points and boxes in the plane, as rows of arrays. y grows downwards."""

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Flags, Floats

Positions = NDArray[np.float64]
"""A row (x, y) for each of some points."""
X, Y = range(2)

Boxes = NDArray[np.float64]
"""A row (left, top, right, bottom) for each of some upright rectangles."""
LEFT, TOP, RIGHT, BOTTOM = range(4)
TOP_LEFT = slice(LEFT, RIGHT)
BOTTOM_RIGHT = slice(RIGHT, None)

WINDOW_WIDTH = 1400.0
WINDOW_HEIGHT = 900.0
"""The pixels of the window in which a diagram should be legible."""


def lengths(vectors: Positions) -> Floats:
    """Return the length of each vector."""
    return np.hypot(vectors[..., X], vectors[..., Y])


def as_complex(points: Positions) -> NDArray[np.complex128]:
    """Return x + iy for each point."""
    return points[..., X] + 1j * points[..., Y]


def span(points: Positions, least: float = 1) -> Floats:
    """Return the width and the height that some points take up, neither less than `least`."""
    return np.maximum(np.ptp(points, axis=0), least)


def zoom_to_fill_window(points: Positions) -> float:
    """Return the greatest factor by which some points can be spread and still fit the window."""
    return float(((WINDOW_WIDTH, WINDOW_HEIGHT) / span(points)).min())


def squares(radii: Floats) -> Boxes:
    """Return the box around each of some discs at the origin."""
    return radii[:, None] * (-1, -1, 1, 1)


def boxes_at(points: Positions, boxes: Boxes) -> Boxes:
    """Move each box by its point."""
    return np.tile(points, 2) + boxes


def box_around(boxes: Boxes) -> Floats:
    """Return the least box that holds all of them."""
    return np.concatenate((boxes[:, TOP_LEFT].min(axis=0), boxes[:, BOTTOM_RIGHT].max(axis=0)))


def overlap(boxes: Boxes, others: Boxes) -> Flags:
    """Flag the pairs of boxes that share more than a border. The two arrays are broadcast against each other."""
    across = (boxes[..., LEFT] < others[..., RIGHT]) & (boxes[..., RIGHT] > others[..., LEFT])
    down = (boxes[..., TOP] < others[..., BOTTOM]) & (boxes[..., BOTTOM] > others[..., TOP])
    return across & down
