"""Close bounds on the stability index of given concepts, from the objects that their lower covers lack.

`miss_chances` explains losses, gaps and misses.
"""

import math
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats, Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.analysis.miss_chances import chance_of_miss, halved
from goscl_gui.kernels.context.bitmaps import Columns
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.context.near_bits import mark_holders, tally_near_bits
from goscl_gui.kernels.jit.decorators import inlined, kernel, subroutine
from goscl_gui.kernels.jit.intrinsics import Pointer, ahead, pointer, popcount, words_for

# A loss this much larger than the least cannot change a float, and no sum goes deeper than this.
_WINDOW = 64
_MOST_LOSSES = 1024
_WORDS_OF_LOSSES = 1 << 21
_STEPS_AT_A_TIME = 50_000_000
# What an entry of an extent's rows and the start of a column cost, in steps of a pass over the bitmaps.
_STEPS_PER_ENTRY = 16
_STEPS_PER_COLUMN = 64
_STEPS_PER_LEVEL = 16
_FINEST_SLACK = 2.0**-48
_COARSEST_SLACK = 2.0**-6
"""A sum that runs out of effort is tried again with the root of its slack, up to this."""


class _Room(NamedTuple):
    """Work space. Each level of the sum has the objects left out so far, and the losses that remain."""

    tallies: Indices
    met: Indices
    extent: Words
    """As a bitmap of the table's rows, where it is large enough to be worked on in that form."""
    losses: Words
    left_out: Words
    members: Words
    gaps: Words
    counts: Words
    cursors: Words
    factors: Floats


@subroutine
def _absorb(room: _Room, words: int, depth: int, count: int) -> int:
    """Sort a level's losses by size, and keep those that hold no other. Return their number."""
    members = ahead(pointer(room.members), depth * _MOST_LOSSES)
    gaps = ahead(pointer(room.gaps), depth * _MOST_LOSSES)
    losses = pointer(room.losses)
    left_out = ahead(pointer(room.left_out), depth * words)
    kept = 0
    for i in range(1, count):
        member = members[i]
        gap = gaps[i]
        j = i
        while j > 0 and gaps[j - 1] > gap:
            members[j] = members[j - 1]
            gaps[j] = gaps[j - 1]
            j = j - 1
        members[j] = member
        gaps[j] = gap
    for i in range(count):
        j = w = 0
        while j < kept and w < words:
            outside = losses[members[j] + w] & ~(losses[members[i] + w] | left_out[w])
            # Loss j is within loss i if no word has anything outside. Else go on to the next j.
            j += outside != 0
            w = 0 if outside else w + 1
        if j == kept:
            members[kept] = members[i]
            gaps[kept] = gaps[i]
            kept = kept + 1
    return kept


@inlined
def _are_disjoint(room: _Room, words: int, depth: int, count: int) -> bool:
    for w in range(words):
        seen = 0
        for i in range(count):
            word = room.losses[room.members[depth * _MOST_LOSSES + i] + w] & ~room.left_out[depth * words + w]
            if word & seen:
                return False
            seen |= word
    return True


@subroutine
def _sum_misses(room: _Room, words: int, slack: float, effort: int) -> tuple[float, float]:
    """Add up, for each loss, the chance that it is the first to be missed; return bounds on the sum.

    That is its own chance, less that of missing what is left of an earlier loss: the same problem, smaller.
    A part whose bounds are within `slack` is not taken apart. If the effort runs out, the upper bound is infinite.
    """
    losses = pointer(room.losses)
    left_out = pointer(room.left_out)
    members = pointer(room.members)
    gaps = pointer(room.gaps)
    depth = 0
    low = 0.0
    high = 0.0
    settled = 0.0
    offset = gaps[0]
    room.cursors[0] = 0
    room.factors[0] = 1.0
    while depth >= 0 and effort > 0:
        i = room.cursors[depth]
        here = depth * _MOST_LOSSES
        below = (depth + 1) * _MOST_LOSSES
        settled = settled if depth else low
        if i == room.counts[depth]:
            depth -= 1
            continue
        room.cursors[depth] += 1
        term = halved(room.factors[depth], gaps[here + i] - (0 if depth else offset))
        low = low + term
        high = high + term
        fewest = 0.0
        most = 1.0 if i else 0.0
        if i and abs(term) > slack:
            for w in range(words):
                left_out[(depth + 1) * words + w] = left_out[depth * words + w] | losses[members[here + i] + w]
            for j in range(i):
                member = members[here + j]
                gap = 0
                for w in range(words):
                    gap += popcount(losses[member + w] & ~left_out[(depth + 1) * words + w])
                members[below + j] = member
                gaps[below + j] = gap
            count = _absorb(room, words, depth + 1, i)
            effort -= i * (words + count) + _STEPS_PER_LEVEL
            least, fewest, most = chance_of_miss(ahead(gaps, below), count)
            fewest = halved(fewest, least)
            most = halved(most, least)
            if _are_disjoint(room, words, depth + 1, count):
                fewest = most
            if abs(term) * (most - fewest) > slack:
                depth += 1
                room.counts[depth] = count
                room.cursors[depth] = 0
                room.factors[depth] = -term
                continue
        low = low - max(term * fewest, term * most)
        high = high - min(term * fewest, term * most)
    return settled, high if depth < 0 else math.inf


