"""A relation by its columns: a bitmap of the rows of each frequent one, and a list of those of any other.

A *column* is one bit of the context, with the rows that have it.
Row g is place `g & 63` of word `g >> 6`, so whatever concerns many rows is done for 64 at a time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.jit.allowance import spans
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.intrinsics import Pointer, lowest_bit, pointer


class Columns(NamedTuple):
    """A bit has the rows `bitmaps[places[bit]:]` or, if that place is −1, `rows[starts[bit]:starts[bit + 1]]`."""

    supports: NDArray[np.int64]
    starts: NDArray[np.int64]
    rows: NDArray[np.int32]
    places: NDArray[np.int64]
    bitmaps: NDArray[np.int64]
    row_starts: NDArray[np.int64]
    row_bits: NDArray[np.int32]
    """The same relation by rows. *Bare* columns may lack it."""
    words: int
    """In one bitmap."""
    steps: int
    """In one pass over all columns, each in its shorter form."""


@kernel
def _enter_rows(columns: Columns, first: int, end: int, cursors: NDArray[np.int64]) -> None:
    bits = pointer(columns.row_bits)
    cursor = pointer(cursors)
    for g in range(first, end):
        for k in range(columns.row_starts[g], columns.row_starts[g + 1]):
            place = pointer(columns.places)[bits[k]]
            if place >= 0:
                pointer(columns.bitmaps)[place + (g >> 6)] |= 1 << (g & 63)
            else:
                pointer(columns.rows)[cursor[bits[k]]] = g
                cursor[bits[k]] += 1


def empty_columns(supports: NDArray[np.int64], height: int) -> Columns:
    """Make room for bare columns. One gets a bitmap if it has a row for every two words of that."""
    words = (height >> 6) + 1
    frequent = supports >= words // 2
    starts = np.append(0, np.cumsum(np.where(frequent, 0, supports)))
    places = np.where(frequent, (np.cumsum(frequent) - 1) * words, -1)
    rows = np.empty(starts[-1], np.int32)
    bitmaps = np.zeros(int(frequent.sum()) * words, np.int64)
    steps = len(supports) + len(bitmaps) + len(rows)
    return Columns(supports, starts, rows, places, bitmaps, np.empty(0, np.int64), np.empty(0, np.int32), words, steps)


def columns_of_rows(supports: NDArray[np.int64], row_starts: NDArray[np.int64], row_bits: NDArray[np.int32]) -> Columns:
    """Turn a relation by rows into one by columns."""
    columns = empty_columns(supports, len(row_starts) - 1)._replace(row_starts=row_starts, row_bits=row_bits)
    cursors = columns.starts[:-1].copy()
    for first, end in spans(row_starts):
        _enter_rows(columns, first, end, cursors)
    return columns


@inlined
def first_at_least(items: Pointer, low: int, high: int, wanted: int) -> int:
    """Bisect ascending items."""
    while low < high:
        middle = (low + high) >> 1
        is_before = items[middle] < wanted
        low = middle + 1 if is_before else low
        high = high if is_before else middle
    return low


@inlined
def having(columns: Columns, bit: int, w: int, word: int) -> int:
    """Return those of some rows, at least one, in word w that have a bit."""
    if pointer(columns.places)[bit] >= 0:
        return word & pointer(columns.bitmaps)[pointer(columns.places)[bit] + w]
    if word & (word - 1) == 0 and len(columns.row_bits):
        # A single row is searched itself, being likelier than the column to be in the processor's cache.
        g = w << 6 | lowest_bit(word)
        bits = pointer(columns.row_bits)
        end = pointer(columns.row_starts)[g + 1]
        k = first_at_least(bits, pointer(columns.row_starts)[g], end, bit)
        return word if k < end and bits[k] == bit else 0
    rows = pointer(columns.rows)
    end = pointer(columns.starts)[bit + 1]
    held = 0
    k = first_at_least(rows, pointer(columns.starts)[bit], end, w << 6)
    while k < end and rows[k] >> 6 == w:
        held = held | 1 << (rows[k] & 63)
        k = k + 1
    return word & held


@inlined
def keep_shared(columns: Columns, w: int, word: int, bits: Pointer, count: int) -> int:
    """Move to the front, and count, those of `bits[:count]` that some rows, at least one, in word w all have."""
    kept = 0
    for k in range(count):
        bits[kept] = bits[k]
        kept += having(columns, bits[k], w, word) == word
    return kept


@kernel
def common_rows(columns: Columns, bits: NDArray[np.int32], rarest: int, rows: NDArray[np.int32]) -> int:
    """List and count the rows that have all of `bits`. There must be room for those of the rarest."""
    found = pointer(rows)
    count = 0
    first = columns.starts[rarest]
    dense = columns.places[rarest] >= 0
    for step in range(columns.words if dense else columns.starts[rarest + 1] - first):
        if dense:
            w = step
            word = pointer(columns.bitmaps)[columns.places[rarest] + step]
        else:
            w = pointer(columns.rows)[first + step] >> 6
            word = 1 << (pointer(columns.rows)[first + step] & 63)
        k = 0
        while word and k < len(bits):
            if pointer(bits)[k] != rarest:
                word = having(columns, pointer(bits)[k], w, word)
            k += 1
        while word:
            found[count] = w << 6 | lowest_bit(word)
            count = count + 1
            word = word & (word - 1)
    return count


@kernel
def keep_common(columns: Columns, rows: NDArray[np.int32], bits: NDArray[np.int32]) -> int:
    """Move to the front, and count, those of `bits` that all of `rows` have."""
    row = pointer(rows)
    count = len(bits)
    i = 0
    while count and i < len(rows):
        w = row[i] >> 6
        word = 0
        while i < len(rows) and row[i] >> 6 == w:
            word = word | 1 << (row[i] & 63)
            i = i + 1
        count = keep_shared(columns, w, word, pointer(bits), count)
    return count
