"""The additive layout: each attribute has a vector, and a node sits at the sum of its intent's.

Vectors and their sums are whole numbers of columns and rows, until `_sized` gives those a width and a height.
"""

from functools import partial

import numpy as np

from goscl_gui.arrays import Flags, Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.geometry import Positions, X, span
from goscl_gui.diagram.grid import GRID, on_grid
from goscl_gui.diagram.layouts.basis import STEM, Basis
from goscl_gui.diagram.layouts.layers import COLUMN, layer_gap, order_layers
from goscl_gui.diagram.layouts.outline import ROOM, Outline
from goscl_gui.diagram.layouts.search import Start, best_of, effort_for, is_searchable
from goscl_gui.diagram.layouts.sketch import Sketch, dice_for, prices_for, tests_per_node
from goscl_gui.kernels.drawing.annealer import ASPECT, VectorSearch, add_up, anneal_vectors
from goscl_gui.kernels.drawing.layout_cost import Singles

_STRAIGHT_DOWN = (0, 1)
_PLANE = 2
_SPACE = 3
"""Numbers of dimensions. In the plane, the first vectors are already the best."""

_STAGES = 12
_FIRST_HEAT = 0.15
_LAST_HEAT = 0.004
"""For each edge."""
_WIDENING = 1.5
"""The search may make the widest vector so much wider."""

# One vector moves many nodes, and so changes the crossings by many at once. In a large diagram each crossing
# therefore costs less, so that the other flaws keep their say. Headroom is a share of the drawing's height.
_MOST_FOR_CROSSING = 0.7
_FOR_A_CROSSING_PER_EDGE = 40
_MOST_HEADROOM = 0.08
_HEADROOM_OF_ONE_NODE = 0.3

_MOST_EXACT = 600
"""Up to this size, or three dimensions, a drawing is as wide as it takes to keep different sums apart."""
_WIDEST_COLUMN = 1.6
"""In rows. Long labels widen a column no further."""
_NODE_WIDTH = 2 * ROOM


def place(outline: Outline, rooms: Floats) -> Positions:
    """Draw additively, with the best vectors that a search finds if the outline is small enough for one."""
    basis = Basis(outline)
    if not is_searchable(outline):
        return additive_drawing(basis, rooms)
    effort = effort_for(outline)
    return best_of(additive_starts(basis, rooms, effort.starts, effort.work_per_start), outline, rooms)


def additive_starts(basis: Basis, rooms: Floats, count: int, work: float) -> list[Start]:
    """Return so many searches for vectors, each with about `work` tests of pairs."""
    return [partial(additive_drawing, basis, rooms, work=work, seed=seed) for seed in range(count)]


def additive_drawing(basis: Basis, rooms: Floats, work: float = 0, seed: int = 0) -> Positions:
    """Make one additive drawing. Without work for a search, the vectors follow the order of the layered one."""
    outline = basis.outline
    vectors = _first_vectors(basis, seed)
    steps = int(work / tests_per_node(outline) / outline.size / _STAGES)
    if steps and basis.dimensions > _PLANE:
        _anneal(basis, vectors, steps, seed)
    sums = np.empty((outline.size, 2), np.float32)
    add_up(basis.sums, vectors, sums)
    return _sized(basis, sums.astype(np.float64), widest_label=2 * rooms.max())


def _first_vectors(basis: Basis, seed: int) -> Singles:
    """Fan the chains out, one row high, in the order from left to right that their first nodes have in layers."""
    outline = basis.outline
    is_slanted = basis.chains != STEM
    first_vectors, chain_of = np.unique(basis.chains[is_slanted], return_inverse=True)
    chains = max(len(first_vectors), 1)
    layer_sizes = np.bincount(outline.layers)
    sides = order_layers(outline, seed) / layer_sizes[outline.layers]
    first_nodes = np.array(basis.owners, np.intp)[first_vectors]
    ranks = np.argsort(np.argsort(sides[first_nodes], kind="stable"))
    evenly_spaced = 2.0 * ranks - (chains - 1)

    # Evenly spaced vectors give many equal sums. Spreading the outer ones gives about as many as a layer needs.
    spread = max(layer_sizes.max() / 2 / chains, 1)
    across = np.round(evenly_spaced * (1 + (spread - 1) * abs(evenly_spaced) / chains))
    if spread > 2:
        # Going straight down twice would be the same as going left and then right.
        across[across == 0] = 1
    vectors = np.full((len(basis.chains), 2), _STRAIGHT_DOWN, np.float32)
    vectors[is_slanted, X] = across[chain_of]
    return vectors


