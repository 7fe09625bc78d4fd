"""Turning coded cells into the rows of bits of an incidence relation."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.bitmaps import first_at_least
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.allowance import spans
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.intrinsics import Pointer, ahead, pointer

_CELLS_A_BAND = 150_000
_FEWEST_CELLS_A_CALL = 10_000
_CELLS_A_BATCH = 50_000


class CodedColumn(NamedTuple):
    """Row `rows[i]` has the code `codes[i]`, and any other 0. Code c has the bits of row `groups[c]` of `patterns`."""

    rows: Indices
    codes: Indices
    groups: Words
    patterns: Incidence


class _Batch(NamedTuple):
    """Coded columns, one after another, so that short ones share a call."""

    cell_starts: Starts
    rows: Indices
    codes: Indices
    first_groups: Starts
    groups: Words
    first_patterns: Starts
    pattern_starts: Starts
    pattern_bits: Indices
    first_bits: Starts


@inlined
def _append(batch: _Batch, start: Pointer, first_bit: int, cursor: Pointer, bits: Indices) -> None:
    # With no room in `bits`, this only moves the row's cursor.
    place = cursor[0] - start[0]
    cursor[0] = place + start[1]
    if len(bits):
        for k in range(start[0], start[1]):
            pointer(bits)[place + k] = first_bit + pointer(batch.pattern_bits)[k]


@kernel
def _spread(batch: _Batch, first: int, end: int, band_groups: Indices, cursors: Starts, bits: Indices) -> None:
    rows = pointer(batch.rows)
    codes = pointer(batch.codes)
    band = pointer(band_groups)
    for m in range(len(batch.first_bits)):
        groups = ahead(pointer(batch.groups), batch.first_groups[m])
        starts = ahead(pointer(batch.pattern_starts), batch.first_patterns[m])
        first_bit = batch.first_bits[m]
        filler = groups[0]
        low = first_at_least(rows, batch.cell_starts[m], batch.cell_starts[m + 1], first)
        high = first_at_least(rows, low, batch.cell_starts[m + 1], end)
        if starts[filler] == starts[filler + 1]:
            for i in range(low, high):
                _append(batch, ahead(starts, groups[codes[i]]), first_bit, ahead(pointer(cursors), rows[i]), bits)
            continue
        for k in range(end - first):
            band[k] = filler
        for i in range(low, high):
            band[rows[i] - first] = groups[codes[i]]
        for g in range(first, end):
            _append(batch, ahead(starts, band[g - first]), first_bit, ahead(pointer(cursors), g), bits)


@kernel
def _spread_levels(columns: Indices, levels: Indices, top: int, bits: Indices) -> None:
    k = 0
    for i in range(len(columns)):
        for level in range(levels[i]):
            bits[k] = columns[i] * top + level
            k += 1


class RowLayout:
    """The bits of some coded columns, set side by side in each row. Rows are first measured, and then filled."""

    def __init__(self, height: int, columns: Sequence[CodedColumn]) -> None:
        self._height = height
        first_bits = _starts([column.patterns.width for column in columns])
        self.width = int(first_bits[-1])
        self._batches: list[_Batch] = []
        self.least_size = 0
        """A lower bound on the bits of all rows: the unlisted cells that have any. No row is measured for it."""
        cell_starts = _starts([len(column.rows) for column in columns])
        borders = np.flatnonzero(np.diff(cell_starts[:-1] // _CELLS_A_BATCH, prepend=-1)).tolist()
        for first, end in pairwise([*borders, len(columns)]):
            checkpoint()
            batch = _batch_of(columns[first:end], cell_starts[first : end + 1], first_bits[first:end])
            self._batches.append(batch)
            fillers = batch.first_patterns + batch.groups[batch.first_groups]
            has_bits = batch.pattern_starts[fillers + 1] > batch.pattern_starts[fillers]
            self.least_size += int((height - np.diff(batch.cell_starts))[has_bits].sum())
        self._cells = self.least_size + int(cell_starts[-1])

    @cached_property
    def starts(self) -> Starts:
        """Where each row begins."""
        starts = np.zeros(self._height + 1, np.int64)
        self._spread(starts[1:], np.empty(0, np.int32))
        return np.cumsum(starts, out=starts)

    def incidence(self) -> Incidence:
        """Fill the rows."""
        bits = np.empty(self.starts[-1], np.int32)
        self._spread(self.starts[:-1].copy(), bits)
        return Incidence(self.starts, bits, self.width)

    def _spread(self, cursors: Starts, bits: Indices) -> None:
        # A band of rows stays in the processor's cache while all the columns are written into it.
        cells_a_band = max(_CELLS_A_BAND, _FEWEST_CELLS_A_CALL * len(self._batches))
        band_height = self._height // (1 + self._cells // cells_a_band) + 1
        band_groups = np.empty(band_height, np.int32)
        for first in range(0, self._height, band_height):
            for batch in self._batches:
                checkpoint()
                _spread(batch, first, min(first + band_height, self._height), band_groups, cursors, bits)


def _starts(lengths: Sequence[int]) -> Starts:
    return np.cumsum([0, *lengths], dtype=np.int64)


def _joined(arrays: Sequence[np.ndarray]) -> np.ndarray:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)


def _batch_of(columns: Sequence[CodedColumn], cell_starts: Starts, first_bits: Starts) -> _Batch:
    rows, codes, groups, patterns = zip(*columns, strict=True)
    # The columns of a wide table share a few sets of patterns.
    distinct = list(dict.fromkeys(patterns))
    lengths = [len(each.starts) for each in distinct]
    first_pattern_of = dict(zip(distinct, _starts(lengths).tolist(), strict=False))
    shifts = _starts([len(each.bits) for each in distinct])[:-1].repeat(lengths)
    return _Batch(
        cell_starts=cell_starts - cell_starts[0],
        rows=_joined(rows),
        codes=_joined(codes),
        first_groups=_starts(list(map(len, groups)))[:-1],
        groups=_joined(groups),
        first_patterns=np.array([first_pattern_of[each] for each in patterns], np.int64),
        pattern_starts=_joined([each.starts for each in distinct]) + shifts,
        pattern_bits=_joined([each.bits for each in distinct]),
        first_bits=first_bits,
    )


def encode_levels(cells: Incidence, levels: Indices, top: int) -> Incidence:
    """Give each column `top` bits, of which a cell of level v has the first v."""
    ends = np.zeros(len(levels) + 1, np.int64)
    np.cumsum(levels, out=ends[1:])
    bits = np.empty(ends[-1], np.int32)
    for first, end in spans(ends):
        _spread_levels(cells.bits[first:end], levels[first:end], top, bits[ends[first] :])
    return Incidence(ends[cells.starts], bits, cells.width * top)
