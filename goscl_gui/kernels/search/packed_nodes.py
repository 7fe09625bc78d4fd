"""Nodes of the search whose columns are bit sets, re-packed down to each node's own rows.

A *column* is a bit of the context. A child's columns are its parent's, ANDed with the one that generates it, as in
Zaki's Eclat. Each `_narrow` function fills in the child's frame up to its lists of children and covers, and returns how
many of its open columns precede the generator.
"""

from goscl_gui.kernels.jit.decorators import inlined, subroutine
from goscl_gui.kernels.jit.intrinsics import (
    Pointer,
    ahead,
    extract,
    extraction,
    pointer,
    popcount,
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
    greater,
    lane_numbers,
    load,
    plus,
    popcounts,
    splat,
    store,
    total,
    without,
)
from goscl_gui.kernels.search.column_comparison import decide_columns
from goscl_gui.kernels.search.few_rows import FEW_ROWS, finish_few_rows
from goscl_gui.kernels.search.frame_layout import (
    CHILDREN,
    COLUMN,
    DEGREE,
    HASH,
    HEIGHT,
    OPEN,
    PLANES,
    STRIDE,
    SUPPORT,
    WORDS,
    WORK,
    body_of,
    packed_lists,
    shape_packed,
    stride_for,
)
from goscl_gui.kernels.search.sparse_nodes import Scratch

_LEAST_FILL = 0.85
"""While a child's rows would still fill this share of its parent's words, re-packing them does not pay."""
_LARGE_BODY = 1 << 15
"""A body of so many words is too large for the processor's nearest caches."""
_LONG_LINE = 4 * LANES
_NO_PLANE = -1

# Rough costs, in processor cycles.
_CYCLES_FOR_ONE_WORD = 100
_CYCLES_FOR_MANY_WORDS = 150
_CYCLES_PER_COLUMN = 2
_WORDS_COUNTED_PER_CYCLE = 4
_CYCLES_TO_COPY_LINE = 4
_WORDS_COPIED_PER_CYCLE = 2
_CYCLES_TO_REPACK_LINE = 10
_CYCLES_TO_REPACK_WORD = 2


@inlined
def _measure_word(parent: Pointer, x: int, frame: Pointer) -> None:
    # Fill in the support and the sizes.
    old_body = body_of(parent)
    extent = old_body[x]
    old_planes = ahead(old_body, parent[STRIDE])
    plane_count = parent[PLANES]
    while plane_count and old_planes[plane_count - 1] & extent == 0:
        plane_count -= 1
    support = frame[HEIGHT] = popcount(extent)
    for p in range(plane_count):
        support += popcount(extent & old_planes[p]) << p
    frame[SUPPORT] = support
    shape_packed(frame, stride_for(parent[OPEN]), 1, plane_count)
    frame[WORK] = _CYCLES_FOR_ONE_WORD + _CYCLES_PER_COLUMN * parent[OPEN]


@inlined
def _may_have_children(parent: Pointer, x: int) -> bool:
    # It has none unless a later column stays open.
    old_body = body_of(parent)
    rows = splat(old_body[x])
    wanted = nothing = splat(0)
    for block in range(x + 1, parent[OPEN], LANES):
        words = both(load(old_body, block), rows)
        wanted = either(wanted, without(before(block, parent[OPEN]), either(equal(words, nothing), equal(words, rows))))
    return bitmask(wanted) != 0


@inlined
def _narrow_word(parent: Pointer, x: int, frame: Pointer, least: int) -> int:
    # The rows keep their places in the one word, so nothing is re-packed.
    old_ids, old_keys, _, _, old_body = packed_lists(parent)
    ids, keys, _, _, body = packed_lists(frame)
    count = parent[OPEN]
    old_planes = ahead(old_body, parent[STRIDE])
    plane_count = frame[PLANES]
    rows = splat(old_body[x])
    nothing = splat(0)
    for p in range(plane_count):
        body[frame[STRIDE] + p] = old_planes[p]
    closing = nothing
    kept = 0
    first = 0
    for block in range(0, count, LANES):
        words = both(load(old_body, block), rows)
        real = before(block, count)
        full = both(real, equal(words, rows))
        lacking = equal(words, nothing)
        if least > 1:
            # The weights beyond 1 add up by Horner's rule, from the highest plane down.
            weights = nothing
            for p in range(plane_count - 1, -1, -1):
                weights = plus(plus(weights, weights), popcounts(both(words, splat(old_planes[p]))))
            lacking = greater(splat(least), plus(weights, popcounts(words)))
        closing = plus(closing, both(full, load(old_keys, block)))
        chosen = bitmask(without(real, either(full, lacking)))
        first += popcount(chosen & bitmask(before(block, x)))
        append(ahead(ids, kept), load(old_ids, block), chosen)
        append(ahead(keys, kept), load(old_keys, block), chosen)
        kept += append(ahead(body, kept), words, chosen)
    frame[HASH] = parent[HASH] + total(closing)
    frame[OPEN] = kept
    return first


