"""Turning the hashes of covers into the numbers of concepts, through a hash table with linear probing.

The upper half of a hash says where probing starts, and its lower half is its *tag*. A slot holds a tag in its upper
half and the concept's number plus one in its lower half, or 0 while it is free. Every hash that is looked up is
present, so the result is exact as long as none meets its own tag on the way to its slot, which `index_hashes` checks.
"""

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.kernels.context.incidence import LOWER, UPPER, Indices
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.intrinsics import HALF, Pointer, pointer, shift_down, slot_of
from goscl_gui.kernels.search.slabs import Slabs

_SLOTS_PER_CONCEPT = 3
_NOT_FOUND = -1


def empty_index(concepts: int) -> Words:
    """Return a hash table with room for so many concepts."""
    index = Slabs().empty(_SLOTS_PER_CONCEPT * concepts + 1, np.int64)
    index.fill(0)
    return index


@kernel
def index_hashes(index: Words, hashes: Words, first: int) -> bool:
    """Enter the hashes of the concepts numbered from `first`. Returns False if two cannot be told apart."""
    slots = pointer(index)
    for i in range(len(hashes)):
        slot = slot_of(hashes[i], len(index))
        tag = hashes[i] << HALF
        while slots[slot]:
            if shift_down(slots[slot] ^ tag, HALF) == 0:
                return False
            slot = slot + 1 if slot + 1 < len(index) else 0
        slots[slot] = tag | (first + i + 1)
    return True


@inlined
def _look_up(index: Words, cover_hash: int, step: int) -> int:
    # Return the concept so many slots past where probing starts, or _NOT_FOUND if that slot has another.
    slot = slot_of(cover_hash, len(index)) + step
    held = pointer(index)[slot if slot < len(index) else slot - len(index)]
    # XOR with the right tag clears the upper half of a slot, and leaves the number.
    entry = held ^ (cover_hash << HALF)
    return entry - 1 if shift_down(entry, HALF) == 0 else _NOT_FOUND


@inlined
def _find_lowers(index: Words, hashes: Pointer, count: int, ends: Pointer) -> None:
    # Loops without branches let the processor fetch many slots at once. So all covers try their first slot, then those
    # that missed try their second, and so on. The upper ends are lent out to list those that missed.
    for k in range(count):
        ends[2 * k + LOWER] = _look_up(index, hashes[k], 0)
        ends[2 * k + UPPER] = k
    for step in range(1, len(index)):
        missed = 0
        for i in range(count):
            k = ends[2 * i + UPPER]
            ends[2 * missed + UPPER] = k
            missed += ends[2 * k + LOWER] == _NOT_FOUND
        if missed == 0:
            return
        count = missed
        for i in range(count):
            k = ends[2 * i + UPPER]
            ends[2 * k + LOWER] = _look_up(index, hashes[k], step)


@kernel
def resolve_covers(index: Words, degrees: Indices, cover_hashes: Words, first: int, edges: Indices) -> None:
    """Write the (upper, lower) pairs for the covers of the concepts numbered from `first`."""
    ends = pointer(edges)
    count = len(cover_hashes)
    _find_lowers(index, pointer(cover_hashes), count, ends)
    # Each concept writes its number where its covers start, and those that follow take it over.
    for k in range(count):
        ends[2 * k + UPPER] = 0
    start = 0
    for i in range(len(degrees)):
        if start < count:
            ends[2 * start + UPPER] = first + i
        start += degrees[i]
    upper = 0
    for k in range(count):
        upper = max(upper, ends[2 * k + UPPER])
        ends[2 * k + UPPER] = upper
