"""Sharing short tasks between the calling thread and some helpers, each of which takes its next task itself.

`task_loop` has a coordinator hand out the tasks. Where they take under a millisecond, workers would mostly wait for it.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Condition, Thread
from typing import Any

from goscl_gui.cancellation import PATIENCE, cancelled_by, checkpoint


class Crew:
    """Runs tasks until `next_task` gives None while none runs. Only `run` is called by several threads at once."""

    def __init__(
        self, next_task: Callable[[], Any | None], run: Callable[[Any], Any], finish: Callable[[Any, Any], object]
    ) -> None:
        self._next_task = next_task
        self._run = run
        self._finish = finish
        self._changed = Condition()
        self._running = 0
        self._errors: list[BaseException] = []

    def work(self, threads: int, watch: Callable[[], object] = lambda: None) -> None:
        """Work on so many threads, this one included, which alone calls `watch` between its tasks.

        The first error stops them all, and is raised here.
        """
        own_cores, *other_cores = _shares_of_cores(threads)
        helpers = []
        with self._failing_together():
            for cores in other_cores:
                helper = Thread(target=self._help, args=(cores,), name="goscl-helper")
                helper.start()
                helpers.append(helper)
            self._take_tasks(own_cores, watch)
        for helper in helpers:
            helper.join()
        if self._errors:
            raise self._errors[0]

    def _help(self, cores: list[int]) -> None:
        with self._failing_together():
            self._take_tasks(cores, lambda: None)

    @contextmanager
    def _failing_together(self) -> Iterator[None]:
        try:
            with cancelled_by(self._stop_after_error):
                yield
        except BaseException as error:
            self._errors.append(error)

    def _stop_after_error(self) -> None:
        if self._errors:
            raise CancelledError

    def _take_tasks(self, cores: list[int], watch: Callable[[], object]) -> None:
        while True:
            checkpoint()
            watch()
            with self._changed:
                task = self._next_task()
                if task is None and self._running == 0:
                    return
                if task is None:
                    self._changed.wait(PATIENCE)
                    continue
                self._running += 1
            with _kept_to(cores):
                result = self._run(task)
            with self._changed:
                self._running -= 1
                self._finish(task, result)
                self._changed.notify_all()


def _shares_of_cores(threads: int) -> list[list[int]]:
    """Deal out the cores, for Linux may leave a new thread on its parent's core for longer than a short build takes.

    The shares are empty where threads cannot be placed, and on a busy machine, where one that moves must queue anew.
    """
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_setaffinity") else []
    if not 1 < threads <= len(cores) or _idle_cores() < threads - 1:
        cores = []
    return [cores[first::threads] for first in range(threads)]


def _idle_cores() -> int:
    """Count the cores that have nothing to run at this moment, or return 0 if the system does not tell."""
    try:
        *_, threads, _ = Path("/proc/loadavg").read_bytes().split()
    except (OSError, ValueError):
        return 0
    running, _, _ = threads.partition(b"/")
    return (os.cpu_count() or 1) - int(running)


@contextmanager
def _kept_to(cores: list[int]) -> Iterator[None]:
    """Run this thread on these cores alone during the block, if there are any and the system agrees."""
    if not cores:
        yield
        return
    allowed = os.sched_getaffinity(0)
    try:
        with suppress(OSError):
            os.sched_setaffinity(0, cores)
        yield
    finally:
        with suppress(OSError):
            os.sched_setaffinity(0, allowed)
