"""The very first start: helper processes compile the kernels, since compiling here would freeze the window."""

import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QObject, QProcess

from goscl_gui.gui.jobs import ENGINE, FIRST_PICTURE
from goscl_gui.gui.window import Window
from goscl_gui.kernels import compiling
from goscl_gui.kernels.compiling import cache_folder, fingerprint

# What a kind of job waits for, the parts of `rehearsal` that compile it side by side, and what the window says.
STAGES = (
    (
        FIRST_PICTURE,
        ("picture", "layout"),
        "Preparing for this computer. It takes a few seconds, and happens only once.",
    ),
    (ENGINE, ("engine", "analysis"), "Still preparing. Browsing works already; building follows in a moment."),
)


def _marker(stage: str) -> Path:
    modules = sorted(Path(compiling.__file__).parent.glob("*.py"))
    return (
        cache_folder() / f"prepared-{sha256(' '.join((stage, *map(fingerprint, modules))).encode()).hexdigest()[:16]}"
    )


class Preparation(QObject):
    """Holds the window's jobs back until their kernels are in the cache."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._helpers: list[QProcess] = []
        self._stages = [stage for stage in STAGES if not _marker(stage[0]).exists()]
        try:
            cache_folder().mkdir(parents=True, exist_ok=True)
        except OSError:
            # With nowhere to leave their work, helpers would be of no use.
            self._stages = []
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
        self._succeeded = 0
        for helper, part in zip(list(self._helpers), parts, strict=True):
            helper.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
            helper.finished.connect(lambda status, how, helper=helper: self._end(helper, status == 0))
            helper.errorOccurred.connect(lambda error, helper=helper: self._end(helper, False))
            # -P keeps files in the user's working folder from being imported in the place of libraries.
            helper.start(sys.executable, ["-P", "-m", "goscl_gui.gui.rehearsal", part])

    def _end(self, helper: QProcess, succeeded: bool) -> None:
        if helper not in self._helpers:
            return
        self._helpers.remove(helper)
        self._succeeded += succeeded
        if not self._helpers:
            needs, parts, _ = self._stages.pop(0)
            if self._succeeded == len(parts):
                with suppress(OSError):
                    _marker(needs).touch()
            self._window.jobs.release(needs)
            self._begin_stage()

    def _stop(self) -> None:
        helpers, self._helpers = self._helpers, []
        for helper in helpers:
            helper.kill()
            helper.waitForFinished()
