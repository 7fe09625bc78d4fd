"""Nodes of the search whose columns are bit sets, re-packed down to each node's own rows."""

from goscl_gui.kernels.compiling import inlined, lean_subroutine
from goscl_gui.kernels.frames import (
    CHILDREN,
    COLUMN,
    DEGREE,
    HEIGHT,
    LENGTH,
    NAME,
    OPEN,
    PLANES,
    STRIDE,
    SUPPORT,
    WORDS,
    WORK,
    lists_of,
    shape_packed,
    stride_for,
)
from goscl_gui.kernels.lanes import (
    LANES,
    append,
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
    without,
)
from goscl_gui.kernels.machine import (
    SCRAMBLE,
    Pointer,
    ahead,
    extract,
    extraction,
    popcount,
    shift_down,
    slot_of,
)

# From this many one-word columns on, finding the equal ones by hashing costs less than comparing them.
MANY_COLUMNS = 40
SKETCH_WORDS = 4


@inlined
def _sketch(frame: Pointer) -> Pointer:
    # Four words for each column that rule out most inclusions at once, and decide them if there are no more.
    # Two samples tell dense columns apart, and the unions of the even and of the odd words sparse ones.
    body, sketches = lists_of(frame)[4], ahead(frame, frame[LENGTH])
    stride, words = frame[STRIDE], frame[WORDS]
    middle = 1 if words <= SKETCH_WORDS else words >> 1
    for block in range(0, frame[OPEN], LANES):
        store(sketches, block, load(body, block))
        store(sketches, stride + block, load(body, middle * stride + block))
        union, other = splat(0), splat(0)
        for w in range(2, words):
            union, other = other, either(union, load(body, w * stride + block))
        store(sketches, 2 * stride + block, union)
        store(sketches, 3 * stride + block, other)
    return sketches


@inlined
def _compare(frame: Pointer, first: int, words: int, covers: bool, names: Pointer) -> None:
    # A column from `first` on generates a child unless it lies within an earlier one. It gives a cover unless
    # it lies strictly within any, or repeats an earlier one: LOA's test, on eight columns at a time.
    _, keys, counts, children, body = lists_of(frame)
    count, stride, nothing = frame[OPEN], frame[STRIDE], splat(0)
    a = body if words == 1 else _sketch(frame)
    b, c, d = ahead(a, stride), ahead(a, 2 * stride), ahead(a, 3 * stride)
    found = degree = 0
    for block in range(0 if covers else first, count, LANES):
        places = plus(lane_numbers(), splat(block))
        real = greater(splat(count), places)
        sizes, blocked, dropped, sums = load(counts, block), nothing, nothing, splat(frame[NAME])
        for y in range(count if covers else min(count, block + LANES) - 1):
            outside = without(load(a, block), splat(a[y]))
            if words == 1:
                inside, alike = equal(outside, nothing), equal(load(a, block), splat(a[y]))
            else:
                outside = either(outside, without(load(b, block), splat(b[y])))
                outside = either(outside, without(load(c, block), splat(c[y])))
                outside = either(outside, without(load(d, block), splat(d[y])))
                inside = without(equal(outside, nothing), greater(sizes, splat(counts[y])))
                doubtful = without(both(inside, real), equal(places, splat(y)))
                if words > SKETCH_WORDS and bitmask(doubtful):
                    for w in range(1, words):
                        part = load(body, w * stride + block)
                        outside = either(outside, without(part, splat(body[w * stride + y])))
                        if w & 7 == 0 and bitmask(both(doubtful, equal(outside, nothing))) == 0:
                            break
                    inside = both(inside, equal(outside, nothing))
                alike = both(inside, equal(sizes, splat(counts[y])))
            blocked = either(blocked, both(inside, greater(places, splat(y))))
            dropped = either(dropped, without(inside, alike))
            sums = plus(sums, both(alike, splat(keys[y])))
        free = without(real, blocked)
        found += append(ahead(children, found), places, bitmask(both(free, greater(places, splat(first - 1)))))
        if covers:
            degree += append(ahead(names, degree), sums, bitmask(without(free, dropped)))
    frame[CHILDREN], frame[DEGREE] = found, degree
    frame[WORK] += (count if covers else count - first) * count * min(words, 4) // 4


