"""The automatic layout: additive for a distributive lattice, and else the best drawing of any kind."""

from functools import partial

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.diagram.geometry import WINDOW_HEIGHT, Positions
from goscl_gui.diagram.grid import GRID
from goscl_gui.diagram.layouts.additive import additive_drawing, additive_starts
from goscl_gui.diagram.layouts.basis import Basis
from goscl_gui.diagram.layouts.layers import ROW, in_layers
from goscl_gui.diagram.layouts.outline import ROOM, Outline
from goscl_gui.diagram.layouts.search import best_of, effort_for, is_searchable
from goscl_gui.diagram.layouts.sketch import LEAST_MARGIN, Sketch, bounds_between, moves_on_grid, prices_for
from goscl_gui.diagram.layouts.untangled import untangled_starts
from goscl_gui.kernels.drawing.annealer import ASPECT

_MOST_TRIED_ADDITIVELY = 300
_MOST_TRIED_OFTEN = 70
"""Few lattices that are not distributive look best additive, so they get four short starts, or two above this size."""
_MOST_DIMENSIONS = 6
"""With more chains of attributes than this, the sums of their vectors are always a tangle."""
_WORK_OVER_SHORT_START = 24
_WORK_OVER_NUDGING = 5
_LEAST_DROP = 40.0
"""That nudging leaves an edge."""


def place(outline: Outline, rooms: Floats) -> Positions:
    """Try the other layouts, as far as the outline's size allows, and keep the best."""
    basis = Basis(outline)
    if not is_searchable(outline):
        return additive_drawing(basis, rooms) if basis.is_distributive else in_layers(outline)

    effort = effort_for(outline)
    if basis.is_distributive:
        starts = additive_starts(basis, rooms, effort.starts, effort.work_per_start)
        return _nudged(outline, best_of(starts, outline, rooms), effort.work / _WORK_OVER_NUDGING)

    starts = untangled_starts(outline, rooms, effort)
    if outline.size <= _MOST_TRIED_ADDITIVELY and basis.dimensions <= _MOST_DIMENSIONS:
        count = 2 if outline.is_browsed or outline.size > _MOST_TRIED_OFTEN else 4
        starts += additive_starts(basis, rooms, count, effort.work / _WORK_OVER_SHORT_START)
    starts.append(partial(in_layers, outline))
    return best_of(starts, outline, rooms)


def _nudged(outline: Outline, positions: Positions, work: float) -> Positions:
    """Move the few nodes that keep a drawing from having every node clear of foreign edges."""
    sketch = Sketch(outline, np.full(outline.size, ROOM))
    sketch.put(positions)
    # A node may move by the height of a row, but not out of the drawing.
    top_left = np.maximum(positions - ROW, positions.min(axis=0))
    bottom_right = np.minimum(positions + ROW, positions.max(axis=0))
    bounds = bounds_between(top_left, bottom_right)
    moves = moves_on_grid(np.arange(outline.size), bounds, column=GRID, row=GRID, drop=_LEAST_DROP)

    width, height = np.ptp(positions, axis=0) / GRID
    window_height = max(height, width / ASPECT)
    prices = prices_for(outline, window_height)._replace(margin=LEAST_MARGIN * window_height / WINDOW_HEIGHT)
    sketch.clear_edges(prices, moves, work)
    return sketch.positions
