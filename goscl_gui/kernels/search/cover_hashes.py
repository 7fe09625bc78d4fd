"""Turning the names of covers into the numbers of concepts.

A slot of the index holds the lower half of a name above the concept's number plus one; the name's upper
half says where probing starts. Every name that is looked up is present, so the result is exact as long as
no name meets its own lower half on the way to its slot, which `index_names` checks.
"""

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import pointer, shift_down, slot_of


def empty_index(concepts: int) -> Words:
    return np.zeros(3 * concepts + 1, np.int64)


@kernel
def index_names(index: Words, names: Words, first: int) -> bool:
    """Enter the names of the concepts numbered from `first`. Returns False if two cannot be told apart."""
    slots = pointer(index)
    for i in range(len(names)):
        slot = slot_of(names[i], len(index))
        tag = names[i] << 32
        while slots[slot]:
            if shift_down(slots[slot] ^ tag, 32) == 0:
                return False
            slot = slot + 1 if slot + 1 < len(index) else 0
        slots[slot] = tag | (first + i + 1)
    return True


@kernel
def resolve_covers(index: Words, degrees: Indices, cover_names: Words, first: int, edges: Indices) -> None:
    """Write the (upper, lower) pairs for the covers of the concepts numbered from `first`."""
    slots = pointer(index)
    ends = pointer(edges)
    size = len(index)
    # A loop without branches lets the processor fetch many slots at once; the few misses are mended after.
    for k in range(len(cover_names)):
        entry = slots[slot_of(cover_names[k], size)] ^ cover_names[k] << 32
        ends[2 * k + 1] = entry - 1 if shift_down(entry, 32) == 0 else -1
    k = 0
    for i in range(len(degrees)):
        for _ in range(degrees[i]):
            ends[2 * k] = first + i
            if ends[2 * k + 1] < 0:
                slot = slot_of(cover_names[k], size)
                tag = cover_names[k] << 32
                while shift_down(slots[slot] ^ tag, 32) and slots[slot]:
                    slot = slot + 1 if slot + 1 < size else 0
                ends[2 * k + 1] = (slots[slot] ^ tag) - 1
            k += 1
