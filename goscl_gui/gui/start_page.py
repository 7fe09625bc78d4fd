"""The page that greets the user before any table is open."""

from goscl_gui.gui.window import Window


def install(window: Window) -> None:
    """Add the start page."""
