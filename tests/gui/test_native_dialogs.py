"""The window under a window manager, with GTK's own file dialog, worked by real key presses."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from ctypes.util import find_library
from time import monotonic, sleep

import pytest

from goscl_gui import load
from goscl_gui.sources.samples import sample_named
from tests.gui.user import PATIENCE

HAS_DESKTOP = (
    sys.platform == "linux"
    and all(map(shutil.which, ("Xvfb", "openbox", "xdotool")))
    and all(map(find_library, ("gtk-3", "xcb-cursor", "xcb-icccm", "xcb-keysyms")))
)
pytestmark = pytest.mark.skipif(
    not (os.environ.get("GOSCL_TEST_DESKTOP") or HAS_DESKTOP),
    reason="needs Xvfb, openbox, xdotool and GTK 3",
)

# As `goscl-gui` does, but without compiling the kernels that are not needed here.
PROGRAM = """
import sys
from PySide6.QtWidgets import QApplication
from goscl_gui.gui.app.application import configure
from goscl_gui.gui.app.assembly import make_window

application = QApplication([])
configure(application)
window = make_window()
window.store.opened.connect(lambda: window.setWindowTitle(f"Opened {window.store.title}[*]"))
window.show()
window.open_requested.emit(sys.argv[1])
sys.exit(application.exec())
"""


def wait_for(condition):
    deadline = monotonic() + PATIENCE / 1000
    while not condition():
        assert monotonic() < deadline
        sleep(0.05)


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Desktop:
    def __init__(self, environment):
        self.environment = environment

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *arguments], env=self.environment, capture_output=True, encoding="utf-8")

    def wait_for_window(self, title):
        """Qt's own windows have the program's name in their title, and GTK's do not."""
        wait_for(lambda: self.xdotool("getactivewindow", "getwindowname").stdout.strip() == title)

    def press(self, keys, then):
        self.xdotool("key", keys)
        self.wait_for_window(then)

    def enter_name(self, name, then):
        self.xdotool("key", "ctrl+a")
        self.xdotool("type", name)
        self.press("Return", then)


@pytest.fixture
def desktop(tmp_path):
    quiet = {"stderr": subprocess.DEVNULL}
    with ExitStack() as processes:
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"]
        server = processes.enter_context(running(screen, stdout=subprocess.PIPE, **quiet))
        made = Desktop(
            os.environ
            | {
                "DISPLAY": f":{server.stdout.readline().strip()}",
                "QT_QPA_PLATFORM": "xcb",
                "QT_QPA_PLATFORMTHEME": "gtk3",
                "GDK_BACKEND": "x11",
                "XDG_CURRENT_DESKTOP": "GNOME",
                "LC_ALL": "C.UTF-8",
                # Nothing of the desktop that the tests are run from is read or changed.
                "DBUS_SESSION_BUS_ADDRESS": f"unix:path={tmp_path}/no-bus",
                "GSETTINGS_BACKEND": "memory",
                "NO_AT_BRIDGE": "1",
                "XDG_CONFIG_HOME": str(tmp_path / "settings"),
                "XDG_DATA_HOME": str(tmp_path / "data"),
                "GOSCL_DATA_DIR": str(tmp_path / "data"),
            }
        )
        processes.enter_context(running(["openbox", "--sm-disable"], env=made.environment, **quiet))
        wait_for(lambda: made.xdotool("get_num_desktops").returncode == 0)
        yield made


def test_saving_and_exporting_ask_before_they_replace_a_file(desktop, tmp_path):
    table = shutil.copy(sample_named("panels").path, tmp_path / "panels.cxt")
    precious = tmp_path / "thesis.goscl"
    precious.write_bytes(b"precious")
    with running([sys.executable, "-c", PROGRAM, table], env=desktop.environment) as program:
        desktop.wait_for_window("Opened panels.cxt — GOSCL")
        desktop.press("ctrl+s", then="Save Project")
        desktop.enter_name("thesis", then="GOSCL")
        assert precious.read_bytes() == b"precious"
        desktop.press("alt+r", then="thesis.goscl — GOSCL")
        assert len(load(precious).objects) == 5

        desktop.press("ctrl+e", then="Export Diagram — GOSCL")
        desktop.press("alt+e", then="Export Diagram")
        desktop.enter_name("figure 1.2", then="thesis.goscl — GOSCL")
        wait_for((tmp_path / "figure 1.2.svg").exists)
        assert ">balloon<" in (tmp_path / "figure 1.2.svg").read_text(encoding="utf-8")

        desktop.press("ctrl+o", then="Open")
        desktop.press("Escape", then="thesis.goscl — GOSCL")
        desktop.xdotool("key", "ctrl+q")
        assert program.wait(PATIENCE / 1000) == 0
