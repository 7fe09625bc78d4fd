"""The Dask back end. Importing this module needs the `dask` extra.

Jobs, tasks and results travel as pickled bytes, which Dask passes on without looking inside.
"""

import asyncio
import hashlib
import logging
import pickle
import threading
import uuid
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any

import dask
import distributed

import goscl_gui
from goscl_gui.building.options import usable_cores
from goscl_gui.building.workers.backends import Backend, Job, WorkerError
from goscl_gui.building.workers.cluster_faults import CHECK_ADDRESS, connection_fault, credentials_fault
from goscl_gui.building.workers.local_cluster import LocalCluster
from goscl_gui.cancellation import PATIENCE
from goscl_gui.kernels.jit.outlook import announce_compiling, on_compiling

SECONDS_TO_CONNECT = 5
SECONDS_WITHOUT_WORKERS = 30
SECONDS_TO_LEAVE = 5
"""For each step of leaving the cluster after a build that has finished."""
_SECONDS_TO_BREAK_OFF = 0.5
"""The same after a fault or Cancel, when the user is waiting and the scheduler may be gone."""
_SECONDS_BETWEEN_COUNTS = 0.2
_THREAD = "goscl-dask"
_COMPILING = "goscl-compiling"
"""The topic of the events by which workers name the kernels that they compile."""

# Our client would log tracebacks of faults that reach the user as one clear message.
for _name in list(logging.root.manager.loggerDict):
    if _name.startswith(("distributed", "tornado")):
        logging.getLogger(_name).addFilter(lambda record: record.threadName != _THREAD)


@cache
def _digest() -> str:
    package = Path(__file__).parents[2]
    files = sorted(file for part in ("building", "kernels") for file in (package / part).rglob("*.py"))
    return hashlib.sha256("".join(file.read_text(encoding="utf-8") for file in files).encode()).hexdigest()[:8]


def edition() -> str:
    """Name this code. Checkouts that bear the same version number can still differ."""
    return f"{goscl_gui.__version__} ({_digest()})"


def _check_edition(worker: str, theirs: str | None, ours: str) -> None:
    if theirs != ours:
        has = f"has goscl-gui {theirs}" if theirs else "lacks goscl-gui"
        raise WorkerError(
            f"The Dask worker {worker} {has}, and this machine has {ours}. "
            "Install the same version on every machine, and start the workers again."
        )


class _SharedJob(distributed.WorkerPlugin):
    """The scheduler gives a plugin once to each worker, also to one that joins later."""

    def __init__(self, job: Job) -> None:
        self.pickled = pickle.dumps(job, pickle.HIGHEST_PROTOCOL)
        self.edition = edition()
        self.job: Job | None = None


def _run(name: str, task: bytes) -> bytes:
    worker = distributed.get_worker()
    shared = worker.plugins[name]
    _check_edition(worker.address, edition(), shared.edition)
    shared.job = shared.job or pickle.loads(shared.pickled)
    own_thread = threading.current_thread()

    def tell_client(kernel: str) -> None:
        if threading.current_thread() is own_thread:
            worker.log_event(_COMPILING, kernel)

    with on_compiling(tell_client):
        return pickle.dumps(shared.job.run(pickle.loads(task)), pickle.HIGHEST_PROTOCOL)


def _hear_of_compiling(event: tuple[float, str]) -> None:
    _, name = event
    announce_compiling(name)


