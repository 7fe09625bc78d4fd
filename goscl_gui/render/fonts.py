"""The diagram's typeface, and the Qt application that measuring it takes."""

import locale
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import RLock

from goscl_gui.diagram.labels.lines import BOLD, OBJECT, TEXT_SIZE, Measure
from goscl_gui.errors import GosclError
from goscl_gui.render.qt_requirements import explain_missing, loading_qt

with loading_qt():
    from PySide6.QtCore import QCoreApplication
    from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QGuiApplication

FAMILIES = ("Arial", "Helvetica", "Liberation Sans", "Arimo", "Nimbus Sans")
"""These share their widths, and TeX has them too, so labels fit wherever an export is opened."""
DESIGN_SIZE = 52
"""Text is set at this size and scaled, so that its width is exactly in proportion to its size."""

_starting = RLock()


def font(italic: bool = False, bold: bool = False) -> QFont:
    """Return the diagram's font at DESIGN_SIZE, unhinted so that it scales evenly."""
    made = QFont()
    made.setFamilies(list(FAMILIES))
    made.setStyleHint(QFont.StyleHint.SansSerif, QFont.StyleStrategy.NoSubpixelAntialias)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setPixelSize(DESIGN_SIZE)
    made.setItalic(italic)
    made.setBold(bold)
    return made


def measuring() -> Measure:
    """Return a way to measure text, for use on the calling thread."""
    upright = QFontMetricsF(font())
    special = {OBJECT: QFontMetricsF(font(italic=True)), BOLD: QFontMetricsF(font(bold=True))}

    @cache
    def measure(text: str, kind: str) -> float:
        return special.get(kind, upright).horizontalAdvance(text) * TEXT_SIZE / DESIGN_SIZE

    return measure


def require_font() -> None:
    """Say what to install if the running Qt application finds no font at all."""
    if not QFontInfo(QFont()).family():
        raise GosclError(explain_missing(OSError("no font is installed")))


@contextmanager
def fonts_at_hand() -> Iterator[None]:
    """Use the running Qt application, or one that needs no display and is gone afterwards.

    A process can have only one, so one that stayed would keep the caller from opening windows later.
    """
    with _starting:
        running = QCoreApplication.instance()
        if running is not None and not isinstance(running, QGuiApplication):
            raise GosclError("Drawing needs fonts, which a QCoreApplication lacks. Start a QGuiApplication instead.")
        if running is not None:
            yield
            return
        # Windows always has a desktop, and its offscreen platform finds no fonts.
        arguments = [] if sys.platform == "win32" else ["-platform", "offscreen", "-platformtheme", "none"]
        # Qt takes on the system's locale as it starts, which is not for a library to impose.
        setting = locale.setlocale(locale.LC_ALL)
        application = QGuiApplication(["goscl", *arguments])
        locale.setlocale(locale.LC_ALL, setting)
        try:
            require_font()
            yield
        finally:
            application.shutdown()
