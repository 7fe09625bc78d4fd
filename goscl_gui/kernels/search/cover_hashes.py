"""Turning the hashes of covers into the numbers of concepts, through a hash table of buckets.

A bucket is eight slots, which lie in one cache line and are compared at once. So a look-up nearly always takes one
read, and no branch that the processor could not foresee. A full bucket overflows into the next.

The upper half of a hash chooses its bucket, and its lower bits are its *tag*. A slot holds a tag above the concept's
number plus one, or 0 while it is free. Every hash that is looked up is present, so the result is exact as long as none
meets its own tag on the way to its slot, which `index_hashes` checks.
"""

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.kernels.context.incidence import LOWER, UPPER, Indices
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.intrinsics import FORESIGHT, ahead, lowest_bit, pointer, prefetch, slot_of
from goscl_gui.kernels.jit.simd import LANES, bitmask, equal, load, splat, without
from goscl_gui.kernels.search.slabs import Slabs

_CONCEPTS_PER_BUCKET = 3
_NUMBER_BITS = 30
"""Enough for the billion concepts that can be stored."""
_NUMBER = (1 << _NUMBER_BITS) - 1
_NOT_FOUND = -1


def empty_index(concepts: int) -> Words:
    """Return a hash table with room for so many concepts."""
    index = Slabs().empty(LANES * (concepts // _CONCEPTS_PER_BUCKET + 1), np.int64)
    index.fill(0)
    return index


@inlined
def _first_bucket(index: Words, full_hash: int) -> int:
    return LANES * slot_of(full_hash, len(index) // LANES)


@inlined
def _next_bucket(index: Words, bucket: int) -> int:
    return bucket + LANES if bucket + LANES < len(index) else 0


@inlined
def _fetch_ahead(index: Words, hashes: Words, i: int) -> None:
    prefetch(ahead(pointer(index), _first_bucket(index, pointer(hashes)[min(i + FORESIGHT, len(hashes) - 1)])))


@inlined
def _tagged(index: Words, bucket: int, full_hash: int) -> int:
    # One bit for each slot of the bucket that has the tag of this hash. Free slots have the tag 0, and come last.
    tags = without(load(pointer(index), bucket), splat(_NUMBER))
    return bitmask(equal(tags, splat(full_hash << _NUMBER_BITS)))


@kernel
def index_hashes(index: Words, hashes: Words, first: int) -> bool:
    """Enter the hashes of the concepts numbered from `first`. Returns False if two cannot be told apart."""
    slots = pointer(index)
    for i in range(len(hashes)):
        _fetch_ahead(index, hashes, i)
        bucket = _first_bucket(index, hashes[i])
        while True:
            free = bitmask(equal(load(slots, bucket), splat(0)))
            if _tagged(index, bucket, hashes[i]) & ~free:
                return False
            if free:
                break
            bucket = _next_bucket(index, bucket)
        slots[bucket + lowest_bit(free)] = hashes[i] << _NUMBER_BITS | (first + i + 1)
    return True


@inlined
def _look_up(index: Words, full_hash: int) -> int:
    bucket = _first_bucket(index, full_hash)
    for _ in range(len(index)):
        found = _tagged(index, bucket, full_hash)
        if found:
            return (pointer(index)[bucket + lowest_bit(found)] & _NUMBER) - 1
        bucket = _next_bucket(index, bucket)
    return _NOT_FOUND


@kernel
def resolve_covers(index: Words, degrees: Indices, cover_hashes: Words, first: int, edges: Indices) -> None:
    """Write the (upper, lower) pairs for the covers of the concepts numbered from `first`."""
    ends = pointer(edges)
    count = len(cover_hashes)
    # Each concept writes its number where its covers start, and those that follow take it over.
    for k in range(2 * count):
        ends[k] = 0
    start = 0
    for i in range(len(degrees)):
        if start < count:
            ends[2 * start + UPPER] = first + i
        start += degrees[i]
    upper = 0
    for k in range(count):
        _fetch_ahead(index, cover_hashes, k)
        upper = max(upper, ends[2 * k + UPPER])
        ends[2 * k + UPPER] = upper
        ends[2 * k + LOWER] = _look_up(index, cover_hashes[k])
