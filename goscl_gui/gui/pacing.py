"""Keeping the interpreter from stalling the window: jobs yield soon, and garbage is collected in short pauses.

Left to itself, Python collects on whichever thread allocates, where it may destroy a widget, and a full pass
over the libraries' objects stops every thread for a tenth of a second.
"""

import gc
import sys
from time import perf_counter

from PySide6.QtCore import QTimer

from goscl_gui.gui.window import Window

SWITCH_SECONDS = 0.00002
"""Painting calls into Python hundreds of times, and each call may wait this long for a job to yield the GIL."""
_MILLISECONDS = 200
_NEW_OBJECTS, _PASSES_BETWEEN_FULL, _PASSES_BETWEEN_PARTIAL = 3000, 50, 2
_LONG_PASS_SECONDS = 0.02


def install(window: Window) -> None:
    modules, passes_left, oldest = 0, _PASSES_BETWEEN_FULL, 2

    def collect() -> None:
        nonlocal modules, passes_left, oldest
        if len(sys.modules) > modules:
            # What libraries make as they load lives for good, and need never be looked at.
            modules = len(sys.modules)
            gc.freeze()
        elif passes_left == 0:
            start = perf_counter()
            gc.collect(oldest)
            # Each edit of a very wide table adds as many objects again, so old ones then wait until it is closed.
            oldest = oldest if perf_counter() - start < _LONG_PASS_SECONDS else 1
            passes_left = _PASSES_BETWEEN_FULL if oldest == 2 else _PASSES_BETWEEN_PARTIAL
        elif gc.get_count()[0] > _NEW_OBJECTS:
            gc.collect(0)
            passes_left -= 1

    def collect_fully_soon() -> None:
        nonlocal passes_left, oldest
        passes_left, oldest = 0, 2

    timer = QTimer(window, interval=_MILLISECONDS)
    timer.timeout.connect(collect)
    window.store.opened.connect(collect_fully_soon)
    window.closing.connect(timer.stop)
    window.closing.connect(gc.enable)
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.disable()
    timer.start()
