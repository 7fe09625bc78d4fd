"""What a running build tells its caller."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from goscl_gui.building.lattice_size import count_in_words, in_duration, in_words
from goscl_gui.kernels.search.estimate import Estimate

_SECONDS_OF_SILENCE = 0.2
_SECONDS_BETWEEN_REPORTS = 0.1
_CAUTION = 1.2
"""The time left is promised so much higher than it seems."""


@dataclass(frozen=True, eq=False)
class MergeTree:
    """The state of a merge tree, or of the upper levels of a deep one. The root is 1, and k merges 2k and 2k + 1."""

    WAITING: ClassVar[int] = 0
    RUNNING: ClassVar[int] = 1
    DONE: ClassVar[int] = 2

    levels: int
    states: NDArray[np.int8]
    intents: NDArray[np.int32]


@dataclass(frozen=True)
class Progress:
    """The state of a running build at one moment."""

    stage: str
    done: int
    """Concepts so far."""
    total: float
    """Concepts expected; never below `done`."""
    fraction: float
    """Never falls."""
    seconds: float
    seconds_left: float | None
    """Never rises. None while the pace is not known, or has fallen far below that of the last figure."""
    activities: tuple[str, ...]
    """What each busy worker is doing."""
    meets: int | None = None
    """Computed so far, by the methods that count them."""
    tree: MergeTree | None = None
    total_is_lower_bound: bool = False

    def sentence(self) -> str:
        """Say in a line how far the build is.

        >>> Progress("Building", 1_234_567, 2.9e6, 0.4, 2.0, 3.2, ()).sentence()
        'Building: 1.2 million of about 2.9 million concepts, 3 s left'
        """
        if self.done == 0:
            return self.stage
        done = in_words(self.done) if self.done >= 1e6 else f"{self.done:,}"
        expected = count_in_words(Estimate(self.total, 0, 0, exact=False, more_than=self.total_is_lower_bound))
        total = f" of {expected}" if self.total > self.done else ""
        left = "" if self.seconds_left is None else f", {in_duration(max(self.seconds_left, 1))} left"
        return f"{self.stage}: {done}{total} concepts{left}"


Monitor = Callable[[Progress], None]
"""Called a few times a second by the thread that runs the build. An exception from it cancels the build."""


class Reporter:
    """Paces the calls to a monitor, and keeps its figures from running backwards."""

    def __init__(self, monitor: Monitor | None) -> None:
        self._monitor = monitor
        self._start = monotonic()
        self._last = self._start
        self._fraction = 0.0
        self._left = inf
        self._latest = Progress("Estimating the size", 0, 1, 0, 0, None, ())
        self.meets: int | None = None
        self.tree: MergeTree | None = None
        self.total_is_lower_bound = False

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
        left = None
        if seconds > 1 and self._fraction > 0 and not self.total_is_lower_bound:
            # A promise is never raised, so it starts a little high, and is withheld while it is far too low.
            likely = seconds * (1 - self._fraction) / self._fraction
            self._left = min(self._left, _CAUTION * likely)
            left = self._left if likely <= 2 * self._left + 2 else None
        total = max(total, done)
        self._latest = Progress(
            stage,
            done,
            total,
            self._fraction,
            seconds,
            left,
            activities,
            self.meets,
            self.tree,
            self.total_is_lower_bound,
        )
        self._monitor(self._latest)
        self._last = monotonic()

    def remind(self) -> None:
        """Repeat the latest report during long work that has nothing new to say, so that it can be cancelled."""
        if self._monitor is not None and monotonic() - self._last >= _SECONDS_OF_SILENCE:
            self._monitor(self._latest)
            self._last = monotonic()