@subroutine
def _count_within(parent: Pointer, x: int, plane: int, counts: Pointer) -> None:
    # Count each column's rows within column x, and within a plane of weights unless that is _NO_PLANE.
    body = body_of(parent)
    stride = parent[STRIDE]
    words = parent[WORDS]
    planes = ahead(body, words * stride)
    while plane != _NO_PLANE and words and planes[(words - 1) * parent[PLANES] + plane] == 0:
        words -= 1
    if words * stride >= _LARGE_BODY and stride > _LONG_LINE:
        # Line by line, memory is read in order, and the lines that have no row of column x are not read at all.
        for block in range(0, parent[OPEN], LANES):
            store(counts, block, splat(0))
        for w in range(words):
            mask = body[w * stride + x] & (planes[w * parent[PLANES] + plane] if plane != _NO_PLANE else -1)
            if mask == 0:
                continue
            for block in range(0, parent[OPEN], LANES):
                shared = both(load(body, w * stride + block), splat(mask))
                store(counts, block, plus(load(counts, block), popcounts(shared)))
        return
    for block in range(0, parent[OPEN], LANES):
        sums = splat(0)
        for w in range(words):
            mask = body[w * stride + x] & (planes[w * parent[PLANES] + plane] if plane != _NO_PLANE else -1)
            sums = plus(sums, popcounts(both(load(body, w * stride + block), splat(mask))))
        store(counts, block, sums)


@subroutine
def _repack(parent: Pointer, x: int, frame: Pointer, chosen: Pointer) -> None:
    # Squeeze the chosen columns of the parent, and its planes, down to the rows of column x.
    old_body = body_of(parent)
    body = body_of(frame)
    old_stride = parent[STRIDE]
    stride = frame[STRIDE]
    count = frame[OPEN]
    plane_count = frame[PLANES]
    old_planes = ahead(old_body, parent[WORDS] * old_stride)
    planes = ahead(body, frame[WORDS] * stride)
    for c in range(count):
        body[c] = 0
    for p in range(plane_count):
        planes[p] = 0
    filled = 0
    for w in range(parent[WORDS]):
        source = ahead(old_body, w * old_stride)
        source_planes = ahead(old_planes, w * parent[PLANES])
        mask = source[x]
        if mask == 0:
            continue
        plan = extraction(mask)
        shift = filled & 63
        target = ahead(body, (filled >> 6) * stride)
        target_planes = ahead(planes, (filled >> 6) * plane_count)
        filled += popcount(mask)
        if shift + popcount(mask) >= 64 and filled >> 6 < frame[WORDS]:
            # What does not fit begins the next line. Two shifts, since one of 64 places is undefined.
            for c in range(count):
                word = extract(source[chosen[c]], plan)
                target[c] |= word << shift
                target[stride + c] = shift_down(shift_down(word, 1), 63 - shift)
            for p in range(plane_count):
                word = extract(source_planes[p], plan)
                target_planes[p] |= word << shift
                target_planes[plane_count + p] = shift_down(shift_down(word, 1), 63 - shift)
        else:
            for c in range(count):
                target[c] |= extract(source[chosen[c]], plan) << shift
            for p in range(plane_count):
                target_planes[p] |= extract(source_planes[p], plan) << shift


