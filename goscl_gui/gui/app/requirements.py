"""Starting Qt, which aborts on a system that lacks a display or a library. This says what to do instead."""

import ctypes
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from goscl_gui.errors import GosclError
from goscl_gui.render.qt_requirements import explain_missing, loading_qt

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_REMEDY = "Run it on a desktop, or use `goscl`, which needs none."
_WAYLAND = "libwayland-client0 libwayland-cursor0 libwayland-egl1"


def start_qt() -> "QApplication":
    """Return the application, or raise an error that says what the system lacks."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise GosclError(f"There is no display to open the window on. {_REMEDY}")
    with loading_qt():
        from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication

        from goscl_gui.render.fonts import require_font

    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    said: list[str] = []

    def listen(kind: QtMsgType, context: object, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            print(f"goscl-gui: {_explain_failure(said[0], plugins)}", file=sys.stderr, flush=True)
            # Qt aborts once this returns, and no exception gets past it.
            os._exit(1)

    earlier = qInstallMessageHandler(listen)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(earlier)
    for text in said:
        print(text, file=sys.stderr)
    if sys.platform == "linux":
        require_font()
    return application


def _explain_failure(complaint: str, plugins: Path) -> str:
    # Qt blames the same library whatever is wrong. The loader names the one that is missing, if any is.
    if error := _loading_error(plugins, "xcb"):
        return explain_missing(error)
    if os.environ.get("WAYLAND_DISPLAY") and (error := _loading_error(plugins, "wayland")):
        return f"Qt cannot use Wayland: {error}. On Debian or Ubuntu: sudo apt-get install {_WAYLAND}"
    return f"The display cannot be used: {complaint.strip().rstrip('.')}. {_REMEDY}"


def _loading_error(plugins: Path, platform: str) -> OSError | None:
    try:
        for plugin in plugins.glob(f"platforms/libq{platform}*.so"):
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return error
    return None
