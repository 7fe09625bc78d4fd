"""Comparing the columns of a packed frame, eight at a time, to find its children and its covers.

A *column* is a bit of the context, and lies *within* another if that one has all its rows. A column after the
generator gives a child unless it lies within an earlier one, which is Close-by-One's test. A group of equal columns
gives a cover unless it lies within another column, which is the test of LOA (Limited Object Access, by Demko and
Bertet).
"""

from typing import Any

from goscl_gui.kernels.jit.allowance import must_stop
from goscl_gui.kernels.jit.decorators import inlined, subroutine
from goscl_gui.kernels.jit.intrinsics import (
    LOWER_HALF,
    Pointer,
    ahead,
    highest_bit,
    lowest_bit,
    shift_down,
    words_for,
)
from goscl_gui.kernels.jit.simd import (
    LANES,
    append,
    before,
    bitmask,
    both,
    either,
    equal,
    lane_numbers,
    larger_halves,
    load,
    plus,
    popcounts,
    raised,
    splat,
    store,
    without,
)
from goscl_gui.kernels.search.equal_columns import merge_equal
from goscl_gui.kernels.search.frame_layout import (
    CHILDREN,
    DEGREE,
    HASH,
    HEIGHT,
    LENGTH,
    OPEN,
    STRIDE,
    WORDS,
    WORK,
    body_of,
    packed_lists,
)

# Up to this many one-word columns and one more for each row, comparing all pairs without a branch is quickest.
# Fewer rows give fewer covers, and the other way takes a pass for each cover.
_FEW_COLUMNS = 22
_MOST_PAIRED_COLUMNS = 40
# From this many columns on, it pays to find the equal ones by hashing.
_MANY_COLUMNS = 72
_SKETCH_WORDS = 4
SPARE_LISTS = 5
"""The scratch that is needed after a frame, in lists of its stride: for merging, for the sketches or for the ranks."""
_WORDS_BETWEEN_LOOKS = 16
"""A long comparison looks this often whether it is decided."""
_ALL_LANES = (1 << LANES) - 1
# How one column may be related to another: it lies within that one, or that one lies within it.
_WITHIN = 0
_AROUND = 1

# Rough costs, in processor cycles.
_CYCLES_PER_WORD = 3
_PAIRS_PER_CYCLE = 4
_CYCLES_PER_COVER = 20
_SKETCH_WORDS_PER_CYCLE = 2


@inlined
def _sketch(frame: Pointer) -> None:
    # Four words for each column that rule out most inclusions at once, and decide them if there are no more.
    # Two samples tell dense columns apart, and the unions of the even and of the odd words sparse ones.
    # The first sample is the body's first line, which needs no copy.
    body = body_of(frame)
    sketches = ahead(frame, frame[LENGTH])
    stride = frame[STRIDE]
    words = frame[WORDS]
    middle = 1 if words <= _SKETCH_WORDS else words >> 1
    for block in range(0, frame[OPEN], LANES):
        union = splat(0)
        other = splat(0)
        for w in range(2, words):
            # The two unions take turns.
            grown = either(union, load(body, w * stride + block))
            union = other
            other = grown
        store(sketches, block, union)
        store(sketches, stride + block, other)
        store(sketches, 2 * stride + block, load(body, middle * stride + block))


@inlined
def _stray_rows(line: Pointer, block: int, y: int, relation: int) -> Any:
    # The rows of one line that keep each column of a block from being in that relation to column y.
    if relation == _WITHIN:
        return without(load(line, block), splat(line[y]))
    return without(splat(line[y]), load(line, block))


@inlined
def _related(frame: Pointer, words: int, start: int, end: int, y: int, relation: int, asked: int) -> tuple[int, int]:
    # Of up to 64 columns, flag those that are asked about and in that relation to column y. Also return the cycles
    # that this took past the sketches.
    body = body_of(frame)
    stride = frame[STRIDE]
    sketches = ahead(frame, frame[LENGTH])
    nothing = splat(0)
    found = cycles = 0
    for block in range(start, end, LANES):
        stray = _stray_rows(body, block, y, relation)
        if words > 1:
            for k in range(_SKETCH_WORDS - 1):
                stray = either(stray, _stray_rows(ahead(sketches, k * stride), block, y, relation))
        found |= bitmask(equal(stray, nothing)) << (block & 63)
    found &= asked
    unsure = found if words > _SKETCH_WORDS else 0
    while unsure:
        offset = lowest_bit(unsure) & -LANES
        unsure &= ~(_ALL_LANES << offset)
        stray = nothing
        for w in range(1, words):
            stray = either(stray, _stray_rows(ahead(body, w * stride), start + offset, y, relation))
            cycles += _CYCLES_PER_WORD
            if w % _WORDS_BETWEEN_LOOKS == 0 and (bitmask(equal(stray, nothing)) << offset) & found == 0:
                break
        found &= ~((bitmask(equal(stray, nothing)) ^ _ALL_LANES) << offset)
    return found, cycles


@inlined
def _first_places(count: int) -> int:
    # Flag the first places of a word: at least one, and at most all 64.
    return shift_down(-1, 64 - min(count, 64))


@inlined
def _rank(body: Pointer, block: int) -> Any:
    # A column's rank has its size in the upper half and its place, inverted, in the lower half.
    sizes = popcounts(load(body, block))
    return plus(raised(sizes), without(splat(LOWER_HALF), plus(lane_numbers(), splat(block))))


