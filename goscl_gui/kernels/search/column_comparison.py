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
    lowest_bit,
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
    greater,
    lane_numbers,
    larger,
    larger_halves,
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
SPARE_LISTS = _SKETCH_WORDS + 1
"""The scratch that is needed after a frame, in lists of its stride: the sketches and the ranks."""
_WORDS_BETWEEN_LOOKS = 16
"""A long comparison looks this often whether it is decided. A power of two."""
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
    body = body_of(frame)
    sketches = ahead(frame, frame[LENGTH])
    stride = frame[STRIDE]
    words = frame[WORDS]
    middle = 1 if words <= _SKETCH_WORDS else words >> 1
    for block in range(0, frame[OPEN], LANES):
        store(sketches, block, load(body, block))
        store(sketches, stride + block, load(body, middle * stride + block))
        union = splat(0)
        other = splat(0)
        for w in range(2, words):
            # The two unions take turns.
            grown = either(union, load(body, w * stride + block))
            union = other
            other = grown
        store(sketches, 2 * stride + block, union)
        store(sketches, 3 * stride + block, other)


@inlined
def _stray_rows(line: Pointer, block: int, y: int, relation: int) -> Any:
    # The rows of one line that keep each column of a block from being in that relation to column y.
    if relation == _WITHIN:
        return without(load(line, block), splat(line[y]))
    return without(splat(line[y]), load(line, block))


@inlined
def _related(
    body: Pointer, sketches: Pointer, stride: int, words: int, block: int, y: int, relation: int, asked: Any
) -> tuple[Any, int]:
    # Of the lanes asked about, those whose columns are in that relation to column y; and the cycles past the sketches.
    nothing = stray = splat(0)
    cycles = 0
    if words == 1:
        return both(asked, equal(_stray_rows(body, block, y, relation), nothing)), cycles
    for k in range(_SKETCH_WORDS):
        stray = either(stray, _stray_rows(ahead(sketches, k * stride), block, y, relation))
    if words > _SKETCH_WORDS and bitmask(both(asked, equal(stray, nothing))):
        for w in range(1, words):
            stray = either(stray, _stray_rows(ahead(body, w * stride), block, y, relation))
            cycles += _CYCLES_PER_WORD
            if w & (_WORDS_BETWEEN_LOOKS - 1) == 0 and bitmask(both(asked, equal(stray, nothing))) == 0:
                break
    return both(asked, equal(stray, nothing)), cycles


@inlined
def _rank(frame: Pointer, words: int, block: int) -> Any:
    # A column's rank has its size in the upper half and its place, inverted, in the lower half.
    _, _, counts, _, body = packed_lists(frame)
    sizes = popcounts(load(body, block)) if words == 1 else load(counts, block)
    return plus(raised(sizes), without(splat(LOWER_HALF), plus(lane_numbers(), splat(block))))


@inlined
def _compare_few(frame: Pointer, first: int, hashes: Pointer) -> None:
    # Each column is held against all, and meets itself too. Of those that it lies within, `best` gets the greatest size
    # and the first place. If that place is its own, it may give a child; if the size is too, it gives a cover.
    _, keys, _, children, body = packed_lists(frame)
    count = frame[OPEN]
    ranks = ahead(frame, frame[LENGTH])
    for block in range(0, count, LANES):
        store(ranks, block, _rank(frame, 1, block))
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
    _, _, counts, children, body = packed_lists(frame)
    count = frame[OPEN]
    stride = frame[STRIDE]
    sketches = ahead(frame, frame[LENGTH])
    found = 0
    work = frame[WORK] + (count - first + LANES) * count * min(words, _SKETCH_WORDS) // LANES
    for x in range(first, count):
        if must_stop(allowance, work):
            break
        # The block that has x comes first, since only a part of it is earlier.
        last = x & -LANES
        blocked, cycles = _related(body, sketches, stride, words, last, x, _AROUND, before(last, x))
        work += cycles
        for block in range(0, last, LANES):
            asked = splat(-1)
            if words > _SKETCH_WORDS:
                if bitmask(blocked):
                    break
                asked = greater(load(counts, block), splat(counts[x] - 1))
            around, cycles = _related(body, sketches, stride, words, block, x, _AROUND, asked)
            blocked = either(blocked, around)
            work += cycles
        children[found] = x
        found += bitmask(blocked) == 0
    frame[CHILDREN] = found
    frame[WORK] = work


