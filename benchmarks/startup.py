"""How soon the command answers and the window is up, with and without compiled kernels.

    python benchmarks/startup.py

Set QT_QPA_PLATFORM=offscreen where there is no display.
"""

import os
import subprocess
import sys
import tempfile
from time import perf_counter

from tables import seconds

# The real entry point, with a watcher that prints a word at each milestone.
WATCHED = """
import sys
from goscl_gui.gui import main
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

def watch(seen=set()):
    window = next(w for w in QApplication.topLevelWidgets() if hasattr(w, "store"))
    canvas = window.tabs.widget(0)
    picture = canvas.frame or (canvas.focusProxy() and canvas.focusProxy().easel.painting)
    state = {"window": True, "diagram": picture, "built": window.store.lattice}
    for word in [word for word, reached in state.items() if reached and word not in seen]:
        print(word, flush=True)
        seen.add(word)
    if "built" in seen and "diagram" in seen:
        window.close()
    QTimer.singleShot(10, watch)

run = QApplication.exec
QApplication.exec = lambda self: (QTimer.singleShot(0, watch), run())[1]
sys.argv[1:] = ["sample:panels"]
main.main()
"""


def best(*arguments):
    return min(
        seconds(lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True)) for _ in range(7)
    )


def milestones(environment):
    start = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", WATCHED], stdout=subprocess.PIPE, text=True, env=environment
    ) as window:
        return ", ".join(f"{word.strip()} at {perf_counter() - start:.2f} s" for word in window.stdout)


if __name__ == "__main__":
    numba, build = best("-c", "import numba"), best("-m", "goscl_gui.cli.main", "build", "sample:panels")
    print(f"import numba: {numba:.2f} s; goscl build sample:panels: {build:.2f} s, {build / numba:.1f} times as long")
    with tempfile.TemporaryDirectory() as folder:
        fresh = os.environ | dict.fromkeys(("GOSCL_CACHE_DIR", "GOSCL_DATA_DIR", "XDG_CONFIG_HOME"), folder)
        print("very first start:", milestones(fresh))
        print("later start:", milestones(fresh))
