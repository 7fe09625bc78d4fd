"""Giving the memory of a closed table back to the system, which glibc's allocator does only when asked."""

import ctypes
import platform

from PySide6.QtCore import QTimer

from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import NO_KERNELS

_M_ARENA_MAX = -8
_QUIET_MILLISECONDS = 3000


def install(window: Window) -> None:
    """Have the window give free memory back to the system after a table is closed."""
    if platform.system() != "Linux" or not hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        return
    # Each thread would keep freed memory in an arena of its own. Kernels allocate nothing, so none waits for this one.
    libc.mallopt(_M_ARENA_MAX, 1)
    timer = QTimer(window, singleShot=True, interval=_QUIET_MILLISECONDS)
    timer.timeout.connect(lambda: window.jobs.start("trim", lambda job: libc.malloc_trim(0), bool, needs=NO_KERNELS))
    window.store.context_changed.connect(timer.start)
