"""Files and folders that last only as long as some work, even if the program is told to end in the middle of it."""

import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType

_in_use: set[Path] = set()


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()


@contextmanager
def removed_afterwards(path: Path) -> Iterator[Path]:
    """Remove whatever is at `path` when the block ends."""
    _in_use.add(path)
    try:
        yield path
    finally:
        _remove(path)
        _in_use.discard(path)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yield a new folder, which only this user can read, in the system's temporary folder."""
    with removed_afterwards(Path(tempfile.mkdtemp(prefix="goscl-"))) as folder:
        yield folder


@contextmanager
def tidy_on_termination() -> Iterator[None]:
    """Let SIGTERM and SIGHUP remove all scratch, of any thread, before they end the program as they always do."""

    def tidy_and_end(number: int, frame: FrameType | None) -> None:
        for path in list(_in_use):
            _remove(path)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    # Windows has no SIGHUP, `nohup` has it ignored, and only the main thread may set a handler.
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [number for number in known if is_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, tidy_and_end)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
