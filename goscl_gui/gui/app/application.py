"""Running the window as an application."""

import signal
import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from goscl_gui import __version__
from goscl_gui.api.preparation import Helpers
from goscl_gui.gui.app.assembly import make_window
from goscl_gui.gui.app.first_start import Preparation
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.icons import application_icon
from goscl_gui.gui.widgets.theme import apply_theme

_TITLE_BAR = 24


def configure(application: QApplication) -> None:
    """Give the application its names, icon and theme, and make it safe for jobs to paint."""
    application.setOrganizationName("goscl-gui")
    application.setApplicationName("goscl-gui")
    application.setApplicationDisplayName("GOSCL")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("goscl-gui")
    application.setWindowIcon(application_icon())
    application.setStyle("Fusion")
    apply_theme()
    application.styleHints().colorSchemeChanged.connect(apply_theme)


def show_within_screen(window: Window) -> None:
    """Show the window, maximized if it would otherwise reach beyond the screen."""
    room = window.screen().availableSize()
    if window.width() > room.width() or window.height() + _TITLE_BAR > room.height():
        window.resize(window.size().boundedTo(room * 0.9))
        window.showMaximized()
    else:
        window.show()


def run(application: QApplication, source: str | None, helpers: Helpers) -> int:
    """Show the window, with `source` opened if there is one, and return the exit status when it closes."""
    configure(application)
    window = make_window()
    sys.excepthook = lambda kind, error, trace: window.show_error(error)
    # Python sees Ctrl-C and other signals only while it runs, which the timer makes it do.
    signal.signal(signal.SIGINT, lambda number, frame: window.close())
    pulse = QTimer(window, interval=250)
    pulse.timeout.connect(lambda: None)
    pulse.start()
    Preparation(window, helpers)
    show_within_screen(window)
    if source:
        window.open_requested.emit(source)
    return application.exec()
