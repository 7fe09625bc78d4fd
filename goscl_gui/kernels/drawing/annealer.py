"""Simulated annealing of a drawing: of its nodes' places, or of the vectors that those are sums of.

A move is kept by Metropolis's rule. Annealing a weighted sum of a drawing's flaws follows Davidson and Harel.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.drawing.layout_cost import (
    AWAY,
    DX,
    DY,
    NEIGHBOUR,
    ROOM,
    Board,
    Prices,
    Singles,
    X,
    Y,
    cost_at,
    float32,
    node_at,
    put,
)
from goscl_gui.kernels.jit.decorators import kernel, subroutine
from goscl_gui.kernels.jit.intrinsics import mix, slot_of

LEFT, RIGHT, TOP, BOTTOM = range(4)
"""The columns of `Moves.bounds`."""
_TRIES = 6
"""How many places are tried for a node each time it is lifted."""
ASPECT = 1.5
"""The width of a drawing that suits a window, over its height."""
ROW = 24
"""The height of a row while vectors are priced; a column is a whole number up to that."""
_FINE_SIDES = 1 << 20
"""A die of so many sides stands in for a real number from 0 to 1."""
_ROWS_PER_EXTRA_DROP = 6
"""A tucked node with several edges goes one row further down for so many rows of the drawing."""
_PRICINGS_PER_TRY = 0.6
"""Most places are bad enough for their pricing to be given up halfway."""

# A roll of _NODE_MOVES sides picks the move of a node. Each kind has the rolls from its number up to the next kind's.
_PARALLEL = 0
_MIRROR_PARALLEL = 3
_TO_OTHER_NODE = 5
# The rolls between step sideways.
_ANY_WAY = 10
_NODE_MOVES = 16
_NODE_STRIDES = 5
"""A step reaches up to a half, a quarter, … of a node's bounds: so many lengths in all."""
_TRIES_PER_TWIN = 3
"""One try in so many takes a node's mirror image along."""

# Likewise for the move of a vector.
_SWAP = 0
_COPY = 1
_NEW_HEIGHT = 2
_VECTOR_MOVES = 8
_VECTOR_STRIDES = 4

Nodes = NDArray[np.int64]
Dice = NDArray[np.int64]
"""A counter, whose hashes are the random numbers."""


class Moves(NamedTuple):
    """Which nodes may move, and where to."""

    movable: Nodes
    bounds: Singles
    column: float
    """The step sideways."""
    row: float
    """The step down."""
    drop: float
    """The least that an edge descends."""


class Sums(NamedTuple):
    """Node v sits at node `bases[v]` (or the origin, for -1) plus the vectors `terms[starts[v]:starts[v + 1]]`."""

    bases: Indices
    starts: Indices
    terms: Indices
    tucked: bool
    """Whether the last node, whose sum would lie far off or askew, goes just below the others instead."""


class VectorSearch(NamedTuple):
    """The vectors, in whole columns and rows, and what may become of them. `trial` and `places` are scratch."""

    vectors: Singles
    chains: Indices
    """The number of each vector's chain of ever stronger attributes."""
    rigid: bool
    """Whether the vectors of a chain must stay equal."""
    widest: int
    steepest: int
    trial: Singles
    places: Singles


@subroutine
def _roll(dice: Dice, sides: int) -> int:
    dice[0] += 1
    return slot_of(mix(dice[0]), sides)


@subroutine
def _sign(dice: Dice) -> int:
    return 2 * _roll(dice, 2) - 1


@subroutine
def _pick(dice: Dice, nodes: Nodes) -> int:
    return nodes[_roll(dice, len(nodes))]


@subroutine
def _tolerance(dice: Dice, heat: float) -> float:
    """Draw how much worse a move may make things. Drawing it first lets pricing stop early."""
    return -heat * math.log((_roll(dice, _FINE_SIDES) + 1) / _FINE_SIDES)


@subroutine
def _fits(board: Board, moves: Moves, v: int, x: float, y: float) -> bool:
    bounds = moves.bounds
    if x < bounds[v, LEFT] or x > bounds[v, RIGHT] or y < bounds[v, TOP] or y > bounds[v, BOTTOM]:
        return False
    for k in range(board.starts[v], board.starts[v + 1]):
        u = board.links[k, NEIGHBOUR]
        drop = y - board.nodes[Y, u] if u < v else board.nodes[Y, u] - y
        if board.nodes[Y, u] != AWAY and drop < moves.drop:
            return False
    return True


