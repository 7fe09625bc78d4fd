"""The order among some concepts, from their intents alone."""

import numpy as np

from goscl_gui.kernels.compiling import kernel
from goscl_gui.kernels.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.machine import lowest_bit
from goscl_gui.kernels.reduction import Words


@kernel
def _find_lower(starts: Starts, bits: Indices, holders: Words, lower: Words) -> None:
    # Concept j lies below i if it holds every bit of i. `lower` comes in as all ones.
    count, words = lower.shape
    for i in range(count):
        for k in range(starts[i], starts[i + 1]):
            holders[bits[k], i >> 6] |= 1 << (i & 63)
    for i in range(count):
        for w in range(i >> 6):
            lower[i, w] = 0
        lower[i, i >> 6] &= -2 << (i & 63)
        lower[i, words - 1] &= (1 << (count & 63)) - 1
        for k in range(starts[i], starts[i + 1]):
            for w in range(i >> 6, words):
                lower[i, w] &= holders[bits[k], w]


@kernel
def _reduce(lower: Words, left: Words, edges: Indices) -> int:
    # The first concept left below i is maximal there; what lies below it is no longer a candidate.
    found = 0
    for i in range(len(lower)):
        for w in range(len(left)):
            left[w] = lower[i, w]
        for w in range(len(left)):
            while left[w]:
                j = w << 6 | lowest_bit(left[w])
                left[w] &= left[w] - 1
                for later in range(w, len(left)):
                    left[later] &= ~lower[j, later]
                if found < len(edges):
                    edges[found, 0], edges[found, 1] = i, j
                found += 1
    return found


@kernel
def _spread(edges: Indices, downwards: bool, reached: np.ndarray) -> None:
    for k in range(len(edges)):
        if downwards:
            reached[edges[k, 1]] |= reached[edges[k, 0]]
        else:
            reached[edges[len(edges) - 1 - k, 0]] |= reached[edges[len(edges) - 1 - k, 1]]


def transitive_reduction(intents: Incidence) -> Indices:
    """Return the (upper, lower) pairs with nothing between, ascending. Upper concepts must come first."""
    used, bits = np.unique(intents.bits, return_inverse=True)
    words = (intents.height >> 6) + 1
    lower = np.full((intents.height, words), -1, np.int64)
    _find_lower(intents.starts, bits.astype(np.int32), np.zeros((len(used), words), np.int64), lower)
    room = 8 * intents.height
    while True:
        edges = np.empty((room, 2), np.int32)
        room = _reduce(lower, np.empty(words, np.int64), edges)
        if room <= len(edges):
            return edges[:room]


def reach(edges: Indices, count: int, starts: list[int], downwards: bool) -> np.ndarray:
    """Flag `starts` and all that lie below them, or above, along edges as `transitive_reduction` gives them."""
    reached = np.zeros(count, np.bool_)
    reached[starts] = True
    _spread(edges, downwards, reached)
    return reached
