"""Which rows of a table are not what some other rows have in common.

That takes each row's supersets. Only a longer row can be one, and rows that are alike are put side by side, so
that a look at what a block of 64 has between them rules out most blocks.
"""

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Flags
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.analysis.bit_weights import shared_weights
from goscl_gui.kernels.context.bitmaps import Columns, common_rows, having, keep_shared
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.intrinsics import pointer, words_for

_STEPS_PER_CALL = 5_000_000
_BITS_OF_FLOAT = 52
_EVERY_BIT = -1
"""The size of what is common to no rows."""


@inlined
def _supersets(table: Columns, bits: Indices, rarest: int, w: int, longer: int) -> int:
    # Those of the first `longer` rows, in word w, that have all of `bits`.
    word = -1 if w < longer >> 6 else (1 << (longer & 63)) - 1
    k = 0
    if len(bits):
        word = having(table, rarest, w, word)
    while word and k < len(bits):
        word = having(table, bits[k], w, word)
        k = k + 1
    return word


@inlined
def _last_row(word: int) -> int:
    # The place of the highest set bit.
    place = 63
    while (word >> place) & 1 == 0:
        place -= 1
    return place


@kernel
def _flag(
    table: Columns, blocks: Columns, longer: Starts, first: int, listed: Indices, common: Indices, flags: Flags
) -> int:
    # The first `longer[g]` rows are longer than row g. Returns the row to go on from.
    steps = 0
    starts = blocks.starts
    for g in range(first, len(flags)):
        if steps > _STEPS_PER_CALL:
            return g
        bits = table.row_bits[table.row_starts[g] : table.row_starts[g + 1]]
        count = words_for(longer[g])
        # The supersets so far have `common[:size]` in common.
        size = _EVERY_BIT
        rarest = -1
        for bit in bits:
            if rarest < 0 or starts[bit + 1] - starts[bit] < starts[rarest + 1] - starts[rarest]:
                rarest = bit
        if count and len(bits):
            count = common_rows(blocks, bits, rarest, listed)
        steps += blocks.words + len(bits) + count
        # The shortest supersets come first, since they leave least in common.
        while count and size != len(bits):
            count -= 1
            w = listed[count] if len(bits) else count
            word = _supersets(table, bits, rarest, w, longer[g]) if w << 6 < longer[g] else 0
            if word and size == _EVERY_BIT:
                shortest = w << 6 | _last_row(word)
                word ^= 1 << (shortest & 63)
                size = table.row_starts[shortest + 1] - table.row_starts[shortest]
                for k in range(size):
                    common[k] = table.row_bits[table.row_starts[shortest] + k]
                steps += size
            if word:
                size = keep_shared(table, w, word, pointer(common), size)
                steps += size
        flags[g] = (len(common) if size == _EVERY_BIT else size) > len(bits)
    return len(flags)


def _alike_together(incidence: Incidence, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """Sort rows by descending length, and then by the bits that split the table most evenly."""
    supports = incidence.supports
    telling = np.argsort(np.abs(2 * supports - incidence.height))[:_BITS_OF_FLOAT].astype(np.int32)
    weights = np.zeros(incidence.width)
    weights[telling] = 0.5 ** np.arange(len(telling))
    return rows[np.lexsort((shared_weights(incidence, telling, weights)[rows], -np.diff(incidence.starts)[rows]))]


def _blocks(table: Incidence) -> Incidence:
    """Unite each 64 rows into one."""
    columns = table.transposed
    checkpoint()
    blocks = columns.bits >> 6
    checkpoint()
    new = np.ones(len(blocks) + 1, np.bool_)
    np.not_equal(blocks[1:], blocks[:-1], out=new[1:-1])
    new[columns.starts] = True
    checkpoint()
    places = np.flatnonzero(new)
    checkpoint()
    return Incidence(places.searchsorted(columns.starts), blocks[places[:-1]], words_for(table.height)).transposed


def irreducible(incidence: Incidence, rows: NDArray[np.intp]) -> Flags:
    """Flag those of some distinct rows whose supersets among them have more in common; none have every bit."""
    rows = _alike_together(incidence, rows)
    checkpoint()
    table = incidence.take(rows)
    checkpoint()
    lengths = np.diff(table.starts)
    blocks = _blocks(table)
    reached = 0
    longer = (-lengths).searchsorted(-lengths)
    found = np.empty(len(rows), np.bool_)
    listed = np.empty(blocks.height, np.int32)
    common = np.empty(table.width, np.int32)
    while reached < len(rows):
        checkpoint()
        reached = _flag(table.columns, blocks.columns, longer, reached, listed, common, found)
    flags = np.zeros(incidence.height, np.bool_)
    flags[rows] = found
    return flags
