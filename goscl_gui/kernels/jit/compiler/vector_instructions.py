"""What the operations of `simd` are compiled to. LLVM maps them to whichever vector registers the processor has."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from goscl_gui.kernels.jit.compiler.instructions import WORD, call_llvm
from goscl_gui.kernels.jit.simd import LANES

_VECTOR = ir.VectorType(WORD, LANES)
_PLACE = ir.IntType(32)
_HALVES = ir.VectorType(_PLACE, 2 * LANES)
_AVX2_LANES = 4
_AVX2_HALVES = ir.VectorType(_PLACE, 2 * _AVX2_LANES)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_lanes = _LanesType()
_words = types.CPointer(types.int64)


def _operation(signature: Any, emit: Callable[..., Any]) -> Any:
    """Make an intrinsic of a function from a builder and LLVM values to an LLVM value."""
    typed = signature, lambda context, builder, _, arguments: emit(builder, *arguments)
    by_arity = {
        0: lambda typing: typed,
        1: lambda typing, a: typed,
        2: lambda typing, a, b: typed,
        3: lambda typing, a, b, c: typed,
    }
    return intrinsic(by_arity[len(signature.args)])


def _address(builder: Any, words: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(words, [index]), _VECTOR.as_pointer())


def _store(builder: Any, words: Any, index: Any, value: Any) -> Any:
    builder.store(value, _address(builder, words, index), align=8)
    return value


def _splat(builder: Any, word: Any) -> Any:
    single = builder.insert_element(_VECTOR(ir.Undefined), word, _PLACE(0))
    return builder.shuffle_vector(single, single, ir.VectorType(_PLACE, LANES)([0] * LANES))


def _bitmask(builder: Any, value: Any) -> Any:
    signs = builder.icmp_signed("<", value, _VECTOR([0] * LANES))
    return builder.zext(builder.bitcast(signs, ir.IntType(LANES)), WORD)


def _has(context: Any, feature: str) -> bool:
    _, _, features = context.codegen().magic_tuple()
    return f"+{feature}" in features.split(",")


def _append_by_compressing(builder: Any, words: Any, value: Any, chosen: Any) -> None:
    flags = builder.bitcast(builder.trunc(chosen, ir.IntType(LANES)), ir.VectorType(ir.IntType(1), LANES))
    name = f"llvm.x86.avx512.mask.compress.v{LANES}i64"
    _store(builder, words, WORD(0), call_llvm(builder, name, value, value, flags, result=_VECTOR))


def _chosen_first(chosen: int) -> list[int]:
    """Order the half words of an AVX2 register so that the chosen lanes come first."""
    lanes = sorted(range(_AVX2_LANES), key=lambda lane: not chosen >> lane & 1)
    return [2 * lane + half for lane in lanes for half in range(2)]


def _append_by_permuting(builder: Any, words: Any, value: Any, chosen: Any) -> None:
    # A register holds four lanes, and a table has the permutation for each choice among them.
    orders = [_AVX2_HALVES(_chosen_first(choice)) for choice in range(1 << _AVX2_LANES)]
    name = builder.module.get_unique_name("permutations")
    table = cgutils.global_constant(builder, name, ir.Constant.literal_array(orders))
    for first in range(0, LANES, _AVX2_LANES):
        lanes = ir.VectorType(_PLACE, _AVX2_LANES)(list(range(first, first + _AVX2_LANES)))
        register = builder.bitcast(builder.shuffle_vector(value, value, lanes), _AVX2_HALVES)
        choice = builder.and_(builder.lshr(chosen, WORD(first)), WORD(len(orders) - 1))
        order = builder.load(builder.gep(table, [WORD(0), choice]))
        permuted = call_llvm(builder, "llvm.x86.avx2.permd", register, order, result=_AVX2_HALVES)
        builder.store(permuted, builder.bitcast(words, _AVX2_HALVES.as_pointer()), align=8)
        words = builder.gep(words, [builder.ctpop(choice)])


def _append_by_lane(builder: Any, words: Any, value: Any, chosen: Any) -> None:
    # Every lane is written and only the chosen ones are stepped over, which needs no branch.
    for lane in range(LANES):
        builder.store(builder.extract_element(value, _PLACE(lane)), words)
        words = builder.gep(words, [builder.and_(builder.lshr(chosen, WORD(lane)), WORD(1))])


@intrinsic
def append(typing: Any, words: Any, value: Any, chosen: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words, value, chosen = arguments
        if _has(context, "avx512f"):
            _append_by_compressing(builder, words, value, chosen)
        elif _has(context, "avx2"):
            _append_by_permuting(builder, words, value, chosen)
        else:
            _append_by_lane(builder, words, value, chosen)
        return builder.ctpop(chosen)

    return types.int64(_words, _lanes, types.int64), emit


def _comparison(relation: str) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        flags = builder.sext(builder.icmp_signed(relation, *arguments), _VECTOR)
        if _has(context, "avx512f"):
            return flags
        # Only AVX-512 has registers for flags. Elsewhere LLVM would narrow them and widen them again at every use,
        # which takes longer than all the rest. It does not look through this fence, which costs no instruction.
        floats = builder.bitcast(flags, ir.VectorType(ir.DoubleType(), LANES))
        fenced = call_llvm(builder, f"llvm.arithmetic.fence.v{LANES}f64", floats, result=floats.type)
        return builder.bitcast(fenced, _VECTOR)

    return intrinsic(lambda typing, x, y: (_lanes(_lanes, _lanes), emit))


def _larger_halves(builder: Any, x: Any, y: Any) -> Any:
    halves = [builder.bitcast(value, _HALVES) for value in (x, y)]
    return builder.bitcast(call_llvm(builder, f"llvm.umax.v{_HALVES.count}i32", *halves, result=_HALVES), _VECTOR)


load = _operation(_lanes(_words, types.int64), lambda b, words, i: b.load(_address(b, words, i), align=8))
store = _operation(_lanes(_words, types.int64, _lanes), _store)
splat = _operation(_lanes(types.int64), _splat)
lane_numbers = _operation(_lanes(), lambda b: _VECTOR(list(range(LANES))))
both = _operation(_lanes(_lanes, _lanes), lambda b, x, y: b.and_(x, y))
either = _operation(_lanes(_lanes, _lanes), lambda b, x, y: b.or_(x, y))
without = _operation(_lanes(_lanes, _lanes), lambda b, x, y: b.and_(x, b.not_(y)))
plus = _operation(_lanes(_lanes, _lanes), lambda b, x, y: b.add(x, y))
equal = _comparison("==")
greater = _comparison(">")
popcounts = _operation(_lanes(_lanes), lambda b, x: call_llvm(b, f"llvm.ctpop.v{LANES}i64", x, result=_VECTOR))
larger_halves = _operation(_lanes(_lanes, _lanes), _larger_halves)
raised = _operation(_lanes(_lanes), lambda b, x: b.shl(x, _VECTOR([32] * LANES)))
total = _operation(types.int64(_lanes), lambda b, x: call_llvm(b, f"llvm.vector.reduce.add.v{LANES}i64", x))
bitmask = _operation(types.int64(_lanes), _bitmask)
