"""Extents and intents from a lattice's search tree, which stores only a depth and a bit for each concept.

Concepts are in preorder. A concept's extent is its parent's, narrowed to the rows that have its bit; the
top has the bit −1, and so has a bottom without objects, at depth 1.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.compiling import inlined, kernel
from goscl_gui.kernels.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.machine import Pointer, lowest_bit, pointer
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
    """The path last taken. At depth d: the concept, its extent and the size of its intent.

    The extent is the words of its bitmap that are not 0: `words[ends[d]:ends[d + 1]]`, with their `places`.
    """

    concepts: Words
    ends: Words
    intent_sizes: Words
    words: Words
    places: Indices
    intent: Indices
    in_intent: NDArray[np.bool_]


@kernel
def _find_parents(depths: Indices, latest: Indices, parents: Indices) -> None:
    for i in range(len(depths)):
        parents[i], latest[depths[i] + 1] = latest[depths[i]], i


@kernel
def find_concept(depths: Indices, bits: Indices, in_intent: NDArray[np.bool_]) -> int:
    """Follow, from the top, the first child whose bit is in an intent, and return where that ends."""
    found = 0
    for i in range(1, len(depths)):
        if depths[i] <= depths[found]:
            break
        if depths[i] == depths[found] + 1 and bits[i] >= 0 and in_intent[bits[i]]:
            found = i
    return found


@kernel
def _fill_bitmaps(table: _Lookup) -> None:
    for bit in range(len(table.places)):
        for k in range(table.column_starts[bit], table.column_starts[bit + 1] if table.places[bit] >= 0 else 0):
            table.bitmaps[table.places[bit] + (table.column_rows[k] >> 6)] |= 1 << (table.column_rows[k] & 63)


@inlined
def _first_at_least(items: Pointer, low: int, high: int, wanted: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if items[middle] < wanted else (low, middle)
    return low


@inlined
def _word_of(table: _Lookup, bit: int, place: int) -> int:
    # One word of the bitmap of a bit's rows.
    if pointer(table.places)[bit] >= 0:
        return pointer(table.bitmaps)[pointer(table.places)[bit] + place]
    rows, end, word = pointer(table.column_rows), table.column_starts[bit + 1], 0
    k = _first_at_least(rows, table.column_starts[bit], end, place << 6)
    while k < end and rows[k] >> 6 == place:
        word, k = word | 1 << (rows[k] & 63), k + 1
    return word


@inlined
def _narrow(table: _Lookup, path: _Path, start: int, end: int, bit: int) -> int:
    # Append what the extent from `start` to `end` shares with a bit, going through the shorter of the two.
    words, places, written = pointer(path.words), pointer(path.places), end
    if table.column_starts[bit + 1] - table.column_starts[bit] >= (end - start) >> 2:
        for k in range(start, end):
            words[written], places[written] = words[k] & _word_of(table, bit, places[k]), places[k]
            written += words[written] != 0
        return written
    for entry in range(table.column_starts[bit], table.column_starts[bit + 1]):
        g = table.column_rows[entry]
        k = _first_at_least(places, start, end, g >> 6)
        if k < end and places[k] == g >> 6 and words[k] >> (g & 63) & 1:
            if written == end or places[written - 1] != g >> 6:
                words[written], places[written], written = 0, g >> 6, written + 1
            words[written - 1] |= 1 << (g & 63)
    return written


@inlined
def _first_row(path: _Path, depth: int) -> int:
    return path.places[path.ends[depth]] << 6 | lowest_bit(path.words[path.ends[depth]])


@inlined
def _step_down(table: _Lookup, path: _Path, depth: int, bit: int) -> None:
    words, places, known = pointer(path.words), pointer(path.places), 0
    if depth > 0:
        path.ends[depth + 1] = _narrow(table, path, path.ends[depth - 1], path.ends[depth], bit)
        known = path.intent_sizes[depth - 1]
    g, end = _first_row(path, depth), path.ends[depth + 1]
    for entry in range(table.starts[g], table.starts[g + 1]):
        candidate = table.bits[entry]
        if not path.in_intent[candidate]:
            k = end if candidate == bit else path.ends[depth]
            while k < end and words[k] & ~_word_of(table, candidate, places[k]) == 0:
                k += 1
            if k == end:
                path.intent[known], path.in_intent[candidate] = candidate, True
                known += 1
    path.intent_sizes[depth] = known


@kernel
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
        g = _first_row(path, held)
        for k in range(table.starts[g], table.starts[g + 1]):
            if path.in_intent[table.bits[k]]:
                intents[written] = table.bits[k]
                written += 1
        intent_ends[i] = written
        for k in range(path.ends[held], path.ends[held + 1] if len(extents) else 0):
            word = path.words[k]
            while word:
                extents[listed], word = path.places[k] << 6 | lowest_bit(word), word & (word - 1)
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
            intents, path = np.empty(room, np.int32), self._path_at_top()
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
        return Incidence(starts, intents, width), Incidence(extent_starts, extents, height)

    def _path_at_top(self) -> _Path:
        height, width = self._incidence.height, self._incidence.width
        count = (height + 63) >> 6
        concepts, ends, intent_sizes = np.zeros((3, self._levels + 1), np.int64)
        words, places = np.empty(self._levels * count + 1, np.int64), np.empty(self._levels * count + 1, np.int32)
        ends[1], words[:count], places[:count] = count, -1, np.arange(count)
        if height & 63:
            words[count - 1] = (1 << (height & 63)) - 1
        return _Path(concepts, ends, intent_sizes, words, places, np.empty(width, np.int32), np.zeros(width, np.bool_))
