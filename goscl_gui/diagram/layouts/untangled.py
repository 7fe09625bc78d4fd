"""The untangled layout: a layered start, annealed on a grid."""

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.graph import Positions
from goscl_gui.diagram.grid import GRID
from goscl_gui.diagram.layouts.layered import COLUMN, ROW, layer_gap, on_grid, order_layers
from goscl_gui.diagram.layouts.outline import MOST_LABELLED, ROOM, Outline
from goscl_gui.diagram.layouts.sketch import LEAST_MARGIN, MOST_REGULAR, WINDOW, Check, Sketch, prices_for
from goscl_gui.kernels.annealing import ASPECT, BOTTOM, LEFT, RIGHT, TOP, Moves

_GRIDS = ((2, 0.8), (3, 0.8), (1, 1.2), (2, 1.2), (3, 1.2), (4, 1.0), (1, 0.9), (2, 1.0))
"""What successive starts try: rows to a layer, and columns each side of the axis to a node of the widest layer."""
_FINE = ((4, 1.0), (3, 1.3))
_STAGGER = (80.0, 70.0, 95.0)
_ASPECT_OF_PART = 1.2
"""A small part of a lattice is browsed between the panels, where the canvas is nearly square."""


def untangled(
    outline: Outline, rooms: NDArray[np.float64], work: float, seed: int, check: Check, keep_layers: bool = False
) -> Positions:
    """Anneal one start, with about `work` tests of pairs. Each seed has its own grid."""
    layers = outline.layers
    counts, depth = np.bincount(layers), max(int(layers.max()), 1)
    aspect = ASPECT if outline.has_bottom or outline.size > MOST_LABELLED else _ASPECT_OF_PART
    grids = _GRIDS if outline.size <= MOST_REGULAR else _FINE
    split, breadth = grids[seed % len(grids)]
    height = max(depth * layer_gap(outline), 110 * outline.size**0.5, min(18 * rooms.sum() ** 0.5, 900))
    widest = np.bincount(layers, 2 * rooms).max()
    if keep_layers:
        height = max(height, 1.1 * widest / aspect)
    elif widest > aspect * height:
        # The layer is too wide for one row. Its nodes get rows to stagger over, with space for labels between.
        staggered = max(round(height / depth / _STAGGER[seed % len(_STAGGER)]), 2)
        split = max(split, staggered) if outline.has_bottom or outline.size > MOST_LABELLED else staggered
    row = on_grid(height / depth / split)
    height = row * split * depth
    side = max(int(np.ceil(breadth * counts.max())), 1)
    column = on_grid(min(aspect * height / 2 / side, 1.2 * height / depth))
    if column < COLUMN:
        side = round(aspect * height / 2 / column)

    spacing = np.minimum(2 * side / np.maximum(counts, 1), 2 * side / np.sqrt(counts * counts.max()).clip(1))
    start = np.column_stack((np.floor(order_layers(outline, seed, check) * spacing[layers] + 0.5), split * layers))
    bounds = np.tile(np.array([-side * column, side * column, 0, height]), (outline.size, 1))
    bounds[outline.ends, LEFT] = bounds[outline.ends, RIGHT] = 0
    pinned = np.arange(outline.size) if keep_layers else outline.ends
    bounds[pinned, TOP] = bounds[pinned, BOTTOM] = row * start[pinned, 1]
    drop = min(row * split, float(np.clip(row * split / 3, 50, 120)))
    movable = np.setdiff1d(np.arange(outline.size), outline.ends)
    moves = Moves(movable, (bounds / GRID).astype(np.float32), column / GRID, row / GRID, drop / GRID)

    sketch, prices = Sketch(outline, rooms), prices_for(outline, max(height, 2 * side * column / 1.55) / GRID)
    sketch.put(start * (column, row))
    if len(movable):
        heat = 2.4 * max(1.0, len(outline.edges) / 100) ** 0.75
        if outline.is_small_tangle:
            # Dodging crossings sends nodes far out to the sides, on edges that hardly descend.
            prices = prices._replace(flatness=2.0)
            if outline.has_bottom:
                prices, heat = prices._replace(flatness=1.0, slope=2.9, mirror=0.26), max(heat, 3.4)
        sketch.anneal(prices, moves, heat, work, seed, check)
        sketch.clear_edges(prices, moves, work / 5, check)
    return _widened(outline, sketch.positions, aspect * height)


def _widened(outline: Outline, positions: Positions, width: float) -> Positions:
    """Stretch a drawing towards `width`. That changes no crossing and no parallel, and gives everything more room."""
    column = max(float(np.gcd.reduce(positions[:, 0].astype(np.int64))), GRID)
    across, down = abs(np.diff(positions[outline.edges], axis=1)).sum((0, 1)) + 1
    flattest = 1.2 if outline.has_bottom else 1.6
    stretch = min(width / max(np.ptp(positions[:, 0]), 1), flattest * down / across, 2)
    return positions / (column, 1) * (max(column, stretch * column // GRID * GRID), 1)


def nudged(outline: Outline, positions: Positions, work: float, check: Check) -> Positions:
    """Move the few nodes that keep a drawing from having every node clear of foreign edges."""
    sketch, (width, height) = Sketch(outline, np.full(outline.size, ROOM)), np.ptp(positions, axis=0) / GRID
    sketch.put(positions)
    low, high = positions.min(0), positions.max(0)
    bounds = np.stack((np.maximum(positions - ROW, low), np.minimum(positions + ROW, high)), axis=2).reshape(-1, 4)
    moves = Moves(np.arange(outline.size), (bounds / GRID).astype(np.float32), 1.0, 1.0, 4.0)
    prices = prices_for(outline, max(height, width / ASPECT))
    sketch.clear_edges(
        prices._replace(margin=LEAST_MARGIN * max(height, width / ASPECT) / WINDOW[1]), moves, work, check
    )
    return sketch.positions
