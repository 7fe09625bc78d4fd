"""Extents and intents from a lattice's search tree, which stores only a depth and a bit for each concept.

Concepts are in preorder. A concept's extent is its parent's, narrowed to the rows that have its bit; the
top has the bit −1, and so has a bottom without objects, at depth 1.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.compiling import inlined, lean_kernel
from goscl_gui.kernels.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.machine import pointer
from goscl_gui.kernels.reduction import Words


class _Lookup(NamedTuple):
    """The table both ways. A frequent bit also has a bitmap of its rows, at `bitmaps[places[bit]:]`."""

    starts: Starts
    bits: Indices
    column_starts: Starts
    column_rows: Indices
    places: Words
    bitmaps: Words


class _Path(NamedTuple):
    """At each depth of the path last taken: the concept, its extent `rows[:sizes[d]]` and its intent's size."""

    concepts: Indices
    sizes: Indices
    intent_sizes: Indices
    rows: Indices
    places: Indices
    """The inverse of `rows`."""
    intent: Indices
    in_intent: NDArray[np.bool_]


@lean_kernel
def _find_parents(depths: Indices, latest: Indices, parents: Indices) -> None:
    for i in range(len(depths)):
        parents[i], latest[depths[i] + 1] = latest[depths[i]], i


@lean_kernel
def find_concept(depths: Indices, bits: Indices, in_intent: NDArray[np.bool_]) -> int:
    """Follow, from the top, the first child whose bit is in an intent, and return where that ends."""
    found = 0
    for i in range(1, len(depths)):
        if depths[i] <= depths[found]:
            break
        if depths[i] == depths[found] + 1 and bits[i] >= 0 and in_intent[bits[i]]:
            found = i
    return found


@lean_kernel
def _fill_bitmaps(table: _Lookup) -> None:
    for bit in range(len(table.places)):
        for k in range(table.column_starts[bit], table.column_starts[bit + 1] if table.places[bit] >= 0 else 0):
            table.bitmaps[table.places[bit] + (table.column_rows[k] >> 6)] |= 1 << (table.column_rows[k] & 63)


@inlined
def _has(table: _Lookup, g: int, bit: int) -> bool:
    place, bits = pointer(table.places)[bit], pointer(table.bits)
    if place >= 0:
        return pointer(table.bitmaps)[place + (g >> 6)] >> (g & 63) & 1 != 0
    low, high = pointer(table.starts)[g], pointer(table.starts)[g + 1]
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if bits[middle] <= bit else (low, middle)
    return low < high and bits[low] == bit


@inlined
def _step_down(table: _Lookup, path: _Path, depth: int, bit: int) -> None:
    # Move the rows that have the bit to the front, going through the shorter of the extent and the column.
    rows, places = pointer(path.rows), pointer(path.places)
    size, known = len(path.rows), 0
    if depth > 0:
        above, size, known = path.sizes[depth - 1], 0, path.intent_sizes[depth - 1]
        start = table.column_starts[bit]
        by_column = table.column_starts[bit + 1] - start < above
        for k in range(table.column_starts[bit + 1] - start if by_column else above):
            g = pointer(table.column_rows)[start + k] if by_column else rows[k]
            if places[g] < above if by_column else _has(table, g, bit):
                other, place = rows[size], places[g]
                rows[size], rows[place], places[g], places[other] = g, other, size, place
                size += 1
    for k in range(table.starts[rows[0]], table.starts[rows[0] + 1]):
        candidate = table.bits[k]
        if not path.in_intent[candidate]:
            i = size if candidate == bit else 1
            while i < size and _has(table, rows[i], candidate):
                i += 1
            if i == size:
                path.intent[known], path.in_intent[candidate] = candidate, True
                known += 1
    path.sizes[depth], path.intent_sizes[depth] = size, known


