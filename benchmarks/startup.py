"""How soon the command answers and the window is up, for a new user and for one who returns.

    python benchmarks/startup.py

Each time is also given as a multiple of `import numba`, by which machines can be compared. With an empty cache, a
command is to stay within 15 times that, and the window's first diagram within 10 times.
A new user has the kernels that were compiled when the package was installed, so install it again after changing one.
The user of a wheel that was built on another kind of processor has none, which is timed too.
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
    "info sample:gym",
    "rules sample:gym",
    "draw sample:gym --view stable -o diagram.svg",
]

MISSING = "from goscl_gui.api.preparation import missing_parts; print(*missing_parts())"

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
def new_user(has_kernels=True):
    """Yield the options of `subprocess` for someone with no cache and no settings."""
    with tempfile.TemporaryDirectory() as folder:
        folders = dict.fromkeys(("GOSCL_CACHE_DIR", "GOSCL_DATA_DIR", "XDG_CONFIG_HOME"), folder)
        kernels = {"GOSCL_NO_PRECOMPILED": "" if has_kernels else "1"}
        yield {"env": os.environ | folders | kernels, "cwd": folder}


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

    def show_window(title, user):
        print(f"{title}:", ", ".join(f"{word} {timed(at)}" for word, at in milestones(user).items()))

    def first_time(command, has_kernels):
        with new_user(has_kernels) as newcomer:
            return timed(best(goscl(command), runs=1, **newcomer))

    with new_user() as newcomer:
        if subprocess.check_output([sys.executable, "-c", MISSING], text=True, **newcomer).strip():
            print("This installation lacks some of today's kernels for this processor.")
        show_window("very first start", newcomer)
    with new_user(has_kernels=False) as returning:
        show_window("very first start, with no kernels", returning)
        show_window("later start", returning)
        for command in COMMANDS:
            later = timed(best(goscl(command), runs=3, **returning))
            first = first_time(command, has_kernels=True)
            bare = first_time(command, has_kernels=False)
            print(f"{command:45} first {first}, with no kernels {bare}, later {later}")


if __name__ == "__main__":
    main()
