"""The feature's actions and panels."""

from goscl_gui.gui.window import Window


def install(window: Window) -> None:
    """Add this feature to the window."""
