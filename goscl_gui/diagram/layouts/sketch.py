"""A drawing under way, which can be priced and annealed. The kernels count its lengths in steps of the grid."""

from math import ceil

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.geometry import WINDOW_HEIGHT, Positions
from goscl_gui.diagram.grid import GRID
from goscl_gui.diagram.layouts.outline import Outline
from goscl_gui.kernels.drawing.annealer import BOTTOM, LEFT, RIGHT, TOP, Dice, Moves, Nodes, anneal_places, set_out
from goscl_gui.kernels.drawing.layout_cost import AWAY, INVERSE, LANES, ROOM, SLOPES, Board, Prices, Singles, X, Y

LEAST_MARGIN = 3.6
"""The pixels within which a node seems to lie on an edge, with the drawing filling the window."""
MOST_REGULAR = 130
"""Larger diagrams are too tangled for symmetry or a coarse grid to show."""
HEADROOM = 45 / GRID
"""Nodes whose heights differ by less share a row, as far as their labels go."""
FREE = Prices(
    crossing=0.0,
    # The kernel divides by these two.
    near=1e-9,
    reach=1e-3,
    graze=0.0,
    margin=0.0,
    crowding=0.0,
    headroom=0.0,
    width=0.0,
    height=0.0,
    flatness=0.0,
    slope=0.0,
    mirror=0.0,
)
"""Prices at which every flaw costs nothing."""

_UNTANGLED_EDGES = 100
_REACH_TIMES_NODES = 2000
_LEAST_REACH = 7
_GREATEST_REACH = 100
"""The pixels within which a node counts as near an edge are fewer the more nodes there are, within these."""
_MARGIN_OF_REACH = 0.34
_OVERHEAD = 150
"""What pricing a node or an edge costs besides its tests, in tests."""
_ROLLS_PER_SEED = 2**40

_STAGES = 24
_LAST_HEAT = 0.45

_CLEARING_STAGES = 96
_CLEARING_STRICTNESS = 30
_REFINING_STAGES = (4, 8)
_REFINED_MARGIN = 0.93
"""At those stages no free place is left on the grid, so nodes look between its points and settle for less margin."""
_FIRST_CLEARING_HEAT = 2
_CLEARING_WARMS_BY = 1.15
_GRAZE_OVER_HEAT = 8
"""Rising heat lets a node trade one flaw for another, which may be easier to mend. It stays well below a graze."""
_PRICINGS_PER_FLAWED_NODE = 200.0

_NOBODY = np.empty(0, np.int64)


def tangle(outline: Outline) -> float:
    """Return how many times more edges an outline has than are easily untangled, and at least 1."""
    return max(1.0, len(outline.edges) / _UNTANGLED_EDGES)


def prices_for(outline: Outline, height: float) -> Prices:
    """Return the prices of flaws in a drawing of about this height, which is to fill a window."""
    pixel = height / WINDOW_HEIGHT
    reach = float(np.clip(_REACH_TIMES_NODES / outline.size, _LEAST_REACH, _GREATEST_REACH))
    # The more edges meet at a node, the more crossings a move makes or mends, and the other flaws must keep up.
    keeping_up = tangle(outline) ** 0.5
    whole = Prices(
        crossing=1.0,
        near=2.2,
        reach=reach * pixel,
        graze=8 * keeping_up,
        margin=max(_MARGIN_OF_REACH * reach, LEAST_MARGIN) * pixel,
        crowding=5 * keeping_up,
        headroom=HEADROOM,
        width=3 / height**2,
        height=3 / height**2,
        flatness=0.0,
        slope=3.2,
        mirror=0.2,
    )
    # Without a bottom there are few parallelograms, and parallel edges would only pull the drawing askew.
    prices = whole if outline.has_bottom else whole._replace(slope=1.8, mirror=0.3)
    return prices if outline.size <= MOST_REGULAR else prices._replace(mirror=0.0)


def tests_per_node(outline: Outline) -> float:
    """Count the tests of pairs that pricing an average node takes: it and each of its edges, against everything."""
    mean_degree = 2 * len(outline.edges) / outline.size
    return (outline.size + len(outline.edges) + _OVERHEAD) * (1 + mean_degree)


def dice_for(seed: int) -> Dice:
    """Return a stream of random numbers that no other seed's will reach."""
    return np.array([seed * _ROLLS_PER_SEED], np.int64)


def bounds_between(top_left: Positions, bottom_right: Positions) -> Floats:
    """Return the bounds of `Moves`, from the two corners of the box that each node must stay in."""
    bounds = np.empty((len(top_left), 4))
    bounds[:, [LEFT, TOP]] = top_left
    bounds[:, [RIGHT, BOTTOM]] = bottom_right
    return bounds


def moves_on_grid(movable: Nodes, bounds: Floats, column: float, row: float, drop: float) -> Moves:
    """Return `Moves` for lengths that are given in the units of positions."""
    return Moves(movable, (bounds / GRID).astype(np.float32), column / GRID, row / GRID, drop / GRID)