@subroutine
def _gather_losses(
    columns: Columns, rows: Pointer, size: int, by_bitmaps: bool, room: _Room, met: int, least: int
) -> float:
    """Make the smallest losses of the tallied bits level 0. Return a bound on the chance of missing another."""
    words = words_for(size)
    count = 0
    rest = 0.0
    taken = 0
    tallies = pointer(room.tallies)
    losses = pointer(room.losses)
    fitting = len(room.losses) // words
    # The bits that are taken move to the front of `met`, by ascending gap.
    for gap in range(least, min(size, least + _WINDOW)):
        for k in range(taken, met):
            if tallies[room.met[k]] == size - gap and taken < fitting:
                bit = room.met[k]
                room.met[k] = room.met[taken]
                room.met[taken] = bit
                taken += 1
    for k in range(met):
        gap = size - tallies[room.met[k]]
        rest += halved(1.0, gap - least) if k >= taken and gap else 0.0
        tallies[room.met[k]] = k + 1 if k < taken else 0
    for w in range(words):
        room.left_out[w] = 0
        for k in range(taken):
            losses[k * words + w] = -1 if 64 * w + 64 <= size else (1 << (size & 63)) - 1
    if by_bitmaps:
        mark_holders(columns, pointer(room.extent), pointer(room.met), taken, words, losses)
    else:
        starts = columns.row_starts
        bits = columns.row_bits
        for i in range(size):
            for k in range(starts[rows[i]], starts[rows[i] + 1]):
                if tallies[bits[k]]:
                    losses[(tallies[bits[k]] - 1) * words + (i >> 6)] ^= 1 << (i & 63)
    crowded = False
    for k in range(taken):
        gap = tallies[room.met[k]] = 0
        for w in range(words):
            gap += popcount(losses[k * words + w])
        if count == _MOST_LOSSES and not crowded:
            count = _absorb(room, words, 0, count)
            crowded = count > _MOST_LOSSES // 2
        if crowded:
            rest += halved(1.0, gap - least)
        else:
            room.members[count] = k * words
            room.gaps[count] = gap
            count = count + 1
    room.counts[0] = _absorb(room, words, 0, count)
    return rest


@inlined
def _tally_by_rows(columns: Columns, rows: Pointer, size: int, room: _Room) -> int:
    starts = columns.row_starts
    bits = columns.row_bits
    tallies = pointer(room.tallies)
    met = 0
    for i in range(size):
        for k in range(starts[rows[i]], starts[rows[i] + 1]):
            if tallies[bits[k]] == 0:
                room.met[met] = bits[k]
                met += 1
            tallies[bits[k]] += 1
    return met


@inlined
def _extent_of_rows(columns: Columns, rows: Pointer, size: int, extent: Pointer) -> None:
    for w in range(columns.words):
        extent[w] = 0
    for i in range(size):
        extent[rows[i] >> 6] |= 1 << (rows[i] & 63)


@inlined
def _extent_of_intent(columns: Columns, bits: Pointer, count: int, extent: Pointer) -> None:
    height = len(columns.row_starts) - 1
    for w in range(columns.words):
        extent[w] = -1
    extent[height >> 6] = (1 << (height & 63)) - 1
    for k in range(count):
        bitmap = ahead(pointer(columns.bitmaps), columns.places[bits[k]])
        for w in range(columns.words):
            extent[w] &= bitmap[w]


