"""Quick bounds on the stability index of all of a lattice's concepts, from the supports along its edges.

`miss_chances` explains losses, gaps and misses.
"""

import math

import numpy as np

from goscl_gui.arrays import Floats, Words
from goscl_gui.kernels.analysis.miss_chances import chance_of_miss, halved
from goscl_gui.kernels.context.incidence import LOWER, UPPER, Indices
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.intrinsics import pointer


@inlined
def _bound_by_siblings(edges: Indices, first: int, end: int, supports: Indices, high: Floats) -> None:
    """Bound the lower covers of one concept by each other, which helps those whose own covers an iceberg lacks.

    A cover has objects outside any other, but no more than that other's gap, and without them its intent grows.
    """
    largest = first
    second_support = 0
    for k in range(first + 1, end):
        support = supports[edges[k, LOWER]]
        second_support = max(second_support, min(support, supports[edges[largest, LOWER]]))
        if support > supports[edges[largest, LOWER]]:
            largest = k
    if second_support > 0:
        for k in range(first, end):
            sibling_support = second_support if k == largest else supports[edges[largest, LOWER]]
            lower = edges[k, LOWER]
            high[lower] = min(high[lower], float(supports[edges[k, UPPER]] - sibling_support))


@kernel
def _bound_by_edges(
    edges: Indices, supports: Indices, min_support: int, width: int, gaps: Words, low: Floats, high: Floats
) -> None:
    k = 0
    while k < len(edges):
        upper = edges[k, UPPER]
        count = 0
        first = k
        while k < len(edges) and edges[k, UPPER] == upper:
            gaps[count] = supports[upper] - supports[edges[k, LOWER]]
            # No concept has more covers than there are bits, but a damaged project may list more.
            count = min(count + 1, width)
            k = k + 1
        least, fewest, most = chance_of_miss(pointer(gaps), count)
        if min_support > 1:
            # Any other bit may lead to a cover that is just too small for the iceberg.
            most += halved(float(width - count), supports[upper] - min_support + 1 - least)
        low[upper] = max(0.0, least - math.log2(most))
        high[upper] = min(high[upper], least - math.log2(fewest))
        if min_support > 1:
            _bound_by_siblings(edges, first, k, supports, high)


def bound_by_edges(edges: Indices, supports: Indices, min_support: int, width: int) -> tuple[Floats, Floats]:
    """Bound every concept of a lattice or iceberg in one pass. Of those with no edge down, `low` is 0."""
    low = np.zeros(len(supports))
    high = np.full(len(supports), np.inf)
    _bound_by_edges(edges, supports, min_support, width, np.empty(width + 1, np.int64), low, high)
    return low, high
