"""A Dask scheduler and workers on this machine, which listen on loopback alone and serve no HTTP.

Dask's own LocalCluster starts its workers through `multiprocessing` and always opens an HTTP port.
"""

import asyncio
import os
import tempfile
import threading
from typing import IO, Any

from goscl_gui.building.backends import WorkerError
from goscl_gui.building.spawning import Child, ChildLostError, send

_LOOPBACK = "127.0.0.1"
_RESTARTS_PER_WORKER = 10


def serve_node(inbox: IO[bytes], outbox: IO[bytes], folder: str, scheduler: str = "") -> None:
    """Be a worker of `scheduler`, or without one the scheduler, until the parent closes the pipe or ends."""
    import dask
    import distributed

    def end_with_parent() -> None:
        inbox.read()
        os._exit(0)

    async def run() -> None:
        network: dict[str, Any] = {"host": _LOOPBACK, "port": 0, "protocol": "tcp", "dashboard": False}
        network["dashboard_address"] = f"{_LOOPBACK}:0"
        if scheduler:
            node = distributed.Worker(scheduler, nthreads=1, memory_limit=0, death_timeout=20, **network)
        else:
            node = distributed.Scheduler(**network)
        async with node:
            node.http_server.stop()
            send(outbox, node.address)
            await node.finished()

    threading.Thread(target=end_with_parent, daemon=True).start()
    quiet = {"scheduler.http.routes": [], "worker.http.routes": [], "worker.profile.enabled": False}
    with dask.config.set({"temporary-directory": folder} | {f"distributed.{key}": quiet[key] for key in quiet}):
        asyncio.run(run())


class LocalCluster:
    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="goscl-dask-", ignore_cleanup_errors=True)
        self._scheduler = Child(serve_node, self._folder.name)
        self._workers: list[Child] = []
        self._restarts = 0

    def wait_for_address(self) -> str:
        try:
            self.address: str = self._scheduler.receive()
        except ChildLostError as error:
            raise WorkerError(f"The local Dask scheduler did not start: {error}. Try --backend processes.") from error
        return self.address

    def add_worker(self) -> None:
        self._workers.append(Child(serve_node, self._folder.name, self.address))

    def replace_lost(self) -> None:
        for worker in [worker for worker in self._workers if not worker.alive]:
            self._restarts += 1
            if self._restarts > _RESTARTS_PER_WORKER + len(self._workers):
                raise WorkerError(
                    f"Dask workers keep ending; of the last, {worker.last_words()}. "
                    "Use fewer workers, or try --backend processes."
                )
            self._workers.remove(worker)
            worker.stop()
            self.add_worker()

    def close(self) -> None:
        children = [*self._workers, self._scheduler]
        for child in children:
            child.kill()
        for child in children:
            child.stop()
        self._folder.cleanup()
