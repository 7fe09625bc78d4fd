"""Counting the objects that have several bits at once, and adding up the weights of each object's bits.

A *column* here is the bitmap of the rows that have one bit.
"""

import numpy as np

from goscl_gui.arrays import Floats, Words
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import ahead, pointer, popcount


@kernel
def _pack(starts: Starts, bits: Indices, rows: Indices, slots: Indices, columns: Words) -> None:
    for i in range(len(rows)):
        for k in range(starts[rows[i]], starts[rows[i] + 1]):
            if slots[bits[k]] >= 0:
                columns[slots[bits[k]], i >> 6] |= 1 << (i & 63)


@kernel
def _count_common(columns: Words, premises: Indices, counts: Words) -> None:
    words = columns.shape[1]
    last = premises.shape[1] - 1
    start = pointer(columns)
    for p in range(len(premises)):
        # The first, the middle and the last: a premise of fewer than three repeats a column, which changes nothing.
        premise = premises[p]
        a = ahead(start, premise[0] * words)
        b = ahead(start, premise[last // 2] * words)
        c = ahead(start, premise[last] * words)
        count = 0
        for w in range(words):
            count += popcount(a[w] & b[w] & c[w])
        counts[p] = count


@kernel
def _add_weights(starts: Starts, rows: Indices, bits: Indices, weights: Floats, scores: Floats) -> None:
    score = pointer(scores)
    row = pointer(rows)
    for bit in bits:
        weight = weights[bit]
        if weight == 0:
            continue
        for k in range(starts[bit], starts[bit + 1]):
            score[row[k]] += weight


def pack_columns(incidence: Incidence, rows: Indices, bits: Indices) -> Words:
    """Return, for each of `bits`, a bitmap of those of `rows` that have it."""
    slots = np.full(incidence.width, -1, np.int32)
    columns = np.zeros((len(bits), (len(rows) >> 6) + 1), np.int64)
    slots[bits] = np.arange(len(bits))
    _pack(incidence.starts, incidence.bits, rows, slots, columns)
    return columns


def count_common(columns: Words, premises: Indices) -> Words:
    """Count, for each row of one to three places in `columns`, what those bitmaps have in common."""
    counts = np.empty(len(premises), np.int64)
    _count_common(columns, np.ascontiguousarray(premises, np.int32), counts)
    return counts


def shared_weights(incidence: Incidence, bits: Indices, weights: Floats) -> Floats:
    """Return, for each row, the total weight of those of `bits` that it has."""
    scores = np.zeros(incidence.height)
    columns = incidence.transposed
    _add_weights(columns.starts, columns.bits, bits, weights, scores)
    return scores
