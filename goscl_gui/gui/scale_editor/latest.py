"""Following a control that changes faster than its effect can be computed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job, Jobs

Work = Callable[[Job], Any]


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
        self._jobs = jobs
        self._key = key
        self._done = done
        self._failed = failed
        self._needs = needs
        self._wanted: Work | None = None

    @property
    def is_busy(self) -> bool:
        """Whether a result is still to come."""
        return self._wanted is not None

    def ask(self, work: Work | None) -> None:
        """Outdate whatever is running. None asks for nothing in its place."""
        self._wanted = work
        if work is not None and self._key not in self._jobs.running:
            done = partial(self._end, work, self._done)
            failed = partial(self._end, work, self._failed)
            self._jobs.start(self._key, work, done, failed, needs=self._needs)

    def stop(self) -> None:
        """Cancel the running job, and start no other."""
        self._wanted = None
        self._jobs.drop(self._key)

    def _end(self, work: Work, tell: Callable[[Any], object], outcome: Any) -> None:
        if work is self._wanted:
            self._wanted = None
            tell(outcome)
        else:
            self.ask(self._wanted)
