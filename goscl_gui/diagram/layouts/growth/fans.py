"""A fan: the new neighbours of a node, its hub, in staggered rows in the nearest room that is free.

The nodes lie on evenly spaced rays from the hub, so that the edges to one row pass between the nodes of the others.
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Flags, Floats
from goscl_gui.diagram.geometry import BOTTOM, TOP, Boxes, Positions, X, Y, as_complex, overlap
from goscl_gui.diagram.grid import snapped
from goscl_gui.diagram.layouts.outline import Outline
from goscl_gui.diagram.layouts.quality import edge_distances
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.drawing.annealer import Nodes

LEAST_DROP = 70.0
"""From a node of a fan to a neighbour above or below."""
LEAD = 180.0
"""From its hub to a fan, for each further row. Any closer, its first row would be much narrower than its last."""
FLATTEST = 2.0
"""The most that an edge runs across for each step down."""
BESIDE_LABEL = 70.0
"""Between the labels of neighbours in a row."""
FEW_NODES = 3
MOST_EDGES_TO_DODGE = 300
"""A few nodes can dodge so many edges. A larger fan cannot, and its nodes step aside one by one afterwards."""
MOST_WEIGHED = 160
"""So many of the nearest free places are compared by how well they dodge."""

_ROW = 100.0
_MOST_ROWS = 3
_WIDEST_ROW = 900.0
_LEAST_PITCH = 150.0
_TYPICAL_LABEL = 0.75
"""The quantile of the labels' widths that sets the pitch."""
_CLEARANCE = 110.0
"""Above and below a fan, to the nodes that are not in it."""

_NEAREST = 90.0
_SHIFTS, _DISTANCES = map(np.ravel, np.meshgrid(np.arange(-1200.0, 1201, 50), np.arange(_NEAREST, 1500, 30)))
"""The places that are tried for a fan: how far its middle lies to the side of the hub, and its first row from it."""
_COST_OF_SHIFT = 2.2
_COSTS = np.hypot(_COST_OF_SHIFT * _SHIFTS, _DISTANCES)
_PLACES_AT_A_TIME = 64
_CLEAR_OF_EDGE = 32.0
_COST_OF_GRAZE = 700.0


class FanShape(NamedTuple):
    """How some nodes share the rows of a fan. They take the rows in turn, from left to right."""

    size: int
    pitch: float
    """The distance between neighbours in a row."""
    rows: int

    def holds(self, across: Floats, down: Floats, rooms: Floats) -> Flags:
        """Flag the nodes, so far to the side of the hub and below it, that are in the way of a fan right beneath it."""
        half_width = (self.size - 1) * self.pitch / self.rows / 2
        first_row = max(LEAD * (self.rows - 1), half_width / FLATTEST, _NEAREST)
        last_row = first_row + _ROW * (self.rows - 1)
        # Down to its first row, the fan is the triangle of its edges.
        reach = np.minimum(down / first_row, 1) * (half_width + self.pitch / 4) + rooms
        return (down > 0) & (down < last_row + _CLEARANCE) & (across < reach)


def shape_for(rooms: Floats) -> FanShape:
    """Return the shape of a fan whose nodes want these rooms."""
    pitch = max(2 * float(np.quantile(rooms, _TYPICAL_LABEL)) + BESIDE_LABEL, _LEAST_PITCH)
    rows = ceil((len(rooms) - 1) * pitch / _WIDEST_ROW)
    return FanShape(len(rooms), pitch, min(max(rows, 1), _MOST_ROWS))


