"""A drawing under way, which can be priced and annealed. Its lengths are in steps of the grid."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.graph import Positions
from goscl_gui.diagram.grid import GRID
from goscl_gui.diagram.layouts.outline import Outline
from goscl_gui.kernels.annealing import Moves, Nodes, anneal_places, set_out
from goscl_gui.kernels.placing import AWAY, LANES, ROOM, SLOPES, Board, Prices, X, Y

Check = Callable[[], None]

WINDOW = np.array([1400.0, 900.0])
LEAST_MARGIN = 3.6
"""Pixels, in that window, within which a node seems to lie on an edge."""
MOST_REGULAR = 130
"""Larger diagrams are too tangled for symmetry or a coarse grid to show."""
HEADROOM = 45 / GRID
"""Nodes whose heights differ by less share a row, as far as their labels go."""
FREE = Prices(0.0, 1e-9, 1e-3, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
"""Prices at which every flaw costs nothing."""

_COLD = 0.45
_STAGES = 24
_OVERHEAD = 150
_NOBODY = np.empty(0, np.int64)


def prices_for(outline: Outline, height: float) -> Prices:
    """Return the prices of flaws in a drawing of about this height, which is to fill a window."""
    pixel = height / WINDOW[1]
    reach = float(np.clip(2000 / outline.size, 7, 100))
    # The more edges meet at a node, the more crossings a move makes or mends, and the rest must keep up.
    tangle = max(1.0, len(outline.edges) / 100) ** 0.5
    return Prices(
        crossing=1.0,
        near=2.2,
        reach=reach * pixel,
        graze=8 * tangle,
        margin=max(0.34 * reach, LEAST_MARGIN) * pixel,
        crowding=5 * tangle,
        headroom=HEADROOM,
        width=3 / height**2,
        height=3 / height**2,
        flatness=0.0,
        # Without a bottom there are few parallelograms, and parallel edges would only pull the drawing askew.
        slope=3.2 if outline.has_bottom else 1.8,
        mirror=0.0 if outline.size > MOST_REGULAR else 0.2 if outline.has_bottom else 0.3,
    )


def tests_per_node(outline: Outline) -> float:
    """Count the pairs, of nodes and edges, that pricing an average node compares, with a share for the overhead."""
    return (outline.size + len(outline.edges) + _OVERHEAD) * (1 + 2 * len(outline.edges) / outline.size)


class Sketch:
    """An outline on a board. `rooms` are half the widths that its nodes want, in the units of positions."""

    def __init__(self, outline: Outline, rooms: NDArray[np.float64]) -> None:
        self.outline = outline
        nodes, edges = (
            np.zeros((rows, -(-count // LANES) * LANES), np.float32)
            for rows, count in ((3, outline.size), (5, len(outline.edges)))
        )
        nodes[Y], edges[Y] = AWAY, AWAY
        nodes[ROOM, : outline.size] = rooms / GRID
        ends = outline.edges.ravel()
        by_node = np.argsort(ends, kind="stable")
        starts = np.append(0, np.bincount(ends, minlength=outline.size).cumsum()).astype(np.int32)
        links = np.column_stack((ends[by_node ^ 1], by_node >> 1)).astype(np.int32)
        self.board = Board(nodes, edges, starts, links, np.zeros(SLOPES, np.int32))

    @property
    def positions(self) -> Positions:
        return GRID * self.board.nodes[[X, Y], : self.outline.size].T.astype(np.float64, order="C")

    def put(self, positions: Positions) -> None:
        """Put every node at the grid point nearest to its position."""
        places = np.round(positions / GRID).astype(np.float32, order="C")
        set_out(self.board, FREE, places, -np.inf, _NOBODY, np.empty(0))

    def cost(self, prices: Prices) -> float:
        return set_out(self.board, prices, self._where(), np.inf, _NOBODY, np.empty(0))

    def shares(self, prices: Prices, nodes: Nodes) -> NDArray[np.float64]:
        """Return what each of these nodes, with its edges, adds to the cost."""
        shares = np.empty(len(nodes))
        set_out(self.board, prices, self._where(), -np.inf, nodes, shares)
        return shares

    def anneal(self, prices: Prices, moves: Moves, heat: float, work: float, seed: int, check: Check) -> None:
        """Cool from `heat` to rest, in about `work` tests of pairs."""
        dice = np.array([seed << 40], np.int64)
        pricings = work / tests_per_node(self.outline) / _STAGES
        for progress in np.linspace(0, 1, _STAGES - 1).tolist():
            check()
            # Nodes must be able to pass over edges at first, so grazing gets its full price only late.
            stage = prices._replace(graze=prices.graze * progress**2)
            anneal_places(self.board, stage, moves, dice, heat * (_COLD / heat) ** progress, pricings)
        anneal_places(self.board, prices, moves, dice, 0.0, pricings)

    def clear_edges(self, prices: Prices, moves: Moves, work: float, check: Check) -> None:
        """Spend up to `work` on just those nodes that lie on a foreign edge, or whose edge passes through a node."""
        dice, left = np.zeros(1, np.int64), work / tests_per_node(self.outline)
        most = left / _STAGES
        strict = prices._replace(graze=30 * prices.graze, crowding=30 * prices.crowding)
        for stage in range(4 * _STAGES):
            check()
            left -= len(moves.movable)
            if left < 0:
                break
            if stage in (4, 8):
                # No free place is left on the grid, so look between its points, and settle for a little less.
                moves = moves._replace(column=float(max(moves.column // 2, 1)), row=float(max(moves.row // 2, 1)))
                strict = strict._replace(margin=0.93 * strict.margin)
            flaws = FREE._replace(near=1e-4, graze=1.0, margin=strict.margin, crowding=1.0, headroom=2.5)
            flawed = moves.movable[self.shares(flaws, moves.movable) > 0.5]
            if len(flawed) == 0:
                break
            # Rising heat lets a node trade one flaw for another, which may be easier to mend.
            heat, pricings = min(2 * 1.15**stage, strict.graze / 8), min(200.0 * len(flawed), most)
            anneal_places(self.board, strict, moves._replace(movable=flawed), dice, heat, pricings)
            left -= pricings

    def _where(self) -> NDArray[np.float32]:
        return np.ascontiguousarray(self.board.nodes[[X, Y], : self.outline.size].T)