class Sketch:
    """An outline on a board. `rooms` are half the widths that its nodes want, in the units of positions."""

    def __init__(self, outline: Outline, rooms: Floats) -> None:
        self.outline = outline
        nodes = _off_the_board(ROOM + 1, outline.size)
        nodes[ROOM, : outline.size] = rooms / GRID
        edges = _off_the_board(INVERSE + 1, len(outline.edges))

        # Each edge is listed under both of its ends, with its other end and its number.
        ends = outline.edges.ravel()
        other_ends = outline.edges[:, ::-1].ravel()
        numbers = np.arange(len(outline.edges)).repeat(2)
        links = np.column_stack((other_ends, numbers))[np.argsort(ends, kind="stable")]
        starts = np.append(0, np.bincount(ends, minlength=outline.size).cumsum())
        self.board = Board(nodes, edges, starts.astype(np.int32), links.astype(np.int32), np.zeros(SLOPES, np.int32))

    @property
    def positions(self) -> Positions:
        """Where the nodes stand now."""
        return GRID * self._places().astype(np.float64)

    def put(self, positions: Positions) -> None:
        """Put every node at the grid point nearest to its position."""
        places = np.round(positions / GRID).astype(np.float32, order="C")
        # Every drawing is over the limit of minus infinity, so no time goes into pricing it.
        set_out(self.board, FREE, places, -np.inf, _NOBODY, np.empty(0))

    def cost(self, prices: Prices) -> float:
        """Return what all flaws of the drawing cost."""
        return set_out(self.board, prices, self._places(), np.inf, _NOBODY, np.empty(0))

    def shares(self, prices: Prices, nodes: Nodes) -> Floats:
        """Return what each of these nodes, with its edges, adds to the cost."""
        shares = np.empty(len(nodes))
        set_out(self.board, prices, self._places(), -np.inf, nodes, shares)
        return shares

    def anneal(self, prices: Prices, moves: Moves, heat: float, work: float, seed: int) -> None:
        """Cool from `heat` to rest, in about `work` tests of pairs."""
        dice = dice_for(seed)
        pricings = work / tests_per_node(self.outline) / _STAGES
        for progress in np.linspace(0, 1, _STAGES - 1).tolist():
            checkpoint()
            # Nodes must be able to pass over edges at first, so grazing gets its full price only late.
            early_prices = prices._replace(graze=prices.graze * progress**2)
            anneal_places(self.board, early_prices, moves, dice, heat * (_LAST_HEAT / heat) ** progress, pricings)
        anneal_places(self.board, prices, moves, dice, 0.0, pricings)

    def clear_edges(self, prices: Prices, moves: Moves, work: float) -> None:
        """Spend up to `work` on just those nodes that lie on a foreign edge, or whose edge passes through a node."""
        dice = dice_for(0)
        pricings_left = work / tests_per_node(self.outline)
        most_at_a_time = pricings_left / _STAGES
        prices = prices._replace(
            graze=_CLEARING_STRICTNESS * prices.graze, crowding=_CLEARING_STRICTNESS * prices.crowding
        )
        for stage in range(_CLEARING_STAGES):
            checkpoint()
            # Finding the flawed nodes prices each node once.
            pricings_left -= len(moves.movable)
            if pricings_left < 0:
                break
            if stage in _REFINING_STAGES:
                moves = moves._replace(column=float(max(moves.column // 2, 1)), row=float(max(moves.row // 2, 1)))
                prices = prices._replace(margin=_REFINED_MARGIN * prices.margin)
            flawed = self._flawed(moves.movable, prices.margin)
            if len(flawed) == 0:
                break
            heat = min(_FIRST_CLEARING_HEAT * _CLEARING_WARMS_BY**stage, prices.graze / _GRAZE_OVER_HEAT)
            pricings = min(_PRICINGS_PER_FLAWED_NODE * len(flawed), most_at_a_time)
            anneal_places(self.board, prices, moves._replace(movable=flawed), dice, heat, pricings)
            pricings_left -= pricings

    def _flawed(self, nodes: Nodes, margin: float) -> Nodes:
        """Return those of the nodes that have a part in a graze, or that crowd another."""
        # At these prices each such flaw costs 1 or more, and all else next to nothing.
        prices = FREE._replace(near=1e-4, graze=1.0, margin=margin, crowding=1.0, headroom=2.5)
        return nodes[self.shares(prices, nodes) > 0.5]

    def _places(self) -> Singles:
        return np.ascontiguousarray(self.board.nodes[[X, Y], : self.outline.size].T)


def _off_the_board(rows: int, count: int) -> Singles:
    """Return the array for so many nodes or edges, padded to whole LANES."""
    array = np.zeros((rows, ceil(count / LANES) * LANES), np.float32)
    array[Y] = AWAY
    return array
