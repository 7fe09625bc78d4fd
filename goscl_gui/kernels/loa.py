"""The lower covers of one concept, straight from the table. On the transposed table they are its upper ones."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.compiling import kernel
from goscl_gui.kernels.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.machine import pointer
from goscl_gui.kernels.occurrences import (
    ROWS_OF_TALLY,
    deliver,
    group_covers,
    grouping_room,
    list_columns,
    marks_needed,
    tally_row,
)

Words = NDArray[np.int64]


@kernel
def _tally(starts: Starts, bits: Indices, rows: Indices, tallies: Words, marks: Words, met: Words) -> int:
    for g in rows:
        tally_row(pointer(bits), starts[g], starts[g + 1], 0, pointer(tallies), pointer(marks))
    return list_columns(pointer(marks), len(tallies), pointer(met))


@kernel
def _group(
    starts: Starts,
    bits: Indices,
    rows: Indices,
    cursors: Words,
    list_starts: Starts,
    lists: Indices,
    leaders: Words,
    scratch: Words,
) -> None:
    deliver(pointer(starts), pointer(bits), pointer(rows), len(rows), pointer(cursors), pointer(lists))
    group_covers(len(rows), len(leaders), pointer(list_starts), pointer(lists), pointer(leaders), pointer(scratch))


def count_bits(incidence: Incidence, rows: Indices) -> tuple[Words, Words]:
    """Return the bits that occur in `rows`, ascending, and in how many of them each does."""
    tallies, met = np.zeros(incidence.width, np.int64), np.empty(incidence.width, np.int64)
    marks = np.zeros(marks_needed(incidence.width), np.int64)
    met = met[: _tally(incidence.starts, incidence.bits, rows, tallies, marks, met)]
    return met, tallies[met] & ROWS_OF_TALLY


@dataclass(frozen=True, eq=False)
class Covers:
    """The lower covers of a concept: cover i keeps `kept[i]` of its rows and adds `gained[i]` bits."""

    kept: Words
    gained: Words
    _rows: Indices
    _bits: Words
    _leader_of_bit: Words
    _leaders: Words
    _starts: Starts
    _lists: Indices

    def rows(self, i: int) -> Indices:
        """Return the extent of cover i."""
        leader = self._leaders[i]
        return self._rows[self._lists[self._starts[leader] : self._starts[leader + 1]]]

    def added(self, i: int) -> Indices:
        """Return the bits that cover i has and the concept lacks."""
        return self._bits[self._leader_of_bit == self._leaders[i]].astype(np.int32)


def lower_covers(incidence: Incidence, rows: Indices) -> Covers:
    """Find the lower covers of the concept with the extent `rows`, in time near the size of those rows."""
    met, counts = count_bits(incidence, rows)
    partial = counts < len(rows)
    bits, counts = met[partial], counts[partial]
    if len(bits) == 0:
        # Any bit that no row has can only lead to the bottom, whose extent is then empty.
        bits = np.setdiff1d(np.arange(incidence.width if len(rows) else 0), met, assume_unique=True)
        only = np.zeros(min(len(bits), 1), np.int64)
        return Covers(only, only + len(bits), rows, bits, 0 * bits, only, np.zeros(2, np.int64), rows[:0])

    starts = np.zeros(len(bits) + 1, np.int64)
    np.cumsum(counts, out=starts[1:])
    cursors = np.full(incidence.width, -1, np.int64)
    cursors[bits] = starts[:-1]
    lists, leader_of_bit = np.empty(starts[-1], np.int32), np.empty(len(bits), np.int64)
    scratch = np.empty(grouping_room(len(rows), len(bits), len(lists)), np.int64)
    _group(incidence.starts, incidence.bits, rows, cursors, starts, lists, leader_of_bit, scratch)
    sizes = np.bincount(leader_of_bit + 1)[1:]
    leaders = np.flatnonzero(sizes)
    return Covers(counts[leaders], sizes[leaders], rows, bits, leader_of_bit, leaders, starts, lists)
