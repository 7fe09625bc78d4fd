"""The order among some concepts, from their intents alone: inclusion as bit sets, then its transitive reduction."""

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import LOWER, UPPER, Incidence, Indices, Starts
from goscl_gui.kernels.jit.allowance import spans
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import lowest_bit

_EDGES_AT_A_TIME = 200_000
_WORDS_PER_STEP = 32
"""So many words in a row take as long as one entry of a table."""


@kernel
def _find_lower(
    starts: Starts, bits: Indices, places: Indices, first: int, end: int, holders: Words, lower: Words
) -> None:
    # Concept j lies below i if it holds every bit of i. Concepts come last to first, so `holders` has just the
    # later ones. `lower` comes in as zeros.
    count, words = lower.shape
    for i in range(end - 1, first - 1, -1):
        for w in range(i >> 6, words):
            lower[i, w] = -1
        # The first word keeps only the concepts after i, and the last only those that exist.
        lower[i, i >> 6] &= ~1 << (i & 63)
        lower[i, words - 1] &= (1 << (count & 63)) - 1
        for k in range(starts[i], starts[i + 1]):
            place = places[bits[k]]
            for w in range(i >> 6, words):
                lower[i, w] &= holders[place, w]
            holders[place, i >> 6] |= 1 << (i & 63)


@kernel
def _reduce(lower: Words, first: int, left: Words, edges: Indices) -> tuple[int, int]:
    # The first concept left below i is maximal there; what lies below it is no longer a candidate.
    # Returns the concept to go on from, once `edges` might not hold its own, and the number of edges.
    found = 0
    for i in range(first, len(lower)):
        if found + len(lower) > len(edges):
            return i, found
        for w in range(len(left)):
            left[w] = lower[i, w]
        for w in range(len(left)):
            while left[w]:
                j = w << 6 | lowest_bit(left[w])
                left[w] &= left[w] - 1
                for later in range(w, len(left)):
                    left[later] &= ~lower[j, later]
                edges[found, UPPER] = i
                edges[found, LOWER] = j
                found += 1
    return len(lower), found


@kernel
def _spread(edges: Indices, downwards: bool, reached: np.ndarray) -> None:
    for k in range(len(edges)):
        if downwards:
            reached[edges[k, LOWER]] |= reached[edges[k, UPPER]]
        else:
            reached[edges[len(edges) - 1 - k, UPPER]] |= reached[edges[len(edges) - 1 - k, LOWER]]


def transitive_reduction(intents: Incidence) -> Indices:
    """Return the (upper, lower) pairs with nothing between, ascending. Upper concepts must come first."""
    is_used = intents.supports > 0
    places = np.cumsum(is_used, dtype=np.int32) - 1
    words = (intents.height >> 6) + 1
    holders = np.zeros((is_used.sum(), words), np.int64)
    lower = np.zeros((intents.height, words), np.int64)
    steps = intents.starts * (1 + words // _WORDS_PER_STEP)
    for first, end in reversed(list(spans(steps))):
        checkpoint()
        _find_lower(intents.starts, intents.bits, places, first, end, holders, lower)

    room = np.empty((intents.height + _EDGES_AT_A_TIME, 2), np.int32)
    parts = [room[:0]]
    done = 0
    while done < intents.height:
        checkpoint()
        done, found = _reduce(lower, done, np.empty(words, np.int64), room)
        parts.append(room[:found].copy())
    return np.concatenate(parts)


def reach(edges: Indices, count: int, starts: list[int], downwards: bool) -> np.ndarray:
    """Flag `starts` and all that lie below them, or above, along edges as `transitive_reduction` gives them."""
    reached = np.zeros(count, np.bool_)
    reached[starts] = True
    _spread(edges, downwards, reached)
    return reached
