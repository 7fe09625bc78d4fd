"""Compiling every kernel ahead of need, in helper processes on all cores. Each runs parts of `rehearsal`."""

import gc
import os
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from goscl_gui import __version__
from goscl_gui.api.rehearsal import PARTS
from goscl_gui.building.options import usable_cores
from goscl_gui.building.workers.child_processes import Child
from goscl_gui.cancellation import PATIENCE, checkpoint
from goscl_gui.errors import GosclError, InputError
from goscl_gui.kernels.jit.cache import cache_folder, is_cache_writable, is_prepared, mark_prepared
from goscl_gui.kernels.jit.claims import claims
from goscl_gui.kernels.jit.first_calls import MODE
from goscl_gui.scratch import scratch_folder

_LAYOUT = "layout"
_URGENT_PARTS = (_LAYOUT, "picture")
_URGENT_KERNELS = "goscl_gui.kernels.drawing"
"""Even a small diagram is too much work for these kernels uncompiled, so they come before all others."""
_ALL_KERNELS = "goscl_gui.kernels"
_NICENESS = 5
"""By how much a helper gives way to the window, unless it is the one that begins with the layout."""


def _purpose(part: str) -> str:
    return f"{part} of {__version__}"


def _flag(folder: Path, part: str) -> Path:
    """Name the file by which a helper says that it has compiled the urgent kernels of a part."""
    return folder / f"{part}.done"


def missing_parts() -> list[str]:
    """Name the parts of the rehearsal that use a kernel which is not in the cache."""
    return [part for part in PARTS if not is_prepared(_purpose(part))]


class Helpers:
    """The processes that fill the cache. There are none if it is full, or if it cannot be written."""

    def __init__(self, niceness: int = _NICENESS) -> None:
        self._ending = ExitStack()
        self._children: list[Child] = []
        parts = missing_parts()
        self._lacked_layout = _LAYOUT in parts
        if not parts or not is_cache_writable():
            return
        # Without them, kernels are still compiled when they are needed.
        with suppress(GosclError, OSError):
            claims.folder = self._ending.enter_context(scratch_folder())
            for number in range(min(usable_cores(), len(parts))):
                child = Child(_help, str(claims.folder), str(niceness if number else 0), *parts)
                self._ending.callback(child.stop)
                self._children.append(child)

    @property
    def are_busy(self) -> bool:
        return any(child.alive for child in self._children)

    @property
    def are_at_layout(self) -> bool:
        """Whether a layout would have to wait for them."""
        if claims.folder is None or not (self._lacked_layout and self.are_busy):
            return False
        return not _flag(claims.folder, _LAYOUT).exists()

    def last_words(self) -> list[str]:
        """Say how each one has ended."""
        return [child.last_words() for child in self._children]

    def stop(self) -> None:
        """End those that are still at work. What they have finished stays in the cache."""
        claims.folder = None
        self._children = []
        self._ending.close()


def prepare() -> Path:
    """Compile all that the cache lacks for this processor, and return the folder that holds it."""
    helpers = Helpers(niceness=0)
    try:
        while helpers.are_busy:
            checkpoint()
            time.sleep(PATIENCE)
        if not missing_parts():
            return cache_folder()
        if not is_cache_writable():
            raise InputError(f"{cache_folder()}: cannot be written. Set GOSCL_CACHE_DIR to a folder that can.")
        endings = "; ".join(f"helper {n}: {words}" for n, words in enumerate(helpers.last_words(), 1))
        raise InputError(
            f"{cache_folder()}: not all kernels could be compiled and stored ({endings or 'no helper started'}). "
            "Check the free space and memory, and try again."
        )
    finally:
        helpers.stop()


def _help(inbox: IO[bytes], outbox: IO[bytes], folder: str, niceness: str, *parts: str) -> None:
    """Be a helper: run each part that no other has taken, and compile each kernel that no other has claimed."""
    threading.Thread(target=_end_with_parent, args=(inbox,), daemon=True).start()
    gc.disable()
    os.environ.pop(MODE, None)
    if sys.platform != "win32":
        os.nice(int(niceness))
    claims.folder = Path(folder)

    claims.eager_for = _URGENT_KERNELS
    for part in _URGENT_PARTS:
        if part in parts and claims.take(f"urgent {part}"):
            PARTS[part]()
            _flag(claims.folder, part).touch()
    claims.eager_for = _ALL_KERNELS
    for part in parts:
        if claims.take(part):
            PARTS[part]()
            mark_prepared(_purpose(part))
    # Tidying up numba's objects would take a good part of a second.
    os._exit(0)


def _end_with_parent(inbox: IO[bytes]) -> None:
    inbox.read()
    os._exit(1)
