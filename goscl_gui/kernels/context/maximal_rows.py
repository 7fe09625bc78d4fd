"""Of some rows, those whose part of an intent lies within no other's. They give the covers above its concept.

A row can only lie within a longer one that has its rarest bit. So the bits take turns, the rarest first, and each
settles the rows whose rarest bit it is. During a turn, the maximal rows that have the bit are kept in a
bit-sliced signature file: bits are hashed to a few *slots*, and a slot has a flag for each row that fills it.
ANDing a row's slots then rules out 512 others at a time, and the few that remain are compared bit by bit.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.context.bitmaps import first_at_least
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.allowance import Allowance, interruptibly, is_halted, new_allowance, spans
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.intrinsics import ahead, lowest_bit, pointer
from goscl_gui.kernels.jit.simd import LANES, bitmask, both, equal, load, splat, store

_ROWS_PER_BLOCK = 64 * LANES
_ALL_LANES = (1 << LANES) - 1
_SLOTS_PER_BIT = 4
"""For each bit of the longest row. The number of slots is then rounded up to a power of two."""
_SLOTS_COMPARED = 32
"""So many slots of a row rule out nearly all that the rest could."""
_CYCLES_PER_ENTRY = 50


class _Table(NamedTuple):
    """A relation as the rows of each bit, and as the bits of each row."""

    starts: Starts
    rows: Indices
    row_starts: Starts
    row_bits: Indices


class _Parts(NamedTuple):
    """Each row's part of the intent."""

    ranks: Indices
    """For each bit, its place in the intent by ascending support, or −1."""
    sizes: Indices
    """How many of the intent's bits a row has; 0 once the row is out of the running."""
    rarest: Indices
    """The least rank among them."""


class _Turn(NamedTuple):
    """Work space for the turn of one bit."""

    rows: Indices
    """Those in the running that have the bit, longest first. The maximal ones move to the front."""
    size_ends: Starts
    signatures: NDArray[np.int64]
    """For each block of maximal rows, LANES words for each slot."""
    slot_count: int
    asked: Indices
    """The slots of the row that is being settled."""
    suspects: NDArray[np.int64]


@kernel
def _measure_parts(table: _Table, rows: Indices, parts: _Parts) -> None:
    bits = pointer(table.row_bits)
    ranks = pointer(parts.ranks)
    for g in rows:
        size = 0
        rarest = len(parts.ranks)
        for k in range(table.row_starts[g], table.row_starts[g + 1]):
            if ranks[bits[k]] >= 0:
                size += 1
                rarest = min(rarest, ranks[bits[k]])
        parts.sizes[g] = size
        parts.rarest[g] = rarest


@inlined
def _line_up(table: _Table, parts: _Parts, turn: _Turn, bit: int) -> int:
    # Counting-sort the rows in the running that have the bit, longest first. Returns their number.
    holders = pointer(table.rows)
    sizes = pointer(parts.sizes)
    ends = pointer(turn.size_ends)
    longest = 0
    for k in range(table.starts[bit], table.starts[bit + 1]):
        ends[sizes[holders[k]]] += 1
        longest = max(longest, sizes[holders[k]])
    for size in range(longest - 1, 0, -1):
        ends[size] += ends[size + 1]
    count = ends[1]
    for k in range(table.starts[bit], table.starts[bit + 1]):
        size = sizes[holders[k]]
        if size > 0:
            ends[size] -= 1
            turn.rows[ends[size]] = holders[k]
    for size in range(longest + 1):
        ends[size] = 0
    return count


@inlined
def _is_within(table: _Table, parts: _Parts, g: int, other: int) -> bool:
    bits = pointer(table.row_bits)
    at = table.row_starts[other]
    end = table.row_starts[other + 1]
    for k in range(table.row_starts[g], table.row_starts[g + 1]):
        if parts.ranks[bits[k]] >= 0:
            if at < end and bits[at] < bits[k]:
                at = first_at_least(bits, at, end, bits[k])
            if at == end or bits[at] != bits[k]:
                return False
            at += 1
    return True


