"""The one loop that feeds tasks to a back end, whatever the method."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from goscl_gui.building.workers.backends import Backend, Job, WorkerError
from goscl_gui.cancellation import PATIENCE, checkpoint
from goscl_gui.errors import GosclError, LimitError

OUT_OF_MEMORY = "A worker ran out of memory. Use fewer workers, or a --min-support."
_ATTEMPTS = 3


class Plan(Protocol):
    """A method's bookkeeping. It lives in the coordinating thread."""

    @property
    def job(self) -> Job: ...

    def next_task(self) -> Any | None:
        """Return a task that can start now, if there is one."""

    def finish(self, task: Any, result: Any) -> None: ...


def carry_out(plan: Plan, backend: Backend, watch: Callable[[list[Any]], None]) -> None:
    """Run a plan until it has no more tasks. `watch` is often given the running tasks, and may raise.

    A task that fails, or whose worker is lost, is run again.
    """
    running: dict[Future[Any], tuple[Any, int]] = {}
    finished: SimpleQueue[Future[Any]] = SimpleQueue()

    def start(task: Any, attempt: int) -> None:
        future = backend.submit(task)
        running[future] = task, attempt
        future.add_done_callback(finished.put)

    backend.share(plan.job, lambda: watch([]))
    while True:
        while len(running) < backend.room and (task := plan.next_task()) is not None:
            start(task, 1)
        if not running:
            return
        watch([task for task, _ in running.values()][: backend.workers])
        checkpoint()
        backend.check()
        try:
            future = finished.get(timeout=PATIENCE)
        except Empty:
            continue
        task, attempt = running.pop(future)
        error = CancelledError("it was cancelled") if future.cancelled() else future.exception()
        if error is None:
            plan.finish(task, future.result())
        elif isinstance(error, GosclError):
            raise error
        elif isinstance(error, MemoryError):
            raise LimitError(OUT_OF_MEMORY) from error
        else:
            backend.check()
            if attempt == _ATTEMPTS:
                raise WorkerError(
                    f"A task failed {_ATTEMPTS} times, so the build was given up: {str(error) or repr(error)}. "
                    "Check the workers' memory and logs, or try another --backend."
                ) from error
            start(task, attempt + 1)
