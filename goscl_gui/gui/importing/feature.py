"""The feature's actions and panels."""

from goscl_gui.document.opening import open_source
from goscl_gui.gui.window import Window
from goscl_gui.sources.reading import ReadOptions


def install(window: Window) -> None:
    """Add this feature to the window."""

    def open_file(source: str) -> None:
        window.open_with("Opening", lambda job: open_source(source, ReadOptions(), job.check))

    window.open_requested.connect(open_file)
