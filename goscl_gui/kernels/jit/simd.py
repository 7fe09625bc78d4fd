"""Eight words handled as one value. LLVM maps them to whichever vector registers the CPU has.

The loops of the search are a dozen steps long, too short for the compiler's own vectorising to pay.
A comparison gives all ones in the lanes where it holds, and zero in the others.
"""

import operator
from typing import Any

from goscl_gui.kernels.jit.decorators import inlined, operation
from goscl_gui.kernels.jit.intrinsics import HALF, LOWER_HALF, Pointer, popcount, to_word

LANES = 8
Lanes = list[int]
_UPPER_HALF = LOWER_HALF << HALF


@operation
def load(words: Pointer, index: int) -> Lanes:
    """Read the lanes that start at an index."""
    return words.load(index)


@operation
def store(words: Pointer, index: int, lanes: Lanes) -> Lanes:
    """Write the lanes from an index on, and return them."""
    return words.store(index, lanes)


@operation
def append(words: Pointer, lanes: Lanes, chosen: int) -> int:
    """Write the lanes chosen by a bitmask one after another, and count them. It needs room for all eight."""
    return words.append(lanes, chosen)


@operation
def splat(word: int) -> Lanes:
    """Put a word into every lane."""
    return [word] * LANES


@operation
def lane_numbers() -> Lanes:
    """Number the lanes from 0."""
    return list(range(LANES))


@operation
def both(x: Lanes, y: Lanes) -> Lanes:
    """Keep the bits that are set in both."""
    return list(map(operator.and_, x, y))


@operation
def either(x: Lanes, y: Lanes) -> Lanes:
    """Keep the bits that are set in either."""
    return list(map(operator.or_, x, y))


@operation
def without(x: Lanes, y: Lanes) -> Lanes:
    """Keep the bits of x that are not set in y."""
    return [a & ~b for a, b in zip(x, y, strict=True)]


@operation
def plus(x: Lanes, y: Lanes) -> Lanes:
    """Add lane by lane."""
    return [to_word(a + b) for a, b in zip(x, y, strict=True)]


@operation
def equal(x: Lanes, y: Lanes) -> Lanes:
    """Flag the lanes in which x equals y."""
    return [-1 if a == b else 0 for a, b in zip(x, y, strict=True)]


@operation
def greater(x: Lanes, y: Lanes) -> Lanes:
    """Flag the lanes in which x exceeds y."""
    return [-1 if a > b else 0 for a, b in zip(x, y, strict=True)]


@operation
def popcounts(lanes: Lanes) -> Lanes:
    """Count the set bits of each lane."""
    return list(map(popcount.py_func, lanes))


@operation
def larger_halves(x: Lanes, y: Lanes) -> Lanes:
    """Take the larger upper half and the larger lower half in each lane, as numbers without a sign."""
    return [
        to_word(max(a & _UPPER_HALF, b & _UPPER_HALF) | max(a & LOWER_HALF, b & LOWER_HALF))
        for a, b in zip(x, y, strict=True)
    ]


@operation
def raised(lanes: Lanes) -> Lanes:
    """Move the lower half of each word into its upper half."""
    return [to_word(word << HALF) for word in lanes]


@operation
def total(lanes: Lanes) -> int:
    """Add up the lanes."""
    return to_word(sum(lanes))


@operation
def bitmask(lanes: Lanes) -> int:
    """Return one bit for each lane of a comparison."""
    return sum(1 << lane for lane, word in enumerate(lanes) if word < 0)


@inlined
def before(block: int, end: int) -> Any:
    """Flag the lanes, numbered from `block`, that come before `end`."""
    return greater(splat(end - block), lane_numbers())
