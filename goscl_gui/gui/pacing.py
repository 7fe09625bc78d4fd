"""Keeping the interpreter from stalling the window: jobs yield soon, and garbage is collected in short pauses.

Left to itself, Python collects on whichever thread allocates, where it may destroy a widget, and a full pass
over the libraries' objects stops every thread for a tenth of a second.
"""

import gc
import sys

from PySide6.QtCore import QTimer

from goscl_gui.gui.window import Window

SWITCH_SECONDS = 0.0001
"""Painting calls into Python hundreds of times, and each call may wait this long for a job to yield the GIL."""
_MILLISECONDS = 200
_NEW_OBJECTS, _PASSES_BETWEEN_FULL = 3000, 50


def install(window: Window) -> None:
    modules, passes_left = 0, _PASSES_BETWEEN_FULL

    def collect() -> None:
        nonlocal modules, passes_left
        if len(sys.modules) > modules:
            # What libraries make as they load lives for good, and need never be looked at.
            modules = len(sys.modules)
            gc.freeze()
        elif passes_left == 0:
            gc.collect()
            passes_left = _PASSES_BETWEEN_FULL
        elif gc.get_count()[0] > _NEW_OBJECTS:
            gc.collect(0)
            passes_left -= 1

    def collect_fully_soon() -> None:
        nonlocal passes_left
        passes_left = 0

    timer = QTimer(window, interval=_MILLISECONDS)
    timer.timeout.connect(collect)
    window.store.opened.connect(collect_fully_soon)
    window.closing.connect(timer.stop)
    window.closing.connect(gc.enable)
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.disable()
    timer.start()
