"""A build's own QThreadPool, in the shape that the threads back end takes."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from PySide6.QtCore import QThreadPool

from goscl_gui.gui.state.jobs import STACK_BYTES


class BuildPool(Executor):
    """An executor that runs a build's tasks on Qt's threads."""

    def __init__(self, workers: int) -> None:
        self._pool = QThreadPool(maxThreadCount=workers, stackSize=STACK_BYTES)
        self._closed = False

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        future: Future[Any] = Future()

        def run() -> None:
            if self._closed:
                future.cancel()
                return
            try:
                future.set_result(work(*arguments, **named))
            except Exception as error:
                future.set_exception(error)

        self._pool.start(run)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed = cancel_futures
        if wait:
            self._pool.waitForDone()
