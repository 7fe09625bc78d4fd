"""The decorators that make a function a kernel, or a part of one. docs/engine.md says what such a function may do."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from goscl_gui.kernels.jit.compiler import Subroutine
from goscl_gui.kernels.jit.first_calls import Kernel

Function = TypeVar("Function", bound=Callable[..., Any])

# Without its runtime, numba counts no references to arrays, and compiled code cannot make any.
# Its rewrites are for whole-array expressions, printing and raising, which kernels do not have.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, to run without the GIL. It must not be recursive."""
    return cast(Function, Kernel(function, _OPTIONS | {"nogil": True}))


def subroutine(function: Function, inline: bool = False) -> Function:
    """Compile a function that kernels call. Having no compiled entry from Python, it compiles sooner."""
    return cast(Function, Subroutine(function, _OPTIONS | {"forceinline": inline}))


def inlined(function: Function) -> Function:
    """Compile a subroutine into each of its callers, where constant arguments fold away."""
    return subroutine(function, inline=True)
