"""The covers of one concept, straight from the table, by LOA (Limited Object Access) of Demko and Bertet.

Below it, LOA's test compares the bits by the objects that they keep. Bits that keep the same objects are a *group*,
whose first is its *leader*, and a group gives a cover unless another bit keeps those objects and more. Above it, the
same test compares the objects by the bits that they keep, which is the job of `maximal_rows`.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray

from goscl_gui.arrays import Words
from goscl_gui.kernels.context.bitmaps import Columns, having
from goscl_gui.kernels.context.equal_rows import kinds_of_rows
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.context.maximal_rows import maximal_rows
from goscl_gui.kernels.jit.allowance import Allowance, interruptibly, is_halted, new_allowance
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.first_calls import compiles_at_once
from goscl_gui.kernels.jit.intrinsics import ahead, lowest_bit, pointer, popcount
from goscl_gui.kernels.search.occurrences import (
    ROWS_OF_TALLY,
    deliver,
    group_covers,
    grouping_room,
    list_columns,
    marks_needed,
    tally_row,
)

# What an entry of the extent's rows costs, in steps of a pass over the columns.
_STEPS_TO_COUNT = 2
_STEPS_TO_GROUP = 8
# A small table always goes by rows, which takes fewer calls.
_FEW_STEPS = 1000
_CYCLES_PER_STEP = 4


class Covers(NamedTuple):
    """The covers on one side of a concept."""

    supports: Words
    intent: Callable[[int], Indices]
    """Makes the intent of the cover at a place."""


@kernel
def _tally(
    starts: Starts, bits: Indices, rows: Indices, tallies: Words, marks: Words, met: Words, allowance: Allowance
) -> int:
    for g in rows:
        if is_halted(pointer(allowance)):
            break
        tally_row(pointer(bits), starts[g], starts[g + 1], 0, pointer(tallies), pointer(marks))
    return list_columns(pointer(marks), len(tallies), pointer(met))


@inlined
def _piece(columns: Columns, extent: Words, bit: int, step: int) -> tuple[int, int]:
    # The number of a word, and rows in it that the extent shares with a bit: a word or a row for each step.
    if columns.places[bit] >= 0:
        return step, extent[step] & columns.bitmaps[columns.places[bit] + step]
    g = columns.rows[columns.starts[bit] + step]
    return g >> 6, extent[g >> 6] & 1 << (g & 63)


@inlined
def _first_shared(columns: Columns, extent: Words, bit: int) -> tuple[int, int]:
    # The first row that the extent shares with a bit, which there must be, and the step that finds it.
    step = -1
    w = 0
    word = 0
    while word == 0:
        step += 1
        w, word = _piece(columns, extent, bit, step)
    return w << 6 | lowest_bit(word), step


@kernel
def _count_by_columns(
    columns: Columns, rows: Indices, extent: Words, counts: Words, first_rows: Indices, allowance: Allowance
) -> None:
    # Also leaves the rows in `extent`, as a bitmap.
    words = pointer(extent)
    listed = pointer(columns.rows)
    for g in rows:
        words[g >> 6] |= 1 << (g & 63)
    for bit in range(len(counts)):
        if is_halted(pointer(allowance)):
            return
        count = 0
        bitmap = ahead(pointer(columns.bitmaps), columns.places[bit])
        if columns.places[bit] >= 0:
            for w in range(columns.words):
                count += popcount(words[w] & bitmap[w])
        else:
            for k in range(columns.starts[bit], columns.starts[bit + 1]):
                count += words[listed[k] >> 6] >> (listed[k] & 63) & 1
        counts[bit] = count
        if count:
            first_rows[bit], _ = _first_shared(columns, extent, bit)


@kernel
def _group_by_columns(
    columns: Columns,
    extent: Words,
    counts: Words,
    order: Words,
    starts: Starts,
    bits: Indices,
    first_rows: Indices,
    leaders: Words,
    allowance: Allowance,
) -> None:
    # Bits come by descending count, and each need only be held against the leaders that its first row has.
    for i in range(len(order)):
        if is_halted(pointer(allowance)):
            return
        x = order[i]
        steps = columns.words if columns.places[x] >= 0 else columns.supports[x]
        _, first = _first_shared(columns, extent, x)
        leader = x
        for k in range(starts[first_rows[i]], starts[first_rows[i] + 1]):
            y = bits[k]
            # Where a step is one row, the first is known to have y.
            step = first if columns.places[x] >= 0 else first + 1
            if leaders[y] == y:
                while step < steps:
                    w, word = _piece(columns, extent, x, step)
                    if word and having(columns, y, w, word) != word:
                        break
                    step += 1
                if step == steps:
                    leader = y if counts[y] == counts[x] else -1
                    break
        leaders[x] = leader


@kernel
def _group_by_rows(
    starts: Starts,
    bits: Indices,
    rows: Indices,
    cursors: Words,
    list_starts: Starts,
    lists: Indices,
    leaders: Words,
    scratch: Words,
    allowance: Allowance,
) -> None:
    listed = pointer(lists)
    allowed = pointer(allowance)
    deliver(pointer(starts), pointer(bits), pointer(rows), len(rows), pointer(cursors), listed, allowed)
    group_covers(len(rows), len(leaders), pointer(list_starts), listed, pointer(leaders), pointer(scratch), allowed)


def _run(step: Callable[..., Any], *arguments: Any, steps: float) -> Any:
    """Call one of the kernels above, which may take so many steps, in a way that can be cancelled."""
    allowance = new_allowance()
    return interruptibly(partial(step, *arguments, allowance), allowance, _CYCLES_PER_STEP * steps)


def _entries(incidence: Incidence, rows: int) -> float:
    return rows * incidence.size / max(incidence.height, 1)


def _counts_by_columns(incidence: Incidence, rows: int) -> bool:
    return _FEW_STEPS + incidence.bare_columns.steps < _STEPS_TO_COUNT * _entries(incidence, rows)


def _counted_by_columns(
    incidence: Incidence, rows: Indices, extent: Words | None = None
) -> tuple[Words, Words, Indices]:
    # An `extent` that is given has more rows, as a bitmap.
    columns = incidence.bare_columns
    extent = np.zeros(columns.words, np.int64) if extent is None else extent
    counts = np.empty(incidence.width, np.int64)
    first_rows = np.empty(incidence.width, np.int32)
    _run(_count_by_columns, columns, rows, extent, counts, first_rows, steps=columns.steps)
    return extent, counts, first_rows


def count_bits(incidence: Incidence, rows: Indices) -> tuple[Words, Words]:
    """Return the bits that occur in `rows`, ascending, and in how many of them each does."""
    if _counts_by_columns(incidence, len(rows)):
        _, counts, _ = _counted_by_columns(incidence, rows)
        return np.flatnonzero(counts), counts[counts > 0]
    incidence, rows = incidence.at_hand(rows)
    tallies = np.zeros(incidence.width, np.int64)
    met = np.empty(incidence.width, np.int64)
    marks = np.zeros(marks_needed(incidence.width), np.int64)
    steps = _STEPS_TO_COUNT * len(rows) * incidence.most_bits
    met = met[: _run(_tally, incidence.starts, incidence.bits, rows, tallies, marks, met, steps=steps)]
    return met, tallies[met] & ROWS_OF_TALLY


def supports_among(incidence: Incidence, bits: Indices) -> Words:
    """Count, for every bit, the rows that have both it and all of `bits`."""
    if len(bits) == 0:
        return incidence.supports.copy()
    columns = incidence.bare_columns
    places = columns.places[bits]
    if places.min() >= 0:
        extent = np.bitwise_and.reduce(columns.bitmaps.reshape(-1, columns.words)[places // columns.words])
        if _counts_by_columns(incidence, bitarray(buffer=extent).count()):
            _, supports, _ = _counted_by_columns(incidence, np.empty(0, np.int32), extent)
            return supports
    supports = np.zeros(incidence.width, np.int64)
    met, counts = count_bits(incidence, incidence.extent(bits))
    supports[met] = counts
    return supports


def _groups_by_rows(incidence: Incidence, rows: Indices) -> tuple[Words, Words, Words]:
    """Return the bits that some of the rows have but not all, their counts, and their leaders or −1."""
    bits, counts = count_bits(incidence, rows)
    incidence, rows = incidence.at_hand(rows)
    bits = bits[counts < len(rows)]
    counts = counts[counts < len(rows)]
    starts = np.append(0, np.cumsum(counts))
    cursors = np.full(incidence.width, -1, np.int64)
    cursors[bits] = starts[:-1]
    lists = np.empty(starts[-1], np.int32)
    leaders = np.empty(len(bits), np.int64)
    scratch = np.empty(grouping_room(len(rows), len(bits), len(lists)), np.int64)
    # At worst, each bit is compared with all the others of a row.
    steps = len(lists) * (_STEPS_TO_GROUP + min(len(bits), incidence.most_bits))
    _run(_group_by_rows, incidence.starts, incidence.bits, rows, cursors, starts, lists, leaders, scratch, steps=steps)
    return bits, counts, np.append(bits, -1)[leaders]


def _groups_by_columns(incidence: Incidence, rows: Indices) -> tuple[Words, Words, Words]:
    columns = incidence.bare_columns
    extent, counts, first_rows = _counted_by_columns(incidence, rows)
    bits = np.flatnonzero((counts > 0) & (counts < len(rows)))
    leaders = np.full(incidence.width, -1, np.int64)
    order = bits[np.argsort(-counts[bits], kind="stable")]
    table, rows = incidence.at_hand(first_rows[order])
    steps = columns.steps * incidence.most_bits
    _run(_group_by_columns, columns, extent, counts, order, table.starts, table.bits, rows, leaders, steps=steps)
    return bits, counts[bits], leaders[bits]


def narrowing_bits(incidence: Incidence, rows: Indices) -> tuple[Words, Words, Words]:
    """Return the bits that some rows of an extent have but not all, ascending, with their counts and leaders.

    Bits that give the same cover have the same one of them as their leader. One that skips concepts has −1.
    """
    steps = _FEW_STEPS + incidence.bare_columns.steps + incidence.width * incidence.most_bits
    by_columns = steps < _STEPS_TO_GROUP * _entries(incidence, len(rows))
    return (_groups_by_columns if by_columns else _groups_by_rows)(incidence, rows)


@cache
def _take_every_way() -> None:
    diagonal = Incidence(np.arange(4, dtype=np.int64), np.arange(3, dtype=np.int32), 3)
    every = diagonal.bits
    _groups_by_rows(diagonal, every)
    _groups_by_columns(diagonal, every)
    upper_covers(diagonal.take(every), every, 0)
    diagonal.extent(diagonal.intent(every[:1]))


def get_ready_to_browse() -> None:
    """Have a script's first step load or compile the kernels of all steps, which differ with a concept's size."""
    if compiles_at_once():
        _take_every_way()


def lower_covers(incidence: Incidence, intent: Indices, rows: Indices) -> Covers:
    """Find the covers below a concept, in time near the size of its rows or of all columns, whichever is less."""
    bits, counts, leaders = narrowing_bits(incidence, rows)
    if len(bits) == 0:
        # Any bit that no row has can only lead to the bottom, whose extent is then empty.
        supports = np.zeros(int(len(intent) < incidence.width), np.int64)
        return Covers(supports, lambda i: np.arange(incidence.width, dtype=np.int32))
    leads = leaders == bits
    first_bits = bits[leads]
    return Covers(counts[leads], lambda i: np.sort(np.append(intent, bits[leaders == first_bits[i]].astype(np.int32))))


def upper_covers(incidence: Incidence, intent: Indices, support: int) -> Covers:
    """Find the covers above a concept. Of the rows that have the same part of its intent, only one is compared."""
    kinds, sizes, firsts = kinds_of_rows(incidence, intent)
    rows = maximal_rows(incidence, intent, firsts)
    if len(rows) == 0:
        # Any row that has none of the bits can only lead to the top, whose intent is then empty.
        return Covers(np.full(int(support < incidence.height), incidence.height, np.int64), lambda i: intent[:0])
    in_intent = np.zeros(incidence.width, np.bool_)
    in_intent[intent] = True

    def shared_bits(place: int) -> Indices:
        bits = incidence.row(rows[place])
        return bits[in_intent[bits]]

    return Covers(support + sizes[kinds[rows]].astype(np.int64), shared_bits)
