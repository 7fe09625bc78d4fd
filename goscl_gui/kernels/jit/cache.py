"""Compiled kernels on disk, where anything missing, damaged or unwritable only costs compiling again.

numba's own cache misses a change in a callee that lives in another file, raises when no folder is writable,
and runs whatever bytes it finds. This one has no index. It keeps a file for each kernel and signature:

    ROOT / Python, numba and processor / fingerprint of the kernel's module / name-signature.kernel

Beside them, name-module.spent has the seconds for which a kernel has been interpreted.
A file starts with a checksum of its contents and of its place, so it is never taken for another.
"""

import hashlib
import os
import pickle
import re
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from platformdirs import user_cache_path

from goscl_gui.errors import InputError
from goscl_gui.kernels.jit.old_caches import DAY, remove_unused
from goscl_gui.whole_file import replacing

_KERNELS = Path(__file__).parents[1]
_IMPORT = re.compile(rb"^from goscl_gui\.kernels\.([\w.]+) import ", re.MULTILINE)
_CHECKSUM_BYTES = hashlib.sha256().digest_size

_used: set[str] = set()
"""The places, within the cache folder, of the kernels that this process has called."""


def _short_hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def cache_folder() -> Path:
    """Return where the kernels for this Python and this processor are kept. GOSCL_CACHE_DIR overrides its parent."""
    return _folder_for(os.environ.get("GOSCL_CACHE_DIR"), cpu_target.target_context.codegen().magic_tuple())


@cache
def _folder_for(override: str | None, processor: object) -> Path:
    root = Path(override or user_cache_path("goscl-gui", appauthor=False))
    machine = _short_hash(processor, llvmlite.__version__, np.__version__)
    return root / f"{sys.implementation.cache_tag}-numba-{numba.__version__}-{machine}"


def is_cache_writable() -> bool:
    """Make the cache folder if it is missing, and say whether kernels can be left in it."""
    folder = cache_folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder.is_dir() and os.access(folder, os.W_OK)


@cache
def _fingerprint(file: Path) -> str:
    """Hash a module with all the kernel modules that it imports, so that an upgrade never runs stale code."""
    files = [file]
    for each in files:
        files += [imported for imported in _imported_by(each) if imported not in files]
    return _short_hash(*map(_digest, files))


@cache
def _digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


@cache
def _imported_by(file: Path) -> list[Path]:
    imported: list[Path] = []
    for name in _IMPORT.findall(file.read_bytes()):
        path = _KERNELS.joinpath(*name.decode().split("."))
        # After `from package import module`, any of the package's modules may be in use.
        imported += sorted(path.glob("*.py")) if path.is_dir() else [path.with_suffix(".py")]
    return imported


def _all_fingerprints() -> list[str]:
    return [_fingerprint(file) for file in sorted(_KERNELS.rglob("*.py"))]


def _checksum(place: str, contents: bytes) -> bytes:
    return hashlib.sha256(f"{cache_folder().name}/{place}".encode() + contents).digest()


def _read(place: str) -> bytes | None:
    """Return what `_write` stored, or None if it is not there as it was written."""
    path = cache_folder() / place
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum = stored[:_CHECKSUM_BYTES]
    contents = stored[_CHECKSUM_BYTES:]
    if checksum != _checksum(place, contents):
        return None
    with suppress(OSError):
        # The date tells other versions and machines that this file is still wanted.
        if time.time() - path.stat().st_mtime > DAY:
            os.utime(path)
            _tidy_once()
    return contents


def _write(place: str, contents: bytes) -> None:
    path = cache_folder() / place
    with suppress(OSError, InputError):
        _tidy_once()
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif not (path.is_file() and os.access(path, os.R_OK | os.W_OK)):
            # A damaged file may also have lost its permissions.
            path.unlink(missing_ok=True)
        with replacing(path) as scratch:
            scratch.write_bytes(_checksum(place, contents) + contents)


@cache
def _tidy_once() -> None:
    folder = cache_folder()
    remove_unused(folder.parent, spared={folder / name for name in (*_all_fingerprints(), _edition())})


class KernelCache:
    """The cache of one kernel, with the methods that numba's dispatcher calls."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._module_folder = _fingerprint(Path(function.__code__.co_filename))

    @cached_property
    def seconds_spent(self) -> float:
        """How long the kernel has been interpreted, in this process and in earlier ones."""
        return float(_read(self._place_of("spent")) or 0)

    def add_seconds_spent(self, seconds: float) -> None:
        self.seconds_spent += seconds
        _write(self._place_of("spent"), str(self.seconds_spent).encode())

    def has(self, signature: Any) -> bool:
        """Tell whether there is a file for a signature. It may yet prove damaged."""
        place = self.place(signature)
        _used.add(place)
        return os.path.isfile(cache_folder() / place)  # noqa: PTH113 - `Path.is_file` raises for a locked folder.

    @property
    def cache_path(self) -> str:
        return str(cache_folder() / self._module_folder)

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        """Return the compiled code for a signature, or None, upon which numba compiles it."""
        contents = _read(self.place(signature))
        if contents is None:
            return None
        return CompileResult._rebuild(target_context, *pickle.loads(contents))

    def save_overload(self, signature: Any, result: Any) -> None:
        # Such code holds addresses that mean nothing in another process.
        if not result.library.has_dynamic_globals:
            _write(self.place(signature), serialize.dumps(result._reduce()))

    def place(self, signature: Any) -> str:
        """Return where, within the cache folder, the code for a signature belongs."""
        return self._place_of("kernel", str(signature))

    def _place_of(self, suffix: str, *details: str) -> str:
        variant = _short_hash(self._function.__module__, *details)
        return f"{self._module_folder}/{self._function.__name__}-{variant}.{suffix}"


def _edition() -> str:
    return _short_hash(*_all_fingerprints())


def mark_prepared(purpose: str) -> None:
    """Record that the kernels which this process has used are all that `purpose` needs."""
    _write(_marker(purpose), "\n".join(sorted(_used)).encode())


def is_prepared(purpose: str) -> bool:
    """Say whether every kernel that was recorded for `purpose` is still there, whole, for this processor."""
    listed = _read(_marker(purpose))
    return listed is not None and all(_read(place) is not None for place in listed.decode().splitlines())


def _marker(purpose: str) -> str:
    return f"{_edition()}/{_short_hash(purpose)}.prepared"