@inlined
def _compare_few(frame: Pointer, first: int, hashes: Pointer) -> None:
    # Each column is held against all, and meets itself too. Of those that it lies within, `best` gets the greatest size
    # and the first place. If that place is its own, it may give a child; if the size is too, it gives a cover.
    _, keys, _, children, body = packed_lists(frame)
    count = frame[OPEN]
    ranks = ahead(frame, frame[LENGTH])
    for block in range(0, count, LANES):
        store(ranks, block, _rank(body, block))
    found = degree = 0
    for block in range(0, count, LANES):
        rows = load(body, block)
        best = splat(0)
        sums = splat(frame[HASH])
        for y in range(count):
            inside = equal(without(rows, splat(body[y])), splat(0))
            best = larger_halves(best, both(inside, splat(ranks[y])))
            sums = plus(sums, both(inside, splat(keys[y])))
        own = load(ranks, block)
        real = before(block, count)
        is_first = both(equal(raised(best), raised(own)), without(real, before(block, first)))
        found += append(ahead(children, found), plus(lane_numbers(), splat(block)), bitmask(is_first))
        degree += append(ahead(hashes, degree), sums, bitmask(both(equal(best, own), real)))
    frame[CHILDREN] = found
    frame[DEGREE] = degree
    frame[WORK] += count * count // _PAIRS_PER_CYCLE


@inlined
def _list_children(frame: Pointer, first: int, words: int, allowance: Pointer) -> None:
    _, _, _, children, _ = packed_lists(frame)
    count = frame[OPEN]
    found = 0
    work = frame[WORK] + (count - first + LANES) * count * min(words, _SKETCH_WORDS) // LANES
    for x in range(first, count):
        if must_stop(allowance, work):
            break
        around = 0
        for start in range(0, x, 64):
            around, cycles = _related(frame, words, start, min(start + 64, x), x, _AROUND, _first_places(x - start))
            work += cycles
            if around:
                break
        children[found] = x
        found += around == 0
    frame[CHILDREN] = found
    frame[WORK] = work


@inlined
def _as_large(frame: Pointer, words: int, start: int, end: int, y: int) -> int:
    # Flag columns so that one within column y is flagged just if it equals it.
    _, _, counts, _, body = packed_lists(frame)
    sizes = body if words == 1 else counts
    found = 0
    for block in range(start, end, LANES):
        found |= bitmask(equal(load(sizes, block), splat(sizes[y]))) << (block & 63)
    return found


@inlined
def _gather_keys(keys: Pointer, leader: int, start: int, twins: int) -> int:
    # Of a column and its flagged twins, return the first, which takes over all their keys. That holds in every node
    # below too, since equal columns stay equal.
    while twins:
        twin = start + lowest_bit(twins)
        twins &= twins - 1
        other = max(leader, twin)
        leader = min(leader, twin)
        keys[leader] += keys[other]
        keys[other] = 0
    return leader


@inlined
def _hash_covers(frame: Pointer, words: int, are_distinct: bool, hashes: Pointer, allowance: Pointer) -> None:
    # Each column that is still in the running takes all that lie within it out. Those that are left give the covers.
    # The last go first: they are the most frequent in the table, and mostly here too, so few others get their turn.
    _, keys, _, children, _ = packed_lists(frame)
    count = frame[OPEN]
    # The list of children is not filled yet, and is lent out for the bit set of the columns in the running.
    running = children
    for start in range(0, count, 64):
        running[start >> 6] = _first_places(count - start)
    work = frame[WORK]
    for part in range(words_for(count) - 1, -1, -1):
        waiting = running[part]
        while waiting:
            work += _CYCLES_PER_COVER + count * min(words, _SKETCH_WORDS) // _SKETCH_WORDS_PER_CYCLE
            if must_stop(allowance, work):
                frame[WORK] = work
                return
            y = leader = part << 6 | highest_bit(waiting)
            waiting ^= 1 << (y & 63)
            running[part] ^= 1 << (y & 63)
            for start in range(0, count, 64):
                end = min(start + 64, count)
                inside, cycles = _related(frame, words, start, end, y, _WITHIN, running[start >> 6])
                work += cycles
                running[start >> 6] ^= inside
                if not are_distinct:
                    leader = _gather_keys(keys, leader, start, inside & _as_large(frame, words, start, end, y))
            waiting &= running[part]
            running[leader >> 6] |= 1 << (leader & 63)
    degree = 0
    for w in range(words_for(count)):
        leaders = running[w]
        while leaders:
            hashes[degree] = frame[HASH] + keys[w << 6 | lowest_bit(leaders)]
            leaders &= leaders - 1
            degree += 1
    frame[DEGREE] = degree
    frame[WORK] = work


@subroutine
def decide_columns(frame: Pointer, first: int, covers: bool, hashes: Pointer, allowance: Pointer) -> None:
    """List a packed frame's children and the hashes of its covers. Columns from `first` on follow its generator.

    The arena must have SPARE_LISTS times its stride free after the frame. If the allowance ends, both lists are void.
    """
    are_distinct = frame[OPEN] >= _MANY_COLUMNS
    if are_distinct:
        first = merge_equal(frame)
    frame[DEGREE] = 0
    if frame[WORDS] > 1:
        _sketch(frame)
        if covers:
            _hash_covers(frame, frame[WORDS], are_distinct, hashes, allowance)
        _list_children(frame, first, frame[WORDS], allowance)
    elif covers and frame[OPEN] <= min(_FEW_COLUMNS + frame[HEIGHT], _MOST_PAIRED_COLUMNS):
        _compare_few(frame, first, hashes)
    else:
        if covers:
            _hash_covers(frame, 1, are_distinct, hashes, allowance)
        _list_children(frame, first, 1, allowance)
