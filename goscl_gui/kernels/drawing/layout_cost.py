"""What it costs to put a node at a place, given the nodes and edges already on the board.

Coordinates are whole numbers held as float32, so the tests for crossings are exact and eight or sixteen run at
once. Sums are kept in integers, whose order does not matter, so every processor arrives at the same picture.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.jit.decorators import inlined, subroutine

Singles = NDArray[np.float32]
# numba widens sums to 64 bits unless told otherwise, which would halve the lanes. To a reader they are plain numbers.
float32: Any = np.float32
int32: Any = np.int32

X, Y, ROOM = range(3)
"""The rows of `Board.nodes`. ROOM is half the width that a node and its label want."""
DX, DY, INVERSE = range(2, 5)
"""The rows of `Board.edges` after X and Y, its upper end. INVERSE is one over its squared length."""
NEIGHBOUR, EDGE = range(2)
"""The columns of `Board.links`."""
AWAY = float32(-1e7)
"""The Y of a node or an edge that is off the board."""
LANES = 16
SLOPES = 1024
"""How many directions of edges are told apart."""
FLAT = 3.0

_MIDDLE_SLOPE = SLOPES / 2 + 0.5
_HALF_OF_SLOPES = 509.3
"""A little under half, and far from a simple fraction, so that no common direction lies where rounding decides."""
_TINY = 1e-9
"""Keeps a divisor from being 0."""
_ALMOST_ONE = float32(0.9999)
_UNIT = 64
"""Sums count in parts of 1 / _UNIT."""
_ZERO = float32(0)
_ONE = float32(1)
_WHOLE = float32(_UNIT)


class Board(NamedTuple):
    """A drawing under way. `nodes` and `edges` are padded to whole LANES with entries that are AWAY."""

    nodes: Singles
    edges: Singles
    starts: Indices
    links: Indices
    """The edges of node v are `links[starts[v]:starts[v + 1]]`; a neighbour with a lower number is above it."""
    slopes: Indices
    """How many edges on the board run in each direction."""


class Prices(NamedTuple):
    """The cost of each flaw, in crossings, and the distances at which flaws begin."""

    crossing: float
    near: float
    """For a node on a foreign edge; it fades to nothing at the distance `reach`."""
    reach: float
    graze: float
    """For a node within `margin` of a foreign edge."""
    margin: float
    crowding: float
    """For two nodes that want the same room, and are less than `headroom` apart in height."""
    headroom: float
    width: float
    """For an edge, times the square of its width; `height` is likewise."""
    height: float
    flatness: float
    """For an edge, times how far its width over its height exceeds FLAT."""
    slope: float
    """Times the sum, over directions, of the square root of their number of edges."""
    mirror: float
    """A reward for each node and edge whose mirror image in the axis x = 0 is drawn too."""


@inlined
def _slope(dx: float, dy: float) -> int:
    # The same for an edge and its reverse, as that divides the same two numbers.
    return int((dx if dy > 0 else -dx) / (abs(dx) + abs(dy) + _TINY) * _HALF_OF_SLOPES + _MIDDLE_SLOPE)


@inlined
def _nearness(cross: float, along: float, inverse: float, fade: float, margin: float, graze: float) -> int:
    # Only the side of an edge counts: its ends are nodes, which crowding keeps apart.
    squared = cross * cross * inverse
    share = along * inverse
    closeness = max(_ONE - squared * fade, _ZERO)
    cost = closeness * closeness * _WHOLE + (graze if squared < margin else _ZERO)
    return int32(cost if (share > _ZERO) & (share < _ALMOST_ONE) else _ZERO)


@subroutine
def node_at(nodes: Singles, x: float, y: float) -> int:
    """Return the node at a place, or -1."""
    found = int32(0)
    for v in range(nodes.shape[1]):
        found = max(found, int32(int32(v + 1) if (nodes[X, v] == x) & (nodes[Y, v] == y) else int32(0)))
    return found - 1


@subroutine
def put(board: Board, v: int, x: float, y: float) -> None:
    """Put a node that is off the board at a place, with its edges to nodes on the board; or, at AWAY, lift it."""
    nodes = board.nodes
    edges = board.edges
    nodes[X, v] = x
    nodes[Y, v] = y
    for k in range(board.starts[v], board.starts[v + 1]):
        u = board.links[k, NEIGHBOUR]
        e = board.links[k, EDGE]
        if nodes[Y, u] == AWAY:
            continue
        if y == AWAY:
            board.slopes[_slope(edges[DX, e], edges[DY, e])] -= 1
            edges[Y, e] = AWAY
            edges[DX, e] = 0
            edges[DY, e] = 0
        else:
            upper = min(u, v)
            lower = max(u, v)
            dx = nodes[X, lower] - nodes[X, upper]
            dy = nodes[Y, lower] - nodes[Y, upper]
            edges[X, e] = nodes[X, upper]
            edges[Y, e] = nodes[Y, upper]
            edges[DX, e] = dx
            edges[DY, e] = dy
            edges[INVERSE, e] = _ONE / (dx * dx + dy * dy)
            board.slopes[_slope(dx, dy)] += 1


@subroutine
def _shape_cost(board: Board, prices: Prices, v: int, x: float, y: float) -> float:
    """Price the lengths, slopes and mirror images of a node's edges."""
    nodes = board.nodes
    links = board.links
    slopes = board.slopes
    # The node's mirror image, or −1.
    twin = -1
    if prices.mirror != 0:
        twin = v if x == 0 else node_at(nodes, -x, y)
    cost = 0.0
    mirrored = 0.0 if twin < 0 else 1.0
    for k in range(board.starts[v], board.starts[v + 1]):
        u = links[k, NEIGHBOUR]
        if nodes[Y, u] != AWAY:
            dx = nodes[X, u] - x
            dy = nodes[Y, u] - y
            alike = slopes[_slope(dx, dy)]
            slopes[_slope(dx, dy)] += 1
            cost += prices.width * dx * dx + prices.height * dy * dy
            cost += prices.flatness * max(abs(dx) / (abs(dy) + _TINY) - FLAT, 0.0)
            cost += prices.slope * (math.sqrt(alike + 1) - math.sqrt(alike))
            if twin >= 0:
                for j in range(board.starts[twin], board.starts[twin + 1]):
                    w = links[j, NEIGHBOUR]
                    mirrored += (nodes[X, w] == -nodes[X, u]) & (nodes[Y, w] == nodes[Y, u])
    for k in range(board.starts[v], board.starts[v + 1]):
        u = links[k, NEIGHBOUR]
        if nodes[Y, u] != AWAY:
            slopes[_slope(nodes[X, u] - x, nodes[Y, u] - y)] -= 1
    # Off the axis, a node's image and its edges gain an image too.
    return cost - prices.mirror * mirrored * (1 if twin == v else 2)