@kernel
def _bound_by_table(
    columns: Columns,
    commonest_first: Indices,
    large: int,
    are_intents: bool,
    sizes: Starts,
    starts: Starts,
    sets: Indices,
    floor: float,
    effort: int,
    room: _Room,
    low: Floats,
    high: Floats,
) -> int:
    # An extent of `large` rows or more goes by bitmaps. Stops after some steps, and returns how many were bounded.
    tallies = pointer(room.tallies)
    steps = 0
    for c in range(len(low)):
        if steps > _STEPS_AT_A_TIME:
            return c
        members = ahead(pointer(sets), starts[c])
        size = sizes[c]
        least = size
        words = words_for(size)
        by_bitmaps = size >= large
        if by_bitmaps:
            extent = pointer(room.extent)
            if are_intents:
                _extent_of_intent(columns, members, starts[c + 1] - starts[c], extent)
            else:
                _extent_of_rows(columns, members, size, extent)
            met = tally_near_bits(columns, commonest_first, extent, size, _WINDOW, tallies, pointer(room.met))
        else:
            met = _tally_by_rows(columns, members, size, room)
        steps += columns.steps if by_bitmaps else size * len(columns.row_bits) // len(columns.row_starts)
        for k in range(met):
            if tallies[room.met[k]] < size:
                least = min(least, size - tallies[room.met[k]])
        if least == size or least < floor:
            for k in range(met):
                tallies[room.met[k]] = 0
            # With no bit that only some objects have, this is the bottom, or its one cover is the empty bottom.
            high[c] = math.inf if least == size and (size == 0 or met == len(room.met)) else least
            low[c] = high[c] if least == size else 0.0
            continue
        rest = _gather_losses(columns, members, size, by_bitmaps, room, met, least)
        if by_bitmaps and size > least + _WINDOW:
            rest += halved(float(len(room.met) - met), _WINDOW)
        steps += met * (_WINDOW + min(met, _MOST_LOSSES))
        _, fewest, most = chance_of_miss(pointer(room.gaps), room.counts[0])
        if _are_disjoint(room, words, 0, room.counts[0]):
            fewest = most
        slack = _FINEST_SLACK
        while slack < most - fewest and least - math.log2(fewest) >= floor:
            lower, upper = _sum_misses(room, words, slack, effort)
            steps += effort
            fewest = max(fewest, lower)
            most = min(most, upper)
            slack = math.sqrt(slack) if upper == math.inf and slack < _COARSEST_SLACK else math.inf
        high[c] = max(0.0, least - math.log2(fewest))
        low[c] = min(high[c], max(0.0, least - math.log2(most + rest)))
    return len(low)


def _least_for_bitmaps(incidence: Incidence) -> int:
    """Return the size from which an extent takes fewer steps by bitmaps than by its rows."""
    steps = incidence.columns.steps + _STEPS_PER_COLUMN * incidence.width
    return steps * incidence.height // (_STEPS_PER_ENTRY * len(incidence.bits) + 1) + 1


def bound_by_table(incidence: Incidence, extents: Incidence, effort: int, floor: float = 0) -> tuple[Floats, Floats]:
    """Bound the concepts with these extents, exactly where that takes about `effort` steps or fewer.

    No effort is spent on a concept once it is known to lie below `floor`.
    """
    return _bound(incidence, extents, None, effort, floor)


def least_for_intents(incidence: Incidence) -> int:
    """Return the support from which `bound_by_intents` serves, since each bit of the intent then has a bitmap."""
    columns = incidence.columns
    return max(_least_for_bitmaps(incidence), int(columns.supports[columns.places < 0].max(initial=0)) + 1)


def bound_by_intents(
    incidence: Incidence, intents: Incidence, supports: Indices, effort: int, floor: float = 0
) -> tuple[Floats, Floats]:
    """Do as `bound_by_table` does for large concepts, without ever listing their objects."""
    return _bound(incidence, intents, supports, effort, floor)


def _bound(
    incidence: Incidence, sets: Incidence, supports: Indices | None, effort: int, floor: float
) -> tuple[Floats, Floats]:
    # The sets are extents or, if they come with supports, intents.
    sizes = np.diff(sets.starts) if supports is None else supports.astype(np.int64)
    words = (int(sizes.max(initial=0)) >> 6) + 1
    room = _Room(
        tallies=np.zeros(incidence.width, np.int32),
        met=np.empty(incidence.width, np.int32),
        extent=np.empty(incidence.columns.words, np.int64),
        losses=np.empty(max(words, min(_WORDS_OF_LOSSES, words * incidence.width)), np.int64),
        left_out=np.empty(_WINDOW * words, np.int64),
        members=np.empty(_WINDOW * _MOST_LOSSES, np.int64),
        gaps=np.empty(_WINDOW * _MOST_LOSSES, np.int64),
        counts=np.empty(_WINDOW, np.int64),
        cursors=np.empty(_WINDOW, np.int64),
        factors=np.empty(_WINDOW),
    )
    low, high = np.empty((2, sets.height))
    table = incidence.columns, incidence.commonest_first, _least_for_bitmaps(incidence), supports is not None
    done = 0
    while done < sets.height:
        checkpoint()
        concepts = sizes[done:], sets.starts[done:], sets.bits
        done += _bound_by_table(*table, *concepts, float(floor), effort, room, low[done:], high[done:])
    return low, high
