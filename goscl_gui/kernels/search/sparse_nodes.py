"""Nodes of the search that are reached by a list of rows. Each stays sparse or is packed, as pays best.

A *column* is a bit of the context. One pass over a node's rows counts its columns, and another lists the rows of
each: the occurrence deliver of LCM, by Uno, Kiyomi and Arimura.
"""

from typing import NamedTuple

from goscl_gui.arrays import Words
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.context.reduced_table import Reduced
from goscl_gui.kernels.jit.allowance import Allowance, is_halted
from goscl_gui.kernels.jit.decorators import inlined, subroutine
from goscl_gui.kernels.jit.intrinsics import HALF, Pointer, ahead, halves, pointer, round_up, words_for
from goscl_gui.kernels.jit.simd import LANES
from goscl_gui.kernels.search.column_comparison import SPARE_LISTS, decide_columns
from goscl_gui.kernels.search.frame_layout import (
    CHILDREN,
    COLUMN,
    DEGREE,
    ENTERED,
    GIVEN_UP,
    HASH,
    HEADER,
    HEIGHT,
    LENGTH,
    LISTS,
    NO_ROOM,
    OPEN,
    PLANES,
    REJECTED,
    STRIDE,
    SUPPORT,
    WORDS,
    WORK,
    body_of,
    packed_lists,
    shape_packed,
    sparse_lists,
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

_WORDS_PER_ENTRY = 1.5
"""A node is packed when that takes at most this many words for each entry of its rows."""
_SHUFFLING_PRIME = (1 << 31) - 1
SPARE_TALLIES = 32
"""Beyond one for each column: the top sorts its rows by their length, or by the binary digits of their weight."""

# Rough costs, in processor cycles.
_CYCLES_PER_NODE = 200
_CYCLES_PER_ENTRY = 8
_CYCLES_PER_GROUPED_ENTRY = 20
_CYCLES_PER_MET_COLUMN = 10
_MARKS_PER_CYCLE = 256


class Scratch(NamedTuple):
    """What one worker needs beside its arena. Between nodes, tallies and marks are 0 and cursors −1."""

    tallies: Words
    marks: Words
    cursors: Words
    met: Words
    rows: Indices
    pattern_tables: Words
    allowance: Allowance


@subroutine
def _fill_packed(table: Reduced, rows: Pointer, places: Pointer, frame: Pointer, allowance: Pointer) -> None:
    starts = pointer(table.starts)
    columns = pointer(table.columns)
    weights = pointer(table.weights)
    body = body_of(frame)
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
            planes[p] |= bit if extra & 1 else 0
            extra = extra >> 1
            p = p + 1


@subroutine
def _fill_sparse(table: Reduced, scratch: Scratch, frame: Pointer, first: int, covers: bool, hashes: Pointer) -> None:
    rows = pointer(scratch.rows)
    cursors = pointer(scratch.cursors)
    allowance = pointer(scratch.allowance)
    ids, _, starts, children, body = sparse_lists(frame)
    count = frame[OPEN]
    height = frame[HEIGHT]
    own_rows = halves(body)
    lists = ahead(own_rows, height)
    for i in range(height):
        own_rows[i] = rows[i]
    # `starts` comes in with the size of each list, and is summed up in place.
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
        # A column that equals the one before it would only generate the same child again.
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
            # A leader precedes the rest of its group, and its entry then becomes the place of its hash.
            if leaders[x] == x:
                hashes[degree] = frame[HASH] + table.keys[ids[x]]
                leaders[x] = degree
                degree += 1
            elif leaders[x] >= 0:
                hashes[leaders[leaders[x]]] += table.keys[ids[x]]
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
    hashes: Pointer,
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

    # Of the open columns, `first` precede the generator; of the intent's, `earlier` do.
    count = first = earlier = intent_hash = 0
    for k in range(met_count):
        tally = tallies[met[k]]
        if tally & ROWS_OF_TALLY == height:
            intent_hash += table.keys[met[k]]
            earlier += met[k] < column
        elif tally >> HALF >= table.least:
            count += 1
            first += met[k] < column
    stride = stride_for(count)
    words = max(1, words_for(height))
    planes = 0
    while extra_weights >> planes:
        planes += 1
    # In an iceberg, a child counts the packed columns again for each plane of weights that it meets.
    passes = 1 + planes // 2 if table.least > 1 else 1
    packed = words == 1 or count * words * passes <= _WORDS_PER_ENTRY * entries
    body = words * (stride + planes) if packed else (height + entries) // 2 + 1
    spare = SPARE_LISTS * stride if packed else count + grouping_room(height, count, entries)
    cycles_per_entry = _CYCLES_PER_ENTRY if packed or not covers else _CYCLES_PER_GROUPED_ENTRY
    cycles_to_list = _CYCLES_PER_MET_COLUMN * met_count + len(table.keys) // _MARKS_PER_CYCLE
    frame[WORK] = _CYCLES_PER_NODE + cycles_per_entry * entries + cycles_to_list
    fits = HEADER + LISTS * stride + body + spare + LANES <= room
    if earlier > preceding or not fits:
        for k in range(met_count):
            tallies[met[k]] = 0
        return REJECTED if earlier > preceding else NO_ROOM

    frame[COLUMN] = column
    frame[HASH] = intent_hash
    frame[SUPPORT] = support
    frame[HEIGHT] = height
    frame[OPEN] = count
    shape_packed(frame, stride, words, planes)
    ids, keys, counts, _, _ = packed_lists(frame)
    _, preceding_each, list_starts, _, _ = sparse_lists(frame)
    x = 0
    closed = 0
    for k in range(met_count):
        tally = tallies[met[k]]
        tallies[met[k]] = 0
        if tally & ROWS_OF_TALLY == height:
            closed += 1
        elif tally >> HALF >= table.least:
            ids[x] = met[k]
            if packed:
                keys[x] = table.keys[met[k]]
                counts[x] = tally & ROWS_OF_TALLY
            else:
                preceding_each[x] = closed
                list_starts[x] = tally & ROWS_OF_TALLY
            cursors[met[k]] = x
            x += 1
    if first == count and not covers:
        frame[CHILDREN] = frame[DEGREE] = 0
    elif packed:
        _fill_packed(table, rows, cursors, frame, allowance)
    else:
        frame[WORDS] = 0
        frame[LENGTH] = round_up(HEADER + LISTS * stride + body, LANES)
        _fill_sparse(table, scratch, frame, first, covers, hashes)
    for x in range(count):
        cursors[ids[x]] = -1
    if packed and (first < count or covers):
        decide_columns(frame, first, covers, hashes, allowance)
    return ENTERED


@inlined
def _precedence(table: Reduced, g: int) -> int:
    # Only an iceberg counts the planes of weights. With the heaviest rows first, each plane ends after a few words.
    heavy = table.weights[g] - 1 if table.least > 1 else 0
    if heavy == 0:
        return table.starts[g + 1] - table.starts[g]
    precedence = len(table.keys)
    while heavy:
        precedence += 1
        heavy = heavy >> 1
    return precedence


@inlined
def list_top_rows(table: Reduced, scratch: Scratch) -> None:
    """Write all rows to `scratch.rows`, longest first, but in an iceberg after those of several objects.

    Every extent keeps this order. Where rows of one length follow each other, the processor foresees where the loop
    over each ends. Among themselves they are shuffled, so that a word of a packed column is a fair sample of them.
    """
    height = len(table.weights)
    # A counting sort, for which the tallies are lent out: one for each precedence.
    places = pointer(scratch.tallies)
    for g in range(height):
        places[_precedence(table, g)] += 1
    earlier = 0
    for precedence in range(len(scratch.tallies) - 1, -1, -1):
        count = places[precedence]
        places[precedence] = earlier
        earlier += count
    step = _SHUFFLING_PRIME % max(height, 1)
    g = 0
    for _ in range(height):
        precedence = _precedence(table, g)
        scratch.rows[places[precedence]] = g
        places[precedence] += 1
        g = g + step if g + step < height else g + step - height
    for precedence in range(len(scratch.tallies)):
        places[precedence] = 0


@inlined
def rows_of_child(parent: Pointer, x: int, rows: Pointer) -> int:
    """Write the rows of the column at place x of a sparse frame, and count them."""
    _, _, starts, _, body = sparse_lists(parent)
    own_rows = halves(body)
    lists = ahead(own_rows, parent[HEIGHT] + starts[x])
    for i in range(starts[x + 1] - starts[x]):
        rows[i] = own_rows[lists[i]]
    return starts[x + 1] - starts[x]
