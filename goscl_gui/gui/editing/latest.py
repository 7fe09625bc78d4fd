"""Following a control that changes faster than its effect can be computed."""

from collections.abc import Callable
from typing import Any

from goscl_gui.gui.jobs import FIRST_PICTURE, Job, Jobs


class Latest:
    """Runs one job at a time and then the latest that was asked for, so work that cannot stop never piles up."""

    def __init__(
        self,
        jobs: Jobs,
        key: str,
        done: Callable[[Any], object],
        failed: Callable[[Exception], object],
        needs: str = FIRST_PICTURE,
    ) -> None:
        self._jobs, self._key, self._done, self._failed, self._needs = jobs, key, done, failed, needs
        self._wanted: Callable[[Job], Any] | None = None

    @property
    def is_busy(self) -> bool:
        return self._wanted is not None

    def ask(self, work: Callable[[Job], Any] | None) -> None:
        """Outdate whatever is running. None asks for nothing in its place."""
        self._wanted = work
        if work is not None and self._key not in self._jobs.running:
            done, failed = (
                lambda found, tell=tell: self._end(work, tell, found) for tell in (self._done, self._failed)
            )
            self._jobs.start(self._key, work, done, failed, needs=self._needs)

    def stop(self) -> None:
        self._wanted = None
        self._jobs.drop(self._key)

    def _end(self, work: Callable[[Job], Any], tell: Callable[[Any], object], found: Any) -> None:
        if work is self._wanted:
            self._wanted = None
            tell(found)
        else:
            self.ask(self._wanted)