@inlined
def _hash_covers(frame: Pointer, words: int, hashes: Pointer, allowance: Pointer) -> None:
    # The largest column left gives a cover, and takes all that lie within it out of the running.
    # The greatest rank is that of the first of the largest. It becomes 0 once the column is out.
    _, keys, _, children, body = packed_lists(frame)
    count = frame[OPEN]
    stride = frame[STRIDE]
    sketches = ahead(frame, frame[LENGTH])
    ranks = ahead(sketches, _SKETCH_WORDS * stride)
    # The list of children is not filled yet, and is lent out for the bit set of the columns that give a cover.
    has_led = children
    nothing = splat(0)
    best = nothing
    for block in range(0, count, LANES):
        rank = both(before(block, count), _rank(frame, words, block))
        store(ranks, block, rank)
        has_led[block >> 6] = 0
        best = larger(best, rank)
    degree = 0
    leader = largest(best)
    work = frame[WORK]
    while leader:
        work += _CYCLES_PER_COVER + count * min(words, _SKETCH_WORDS) // _SKETCH_WORDS_PER_CYCLE
        if must_stop(allowance, work):
            break
        y = ~leader & LOWER_HALF
        # A column within the leader and as large is equal to it, and joins its cover.
        as_large = splat((leader & ~LOWER_HALF) - 1)
        best = sums = nothing
        for block in range(0, count, LANES):
            rank = load(ranks, block)
            if words > _SKETCH_WORDS:
                # Sketches do not decide, so no long comparison is begun for the leader or for a column that is out.
                itself = equal(rank, splat(leader))
                asked = without(greater(rank, nothing), itself)
                inside, cycles = _related(body, sketches, stride, words, block, y, _WITHIN, asked)
                inside = either(itself, inside)
                work += cycles
            else:
                inside, _ = _related(body, sketches, stride, words, block, y, _WITHIN, splat(-1))
            sums = plus(sums, both(both(inside, greater(rank, as_large)), load(keys, block)))
            rank = without(rank, inside)
            store(ranks, block, rank)
            best = larger(best, rank)
        hashes[y] = frame[HASH] + total(sums)
        has_led[y >> 6] |= 1 << (y & 63)
        leader = largest(best)
    # Covers are listed in the order of their first columns, as every other kind of node lists them.
    for w in range(words_for(count)):
        leaders = has_led[w]
        while leaders:
            hashes[degree] = hashes[w << 6 | lowest_bit(leaders)]
            leaders &= leaders - 1
            degree += 1
    frame[DEGREE] = degree
    frame[WORK] = work


@subroutine
def decide_columns(frame: Pointer, first: int, covers: bool, hashes: Pointer, allowance: Pointer) -> None:
    """List a packed frame's children and the hashes of its covers. Columns from `first` on follow its generator.

    The arena must have SPARE_LISTS times its stride free after the frame. If the allowance ends, both lists are void.
    """
    if frame[OPEN] >= _MANY_COLUMNS:
        first = merge_equal(frame)
    frame[DEGREE] = 0
    if frame[WORDS] > 1:
        _sketch(frame)
        if covers:
            _hash_covers(frame, frame[WORDS], hashes, allowance)
        _list_children(frame, first, frame[WORDS], allowance)
    elif covers and frame[OPEN] <= min(_FEW_COLUMNS + frame[HEIGHT], _MOST_PAIRED_COLUMNS):
        _compare_few(frame, first, hashes)
    else:
        if covers:
            _hash_covers(frame, 1, hashes, allowance)
        _list_children(frame, first, 1, allowance)
