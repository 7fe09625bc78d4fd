"""Machine operations that numba lacks: raw pointers, bit counting and bit extraction.

A word is always an int64, because numba turns mixed signed and unsigned arithmetic into floats.
A pointer is indexed like an array, without the test for a negative index.
In a bit set, item g is place `g & 63` of word `g >> 6`.
"""

from typing import Any

from goscl_gui.kernels.jit.decorators import inlined, operation

Pointer = Any
# An odd number near 2^64 divided by the golden ratio, as an int64: multiplying by it spreads any bit upwards.
SCRAMBLE = -0x61C8864680B583EB
HALF = 32
LOWER_HALF = (1 << HALF) - 1
"""A word may hold two numbers: `word >> HALF` and `word & LOWER_HALF`."""
FORESIGHT = 16
"""A loop that looks up one item in each turn does well to `prefetch` so many turns early."""
ALL_BITS = (1 << 64) - 1
_SIGN = 1 << 63
_LEAST_WORD = -_SIGN


def to_word(number: Any) -> Any:
    """Wrap a whole number of Python's around, as an int64 does. A float stays as it is."""
    if _LEAST_WORD <= number < _SIGN or isinstance(number, float):
        return number
    return ((number + _SIGN) & ALL_BITS) - _SIGN


@operation
def pointer(array: Any) -> Pointer:
    """Point at the first item of a contiguous array."""
    return array.pointer()


@operation
def ahead(start: Pointer, count: int) -> Pointer:
    """Point `count` items further on."""
    return start.ahead(count)


@operation
def halves(start: Pointer) -> Pointer:
    """Point at the same memory as int32 items."""
    return start.halves()


@operation
def load_afresh(place: Pointer) -> int:
    """Read a word that another thread may change. The compiler would move a plain load out of its loop."""
    return place[0]


@operation
def prefetch(place: Pointer) -> None:
    """Have the processor fetch an item that will be read soon, without waiting for it."""


@operation
def popcount(word: int) -> int:
    """Count the set bits."""
    return (word & ALL_BITS).bit_count()


@operation
def lowest_bit(word: int) -> int:
    """Return the place of the lowest set bit of a word that has one."""
    return (word & -word).bit_length() - 1


@operation
def highest_bit(word: int) -> int:
    """Return the place of the highest set bit of a word that has one."""
    return (word & ALL_BITS).bit_length() - 1


@operation
def shift_down(word: int, places: int) -> int:
    """Shift right by 0 to 63 places, filling with zeros."""
    return to_word((word & ALL_BITS) >> places)


@operation
def extraction(mask: int) -> int:
    """Plan `extract` for a mask."""
    return mask


@operation
def extract(word: int, plan: int) -> int:
    """Gather the bits of a word that lie under a planned mask into its low end, in order."""
    digits = zip(f"{word & ALL_BITS:064b}", f"{plan & ALL_BITS:064b}", strict=True)
    return to_word(int("0" + "".join(digit for digit, wanted in digits if wanted == "1"), 2))


@inlined
def round_up(number: int, unit: int) -> int:
    """Return the next multiple of a power of two."""
    return (number + unit - 1) & -unit


@inlined
def words_for(items: int) -> int:
    """Return the number of words in a bit set of so many items."""
    return (items + 63) >> 6


@inlined
def mix(word: int) -> int:
    """Hash a word, by turns of multiplying and folding as in SplitMix64. Different words give different hashes."""
    word = (word + 1) * SCRAMBLE
    word = (word ^ shift_down(word, 31)) * SCRAMBLE
    return word ^ shift_down(word, 29)


@inlined
def slot_of(code: int, slots: int) -> int:
    """Map the upper half of a hash evenly to 0 … slots − 1, for fewer than 2^32 slots."""
    return shift_down(shift_down(code, HALF) * slots, HALF)
