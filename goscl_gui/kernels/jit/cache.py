"""Compiled kernels on disk, where anything missing, damaged or unwritable only costs compiling again.

numba's own cache misses a change in a callee that lives in another file, raises when no folder is writable,
and runs whatever bytes it finds. This one has no index. It keeps a file for each kernel and signature:

    ROOT / processor / fingerprint of the kernel's module / name-signature.kernel

Beside them, name-module.spent has the seconds for which a kernel has been interpreted.
A file starts with a checksum of its contents and of its place, so it is never taken for another.
The kernels that were compiled when the package was built lie in a second ROOT, which is only read.
"""

import hashlib
import os
import pickle
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from goscl_gui.errors import InputError
from goscl_gui.kernels.jit.machine_code import Compiled, processor
from goscl_gui.kernels.jit.old_caches import DAY, remove_unused
from goscl_gui.whole_file import replacing

_JIT = Path(__file__).parent
_KERNELS = _JIT.parent
_SHIPPED = _KERNELS / "precompiled"
SKIP_SHIPPED = "GOSCL_NO_PRECOMPILED"
"""If this environment variable is set, the kernels that came with the package are passed over."""
_IMPORT = re.compile(rb"^from goscl_gui\.kernels\.([\w.]+) import ", re.MULTILINE)
_CHECKSUM_BYTES = hashlib.sha256().digest_size

_used: set[str] = set()
"""The places, within the cache folder, of the kernels that this process has called."""


def _short_hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def cache_folder() -> Path:
    """Return where the kernels for this processor are kept. GOSCL_CACHE_DIR overrides its parent."""
    return _folder_for(os.environ.get("GOSCL_CACHE_DIR"), processor())


@cache
def _folder_for(override: str | None, description: object) -> Path:
    root = Path(override or user_cache_path("goscl-gui", appauthor=False))
    return root / f"processor-{_short_hash(description)}"


def folders_to_read() -> list[Path]:
    """Return the folders in which kernels for this processor may be found."""
    folder = cache_folder()
    return [folder] if os.environ.get(SKIP_SHIPPED) else [folder, _SHIPPED / folder.name]


def is_cache_writable() -> bool:
    """Make the cache folder if it is missing, and say whether kernels can be left in it."""
    folder = cache_folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder.is_dir() and os.access(folder, os.W_OK)


@cache
def _fingerprint(file: Path) -> str:
    """Hash a module with the compiler and the kernel modules that it imports, so that no stale code is ever run."""
    files = [file, *_compiler_files()]
    for each in files:
        files += [imported for imported in _imported_by(each) if imported not in files]
    return _short_hash(*map(_digest, files))


@cache
def _compiler_files() -> list[Path]:
    return [_JIT / "machine_code.py", *sorted(_JIT.glob("compiler/*.py"))]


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


@cache
def _all_fingerprints() -> list[str]:
    return [_fingerprint(file) for file in sorted(_KERNELS.rglob("*.py"))]


def _checksum(place: str, contents: bytes) -> bytes:
    return hashlib.sha256(f"{cache_folder().name}/{place}".encode() + contents).digest()


def _read(place: str) -> bytes | None:
    """Return what `_write` stored, or None if it is not there as it was written."""
    for folder in folders_to_read():
        contents = _read_from(folder, place)
        if contents is not None:
            return contents
    return None


def _read_from(folder: Path, place: str) -> bytes | None:
    path = folder / place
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
        if folder == cache_folder() and time.time() - path.stat().st_mtime > DAY:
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
    """The cache of one kernel."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        # By the first call, an upgrade may have replaced the source that this process runs.
        self._module_folder = _fingerprint(Path(function.__code__.co_filename))

    @cached_property
    def seconds_spent(self) -> float:
        """How long the kernel has been interpreted, in this process and in earlier ones."""
        return float(_read(self._place_of("spent")) or 0)

    def add_seconds_spent(self, seconds: float) -> None:
        self.seconds_spent += seconds
        _write(self._place_of("spent"), str(self.seconds_spent).encode())

    def has(self, signature: str) -> bool:
        """Tell whether there is a file for a signature. It may yet prove damaged."""
        place = self.place(signature)
        _used.add(place)
        # `Path.is_file` raises for a locked folder.
        return any(os.path.isfile(folder / place) for folder in folders_to_read())  # noqa: PTH113

    def load(self, signature: str) -> Compiled | None:
        """Return the code for a signature, if it is there and whole."""
        contents = _read(self.place(signature))
        return None if contents is None else Compiled(*pickle.loads(contents))

    def save(self, signature: str, compiled: Compiled) -> None:
        _write(self.place(signature), pickle.dumps(tuple(compiled)))

    def place(self, signature: str) -> str:
        """Return where, within the cache folder, the code for a signature belongs."""
        return self._place_of("kernel", signature)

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
