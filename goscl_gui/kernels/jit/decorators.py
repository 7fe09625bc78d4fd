"""The decorators that compile a function with numba: without the GIL, and cached on disk."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.registry import CPUDispatcher

from goscl_gui.kernels.jit.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Without its runtime, numba counts no references to arrays, and compiled code cannot make any.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Subroutine(CPUDispatcher):
    """Compiled once for all its callers. numba's `register_jitable` would do so anew for each kind of caller."""

    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        return super().get_call_template(tuple(map(_widened, arguments)), keywords)


def _widened(kind: Any) -> Any:
    """Take every whole number as an int64, be it a constant or an item of a narrower array."""
    return numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It must not be recursive."""
    compiled = numba.njit(function, nogil=True, **_OPTIONS)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def subroutine(function: Function, inline: bool = False) -> Function:
    """Compile a function that kernels call. Having no compiled entry from Python, it compiles sooner."""
    options = _OPTIONS | {"nopython": True, "no_cpython_wrapper": True, "forceinline": inline}
    return cast(Function, _Subroutine(function, targetoptions=options))


def inlined(function: Function) -> Function:
    """Compile a subroutine into each of its callers, where constant arguments fold away."""
    return subroutine(function, inline=True)
