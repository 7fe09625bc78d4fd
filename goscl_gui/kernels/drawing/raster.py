"""Drawing very many lines and discs into an image, without holding the GIL as Qt would.

Edges are smoothed by the share of each pixel that a shape covers, as in Wu's line algorithm.
"""

import math

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Floats
from goscl_gui.kernels.jit.decorators import kernel

Counts = NDArray[np.float32]
Pixels = NDArray[np.uint8]

_X1, _Y1, _X2, _Y2 = range(4)
"""The columns of a line."""
_X, _Y, _RADIUS = range(3)
"""The columns of a disc."""
_UPPER_HALF, _LOWER_HALF, _RIM = range(3)
"""The colours of a disc."""
_CHANNELS = 3
_TINY = 1e-9
"""Keeps a divisor from being 0."""

# A pixel's ink is the number of lines that cover it, and a table gives its opacity.
_STEPS_PER_LINE = 16
_MOST_LINES = 1024
_SAMPLE_STEP = 4
_USUAL_INK = 0.7
"""Of the pixels along a line that stands alone. The crowding of an image is its mean ink over this."""
_CROWDED = 1.3
_INK_PER_CROWDING = 1.4
"""In a crowded image, so much ink leaves 1/e of the background."""
_LEAST_OPACITY = 0.22
"""A line that stands alone stays visible, however crowded the rest."""


@kernel
def _add_lines(ends: Floats, dashed: NDArray[np.bool_], width: float, dash: float, period: float, ink: Counts) -> None:
    # Each line is walked along the axis that it runs along more, which is called u; v is the other.
    rows, columns = ink.shape
    for k in range(len(ends)):
        steep = abs(ends[k, _Y2] - ends[k, _Y1]) > abs(ends[k, _X2] - ends[k, _X1])
        u1 = ends[k, _Y1 if steep else _X1]
        v1 = ends[k, _X1 if steep else _Y1]
        u2 = ends[k, _Y2 if steep else _X2]
        v2 = ends[k, _X2 if steep else _Y2]
        along = rows if steep else columns
        across = columns if steep else rows
        slope = (v2 - v1) / (u2 - u1 + _TINY) + _TINY
        stretch = math.sqrt(1 + slope * slope)
        half = width * stretch / 2
        at_near_side = u1 + (-half - v1) / slope
        at_far_side = u1 + (across + half - v1) / slope
        first = max(max(min(u1, u2), min(at_near_side, at_far_side)), 0.0)
        last = min(min(max(u1, u2), max(at_near_side, at_far_side)), float(along))
        for u in range(int(first + 0.5), int(last + 0.5)):
            if dashed[k] and abs(u - u1) * stretch % period > dash:
                continue
            middle = v1 + slope * (u + 0.5 - u1)
            for v in range(int(max(middle - half, 0.0)), min(int(middle + half + 1), across)):
                covered = min(v + 1.0, middle + half) - max(float(v), middle - half)
                if steep:
                    ink[u, v] += covered
                else:
                    ink[v, u] += covered


@kernel
def _tint(ink: Counts, opacities: Floats, colour: Floats, pixels: Pixels) -> None:
    for y in range(ink.shape[0]):
        for x in range(ink.shape[1]):
            if ink[y, x] > 0:
                opacity = opacities[min(int(_STEPS_PER_LINE * ink[y, x]), len(opacities) - 1)]
                for c in range(_CHANNELS):
                    pixels[y, x, c] = int(pixels[y, x, c] + opacity * (colour[c] - pixels[y, x, c]))


@kernel
def draw_discs(discs: Floats, colours: Floats, rim: float, pixels: Pixels) -> None:
    """Draw rows (x, y, radius) with three colours each: that of the upper half, the lower half and the rim."""
    for k in range(len(discs)):
        cx = discs[k, _X]
        cy = discs[k, _Y]
        radius = discs[k, _RADIUS]
        for y in range(max(int(cy - radius - 1), 0), min(int(cy + radius + 2), pixels.shape[0])):
            half = _LOWER_HALF if y + 0.5 > cy else _UPPER_HALF
            for x in range(max(int(cx - radius - 1), 0), min(int(cx + radius + 2), pixels.shape[1])):
                depth = radius + 0.5 - math.sqrt((x + 0.5 - cx) * (x + 0.5 - cx) + (y + 0.5 - cy) * (y + 0.5 - cy))
                outer = min(max(depth, 0.0), 1.0)
                inner = min(max(depth - rim, 0.0), 1.0)
                for c in range(_CHANNELS):
                    mixed = inner * colours[k, half, c] + (outer - inner) * colours[k, _RIM, c]
                    pixels[y, x, c] = int(mixed + (1 - outer) * pixels[y, x, c])


def draw_lines(
    ends: Floats, dashed: NDArray[np.bool_], width: float, dashes: tuple[float, float], colour: Floats, pixels: Pixels
) -> None:
    """Draw rows (x1, y1, x2, y2). Where lines are too many to tell apart, darkness shows how many there are."""
    ink = np.zeros(pixels.shape[:2], np.float32)
    _add_lines(np.ascontiguousarray(ends), dashed, float(width), float(dashes[0]), float(sum(dashes)), ink)
    sample = ink[::_SAMPLE_STEP, ::_SAMPLE_STEP]
    inked = sample[sample > 0]
    crowding = max(float(inked.mean()) if len(inked) else 0.0, _USUAL_INK) / _USUAL_INK
    amounts = np.arange(_MOST_LINES * _STEPS_PER_LINE) / _STEPS_PER_LINE
    opacities = np.minimum(amounts, 1)
    if crowding >= _CROWDED:
        opacities = np.maximum(1 - np.exp(-amounts / (_INK_PER_CROWDING * crowding)), _LEAST_OPACITY * opacities)
    _tint(ink, opacities, colour, pixels)
