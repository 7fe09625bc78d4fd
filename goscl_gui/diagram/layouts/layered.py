"""The layered layout: nodes in rows, each row sorted by where its nodes' neighbours are."""

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.graph import Positions
from goscl_gui.diagram.grid import GRID
from goscl_gui.diagram.layouts.outline import MOST_LABELLED, Outline
from goscl_gui.diagram.layouts.sketch import Check
from goscl_gui.kernels.annealing import ASPECT

COLUMN, ROW = 60.0, 90.0
"""The usual distances between neighbours in a layer, and between layers."""
_SWEEPS = 40


def on_grid(length: float) -> float:
    return GRID * max(1, round(length / GRID))


def layer_gap(outline: Outline) -> float:
    """Return the distance between layers, which shrinks so that a small, deep diagram is legible in one window."""
    squeezed = 1100 / max(outline.depths.max(), 1)
    return float(np.clip(squeezed, 50 if outline.size <= MOST_LABELLED else ROW, 110))


def order_layers(outline: Outline, seed: int, check: Check) -> NDArray[np.float64]:
    """Return each node's place in its layer, counted from the layer's middle."""
    layers, (uppers, lowers) = outline.layers, outline.edges.T.astype(np.intp)
    counts = np.bincount(layers)
    middles = (counts.cumsum() - (counts + 1) / 2)[layers]
    degrees = np.bincount(outline.edges.ravel(), minlength=outline.size)
    pull = np.random.default_rng(seed).random(outline.size) if seed else np.arange(outline.size, dtype=np.float64)
    places, earlier = np.empty(outline.size), b""
    for _ in range(_SWEEPS):
        check()
        order = np.lexsort((pull, layers))
        if order.tobytes() == earlier:
            break
        places[order], earlier = np.arange(outline.size), order.tobytes()
        places -= middles
        # A node's own place counts too, or alternate layers would swing against each other for ever.
        share = places / counts[layers]
        around = np.bincount(uppers, share[lowers], outline.size) + np.bincount(lowers, share[uppers], outline.size)
        pull = around / np.maximum(degrees, 1) + 0.2 * share
    return places


def layered(outline: Outline, check: Check) -> Positions:
    """Place the nodes in time that grows about as the edges do."""
    layers = outline.layers
    counts = np.bincount(layers)
    gap = layer_gap(outline)
    column = np.clip(ASPECT * gap * layers.max() / max(counts.max() - 1, 1), COLUMN, 1.5 * gap)
    # Narrow layers are spread out, so that their edges do not all run in one bundle.
    half_steps = GRID * np.round(column / 2 / GRID * np.sqrt(counts.max() / np.maximum(counts, 1)))
    row = on_grid(max(gap, COLUMN * (counts.max() - 1) / ASPECT / max(layers.max(), 1)))
    return np.column_stack((2 * half_steps[layers] * order_layers(outline, 0, check), row * layers))
