"""Extents and intents from Close-by-One's search tree, which stores only a depth and a bit for each concept.

Concepts are in preorder. A concept's extent is its parent's, narrowed to the rows that have its bit; the
top has the bit −1, and so has a bottom without objects, at depth 1.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.bitmaps import Columns, first_at_least, having
from goscl_gui.kernels.context.equal_rows import kinds_of_rows
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.intrinsics import Pointer, lowest_bit, pointer, words_for

_STEPS_AT_A_TIME = 20_000_000
_BITS_AT_A_TIME = 1 << 22
_TALL = 10_000
_WORDS_TO_MERGE_ENTRY = 20
"""Finding the equal rows costs, for each entry, as much as going through so many words of an extent."""
_WORDS_PER_BISECTION = 4
"""Looking a row up in an extent costs about as much as going through so many of its words."""


class Path(NamedTuple):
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
        parents[i] = latest[depths[i]]
        latest[depths[i] + 1] = i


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


@inlined
def narrow_extent(columns: Columns, words: Pointer, places: Pointer, start: int, end: int, bit: int) -> int:
    """Append what the extent from `start` to `end` shares with a bit, and return where that ends.

    An extent is the words of its bitmap that are not 0, with their places. The shorter of the two is gone through.
    """
    written = end
    if columns.places[bit] >= 0 or columns.supports[bit] >= (end - start) // _WORDS_PER_BISECTION:
        for k in range(start, end):
            words[written] = having(columns, bit, places[k], words[k])
            places[written] = places[k]
            written += words[written] != 0
    else:
        for entry in range(columns.starts[bit], columns.starts[bit + 1]):
            g = columns.rows[entry]
            k = first_at_least(places, start, end, g >> 6)
            if k < end and places[k] == g >> 6 and words[k] >> (g & 63) & 1:
                if written == end or places[written - 1] != g >> 6:
                    words[written] = 0
                    places[written] = g >> 6
                    written = written + 1
                words[written - 1] |= 1 << (g & 63)
    return written


@inlined
def step_down(columns: Columns, path: Path, depth: int, bit: int) -> None:
    """Make the extent at `depth` from the one above and a bit."""
    words = pointer(path.words)
    places = pointer(path.places)
    path.ends[depth + 1] = narrow_extent(columns, words, places, path.ends[depth - 1], path.ends[depth], bit)


@inlined
def _first_row(path: Path, depth: int) -> int:
    return path.places[path.ends[depth]] << 6 | lowest_bit(path.words[path.ends[depth]])


@inlined
def close_intent(columns: Columns, path: Path, depth: int, bit: int) -> int:
    """Add to the intent what the extent at `depth`, which must not be empty, has in common. Count the steps."""
    words = pointer(path.words)
    places = pointer(path.places)
    known = path.intent_sizes[depth - 1] if depth else 0
    g = _first_row(path, depth)
    start = path.ends[depth]
    end = path.ends[depth + 1]
    steps = columns.row_starts[g + 1] - columns.row_starts[g]
    for entry in range(columns.row_starts[g], columns.row_starts[g + 1]):
        candidate = pointer(columns.row_bits)[entry]
        if not path.in_intent[candidate]:
            # The first row has every candidate, so the last word is the likelier to refute one.
            k = start if candidate == bit else end
            while k > start and having(columns, candidate, places[k - 1], words[k - 1]) == words[k - 1]:
                k -= 1
            steps += end - k
            if k == start:
                path.intent[known] = candidate
                path.in_intent[candidate] = True
                known += 1
    path.intent_sizes[depth] = known
    return steps


@inlined
def step_up(path: Path, depth: int, higher: int) -> None:
    """Take back what the intent has gained below the depth `higher`."""
    for k in range(path.intent_sizes[higher], path.intent_sizes[depth]):
        path.in_intent[path.intent[k]] = False


def path_at_top(incidence: Incidence, deepest: int) -> Path:
    """Return a path that has the top's extent, and no intent yet."""
    height = incidence.height
    width = incidence.width
    count = words_for(height)
    concepts, ends, intent_sizes = np.zeros((3, deepest + 2), np.int64)
    words = np.empty((deepest + 1) * count + 1, np.int64)
    places = np.empty((deepest + 1) * count + 1, np.int32)
    ends[1] = count
    words[:count] = -1
    places[:count] = np.arange(count)
    if height & 63:
        words[count - 1] = (1 << (height & 63)) - 1
    return Path(concepts, ends, intent_sizes, words, places, np.empty(width, np.int32), np.zeros(width, np.bool_))


