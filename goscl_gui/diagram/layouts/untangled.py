"""The untangled layout: a layered start, annealed on a grid."""

from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.diagram.geometry import WINDOW_HEIGHT, Positions, X, Y
from goscl_gui.diagram.grid import GRID, common_step, on_grid, stretched_step
from goscl_gui.diagram.layouts.layers import COLUMN, in_layers, layer_gap, order_layers
from goscl_gui.diagram.layouts.outline import MOST_LABELLED, Outline
from goscl_gui.diagram.layouts.search import Effort, Start, best_of, effort_for, is_searchable
from goscl_gui.diagram.layouts.sketch import MOST_REGULAR, Sketch, bounds_between, moves_on_grid, prices_for, tangle
from goscl_gui.kernels.drawing.annealer import ASPECT, BOTTOM, LEFT, RIGHT, TOP, Moves
from goscl_gui.kernels.drawing.layout_cost import Prices


class _Fineness(NamedTuple):
    rows_per_layer: int
    breadth: float
    """The columns on each side of the axis, for each node of the widest layer."""


class _Grid(NamedTuple):
    """The places that one start may put nodes at."""

    column: float
    row: float
    rows_per_layer: int
    columns_per_side: int
    height: float

    @property
    def half_width(self) -> float:
        return self.columns_per_side * self.column


# Successive starts try these in turn.
_COARSE_GRIDS = (
    _Fineness(2, 0.8),
    _Fineness(3, 0.8),
    _Fineness(1, 1.2),
    _Fineness(2, 1.2),
    _Fineness(3, 1.2),
    _Fineness(4, 1.0),
    _Fineness(1, 0.9),
    _Fineness(2, 1.0),
)
_FINE_GRIDS = (_Fineness(4, 1.0), _Fineness(3, 1.3))
_STAGGERED_ROWS = (80.0, 70.0, 95.0)

_ASPECT_OF_PART = 1.2
"""A small part of a lattice is browsed between the panels, where the canvas is nearly square."""
_HEIGHT_FOR_NODES = 110
_HEIGHT_FOR_LABELS = 18
"""A drawing is at least so high, times the square root of its number of nodes, and of its labels' room."""
_SLACK_IN_ROW = 1.1
_WIDEST_COLUMN = 1.2
"""In distances between layers."""
_LEAST_DROP = 50
_GREATEST_DROP = 120
"""An edge descends at least a third of the way to the next layer, but that is kept within these."""
_WINDOW_ASPECT = 1.55

_HEAT = 2.4
_HEAT_BY_TANGLE = 0.75
"""The exponent by which the first heat grows with the tangle."""
_HEAT_OF_WHOLE_TANGLE = 3.4
_WORK_OVER_CLEARING = 5

_FLATTEST_WHOLE = 1.2
_FLATTEST_PART = 1.6
"""Widening stops once the edges run so far across for each step down."""
_MOST_WIDENING = 2


def place(outline: Outline, rooms: Floats) -> Positions:
    """Keep the best of several annealed drawings. An outline that is too large for that is drawn in layers."""
    if not is_searchable(outline):
        return in_layers(outline)
    return best_of(untangled_starts(outline, rooms, effort_for(outline)), outline, rooms)


def untangled_starts(outline: Outline, rooms: Floats, effort: Effort, keep_layers: bool = False) -> list[Start]:
    """Return the starts of a search, each on its own grid. With `keep_layers`, nodes only move sideways."""
    return [
        partial(_untangled, outline, rooms, effort.work_per_start, seed, keep_layers) for seed in range(effort.starts)
    ]


def _untangled(outline: Outline, rooms: Floats, work: float, seed: int, keep_layers: bool) -> Positions:
    grid = _grid_for(outline, rooms, seed, keep_layers)
    sketch = Sketch(outline, rooms)
    sketch.put(_layered_start(outline, grid, seed))
    moves = _moves(outline, grid, keep_layers)
    if len(moves.movable):
        prices, heat = _prices_and_heat(outline, grid)
        sketch.anneal(prices, moves, heat, work, seed)
        was_level = outline.count_uneven(sketch.positions) == 0
        moves = _levelled(sketch, moves, grid.row)
        if not was_level:
            sketch.anneal(prices, moves, heat, work, seed)
        sketch.clear_edges(prices, moves, work / _WORK_OVER_CLEARING)
    return _widened(outline, sketch.positions, _aspect(outline) * grid.height)


def _levelled(sketch: Sketch, moves: Moves, row: float) -> Moves:
    """Put each group of alike nodes on the row of its mean height, and return moves that keep it there.

    The means lie at least as far apart as the ends of the edges between the groups did, so every edge still descends.
    """
    positions = sketch.positions
    bounds = moves.bounds.copy()
    for group in sketch.outline.alike:
        height = positions[group, Y].mean() // row * row
        positions[group, Y] = height
        bounds[group, TOP] = bounds[group, BOTTOM] = height / GRID
    sketch.put(positions)
    return moves._replace(bounds=bounds)


