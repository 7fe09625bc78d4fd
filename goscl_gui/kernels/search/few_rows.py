"""Nodes of at most six rows, which in most lattices are most nodes.

Squeezed down to those rows, a column is one of 64 *patterns*, so a set of columns fits in a word. Equal columns are
merged by their pattern, and one look at a table tells whether a column lies within another.
"""

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.kernels.jit.decorators import inlined
from goscl_gui.kernels.jit.intrinsics import Pointer, ahead, extract, extraction, shift_down
from goscl_gui.kernels.search.frame_layout import (
    CHILDREN,
    COLUMN,
    DEGREE,
    HASH,
    HEIGHT,
    OPEN,
    PLANES,
    STRIDE,
    WORK,
    packed_lists,
)

FEW_ROWS = 6
_PATTERNS = 1 << FEW_ROWS
_CYCLES_PER_PATTERN = 5


def _strict_supersets() -> Words:
    inner, outer = np.indices((_PATTERNS, _PATTERNS))
    is_within = (inner & outer == inner) & (inner != outer)
    return (is_within << outer).sum(axis=1)


_STRICT_SUPERSETS = _strict_supersets()


def new_pattern_tables() -> Words:
    """Return two tables, one after the other: for each pattern the set of those around it, and a sum that is 0."""
    return np.append(_STRICT_SUPERSETS, np.zeros(_PATTERNS, np.int64))


@inlined
def finish_few_rows(parent: Pointer, x: int, frame: Pointer, hashes: Pointer, tables: Pointer) -> None:
    """Fill in the columns, the children and the covers of the child that the column at place x generates.

    The parent has one word, and a column needs just one row to be open.
    """
    old_ids, old_keys, _, _, old_body = packed_lists(parent)
    ids, keys, _, children, body = packed_lists(frame)
    supersets = tables
    sums = ahead(tables, _PATTERNS)
    plan = extraction(old_body[x])
    for p in range(frame[PLANES]):
        body[frame[STRIDE] + p] = extract(old_body[parent[STRIDE] + p], plan)

    # The first column of each pattern is kept, unless it is empty or full.
    full = (1 << frame[HEIGHT]) - 1
    not_open = 1 | 1 << full
    seen = not_open
    kept = 0
    for c in range(parent[OPEN]):
        pattern = extract(old_body[c], plan)
        sums[pattern] += old_keys[c]
        ids[kept] = old_ids[c]
        body[kept] = pattern
        kept += shift_down(~seen, pattern) & 1
        seen |= 1 << pattern
    own_hash = parent[HASH] + sums[full]
    sums[0] = sums[full] = 0

    present = seen ^ not_open
    generator = frame[COLUMN]
    earlier = found = degree = 0
    for c in range(kept):
        pattern = body[c]
        key = keys[c] = sums[pattern]
        sums[pattern] = 0
        around = supersets[pattern]
        hashes[degree] = own_hash + key
        degree += around & present == 0
        children[found] = c
        found += (around & earlier == 0) & (ids[c] > generator)
        earlier |= 1 << pattern
    frame[HASH] = own_hash
    frame[OPEN] = kept
    frame[CHILDREN] = found
    frame[DEGREE] = degree
    frame[WORK] += _CYCLES_PER_PATTERN * kept
