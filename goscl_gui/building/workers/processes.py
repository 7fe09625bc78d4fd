"""The back end of spawned processes. A lost worker costs only the task that it had."""

import atexit
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from goscl_gui.building.workers.backends import Backend, Job
from goscl_gui.building.workers.child_processes import Child, ChildLostError, send
from goscl_gui.kernels.jit.outlook import announce_compiling, on_compiling

_SECONDS_KEPT = 30

# Starting a worker takes longer than most builds, so those of a finished build wait a while for the next.
_resting: dict[Child, threading.Timer] = {}


def serve(inbox: IO[bytes], outbox: IO[bytes]) -> None:
    """Run tasks until the parent closes the pipe or ends. A task names each kernel that it compiles."""
    job: Any = None
    with suppress(EOFError), on_compiling(lambda name: send(outbox, name)):
        while True:
            kind, content = pickle.load(inbox)
            if kind == "job":
                job = content
                continue
            try:
                reply: tuple[Any, Exception | None] = job.run(content), None
            except Exception as error:
                reply = None, error
            send(outbox, reply)
            del content, reply


def _rest(child: Child) -> None:
    timer = _resting[child] = threading.Timer(_SECONDS_KEPT, _dismiss, [child])
    timer.daemon = True
    timer.start()


def _claim(child: Child) -> bool:
    """Take a worker from those that rest, unless another thread just did."""
    if timer := _resting.pop(child, None):
        timer.cancel()
    return timer is not None


def _dismiss(child: Child) -> None:
    if _claim(child):
        child.stop()


@atexit.register
def dismiss_resting() -> None:
    """End the workers that wait for another build."""
    for child in list(_resting):
        _dismiss(child)


def _hire() -> Child:
    for child in list(_resting):
        if not child.alive:
            _dismiss(child)
        elif _claim(child):
            return child
    return Child(serve)


class Processes(Backend):
    """Each process is fed by a thread, which waits for its answer."""

    task_cycles = 200_000_000

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._feeders = ThreadPoolExecutor(workers, "goscl-feeder")
        self._job_of: dict[Child, Job | None] = {}
        self._free: SimpleQueue[Child | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._closed = False
        for _ in range(workers):
            self._free.put(None)

    def share(self, job: Job, tick: Callable[[], None]) -> None:
        self._job = job

    def submit(self, task: Any) -> Future[Any]:
        return self._feeders.submit(self._run, self._job, task)

    def close(self, finished: bool) -> None:
        with self._lock:
            self._closed = True
            for child in () if finished else self._job_of:
                child.kill()
        self._feeders.shutdown(cancel_futures=True)
        for child in self._job_of:
            with suppress(ChildLostError):
                if finished:
                    child.send(("job", None))
                    _rest(child)
                    continue
            child.stop()
        if not finished:
            dismiss_resting()

    def _run(self, job: Job, task: Any) -> Any:
        child = self._free.get()
        try:
            child = child or self._add_child()
            if self._job_of[child] is not job:
                child.send(("job", job))
                self._job_of[child] = job
            child.send(("task", task))
            while isinstance(reply := child.receive(), str):
                announce_compiling(reply)
            result, error = reply
        except ChildLostError:
            if child is not None:
                with self._lock:
                    del self._job_of[child]
                child.stop()
            child = None
            raise
        finally:
            self._free.put(child)
        if error is not None:
            raise error
        return result

    def _add_child(self) -> Child:
        with self._lock:
            if self._closed:
                raise ChildLostError("the build has ended")
            child = _hire()
            self._job_of[child] = None
        return child