def _is_small_part(outline: Outline) -> bool:
    return not outline.has_bottom and outline.size <= MOST_LABELLED


def _aspect(outline: Outline) -> float:
    """Return the width that a drawing should have, over its height."""
    return _ASPECT_OF_PART if _is_small_part(outline) else ASPECT


def _grid_for(outline: Outline, rooms: Floats, seed: int, keep_layers: bool) -> _Grid:
    choices = _COARSE_GRIDS if outline.size <= MOST_REGULAR else _FINE_GRIDS
    rows_per_layer, breadth = choices[seed % len(choices)]
    aspect = _aspect(outline)
    depth = max(int(outline.layers.max()), 1)
    height = max(
        depth * layer_gap(outline),
        _HEIGHT_FOR_NODES * outline.size**0.5,
        min(_HEIGHT_FOR_LABELS * rooms.sum() ** 0.5, WINDOW_HEIGHT),
    )
    widest_layer = np.bincount(outline.layers, 2 * rooms).max()
    if keep_layers:
        height = max(height, _SLACK_IN_ROW * widest_layer / aspect)
    elif widest_layer > aspect * height:
        # The layer is too wide for one row. Its nodes get rows to stagger over, with space for labels between.
        staggered = max(round(height / depth / _STAGGERED_ROWS[seed % len(_STAGGERED_ROWS)]), 2)
        rows_per_layer = staggered if _is_small_part(outline) else max(rows_per_layer, staggered)
    row = on_grid(height / depth / rows_per_layer)
    height = row * rows_per_layer * depth

    half_width = aspect * height / 2
    columns_per_side = ceil(breadth * np.bincount(outline.layers).max())
    column = on_grid(min(half_width / columns_per_side, _WIDEST_COLUMN * height / depth))
    if column < COLUMN:
        columns_per_side = round(half_width / column)
    return _Grid(column, row, rows_per_layer, columns_per_side, height)


def _layered_start(outline: Outline, grid: _Grid, seed: int) -> Positions:
    """Set the layers out on a grid, the widest across all of it and the others across less."""
    layers = outline.layers
    counts = np.bincount(layers)
    spacings = 2 * grid.columns_per_side / np.sqrt(counts * counts.max()).clip(1)
    columns = np.floor(order_layers(outline, seed) * spacings[layers] + 0.5)
    return np.column_stack((grid.column * columns, grid.row * grid.rows_per_layer * layers))


def _moves(outline: Outline, grid: _Grid, keep_layers: bool) -> Moves:
    """Let all nodes roam the grid, but for the top and the bottom, which stay on its axis."""
    bounds = bounds_between(
        np.full((outline.size, 2), (-grid.half_width, 0)), np.full((outline.size, 2), (grid.half_width, grid.height))
    )
    bounds[outline.ends, LEFT] = bounds[outline.ends, RIGHT] = 0
    gap = grid.row * grid.rows_per_layer
    in_own_layer = np.arange(outline.size) if keep_layers else outline.ends
    bounds[in_own_layer, TOP] = bounds[in_own_layer, BOTTOM] = gap * outline.layers[in_own_layer]
    drop = min(gap, float(np.clip(gap / 3, _LEAST_DROP, _GREATEST_DROP)))
    movable = np.setdiff1d(np.arange(outline.size), outline.ends)
    return moves_on_grid(movable, bounds, grid.column, grid.row, drop)


def _prices_and_heat(outline: Outline, grid: _Grid) -> tuple[Prices, float]:
    prices = prices_for(outline, max(grid.height, 2 * grid.half_width / _WINDOW_ASPECT) / GRID)
    heat = _HEAT * tangle(outline) ** _HEAT_BY_TANGLE
    if not outline.is_small_tangle:
        return prices, heat
    # Dodging crossings sends nodes far out to the sides, on edges that hardly descend, so flatness gets a price.
    if outline.has_bottom:
        return prices._replace(flatness=1.0, slope=2.9, mirror=0.26), max(heat, _HEAT_OF_WHOLE_TANGLE)
    return prices._replace(flatness=2.0), heat


def _widened(outline: Outline, positions: Positions, width: float) -> Positions:
    """Stretch a drawing towards `width`. That changes no crossing and no parallel, and gives everything more room."""
    uppers, lowers = outline.edges.T
    across, down = abs(positions[lowers] - positions[uppers]).sum(axis=0) + 1
    flattest = _FLATTEST_WHOLE if outline.has_bottom else _FLATTEST_PART
    factor = min(width / max(np.ptp(positions[:, X]), 1), flattest * down / across, _MOST_WIDENING)
    column = common_step(positions[:, X])
    widened = positions.copy()
    widened[:, X] = positions[:, X] / column * stretched_step(column, factor)
    return widened
