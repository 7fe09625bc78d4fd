"""The chances that Kuznetsov's stability index, −log2(1 − σ), is made of.

A lower cover lacks some of a concept's objects: its *loss*, whose size is its *gap*. A random half of the
extent has a stronger intent just if it misses a whole loss, so 1 − σ is the chance of such a miss. Chances
are kept as multiples of 2^−(least gap), since they may be far too small for a float.
"""

import numpy as np

from goscl_gui.kernels.jit.decorators import inlined, subroutine
from goscl_gui.kernels.jit.intrinsics import Pointer

_NO_GAP = 1 << 30
_MOST_HALVINGS = 1000
"""Just short of the subnormal numbers."""
_POWERS = np.append(0.5 ** np.arange(_MOST_HALVINGS), 0)


@inlined
def halved(value: float, times: int) -> float:
    # Quicker than ldexp, and it keeps clear of subnormal numbers, which are slow.
    return value * _POWERS[min(times, len(_POWERS) - 1)]


@subroutine
def chance_of_miss(gaps: Pointer, count: int) -> tuple[int, float, float]:
    """Return the least gap, and bounds on the chance of a miss, for losses of which none holds another."""
    singles = 0
    first = _NO_GAP
    second = _NO_GAP
    for i in range(count):
        if gaps[i] == 1:
            singles += 1
        else:
            second = min(second, max(first, gaps[i]))
            first = min(first, gaps[i])
    least = 1 if singles else first
    # Misses favour each other (Harris's inequality), so one is likeliest if they are independent.
    most = 0.0
    unit = halved(1.0, least)
    for i in range(count):
        most += halved(1.0 - most * unit, gaps[i] - least)
    # A loss of one object meets no other, and the least of the rest has an object that the next lacks.
    free = halved(1.0, singles)
    return least, 2 - 2 * free + halved(free, first - least) + halved(free, second + 1 - least), most
