"""The `kernel` decorator: numba without the GIL, cached on disk under a hash of the source.

numba's own cache misses a change in a callee that lives in another file, and raises when no folder is
writable. This one is keyed by the text of a module and of all that it imports from the package, so an
upgrade never runs stale code, and it lies in the user's cache folder, so a read-only install works.
"""

import hashlib
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching
from numba.core.registry import CPUDispatcher
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

# Without its runtime, numba counts no references to arrays, and compiled code cannot make any.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(rb"^from goscl_gui\.([\w.]+) import ", re.MULTILINE)


def cache_folder() -> Path:
    """Return where compiled kernels are kept; the variable GOSCL_CACHE_DIR overrides it."""
    root = Path(os.environ.get("GOSCL_CACHE_DIR") or user_cache_path("goscl-gui", appauthor=False))
    return root / f"{sys.implementation.cache_tag}-numba-{numba.__version__}"


@cache
def fingerprint(file: Path) -> str:
    """Hash a module with all that it imports from the package."""
    source = file.read_bytes()
    digest = hashlib.sha256(source)
    for module in _IMPORT.findall(source):
        # Fails for `from package import module`, whose dependency would otherwise go unseen.
        digest.update(fingerprint(_PACKAGE.joinpath(*module.decode().split(".")).with_suffix(".py")).encode())
    return digest.hexdigest()[:16]


class _Locator(caching._CacheLocator):
    def __init__(self, function: Callable[..., Any], file: str) -> None:
        self._py_file, self._line = file, function.__code__.co_firstlineno

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator":
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(cache_folder() / self.get_source_stamp())

    def get_source_stamp(self) -> str:
        return fingerprint(Path(self._py_file))

    def get_disambiguator(self) -> str:
        return str(self._line)


class _Storage(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):
    """A cache whose folder may be unusable, which only costs compiling again."""

    _impl_class = _Storage

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        # The inherited method first imports all of numba's library, and scipy, which only compiling needs.
        with suppress(OSError):
            return self._load_overload(signature, target_context)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, result)


class _Subroutine(CPUDispatcher):
    """Compiled once for all its callers. numba's `register_jitable` would do so anew for each kind of caller."""

    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        return super().get_call_template(tuple(map(numba.types.unliteral, arguments)), keywords)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It must not be recursive."""
    compiled = numba.njit(function, nogil=True, **_OPTIONS)
    compiled._cache = _Cache(function)
    return cast(Function, compiled)


def subroutine(function: Function, inline: bool = False) -> Function:
    """Compile a function that kernels call. Having no compiled entry from Python, it compiles sooner."""
    options = _OPTIONS | {"nopython": True, "no_cpython_wrapper": True, "forceinline": inline}
    return cast(Function, _Subroutine(function, targetoptions=options))


def inlined(function: Function) -> Function:
    """Compile a subroutine into each of its callers, where constant arguments fold away."""
    return subroutine(function, inline=True)
