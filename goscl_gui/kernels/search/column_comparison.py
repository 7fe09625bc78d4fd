"""Comparing the columns of a packed frame, eight at a time, to find its children and its covers.

A column after the generator gives a child unless it lies within an earlier one. A group of equal columns gives
a cover unless it lies within another column, which is LOA's test.
"""

from typing import Any

from goscl_gui.kernels.jit.allowance import must_stop
from goscl_gui.kernels.jit.decorators import inlined, subroutine
from goscl_gui.kernels.jit.intrinsics import SCRAMBLE, Pointer, ahead, halves, slot_of
from goscl_gui.kernels.jit.simd import (
    LANES,
    append,
    bitmask,
    both,
    either,
    equal,
    greater,
    lane_numbers,
    larger,
    largest,
    load,
    plus,
    popcounts,
    raised,
    splat,
    store,
    total,
    without,
)
from goscl_gui.kernels.search.frame_layout import (
    CHILDREN,
    COLUMN,
    DEGREE,
    LENGTH,
    NAME,
    OPEN,
    STRIDE,
    WORDS,
    WORK,
    lists_of,
)

# Up to this many one-word columns, comparing all pairs without a branch is quickest.
FEW_COLUMNS = 24
# From this many columns on, it pays to find the equal ones by hashing.
MANY_COLUMNS = 72
SKETCH_WORDS = 4
LOWER_HALF = 0xFFFFFFFF
_CYCLES_PER_WORD = 3


@inlined
def _compare_few(frame: Pointer, first: int, names: Pointer) -> None:
    _, keys, _, children, body = lists_of(frame)
    count = frame[OPEN]
    nothing = splat(0)
    found = degree = 0
    for block in range(0, count, LANES):
        places = plus(lane_numbers(), splat(block))
        own = load(body, block)
        blocked = nothing
        dropped = nothing
        sums = splat(frame[NAME])
        for y in range(count):
            inside = equal(without(own, splat(body[y])), nothing)
            alike = equal(own, splat(body[y]))
            blocked = either(blocked, both(inside, greater(places, splat(y))))
            dropped = either(dropped, without(inside, alike))
            sums = plus(sums, both(alike, splat(keys[y])))
        free = without(greater(splat(count), places), blocked)
        found += append(ahead(children, found), places, bitmask(both(free, greater(places, splat(first - 1)))))
        degree += append(ahead(names, degree), sums, bitmask(without(free, dropped)))
    frame[CHILDREN] = found
    frame[DEGREE] = degree
    frame[WORK] += count * count // 4


@inlined
def _sketch(frame: Pointer) -> None:
    # Four words for each column that rule out most inclusions at once, and decide them if there are no more.
    # Two samples tell dense columns apart, and the unions of the even and of the odd words sparse ones.
    body = lists_of(frame)[4]
    sketches = ahead(frame, frame[LENGTH])
    stride = frame[STRIDE]
    words = frame[WORDS]
    middle = 1 if words <= SKETCH_WORDS else words >> 1
    for block in range(0, frame[OPEN], LANES):
        store(sketches, block, load(body, block))
        store(sketches, stride + block, load(body, middle * stride + block))
        union = splat(0)
        other = splat(0)
        for w in range(2, words):
            union, other = other, either(union, load(body, w * stride + block))
        store(sketches, 2 * stride + block, union)
        store(sketches, 3 * stride + block, other)


@inlined
def _within(
    body: Pointer, sketches: Pointer, stride: int, words: int, block: int, y: int, asked: Any
) -> tuple[Any, int]:
    # Of the lanes asked about, those whose columns lie within column y; and the cycles spent past the sketches.
    nothing = outside = splat(0)
    cycles = 0
    if words == 1:
        return both(asked, equal(without(load(body, block), splat(body[y])), nothing)), cycles
    for k in range(SKETCH_WORDS):
        outside = either(outside, without(load(sketches, k * stride + block), splat(sketches[k * stride + y])))
    if words > SKETCH_WORDS and bitmask(both(asked, equal(outside, nothing))):
        for w in range(1, words):
            outside = either(outside, without(load(body, w * stride + block), splat(body[w * stride + y])))
            cycles += _CYCLES_PER_WORD
            if w & 15 == 0 and bitmask(both(asked, equal(outside, nothing))) == 0:
                break
    return both(asked, equal(outside, nothing)), cycles