@subroutine
def cost_at(board: Board, prices: Prices, v: int, x: float, y: float, limit: float) -> float:
    """Return what putting the lifted node v at a place would add, or give up with any value above `limit`."""
    nodes = board.nodes
    edges = board.edges
    cost = _shape_cost(board, prices, v, x, y)
    if cost > limit:
        return cost
    fade = float32(1 / (prices.reach * prices.reach))
    margin = float32(prices.margin * prices.margin)
    graze = float32(_UNIT * prices.graze / prices.near)
    headroom = float32(prices.headroom)

    crowding = int32(0)
    near = int32(0)
    room = nodes[ROOM, v]
    for w in range(nodes.shape[1]):
        overlap = _ONE - abs(nodes[X, w] - x) / (nodes[ROOM, w] + room)
        crowded = (overlap > _ZERO) & (abs(nodes[Y, w] - y) < headroom)
        crowding = int32(crowding + int32((overlap + overlap + _ONE) * _WHOLE if crowded else _ZERO))
    for e in range(edges.shape[1]):
        ax = x - edges[X, e]
        ay = y - edges[Y, e]
        ex = edges[DX, e]
        ey = edges[DY, e]
        near = int32(near + _nearness(ax * ey - ay * ex, ax * ex + ay * ey, edges[INVERSE, e], fade, margin, graze))
    cost += (prices.crowding * crowding + prices.near * near) / _UNIT

    for k in range(board.starts[v], board.starts[v + 1]):
        if cost > limit:
            break
        u = board.links[k, NEIGHBOUR]
        if nodes[Y, u] == AWAY:
            continue
        dx = nodes[X, u] - x
        dy = nodes[Y, u] - y
        inverse = _ONE / (dx * dx + dy * dy)
        crossings = int32(0)
        near = int32(0)
        for w in range(nodes.shape[1]):
            ax = nodes[X, w] - x
            ay = nodes[Y, w] - y
            near = int32(near + _nearness(ax * dy - ay * dx, ax * dx + ay * dy, inverse, fade, margin, graze))
        for e in range(edges.shape[1]):
            ax = edges[X, e] - x
            ay = edges[Y, e] - y
            ex = edges[DX, e]
            ey = edges[DY, e]
            # Two segments cross if the ends of each lie on opposite sides of the other, which cross products tell.
            theirs = dx * ay - dy * ax
            ours = ax * ey - ay * ex
            turn = dx * ey - dy * ex
            crosses = (theirs * (theirs + turn) < _ZERO) & (ours * (ours - turn) < _ZERO)
            crossings = int32(crossings + int32(crosses))
        cost += prices.crossing * crossings + prices.near * near / _UNIT
    return cost
