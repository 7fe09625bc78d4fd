"""Systems that lack something, each in a process of its own."""

import os
import subprocess
import sys

import pytest

from goscl_gui.gui.app.desktop import install_entry

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="for Linux desktops")

WITHOUT_QT = "import sys; sys.modules['PySide6.QtCore'] = None\n"
WINDOW = "from goscl_gui.gui.main import main; main()"


def message_of(script, **variables):
    environment = os.environ | {"DISPLAY": "", "WAYLAND_DISPLAY": "", "QT_QPA_PLATFORM": ""} | variables
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    return done.stderr


def test_a_missing_display_is_explained():
    assert message_of(WINDOW).startswith("goscl-gui: There is no display")


def test_a_platform_that_does_not_start_is_explained_and_does_not_abort():
    assert message_of(WINDOW, QT_QPA_PLATFORM="absent").startswith("goscl-gui: ")


@pytest.mark.parametrize(
    "script",
    [
        WINDOW,
        "from goscl_gui.cli.main import main; main(['draw', 'sample:panels', '-o', 'panels.svg'])",
        "import goscl_gui; goscl_gui.draw",
    ],
)
def test_every_way_to_a_picture_says_which_libraries_to_install(script):
    assert "apt-get install libegl1" in message_of(WITHOUT_QT + script, QT_QPA_PLATFORM="offscreen")


def test_the_desktop_entry_starts_this_python(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert f'Exec="{sys.executable}" -P -m goscl_gui.gui.main %f' in install_entry().read_text("utf-8")
    assert (tmp_path / "icons/hicolor/scalable/apps/goscl-gui.svg").is_file()
