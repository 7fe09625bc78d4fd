"""The incidence of a tall table, put together from a strip for each attribute.

A strip has the columns of one attribute's bits, which take a small part of the memory of their rows. So an edit
makes only the strips that it touched, browsing goes by those, and all rows are laid out when some work needs them.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.bitmaps import Columns, empty_columns, keep_common
from goscl_gui.kernels.context.coded_cells import CodedColumn, RowLayout
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import lowest_bit, pointer

_FEW_OF_THE_ROWS = 1 / 20
"""Up to this share of the rows are laid out on their own, if the whole is not there yet."""


class _Room(NamedTuple):
    """Work space for one word of rows: those of each group and of each bit, and lists of the ones that occur."""

    of_group: Words
    groups: Indices
    of_bit: Words
    bits: Indices
    cursors: Starts


@kernel
def _count_groups(codes: Indices, groups: Words, counts: Words) -> None:
    count = pointer(counts)
    for i in range(len(codes)):
        count[pointer(groups)[pointer(codes)[i]]] += 1


@kernel
def _fill_strip(
    rows: Indices,
    codes: Indices,
    groups: Words,
    pattern_starts: Starts,
    pattern_bits: Indices,
    height: int,
    strip: Columns,
    room: _Room,
) -> None:
    # A cell only marks its group. The group's bits are then gone through once for 64 rows.
    row = pointer(rows)
    code = pointer(codes)
    of_group = pointer(room.of_group)
    of_bit = pointer(room.of_bit)
    met = pointer(room.groups)
    bits = pointer(room.bits)
    filler = groups[0]
    i = 0
    for w in range(strip.words):
        end = 64 * w + 64
        unlisted = -1 if end <= height else (1 << (height & 63)) - 1
        group_count = 0
        while i < len(rows) and row[i] < end:
            mark = 1 << (row[i] & 63)
            group = pointer(groups)[code[i]]
            met[group_count] = group
            group_count += of_group[group] == 0
            of_group[group] |= mark
            unlisted = unlisted ^ mark
            i = i + 1
        met[group_count] = filler
        group_count += unlisted != 0
        of_group[filler] |= unlisted
        bit_count = 0
        for j in range(group_count):
            word = of_group[met[j]]
            of_group[met[j]] = 0
            for k in range(pointer(pattern_starts)[met[j]], pointer(pattern_starts)[met[j] + 1]):
                bit = pointer(pattern_bits)[k]
                bits[bit_count] = bit
                bit_count += word != 0 and of_bit[bit] == 0
                of_bit[bit] |= word
        for j in range(bit_count):
            word = of_bit[bits[j]]
            of_bit[bits[j]] = 0
            place = pointer(strip.places)[bits[j]]
            if place >= 0:
                pointer(strip.bitmaps)[place + w] = word
                continue
            while word:
                strip.rows[room.cursors[bits[j]]] = w << 6 | lowest_bit(word)
                room.cursors[bits[j]] += 1
                word = word & (word - 1)


class Strip:
    """One attribute of a table of some height."""

    def __init__(self, cells: CodedColumn, height: int) -> None:
        self.cells = cells
        self.height = height
        counts = np.zeros(cells.patterns.height, np.int64)
        _count_groups(cells.codes, cells.groups, counts)
        counts[cells.groups[0]] += height - len(cells.rows)
        weights = counts.repeat(np.diff(cells.patterns.starts))
        self.supports = np.bincount(cells.patterns.bits, weights, cells.patterns.width).astype(np.int64)

    @cached_property
    def columns(self) -> Columns:
        """The columns of its bits, without rows."""
        checkpoint()
        rows, codes, groups, patterns = self.cells
        strip = empty_columns(self.supports, self.height)
        room = _Room(
            of_group=np.zeros(patterns.height, np.int64),
            groups=np.empty(patterns.height + 1, np.int32),
            of_bit=np.zeros(patterns.width, np.int64),
            bits=np.empty(patterns.width + 1, np.int32),
            cursors=strip.starts[:-1].copy(),
        )
        _fill_strip(rows, codes, groups, patterns.starts, patterns.bits, self.height, strip, room)
        return strip

    def cells_in(self, rows: Indices) -> CodedColumn:
        """Return the cells of just these rows, in this order."""
        listed, codes, groups, patterns = self.cells
        places = listed.searchsorted(rows)
        is_listed = places < len(listed)
        is_listed[is_listed] = listed[places[is_listed]] == rows[is_listed]
        own_groups = groups[np.append(0, codes[places[is_listed]])]
        own_codes = np.arange(1, len(own_groups), dtype=np.int32)
        return CodedColumn(np.flatnonzero(is_listed).astype(np.int32), own_codes, own_groups, patterns)


class TallIncidence(Incidence):
    """Strips of one height, side by side. Reading `bits` or `columns` lays out all rows, and `starts` measures them."""

    _height: int
    _strips: Sequence[Strip]

    def __init__(self, height: int, strips: Sequence[Strip]) -> None:
        supports = np.concatenate([np.empty(0, np.int64), *(strip.supports for strip in strips)])
        # An incidence is frozen, so its attributes cannot be assigned.
        self.__dict__.update(_height=height, _strips=strips, supports=supports, width=len(supports))

    @property
    def height(self) -> int:
        return self._height

    @property
    def size(self) -> int:
        return int(self.supports.sum())

    @cached_property
    def starts(self) -> Starts:
        return self._layout.starts

    @cached_property
    def bits(self) -> Indices:
        return self._layout.incidence().bits

    @cached_property
    def most_bits(self) -> int:
        return sum(strip.cells.patterns.longest for strip in self._strips)

    @cached_property
    def bare_columns(self) -> Columns:
        whole = empty_columns(self.supports, self.height)
        if parts := [strip.columns for strip in self._strips]:
            np.concatenate([part.rows for part in parts], out=whole.rows)
            np.concatenate([part.bitmaps for part in parts], out=whole.bitmaps)
        return whole

    @cached_property
    def columns(self) -> Columns:
        return self.bare_columns._replace(row_starts=self.starts, row_bits=self.bits)

    def row(self, g: int) -> Indices:
        if self._has_rows or not 0 <= g < self.height:
            return super().row(g)
        bits = np.arange(self.width, dtype=np.int32)
        return bits[: keep_common(self.bare_columns, np.array([g], np.int32), bits)]

    def take(self, rows: NDArray[np.integer]) -> Incidence:
        if not self._is_quicker_apart(rows):
            return super().take(rows)
        rows = rows.astype(np.int32)
        return RowLayout(len(rows), [strip.cells_in(rows) for strip in self._strips]).incidence()

    def at_hand(self, rows: Indices) -> tuple[Incidence, Indices]:
        if not self._is_quicker_apart(rows):
            return self, rows
        return self.take(rows), np.arange(len(rows), dtype=np.int32)

    @cached_property
    def _layout(self) -> RowLayout:
        return RowLayout(self.height, [strip.cells for strip in self._strips])

    @property
    def _has_rows(self) -> bool:
        return "bits" in self.__dict__

    def _is_quicker_apart(self, rows: NDArray[np.integer]) -> bool:
        return not self._has_rows and len(rows) <= _FEW_OF_THE_ROWS * self.height
