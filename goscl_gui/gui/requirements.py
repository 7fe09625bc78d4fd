"""What Qt needs of a Linux system. Without it Qt aborts, so it is checked first."""

import ctypes
import os
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from goscl_gui.render.system import explain_missing


def find_fault(environment: Mapping[str, str] = os.environ) -> str | None:
    """Say why the window cannot open on this system, and what to do; or return None."""
    if sys.platform != "linux":
        return None
    platform = environment.get("QT_QPA_PLATFORM") or ("wayland" if environment.get("WAYLAND_DISPLAY") else "xcb")
    if platform == "xcb" and not environment.get("DISPLAY"):
        return "There is no display to open the window on. Run it on a desktop, or use `goscl`, which needs none."
    package = find_spec("PySide6")
    qt = Path(package.origin).parent / "Qt" if package and package.origin else Path()
    libraries = [qt / "lib/libQt6Widgets.so.6", *[qt / "plugins/platforms/libqxcb.so"] * (platform == "xcb")]
    try:
        for library in filter(Path.exists, libraries):
            ctypes.CDLL(str(library))
    except OSError as error:
        return explain_missing(error)
    return None
