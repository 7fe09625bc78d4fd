"""Algorithms 1 and 2 of Butka, Pócs and Pócsová, meet for meet, on sparse intents.

A set of intents is an `Incidence` with a row for each. The greatest element, which has every bit, belongs to
every set and is never listed. The merge tree is numbered as a heap: the root is 1, node k merges 2k and
2k + 1, and the parts are the last level.
"""

from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.allowance import HALTED, Allowance, HaltedError, is_halted
from goscl_gui.kernels.jit.decorators import inlined, kernel, subroutine
from goscl_gui.kernels.jit.intrinsics import SCRAMBLE, Pointer, ahead, mix, pointer, shift_down, slot_of

# The set being worked on is the intents from BASE up to COUNT, less those from GAP up to GAP_END.
_COUNT, _BASE, _GAP, _GAP_END, _SLOTS, _MEETS, _WORK, _WIDTH = range(8)
_SPARE_INTENTS = 1 << 16
_SPARE_BITS = 1 << 20
_MOST_FINISHED = 256
_SLOTS_AT_A_TIME = 1 << 20
_RECENT_BITS = 11
_RECENT = 1 << _RECENT_BITS
_LEAST_FOR_RECENT = _RECENT // 4
"""With fewer intents to meet, clearing `recent` would cost more than it saves."""
_STEPS_BETWEEN_LOOKS = 1 << 12
_TURN_OF_SKETCH = 7
_SLOTS_PER_INTENT = 4
_GROWTH = 3
"""A store has room for so many times what it starts with."""
_SMALL_MERGE = 4
"""A merge is done on the spot if it should take the budget over this, and given up at the budget times this."""

# Rough costs, in processor cycles.
_CYCLES_PER_SLOT = 8
_CYCLES_PER_INTENT = 40
_CYCLES_TO_HASH_BIT = 10
_CYCLES_TO_MEET_BIT = 4
_CYCLES_PER_SKETCH = 2
_CYCLES_PER_RECENT = 5
_CYCLES_PER_PAIR = 10
_LEAST_CYCLES_PER_INTENT = 400
_LEAST_CYCLES_PER_BIT = 20


class _Store(NamedTuple):
    """A stack of sets of intents, with a hash table of the set being worked on."""

    starts: Starts
    bits: Indices
    sketches: Words
    """An intent's bits folded into one word: two intents whose sketches share nothing have an empty meet."""
    codes: Words
    slots: Indices
    marks: Words
    """The hash key of each bit of the intent that is being met, and 0 for any other."""
    recent: Words
    """Some of the meets that this intent has given, where sketches are whole intents."""
    state: Words
    allowance: Allowance
    """Another thread may halt the work, whose result is then void."""


@inlined
def _halted(store: _Store, step: int) -> bool:
    return step % _STEPS_BETWEEN_LOOKS == 0 and is_halted(pointer(store.allowance))


@inlined
def _sketch_of(bit: int) -> int:
    # Each run of 64 bits is turned a little further, lest the lowest levels of all scales share a few places.
    return 1 << ((bit + _TURN_OF_SKETCH * (bit >> 6)) & 63)


@inlined
def _key_of(bit: int) -> int:
    # An intent's code is the sum of its bits' keys. A key is odd, so that its lowest bit can count it.
    return mix(bit) | 1


@subroutine
def _index(store: _Store, coming: int) -> None:
    # Make the hash table anew, with room for `coming` more intents.
    state = store.state
    slots = pointer(store.slots)
    size = min(_SLOTS_PER_INTENT * (state[_COUNT] - state[_BASE] + coming + 1), len(store.slots))
    state[_SLOTS] = size
    for first in range(0, size, _SLOTS_AT_A_TIME):
        if _halted(store, first):
            return
        for slot in range(first, min(first + _SLOTS_AT_A_TIME, size)):
            slots[slot] = -1
    for i in range(state[_BASE], state[_COUNT]):
        if _halted(store, i):
            return
        if not state[_GAP] <= i < state[_GAP_END]:
            slot = slot_of(store.codes[i], size)
            while slots[slot] >= 0:
                slot = slot + 1 if slot + 1 < size else 0
            slots[slot] = i
    state[_WORK] += _CYCLES_PER_SLOT * size


@inlined
def _begin(store: _Store, base: int, gap: int, gap_end: int) -> None:
    store.state[_BASE] = base
    store.state[_GAP] = gap
    store.state[_GAP_END] = gap_end
    _index(store, store.state[_COUNT] - base + 1)


