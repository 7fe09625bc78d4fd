"""Where nodes go while one of them is dragged."""

from itertools import product
from math import hypot

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.diagram.cards.deck import LEAST_DESCENT, Deck
from goscl_gui.diagram.geometry import Positions, X, Y, lengths
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.grid import APART, GRID, snapped
from goscl_gui.errors import InputError
from goscl_gui.kernels.drawing.close_points import close_pairs

MODES = ("alone", "below", "additive")

_MOST_VECTORS = 12
"""An additive drag is shared among so many vectors at most."""
_MOST_CLOSE_PAIRS_PER_NODE = 8
_ROUNDING = 1e-6
_DETOURS = GRID * np.array(sorted(product(range(-3, 4), repeat=2), key=lambda step: hypot(*step)))
"""The steps aside that are tried when the pointer's own place is taken, the shortest first."""


class Drag:
    """One drag of `node`, from `positions`, which stay as they are.

    The node moves `alone`, with all `below` it, or `additive`ly: the vectors of its most specific attributes
    change, in every node that has them, so parallel edges stay parallel. The cards of a `deck` never touch,
    and one that is dragged onto its neighbours changes places with them.
    """

    def __init__(
        self, diagram: Diagram, positions: Positions, node: int, mode: str = "alone", deck: Deck | None = None
    ) -> None:
        self._deck = deck
        shares = _shares(diagram, node, mode)
        self.node = node
        self.moving = np.flatnonzero(shares)
        self._shares = shares[:, None]
        self._start = positions
        self._latest = positions
        self._close_at_start = len(close_pairs(positions, APART, _MOST_CLOSE_PAIRS_PER_NODE * len(positions)))

        # Moving down by dy lengthens an edge's descent by dy × stretch, and no edge may lose more than its slack.
        uppers, lowers = diagram.edges.T
        least = APART if deck is None else (deck.heights[uppers] + deck.heights[lowers]) / 2 + LEAST_DESCENT + _ROUNDING
        slack = np.maximum(positions[lowers, Y] - positions[uppers, Y] - least, 0)
        stretch = shares[lowers] - shares[uppers]
        self._least_dy = (-slack[stretch > 0] / stretch[stretch > 0]).max(initial=-np.inf)
        self._most_dy = (-slack[stretch < 0] / stretch[stretch < 0]).min(initial=np.inf)

    def to(self, dx: float, dy: float, snap: bool = False) -> Positions:
        """Return all positions, with the node as near as is allowed to (dx, dy) from where it was grabbed."""
        wanted = np.array([dx, np.clip(dy, self._least_dy, self._most_dy)])
        if snap:
            wanted = self._snapped(wanted)
        for shift in wanted + _DETOURS:
            if self._keeps_order(shift[Y]):
                positions = self._start + self._shares * shift
                if not self._collides(positions):
                    self._latest = positions
                    return positions
        if self._deck is not None and len(self.moving) == 1:
            self._latest = self._reordered(wanted[X])
        return self._latest

    def _reordered(self, dx: float) -> Positions:
        """Give a card the nearest place in its row. The cards in between move up by one place."""
        row = np.flatnonzero(self._start[:, Y] == self._start[self.node, Y])
        row = row[np.argsort(self._start[row, X])]
        places = self._start[row, X]
        nearest = np.abs(places - self._start[self.node, X] - dx).argmin()
        positions = self._start.copy()
        positions[np.insert(row[row != self.node], nearest, self.node), X] = places
        return self._latest if self._collides(positions) else positions

    def _keeps_order(self, dy: float) -> bool:
        return self._least_dy <= dy <= self._most_dy

    def _snapped(self, shift: Floats) -> Floats:
        # A node that is off the grid stays put until the pointer has really moved.
        if np.abs(shift).max() < GRID / 2:
            return np.zeros(2)
        origin = self._start[self.node]
        dx, dy = snapped(origin + shift) - origin
        if dy < self._least_dy:
            dy += GRID
        elif dy > self._most_dy:
            dy -= GRID
        return np.array([dx, dy if self._keeps_order(dy) else 0.0])

    def _collides(self, positions: Positions) -> bool:
        if self._deck is not None:
            return not self._deck.is_sound(positions)
        # Nodes that were too close from the start may stay so, but come no closer.
        first, second = close_pairs(positions, APART, self._close_at_start + 1).T
        now = lengths(positions[first] - positions[second])
        before = lengths(self._start[first] - self._start[second])
        return bool((now < before - _ROUNDING).any())


def _shares(diagram: Diagram, node: int, mode: str) -> Floats:
    """Return the part of the pointer's movement that each node makes."""
    if mode not in MODES:
        raise InputError(f"There is no way of dragging called “{mode}”. Choose from {', '.join(MODES)}.")
    if mode == "alone":
        shares = np.zeros(len(diagram))
        shares[node] = 1
        return shares
    sources = [node] if mode == "below" else _nearest_irreducibles(diagram, node)
    return np.mean([diagram.below([source]) for source in sources], axis=0)


def _nearest_irreducibles(diagram: Diagram, node: int) -> list[int]:
    """Return the lowest nodes, from `node` upwards, that have a vector of their own: at most one edge leads up."""
    candidates = diagram.above([node]) & (diagram.upper_counts <= 1)
    found: list[int] = []
    while candidates.any() and len(found) < _MOST_VECTORS:
        lowest = int(np.flatnonzero(candidates)[-1])
        found.append(lowest)
        candidates &= ~diagram.above([lowest])
    return found
