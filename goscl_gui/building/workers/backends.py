"""Where tasks run."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from typing import Any, Protocol

from goscl_gui.cancellation import cancelled_by
from goscl_gui.errors import GosclError


class WorkerError(GosclError):
    """Workers cannot be started or reached, or cannot do a task."""


class Job(Protocol):
    """What all tasks of a build share. It travels to each worker once."""

    def run(self, task: Any) -> Any:
        """Do a bounded amount of work. The result depends on the task alone, so a task may be run again."""


class Backend:
    """Workers. As a context manager, it drops the tasks that wait and stops the workers when it is left."""

    workers: int
    task_cycles: int
    """How long a task should run, in processor cycles, to outweigh the cost of sending it."""

    @property
    def room(self) -> int:
        """How many tasks may be out. A second for each worker hides the time that a result takes to come back."""
        return 2 * self.workers

    def share(self, job: Job, tick: Callable[[], None]) -> None:
        """Make `job` run the tasks that follow. `tick` is called during any wait, and may raise."""
        raise NotImplementedError

    def submit(self, task: Any) -> Future[Any]:
        raise NotImplementedError

    def check(self) -> None:
        """Raise WorkerError if the tasks that are out can never finish."""

    def close(self, finished: bool) -> None:
        raise NotImplementedError

    def __enter__(self) -> "Backend":
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        self.close(finished=kind is None)


class Threads(Backend):
    """Threads of this process. The kernels release the GIL."""

    task_cycles = 50_000_000

    def __init__(self, workers: int, executor: Executor | None = None) -> None:
        self.workers = workers
        self._executor = executor or ThreadPoolExecutor(workers, "goscl-worker")
        self._is_closed = False

    def share(self, job: Job, tick: Callable[[], None]) -> None:
        self._job = job

    def submit(self, task: Any) -> Future[Any]:
        return self._executor.submit(self._run, self._job, task)

    def close(self, finished: bool) -> None:
        self._is_closed = True
        self._executor.shutdown(cancel_futures=True)

    def _run(self, job: Job, task: Any) -> Any:
        with cancelled_by(self._stop_if_closed):
            return job.run(task)

    def _stop_if_closed(self) -> None:
        if self._is_closed:
            raise CancelledError
