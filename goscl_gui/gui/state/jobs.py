"""The one job runner: work leaves the window's thread, and a result that is no longer wanted is dropped."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from time import monotonic
from typing import Any, TypeVar

from PySide6 import QtCore, QtGui
from PySide6.QtCore import QObject, Qt, QThreadPool, Signal

from goscl_gui.cancellation import cancelled_by

Result = TypeVar("Result")

_THREADS = 16
STACK_BYTES = 16 << 20
"""macOS would give a thread 512 KB, which compiling a kernel can overflow."""
NO_KERNELS = "no kernels"
FIRST_PICTURE = "first picture"
LAYOUT = "layout"
ENGINE = "engine"


class CancelledError(Exception):
    """Raised inside a job that is no longer wanted."""


@dataclass(eq=False)
class Job:
    """What a job's work is given. The window reads `text`, `fraction` and `detail` as they change."""

    key: str
    text: str | None
    """What the progress bar says; None for a job that only fills in a panel, which the user cannot cancel."""
    fraction: float | None = None
    detail: Any = None
    """Whatever else the work wants to show while it runs."""
    cancelled: bool = False
    started: float = field(default_factory=monotonic)

    def check(self) -> None:
        """Stop here if the job has been cancelled or replaced."""
        if self.cancelled:
            raise CancelledError

    def report(self, text: str | None = None, fraction: float | None = None, detail: Any = None) -> None:
        self.check()
        self.text = text or self.text
        self.fraction = fraction
        self.detail = detail


@dataclass(eq=False)
class _Order:
    job: Job
    work: Callable[[Job], Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object] | None
    needs: str


@cache
def _make_painting_classes() -> None:
    """Have PySide make the classes that a job may use now, on the window's thread.

    It would make each at its first use, even as a mere candidate for an overload. If a job that paints does that
    while another thread uses the half-made class, the process crashes.
    """
    for module in (QtCore, QtGui):
        for name in dir(module):
            getattr(module, name)


class Jobs(QObject):
    """Runs at most one job for each key: starting another cancels the first."""

    changed = Signal()
    failed = Signal(object)
    """The exception of a job that has no handler of its own."""
    _ended = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        _make_painting_classes()
        self._pool = QThreadPool(self, maxThreadCount=_THREADS, stackSize=STACK_BYTES)
        self._orders: dict[str, _Order] = {}
        self._held: dict[str, list[_Order]] = {}
        self._closed = False
        self.is_delivering = False
        """Whether a result is being handed over. `changed` follows that."""
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> dict[str, Job]:
        return {key: order.job for key, order in self._orders.items()}

    def start(
        self,
        key: str,
        work: Callable[[Job], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object] | None = None,
        text: str | None = None,
        needs: str = ENGINE,
    ) -> None:
        """Run `work` on the pool; then call `done` or `failed` on the window's thread.

        `failed` also hears of `cancel`, by a CancelledError; a job that is replaced or dropped calls neither.
        Every job that lasts shows a progress bar, and one with `text` a Cancel button too. On the very first start,
        a job waits until the kernels that it `needs` are compiled.
        """
        if self._closed:
            return
        self.drop(key)
        order = self._orders[key] = _Order(Job(key, text), work, done, failed, needs)
        self._launch(order)
        self.changed.emit()

    def drop(self, key: str) -> None:
        """Stop a job whose inputs have changed."""
        if order := self._orders.pop(key, None):
            order.job.cancelled = True
            self.changed.emit()

    def cancel(self, key: str) -> None:
        """Stop a job at the user's wish."""
        order = self._orders.get(key)
        self.drop(key)
        if order and order.failed:
            order.failed(CancelledError())

    def hold(self, needs: str) -> None:
        self._held.setdefault(needs, [])

    def is_holding(self, needs: str) -> bool:
        return needs in self._held

    def release(self, needs: str) -> None:
        for order in self._held.pop(needs, []):
            self._launch(order)

    def close(self) -> None:
        """Cancel all jobs and wait for their threads."""
        self._closed = True
        for key in list(self._orders):
            self.drop(key)
        self._pool.waitForDone()

    def _launch(self, order: _Order) -> None:
        if order.needs in self._held:
            self._held[order.needs].append(order)
        else:
            self._pool.start(lambda: self._run(order))

    def _run(self, order: _Order) -> None:
        # An error refers to this frame, so keeping it here or in the order would make a cycle around the work's data.
        try:
            order.job.check()
            with cancelled_by(order.job.check):
                self._ended.emit(order, partial(order.done, order.work(order.job)))
        except Exception as error:
            self._ended.emit(order, partial(order.failed or self.failed.emit, error))

    def _deliver(self, order: _Order, tell: Callable[[], object]) -> None:
        if self._orders.get(order.job.key) is not order:
            return
        del self._orders[order.job.key]
        self.is_delivering = True
        try:
            tell()
        finally:
            self.is_delivering = False
            self.changed.emit()
