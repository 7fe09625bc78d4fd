"""Checking that arrays from a file are a search tree of a table, as `kernels.tree` takes for granted."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.compiling import inlined, kernel
from goscl_gui.kernels.incidence import Incidence, Indices, Starts

_ROWS_PER_CALL = 5_000_000


class _Walk(NamedTuple):
    """The path to the latest concept. At depth d its extent is `rows[:sizes[d]]`, and its bit `path_bits[d]`."""

    rows: Indices
    places: Indices
    """The inverse of `rows`."""
    sizes: Indices
    path_bits: Indices
    passed: Indices
    """`passed[:passed_ends[d]]` are the bits of the earlier siblings of the path down to depth d."""
    passed_ends: Indices
    is_passed: NDArray[np.bool_]


@inlined
def _row_has(starts: Starts, bits: Indices, g: int, bit: int) -> bool:
    low, high = starts[g], starts[g + 1]
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if bits[middle] <= bit else (low, middle)
    return low < high and bits[low] == bit


@kernel
def _check(
    starts: Starts,
    bits: Indices,
    column_starts: Starts,
    column_rows: Indices,
    depths: Indices,
    generators: Indices,
    supports: Indices,
    walk: _Walk,
    first: int,
) -> int:
    # Returns the concept to go on from, or −1 at a fault.
    rows, places, work = walk.rows, walk.places, 0
    for i in range(first, len(depths)):
        if work > _ROWS_PER_CALL:
            return i
        depth, bit = depths[i], generators[i]
        if depths[i - 1] < depth:
            walk.passed_ends[depth] = walk.passed_ends[depth - 1]
        else:
            for k in range(walk.passed_ends[depth], walk.passed_ends[depths[i - 1]]):
                walk.is_passed[walk.passed[k]] = False
            walk.passed[walk.passed_ends[depth]] = walk.path_bits[depth]
            walk.is_passed[walk.path_bits[depth]] = True
            walk.passed_ends[depth] += 1
        above, size, start = walk.sizes[depth - 1], 0, column_starts[bit]
        by_column = column_starts[bit + 1] - start < 4 * above
        steps = column_starts[bit + 1] - start if by_column else above
        for k in range(steps):
            g = column_rows[start + k] if by_column else rows[k]
            if places[g] < above if by_column else _row_has(starts, bits, g, bit):
                other, place = rows[size], places[g]
                rows[size], rows[place], places[g], places[other] = g, other, size, place
                size += 1
        if size != supports[i] or size == above:
            return -1
        # A concept with the bit of an earlier branch belongs to that branch, so no concept is there twice.
        for k in range(starts[rows[0]], starts[rows[0] + 1]):
            if walk.is_passed[bits[k]]:
                holders = 1
                while holders < size and _row_has(starts, bits, rows[holders], bits[k]):
                    holders += 1
                if holders == size:
                    return -1
        walk.sizes[depth], walk.path_bits[depth] = size, bit
        work += steps + starts[rows[0] + 1] - starts[rows[0]]
    return len(depths)


def is_search_tree(
    incidence: Incidence, depths: Indices, generators: Indices, supports: Indices, check: Callable[[], object]
) -> bool:
    """Tell whether three arrays of one length are distinct concepts, with their true supports, in preorder.

    Only the top may be without objects; leave out such a bottom.
    """
    height, width = incidence.height, incidence.width
    if len(depths) == 0 or (depths[0], generators[0], supports[0]) != (0, -1, height):
        return False
    if len(depths) == 1:
        return True
    if min(depths[1:].min(), supports.min()) < 1 or generators[1:].min() < 0 or generators.max() >= width:
        return False
    if (depths[1:] - 1 > depths[:-1]).any():
        return False
    rows, columns = np.arange(height, dtype=np.int32), incidence.transposed
    sizes, path_bits, passed_ends = np.zeros((3, int(depths.max()) + 1), np.int32)
    sizes[0] = height
    walk = _Walk(rows, rows.copy(), sizes, path_bits, np.empty(width, np.int32), passed_ends, np.zeros(width, np.bool_))
    table, reached = (incidence.starts, incidence.bits, columns.starts, columns.bits), 1
    while 0 < reached < len(depths):
        check()
        reached = _check(*table, depths, generators, supports, walk, reached)
    return reached > 0
