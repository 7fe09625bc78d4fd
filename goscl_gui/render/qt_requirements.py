"""What to tell a user whose system lacks a library that Qt needs. Importing this does not load Qt."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from goscl_gui.errors import GosclError

_DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 fonts-dejavu-core libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)
_FEDORA_PACKAGES = (
    "mesa-libEGL mesa-libGL glib2 dbus-libs fontconfig libxkbcommon-x11 xcb-util-cursor xcb-util-wm xcb-util-keysyms"
)


@contextmanager
def loading_qt() -> Iterator[None]:
    """Turn a failure to import Qt into the advice on what to install."""
    try:
        yield
    except ImportError as error:
        raise GosclError(explain_missing(error)) from None


def explain_missing(error: Exception) -> str:
    """Say why Qt cannot start, and what to install on this system."""
    if sys.platform != "linux":
        return f"Qt cannot start: {error}. Install the package PySide6-Essentials again."
    return (
        f"Qt cannot start: {error}. Install its system libraries.\n"
        f"On Debian or Ubuntu: sudo apt-get install {_DEBIAN_PACKAGES}\n"
        f"On Fedora: sudo dnf install {_FEDORA_PACKAGES}"
    )
