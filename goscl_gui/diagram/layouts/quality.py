"""How good a finished drawing is, at the size at which it fills a window."""

from math import log, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Floats
from goscl_gui.diagram.geometry import WINDOW_WIDTH, Positions, as_complex, zoom_to_fill_window
from goscl_gui.diagram.graph import LOWER, UPPER
from goscl_gui.diagram.layouts.outline import MOST_LABELLED, Outline
from goscl_gui.diagram.layouts.sketch import FREE, HEADROOM, Sketch
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.drawing.annealer import Nodes

_GRAZE = 3.05
_AMPLE_CLEARANCE = 90.0
_MOST_CLEARANCE = 900.0
"""Pixels between a node and a foreign edge: too few, enough, and what is reported if there is no such pair."""
_EDGES_AT_A_TIME = 64
_FLAT = (1.7, 3.0)
"""An edge starts to count as flat, and counts fully, at these ratios of its width to its height."""

_BEST_ZOOM = 1.1
_ZOOM_FOR_ONE_NODE = 7
"""Labels can be read at _BEST_ZOOM, or with many nodes at this over the square root of their number."""
_ILLEGIBLE_OVERSIZE = 1.3

_COST_OF_UNEVEN_GROUP = 5.0

_HANDFUL = (12, 15)
"""Up to the first size a drawing is taken in as one shape, and from the second no longer."""
_UNNOTICED_CROSSINGS = 4
"""These are added before the logarithm is taken, so that the first crossing does not outweigh all else."""


class Quality(NamedTuple):
    """The measures of a drawing."""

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
    uneven_groups: int
    """How many groups of nodes that are alike do not stand at one height."""
    size: int

    @property
    def score(self) -> float:
        """Lower is better. Each count enters by its logarithm, so the same trade-offs hold at every size."""
        # In a handful of nodes, a crossing more matters less than poise.
        poise = float(np.interp(self.size, _HANDFUL, (1, 0)))
        weights_and_measures = (
            (5.5, log(self.crossings + _UNNOTICED_CROSSINGS)),
            (1.4, log(self.slopes + 1)),
            (-1.05, log(min(self.clearance, _AMPLE_CLEARANCE) + 1)),
            (2.0, 1 if self.grazes else 0),
            (1.0, log1p(self.grazes)),
            (-0.8 - poise, self.symmetry),
            (4.0, self.crowding),
            (4.0, log(self.oversize)),
            (30.0, 1 if self.oversize > _ILLEGIBLE_OVERSIZE else 0),
            (1.5, log(self.unevenness)),
            (2.0 + 5 * poise, self.lean),
            (6.0 * poise, self.flatness),
            (_COST_OF_UNEVEN_GROUP, self.uneven_groups),
        )
        # `sum` rounds differently from Python 3.12 on, which would change the winner among equally good drawings.
        score = 0.0
        for weight, value in weights_and_measures:
            score += weight * value
        return score


def measure(outline: Outline, rooms: Floats, positions: Positions) -> Quality:
    """Measure a drawing on the grid, in time that grows with the square of its edges."""
    sketch = Sketch(outline, rooms)
    sketch.put(positions)
    zoom = zoom_to_fill_window(positions)
    points = as_complex(zoom * positions)
    steps = points[outline.edges[:, LOWER]] - points[outline.edges[:, UPPER]]
    clearance, grazes = _clearance_and_grazes(outline, points)
    off_axis = abs(points.real.mean()) + abs(points.real.min() + points.real.max()) / 2
    flat_edges = np.interp(abs(steps.real) / steps.imag, _FLAT, (0, 1)).sum()
    # With a price of 1 on one flaw and none on the others, the cost counts that flaw.
    return Quality(
        crossings=round(sketch.cost(FREE._replace(crossing=1.0))),
        slopes=int(np.count_nonzero(sketch.board.slopes)),
        clearance=clearance,
        grazes=grazes,
        symmetry=-sketch.cost(FREE._replace(mirror=1.0)) / (outline.size + len(outline.edges)),
        crowding=sketch.cost(FREE._replace(crowding=1.0, headroom=HEADROOM)) / outline.size,
        oversize=_oversize(outline.size, zoom),
        unevenness=_unevenness(np.abs(steps)),
        lean=float(off_axis) / WINDOW_WIDTH,
        flatness=float(flat_edges / max(len(steps), 1)),
        uneven_groups=outline.count_uneven(positions),
        size=outline.size,
    )


def edge_distances(points: NDArray[np.complex128], edges: Indices, nodes: Nodes) -> Floats:
    """Return a row for each edge, with its distance from each of the nodes, which is infinite from its own ends.

    `points` has x + iy for every node. Further axes before that one stand for several drawings.
    """
    uppers = edges[:, UPPER, None]
    lowers = edges[:, LOWER, None]
    steps = points[..., lowers] - points[..., uppers]
    # In these coordinates an edge runs from 0 to 1 along the real axis.
    relative = (points[..., None, nodes] - points[..., uppers]) * (1 / steps)
    distances = abs(relative - relative.real.clip(0, 1)) * abs(steps)
    return np.where((uppers == nodes) | (lowers == nodes), np.inf, distances)


def _clearance_and_grazes(outline: Outline, points: NDArray[np.complex128]) -> tuple[float, int]:
    clearance = _MOST_CLEARANCE
    grazes = 0
    for first in range(0, len(outline.edges), _EDGES_AT_A_TIME):
        distances = edge_distances(points, outline.edges[first : first + _EDGES_AT_A_TIME], np.arange(outline.size))
        clearance = min(clearance, float(distances.min()))
        grazes += int((distances < _GRAZE).sum())
    return clearance, grazes


def _oversize(size: int, zoom: float) -> float:
    if size > MOST_LABELLED:
        return 1.0
    legible_zoom = min(_BEST_ZOOM, _ZOOM_FOR_ONE_NODE / size**0.5)
    return max(legible_zoom / zoom, 1.0)


def _unevenness(lengths: Floats) -> float:
    """Compare the mean of the fourth powers, which the longest edges dominate, with the plain mean."""
    if len(lengths) == 0:
        return 1.0
    return float((lengths**4).mean() ** (1 / 4) / lengths.mean())
