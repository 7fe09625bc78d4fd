"""Which card of a band takes which of its places, so that edges are short and few of them cross."""

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.geometry import Positions, X, Y
from goscl_gui.kernels.context.incidence import Indices

_MOST_STARTS = 12
_EDGES_OF_ALL_STARTS = 400
"""The more edges there are, the fewer starts are tried."""
_MOST_SWEEPS = 8
_LEAST_GAIN = 1e-6


def untangled(edges: Indices, layers: list[list[int]], neighbours: list[Indices], slots: Positions) -> np.ndarray:
    """Return each node's slot. The slots of a layer have the numbers of its nodes, which is where those start."""
    random = np.random.default_rng(0)
    starts = int(np.clip(_EDGES_OF_ALL_STARTS // max(len(edges), 1), 1, _MOST_STARTS))
    found = []
    for start in range(starts):
        slot_of = np.arange(len(slots))
        if start > 0:
            for layer in layers:
                slot_of[layer] = random.permutation(layer)
        _shorten(layers, neighbours, slots, slot_of)
        found.append(slot_of)
    return found[0] if starts == 1 else min(found, key=lambda slot_of: _crossings(slots[slot_of], edges))


def _shorten(layers: list[list[int]], neighbours: list[Indices], slots: Positions, slot_of: np.ndarray) -> None:
    """Swap nodes within their layers while that lessens the sum of the edges' squared lengths."""
    for _ in range(_MOST_SWEEPS):
        before = slot_of.copy()
        for layer in layers:
            checkpoint()
            own = slots[slot_of[layer]]
            others = [slots[slot_of[neighbours[node]]] for node in layer]
            costs = np.array([((own[:, None] - ends) ** 2).sum(axis=(1, 2)) for ends in others])
            slot_of[layer] = slot_of[layer][_assigned(costs)]
        if np.array_equal(before, slot_of):
            return


def _assigned(costs: Floats) -> np.ndarray:
    """Give each row a column, starting from its own, by the best swaps of two."""
    columns = np.arange(len(costs))
    for _ in range(2 * len(costs)):
        taken = costs[:, columns]
        own = taken.diagonal()
        gains = own[:, None] + own - taken - taken.T
        one, other = np.unravel_index(gains.argmax(), gains.shape)
        if gains[one, other] < _LEAST_GAIN:
            break
        columns[[one, other]] = columns[[other, one]]
    return columns


def _crossings(points: Positions, edges: Indices) -> int:
    """Count the pairs of edges that would cross if they were straight."""
    uppers, lowers = edges.T
    steps = (points[lowers] - points[uppers])[:, None]

    def side_of(ends: Positions) -> Floats:
        offsets = ends - points[uppers][:, None]
        return steps[..., X] * offsets[..., Y] - steps[..., Y] * offsets[..., X]

    straddles = side_of(points[uppers]) * side_of(points[lowers]) < 0
    return int((straddles & straddles.T).sum()) // 2
