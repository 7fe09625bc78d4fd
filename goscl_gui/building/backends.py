"""Where tasks run."""

from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, Protocol


class Job(Protocol):
    """What all tasks of a build share. It travels to each worker once."""

    def run(self, task: Any) -> Any:
        """Do a bounded amount of work. The result depends on the task alone, so a task may be run again."""


class Backend(Protocol):
    workers: int
    task_cycles: int
    """How long a task should run, in processor cycles, to outweigh the cost of sending it."""

    def share(self, job: Job) -> None: ...

    def submit(self, task: Any) -> Future[Any]: ...

    def close(self) -> None:
        """Drop the tasks that wait, and stop the workers."""


class Threads:
    """Threads of this process. The kernels release the GIL."""

    task_cycles = 50_000_000

    def __init__(self, workers: int, executor: Executor | None = None) -> None:
        self.workers, self._executor = workers, executor or ThreadPoolExecutor(workers, "goscl-worker")

    def share(self, job: Job) -> None:
        self._job = job

    def submit(self, task: Any) -> Future[Any]:
        return self._executor.submit(self._job.run, task)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)
