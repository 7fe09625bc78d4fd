"""Removing compiled kernels that nobody uses any more.

Only disuse counts, never the version: another installed version, or another machine with the same home folder,
keeps its kernels by using them. The cache may lie in any folder, so only files with the names that we give, in
folders with the names that we give, are removed, and no link is followed.
"""

import re
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

DAY = 24 * 60 * 60
DAYS_KEPT = 30

_MACHINE_FOLDER = re.compile(r"processor-[0-9a-f]{16}|cpython-\d+-numba-\d[\w.+-]*")
_MODULE_FOLDER = re.compile(r"[0-9a-f]{16}")
# Kernels, markers and their scratch files; then numba's index and data files, in which versions up to 0.2 keep kernels.
_MODULE_FILE = re.compile(r"([\w.]+-)?[0-9a-f]{12,16}\.(kernel|spent|prepared)|[\w.]+-\d+\.py\d+\w*(\.nbi|\.\d+\.nbc)")
_EARLIER_MARKER = re.compile(r"prepared-[0-9a-f]{16}")


def remove_unused(root: Path, spared: Collection[Path]) -> None:
    """Remove each module's folder of which no file was used for DAYS_KEPT days, unless it is `spared`."""
    for machine in _entries(root, _MACHINE_FOLDER):
        modules = [module for module in _entries(machine, _MODULE_FOLDER) if module not in spared]
        removed = [module for module in modules if _remove_if_unused(module)]
        if removed:
            # These markers do not list their kernels, and would go on saying that all are there.
            _remove(_entries(machine, _EARLIER_MARKER), machine)


def _entries(folder: Path, name: re.Pattern[str]) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if name.fullmatch(path.name) and not path.is_symlink()]
    except OSError:
        return []


def _remove_if_unused(module: Path) -> bool:
    files = _entries(module, _MODULE_FILE)
    try:
        statuses = [file.stat() for file in files]
    except OSError:
        # Another process is at work in this folder.
        return False
    # Versions up to 0.2 leave no sign of use but the time of access.
    uses = [max(status.st_mtime, status.st_atime) for status in statuses]
    if not uses or time.time() - max(uses) < DAYS_KEPT * DAY:
        return False
    _remove(files, module)
    return True


def _remove(files: list[Path], folder: Path) -> None:
    """Remove some files, and their folder if nothing else is in it."""
    for file in files:
        with suppress(OSError):
            file.unlink()
    with suppress(OSError):
        folder.rmdir()
