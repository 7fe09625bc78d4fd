"""The extents of all nodes of a diagram at once, a block of rows at a time, as bit sets.

From the top down, a node's extent is what the extents above it share, ANDed with the columns of the bits that it adds.
A *column* here is a bit set of the block's rows: of all of them, of those with some bit, or of those of some size.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Flags, Floats, Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.bitmaps import Columns, first_at_least
from goscl_gui.kernels.context.incidence import LOWER, UPPER, Incidence, Indices, Starts
from goscl_gui.kernels.jit.allowance import spans
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import ahead, lowest_bit, pointer, popcount, words_for

_EVERY_ROW = 0
"""The column of all rows. Sizes that no node asks about lead there too."""
_USUAL_WORDS = 32
_WORDS_IN_CACHE = 20_000
"""A block of few nodes and columns is made longer, until it has so many words."""
_STEPS_PER_BLOCK = 100_000_000


class Block(NamedTuple):
    """Bit k of a node's row of words stands for row `first + k`. The arrays are reused for the next block."""

    first: int
    extents: Words
    own: Words
    """The objects that no node below has."""
    exact: Flags
    """The nodes whose intent is the whole of some row, in this block or an earlier one."""


@kernel
def _flag_new(starts: Starts, bits: Indices, edges: Indices, first: int, end: int, stamps: Indices, new: Flags) -> None:
    # Edges are sorted by their lower end, and begin with those of the node `first`.
    e = 0
    for node in range(first, end):
        while e < len(edges) and edges[e, LOWER] == node:
            for k in range(starts[edges[e, UPPER]], starts[edges[e, UPPER] + 1]):
                stamps[bits[k]] = node
            e += 1
        for k in range(starts[node], starts[node + 1]):
            new[k] = stamps[bits[k]] != node


@kernel
def _fill_columns(
    table: Columns, used: Words, first: int, end: int, starts: Starts, of_size: Indices, columns: Words
) -> None:
    # The block has the rows from `first` up to `end`. Without `starts`, no column of a size is filled.
    rows = pointer(table.rows)
    words = words_for(end - first)
    for w in range(words):
        columns[_EVERY_ROW, w] = -1 if first + 64 * w + 64 <= end else (1 << (end & 63)) - 1
    for k in range(len(used)):
        column = ahead(pointer(columns), (1 + k) * columns.shape[1])
        place = table.places[used[k]]
        for w in range(words if place >= 0 else 0):
            column[w] = pointer(table.bitmaps)[place + (first >> 6) + w]
        last = table.starts[used[k] + 1]
        i = first_at_least(rows, table.starts[used[k]], last, first)
        while i < last and rows[i] < end:
            column[(rows[i] - first) >> 6] |= 1 << (rows[i] & 63)
            i = i + 1
    for g in range(first, end if len(starts) else first):
        columns[of_size[starts[g + 1] - starts[g]], (g - first) >> 6] |= 1 << (g & 63)


@kernel
def _descend(
    starts: Starts,
    new: Indices,
    sizes: Indices,
    edges: Indices,
    columns: Words,
    extents: Words,
    own: Words,
    exact: Flags,
) -> None:
    # `extents` comes in as every row. A row is a node's intent if it has that intent and no more bits.
    e = 0
    words = columns.shape[1]
    for node in range(len(extents)):
        for k in range(starts[node], starts[node + 1]):
            for w in range(words):
                extents[node, w] &= columns[new[k], w]
        for w in range(words):
            own[node, w] = extents[node, w]
            if extents[node, w] & columns[sizes[node], w]:
                exact[node] = True
        while e < len(edges) and edges[e, UPPER] == node:
            lower = edges[e, LOWER]
            for w in range(words):
                extents[lower, w] &= extents[node, w]
            e += 1
    for e in range(len(edges)):
        upper = edges[e, UPPER]
        lower = edges[e, LOWER]
        for w in range(words):
            own[upper, w] &= ~extents[lower, w]