@subroutine
def _propose(board: Board, moves: Moves, dice: Dice, v: int, x: float, y: float) -> tuple[float, float]:
    kind = _roll(dice, _NODE_MOVES)
    degree = board.starts[v + 1] - board.starts[v]
    if _PARALLEL <= kind < _TO_OTHER_NODE and degree > 0:
        # Parallel to some edge, or to its mirror image, from a neighbour. Each edge has two links.
        u = board.links[board.starts[v] + _roll(dice, degree), NEIGHBOUR]
        e = _roll(dice, len(board.links) // 2)
        dx = board.edges[DX, e] if kind < _MIRROR_PARALLEL else -board.edges[DX, e]
        dy = board.edges[DY, e]
        if u < v:
            return board.nodes[X, u] + dx, board.nodes[Y, u] + dy
        return board.nodes[X, u] - dx, board.nodes[Y, u] - dy
    if kind == _TO_OTHER_NODE:
        # To another node's place, or the mirror image of it.
        w = _pick(dice, moves.movable)
        return float32(board.nodes[X, w] * _sign(dice)), board.nodes[Y, w]
    columns = int((moves.bounds[v, RIGHT] - moves.bounds[v, LEFT]) / moves.column)
    rows = int((moves.bounds[v, BOTTOM] - moves.bounds[v, TOP]) / moves.row)
    across = 1 + (columns >> (1 + _roll(dice, _NODE_STRIDES)))
    down = 0
    if kind >= _ANY_WAY and rows > 0:
        # Each later roll halves the reach, from a quarter of the rows on.
        down = 1 + (rows // 4 >> (kind - _ANY_WAY))
    new_x = x + moves.column * (_roll(dice, 2 * across + 1) - across)
    return float32(new_x), float32(y + moves.row * (_roll(dice, 2 * down + 1) - down))


@kernel
def anneal_places(board: Board, prices: Prices, moves: Moves, dice: Dice, heat: float, pricings: float) -> None:
    """Lift nodes in turn and try other places for each, until about so many places have been priced.

    A node that goes to another's place swaps with it, and one with a mirror image may take that along.
    """
    nodes = board.nodes
    while pricings > 0:
        pricings -= 1
        v = _pick(dice, moves.movable)
        x = nodes[X, v]
        y = nodes[Y, v]
        put(board, v, x, AWAY)
        cost = cost_at(board, prices, v, x, y, np.inf)
        for _ in range(_TRIES):
            new_x, new_y = _propose(board, moves, dice, v, x, y)
            if (new_x == x and new_y == y) or not _fits(board, moves, v, new_x, new_y):
                continue
            limit = cost + _tolerance(dice, heat)
            w = node_at(nodes, new_x, new_y)
            other_x = x
            other_y = y
            if w < 0 and prices.mirror > 0 and new_x != 0 and _roll(dice, _TRIES_PER_TWIN) == 0:
                w = node_at(nodes, -x, y)
                other_x = -new_x
                other_y = new_y
            if w >= 0:
                if not _fits(board, moves, w, other_x, other_y):
                    continue
                pricings -= 2
                old_x = nodes[X, w]
                old_y = nodes[Y, w]
                put(board, w, old_x, AWAY)
                limit += cost_at(board, prices, w, old_x, old_y, np.inf)
                limit -= cost_at(board, prices, w, other_x, other_y, np.inf)
                put(board, w, other_x, other_y)
            pricings -= _PRICINGS_PER_TRY
            allowed = w < 0 or _fits(board, moves, v, new_x, new_y)
            new_cost = cost_at(board, prices, v, new_x, new_y, limit) if allowed else np.inf
            if new_cost <= limit:
                x = new_x
                y = new_y
                cost = new_cost
            elif w >= 0:
                put(board, w, other_x, AWAY)
                put(board, w, old_x, old_y)
        put(board, v, x, y)


@subroutine
def _set_out(board: Board, prices: Prices, places: Singles, limit: float) -> float:
    for v in range(board.nodes.shape[1]):
        board.nodes[Y, v] = AWAY
    for e in range(board.edges.shape[1]):
        board.edges[Y, e] = AWAY
        board.edges[DX, e] = 0
        board.edges[DY, e] = 0
    for slope in range(len(board.slopes)):
        board.slopes[slope] = 0
    cost = 0.0
    for v in range(len(places)):
        # Mirror images lower the cost, so a drawing past the limit is not lost while they could make up for it.
        left = limit - cost + 2 * prices.mirror * (len(places) - v + len(board.links) - board.starts[v])
        cost += cost_at(board, prices, v, places[v, X], places[v, Y], left) if left >= 0 else np.inf
        put(board, v, places[v, X], places[v, Y])
    return cost


@kernel
def set_out(
    board: Board, prices: Prices, places: Singles, limit: float, wanted: Nodes, shares: NDArray[np.float64]
) -> float:
    """Clear the board, put the nodes at `places` and return the cost, or any value above `limit`.

    `shares` receives what each `wanted` node with its edges adds to the cost of all the rest.
    """
    cost = _set_out(board, prices, places, limit)
    for i in range(len(wanted)):
        v = wanted[i]
        put(board, v, places[v, X], AWAY)
        shares[i] = cost_at(board, prices, v, places[v, X], places[v, Y], np.inf)
        put(board, v, places[v, X], places[v, Y])
    return cost


@kernel
def add_up(sums: Sums, vectors: Singles, places: Singles) -> None:
    """Place each node at the sum of its vectors."""
    for v in range(len(places)):
        for axis in (X, Y):
            total = places[sums.bases[v], axis] if sums.bases[v] >= 0 else float32(0)
            for k in range(sums.starts[v], sums.starts[v + 1]):
                total += vectors[sums.terms[k], axis]
            places[v, axis] = total
    if sums.tucked:
        last = len(places) - 1
        lowest = float32(0)
        for v in range(last):
            lowest = max(lowest, places[v, Y])
        alone = sums.starts[last + 1] - sums.starts[last] == 1
        places[last, X] = places[sums.bases[last], X] if alone else 0
        places[last, Y] = lowest + 1 + (0 if alone else int(lowest / _ROWS_PER_EXTRA_DROP))


@subroutine
def _price_vectors(board: Board, p: Prices, sums: Sums, vectors: Singles, places: Singles, limit: float) -> float:
    add_up(sums, vectors, places)
    left = 0.0
    right = 0.0
    height = 1.0
    for v in range(len(places)):
        left = min(left, places[v, X])
        right = max(right, places[v, X])
        height = max(height, places[v, Y])
    column = int(min(max(ROW * ASPECT * height / max(right - left, 1.0), 1.0), ROW))
    for v in range(len(places)):
        places[v, X] *= column
        places[v, Y] *= ROW
    # The prices are for a drawing of height 1, or of width ASPECT.
    size = max(height * ROW, (right - left) * column / ASPECT)
    for v in range(len(places)):
        board.nodes[ROOM, v] = p.headroom * size / 2
    reach = p.reach * size
    margin = p.margin * size
    headroom = p.headroom * size
    across = p.width / (size * size)
    down = p.height / (size * size)
    sized = Prices(
        p.crossing, p.near, reach, p.graze, margin, p.crowding, headroom, across, down, p.flatness, p.slope, p.mirror
    )
    return _set_out(board, sized, places, limit)


@subroutine
def _set_vector(vectors: Singles, m: int, x: float, y: float) -> None:
    vectors[m, X] = x
    vectors[m, Y] = y


@kernel
def anneal_vectors(
    board: Board, prices: Prices, sums: Sums, search: VectorSearch, dice: Dice, heat: float, steps: int
) -> float:
    """Change the vectors of one or two chains, or a single vector, `steps` times. Returns the cost."""
    vectors = search.vectors
    trial = search.trial
    chains = search.chains
    cost = np.inf
    for step in range(steps + 1):
        a = _roll(dice, len(vectors))
        b = _roll(dice, len(vectors))
        kind = _roll(dice, _VECTOR_MOVES)
        # Vector a is to become (x, y).
        x = vectors[a, X]
        y = vectors[a, Y]
        if kind <= _COPY:
            flipped = _roll(dice, 2) == 1
            x = -vectors[b, X] if flipped and kind == _COPY else vectors[b, X]
            y = vectors[b, Y]
        elif kind == _NEW_HEIGHT:
            y = float32(1 + _roll(dice, search.steepest))
        else:
            stride = 1 + (search.widest >> _roll(dice, _VECTOR_STRIDES))
            shift = (1 + _roll(dice, stride)) * _sign(dice)
            x = float32(min(max(x + shift, -search.widest), search.widest))
        whole_chain = search.rigid or _roll(dice, 2) == 0
        mirrored = kind > _COPY and _roll(dice, 2) == 0
        for m in range(len(vectors)):
            _set_vector(trial, m, vectors[m, X], vectors[m, Y])
            if step == 0:
                # This one only prices the vectors as they are.
                continue
            if m == a or (whole_chain and chains[m] == chains[a]):
                _set_vector(trial, m, x, y)
            elif kind == _SWAP and (m == b or (whole_chain and chains[m] == chains[b])):
                _set_vector(trial, m, vectors[a, X], vectors[a, Y])
            elif mirrored and vectors[m, X] == -vectors[a, X] and vectors[m, Y] == vectors[a, Y]:
                _set_vector(trial, m, -x, y)
        limit = cost + _tolerance(dice, heat)
        new_cost = _price_vectors(board, prices, sums, trial, search.places, limit)
        if new_cost <= limit:
            cost = new_cost
            for m in range(len(vectors)):
                _set_vector(vectors, m, trial[m, X], trial[m, Y])
    return cost