@inlined
def _is_within_any(table: _Table, parts: _Parts, turn: _Turn, g: int, longer: int) -> bool:
    # Tell whether row g lies within one of the first `longer` maximal rows.
    asked = pointer(turn.asked)
    suspects = pointer(turn.suspects)
    count = 0
    for k in range(table.row_starts[g], table.row_starts[g + 1]):
        rank = pointer(parts.ranks)[pointer(table.row_bits)[k]]
        if rank >= 0 and count < _SLOTS_COMPARED:
            asked[count] = rank & (turn.slot_count - 1)
            count += 1
    for first in range(0, longer, _ROWS_PER_BLOCK):
        block = ahead(pointer(turn.signatures), first // 64 * turn.slot_count)
        flags = splat(-1)
        for k in range(count):
            flags = both(flags, load(block, asked[k] * LANES))
        if bitmask(equal(flags, splat(0))) != _ALL_LANES:
            store(suspects, 0, flags)
            for w in range(LANES):
                while suspects[w]:
                    place = first + 64 * w + lowest_bit(suspects[w])
                    if place < longer and _is_within(table, parts, g, turn.rows[place]):
                        return True
                    suspects[w] &= suspects[w] - 1
    return False


@inlined
def _keep(table: _Table, parts: _Parts, turn: _Turn, g: int, place: int) -> None:
    # Make row g the maximal row at a place, the first that is free.
    block = ahead(pointer(turn.signatures), place // _ROWS_PER_BLOCK * LANES * turn.slot_count)
    if place % _ROWS_PER_BLOCK == 0:
        for slot in range(turn.slot_count):
            store(block, slot * LANES, splat(0))
    turn.rows[place] = g
    word = place % _ROWS_PER_BLOCK // 64
    for k in range(table.row_starts[g], table.row_starts[g + 1]):
        rank = pointer(parts.ranks)[pointer(table.row_bits)[k]]
        if rank >= 0:
            block[(rank & (turn.slot_count - 1)) * LANES + word] |= 1 << (place & 63)


@kernel
def _drop_contained(table: _Table, bits: Indices, parts: _Parts, turn: _Turn, allowance: Allowance) -> None:
    for bit in bits:
        count = _line_up(table, parts, turn, bit)
        # Rows that are shorter than all that this bit settles are of no use to it.
        while count > 0 and parts.rarest[turn.rows[count - 1]] != parts.ranks[bit]:
            count -= 1
        shortest = parts.sizes[turn.rows[count - 1]] if count > 0 else 0
        kept = longer = size = 0
        for i in range(count):
            if is_halted(pointer(allowance)):
                return
            g = turn.rows[i]
            if parts.sizes[g] != size:
                size = parts.sizes[g]
                longer = kept
            if longer > 0 and parts.rarest[g] == parts.ranks[bit] and _is_within_any(table, parts, turn, g, longer):
                parts.sizes[g] = 0
            elif size > shortest:
                _keep(table, parts, turn, g, kept)
                kept += 1


def maximal_rows(incidence: Incidence, intent: Indices, rows: Indices) -> Indices:
    """Of ascending rows whose parts of an intent differ, return those whose part lies within no other's.

    A row that has all of the intent, or none of it, is left out beforehand.
    """
    if len(rows) > incidence.height // 2:
        return _maximal_rows(incidence, intent, rows)
    return rows[_maximal_rows(incidence.take(rows), intent, np.arange(len(rows), dtype=np.int32))]


def _maximal_rows(incidence: Incidence, intent: Indices, rows: Indices) -> Indices:
    table = _Table(incidence.transposed.starts, incidence.transposed.bits, incidence.starts, incidence.bits)
    supports = incidence.supports
    by_rarity = intent[np.argsort(supports[intent], kind="stable")]
    sizes, rarest = np.zeros((2, incidence.height), np.int32)
    parts = _Parts(np.full(incidence.width, -1, np.int32), sizes, rarest)
    parts.ranks[by_rarity] = np.arange(len(intent))
    entries = np.append(0, np.cumsum(incidence.starts[rows + 1] - incidence.starts[rows]))
    for first, end in spans(entries):
        _measure_parts(table, rows[first:end], parts)
    sizes[rows[sizes[rows] == len(intent)]] = 0
    rows = rows[sizes[rows] > 0]
    if len(rows) == 0:
        return rows

    bits = by_rarity[np.flatnonzero(np.bincount(rarest[rows]))]
    longest = int(sizes[rows].max())
    most_rows = min(len(rows), int(supports[bits[-1]]))
    slot_count = 1 << (min(_SLOTS_PER_BIT * longest, len(intent)) - 1).bit_length()
    turn = _Turn(
        rows=np.empty(most_rows, np.int32),
        size_ends=np.zeros(longest + 2, np.int64),
        signatures=np.empty((most_rows // _ROWS_PER_BLOCK + 1) * slot_count * LANES, np.int64),
        slot_count=slot_count,
        asked=np.empty(_SLOTS_COMPARED, np.int32),
        suspects=np.empty(LANES, np.int64),
    )
    allowance = new_allowance()
    # At worst, each row is compared with all that have its rarest bit.
    worst_cycles = _CYCLES_PER_ENTRY * int(supports[bits].sum()) + int(entries[-1]) * most_rows
    interruptibly(partial(_drop_contained, table, bits, parts, turn, allowance), allowance, worst_cycles)
    return rows[sizes[rows] > 0]
