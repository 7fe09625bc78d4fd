"""A Dask scheduler and workers on this machine, which listen on loopback alone and serve no HTTP.

Whoever can talk to them can run code, and every user of the machine can reach loopback. So they admit only those
who hold a key that is made for this one cluster, and that reaches them through their pipes.

Dask's own LocalCluster starts its workers through `multiprocessing` and always opens an HTTP port.
"""

import asyncio
import os
import pickle
import threading
from contextlib import ExitStack, suppress
from typing import IO, Any

from goscl_gui.building.workers.backends import WorkerError
from goscl_gui.building.workers.child_processes import Child, ChildLostError, send
from goscl_gui.scratch import scratch_folder

_LOOPBACK = "127.0.0.1"
_RESTARTS_PER_WORKER = 10


def serve_node(inbox: IO[bytes], outbox: IO[bytes], folder: str, scheduler: str = "") -> None:
    """Be a worker of `scheduler`, or without one the scheduler, until the parent closes the pipe or ends."""
    security = pickle.load(inbox)
    import dask
    import distributed

    def end_with_parent() -> None:
        inbox.read()
        os._exit(0)

    async def run() -> None:
        network: dict[str, Any] = {
            "host": _LOOPBACK,
            "port": 0,
            "protocol": "tls",
            "security": security,
            "dashboard": False,
            "dashboard_address": f"{_LOOPBACK}:0",
        }
        if scheduler:
            node = distributed.Worker(scheduler, nthreads=1, memory_limit=0, **network)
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
    """A scheduler, and the workers added to it, each in a process of its own."""

    def __init__(self) -> None:
        self._scratch = ExitStack()
        self._folder = str(self._scratch.enter_context(scratch_folder()))
        self._scheduler = Child(serve_node, self._folder)
        self._workers: list[Child] = []
        self._restarts = 0

    def wait_for_address(self) -> str:
        """Give the scheduler its key, and wait until it listens. A client needs `security` to be let in."""
        from distributed import Security

        self.security = Security.temporary()
        try:
            self._scheduler.send(self.security)
            self.address: str = self._scheduler.receive()
        except ChildLostError as error:
            raise WorkerError(f"The local Dask scheduler did not start: {error}. Try --backend processes.") from error
        return self.address

    def add_worker(self) -> None:
        worker = Child(serve_node, self._folder, self.address)
        self._workers.append(worker)
        # A worker that has ended already is found by `replace_lost`.
        with suppress(ChildLostError):
            worker.send(self.security)

    def client_settings(self) -> dict[str, str]:
        """Return the Dask configuration with which any client of this process is let in."""
        return {
            "distributed.comm.tls.ca-file": self.security.tls_ca_file,
            "distributed.comm.tls.client.cert": self.security.tls_client_cert,
            "distributed.comm.tls.client.key": self.security.tls_client_key,
        }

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
        self._scratch.close()
