"""Cancelling long work from anywhere inside it.

Whoever starts a job wraps it in `cancelled_by`, and every long loop below calls `checkpoint` at least twice a
second. So no function in between has to hand a callback on, which a cached property could not do.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Check = Callable[[], object]
"""Raises an exception if the work is to be cancelled."""

Report = Callable[[float], object]
"""Is told what share of the work is done, from 0 to 1."""

PATIENCE = 0.05
"""The longest wait, in seconds, between two looks at whether a job is cancelled."""

_checks: ContextVar[tuple[Check, ...]] = ContextVar("checks", default=())


@contextmanager
def cancelled_by(check: Check) -> Iterator[None]:
    """Have each `checkpoint` of this thread call `check` during the block, and those of the blocks around it.

    >>> with cancelled_by(lambda: print("still wanted?")):
    ...     checkpoint()
    still wanted?
    """
    token = _checks.set((*_checks.get(), check))
    try:
        yield
    finally:
        _checks.reset(token)


@contextmanager
def reporting_to(progress: Callable[[Any], object] | None, first: float | None) -> Iterator[Callable[[Any], None]]:
    """Yield a function that passes on the share of work done. Each `checkpoint` repeats it, so `progress` can cancel.

    >>> with reporting_to(print, first=0.0) as report:
    ...     report(0.5)
    ...     checkpoint()
    0.5
    0.5
    """
    latest = first

    def report(done: float | None) -> None:
        nonlocal latest
        latest = done
        if progress is not None:
            progress(done)

    with cancelled_by(lambda: report(latest)):
        yield report


def checkpoint() -> None:
    """Raise here if the work of this thread is no longer wanted."""
    for check in _checks.get():
        check()
