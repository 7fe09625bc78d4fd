"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from goscl_gui.errors import InputError
from goscl_gui.scratch import removed_afterwards

Stamp = tuple[int, int] | None


class ChangedError(InputError):
    """A file is no longer the one that was to be replaced."""


def stamp_of(path: Path) -> Stamp:
    """Return something that changes whenever the file does; None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def check_writable(path: Path) -> None:
    """Refuse a name that cannot be written. Renaming alone would also replace a device, or a protected file."""
    if not path.parent.is_dir():
        cause = "its folder does not exist"
    elif path.exists() and not path.is_file():
        cause = "it is a folder, a device or a pipe"
    elif path.exists() and not os.access(path, os.W_OK):
        cause = "it is read-only"
    elif not os.access(path.resolve().parent, os.W_OK):
        cause = "its folder is read-only"
    else:
        return
    raise InputError(f"{path}: cannot be written: {cause}. Choose another name or folder.")


@contextmanager
def replacing(path: Path, known: Collection[Stamp] = ()) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which takes the place of `path` if the block succeeds.

    Given some `known` stamps, a file that by then has another one stays, and ChangedError is raised.
    """
    target = path.resolve()
    scratch = target.with_name(f".goscl-{os.urandom(6).hex()}{path.suffix}")
    try:
        check_writable(path)
        with removed_afterwards(scratch):
            scratch.touch(exist_ok=False)
            if target.is_file():
                shutil.copymode(target, scratch)
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            if known and stamp_of(target) not in (*known, None):
                raise ChangedError(
                    f"{path}: it has been changed by another window or program since it was read, "
                    "and is left as it is. Try again, or choose another name."
                )
            scratch.replace(target)
    except OSError as error:
        # Windows does not replace a file that is open, such as a table in a spreadsheet.
        remedy = "close the program that has it open" if isinstance(error, PermissionError) else "free some space"
        raise InputError(
            f"{path}: cannot be written: {error.strerror or error}. Choose another name or folder, or {remedy}."
        ) from error
