"""Machine operations that numba lacks: raw pointers, bit counting and bit extraction.

A word is always an int64, because numba turns mixed signed and unsigned arithmetic into floats.
A pointer is indexed like an array, without the test for a negative index.
In a bit set, item g is place `g & 63` of word `g >> 6`.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from goscl_gui.kernels.jit.decorators import inlined

Pointer = Any
WORD = ir.IntType(64)
# An odd number near 2^64 divided by the golden ratio, as an int64: multiplying by it spreads any bit upwards.
SCRAMBLE = -0x61C8864680B583EB
HALF = 32
LOWER_HALF = (1 << HALF) - 1
"""A word may hold two numbers: `word >> HALF` and `word & LOWER_HALF`."""
_DOUBLINGS = 6
"""From one bit to a whole word."""


def call_llvm(builder: Any, name: str, *arguments: Any, result: Any = WORD) -> Any:
    """Emit a call to an LLVM intrinsic."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@intrinsic
def pointer(typing: Any, array: Any) -> Any:
    """Point at the first item of a contiguous array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), emit


@intrinsic
def ahead(typing: Any, start: Any, count: Any) -> Any:
    """Point `count` items further on."""
    return start(start, types.int64), lambda context, builder, _, args: builder.gep(args[0], [args[1]])


@intrinsic
def halves(typing: Any, start: Any) -> Any:
    """Point at the same memory as int32 items."""
    result = types.CPointer(types.int32)
    return result(start), lambda context, builder, _, args: builder.bitcast(args[0], ir.IntType(32).as_pointer())


@intrinsic
def load_afresh(typing: Any, place: Any) -> Any:
    """Read a word that another thread may change. The compiler would move a plain load out of its loop."""
    return types.int64(place), lambda context, builder, _, args: builder.load_atomic(args[0], "monotonic", 8)


@intrinsic
def popcount(typing: Any, word: Any) -> Any:
    """Count the set bits."""
    return types.int64(types.int64), lambda context, builder, _, args: builder.ctpop(args[0])


@intrinsic
def lowest_bit(typing: Any, word: Any) -> Any:
    """Return the place of the lowest set bit of a word that has one."""
    return types.int64(types.int64), lambda context, builder, _, args: builder.cttz(args[0], cgutils.true_bit)


@intrinsic
def shift_down(typing: Any, word: Any, places: Any) -> Any:
    """Shift right by 0 to 63 places, filling with zeros."""
    return types.int64(types.int64, types.int64), lambda context, builder, _, args: builder.lshr(*args)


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


def _has_quick_pext(context: Any) -> bool:
    _, cpu, features = context.codegen().magic_tuple()
    # These AMD cores have the instruction, but run it as a slow microcode loop.
    return "+bmi2" in features and cpu not in ("bdver4", "znver1", "znver2")


@intrinsic
def extraction(typing: Any, mask: Any) -> Any:
    """Plan `extract` for a mask: the mask, then the bits that move down by 1, 2, 4, … 32 places.

    This is "compress" by parallel suffix, from Warren's Hacker's Delight.
    """
    plan = types.UniTuple(types.int64, 1 + _DOUBLINGS)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kept = arguments[0]
        steps = [kept]
        gaps = builder.shl(builder.not_(kept), WORD(1))
        for step in range(_DOUBLINGS):
            # A bit moves in this step if an odd number of the gaps that remain lie below it.
            odd = gaps
            for doubling in range(_DOUBLINGS):
                odd = builder.xor(odd, builder.shl(odd, WORD(1 << doubling)))
            moving = builder.and_(odd, kept)
            kept = builder.or_(builder.xor(kept, moving), builder.lshr(moving, WORD(1 << step)))
            gaps = builder.and_(gaps, builder.not_(odd))
            steps.append(moving)
        return context.make_tuple(builder, plan, steps)

    return plan(types.int64), emit


@intrinsic
def extract(typing: Any, word: Any, plan: Any) -> Any:
    """Gather the bits of a word that lie under a planned mask into its low end, in order."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        mask, *steps = cgutils.unpack_tuple(builder, arguments[1])
        if _has_quick_pext(context):
            return call_llvm(builder, "llvm.x86.bmi.pext.64", arguments[0], mask)
        value = builder.and_(arguments[0], mask)
        for step, moving in enumerate(steps):
            moved = builder.and_(value, moving)
            value = builder.or_(builder.xor(value, moved), builder.lshr(moved, WORD(1 << step)))
        return value

    return types.int64(types.int64, plan), emit
