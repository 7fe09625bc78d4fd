"""Nodes of the search that are reached by a list of rows. Each stays sparse or is packed, as pays best."""

from typing import NamedTuple

from goscl_gui.arrays import Words
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.context.reduced_table import Reduced
from goscl_gui.kernels.jit.allowance import Allowance, is_halted
from goscl_gui.kernels.jit.decorators import inlined, subroutine
from goscl_gui.kernels.jit.intrinsics import Pointer, ahead, halves, pointer
from goscl_gui.kernels.search.column_comparison import decide_columns
from goscl_gui.kernels.search.frame_layout import (
    CHILDREN,
    COLUMN,
    DEGREE,
    ENTERED,
    GIVEN_UP,
    HEADER,
    HEIGHT,
    LENGTH,
    NAME,
    NO_ROOM,
    OPEN,
    PLANES,
    REJECTED,
    STRIDE,
    SUPPORT,
    WORDS,
    WORK,
    lists_of,
    shape_packed,
    stride_for,
)
from goscl_gui.kernels.search.occurrences import (
    ROWS_OF_TALLY,
    deliver,
    group_covers,
    grouping_room,
    is_within,
    list_columns,
    tally_row,
)

# A node is packed when that takes at most this many words for each entry of its rows.
WORDS_PER_ENTRY = 1.5


class Scratch(NamedTuple):
    """What one worker needs for sparse nodes. Between nodes, tallies and marks are 0 and cursors −1."""

    tallies: Words
    marks: Words
    cursors: Words
    met: Words
    rows: Indices
    allowance: Allowance


@subroutine
def _fill_packed(table: Reduced, rows: Pointer, places: Pointer, frame: Pointer, allowance: Pointer) -> None:
    starts = pointer(table.starts)
    columns = pointer(table.columns)
    weights = pointer(table.weights)
    body = lists_of(frame)[4]
    stride = frame[STRIDE]
    planes = ahead(body, frame[WORDS] * stride)
    for k in range(frame[WORDS] * (stride + frame[PLANES])):
        body[k] = 0
    for i in range(frame[HEIGHT]):
        if is_halted(allowance):
            return
        # A column that is not open has the place −1, which is the spare last word of the list or line before.
        line = ahead(body, (i >> 6) * stride)
        bit = 1 << (i & 63)
        for k in range(starts[rows[i]], starts[rows[i] + 1]):
            line[places[columns[k]]] |= bit
        extra = weights[rows[i]] - 1
        p = (i >> 6) * frame[PLANES]
        while extra:
            planes[p] |= bit * (extra & 1)
            extra = extra >> 1
            p = p + 1


@subroutine
def _fill_sparse(table: Reduced, scratch: Scratch, frame: Pointer, first: int, covers: bool, names: Pointer) -> None:
    rows = pointer(scratch.rows)
    cursors = pointer(scratch.cursors)
    allowance = pointer(scratch.allowance)
    ids, _, starts, children, body = lists_of(frame)
    count = frame[OPEN]
    height = frame[HEIGHT]
    own_rows = halves(body)
    lists = ahead(own_rows, height)
    for i in range(height):
        own_rows[i] = rows[i]
    # Without covers, only the columns that may generate a child need their rows.
    entries = 0
    for x in range(count):
        size = starts[x]
        starts[x] = entries
        cursors[ids[x]] = entries if covers or x >= first else -1
        entries += size
    starts[count] = entries
    deliver(pointer(table.starts), pointer(table.columns), rows, height, cursors, lists, allowance)
    if is_halted(allowance):
        return

    found = degree = 0
    for x in range(first, count):
        if x == first or starts[x + 1] - starts[x] != starts[x] - starts[x - 1]:
            repeats = False
        else:
            repeats = is_within(starts, lists, x, x - 1)
        children[found] = x
        found += not repeats
    if covers:
        leaders = ahead(frame, frame[LENGTH])
        frame[WORK] += group_covers(height, count, starts, lists, leaders, ahead(leaders, count), allowance)
        for x in range(count):
            # A leader precedes the rest of its group, and its entry then becomes the place of its name.
            if leaders[x] == x:
                names[degree] = frame[NAME] + table.keys[ids[x]]
                leaders[x] = degree
                degree += 1
            elif leaders[x] >= 0:
                names[leaders[leaders[x]]] += table.keys[ids[x]]
    frame[CHILDREN] = found
    frame[DEGREE] = degree


