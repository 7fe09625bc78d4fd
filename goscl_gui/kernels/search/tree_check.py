"""Checking that arrays from a file are a search tree of a table, as `kernels.search.tree` takes for granted.

The tree is walked again, with Close-by-One's test at each concept.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.bitmaps import Columns
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import popcount
from goscl_gui.kernels.search.tree import Path, close_intent, path_at_top, step_down, step_up

_STEPS_PER_CALL = 3_000_000


class _Passed(NamedTuple):
    """`bits[:ends[d]]` are those of the earlier siblings of the path down to depth d."""

    bits: Indices
    ends: Indices
    flags: NDArray[np.bool_]


@kernel
def _check(
    columns: Columns, depths: Indices, generators: Indices, supports: Indices, path: Path, passed: _Passed, first: int
) -> int:
    # Returns the concept to go on from, or −1 at a fault.
    steps = 0
    for i in range(first, len(depths)):
        if steps > _STEPS_PER_CALL:
            return i
        depth = depths[i]
        bit = generators[i]
        if i > 0:
            if depths[i - 1] < depth:
                passed.ends[depth] = passed.ends[depth - 1]
            else:
                for k in range(passed.ends[depth], passed.ends[depths[i - 1]]):
                    passed.flags[passed.bits[k]] = False
                sibling = generators[path.concepts[depth]]
                passed.bits[passed.ends[depth]] = sibling
                passed.flags[sibling] = True
                passed.ends[depth] += 1
                step_up(path, depths[i - 1], depth - 1)
            if path.in_intent[bit]:
                return -1
            step_down(columns, path, depth, bit)
        support = 0
        for k in range(path.ends[depth], path.ends[depth + 1]):
            support += popcount(path.words[k])
        if support != supports[i]:
            return -1
        steps += close_intent(columns, path, depth, bit) + path.ends[depth + 1] - path.ends[max(depth - 1, 0)]
        # A concept with the bit of an earlier branch belongs to that branch, so no concept is there twice.
        for k in range(path.intent_sizes[max(depth - 1, 0)], path.intent_sizes[depth]):
            if passed.flags[path.intent[k]]:
                return -1
        path.concepts[depth] = i
    return len(depths)


def is_search_tree(incidence: Incidence, depths: Indices, generators: Indices, supports: Indices) -> bool:
    """Tell whether three arrays of one length are distinct concepts, with their true supports, in preorder.

    Only the top may be without objects; leave out such a bottom.
    """
    height = incidence.height
    width = incidence.width
    if len(depths) == 0 or (depths[0], generators[0], supports[0]) != (0, -1, height):
        return False
    if len(depths) == 1:
        return True
    if min(depths[1:].min(), supports.min()) < 1 or generators[1:].min() < 0 or generators.max() >= width:
        return False
    # Each step down adds a bit of some row, and drops a row.
    if (depths[1:] - 1 > depths[:-1]).any() or (deepest := int(depths.max())) > min(incidence.longest, height):
        return False
    columns = incidence.columns
    path = path_at_top(incidence, deepest)
    passed = _Passed(np.empty(width, np.int32), np.zeros(deepest + 1, np.int32), np.zeros(width, np.bool_))
    reached = 0
    while 0 <= reached < len(depths):
        checkpoint()
        reached = _check(columns, depths, generators, supports, path, passed, reached)
    return reached > 0