@kernel
def _derive(
    columns: Columns,
    depths: Indices,
    parents: Indices,
    bits: Indices,
    wanted: Indices,
    path: Path,
    intent_ends: Starts,
    intents: Indices,
    extents: Indices,
) -> int:
    # Returns how many of the wanted concepts were derived before `intents` was full or the steps were spent.
    # Extents are written unless there is no room at all.
    held = -1
    written = listed = steps = 0
    for i in range(len(wanted)):
        if steps > _STEPS_AT_A_TIME:
            return i
        concept = wanted[i]
        # `held` is the depth of the last path. Climb from the concept to where its own path leaves that one.
        shared = bottom = depths[concept]
        while shared >= 0 and (shared > held or path.concepts[shared] != concept):
            path.concepts[shared] = concept
            concept = parents[concept]
            shared = shared - 1
        if held >= 0:
            step_up(path, held, shared)
        for depth in range(shared + 1, bottom + 1):
            bit = bits[path.concepts[depth]]
            if depth > 0:
                step_down(columns, path, depth, bit)
                steps += path.ends[depth] - path.ends[depth - 1]
            steps += close_intent(columns, path, depth, bit)
        held = bottom
        if written + path.intent_sizes[held] > len(intents):
            return i
        g = _first_row(path, held)
        for k in range(columns.row_starts[g], columns.row_starts[g + 1]):
            if path.in_intent[columns.row_bits[k]]:
                intents[written] = columns.row_bits[k]
                written += 1
        intent_ends[i] = written
        if len(extents) == 0:
            continue
        for k in range(path.ends[held], path.ends[held + 1]):
            word = path.words[k]
            while word:
                extents[listed] = path.places[k] << 6 | lowest_bit(word)
                word = word & (word - 1)
                listed += 1
    return len(wanted)


class Deriver:
    """Derives the sets of many concepts at a time; those close in the order share most of the work."""

    def __init__(self, incidence: Incidence, depths: Indices, bits: Indices, supports: Indices) -> None:
        self._incidence = incidence
        self._depths = depths
        self._bits = bits
        self._supports = supports
        self._deepest = int(depths.max())
        self._words_asked = 0
        self._parents = np.empty(len(depths), np.int32)
        _find_parents(depths, np.full(self._deepest + 2, -1, np.int32), self._parents)

    def derive(self, wanted: Indices, with_extents: bool) -> tuple[Incidence, Incidence]:
        """Return a row of bits for each wanted concept, and a row of objects, empty unless asked for."""
        height = self._incidence.height
        width = self._incidence.width
        supports = self._supports[wanted]
        extent_starts = np.zeros(len(wanted) + 1, np.int64)
        if with_extents:
            extent_starts[1:] = np.cumsum(supports, dtype=np.int64)
        extents = np.empty(extent_starts[-1], np.int32)
        inhabited = wanted[supports > 0]
        lengths = np.full(len(wanted), width, np.int64)
        table = self._incidence if with_extents else self._table_for_intents(len(inhabited))
        lengths[supports > 0], intents = self._of_inhabited(table, inhabited, extents)
        starts = np.append(0, np.cumsum(lengths))
        for start in starts[:-1][supports == 0]:
            intents = np.insert(intents, start, np.arange(width, dtype=np.int32))
        return Incidence(starts, intents, width), Incidence(extent_starts, extents, height)

    def _table_for_intents(self, count: int) -> Incidence:
        """Equal rows make no difference to an intent. Merge them once that is less work than has been asked for."""
        self._words_asked += count * words_for(self._incidence.height)
        is_worth_it = (
            self._incidence.height >= _TALL and self._words_asked > _WORDS_TO_MERGE_ENTRY * self._incidence.size
        )
        return self._distinct_rows if is_worth_it else self._incidence

    @cached_property
    def _distinct_rows(self) -> Incidence:
        _, _, firsts = kinds_of_rows(self._incidence, np.arange(self._incidence.width, dtype=np.int32))
        return self._incidence.take(firsts) if 2 * len(firsts) <= self._incidence.height else self._incidence

    def _of_inhabited(self, incidence: Incidence, wanted: Indices, extents: Indices) -> tuple[Starts, Indices]:
        """Return the lengths of the intents of concepts with objects, and their bits. Fill `extents`, if any."""
        tree = (self._depths, self._parents, self._bits)
        lengths = [np.empty(0, np.int64)]
        parts = [np.empty(0, np.int32)]
        room = np.empty(min(len(wanted) * incidence.longest, max(_BITS_AT_A_TIME, incidence.longest)), np.int32)
        ends = np.zeros(len(wanted) + 1, np.int64)
        while len(wanted):
            checkpoint()
            path = path_at_top(incidence, self._deepest)
            done = _derive(incidence.columns, *tree, wanted, path, ends[1:], room, extents)
            lengths.append(np.diff(ends[: done + 1]))
            parts.append(room[: ends[done]].copy())
            extents = extents[self._supports[wanted[:done]].sum() :]
            wanted = wanted[done:]
        return np.concatenate(lengths), np.concatenate(parts)