@inlined
def _enter(store: _Store, end: int, code: int) -> int:
    # Find the intent written after the last one, up to `end`, in the set. It joins the set if it is new.
    starts = pointer(store.starts)
    bits = pointer(store.bits)
    slots = pointer(store.slots)
    count = store.state[_COUNT]
    size = store.state[_SLOTS]
    begin = starts[count]
    slot = slot_of(code, size)
    while slots[slot] >= 0:
        other = slots[slot]
        if pointer(store.codes)[other] == code and starts[other + 1] - starts[other] == end - begin:
            k = 0
            while k < end - begin and bits[begin + k] == bits[starts[other] + k]:
                k += 1
            if k == end - begin:
                return other
        slot = slot + 1 if slot + 1 < size else 0
    sketch = 0
    for k in range(begin, end):
        sketch |= _sketch_of(bits[k])
    slots[slot] = count
    starts[count + 1] = end
    store.codes[count] = code
    store.sketches[count] = sketch
    store.state[_COUNT] = count + 1
    return count


@subroutine
def _meet(store: _Store, given: Pointer, size: int, limit: int, unless_known: bool) -> bool:
    # Add the meets of an intent with the greatest element and with the set's intents before `limit`. With
    # `unless_known`, do nothing if it is one of those. Returns False, having done nothing, for lack of room.
    starts = pointer(store.starts)
    bits = pointer(store.bits)
    marks = pointer(store.marks)
    state = store.state
    base = state[_BASE]
    count = state[_COUNT]
    sketches = pointer(store.sketches)
    most_bits = starts[count] + starts[limit] - starts[base] + size
    if count + limit - base + 2 > len(store.codes) or most_bits >= len(store.bits):
        return False
    if 2 * (count + limit - 2 * base + 2) > state[_SLOTS]:
        _index(store, limit - base + 2)
    # After a halt the hash table may be half made.
    if _halted(store, 0):
        return False
    code = sketch = 0
    for k in range(size):
        bits[starts[count] + k] = given[k]
        code = code + _key_of(given[k])
        sketch = sketch | _sketch_of(given[k])
    state[_WORK] += _CYCLES_PER_INTENT + _CYCLES_TO_HASH_BIT * size
    if size < state[_WIDTH] and _enter(store, starts[count] + size, code) < limit and unless_known:
        return True

    for k in range(size):
        marks[given[k]] = _key_of(given[k])
    has_empty_meet = False
    work = 0
    # Up to 64 bits a sketch is the whole intent, and one intent gives the same few meets again and again.
    recent = pointer(store.recent)
    whole = state[_WIDTH] <= 64 and limit - base > _LEAST_FOR_RECENT
    if whole:
        for k in range(_RECENT):
            recent[k] = 0
    for f in range(base, limit):
        common = sketches[f] & sketch
        if whole:
            place = shift_down(common * SCRAMBLE, 64 - _RECENT_BITS)
            has_empty_meet |= common == 0
            if recent[place] == common:
                continue
            recent[place] = common
        if common == 0:
            has_empty_meet = True
            continue
        if _halted(store, 0):
            return False
        begin = end = starts[state[_COUNT]]
        code = 0
        for k in range(starts[f], starts[f + 1]):
            key = marks[bits[k]]
            bits[end] = bits[k]
            code = code + key
            end = end + (key & 1)
        work += _CYCLES_PER_INTENT + _CYCLES_TO_MEET_BIT * (starts[f + 1] - starts[f])
        if end - begin < starts[f + 1] - starts[f]:
            _enter(store, end, code)
    if has_empty_meet:
        _enter(store, starts[state[_COUNT]], 0)
    for k in range(size):
        marks[given[k]] = 0
    state[_MEETS] += limit - base + 1
    state[_WORK] += work + (_CYCLES_PER_RECENT if whole else _CYCLES_PER_SKETCH) * (limit - base)
    return True


@subroutine
def _merge(store: _Store, base: int, middle: int, budget: int) -> int:
    # Algorithm 2 on the two uppermost sets, which part at `middle`. New intents are put after both. Returns
    # the first intent of the upper set that was not reached.
    end = store.state[_COUNT]
    starts = pointer(store.starts)
    _begin(store, base, middle, end)
    for g in range(middle, end):
        if g > middle and store.state[_WORK] > budget:
            return g
        if not _meet(store, ahead(pointer(store.bits), starts[g]), starts[g + 1] - starts[g], middle, True):
            return g
    return end


