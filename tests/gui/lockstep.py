"""A window in which nothing happens by the clock, so that a seed always leads to the same course of events."""

import math

from PySide6.QtCore import QAbstractAnimation, QEvent, QTimer
from PySide6.QtWidgets import QApplication

from tests.gui.user import User

# In milliseconds. A longer timer, such as that of the automatic copy, never fires.
_LONGEST_PAUSE = 1000
_PASSES = 2


class LockstepUser(User):
    """A user who decides which job ends next. Until then a job waits, as if it took long."""

    def __init__(self, window, qtbot, monkeypatch, random):
        super().__init__(window, qtbot)
        self._random = random
        self._waiting = []
        self._launch = window.jobs._launch
        monkeypatch.setattr(window.jobs, "_launch", self._waiting.append)
        monkeypatch.setattr("goscl_gui.gui.shell.status._has_lasted", lambda job: True)
        monkeypatch.setattr("goscl_gui.gui.canvas.stage._SECONDS_OF_COUNTING", math.inf)

    def let_time_pass(self):
        """Deliver all events, and end all animations and short pauses."""
        _deliver_events()
        for animation in self.window.findChildren(QAbstractAnimation):
            if animation.state() == QAbstractAnimation.State.Running:
                animation.setCurrentTime(animation.totalDuration())
        self._fire_timers(_LONGEST_PAUSE)
        _deliver_events()
        # Painting starts timers without a pause, which Qt may or may not fire in the same pass.
        for _ in range(_PASSES):
            self._fire_timers(0)
            _deliver_events()
        self._fire_timers(0)

    def _fire_timers(self, longest):
        for timer in self.window.findChildren(QTimer):
            if timer.isActive() and timer.isSingleShot() and timer.interval() <= longest:
                timer.stop()
                timer.timeout.emit()

    def end_a_job(self):
        """Run any one of the jobs that are still wanted, on its own thread as always, and deliver its result."""
        self._waiting[:] = [order for order in self._waiting if not order.job.cancelled]
        if self._waiting:
            self._waiting.sort(key=lambda order: order.job.key)
            self._launch(self._waiting.pop(self._random.randrange(len(self._waiting))))
            self.window.jobs._pool.waitForDone()
            self.let_time_pass()

    def wait(self):
        """End all jobs, in any order."""
        self.let_time_pass()
        while self.window.jobs.running:
            assert self._waiting
            self.end_a_job()


def _deliver_events():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
