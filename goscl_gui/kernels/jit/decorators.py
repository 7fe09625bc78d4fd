"""The decorators that make a function a kernel, or a part of one. docs/engine.md says what such a function may do."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from goscl_gui.kernels.jit.first_calls import Kernel
from goscl_gui.kernels.jit.routines import Operation, Routine

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, to run without the GIL. It must not be recursive."""
    return cast(Function, Kernel(function))


def subroutine(function: Function) -> Function:
    """Compile a function that kernels call. Called from Python, it runs as the plain function that it is."""
    return cast(Function, Routine(function))


def inlined(function: Function) -> Function:
    """Compile a subroutine into each of its callers, where constant arguments fold away."""
    return cast(Function, Routine(function, is_inlined=True))


def operation(function: Callable[..., Any]) -> Any:
    """Declare a machine operation, by what it does to the values of `emulation`."""
    return Operation(function)
