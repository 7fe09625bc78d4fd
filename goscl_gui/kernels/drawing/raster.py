"""Drawing very many lines and discs into an image, without holding the GIL as Qt would."""

import math

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Floats
from goscl_gui.kernels.jit.decorators import kernel

Counts = NDArray[np.float32]
Pixels = NDArray[np.uint8]


@kernel
def _add_lines(ends: Floats, dashed: NDArray[np.bool_], width: float, dash: float, period: float, ink: Counts) -> None:
    # Each line is walked along the axis that it runs along more, which is called u; v is the other.
    rows, columns = ink.shape
    for k in range(len(ends)):
        u1 = ends[k, 0]
        v1 = ends[k, 1]
        u2 = ends[k, 2]
        v2 = ends[k, 3]
        steep = abs(v2 - v1) > abs(u2 - u1)
        if steep:
            u1, v1, u2, v2 = v1, u1, v2, u2
        along, across = (rows, columns) if steep else (columns, rows)
        slope = (v2 - v1) / (u2 - u1 + 1e-9) + 1e-9
        stretch = math.sqrt(1 + slope * slope)
        half = width * stretch / 2
        a = u1 + (-half - v1) / slope
        b = u1 + (across + half - v1) / slope
        first = max(max(min(u1, u2), min(a, b)), 0.0)
        last = min(min(max(u1, u2), max(a, b)), float(along))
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
                opacity = opacities[min(int(16 * ink[y, x]), len(opacities) - 1)]
                for c in range(3):
                    pixels[y, x, c] = int(pixels[y, x, c] + opacity * (colour[c] - pixels[y, x, c]))


@kernel
def draw_discs(discs: Floats, colours: Floats, rim: float, pixels: Pixels) -> None:
    """Draw rows (x, y, radius) with three colours each: that of the upper half, the lower half and the rim."""
    for k in range(len(discs)):
        cx = discs[k, 0]
        cy = discs[k, 1]
        radius = discs[k, 2]
        for y in range(max(int(cy - radius - 1), 0), min(int(cy + radius + 2), pixels.shape[0])):
            half = 1 if y + 0.5 > cy else 0
            for x in range(max(int(cx - radius - 1), 0), min(int(cx + radius + 2), pixels.shape[1])):
                depth = radius + 0.5 - math.sqrt((x + 0.5 - cx) * (x + 0.5 - cx) + (y + 0.5 - cy) * (y + 0.5 - cy))
                outer = min(max(depth, 0.0), 1.0)
                inner = min(max(depth - rim, 0.0), 1.0)
                for c in range(3):
                    mixed = inner * colours[k, half, c] + (outer - inner) * colours[k, 2, c]
                    pixels[y, x, c] = int(mixed + (1 - outer) * pixels[y, x, c])


def draw_lines(
    ends: Floats, dashed: NDArray[np.bool_], width: float, dashes: tuple[float, float], colour: Floats, pixels: Pixels
) -> None:
    """Draw rows (x1, y1, x2, y2). Where lines are too many to tell apart, darkness shows how many there are."""
    ink = np.zeros(pixels.shape[:2], np.float32)
    _add_lines(np.ascontiguousarray(ends), dashed, float(width), float(dashes[0]), float(sum(dashes)), ink)
    inked = ink[::4, ::4][ink[::4, ::4] > 0]
    crowding = max(float(inked.mean()) if len(inked) else 0.0, 0.7) / 0.7
    amounts = np.arange(1 << 14) / 16
    opacities = np.minimum(amounts, 1) if crowding < 1.3 else 1 - np.exp(-amounts / (1.4 * crowding))
    # A line that stands alone stays visible, however crowded the rest.
    opacities = np.maximum(opacities, 0.22 * np.minimum(amounts, 1))
    _tint(ink, opacities, colour, pixels)
