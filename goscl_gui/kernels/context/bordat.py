"""LOA (Limited Object Access) and its baseline, Bordat's rule, both on bit sets, for the experiment that compares them.

They follow Guérin, Bertet and Revel, "An efficient Java implementation of the immediate successors calculation".

`columns` has a row of words for each attribute that some objects of the concept have, but not all. Each rule
marks one attribute of every successor, and returns the number of pairs of columns that it intersected.
"""

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Words
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.intrinsics import popcount


@inlined
def _shared(columns: Words, x: int, y: int) -> int:
    count = 0
    for w in range(columns.shape[1]):
        count += popcount(columns[x, w] & columns[y, w])
    return count


@kernel
def by_loa(columns: Words, counts: Words, groups: Words, leads: NDArray[np.bool_]) -> int:
    """Hold each attribute against the candidate groups so far, until it joins one or is dropped."""
    size = meets = 0
    for x in range(len(columns)):
        i = 0
        leads[x] = True
        while i < size and leads[x]:
            both = _shared(columns, x, groups[i])
            meets = meets + 1
            if both == counts[x]:
                leads[x] = False
            elif both == counts[groups[i]]:
                size -= 1
                leads[groups[i]] = False
                groups[i] = groups[size]
            else:
                i += 1
        groups[size] = x
        size += leads[x]
    return meets


@kernel
def by_bordat(columns: Words, counts: Words, closure: Words, leads: NDArray[np.bool_]) -> int:
    """Close the concept with each attribute, and keep the closures that are minimal."""
    for x in range(len(columns)):
        size = 0
        leads[x] = True
        for y in range(len(columns)):
            closure[size] = y
            size += _shared(columns, x, y) == counts[x]
        # A member with more objects has a smaller closure, and an earlier one with as many has the same.
        for k in range(size):
            if counts[closure[k]] > counts[x] or closure[k] < x:
                leads[x] = False
    return len(columns) ** 2
