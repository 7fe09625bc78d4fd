"""What the operations of `intrinsics` are compiled to, and some of Python's built-in functions."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

WORD = ir.IntType(64)
_DOUBLINGS = 6
"""From one bit to a whole word."""


def call_llvm(builder: Any, name: str, *arguments: Any, result: Any = WORD) -> Any:
    """Emit a call to an LLVM intrinsic."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@intrinsic
def pointer(typing: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), emit


@intrinsic
def ahead(typing: Any, start: Any, count: Any) -> Any:
    return start(start, types.int64), lambda context, builder, _, args: builder.gep(args[0], [args[1]])


@intrinsic
def halves(typing: Any, start: Any) -> Any:
    result = types.CPointer(types.int32)
    return result(start), lambda context, builder, _, args: builder.bitcast(args[0], ir.IntType(32).as_pointer())


@intrinsic
def load_afresh(typing: Any, place: Any) -> Any:
    return types.int64(place), lambda context, builder, _, args: builder.load_atomic(args[0], "monotonic", 8)


@intrinsic
def prefetch(typing: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = builder.bitcast(arguments[0], ir.IntType(8).as_pointer())
        for_reading, into_nearest_cache, as_data = map(ir.IntType(32), (0, 3, 1))
        call_llvm(
            builder, "llvm.prefetch.p0i8", address, for_reading, into_nearest_cache, as_data, result=ir.VoidType()
        )
        return context.get_dummy_value()

    return types.none(place), emit


@intrinsic
def popcount(typing: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, args: builder.ctpop(args[0])


@intrinsic
def lowest_bit(typing: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, args: builder.cttz(args[0], cgutils.true_bit)


@intrinsic
def highest_bit(typing: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sub(WORD(63), builder.ctlz(arguments[0], cgutils.true_bit))

    return types.int64(types.int64), emit


@intrinsic
def shift_down(typing: Any, word: Any, places: Any) -> Any:
    return types.int64(types.int64, types.int64), lambda context, builder, _, args: builder.lshr(*args)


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


def _choice(prefers: Any) -> Any:
    """Make `min` or `max` of numbers, which takes a later one if it `prefers` that to the best so far."""

    def typed(typing: Any, *kinds: Any) -> Any:
        kind = typing.unify_types(*map(types.unliteral, kinds))

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            is_better = context.get_function(prefers, types.boolean(kind, kind))
            values = [builder.extract_value(arguments[0], place) for place in range(len(kinds))]
            best, *others = (context.cast(builder, value, own, kind) for value, own in zip(values, kinds, strict=True))
            for other in others:
                best = builder.select(is_better(builder, (other, best)), other, best)
            return best

        return kind(types.StarArgTuple.from_types(kinds)), emit

    return intrinsic(typed)


@intrinsic
def _whole(typing: Any, number: Any) -> Any:
    return types.int64(number), lambda context, builder, _, args: context.cast(builder, args[0], number, types.int64)


BUILTINS = {"min": _choice(operator.lt), "max": _choice(operator.gt), "int": _whole}
"""numba compiles its own as functions, anew for each mix of types."""
