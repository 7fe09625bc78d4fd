"""How good a finished drawing is, at the size at which it fills a window."""

from math import log, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.graph import Positions
from goscl_gui.diagram.layouts.outline import MOST_LABELLED, Outline
from goscl_gui.diagram.layouts.sketch import FREE, HEADROOM, WINDOW, Sketch
from goscl_gui.kernels.incidence import Indices

_GRAZE, _AMPLE, _ILLEGIBLE = 3.05, 90.0, 1.3
_HANDFUL, _FLAT = (12, 15), (1.7, 3.0)


class Quality(NamedTuple):
    crossings: int
    slopes: int
    clearance: float
    """The least distance from a node to a foreign edge, in pixels."""
    grazes: int
    """The pairs of a node and a foreign edge that are within about 3 pixels."""
    symmetry: float
    """The share of nodes and edges whose mirror image is drawn too."""
    crowding: float
    """How much nodes and their labels are in each other's way, per node."""
    oversize: float
    """How many times too large a small diagram is for its labels to be read in one window; at least 1."""
    unevenness: float
    """How much longer the longest edges are than the average one."""
    lean: float
    """How far the nodes' mean and the drawing's middle lie from the axis x = 0, as a share of the window."""
    flatness: float
    """About the share of edges that are so flat that it is hard to see which end is the upper."""
    size: int

    @property
    def score(self) -> float:
        """Lower is better. Each count enters by its logarithm, so the same trade-offs hold at every size."""
        # A handful of nodes is taken in as one shape, where a crossing more matters less than poise.
        poise = float(np.interp(self.size, _HANDFUL, (1, 0)))
        return (
            5.5 * log(self.crossings + 4)
            + 1.4 * log(self.slopes + 1)
            - 1.05 * log(min(self.clearance, _AMPLE) + 1)
            + 2.0 * (self.grazes > 0)
            + log1p(self.grazes)
            - (0.8 + poise) * self.symmetry
            + 4.0 * self.crowding
            + 4.0 * log(self.oversize)
            + 30.0 * (self.oversize > _ILLEGIBLE)
            + 1.5 * log(self.unevenness)
            + (2.0 + 5 * poise) * self.lean
            + 6.0 * poise * self.flatness
        )


def edge_distances(points: NDArray[np.complex128], edges: Indices, nodes: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return a row for each edge, with its distance from each of the nodes, which is infinite from its own ends.

    `points` has x + iy for every node. Further axes before that one stand for several drawings.
    """
    start, end = points[..., edges[:, :1]], points[..., edges[:, 1:]]
    # In these coordinates an edge runs from 0 to 1 along the real axis.
    relative = (points[..., None, nodes] - start) * (1 / (end - start))
    is_end = (edges[:, :1] == nodes) | (edges[:, 1:] == nodes)
    return np.where(is_end, np.inf, abs(relative - relative.real.clip(0, 1)) * abs(end - start))


def measure(outline: Outline, rooms: NDArray[np.float64], positions: Positions) -> Quality:
    """Measure a drawing on the grid, in time that grows with the square of its edges."""
    sketch = Sketch(outline, rooms)
    sketch.put(positions)
    crossings = round(sketch.cost(FREE._replace(crossing=1.0)))
    symmetry = -sketch.cost(FREE._replace(mirror=1.0)) / (outline.size + len(outline.edges))
    crowding = sketch.cost(FREE._replace(crowding=1.0, headroom=HEADROOM)) / outline.size

    zoom = float((WINDOW / np.maximum(np.ptp(positions, axis=0), 1)).min())
    points = positions @ np.array([zoom, zoom * 1j])
    clearance, grazes = _AMPLE * 10, 0
    for first in range(0, len(outline.edges), 64):
        distances = edge_distances(points, outline.edges[first : first + 64], np.arange(outline.size))
        clearance, grazes = min(clearance, distances.min()), grazes + int((distances < _GRAZE).sum())
    slopes = int(np.count_nonzero(sketch.board.slopes))
    oversize = max(min(1.1, 7 / outline.size**0.5) / zoom, 1.0) if outline.size <= MOST_LABELLED else 1.0
    lengths = abs(np.diff(points[outline.edges])) if len(outline.edges) else np.ones(1)
    unevenness = float((lengths**4).mean() ** 0.25 / lengths.mean())
    lean = float(abs(points.real.mean()) + abs(points.real.min() + points.real.max()) / 2) / WINDOW[0]
    steps = np.diff(points[outline.edges])
    flatness = np.interp(abs(steps.real) / steps.imag, _FLAT, (0, 1)).sum() / max(len(steps), 1)
    return Quality(
        crossings,
        slopes,
        float(clearance),
        grazes,
        symmetry,
        crowding,
        oversize,
        unevenness,
        lean,
        float(flatness),
        outline.size,
    )