def nearest_free_fan(
    outline: Outline, positions: Positions, hub: int, members: Nodes, rooms: Floats, drop: float
) -> Positions | None:
    """Return places for some neighbours of a hub, at least `drop` below all above them, or None if there is no room."""
    shape = shape_for(rooms[members])
    # A row for each place that is tried, and a column for each node from left to right.
    turns = np.arange(shape.size)
    drops = _DISTANCES[:, None] + _ROW * (turns % shape.rows)
    # The nodes have their pitch a third of the way from the first row to the last.
    pitch_distances = _DISTANCES[:, None] + _ROW * (shape.rows - 1) / 3
    slants = (_SHIFTS[:, None] + (turns - turns.mean()) * shape.pitch / shape.rows) / pitch_distances
    xs = positions[hub, X] + slants * drops
    ys = positions[hub, Y] + (drops if members[0] > hub else -drops)

    uppers, lowers = outline.edges.T
    ceiling = positions[uppers[np.isin(lowers, members)], Y].max(initial=-np.inf) + drop
    floor = np.nanmin(positions[lowers[np.isin(uppers, members)], Y], initial=np.inf) - LEAST_DROP
    tops = ys.min(axis=1)
    bottoms = ys.max(axis=1)
    is_shapely = (abs(slants).max(axis=1) <= FLATTEST) & (LEAD * (shape.rows - 1) <= _DISTANCES)
    tries = np.flatnonzero(is_shapely & (tops >= ceiling) & (bottoms <= floor))
    tries = tries[np.argsort(_COSTS[tries], kind="stable")]

    lefts = xs.min(axis=1) - shape.pitch / 2
    rights = xs.max(axis=1) + shape.pitch / 2
    boxes = np.column_stack((lefts, tops - _CLEARANCE, rights, bottoms + _CLEARANCE))
    can_dodge = len(members) <= FEW_NODES and len(outline.edges) <= MOST_EDGES_TO_DODGE
    free = _first_free(tries, boxes, _obstacles(positions, rooms, hub), MOST_WEIGHED if can_dodge else 1)
    if len(free) == 0:
        return None

    places = snapped(np.stack((xs[free], ys[free]), axis=2))[:, _ranks(outline, positions, members)]
    if len(free) == 1:
        return places[0]
    return places[np.argmin(_COSTS[free] + cost_of_grazes(outline.edges, positions, members, places))]


def cost_of_grazes(edges: Indices, positions: Positions, nodes: Nodes, choices: Positions) -> Floats:
    """Price, for each choice of places for some nodes, how nearly they or their edges touch foreign ones."""
    drawings = np.tile(as_complex(positions), (len(choices), 1))
    drawings[:, nodes] = as_complex(choices)
    placed = np.flatnonzero(~np.isnan(drawings[0]))
    edges = edges[np.isin(edges, placed).all(axis=1)]
    is_theirs = np.isin(edges, nodes).any(axis=1)

    def closeness(some_edges: Indices, some_nodes: Nodes) -> Floats:
        distances = edge_distances(drawings, some_edges, some_nodes)
        return np.maximum(1 - distances / _CLEAR_OF_EDGE, 0).sum(axis=(1, 2))

    return _COST_OF_GRAZE * (closeness(edges[is_theirs], placed) + closeness(edges[~is_theirs], nodes))


def _obstacles(positions: Positions, rooms: Floats, hub: int) -> Boxes:
    """Return each node but the hub as a level line that is as wide as its label. An unplaced one has NaN."""
    x, y = positions.T
    return np.delete(np.column_stack((x - rooms, y, x + rooms, y)), hub, axis=0)


def _first_free(tries: Nodes, boxes: Boxes, obstacles: Boxes, wanted: int) -> Nodes:
    """Return the first few of the boxes numbered `tries` that hold no obstacle."""
    heights = obstacles[:, TOP]
    obstacles = obstacles[(heights > boxes[:, TOP].min()) & (heights < boxes[:, BOTTOM].max())]
    free: list[int] = []
    for start in range(0, len(tries), _PLACES_AT_A_TIME):
        batch = tries[start : start + _PLACES_AT_A_TIME]
        free += batch[~overlap(boxes[batch, None], obstacles).any(axis=1)].tolist()
        if len(free) >= wanted:
            break
    return np.array(free[:wanted], np.int64)


def _ranks(outline: Outline, positions: Positions, members: Nodes) -> Nodes:
    """Number the nodes from left to right by where their neighbours are, which spares crossings."""
    owners, others = outline.links
    is_guide = np.isin(owners, members) & ~np.isnan(positions[others, X])
    owners = owners[is_guide]
    guides = positions[others[is_guide], X]
    pulls = [guides[owners == node].mean() for node in members]
    return np.argsort(np.argsort(pulls, kind="stable"))