@lean_subroutine
def _merge_equal(frame: Pointer) -> int:
    # Equal one-word columns stay equal below, so the first stands for all. Returns the new `first`.
    ids, keys, _, _, body = lists_of(frame)
    slots, slot_count = ahead(frame, frame[LENGTH]), 4 * frame[OPEN]
    for slot in range(slot_count):
        slots[slot] = -1
    kept = first = 0
    for x in range(frame[OPEN]):
        slot = slot_of(body[x] * SCRAMBLE, slot_count)
        while slots[slot] >= 0 and body[slots[slot]] != body[x]:
            slot = slot + 1 if slot + 1 < slot_count else 0
        if slots[slot] >= 0:
            keys[slots[slot]] += keys[x]
        else:
            slots[slot], ids[kept], keys[kept], body[kept] = kept, ids[x], keys[x], body[x]
            first += ids[x] < frame[COLUMN]
            kept += 1
    frame[WORK] += 10 * frame[OPEN]
    frame[OPEN] = kept
    return first


@lean_subroutine
def settle(frame: Pointer, first: int, covers: bool, names: Pointer) -> None:
    """List a packed frame's children and name its covers. Columns from `first` on follow its generator.

    The arena must have four times its stride free after the frame.
    """
    if frame[WORDS] > 1:
        _compare(frame, first, frame[WORDS], covers, names)
        return
    if frame[OPEN] >= MANY_COLUMNS:
        first = _merge_equal(frame)
    if covers:
        _compare(frame, first, 1, True, names)
    else:
        _compare(frame, first, 1, False, names)


@inlined
def _weight(word: int, planes: Pointer, count: int) -> int:
    weight = popcount(word)
    for p in range(count):
        weight += popcount(word & planes[p]) << p
    return weight


@inlined
def _narrow_word(parent: Pointer, x: int, frame: Pointer, least: int, covers: bool) -> int:
    # The rows keep their places in the one word, so nothing is re-packed.
    old_ids, old_keys, _, _, old_body = lists_of(parent)
    count, extent, old_planes = parent[OPEN], old_body[x], ahead(old_body, parent[STRIDE])
    plane_count = parent[PLANES]
    while plane_count and old_planes[plane_count - 1] & extent == 0:
        plane_count -= 1
    frame[SUPPORT] = _weight(extent, old_planes, plane_count)
    frame[HEIGHT] = popcount(extent)
    shape_packed(frame, stride_for(count), 1, plane_count)
    ids, keys, _, _, body = lists_of(frame)
    frame[WORK] = 100 + 4 * count
    if not covers:
        wanted = False
        for c in range(x + 1, count):
            word = old_body[c] & extent
            wanted |= (word != 0) & (word != extent)
        if not wanted:
            frame[OPEN] = 0
            return 0
    for p in range(plane_count):
        body[frame[STRIDE] + p] = old_planes[p]
    name, kept, first = parent[NAME], 0, 0
    for c in range(count):
        word = old_body[c] & extent
        ids[kept], keys[kept], body[kept] = old_ids[c], old_keys[c], word
        name += old_keys[c] * (word == extent)
        enough = word != 0 if least == 1 else _weight(word, old_planes, plane_count) >= least
        kept += enough & (word != extent)
        first = kept if c == x else first
    frame[NAME], frame[OPEN] = name, kept
    return first


@lean_subroutine
def _count_within(parent: Pointer, x: int, plane: int, counts: Pointer) -> None:
    # Count each column's rows within column x, and within a plane of weights unless that is −1.
    _, _, _, _, body = lists_of(parent)
    stride, words = parent[STRIDE], parent[WORDS]
    planes = ahead(body, words * stride)
    for block in range(0, parent[OPEN], LANES):
        total = splat(0)
        for w in range(words):
            mask = body[w * stride + x] & (planes[w * parent[PLANES] + plane] if plane >= 0 else -1)
            total = plus(total, popcounts(both(load(body, w * stride + block), splat(mask))))
        store(counts, block, total)


