"""How soon the command answers and the window is up, with an empty cache and a full one.

    python benchmarks/startup.py

Each time is also given as a multiple of `import numba`, by which machines can be compared. With an empty cache, a
command is to stay within 15 times that, and the window's first diagram within 10 times.
Set QT_QPA_PLATFORM=offscreen where there is no display.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from time import perf_counter

from tables import seconds

COMMANDS = [
    "info sample:solar-system",
    "build sample:panels",
    "build sample:solar-system",
    "rules sample:solar-system",
    "draw sample:panels -o diagram.svg",
    "draw sample:solar-system -o diagram.svg",
]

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


@contextmanager
def new_user():
    """Yield the options of `subprocess` for someone with no cache and no settings."""
    with tempfile.TemporaryDirectory() as folder:
        folders = dict.fromkeys(("GOSCL_CACHE_DIR", "GOSCL_DATA_DIR", "XDG_CONFIG_HOME"), folder)
        yield {"env": os.environ | folders, "cwd": folder}


def best(arguments, runs, **user):
    def run():
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True, **user)

    return min(seconds(run) for _ in range(runs))


def goscl(command):
    return ["-m", "goscl_gui.cli.main", *command.split()]


def milestones(user):
    start = perf_counter()
    with subprocess.Popen([sys.executable, "-c", WATCHED], stdout=subprocess.PIPE, text=True, **user) as window:
        return {word.strip(): perf_counter() - start for word in window.stdout}


def main():
    numba = best(["-c", "import numba"], runs=5)
    print(f"import numba: {numba:.2f} s")

    def timed(duration):
        return f"{duration:5.2f} s ({duration / numba:4.1f}×)"

    with new_user() as returning:
        for title in ("very first start", "later start"):
            print(f"{title}:", ", ".join(f"{word} {timed(at)}" for word, at in milestones(returning).items()))
        for command in COMMANDS:
            with new_user() as newcomer:
                first = best(goscl(command), runs=1, **newcomer)
            later = best(goscl(command), runs=3, **returning)
            print(f"{command:40} empty cache {timed(first)}, full cache {timed(later)}")


if __name__ == "__main__":
    main()
