"""numba's compiler, without the work that kernels do not need.

numba would optimise each function that a kernel calls and make machine code of it, and do both again within every
caller. Where calls are nested five deep, that is most of the time. Here both are done once, for the whole kernel.
"""

import gc
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic


@contextmanager
def collector_paused() -> Iterator[None]:
    """Keep Python's garbage collector from running during the block."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def _choice(prefers: Any) -> Any:
    """Make `min` or `max` of numbers, which takes a later one if it `prefers` that to the best so far."""

    def typed(typing: Any, *kinds: Any) -> Any:
        kind = typing.unify_types(*map(numba.types.unliteral, kinds))

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            is_better = context.get_function(prefers, numba.boolean(kind, kind))
            values = [builder.extract_value(arguments[0], place) for place in range(len(kinds))]
            best, *others = (context.cast(builder, value, own, kind) for value, own in zip(values, kinds, strict=True))
            for other in others:
                best = builder.select(is_better(builder, (other, best)), other, best)
            return best

        return kind(numba.types.StarArgTuple.from_types(kinds)), emit

    return intrinsic(typed)


@intrinsic
def _whole(typing: Any, number: Any) -> Any:
    return numba.int64(number), lambda context, builder, _, args: context.cast(builder, args[0], number, numba.int64)


_BUILTINS = {"min": _choice(operator.lt), "max": _choice(operator.gt), "int": _whole}
"""numba compiles its own as functions, anew for each mix of types."""


class _Unfinished(JITCodeLibrary):
    """Code that is only ever linked into other code."""

    def _optimize_final_module(self) -> None:
        """Leave it to the kernel."""

    def _finalize_final_module(self) -> None:
        self._finalized = True


class KernelPipeline(Compiler):
    """Compiles a function to machine code."""

    def compile_extra(self, function: Any) -> Any:
        names = _BUILTINS | function.__globals__
        twin = FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)
        return super().compile_extra(twin)


class _SubroutinePipeline(KernelPipeline):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Unfinished(self.state.targetctx.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        return super().compile_extra(function)


class Subroutine(CPUDispatcher):
    """Compiled once for all its callers. Called from Python, it runs as the plain function that it is."""

    def __init__(self, function: Any, options: dict[str, Any]) -> None:
        options = options | {"no_cpython_wrapper": True}
        super().__init__(function, targetoptions=options, pipeline_class=_SubroutinePipeline)

    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)

    def add_overload(self, result: Any) -> None:
        # Callers find a function by its entry point, for which any object will do.
        result = result._replace(entry_point=object())
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        self.overloads[tuple(result.signature.args)] = result

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        return super().get_call_template(tuple(map(_widened, arguments)), keywords)


def _widened(kind: Any) -> Any:
    """Take every whole number as an int64, be it a constant or an item of a narrower array."""
    return numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)
