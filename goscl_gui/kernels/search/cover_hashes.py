"""Turning the hashes of covers into the numbers of concepts, through a hash table with linear probing.

The upper half of a hash says where probing starts, and its lower half is its *tag*. A slot holds a tag in its upper
half and the concept's number plus one in its lower half, or 0 while it is free. Every hash that is looked up is
present, so the result is exact as long as none meets its own tag on the way to its slot, which `index_hashes` checks.
"""

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.kernels.context.incidence import LOWER, UPPER, Indices
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import HALF, pointer, shift_down, slot_of

_SLOTS_PER_CONCEPT = 3
_NOT_FOUND = -1


def empty_index(concepts: int) -> Words:
    """Return a hash table with room for so many concepts."""
    return np.zeros(_SLOTS_PER_CONCEPT * concepts + 1, np.int64)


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


@kernel
def resolve_covers(index: Words, degrees: Indices, cover_hashes: Words, first: int, edges: Indices) -> None:
    """Write the (upper, lower) pairs for the covers of the concepts numbered from `first`."""
    slots = pointer(index)
    ends = pointer(edges)
    size = len(index)
    # A loop without branches lets the processor fetch many slots at once; the few misses are mended after.
    # XOR with the right tag clears the upper half of a slot, and leaves the number.
    for k in range(len(cover_hashes)):
        entry = slots[slot_of(cover_hashes[k], size)] ^ (cover_hashes[k] << HALF)
        ends[2 * k + LOWER] = entry - 1 if shift_down(entry, HALF) == 0 else _NOT_FOUND
    k = 0
    for i in range(len(degrees)):
        for _ in range(degrees[i]):
            ends[2 * k + UPPER] = first + i
            if ends[2 * k + LOWER] == _NOT_FOUND:
                slot = slot_of(cover_hashes[k], size)
                tag = cover_hashes[k] << HALF
                while shift_down(slots[slot] ^ tag, HALF) and slots[slot]:
                    slot = slot + 1 if slot + 1 < size else 0
                ends[2 * k + LOWER] = (slots[slot] ^ tag) - 1
            k += 1
