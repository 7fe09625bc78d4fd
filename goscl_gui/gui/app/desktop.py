"""Listing the program among a Linux desktop's applications."""

import re
import shutil
import sys
from pathlib import Path

from platformdirs import user_data_path

from goscl_gui.bundled import bundled
from goscl_gui.errors import GosclError
from goscl_gui.whole_file import replacing


def install_entry() -> Path:
    """Write the user's desktop entry and icon, and return the entry's path."""
    if sys.platform in ("win32", "darwin"):
        raise GosclError(f"Only Linux desktops have such entries. Make a shortcut to {sys.argv[0]} instead.")
    entry = user_data_path() / "applications/goscl-gui.desktop"
    icon = user_data_path() / "icons/hicolor/scalable/apps/goscl-gui.svg"
    try:
        for path in (entry, icon):
            path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(bundled("resources") / icon.name, icon)
    except OSError as error:
        raise GosclError(f"{error.filename}: cannot be written: {error.strerror}. Check its permissions.") from None
    # The specification escapes an argument once for quoting, and once more as a string.
    python = re.sub(r'(["`$\\])', r"\\\1", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    text = (bundled("resources") / entry.name).read_text(encoding="utf-8")
    with replacing(entry) as scratch:
        scratch.write_text(
            text.replace("Exec=goscl-gui", f'Exec="{python}" -P -m goscl_gui.gui.main'), encoding="utf-8"
        )
    return entry
