"""What a running build tells its caller."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from time import monotonic

_SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class Progress:
    stage: str
    done: int
    """Concepts so far."""
    total: float
    """Concepts expected; never below `done`."""
    fraction: float
    """Never falls."""
    seconds: float
    seconds_left: float | None
    """Never rises."""
    activities: tuple[str, ...]
    """What each busy worker is doing."""


Monitor = Callable[[Progress], None]
"""Called a few times a second by the thread that runs the build. An exception from it cancels the build."""


class Reporter:
    """Paces the calls to a monitor, and keeps its figures from running backwards."""

    def __init__(self, monitor: Monitor | None) -> None:
        self._monitor, self._start = monitor, monotonic()
        self._last, self._fraction, self._left = self._start, 0.0, inf

    @property
    def seconds(self) -> float:
        return monotonic() - self._start

    @property
    def due(self) -> bool:
        return self._monitor is not None and monotonic() - self._last >= _SECONDS_BETWEEN_REPORTS

    def report(self, stage: str, done: int, total: float, fraction: float, activities: tuple[str, ...] = ()) -> None:
        if self._monitor is None:
            return
        self._fraction = max(self._fraction, fraction)
        seconds = self.seconds
        if seconds > 1 and self._fraction > 0:
            # A promise is never raised, so it starts a little high and is made only once the pace is known.
            self._left = min(self._left, 1.2 * seconds * (1 - self._fraction) / self._fraction)
        left = None if self._left == inf else self._left
        self._monitor(Progress(stage, done, max(total, done), self._fraction, seconds, left, activities))
        self._last = monotonic()