def _anneal(basis: Basis, vectors: Singles, steps: int, seed: int) -> None:
    """Improve the vectors in place, by so many changes at each stage of cooling."""
    outline = basis.outline
    search = VectorSearch(
        vectors,
        basis.chains,
        rigid=basis.is_distributive,
        widest=int(abs(vectors[:, X]).max() * _WIDENING) + 1,
        steepest=_most_rows_of_vector(basis, seed),
        trial=vectors.copy(),
        places=np.empty((outline.size, 2), np.float32),
    )
    prices = prices_for(outline, height=1.0)._replace(
        crossing=min(_MOST_FOR_CROSSING, _FOR_A_CROSSING_PER_EDGE / (len(outline.edges) + 1)),
        headroom=min(_MOST_HEADROOM, _HEADROOM_OF_ONE_NODE / outline.size**0.5),
    )
    board = Sketch(outline, np.zeros(outline.size)).board
    dice = dice_for(seed)
    for heat in np.geomspace(_FIRST_HEAT, _LAST_HEAT, _STAGES) * len(outline.edges):
        checkpoint()
        anneal_vectors(board, prices, basis.sums, search, dice, heat, steps)


def _most_rows_of_vector(basis: Basis, seed: int) -> int:
    """Let every other start have steeper vectors. Grids in space look best with all their vectors equally high."""
    is_steep_start = seed % 2 == 1
    if basis.is_distributive and (basis.dimensions <= _SPACE or not is_steep_start):
        return 1
    return 3 if is_steep_start else 2


def _sized(basis: Basis, sums: Positions, widest_label: float) -> Positions:
    """Turn columns and rows into positions, and part the nodes whose sums are equal."""
    outline = basis.outline
    sums = sums / np.maximum(np.gcd.reduce(sums.astype(np.int64), axis=0), 1)
    columns, rows = span(sums)
    by_rows = np.lexsort(sums.T)
    x, y = sums[by_rows].T
    follows_in_row = np.diff(y) == 0
    gaps = np.diff(x)[follows_in_row]
    least_gap = gaps[gaps > 0].min(initial=np.inf)

    fullest_row = np.bincount(y.astype(np.intp)).max()
    needed = COLUMN * (fullest_row - 1) / columns
    if outline.size <= _MOST_EXACT or basis.dimensions <= _SPACE:
        needed = max(needed, _NODE_WIDTH / least_gap)
    least_height = layer_gap(outline) * outline.depths.max()
    row = on_grid(max(least_height / rows, needed * columns / ASPECT / rows, _NODE_WIDTH))
    # The width that labels want is rounded to the nearest step of the grid, and the width that nodes need upwards.
    wanted = min(np.clip(widest_label / least_gap, row, _WIDEST_COLUMN * row), row * rows * ASPECT / columns)
    column = GRID * np.ceil(max(needed, wanted - GRID / 2) / GRID)

    positions = np.empty_like(sums)
    positions[by_rows] = np.column_stack((_parted(column * x, follows_in_row), row * y))
    return positions


def _parted(x: Floats, follows_in_row: Flags) -> Floats:
    """Move the nodes of each row, which come from left to right, until they are a node's width apart.

    Taking the mean of pushing rightwards and pushing leftwards keeps each row centred.
    """
    parted = []
    for row in np.split(x, np.flatnonzero(~follows_in_row) + 1):
        # Less the widths of the nodes before it, a node is clear of those if it lies to the left of none.
        widths_before = _NODE_WIDTH * np.arange(len(row))
        squeezed = row - widths_before
        pushed_right = np.maximum.accumulate(squeezed)
        pushed_left = np.minimum.accumulate(squeezed[::-1])[::-1]
        parted.append((pushed_right + pushed_left) / 2 + widths_before)
    return GRID * np.floor(np.concatenate(parted) / GRID)
