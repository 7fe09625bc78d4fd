"""Sharing out the kernels among processes that compile at the same time: whoever needs one first claims it."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

_LONGEST_SECONDS = 60
"""A process that has not delivered by then is taken to have died."""


@dataclass
class Claims:
    """A claim is a file in a scratch folder that the processes have in common. Without one, nothing is claimed."""

    folder: Path | None = None
    eager_for: str | None = None
    """In a process that is there to compile: the package whose kernels it claims without trying to interpret them."""
    _own: set[str] = field(default_factory=set)

    def take(self, place: str) -> bool:
        """Claim the kernel that has this place in the cache. Return False if another process was first."""
        if self.folder is None or place in self._own:
            return True
        try:
            (self.folder / _name(place)).touch(exist_ok=False)
        except OSError:
            return False
        self._own.add(place)
        return True

    def is_held(self, place: str) -> bool:
        """Tell whether the process that has claimed a kernel may still be at it."""
        if folder := self.folder:
            with suppress(OSError):
                return time.time() - (folder / _name(place)).stat().st_mtime < _LONGEST_SECONDS
        return False


def _name(place: str) -> str:
    return place.replace("/", "-")


claims = Claims()
