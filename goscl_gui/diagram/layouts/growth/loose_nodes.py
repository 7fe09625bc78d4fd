"""Finding the nodes that are loose, which means new or misplaced, and fitting them in among the others."""

import numpy as np

from goscl_gui.arrays import Flags, Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.geometry import WINDOW_HEIGHT, Positions, X, Y, lengths
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.grid import APART, GRID, on_grid
from goscl_gui.diagram.layouts.growth.first_places import LEAST_DROP, first_heights, give_free_columns
from goscl_gui.diagram.layouts.growth.groups import place_groups
from goscl_gui.diagram.layouts.layers import ROW
from goscl_gui.diagram.layouts.outline import ROOM, Outline, canonical_order, label_rooms
from goscl_gui.diagram.layouts.sketch import Sketch, bounds_between, moves_on_grid, prices_for, tests_per_node
from goscl_gui.kernels.drawing.annealer import BOTTOM, LEFT, RIGHT, TOP, Moves, Nodes
from goscl_gui.kernels.drawing.close_points import close_pairs

_TOO_CLOSE = APART - 1
"""This leaves a margin for rounding, since a drag stops at exactly APART."""
_MOST_MEASURED = 150
"""So many nodes, around the loose ones, have their labels measured."""
_SMALL = 150
_LONGEST_DROP_IF_SMALL = 120
"""In a small drawing a longer drop is that of a staggered fan. In a large one it is the distance between layers."""

# How far a loose node may move from its first place. The more there are, the further, by their square root.
_LEAST_REACH = 200
_REACH_BY_COUNT = 130
_GREATEST_REACH = 1200
_SIDESTEP = 30.0
"""A group keeps its rows. Its nodes only step aside, so far, where an edge would run through a node."""

# A sweep prices every loose node once. There are the most sweeps that the usual work allows, within these.
_MOST_SWEEPS = 700
_LEAST_SWEEPS = 150
_USUAL_WORK = 3e7
_MOST_WORK = 3e8
_WORK_FOR_CLEARING = 0.7
_HEAT = 2.0


def unplaced(positions: Positions) -> Flags:
    """Flag the nodes that have no position."""
    return ~(np.isfinite(positions[:, X]) & np.isfinite(positions[:, Y]))


def misplaced(diagram: Diagram, positions: Positions) -> Flags:
    """Flag the placed nodes that are not below all their predecessors, or that lie on an earlier node."""
    uppers, lowers = diagram.edges.T
    flags = np.zeros(len(diagram), np.bool_)
    flags[lowers[positions[lowers, Y] <= positions[uppers, Y]]] = True
    placed = np.flatnonzero(~unplaced(positions))
    # A pile of nodes has more pairs than are asked for at once.
    while len(pairs := close_pairs(positions[placed], _TOO_CLOSE, len(placed))):
        _, later = pairs.T
        flags[placed[later]] = True
        placed = placed[~flags[placed]]
    return flags


def fit_in(diagram: Diagram, positions: Positions, is_loose: Flags, keep_rows: bool) -> Positions:
    """Place the loose nodes, and push down those that leave them no room.

    Where they can, the new neighbours of a node hang from it as a group. The others get a first place, from which
    they are annealed.
    """
    outline = Outline(len(diagram), diagram.edges)
    is_new = unplaced(positions)
    positions = np.where(is_new[:, None], np.nan, positions)
    row = _usual_drop(diagram, positions)
    rooms = _rooms_near(diagram, positions, is_loose)

    # Between a top and a bottom, new nodes belong in the midst of the others.
    if keep_rows or outline.has_bottom or (is_loose & ~is_new).any():
        is_grouped = np.zeros(len(diagram), np.bool_)
    else:
        is_grouped = place_groups(diagram, outline, positions, canonical_order(diagram, np.flatnonzero(is_new)), rooms)

    heights = first_heights(outline, positions[:, Y], row)
    has_moved = heights != positions[:, Y]
    positions[:, Y] = heights
    is_grouped &= ~has_moved
    movable = canonical_order(diagram, np.flatnonzero(is_loose | has_moved))
    scattered = movable[~is_grouped[movable]]
    checkpoint()
    give_free_columns(outline, positions, scattered)

    sketch = Sketch(outline, rooms)
    sketch.put(positions)
    bounds = _bounds(sketch, movable, is_new, is_grouped, keep_rows)
    step_down = row if keep_rows else on_grid(row / 2)
    moves = moves_on_grid(movable, bounds, column=2 * GRID, row=step_down, drop=LEAST_DROP)
    _anneal(sketch, moves, scattered, bool(is_grouped.any()))

    annealed = positions.copy()
    annealed[movable] = sketch.positions[movable]
    # Annealing only prices crowding, and sees kept nodes rounded to the grid. The first places are always sound.
    return positions if misplaced(diagram, annealed).any() else annealed


