"""numba's compiler, as far as LLVM's code for one function, and without the work that kernels do not need.

numba would optimise each function that a kernel calls and make machine code of it, and do both again within every
caller. Where calls are nested five deep, that is most of the time. `linking` does both once, for the whole kernel.
"""

from functools import cache
from types import FunctionType
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from goscl_gui.kernels.jit.compiler import instructions, vector_instructions
from goscl_gui.kernels.jit.routines import Operation, Routine

# Without its runtime, numba counts no references to arrays, and compiled code cannot make any.
# Its rewrites are for whole-array expressions, printing and raising, which kernels do not have.
_OPTIONS = {
    "nopython": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "no_rewrites": True,
}
_INSTRUCTIONS = vars(instructions) | vars(vector_instructions)


class Unlinked(JITCodeLibrary):
    """The code of one function, as it was generated. Its `_linking_libraries` have the functions that it calls."""

    def _optimize_functions(self, module: Any) -> None:
        """Leave it to `linking`."""

    def finalize(self) -> None:
        self._finalized = True


class _Pipeline(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = Unlinked(self.state.targetctx.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        return super().compile_extra(function)


class _Dispatcher(CPUDispatcher):
    """Compiles a function once for all its callers. Python cannot call it."""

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


@cache
def _for_numba(routine: Routine) -> Any:
    """Return what numba is to see in the place of a routine."""
    if isinstance(routine, Operation):
        return _INSTRUCTIONS[routine.__name__]
    function = routine.py_func
    names = instructions.BUILTINS | function.__globals__
    for name in function.__code__.co_names:
        if isinstance(names.get(name), Routine) and names[name] is not routine:
            names[name] = _for_numba(names[name])
    twin = FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)
    return _Dispatcher(twin, targetoptions=_OPTIONS | {"forceinline": routine.is_inlined}, pipeline_class=_Pipeline)


def lowered(routine: Routine, arguments: tuple[Any, ...]) -> Any:
    """Return numba's result of compiling a routine, and all that it calls, for the types of some arguments."""
    dispatcher = _for_numba(routine)
    signature = tuple(map(numba.typeof, arguments))
    dispatcher.compile(signature)
    return dispatcher.overloads[signature]
