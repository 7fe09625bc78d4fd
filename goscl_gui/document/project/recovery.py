"""Copies of unsaved work, which outlive a crash. Each window has a folder of its own for them."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from platformdirs import user_data_path

from goscl_gui.cancellation import checkpoint
from goscl_gui.document.document import Document
from goscl_gui.document.project.project_file import Project, load_project, save_project
from goscl_gui.errors import InputError
from goscl_gui.whole_file import replacing

_WORK = "work.goscl"
_ORIGIN = "origin.json"


def recovery_folder() -> Path:
    """Return where the copies are kept; the variable GOSCL_DATA_DIR overrides the folder above it."""
    return Path(os.environ.get("GOSCL_DATA_DIR") or user_data_path("goscl-gui", appauthor=False)) / "recovery"


class Origin(NamedTuple):
    """Whose copy a recovery folder holds, and when it was made."""

    title: str
    path: Path | None
    copied: datetime


class Slot:
    """A folder for one copy. Whoever uses it holds a lock on `lock_path` meanwhile."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lock_path = folder / "lock"
        self._writing = Lock()

    @classmethod
    def create(cls) -> "Slot":
        folder = recovery_folder() / os.urandom(8).hex()
        try:
            for private in (folder.parent, folder):
                private.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{folder.parent}: cannot be written: {error.strerror}.") from None
        return cls(folder)

    @classmethod
    def existing(cls) -> "list[Slot]":
        """List the slots that a copy was begun in, in use or not."""
        with suppress(OSError):
            return [cls(path.parent) for path in sorted(recovery_folder().glob(f"*/{_ORIGIN}"))]
        return []

    def write(self, document: Document, title: str, path: Path | None) -> None:
        with self._writing:
            checkpoint()
            with replacing(self.folder / _ORIGIN) as scratch:
                scratch.write_text(json.dumps({"title": title, "path": path and str(path.absolute())}), "utf-8")
            save_project(self.folder / _WORK, document, None)

    def origin(self) -> Origin | None:
        """Say what the copy is of; None if there is no whole copy."""
        try:
            copied = datetime.fromtimestamp((self.folder / _WORK).stat().st_mtime)
        except OSError:
            return None
        with suppress(OSError, ValueError, LookupError, TypeError):
            data = json.loads((self.folder / _ORIGIN).read_text("utf-8"))
            return Origin(str(data["title"]), Path(data["path"]) if data["path"] else None, copied)
        return Origin("Untitled", None, copied)

    def read(self) -> Project:
        return load_project(self.folder / _WORK)

    def remove(self, unlock: Callable[[], object]) -> None:
        """Delete the copy once no more is being written, and only then give up the lock and the folder."""
        with self._writing:
            for name in (_WORK, _ORIGIN):
                with suppress(OSError):
                    (self.folder / name).unlink()
            unlock()
            shutil.rmtree(self.folder, ignore_errors=True)
