import sys

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QStatusBar

from goscl_gui.diagram.layouts import automatic
from goscl_gui.gui.app.application import configure
from goscl_gui.gui.app.assembly import make_window
from goscl_gui.gui.widgets.theme import apply_theme
from tests.gui.user import PATIENCE, User


@pytest.fixture(scope="session")
def application(qapp, tmp_path_factory):
    """Configured once, since that restyles every widget there is."""
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path_factory.mktemp("settings")))
    configure(qapp)
    return qapp


@pytest.fixture(scope="session")
def place_once():
    """The automatic layout, which remembers its drawings. They depend on its arguments alone."""
    place = automatic.place
    drawings = {}

    def remembered(outline, rooms):
        key = outline.size, outline.edges.tobytes(), rooms.tobytes()
        if key not in drawings:
            drawings[key] = place(outline, rooms)
        return drawings[key].copy()

    return remembered


@pytest.fixture
def window(application, qapp, qtbot, tmp_path, monkeypatch, place_once):
    """The real window on its start page, with settings and data folders of its own."""
    monkeypatch.setenv("GOSCL_DATA_DIR", str(tmp_path / "data"))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    # However long a test takes, no message expires, and no copy is saved unless the test asks for one.
    show_message = QStatusBar.showMessage
    monkeypatch.setattr(QStatusBar, "showMessage", lambda bar, text, timeout=0: show_message(bar, text))
    monkeypatch.setattr("goscl_gui.gui.projects.autosave._LEAST_PAUSE", 24 * 60 * 60)
    monkeypatch.setattr(automatic, "place", place_once)
    switch_interval = sys.getswitchinterval()
    apply_theme()
    made = make_window()
    with qtbot.waitActive(made, timeout=PATIENCE):
        made.show()
    yield made
    made.before_discarding = lambda proceed: proceed()
    for key in made.jobs.running:
        made.jobs.drop(key)
    made.close()
    made.deleteLater()
    sys.setswitchinterval(switch_interval)
    # The offscreen platform would free a copied picture only after Python has ended, and crash.
    qapp.clipboard().clear()


@pytest.fixture
def user(window, qtbot):
    made = User(window, qtbot)
    yield made
    assert not made.unexpected_errors()
