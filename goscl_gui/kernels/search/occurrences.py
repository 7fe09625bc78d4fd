"""The columns of a sparse table within an extent, as lists of rows, and the test for covers on them.

The lists are made by the occurrence deliver of LCM (Uno, Kiyomi and Arimura). The test is that of LOA (Limited Object
Access, by Demko and Bertet). A *column* is a bit of the context.

Rows are numbered by their place in the extent. A tally holds a column's rows in its lower half and their
total weight in its upper half.
"""

from goscl_gui.kernels.jit.allowance import is_halted, must_stop
from goscl_gui.kernels.jit.decorators import inlined, subroutine
from goscl_gui.kernels.jit.intrinsics import HALF, LOWER_HALF, Pointer, ahead, halves, lowest_bit, mix, slot_of
from goscl_gui.kernels.jit.simd import LANES, bitmask, equal, load, splat

ROWS_OF_TALLY = LOWER_HALF
_ALL_LANES = (1 << LANES) - 1
_HASH_PRIME = 1_000_003
# What it costs to compare two columns.
_CYCLES_BY_SKETCH = 4
_CYCLES_BY_LIST = 40
_FLAGGED_LEADERS = 64
"""As many as a word has flags."""


def marks_needed(width: int) -> int:
    """Return the number of zeroed words that `list_columns` needs for its marks."""
    return (width >> 6) + LANES


@inlined
def tally_row(bits: Pointer, start: int, end: int, weight: int, tallies: Pointer, marks: Pointer) -> None:
    """Add one row to the tallies of its columns, and mark them as met."""
    for k in range(start, end):
        column = bits[k]
        marks[column >> 6] |= 1 << (column & 63)
        tallies[column] += weight << HALF | 1


@subroutine
def list_columns(marks: Pointer, width: int, columns: Pointer) -> int:
    """List the marked columns in ascending order, count them, and clear the marks."""
    count = 0
    for block in range(0, (width >> 6) + 1, LANES):
        filled = bitmask(equal(load(marks, block), splat(0))) ^ _ALL_LANES
        while filled:
            w = block + lowest_bit(filled)
            filled = filled & (filled - 1)
            word = marks[w]
            marks[w] = 0
            while word:
                columns[count] = w << 6 | lowest_bit(word)
                word &= word - 1
                count += 1
    return count


@subroutine
def deliver(
    starts: Pointer, bits: Pointer, rows: Pointer, height: int, cursors: Pointer, lists: Pointer, allowance: Pointer
) -> None:
    """Append each row to the list of each of its columns whose cursor, an index of `lists`, is not −1.

    After a halt the lists are unfinished, and must not be read.
    """
    for i in range(height):
        if is_halted(allowance):
            return
        for k in range(starts[rows[i]], starts[rows[i] + 1]):
            cursor = cursors[bits[k]]
            if cursor >= 0:
                lists[cursor] = i
                cursors[bits[k]] = cursor + 1


@subroutine
def is_within(starts: Pointer, lists: Pointer, x: int, y: int) -> bool:
    """Tell whether every row of list x is in list y, which is searched in doubling steps."""
    at = starts[y]
    end = starts[y + 1]
    for k in range(starts[x], starts[x + 1]):
        step = 1
        while at < end and lists[at] < lists[k]:
            if at + step < end and lists[at + step] < lists[k]:
                at += step
                step *= 2
            elif step > 1:
                # Too far: try again with a quarter of the step.
                step = max(step >> 2, 1)
            else:
                at += 1
        if at == end or lists[at] != lists[k]:
            return False
        at += 1
    return True


@inlined
def grouping_room(height: int, count: int, entries: int) -> int:
    """Return the number of words of scratch that `group_covers` needs."""
    # Three words for each row. For each column a sketch, and int32 for its order and its two slots. An int32 per entry.
    return 3 * height + 3 * count + entries // 2 + LANES


