"""Keeping the interpreter from stalling the window: jobs yield soon, and garbage is collected in short pauses.

Left to itself, Python collects on whichever thread allocates, where it may destroy a widget, and a full pass
over the libraries' objects stops every thread for a tenth of a second.
"""

import gc
import sys

from PySide6.QtCore import QTimer

from goscl_gui.gui.shell.window import Window

SWITCH_SECONDS = 0.00002
"""Painting calls into Python hundreds of times, and each call may wait this long for a job to yield the GIL."""
_MILLISECONDS = 200
_NEW_OBJECTS = 3000
_PASSES_PER_OLDER_PASS = 10


def install(window: Window) -> None:
    """Tune the interpreter for as long as the window is open."""
    known_modules = 0

    def collect() -> None:
        """Collect as Python itself would, but on this thread, and a few times a second at most."""
        nonlocal known_modules
        new_objects, young_passes, middle_passes = gc.get_count()
        if len(sys.modules) > known_modules:
            # What libraries make as they load lives for good, and need never be looked at.
            known_modules = len(sys.modules)
            gc.freeze()
        elif middle_passes >= _PASSES_PER_OLDER_PASS:
            gc.collect(2)
        elif young_passes >= _PASSES_PER_OLDER_PASS:
            gc.collect(1)
        elif new_objects > _NEW_OBJECTS:
            gc.collect(0)

    timer = QTimer(window, interval=_MILLISECONDS)
    timer.timeout.connect(collect)
    # Cycles may hold on to parts of the last table.
    window.store.opened.connect(lambda: QTimer.singleShot(_MILLISECONDS, timer, gc.collect))
    window.closing.connect(timer.stop)
    window.closing.connect(gc.enable)
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.disable()
    timer.start()
