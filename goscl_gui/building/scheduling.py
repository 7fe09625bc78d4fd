"""The one loop that feeds tasks to a back end, whatever the method."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from goscl_gui.building.backends import Backend, Job

_PATIENCE = 0.05


class Plan(Protocol):
    """A method's bookkeeping. It lives in the coordinating thread."""

    @property
    def job(self) -> Job: ...

    def next_task(self) -> Any | None:
        """Return a task that can start now, if there is one."""

    def finish(self, task: Any, result: Any) -> None: ...


def carry_out(plan: Plan, backend: Backend, watch: Callable[[list[Any]], None]) -> None:
    """Run a plan until it has no more tasks. `watch` is often given the running tasks, and may raise."""
    backend.share(plan.job)
    running: dict[Future[Any], Any] = {}
    finished: SimpleQueue[Future[Any]] = SimpleQueue()
    while True:
        # A second task for each worker hides the time that a result takes to come back.
        while len(running) < 2 * backend.workers and (task := plan.next_task()) is not None:
            future = backend.submit(task)
            running[future] = task
            future.add_done_callback(finished.put)
        if not running:
            return
        watch(list(running.values())[: backend.workers])
        try:
            future = finished.get(timeout=_PATIENCE)
        except Empty:
            continue
        plan.finish(running.pop(future), future.result())