@subroutine
def group_covers(
    height: int, count: int, starts: Pointer, lists: Pointer, leaders: Pointer, scratch: Pointer, allowance: Pointer
) -> int:
    """Apply LOA's test to `count` columns, none of them empty or full. Return the cycles spent on comparing.

    Columns with the same rows form a group, and each group that lies within no other column gives a cover.
    leaders[x] becomes the first column of the group of x, or −1 if x is dropped. Columns are taken by
    descending size, so a group once begun is never dropped, and x need only be held against the groups that
    share a row with it. The largest groups, which hold most columns, are flagged in a word for each row.

    Once the allowance ends, the columns that are left are dropped unseen.
    """
    for x in range(count):
        leaders[x] = -1
    if is_halted(allowance):
        return 0
    begins = scratch
    ends = ahead(scratch, height + 1)
    flags = ahead(scratch, 2 * height + 2)
    sketches = ahead(flags, height)
    order = halves(ahead(sketches, count))
    slots = ahead(order, count)
    slot_count = 2 * count + 1
    met = ahead(slots, slot_count)

    # A counting sort puts the columns in `order`, by descending size.
    for i in range(height + 1):
        begins[i] = ends[i] = 0
    for x in range(count):
        ends[starts[x + 1] - starts[x]] += 1
    for size in range(height - 1, -1, -1):
        ends[size] += ends[size + 1]
    for x in range(count - 1, -1, -1):
        size = starts[x + 1] - starts[x]
        ends[size] -= 1
        order[ends[size]] = x

    # met[begins[i]:ends[i]] lists the leaders so far that hold row i and have no flag, largest first.
    for k in range(starts[count]):
        begins[lists[k] + 1] += 1
    for i in range(height):
        begins[i + 1] += begins[i]
        ends[i] = begins[i]
        flags[i] = 0
    for slot in range(slot_count):
        slots[slot] = -1

    # The start of `order` is overwritten with the flagged leaders, as it is used up.
    cycles = flagged = 0
    for place in range(count):
        if must_stop(allowance, cycles):
            break
        x = order[place]
        size = starts[x + 1] - starts[x]
        holders = -1
        for k in range(starts[x], starts[x + 1]):
            holders &= flags[lists[k]]
        if holders:
            y = order[lowest_bit(holders)]
            leaders[x] = y if starts[y + 1] - starts[y] == size else -1
            continue
        if flagged < _FLAGGED_LEADERS:
            leaders[x] = order[flagged] = x
            for k in range(starts[x], starts[x + 1]):
                flags[lists[k]] |= 1 << flagged
            flagged += 1
            continue

        # A sketch folds the rows into one word. It is the whole column when there are 64 rows or fewer.
        sketch = 0
        code = 0
        rarest = 0
        fewest = count
        for k in range(starts[x], starts[x + 1]):
            i = lists[k]
            sketch |= 1 << (i & 63)
            code = code * _HASH_PRIME + i + 1
            if ends[i] - begins[i] < fewest:
                rarest = i
                fewest = ends[i] - begins[i]
        sketches[x] = sketch
        leaders[x] = x

        # The hash table of the leaders finds an equal column.
        slot = slot_of(mix(code), slot_count)
        while slots[slot] >= 0 and leaders[x] == x:
            y = slots[slot]
            alike = sketches[y] == sketch and starts[y + 1] - starts[y] == size
            if alike and (height <= 64 or is_within(starts, lists, x, y)):
                leaders[x] = y
            slot = slot + 1 if slot + 1 < slot_count else 0
        if leaders[x] != x:
            continue

        # A larger column that holds x also has the row of x that the fewest leaders have.
        for k in range(begins[rarest], ends[rarest]):
            y = met[k]
            if starts[y + 1] - starts[y] == size:
                break
            cycles += _CYCLES_BY_SKETCH
            if sketch & ~sketches[y] == 0:
                cycles += _CYCLES_BY_LIST
                if height <= 64 or is_within(starts, lists, x, y):
                    leaders[x] = -1
                    break
        if leaders[x] == x:
            slots[slot] = x
            for k in range(starts[x], starts[x + 1]):
                met[ends[lists[k]]] = x
                ends[lists[k]] += 1
    return cycles
