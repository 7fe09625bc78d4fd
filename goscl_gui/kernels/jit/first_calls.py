"""Calling a kernel, and what happens if it is not in the cache.

Compiling takes seconds, and a small table needs microseconds. So the call is interpreted at first. Once interpreting
a kernel has cost about half of what compiling it would, over all runs, the call is undone and the kernel compiled.
Either way gives the same result. A script that is past tiny tables compiles at once: see `outlook`.
"""

import gc
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from goscl_gui.cancellation import PATIENCE, checkpoint
from goscl_gui.kernels.jit.cache import KernelCache
from goscl_gui.kernels.jit.claims import claims
from goscl_gui.kernels.jit.collector import collector_paused
from goscl_gui.kernels.jit.machine_code import Compiled, MachineCode, signature_of, spread
from goscl_gui.kernels.jit.outlook import announce_compiling, outlook
from goscl_gui.kernels.jit.routines import Routine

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


class Kernel(Routine):
    """A function that Python calls."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache = KernelCache(function)
        self._unnoted_seconds = 0.0
        self._loading = threading.Lock()
        self._by_signature: dict[str, MachineCode] = {}
        self._by_kinds: dict[tuple[Any, ...], MachineCode] = {}
        """The same code under keys that are quicker to make. Several of them may stand for one signature."""

    def __call__(self, *arguments: Any) -> Any:
        words: list[Any] = []
        kinds: list[Any] = []
        spread(arguments, words, kinds)
        if code := self._by_kinds.get(tuple(kinds)):
            return code.run(words)
        way = self._way_to_run(arguments)
        if isinstance(way, MachineCode):
            self._by_kinds[tuple(kinds)] = way
        return way(*arguments)

    def _way_to_run(self, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        signature = signature_of(arguments)
        if signature in self._by_signature:
            return self._by_signature[signature]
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

    def _interpret_or_compile(self, signature: str, *arguments: Any) -> Any:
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

    def _wait_for_helper(self, signature: str) -> None:
        # The window's own thread must not stand in line. The kernels that it calls are quick to compile.
        if threading.current_thread() is threading.main_thread() and claims.eager_for is None:
            return
        while claims.is_held(self._cache.place(signature)) and not self._cache.has(signature):
            checkpoint()
            time.sleep(PATIENCE)

    def _machine_code(self, arguments: tuple[Any, ...]) -> MachineCode:
        """Load the kernel, or compile it."""
        signature = signature_of(arguments)
        with self._loading:
            if signature not in self._by_signature:
                compiled = self._cache.load(signature) or self._compile(signature, arguments)
                self._by_signature[signature] = MachineCode(compiled, arguments)
        return self._by_signature[signature]

    def _compile(self, signature: str, arguments: tuple[Any, ...]) -> Compiled:
        # Compiling makes millions of objects, which the collector would only go through.
        with collector_paused():
            from goscl_gui.kernels.jit.compiler.linking import compile_kernel

            compiled = compile_kernel(self, arguments)
            if outlook.is_single_command:
                gc.freeze()
        self._cache.save(signature, compiled)
        return compiled