@inlined
def _list_children(frame: Pointer, first: int, words: int, allowance: Pointer) -> None:
    _, _, counts, children, body = lists_of(frame)
    count = frame[OPEN]
    stride = frame[STRIDE]
    sketches = ahead(frame, frame[LENGTH])
    found = 0
    work = frame[WORK] + (count - first + LANES) * count * min(words, SKETCH_WORDS) // 8
    for block in range(first, count, LANES):
        if must_stop(allowance, work):
            break
        places = plus(lane_numbers(), splat(block))
        real = greater(splat(count), places)
        sizes = load(counts, block)
        blocked = splat(0)
        for y in range(min(count, block + LANES) - 1):
            asked = greater(places, splat(y))
            if words > SKETCH_WORDS:
                asked = without(both(asked, real), either(blocked, greater(sizes, splat(counts[y]))))
            inside, cycles = _within(body, sketches, stride, words, block, y, asked)
            blocked = either(blocked, inside)
            work += cycles
        found += append(ahead(children, found), places, bitmask(without(real, blocked)))
    frame[CHILDREN] = found
    frame[WORK] = work


@inlined
def _name_covers(frame: Pointer, words: int, names: Pointer, allowance: Pointer) -> None:
    # The largest column left gives a cover, and takes all that lie within it out of the running. A column's
    # rank is its size above its place from the end; 0 once it is out, and −1 once it has given a cover.
    _, keys, counts, _, body = lists_of(frame)
    count = frame[OPEN]
    stride = frame[STRIDE]
    sketches = ahead(frame, frame[LENGTH])
    ranks = ahead(sketches, SKETCH_WORDS * stride)
    nothing = splat(0)
    best = nothing
    for block in range(0, count, LANES):
        places = plus(lane_numbers(), splat(block))
        sizes = popcounts(load(body, block)) if words == 1 else load(counts, block)
        best = larger(
            best,
            store(
                ranks,
                block,
                both(greater(splat(count), places), plus(raised(sizes), without(splat(LOWER_HALF), places))),
            ),
        )
    degree = 0
    leader = largest(best)
    work = frame[WORK]
    while leader:
        work += 20 + count * min(words, SKETCH_WORDS) // 2
        if must_stop(allowance, work):
            break
        y = ~leader & LOWER_HALF
        as_large = splat((leader & ~LOWER_HALF) - 1)
        best = sums = nothing
        for block in range(0, count, LANES):
            rank = load(ranks, block)
            itself = equal(rank, splat(leader))
            asked = without(greater(rank, nothing), itself)
            inside, cycles = _within(body, sketches, stride, words, block, y, asked)
            inside = either(itself, inside)
            work += cycles
            sums = plus(sums, both(both(inside, greater(rank, as_large)), load(keys, block)))
            best = larger(best, store(ranks, block, either(without(rank, inside), itself)))
        names[y], leader = frame[NAME] + total(sums), largest(best)
    # Covers are listed in the order of their first columns, as every other kind of node lists them.
    for block in range(0, count, LANES):
        degree += append(ahead(names, degree), load(names, block), bitmask(load(ranks, block)))
    frame[DEGREE] = degree
    frame[WORK] = work


@subroutine
def _merge_equal(frame: Pointer) -> int:
    # Equal columns stay equal below, so the first stands for all. Returns how many precede the generator.
    ids, keys, counts, sources, body = lists_of(frame)
    count = frame[OPEN]
    stride = frame[STRIDE]
    words = frame[WORDS]
    codes = ahead(frame, frame[LENGTH])
    slots = halves(ahead(codes, stride))
    slot_count = 8 * count
    for slot in range(slot_count):
        slots[slot] = -1
    for block in range(0, count, LANES):
        code = splat(0)
        for w in range(words):
            code = plus(plus(code, plus(code, code)), load(body, w * stride + block))
        store(codes, block, code)
    kept = first = 0
    for x in range(count):
        slot = slot_of((codes[x] ^ codes[x] >> 32) * SCRAMBLE, slot_count)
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
    for w in range(words if kept < count else 0):
        for x in range(kept):
            body[w * stride + x] = body[w * stride + sources[x]]
    frame[OPEN] = kept
    frame[WORK] += (10 + words) * count
    return first


@subroutine
def decide_columns(frame: Pointer, first: int, covers: bool, names: Pointer, allowance: Pointer) -> None:
    """List a packed frame's children and name its covers. Columns from `first` on follow its generator.

    The arena must have five times its stride free after the frame. If the allowance ends, both lists are void.
    """
    if frame[OPEN] >= MANY_COLUMNS:
        first = _merge_equal(frame)
    frame[DEGREE] = 0
    if frame[WORDS] > 1:
        _sketch(frame)
        _list_children(frame, first, frame[WORDS], allowance)
        if covers:
            _name_covers(frame, frame[WORDS], names, allowance)
    elif covers and frame[OPEN] <= FEW_COLUMNS:
        _compare_few(frame, first, names)
    else:
        _list_children(frame, first, 1, allowance)
        if covers:
            _name_covers(frame, 1, names, allowance)