@subroutine
def enter_rows(
    table: Reduced,
    scratch: Scratch,
    height: int,
    column: int,
    preceding: int,
    frame: Pointer,
    room: int,
    covers: bool,
    names: Pointer,
) -> int:
    """Make the frame of the node that `column` generates, whose extent is `scratch.rows[:height]`.

    `preceding` columns of its parent's intent come before `column`; if the node has more, it is REJECTED.
    """
    rows = pointer(scratch.rows)
    tallies = pointer(scratch.tallies)
    met = pointer(scratch.met)
    starts = pointer(table.starts)
    marks = pointer(scratch.marks)
    cursors = pointer(scratch.cursors)
    allowance = pointer(scratch.allowance)
    support = extra_weights = entries = 0
    for i in range(height):
        if is_halted(allowance):
            return GIVEN_UP
        g = rows[i]
        weight = table.weights[g]
        tally_row(pointer(table.columns), starts[g], starts[g + 1], weight, tallies, marks)
        support = support + weight
        extra_weights = extra_weights | (weight - 1)
        entries += starts[g + 1] - starts[g]
    met_count = list_columns(marks, len(table.keys), met)

    count = first = closed = earlier = name = 0
    for k in range(met_count):
        tally = tallies[met[k]]
        if tally & ROWS_OF_TALLY == height:
            name += table.keys[met[k]]
            earlier += met[k] < column
        elif tally >> 32 >= table.least:
            count += 1
            first += met[k] < column
    stride = stride_for(count)
    words = max(1, (height + 63) >> 6)
    planes = 0
    while extra_weights >> planes:
        planes += 1
    # In an iceberg, a child counts the packed columns again for each plane of weights that it meets.
    passes = 1 + planes // 2 if table.least > 1 else 1
    packed = words == 1 or count * words * passes <= WORDS_PER_ENTRY * entries
    body = words * (stride + planes) if packed else (height + entries) // 2 + 1
    spare = 5 * stride if packed else count + grouping_room(height, count, entries)
    frame[WORK] = 200 + (8 if packed or not covers else 20) * entries + 10 * met_count + len(table.keys) // 256
    fits = HEADER + 4 * stride + body + spare + 8 <= room
    if earlier > preceding or not fits:
        for k in range(met_count):
            tallies[met[k]] = 0
        return REJECTED if earlier > preceding else NO_ROOM

    frame[COLUMN] = column
    frame[NAME] = name
    frame[SUPPORT] = support
    frame[HEIGHT] = height
    frame[OPEN] = count
    shape_packed(frame, stride, words, planes)
    ids, keys, counts, _, _ = lists_of(frame)
    x = 0
    for k in range(met_count):
        tally = tallies[met[k]]
        tallies[met[k]] = 0
        if tally & ROWS_OF_TALLY == height:
            closed += 1
        elif tally >> 32 >= table.least:
            ids[x] = met[k]
            keys[x] = table.keys[met[k]] if packed else closed
            counts[x] = tally & ROWS_OF_TALLY
            cursors[met[k]] = x
            x += 1
    if first == count and not covers:
        frame[CHILDREN] = frame[DEGREE] = 0
    elif packed:
        _fill_packed(table, rows, cursors, frame, allowance)
    else:
        frame[WORDS] = 0
        frame[LENGTH] = (HEADER + 4 * stride + body + 7) & ~7
        _fill_sparse(table, scratch, frame, first, covers, names)
    for x in range(count):
        cursors[ids[x]] = -1
    if packed and (first < count or covers):
        decide_columns(frame, first, covers, names, allowance)
    return ENTERED


@inlined
def rows_of_child(parent: Pointer, x: int, rows: Pointer) -> int:
    """Write the rows of column x of a sparse frame, and count them."""
    _, _, starts, _, body = lists_of(parent)
    own_rows = halves(body)
    lists = ahead(own_rows, parent[HEIGHT] + starts[x])
    for i in range(starts[x + 1] - starts[x]):
        rows[i] = own_rows[lists[i]]
    return starts[x + 1] - starts[x]