@lean_kernel
def _derive(
    table: _Lookup,
    depths: Indices,
    parents: Indices,
    bits: Indices,
    wanted: Indices,
    path: _Path,
    intent_ends: Starts,
    intents: Indices,
    extents: Indices,
) -> int:
    # Returns how many of the wanted concepts fitted into `intents`. Extents are written if there is room.
    held, written, listed = -1, 0, 0
    for i in range(len(wanted)):
        concept = wanted[i]
        shared = bottom = depths[concept]
        while shared >= 0 and (shared > held or path.concepts[shared] != concept):
            path.concepts[shared], concept, shared = concept, parents[concept], shared - 1
        if held >= 0:
            for k in range(path.intent_sizes[shared], path.intent_sizes[held]):
                path.in_intent[path.intent[k]] = False
        for depth in range(shared + 1, bottom + 1):
            _step_down(table, path, depth, bits[path.concepts[depth]])
        held = bottom
        if written + path.intent_sizes[held] > len(intents):
            return i
        for k in range(table.starts[path.rows[0]], table.starts[path.rows[0] + 1]):
            if path.in_intent[table.bits[k]]:
                intents[written] = table.bits[k]
                written += 1
        intent_ends[i] = written
        for k in range(path.sizes[held] if len(extents) else 0):
            extents[listed] = path.rows[k]
            listed += 1
    return len(wanted)


class Deriver:
    """Derives the sets of many concepts at a time; those close in the order share most of the work."""

    def __init__(self, incidence: Incidence, depths: Indices, bits: Indices, supports: Indices) -> None:
        self._incidence, self._depths, self._bits, self._supports = incidence, depths, bits, supports
        self._levels = int(depths.max()) + 2
        self._parents = np.empty(len(depths), np.int32)
        _find_parents(depths, np.full(self._levels, -1, np.int32), self._parents)
        columns, words = incidence.transposed, (incidence.height >> 6) + 1
        frequent = np.diff(columns.starts) >= words // 2
        places = np.where(frequent, (np.cumsum(frequent) - 1) * words, -1)
        bitmaps = np.zeros(int(frequent.sum()) * words, np.int64)
        self._table = _Lookup(incidence.starts, incidence.bits, columns.starts, columns.bits, places, bitmaps)
        _fill_bitmaps(self._table)

    def derive(self, wanted: Indices, with_extents: bool) -> tuple[Incidence, Incidence]:
        """Return a row of bits for each wanted concept, and a row of objects, empty unless asked for."""
        height, width = self._incidence.height, self._incidence.width
        supports = self._supports[wanted]
        extent_starts = np.append(0, np.cumsum(supports * with_extents, dtype=np.int64))
        extents, inhabited = np.empty(extent_starts[-1], np.int32), wanted[supports > 0]
        ends, room = np.zeros(len(inhabited) + 1, np.int64), 16 * len(inhabited) + width
        while True:
            rows, intents = np.arange(height, dtype=np.int32), np.empty(room, np.int32)
            concepts, sizes, intent_sizes = np.empty((3, self._levels), np.int32)
            marks = np.empty(width, np.int32), np.zeros(width, np.bool_)
            path = _Path(concepts, sizes, intent_sizes, rows, rows.copy(), *marks)
            tree = self._depths, self._parents, self._bits
            done = _derive(self._table, *tree, inhabited, path, ends[1:], intents, extents)
            if done == len(inhabited):
                break
            room *= 2 * len(inhabited) // max(done, 1)

        lengths = np.full(len(wanted), width, np.int64)
        lengths[supports > 0] = np.diff(ends)
        starts, intents = np.append(0, np.cumsum(lengths)), intents[: ends[-1]]
        for start in starts[:-1][supports == 0]:
            intents = np.insert(intents, start, np.arange(width, dtype=np.int32))
        # Transposing twice sorts every row, in linear time.
        by_object = Incidence(extent_starts, extents, height if with_extents else 0).transposed
        return Incidence(starts, intents, width), Incidence(by_object.starts, by_object.bits, len(wanted)).transposed