@lean_subroutine
def _repack(parent: Pointer, x: int, frame: Pointer, chosen: Pointer) -> None:
    # Squeeze the chosen columns of the parent, and its planes, down to the rows of column x.
    old_body, body = lists_of(parent)[4], lists_of(frame)[4]
    old_stride, stride, count, plane_count = parent[STRIDE], frame[STRIDE], frame[OPEN], frame[PLANES]
    old_planes, planes = ahead(old_body, parent[WORDS] * old_stride), ahead(body, frame[WORDS] * stride)
    for c in range(count):
        body[c] = 0
    for p in range(plane_count):
        planes[p] = 0
    filled = 0
    for w in range(parent[WORDS]):
        source, source_planes = ahead(old_body, w * old_stride), ahead(old_planes, w * parent[PLANES])
        mask = source[x]
        if mask == 0:
            continue
        plan, shift = extraction(mask), filled & 63
        target, target_planes = (
            ahead(body, (filled >> 6) * stride),
            ahead(planes, (filled >> 6) * plane_count),
        )
        filled += popcount(mask)
        if shift + popcount(mask) >= 64 and filled >> 6 < frame[WORDS]:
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


@lean_subroutine
def _narrow_words(parent: Pointer, x: int, frame: Pointer, least: int, covers: bool) -> int:
    old_ids, old_keys, old_counts, _, old_body = lists_of(parent)
    count, height, old_words = parent[OPEN], old_counts[x], parent[WORDS]
    old_planes = ahead(old_body, old_words * parent[STRIDE])
    support, plane_count = height, 0
    for p in range(parent[PLANES]):
        heavy = 0
        for w in range(old_words):
            heavy += popcount(old_body[w * parent[STRIDE] + x] & old_planes[w * parent[PLANES] + p])
        support += heavy << p
        plane_count = p + 1 if heavy else plane_count
    frame[SUPPORT], frame[HEIGHT], frame[OPEN], frame[WORK] = support, height, 0, 150 + old_words
    shape_packed(frame, stride_for(count), (height + 63) >> 6, plane_count)
    if x == count - 1 and not covers:
        return 0

    # The lists that are not yet in use hold the columns' supports, and then their places in the parent.
    ids, keys, counts, chosen, _ = lists_of(frame)
    _count_within(parent, x, -1, counts)
    for c in range(count):
        chosen[c] = counts[c]
    for p in range(plane_count if least > 1 else 0):
        _count_within(parent, x, p, keys)
        for c in range(count):
            chosen[c] += keys[c] << p
    name, kept, first = parent[NAME], 0, 0
    for c in range(count):
        rows, enough = counts[c], chosen[c] >= least
        ids[kept], keys[kept], counts[kept], chosen[kept] = old_ids[c], old_keys[c], rows, c
        name += old_keys[c] * (rows == height)
        kept += enough & (rows != height)
        first = kept if c == x else first
    frame[WORK] += count * (4 + old_words // 4)
    if first == kept and not covers:
        return 0
    frame[NAME], frame[OPEN] = name, kept
    frame[WORK] += (10 + 2 * kept) * min(old_words, height)
    _repack(parent, x, frame, chosen)
    return first


@inlined
def enter_packed(parent: Pointer, x: int, frame: Pointer, least: int, covers: bool, names: Pointer) -> None:
    """Make the frame of the child that column x generates. It needs twice the parent's length of room."""
    frame[COLUMN] = lists_of(parent)[0][x]
    if parent[WORDS] == 1:
        first = _narrow_word(parent, x, frame, least, covers)
    else:
        first = _narrow_words(parent, x, frame, least, covers)
    frame[CHILDREN] = frame[DEGREE] = 0
    if frame[OPEN]:
        settle(frame, first, covers, names)