@kernel
def collect(sets: Words, first: int, counts: Words, heads: Indices) -> None:
    """Add each node's rows to its count, and to its head while that has room."""
    for node in range(len(sets)):
        for w in range(sets.shape[1]):
            word = sets[node, w]
            while word and counts[node] < heads.shape[1]:
                heads[node, counts[node]] = first + 64 * w + lowest_bit(word)
                counts[node] += 1
                word &= word - 1
            counts[node] += popcount(word)


@kernel
def add_up(sets: Words, first: int, values: Floats, sums: Floats, counts: Words) -> None:
    """Add the values of each node's rows, except NaN, to its sum, and count them."""
    for node in range(len(sets)):
        total = 0.0
        count = 0
        for w in range(sets.shape[1]):
            word = sets[node, w]
            while word:
                value = values[first + 64 * w + lowest_bit(word)]
                if not math.isnan(value):
                    total += value
                    count += 1
                word &= word - 1
        sums[node] += total
        counts[node] += count


def new_bits(intents: Incidence, edges: Indices) -> Incidence:
    """Return the bits that each node has while no node above it does."""
    new = np.empty(len(intents.bits), np.bool_)
    by_lower = edges[np.argsort(edges[:, LOWER], kind="stable")]
    # A node reads its own bits, and at most as many for each node above.
    edge_starts = np.append(0, np.cumsum(np.bincount(edges[:, LOWER], minlength=intents.height)))
    steps = np.append(0, np.cumsum(np.diff(intents.starts) * (1 + np.diff(edge_starts))))
    stamps = np.full(intents.width, -1, np.int32)
    for first, end in spans(steps):
        _flag_new(intents.starts, intents.bits, by_lower[edge_starts[first] :], first, end, stamps, new)
    places = np.flatnonzero(new)
    return Incidence(places.searchsorted(intents.starts).astype(np.int64), intents.bits[places], intents.width)


def sweep(table: Incidence, new: Incidence, edges: Indices, sizes: NDArray[np.int64] | None = None) -> Iterator[Block]:
    """Yield the blocks of nodes that add the bits `new` to those above them. `exact` needs their intents' `sizes`."""
    row_starts = np.empty(0, np.int64) if sizes is None else table.starts
    sizes = np.zeros(new.height, np.int64) if sizes is None else sizes
    used = np.flatnonzero(new.supports)
    used_sizes = np.unique(sizes)
    of_bit = np.zeros(table.width, np.int32)
    of_size = np.zeros(table.width + 1, np.int32)
    of_bit[used] = 1 + np.arange(len(used))
    of_size[used_sizes] = 1 + len(used) + np.arange(len(used_sizes))
    new_columns = of_bit[new.bits]
    size_columns = of_size[sizes]

    steps_per_word = len(new.bits) + 2 * len(edges) + 64 * table.most_bits
    most_words = max(_USUAL_WORDS, _WORDS_IN_CACHE // (1 + len(used) + 2 * new.height))
    words = min(most_words, table.height // 64 + 1, _STEPS_PER_BLOCK // (steps_per_word + 1) + 1)
    columns = np.empty((1 + len(used) + len(used_sizes), words), np.int64)
    extents, own = np.empty((2, new.height, words), np.int64)
    exact = np.zeros(new.height, np.bool_)
    for first in range(0, table.height, 64 * words):
        checkpoint()
        columns[:] = 0
        end = min(first + 64 * words, table.height)
        _fill_columns(table.bare_columns, used, first, end, row_starts, of_size, columns)
        extents[:] = columns[_EVERY_ROW]
        _descend(new.starts, new_columns, size_columns, edges, columns, extents, own, exact)
        yield Block(first, extents, own, exact)


def supports_in(table: Incidence, intents: Incidence, weights: Indices | None = None) -> NDArray[np.int64]:
    """Count, for each intent, the rows that have it, or add up their weights."""
    values = np.ones(table.height) if weights is None else weights.astype(np.float64)
    sums = np.zeros(intents.height)
    counts = np.zeros(intents.height, np.int64)
    no_edges = np.empty((0, 2), np.int32)
    for block in sweep(table, intents, no_edges):
        add_up(block.extents, block.first, values, sums, counts)
    return sums.astype(np.int64)
