"""The very first start, while helper processes compile the kernels. Browsing goes ahead, and the rest waits."""

from PySide6.QtCore import QObject, QTimer

from goscl_gui.api.preparation import Helpers
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import ENGINE, LAYOUT

_NOTICE = "preparing"
_TEXT = "Preparing for this computer, which happens only once. Browsing works already; building follows in a moment."
_MILLISECONDS_BETWEEN_LOOKS = 100


class Preparation(QObject):
    """Holds back the jobs that need the engine, and says so, until the helpers are done."""

    def __init__(self, window: Window, helpers: Helpers) -> None:
        super().__init__(window)
        self._window = window
        self._helpers = helpers
        self._timer = QTimer(self, interval=_MILLISECONDS_BETWEEN_LOOKS)
        self._timer.timeout.connect(self._look)
        window.closing.connect(self._stop)
        if helpers.are_busy:
            window.jobs.hold(ENGINE)
            window.notices.post(_NOTICE, _TEXT)
            if helpers.are_at_layout:
                window.jobs.hold(LAYOUT)
            self._timer.start()

    def _look(self) -> None:
        are_busy = self._helpers.are_busy
        if not self._helpers.are_at_layout:
            self._window.jobs.release(LAYOUT)
        if not are_busy:
            self._stop()
            self._window.notices.withdraw(_NOTICE)
            self._window.jobs.release(ENGINE)

    def _stop(self) -> None:
        self._timer.stop()
        self._helpers.stop()