def _bounds(sketch: Sketch, movable: Nodes, is_new: Flags, is_grouped: Flags, keep_rows: bool) -> Floats:
    """Return the box that each node must stay in. That of a kept node is just its place."""
    outline = sketch.outline
    places = sketch.positions
    bounds = bounds_between(places, places)
    reach = on_grid(min(_LEAST_REACH + _REACH_BY_COUNT * len(movable) ** 0.5, _GREATEST_REACH))
    scattered = movable[~is_grouped[movable]]
    bounds[scattered, LEFT] -= reach
    bounds[scattered, RIGHT] += reach
    bounds[is_grouped, LEFT] -= _SIDESTEP
    bounds[is_grouped, RIGHT] += _SIDESTEP
    if not keep_rows:
        may_rise = is_new[scattered] & (outline.lower_counts[scattered] > 0)
        may_sink = outline.upper_counts[scattered] > 0
        bounds[scattered[may_rise], TOP] -= reach / 2
        bounds[scattered[may_sink], BOTTOM] += reach / 2
    return bounds


def _anneal(sketch: Sketch, moves: Moves, scattered: Nodes, has_groups: bool) -> None:
    """Find good places for the nodes that are in no group, and then move all loose nodes off foreign edges."""
    height = WINDOW_HEIGHT / GRID
    # Short edges and clear nodes matter more here than in a fresh drawing, and crossings and regularity less.
    prices = prices_for(sketch.outline, height)._replace(
        crossing=0.4,
        near=4.0,
        reach=3.5,
        margin=1.1,
        width=12 / height**2,
        height=12 / height**2,
        slope=0.5,
        mirror=0.0,
    )
    sweep = len(moves.movable) * tests_per_node(sketch.outline)
    work = min(_MOST_SWEEPS * sweep, max(_USUAL_WORK, _LEAST_SWEEPS * sweep), _MOST_WORK)
    if len(scattered):
        their_work = work * len(scattered) / len(moves.movable)
        sketch.anneal(prices, moves._replace(movable=scattered), _HEAT, their_work, seed=0)
    if has_groups:
        # Nodes in a fan have little room, so they take smaller steps and may stay nearer to an edge.
        prices = prices._replace(margin=0.8)
        moves = moves._replace(column=1.0)
    sketch.clear_edges(prices, moves, work * _WORK_FOR_CLEARING)


def _rooms_near(diagram: Diagram, positions: Positions, is_loose: Flags) -> Floats:
    """Return half the width that each node wants. Only those around the loose ones have their labels measured."""
    loose_edges = diagram.edges[is_loose[diagram.edges].any(axis=1)]
    ends = positions[loose_edges.ravel()]
    placed_ends = ends[~unplaced(ends)]
    centre = placed_ends.mean(axis=0) if len(placed_ends) else np.zeros(2)
    distances = np.where(is_loose, 0, lengths(positions - centre))
    nearest = np.argsort(distances, kind="stable")[:_MOST_MEASURED]
    rooms = np.full(len(diagram), ROOM)
    rooms[nearest] = label_rooms(diagram, nearest)
    return rooms


def _usual_drop(diagram: Diagram, positions: Positions) -> float:
    """Return how far the drawing's edges usually descend, but at least a ROW."""
    uppers, lowers = diagram.edges.T
    drops = positions[lowers, Y] - positions[uppers, Y]
    drops = drops[drops > 0]
    if len(drops) == 0:
        return ROW
    longest = _LONGEST_DROP_IF_SMALL if len(diagram) <= _SMALL else np.inf
    return on_grid(float(np.clip(np.median(drops), ROW, longest)))
