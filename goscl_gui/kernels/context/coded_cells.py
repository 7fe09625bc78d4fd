"""Turning coded cells into the rows of bits of an incidence relation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.allowance import spans
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import pointer

_BITS_A_BAND = 200_000
_FEWEST_BITS_A_CALL = 10_000


class CodedColumn(NamedTuple):
    """Row `rows[i]` holds the value `codes[i]`, whose bits are row `codes[i]` of `values`."""

    rows: Indices
    codes: Indices
    values: Incidence


@kernel
def _measure(rows: Indices, codes: Indices, value_starts: Starts, lengths: Starts) -> None:
    row = pointer(rows)
    code = pointer(codes)
    start = pointer(value_starts)
    length = pointer(lengths)
    for i in range(len(rows)):
        length[row[i]] += start[code[i] + 1] - start[code[i]]


@kernel
def _spread(
    rows: Indices,
    codes: Indices,
    starts: Starts,
    value_bits: Indices,
    first: int,
    cursors: Starts,
    bits: Indices,
) -> None:
    row = pointer(rows)
    code = pointer(codes)
    start = pointer(starts)
    value_bit = pointer(value_bits)
    cursor = pointer(cursors)
    bit = pointer(bits)
    for i in range(len(rows)):
        place = cursor[row[i]]
        for k in range(start[code[i]], start[code[i] + 1]):
            bit[place] = first + value_bit[k]
            place += 1
        cursor[row[i]] = place


@kernel
def _spread_levels(columns: Indices, levels: Indices, top: int, bits: Indices) -> None:
    k = 0
    for i in range(len(columns)):
        for level in range(levels[i]):
            bits[k] = columns[i] * top + level
            k += 1


def encode_columns(height: int, columns: Sequence[CodedColumn]) -> Incidence:
    """Set the columns' bits side by side."""
    # Row g's length goes to `starts[g + 2]`. Summed up, `starts[g + 1]` is where the row begins, and serves as its
    # cursor; once the row is filled, that is where the next begins.
    starts = np.zeros(height + 2, np.int64)
    lengths = starts[2:]
    cursors = starts[1:]
    for rows, codes, values in columns:
        checkpoint()
        _measure(rows, codes, values.starts, lengths)
    np.cumsum(starts, out=starts)
    bits = np.empty(starts[-1], np.int32)
    # A band of rows stays in the processor's cache while all the columns are written into it.
    bands = 1 + min(len(bits) // _BITS_A_BAND, len(bits) // (_FEWEST_BITS_A_CALL * len(columns) + 1))
    borders = np.linspace(0, height, bands + 1).astype(np.int32)
    for band in range(bands):
        first = 0
        for rows, codes, values in columns:
            checkpoint()
            part = slice(*rows.searchsorted(borders[band : band + 2])) if bands > 1 else slice(None)
            _spread(rows[part], codes[part], values.starts, values.bits, first, cursors, bits)
            first += values.width
    return Incidence(starts[:-1], bits, first)


def encode_levels(cells: Incidence, levels: Indices, top: int) -> Incidence:
    """Give each column `top` bits, of which a cell of level v has the first v."""
    ends = np.zeros(len(levels) + 1, np.int64)
    np.cumsum(levels, out=ends[1:])
    bits = np.empty(ends[-1], np.int32)
    for first, end in spans(ends):
        _spread_levels(cells.bits[first:end], levels[first:end], top, bits[ends[first] :])
    return Incidence(ends[cells.starts], bits, cells.width * top)
