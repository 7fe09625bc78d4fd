"""The bits that nearly all rows of a large extent have, from the columns' bitmaps.

A bit's *gap* is the number of the extent's rows that lack it. Stability depends only on the bits whose gaps are
near the least, so the count of any other is given up as soon as it has passed them.
"""

from goscl_gui.kernels.context.bitmaps import Columns, having
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.jit.decorators import inlined, subroutine
from goscl_gui.kernels.jit.intrinsics import Pointer, ahead, extract, extraction, pointer, popcount, shift_down

_WORDS_AT_A_TIME = 256


@inlined
def _gap_of(columns: Columns, extent: Pointer, size: int, bit: int, limit: int) -> int:
    # Exact if it is below the limit.
    if columns.places[bit] < 0:
        rows = pointer(columns.rows)
        gap = size
        for k in range(columns.starts[bit], columns.starts[bit + 1]):
            gap -= extent[rows[k] >> 6] >> (rows[k] & 63) & 1
        return gap
    bitmap = ahead(pointer(columns.bitmaps), columns.places[bit])
    gap = 0
    first = 0
    while first < columns.words and gap < limit:
        for w in range(first, min(first + _WORDS_AT_A_TIME, columns.words)):
            gap += popcount(extent[w] & ~bitmap[w])
        first += _WORDS_AT_A_TIME
    return gap


@subroutine
def tally_near_bits(
    columns: Columns, commonest_first: Indices, extent: Pointer, size: int, window: int, tallies: Pointer, met: Pointer
) -> int:
    """Tally the rows of at least those bits whose gap is less than `window` above the least that is not 0.

    `extent` is a bitmap of `size` rows. The tallied bits are listed in `met`, and their number is returned.
    """
    count = 0
    limit = size
    for bit in commonest_first:
        if size - columns.supports[bit] >= limit:
            break
        gap = _gap_of(columns, extent, size, bit, limit)
        if gap < limit:
            tallies[bit] = size - gap
            met[count] = bit
            count += 1
            if gap > 0:
                limit = min(limit, gap + window)
    return count


@subroutine
def mark_holders(columns: Columns, extent: Pointer, bits: Pointer, count: int, words: int, sets: Pointer) -> None:
    """For each of `count` bits, flip the flags of the extent's rows that have it.

    Each bit has `words` words of `sets`, with a flag for each row of the extent.
    """
    passed = 0
    for w in range(columns.words):
        if extent[w] == 0:
            continue
        plan = extraction(extent[w])
        shift = passed & 63
        rows = popcount(extent[w])
        for k in range(count):
            holders = extract(having(columns, bits[k], w, extent[w]), plan)
            place = k * words + (passed >> 6)
            sets[place] ^= holders << shift
            if shift + rows > 64:
                sets[place + 1] ^= shift_down(holders, 64 - shift)
        passed += rows
