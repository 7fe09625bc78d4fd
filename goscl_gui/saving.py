"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from goscl_gui.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which takes the place of `path` if the block succeeds."""
    target = path.resolve()
    scratch = target.with_name(f".goscl-{os.urandom(6).hex()}{path.suffix}")
    try:
        scratch.touch(exist_ok=False)
        if target.is_file():
            shutil.copymode(target, scratch)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written: {error.strerror or error}. Choose another name or folder, or free some space."
        ) from error
    finally:
        with suppress(OSError):
            scratch.unlink()
