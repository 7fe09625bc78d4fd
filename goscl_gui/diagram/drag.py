"""Where nodes go while one of them is dragged."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.graph import Diagram, Positions
from goscl_gui.diagram.grid import APART, GRID
from goscl_gui.errors import InputError
from goscl_gui.kernels.crowding import close_pairs

MODES = ("alone", "below", "additive")

_MOST_VECTORS = 12
_DETOURS = GRID * np.array(sorted(product(range(-3, 4), repeat=2), key=lambda step: abs(complex(*step))))


class Drag:
    """One drag of `node`, from `positions`, which stay as they are.

    The node moves `alone`, with all `below` it, or `additive`ly: the vectors of its most specific attributes
    change, in every node that has them, so parallel edges stay parallel.
    """

    def __init__(self, diagram: Diagram, positions: Positions, node: int, mode: str = "alone") -> None:
        shares = _shares(diagram, node, mode)
        self.node, self.moving = node, np.flatnonzero(shares)
        self._start = self._latest = positions
        self._shares = shares[:, None]
        self._crowded = len(close_pairs(positions, APART, 8 * len(positions)))

        uppers, lowers = diagram.edges.T
        slack = np.maximum(positions[lowers, 1] - positions[uppers, 1] - APART, 0)
        stretch = shares[lowers] - shares[uppers]
        self._least_dy = (-slack[stretch > 0] / stretch[stretch > 0]).max(initial=-np.inf)
        self._most_dy = (-slack[stretch < 0] / stretch[stretch < 0]).min(initial=np.inf)

    def to(self, dx: float, dy: float, snap: bool = False) -> Positions:
        """Return all positions, with the node as near as is allowed to (dx, dy) from where it was grabbed."""
        shift = np.array([dx, np.clip(dy, self._least_dy, self._most_dy)])
        if snap:
            shift = self._snapped(shift)
        for detour in shift + _DETOURS:
            if self._least_dy <= detour[1] <= self._most_dy:
                positions = self._start + self._shares * detour
                if not self._collides(positions):
                    self._latest = positions
                    break
        return self._latest

    def _snapped(self, shift: NDArray[np.float64]) -> NDArray[np.float64]:
        # A node that is off the grid stays put until the pointer has really moved.
        if np.abs(shift).max() < GRID / 2:
            return np.zeros(2)
        origin = self._start[self.node]
        dx, dy = np.round((origin + shift) / GRID) * GRID - origin
        dy += GRID * (int(dy < self._least_dy) - int(dy > self._most_dy))
        return np.array([dx, dy if self._least_dy <= dy <= self._most_dy else 0.0])

    def _collides(self, positions: Positions) -> bool:
        # Nodes that were too close from the start may stay so, but come no closer.
        first, second = close_pairs(positions, APART, self._crowded + 1).T
        now, before = (np.hypot(*(points[first] - points[second]).T) for points in (positions, self._start))
        return bool((now < before - 1e-6).any())


def _shares(diagram: Diagram, node: int, mode: str) -> NDArray[np.float64]:
    """Return the part of the pointer's movement that each node makes."""
    if mode not in MODES:
        raise InputError(f"There is no way of dragging called “{mode}”. Choose from {', '.join(MODES)}.")
    if mode == "alone":
        return (np.arange(len(diagram)) == node).astype(np.float64)
    sources = [node] if mode == "below" else _nearest_irreducibles(diagram, node)
    return np.mean([diagram.below([source]) for source in sources], axis=0)


def _nearest_irreducibles(diagram: Diagram, node: int) -> list[int]:
    """Return the lowest nodes, from `node` upwards, that have a vector of their own: at most one edge leads up."""
    left = diagram.above([node]) & (np.bincount(diagram.edges[:, 1], minlength=len(diagram)) <= 1)
    found: list[int] = []
    while left.any() and len(found) < _MOST_VECTORS:
        found.append(int(np.flatnonzero(left)[-1]))
        left &= ~diagram.above(found[-1:])
    return found
