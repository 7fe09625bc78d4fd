"""What happens when a kernel is called that is not in the cache.

Compiling takes seconds, and a small table needs microseconds. So the call is interpreted at first. Once interpreting
a kernel has cost about half of what compiling it would, over all runs, the call is undone and the kernel compiled.
Either way gives the same result. A script that is past tiny tables compiles at once: see `outlook`.
"""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numba
from numba.core.registry import CPUDispatcher

from goscl_gui.cancellation import PATIENCE, checkpoint
from goscl_gui.kernels.jit.cache import KernelCache
from goscl_gui.kernels.jit.claims import claims
from goscl_gui.kernels.jit.compiler import KernelPipeline, collector_paused
from goscl_gui.kernels.jit.outlook import announce_compiling, outlook

MODE = "GOSCL_KERNELS"
"""The environment variable that may choose one of these two ways for every call."""
COMPILED = "compiled"
INTERPRETED = "interpreted"

_SECONDS_PER_LINE = 0.002
_LEAST_SECONDS = 0.2
"""How long a kernel may be interpreted, for each line of it and of what it calls, and at the least."""
_MOST_SECONDS_PER_CALL = 0.4
"""A call that is not done by then seldom is soon after, and its user is waiting."""
_SECONDS_WORTH_NOTING = 0.05
_FAULTS = (ArithmeticError, AttributeError, IndexError, NameError, TypeError, ValueError)
"""Python raises these where machine code goes on, such as with infinity for a division by 0."""


def compiles_at_once() -> bool:
    """Tell whether this process does without interpreting. While helpers compile for it, it never does."""
    return outlook.has_met_work and not outlook.is_single_command and claims.folder is None


class Kernel(CPUDispatcher):
    """A function that Python calls. Once its machine code is loaded, a call passes through none of this class."""

    def __init__(self, function: Any, options: dict[str, Any]) -> None:
        super().__init__(function, targetoptions=options, pipeline_class=KernelPipeline)
        self._cache = KernelCache(function)
        self._unnoted_seconds = 0.0

    def _compile_for_args(self, *arguments: Any) -> Callable[..., Any]:
        """Return what numba is to call with arguments for which it has no machine code."""
        signature = tuple(map(numba.typeof, arguments))
        mode = os.environ.get(MODE)
        if mode == INTERPRETED:
            return self._interpret_strictly
        if self._cache.has(signature) or mode == COMPILED:
            return self._machine_code(arguments)
        is_wanted = claims.eager_for is not None and self.py_func.__module__.startswith(claims.eager_for)
        if is_wanted and claims.take(self._cache.place(signature)):
            return self._machine_code(arguments)
        if compiles_at_once():
            announce_compiling(self.__name__)
            return self._machine_code(arguments)
        return partial(self._interpret_or_compile, signature)

    def _interpret_strictly(self, *arguments: Any) -> Any:
        from goscl_gui.kernels.jit.interpreter import interpret

        with suppress(NotImplementedError):
            return interpret(self.py_func, arguments)
        return self._machine_code(arguments)(*arguments)

    def _interpret_or_compile(self, signature: tuple[Any, ...], *arguments: Any) -> Any:
        from goscl_gui.kernels.jit.interpreter import interpret, lines_of

        with suppress(TimeoutError, NotImplementedError, *_FAULTS):
            allowed = max(_SECONDS_PER_LINE * lines_of(self.py_func), _LEAST_SECONDS)
            left = allowed - self._cache.seconds_spent - self._unnoted_seconds
            start = time.thread_time()
            result = interpret(self.py_func, arguments, min(left, _MOST_SECONDS_PER_CALL))
            self._note(time.thread_time() - start)
            return result
        outlook.has_met_work = True
        if not claims.take(self._cache.place(signature)):
            self._wait_for_helper(signature)
        if not self._cache.has(signature):
            announce_compiling(self.__name__)
        return self._machine_code(arguments)(*arguments)

    def _note(self, seconds: float) -> None:
        self._unnoted_seconds += seconds
        if self._unnoted_seconds >= _SECONDS_WORTH_NOTING:
            self._cache.add_seconds_spent(self._unnoted_seconds)
            self._unnoted_seconds = 0.0

    def _wait_for_helper(self, signature: tuple[Any, ...]) -> None:
        # The window's own thread must not stand in line. The kernels that it calls are quick to compile.
        if threading.current_thread() is threading.main_thread() and claims.eager_for is None:
            return
        while claims.is_held(self._cache.place(signature)) and not self._cache.has(signature):
            checkpoint()
            time.sleep(PATIENCE)

    def _machine_code(self, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        """Load the kernel, or compile it. That makes millions of objects, which the collector would only go through."""
        with collector_paused():
            return super()._compile_for_args(*arguments)