@inlined
def _close_gap(store: _Store) -> None:
    starts = pointer(store.starts)
    state = store.state
    dropped = state[_GAP_END] - state[_GAP]
    dropped_bits = starts[state[_GAP_END]] - starts[state[_GAP]]
    for k in range(starts[state[_GAP_END]], starts[state[_COUNT]]):
        store.bits[k - dropped_bits] = store.bits[k]
    for i in range(state[_GAP_END], state[_COUNT]):
        starts[i + 1 - dropped] = starts[i + 1] - dropped_bits
        store.codes[i - dropped] = store.codes[i]
        store.sketches[i - dropped] = store.sketches[i]
    state[_COUNT] -= dropped


@kernel
def _push(store: _Store, starts: Starts, bits: Indices) -> None:
    for i in range(len(starts) - 1):
        if _halted(store, i):
            return
        count = store.state[_COUNT]
        end = store.starts[count]
        code = 0
        sketch = 0
        for k in range(starts[i], starts[i + 1]):
            store.bits[end] = bits[k]
            end = end + 1
            code = code + _key_of(bits[k])
            sketch = sketch | _sketch_of(bits[k])
        store.starts[count + 1] = end
        store.codes[count] = code
        store.sketches[count] = sketch
        store.state[_COUNT] = count + 1


@kernel
def _merge_pushed(store: _Store, middle: int, budget: int) -> int:
    return _merge(store, store.state[_BASE], middle, budget)


@kernel
def _unite(store: _Store, starts: Starts, bits: Indices) -> None:
    # Meeting an intent with the greatest element alone just adds it.
    for i in range(len(starts) - 1):
        _meet(store, ahead(pointer(bits), starts[i]), starts[i + 1] - starts[i], store.state[_BASE], False)


@kernel
def _climb(
    store: _Store,
    starts: Starts,
    bits: Indices,
    parts: int,
    part: int,
    stop: int,
    row: int,
    budget: int,
    nodes: Words,
    bases: Words,
    sizes: Indices,
) -> tuple[int, int, int]:
    # Finished nodes are stacked: node `nodes[i]` has the intents from `bases[i]` to `bases[i + 1]`. Returns
    # their number, and the part and row that are due.
    state = store.state
    finished = 0
    first_row = row
    while part < stop and finished < len(nodes):
        _begin(store, bases[finished], 0, 0)
        while row * parts < (part + 1) * (len(starts) - 1):
            if row > first_row and state[_WORK] > budget:
                return finished, part, row
            size = starts[row + 1] - starts[row]
            if not _meet(store, ahead(pointer(bits), starts[row]), size, state[_COUNT], False):
                return finished, part, row
            row += 1
        node = parts + part
        part = part + 1
        while True:
            base = bases[finished]
            end = state[_COUNT]
            if node < len(sizes):
                sizes[node] = end - base + 1
            if not (finished and node & 1 and nodes[finished - 1] == node - 1):
                break
            # A large merge is left to be shared out among the workers.
            lower = bases[finished - 1]
            meets = state[_MEETS]
            cycles_per_intent = _CYCLES_PER_PAIR * (base - lower) + store.starts[base] - store.starts[lower]
            if (end - base) * cycles_per_intent > budget // _SMALL_MERGE:
                break
            if _merge(store, lower, base, _SMALL_MERGE * budget) < end:
                state[_COUNT] = end
                state[_MEETS] = meets
                break
            _close_gap(store)
            node = node >> 1
            finished = finished - 1
        nodes[finished] = node
        bases[finished + 1] = state[_COUNT]
        finished += 1
    return finished, part, row


def no_intents(width: int) -> Incidence:
    """Return the set of the greatest element alone."""
    return Incidence(np.zeros(1, np.int64), np.empty(0, np.int32), width)


def some_of(intents: Incidence, first: int, stop: int) -> Incidence:
    """Return a run of the intents, without copying their bits."""
    starts = intents.starts[first : stop + 1]
    return Incidence(starts - starts[0], intents.bits[starts[0] : starts[-1]], intents.width)


