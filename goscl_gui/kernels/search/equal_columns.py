"""Merging the equal columns of a packed frame, which stay equal in every node below it."""

from goscl_gui.kernels.jit.decorators import subroutine
from goscl_gui.kernels.jit.intrinsics import HALF, SCRAMBLE, Pointer, ahead, halves, slot_of
from goscl_gui.kernels.jit.simd import LANES, load, plus, splat, store
from goscl_gui.kernels.search.frame_layout import COLUMN, LENGTH, OPEN, STRIDE, WORDS, WORK, packed_lists

_SLOTS_PER_COLUMN = 8
_CYCLES_TO_HASH_COLUMN = 10


@subroutine
def merge_equal(frame: Pointer) -> int:
    """Let the first of equal columns stand for all. Return how many of those that are left precede the generator."""
    ids, keys, counts, children, body = packed_lists(frame)
    # The list of children is not filled yet, and is lent out for the old place of each column that is kept.
    sources = children
    count = frame[OPEN]
    stride = frame[STRIDE]
    words = frame[WORDS]
    codes = ahead(frame, frame[LENGTH])
    slots = halves(ahead(codes, stride))
    slot_count = _SLOTS_PER_COLUMN * count
    for slot in range(slot_count):
        slots[slot] = -1
    for block in range(0, count, LANES):
        code = splat(0)
        for w in range(words):
            # Three times the code so far, plus the next word.
            code = plus(plus(code, plus(code, code)), load(body, w * stride + block))
        store(codes, block, code)
    kept = first = 0
    for x in range(count):
        slot = slot_of((codes[x] ^ (codes[x] >> HALF)) * SCRAMBLE, slot_count)
        while slots[slot] >= 0:
            y = sources[slots[slot]]
            w = 1
            if codes[y] == codes[x]:
                while w < words and body[w * stride + y] == body[w * stride + x]:
                    w += 1
                if w == words:
                    break
            slot = slot + 1 if slot + 1 < slot_count else 0
        if slots[slot] >= 0:
            keys[slots[slot]] += keys[x]
        else:
            slots[slot] = kept
            sources[kept] = x
            ids[kept] = ids[x]
            keys[kept] = keys[x]
            counts[kept] = counts[x]
            first += ids[x] < frame[COLUMN]
            kept += 1
    if kept < count:
        for w in range(words):
            for x in range(kept):
                body[w * stride + x] = body[w * stride + sources[x]]
    frame[OPEN] = kept
    frame[WORK] += (_CYCLES_TO_HASH_COLUMN + words) * count
    return first
