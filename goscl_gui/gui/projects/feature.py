"""Saving, recovery, recent files, and the window's layout from one start to the next."""

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtGui import QKeySequence

from goscl_gui.gui.projects import recent
from goscl_gui.gui.projects.autosave import Autosave
from goscl_gui.gui.projects.saver import Saver
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window

_Key = QKeySequence.StandardKey


def install(window: Window) -> None:
    """Add saving, recovery and the recent files to the window."""
    saver = Saver(window)
    window.before_discarding = saver.before_discarding
    Autosave(window, saver)
    window.commands.add(
        ActionSpec("save", "&Save Project", "File", 100, saver.save, (_Key.Save,)),
        ActionSpec("save.as", "Save Project &As…", "File", 101, saver.save_as, ("Ctrl+Shift+S",)),
    )
    recent.install(window)
    _keep_layout(window)


def _keep_layout(window: Window) -> None:
    if isinstance(geometry := QSettings().value("window/geometry"), QByteArray):
        window.restoreGeometry(geometry)
    window.workspace.restore_layout()

    def store() -> None:
        QSettings().setValue("window/geometry", window.saveGeometry())
        window.workspace.save_layout()

    window.closing.connect(store)
