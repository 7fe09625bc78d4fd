"""Nodes in rows, each row sorted by the mean place of its nodes' neighbours: the barycentre method.

This is the drawing of a diagram that is too large for a search, and where every search starts.
"""

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.grid import on_grid, snapped
from goscl_gui.diagram.layouts.outline import MOST_LABELLED, Outline
from goscl_gui.kernels.drawing.annealer import ASPECT

COLUMN = 60.0
ROW = 90.0
"""The usual distances between neighbours in a layer, and between layers."""

_WANTED_HEIGHT = 1100
_LEAST_GAP_IF_SMALL = 50
_GREATEST_GAP = 110
_WIDEST_COLUMN = 1.5
"""In gaps between layers."""
_MOST_SWEEPS = 40
_OWN_PULL = 0.2
"""A node's own place counts so much beside its neighbours', or alternate layers would swing against each other."""


def layer_gap(outline: Outline) -> float:
    """Return the distance between layers, which shrinks so that a small, deep diagram is legible in one window."""
    least = _LEAST_GAP_IF_SMALL if outline.size <= MOST_LABELLED else ROW
    return float(np.clip(_WANTED_HEIGHT / max(outline.depths.max(), 1), least, _GREATEST_GAP))


def order_layers(outline: Outline, seed: int) -> Floats:
    """Return each node's place in its layer, counted from the layer's middle. The seed 0 starts from their numbers."""
    layers = outline.layers
    uppers, lowers = outline.edges.T.astype(np.intp)
    counts = np.bincount(layers)
    # With all nodes listed layer by layer, this is where the middle of each node's layer comes.
    middles = (counts.cumsum() - (counts + 1) / 2)[layers]
    degrees = np.maximum(outline.upper_counts + outline.lower_counts, 1)

    pulls = np.random.default_rng(seed).random(outline.size) if seed else np.arange(outline.size, dtype=np.float64)
    places = np.empty(outline.size)
    order = np.empty(0, np.intp)
    for _ in range(_MOST_SWEEPS):
        checkpoint()
        new_order = np.lexsort((pulls, layers))
        if np.array_equal(new_order, order):
            break
        order = new_order
        places[order] = np.arange(outline.size)
        places -= middles
        # As shares of their layers' widths, the places of different layers can be compared.
        shares = places / counts[layers]
        from_below = np.bincount(uppers, shares[lowers], outline.size)
        from_above = np.bincount(lowers, shares[uppers], outline.size)
        pulls = (from_below + from_above) / degrees + _OWN_PULL * shares
    return places


def in_layers(outline: Outline) -> Positions:
    """Place the nodes in time that grows about as the edges do."""
    layers = outline.layers
    counts = np.bincount(layers)
    widest = counts.max()
    gap = layer_gap(outline)
    column = np.clip(ASPECT * gap * layers.max() / max(widest - 1, 1), COLUMN, _WIDEST_COLUMN * gap)
    row = on_grid(max(gap, COLUMN * (widest - 1) / ASPECT / max(layers.max(), 1)))
    # Narrow layers are spread out, so that their edges do not all run in one bundle.
    widening = np.sqrt(widest / np.maximum(counts, 1))
    # A layer of an even number of nodes has them half a step off the axis, so half a step must be on the grid.
    steps = 2 * snapped(column / 2 * widening)
    return np.column_stack((steps[layers] * order_layers(outline, 0), row * layers))