@subroutine
def _narrow_words(parent: Pointer, x: int, frame: Pointer, least: int, covers: bool) -> int:
    old_ids, old_keys, old_counts, _, old_body = packed_lists(parent)
    count = parent[OPEN]
    height = old_counts[x]
    old_words = parent[WORDS]
    old_planes = ahead(old_body, old_words * parent[STRIDE])
    support = height
    plane_count = 0
    for p in range(parent[PLANES]):
        heavy = 0
        for w in range(old_words):
            heavy += popcount(old_body[w * parent[STRIDE] + x] & old_planes[w * parent[PLANES] + p])
        support += heavy << p
        plane_count = p + 1 if heavy else plane_count
    frame[SUPPORT] = support
    frame[HEIGHT] = height
    frame[OPEN] = 0
    frame[WORK] = _CYCLES_FOR_MANY_WORDS + old_words
    in_place = words_for(height) >= _LEAST_FILL * old_words
    shape_packed(frame, stride_for(count), old_words if in_place else words_for(height), plane_count)
    if x == count - 1 and not covers:
        return 0

    # Two lists are not filled yet, and are lent out as scratch. No entry is overwritten before it has been read.
    ids, keys, counts, children, body = packed_lists(frame)
    counts_in_plane = keys
    supports = children
    places_in_parent = children
    _count_within(parent, x, _NO_PLANE, counts)
    for c in range(count):
        supports[c] = counts[c]
    if least > 1:
        for p in range(plane_count):
            _count_within(parent, x, p, counts_in_plane)
            for c in range(count):
                supports[c] += counts_in_plane[c] << p
    closing = splat(0)
    kept = 0
    first = 0
    old_stride = parent[STRIDE]
    stride = frame[STRIDE]
    for block in range(0, count, LANES):
        rows = load(counts, block)
        real = before(block, count)
        full = both(real, equal(rows, splat(height)))
        closing = plus(closing, both(full, load(old_keys, block)))
        opened = bitmask(without(real, either(full, greater(splat(least), load(supports, block)))))
        first += popcount(opened & bitmask(before(block, x)))
        append(ahead(ids, kept), load(old_ids, block), opened)
        append(ahead(keys, kept), load(old_keys, block), opened)
        append(ahead(counts, kept), rows, opened)
        if in_place:
            for w in range(old_words):
                line = ahead(old_body, w * old_stride)
                append(ahead(body, w * stride + kept), both(load(line, block), splat(line[x])), opened)
        kept += append(ahead(places_in_parent, kept), plus(lane_numbers(), splat(block)), opened)
    frame[WORK] += count * (_CYCLES_PER_COLUMN + old_words // _WORDS_COUNTED_PER_CYCLE)
    if first == kept and not covers:
        return 0
    frame[HASH] = parent[HASH] + total(closing)
    frame[OPEN] = kept
    if in_place:
        frame[WORK] += (_CYCLES_TO_COPY_LINE + count // _WORDS_COPIED_PER_CYCLE) * old_words
        for w in range(old_words):
            for p in range(plane_count):
                body[old_words * stride + w * plane_count + p] = old_planes[w * parent[PLANES] + p]
    elif kept:
        frame[WORK] += (_CYCLES_TO_REPACK_LINE + _CYCLES_TO_REPACK_WORD * kept) * min(old_words, height)
        _repack(parent, x, frame, places_in_parent)
    return first


@inlined
def enter_packed(
    parent: Pointer, x: int, frame: Pointer, least: int, covers: bool, hashes: Pointer, scratch: Scratch
) -> None:
    """Make the frame of the child that the column at place x generates. It needs twice the parent's length of room."""
    ids, _, _, _, _ = packed_lists(parent)
    frame[COLUMN] = ids[x]
    frame[CHILDREN] = frame[DEGREE] = frame[OPEN] = 0
    if parent[WORDS] == 1:
        _measure_word(parent, x, frame)
        if not covers and not _may_have_children(parent, x):
            return
        if frame[HEIGHT] <= FEW_ROWS and least == 1:
            finish_few_rows(parent, x, frame, hashes, pointer(scratch.pattern_tables))
            return
        first = _narrow_word(parent, x, frame, least)
    else:
        first = _narrow_words(parent, x, frame, least, covers)
    if frame[OPEN]:
        decide_columns(frame, first, covers, hashes, pointer(scratch.allowance))