def _store_of(
    *sets: Incidence, allowance: Allowance, spare_intents: int = _SPARE_INTENTS, spare_bits: int = _SPARE_BITS
) -> _Store:
    # One intent can at most double a set, so there is always room for the first step. Unused room costs nothing.
    width = sets[0].width
    room = _GROWTH * sum(intents.height for intents in sets) + spare_intents
    bits = np.empty(_GROWTH * sum(len(intents.bits) for intents in sets) + width + spare_bits, np.int32)
    starts = np.empty(room + 1, np.int64)
    state = np.zeros(_WIDTH + 1, np.int64)
    starts[0] = 0
    state[_WIDTH] = width
    sketches, codes = np.empty((2, room), np.int64)
    slots = np.empty(_SLOTS_PER_INTENT * room, np.int32)
    marks = np.zeros(width, np.int64)
    store = _Store(starts, bits, sketches, codes, slots, marks, np.empty(_RECENT, np.int64), state, allowance)
    for intents in sets:
        _push(store, intents.starts, intents.bits)
    return _unless_halted(store)


def _unless_halted(store: _Store) -> _Store:
    if store.allowance[HALTED]:
        raise HaltedError
    return store


def _viewed(store: _Store, first: int, stop: int) -> Incidence:
    return some_of(Incidence(_unless_halted(store).starts, store.bits, int(store.state[_WIDTH])), first, stop)


def _copied(store: _Store, first: int, stop: int) -> Incidence:
    view = _viewed(store, first, stop)
    return Incidence(view.starts, view.bits.copy(), view.width)


def _worthwhile(budget: int, intents: Incidence) -> int:
    """Raise a budget until taking up a large set is the lesser part of the work."""
    return max(budget, _LEAST_CYCLES_PER_INTENT * intents.height + _LEAST_CYCLES_PER_BIT * len(intents.bits))


class Climbed(NamedTuple):
    """How far `climb` came, and what it made on the way."""

    finished: dict[int, Incidence]
    """The highest nodes that were finished."""
    sizes: Indices
    """The number of intents of each node that was finished, as far as the array reaches; 0 for any other."""
    part: int
    row: int
    begun: Incidence
    """The intents of the rows of `part` before `row`."""
    meets: int
    cycles: int


def climb(
    table: Incidence, parts: int, run: range, row: int, begun: Incidence, budget: int, shown: int, allowance: Allowance
) -> Climbed:
    """Run Algorithm 1 on a run of the parts from `row` on, and merge small neighbours, for about `budget` cycles.

    Part p begins at row ⌈p × rows / parts⌉. Sizes are noted for the nodes below `shown`.
    """
    store = _store_of(begun, allowance=allowance)
    sizes = np.zeros(shown, np.int32)
    nodes = np.empty(_MOST_FINISHED, np.int64)
    bases = np.zeros(_MOST_FINISHED + 1, np.int64)
    count, part, row = _climb(
        store,
        table.starts,
        table.bits,
        parts,
        run.start,
        run.stop,
        row,
        _worthwhile(budget, begun),
        nodes,
        bases,
        sizes,
    )
    finished = {int(nodes[i]): _copied(store, bases[i], bases[i + 1]) for i in range(count)}
    begun = _copied(store, bases[count], store.state[_COUNT])
    return Climbed(finished, sizes, part, row, begun, int(store.state[_MEETS]), int(store.state[_WORK]))


class Merged(NamedTuple):
    """How far `merge` came, and what it found."""

    fresh: Incidence
    """The meets that the left set lacks."""
    taken: int
    """How many intents of the right set were dealt with."""
    meets: int
    cycles: int


def merge(left: Incidence, right: Incidence, budget: int, allowance: Allowance) -> Merged:
    """Meet all of `left` with each intent of `right` that it lacks, for about `budget` cycles."""
    store = _store_of(left, right, allowance=allowance)
    reached = _merge_pushed(store, left.height, _worthwhile(budget, left))
    fresh = _copied(store, left.height + right.height, store.state[_COUNT])
    return Merged(fresh, reached - left.height, int(store.state[_MEETS]), int(store.state[_WORK]))


class Union:
    """A growing set of intents."""

    def __init__(self, intents: Incidence, allowance: Allowance) -> None:
        self._store = _store_of(intents, allowance=allowance)

    def __len__(self) -> int:
        return int(self._store.state[_COUNT])

    def add(self, intents: Incidence) -> None:
        store = self._store
        count = intents.height + 2
        bits = len(intents.bits) + 1
        if len(self) + count > len(store.codes) or store.starts[len(self)] + bits >= len(store.bits):
            self._store = _store_of(self.intents(), allowance=store.allowance, spare_intents=count, spare_bits=bits)
        _unite(self._store, intents.starts, intents.bits)

    def intents(self) -> Incidence:
        return _viewed(self._store, 0, len(self))
