"""Which rows of a table are not what some other rows have in common.

That takes each row's supersets. Only a longer row can be one, and rows that are alike are put side by side, so
that a look at what a block of 64 has between them rules out most blocks.
"""

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Flags
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.analysis.bit_weights import shared_weights
from goscl_gui.kernels.context.bitmaps import Columns, common_rows, having
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.decorators import inlined, kernel

_STEPS_PER_CALL = 5_000_000
_BITS_OF_FLOAT = 52


@inlined
def _supersets(table: Columns, bits: Indices, rarest: int, w: int, longer: int) -> int:
    word = -1 if w < longer >> 6 else (1 << (longer & 63)) - 1
    k = 0
    if len(bits):
        word = having(table, rarest, w, word)
    while word and k < len(bits):
        word = having(table, bits[k], w, word)
        k = k + 1
    return word


@inlined
def _narrow(table: Columns, w: int, word: int, common: Indices, size: int) -> int:
    # Keep those of `common[:size]` that all rows of a word have. A size of −1 stands for every bit.
    if size < 0:
        shortest = 63
        while word >> shortest & 1 == 0:
            shortest -= 1
        g = w << 6 | shortest
        word = word ^ 1 << shortest
        size = table.row_starts[g + 1] - table.row_starts[g]
        for k in range(size):
            common[k] = table.row_bits[table.row_starts[g] + k]
    if word == 0:
        return size
    kept = 0
    for k in range(size):
        common[kept] = common[k]
        kept += having(table, common[k], w, word) == word
    return kept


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
        count = (longer[g] + 63) >> 6
        size = -1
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
            if word:
                size = _narrow(table, w, word, common, size)
                steps += size
        flags[g] = (len(common) if size < 0 else size) > len(bits)
    return len(flags)


def _alike_together(incidence: Incidence, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """Sort rows by descending length, and then by the bits that split the table most evenly."""
    supports = np.diff(incidence.transposed.starts)
    telling = np.argsort(np.abs(2 * supports - incidence.height))[:_BITS_OF_FLOAT].astype(np.int32)
    weights = np.zeros(incidence.width)
    weights[telling] = 0.5 ** np.arange(len(telling))
    return rows[np.lexsort((shared_weights(incidence, telling, weights)[rows], -np.diff(incidence.starts)[rows]))]


def _blocks(table: Incidence) -> Incidence:
    """Unite each 64 rows into one."""
    columns = table.transposed
    blocks = columns.bits >> 6
    new = np.append(np.diff(blocks, prepend=np.int32(-1)) != 0, True)
    new[columns.starts] = True
    checkpoint()
    places = np.flatnonzero(new)
    checkpoint()
    return Incidence(places.searchsorted(columns.starts), blocks[places[:-1]], (table.height + 63) >> 6).transposed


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