class Cluster(Backend):
    """The cluster at `scheduler`, or a local one. The client lives in a thread, so no wait for it blocks Cancel."""

    task_cycles = 500_000_000

    def __init__(self, workers: int | None, scheduler: str | None) -> None:
        self._wanted = workers or (None if scheduler else usable_cores())
        self._address = scheduler
        self._local = None if scheduler else LocalCluster()
        self.workers = 1
        self._threads = 0
        self._last_seen = monotonic()
        self._client: Any = None
        self._job_name: str | None = None
        self._counting: Future[None] | None = None
        self._loop = asyncio.new_event_loop()
        # Leaving cancels Dask's own tasks, and asyncio would print the errors that nobody then collects from them.
        self._loop.set_exception_handler(lambda loop, details: None)
        self._thread = threading.Thread(target=self._loop.run_forever, name=_THREAD, daemon=True)
        self._thread.start()

    @property
    def room(self) -> int:
        # On a cluster with more threads than were asked for, a spare task would start at once.
        return self.workers if self._threads > self.workers else 2 * self.workers

    def share(self, job: Job, tick: Callable[[], None]) -> None:
        if self._client is None:
            self._start(tick)
        self._await(self._replace_job(job), tick)

    def submit(self, task: Any) -> Future[Any]:
        return self._begin(self._compute(pickle.dumps(task, pickle.HIGHEST_PROTOCOL)))

    def check(self) -> None:
        if self._counting is None:
            return
        if self._client.status != "running" or self._counting.done():
            raise WorkerError(
                f"The connection to the Dask scheduler at {self._address} was lost, so the build was given up. "
                "Check that the scheduler runs, and build again."
            )
        if self._local:
            self._local.replace_lost()
        if monotonic() - self._last_seen > SECONDS_WITHOUT_WORKERS:
            raise WorkerError(
                f"The Dask scheduler at {self._address} has had no workers, or has not answered, for "
                f"{SECONDS_WITHOUT_WORKERS} s. Start some with `dask worker {self._address}`."
            )

    def close(self, finished: bool) -> None:
        patience = SECONDS_TO_LEAVE if finished else _SECONDS_TO_BREAK_OFF
        try:
            wait([self._begin(self._leave(patience))], 3 * patience)
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)
            if self._local:
                self._local.close()
        self._thread.join(patience)
        if not self._thread.is_alive():
            self._loop.close()

    def _begin(self, work: Coroutine[Any, Any, Any]) -> Future[Any]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def _await(self, work: Coroutine[Any, Any, Any], tick: Callable[[], None]) -> Any:
        future = self._begin(work)
        while not wait([future], PATIENCE).done:
            tick()
            self.check()
        try:
            return future.result()
        except WorkerError:
            raise
        except Exception as error:
            raise self._unusable(f"{str(error) or 'it does not answer'}. {CHECK_ADDRESS}") from error

    def _unusable(self, why: str) -> WorkerError:
        return WorkerError(f"The Dask scheduler at {self._address} cannot be used: {why}")

    def _start(self, tick: Callable[[], None]) -> None:
        if self._local:
            self._address = self._await(asyncio.to_thread(self._local.wait_for_address), tick)
            for _ in range(self._wanted or 1):
                self._local.add_worker()
        self._await(self._connect(), tick)
        self._last_seen = monotonic()
        self._counting = self._begin(self._watch_workers())
        self._await(self._meet_workers(), tick)

    async def _connect(self) -> None:
        # Our own scheduler is known to be there, however busy the machine is.
        seconds = SECONDS_WITHOUT_WORKERS if self._local else SECONDS_TO_CONNECT
        # Results that skip the scheduler are copied less. Another cluster's workers may be out of our reach, even if
        # its scheduler is on loopback, as at the end of a tunnel.
        own = {"security": self._local.security, "direct_to_workers": True} if self._local else {}
        try:
            self._client = distributed.Client(
                self._address, timeout=seconds, asynchronous=True, set_as_default=False, name="goscl", **own
            )
        except OSError as error:
            raise self._unusable(credentials_fault(error)) from error
        try:
            # Dask's own timeout does not cover a port that takes the connection and then says nothing.
            await asyncio.wait_for(self._client, seconds + 1)
        except Exception as error:
            raise self._unusable(connection_fault(str(self._address), error)) from error
        self._client.subscribe_topic(_COMPILING, _hear_of_compiling)

    async def _watch_workers(self) -> None:
        """Keep counting the cluster's threads, and hang up on workers that the scheduler has lost."""
        connections = self._client.rpc
        while True:
            called = set(connections.available) - {self._client.scheduler.address}
            threads_by_worker = await self._client.nthreads()
            # Dask would keep calling a dead worker for its result until the timeout, though another has it by then.
            for lost in called - set(threads_by_worker):
                connections.remove(lost)
            threads = sum(threads_by_worker.values())
            self._threads = threads
            self.workers = max(min(threads, self._wanted or threads), 1)
            if threads:
                self._last_seen = monotonic()
            await asyncio.sleep(_SECONDS_BETWEEN_COUNTS)

    async def _meet_workers(self) -> None:
        # Being nested, this travels as code, and so runs on a worker that lacks the package.
        def installed() -> str | None:
            try:
                from goscl_gui.building.workers.cluster import edition
            except ImportError:
                return None
            return edition()

        while self._threads < ((self._wanted or 1) if self._local else 1):
            await asyncio.sleep(PATIENCE)
        for worker, theirs in (await self._client.run(installed, on_error="ignore")).items():
            _check_edition(worker, theirs, edition())

    async def _replace_job(self, job: Job | None) -> None:
        if self._job_name:
            # A worker that is lost just now has no job to forget.
            with suppress(OSError):
                await self._client.unregister_worker_plugin(self._job_name)
        self._job_name = f"goscl-{uuid.uuid4().hex}" if job else None
        if job:
            with suppress(distributed.comm.CommClosedError):
                await self._client.register_plugin(_SharedJob(job), name=self._job_name)

    async def _compute(self, task: bytes) -> Any:
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
            future = self._client.submit(_run, self._job_name, task, key=f"goscl-{uuid.uuid4().hex}")
        try:
            return pickle.loads(await future)
        finally:
            future.release()

    async def _leave(self, patience: float) -> None:
        def cancel_others(spared: set[asyncio.Task[Any]]) -> set[asyncio.Task[Any]]:
            others = asyncio.all_tasks() - spared - {asyncio.current_task()}
            return {task for task in others if task.cancel()}

        if self._client is not None:
            ours = (self._compute.__qualname__, self._watch_workers.__qualname__)
            cancel_others(
                {task for task in asyncio.all_tasks() if getattr(task.get_coro(), "__qualname__", "") not in ours}
            )
            for step in (lambda: self._replace_job(None), self._client.close):
                with suppress(Exception):
                    await asyncio.wait_for(step(), patience)
        if left := cancel_others(set()):
            await asyncio.wait(left, timeout=PATIENCE)
