"""Calls of pyarrow, numpy and kernels side by side. They pass no checkpoint, and Cancel does not wait for them."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import TypeVar

from goscl_gui.cancellation import PATIENCE, checkpoint

_MOST_THREADS = 4
"""Each holds the temporary arrays of a whole column."""

Item = TypeVar("Item")
Result = TypeVar("Result")


def started(calls: Iterable[Callable[[], Result]]) -> list[Future[Result]]:
    """Start some calls on threads of their own, which end after the last."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS), "goscl-bulk")
    try:
        return [pool.submit(call) for call in calls]
    finally:
        pool.shutdown(wait=False)


def result_of(future: Future[Result]) -> Result:
    """Wait for a call, and pass checkpoints meanwhile."""
    checkpoint()
    while not wait([future], PATIENCE).done:
        checkpoint()
    return future.result()


def on_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Map items to results, in their order."""
    futures = started(partial(work, item) for item in items)
    try:
        yield from map(result_of, futures)
    finally:
        for future in futures:
            future.cancel()
