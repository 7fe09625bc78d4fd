"""The very first start: helper processes compile the kernels, since compiling here would freeze the window."""

import sys

from PySide6.QtCore import QObject, QProcess

from goscl_gui.gui.app.rehearsal import is_rehearsed
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import ENGINE, FIRST_PICTURE
from goscl_gui.kernels.jit.cache import is_cache_writable

# What a kind of job waits for, the parts of `rehearsal` that compile it side by side, and what the window says.
STAGES = (
    (
        FIRST_PICTURE,
        ("picture", "layout"),
        "Preparing for this computer. It takes a few seconds, and happens only once.",
    ),
    (ENGINE, ("engine", "analysis"), "Still preparing. Browsing works already; building follows in a moment."),
)


class Preparation(QObject):
    """Holds the window's jobs back until their kernels are in the cache."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._helpers: list[QProcess] = []
        # With nowhere to leave their work, helpers would be of no use.
        stages = STAGES if is_cache_writable() else ()
        self._stages = [(needs, parts, text) for needs, parts, text in stages if not all(map(is_rehearsed, parts))]
        for needs, _, _ in self._stages:
            window.jobs.hold(needs)
        window.closing.connect(self._stop)
        self._begin_stage()

    def _begin_stage(self) -> None:
        self._window.notices.withdraw("preparing")
        if not self._stages:
            return
        _, parts, text = self._stages[0]
        self._window.notices.post("preparing", text)
        self._helpers = [QProcess(self) for _ in parts]
        for helper, part in zip(list(self._helpers), parts, strict=True):
            helper.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
            helper.finished.connect(lambda status, how, helper=helper: self._end(helper))
            helper.errorOccurred.connect(lambda error, helper=helper: self._end(helper))
            # -P keeps files in the user's working folder from being imported in the place of libraries.
            helper.start(sys.executable, ["-P", "-m", "goscl_gui.gui.app.rehearsal", part])

    def _end(self, helper: QProcess) -> None:
        if helper not in self._helpers:
            return
        self._helpers.remove(helper)
        if not self._helpers:
            needs, _, _ = self._stages.pop(0)
            self._window.jobs.release(needs)
            self._begin_stage()

    def _stop(self) -> None:
        helpers = self._helpers
        self._helpers = []
        for helper in helpers:
            helper.kill()
            helper.waitForFinished()
