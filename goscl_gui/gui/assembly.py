"""Putting the window together from its features."""

from goscl_gui.gui import allocator, basics, help, pacing, start_page
from goscl_gui.gui.analysis import feature as analysis
from goscl_gui.gui.builds import feature as builds
from goscl_gui.gui.canvas import feature as canvas
from goscl_gui.gui.collections import feature as collections
from goscl_gui.gui.editing import feature as editing
from goscl_gui.gui.exploring import feature as exploring
from goscl_gui.gui.importing import feature as importing
from goscl_gui.gui.projects import feature as projects
from goscl_gui.gui.window import Window


def make_window() -> Window:
    """Return the window with all its features. Tabs and panels stand in the order in which they are installed."""
    window = Window()
    allocator.install(window)
    pacing.install(window)
    basics.install(window)
    importing.install(window)
    collections.install(window)
    diagram_tab = canvas.install(window)
    editing.install(window, diagram_tab)
    exploring.install(window, diagram_tab)
    analysis.install(window)
    builds.install(window)
    # After all panels, since it restores their places.
    projects.install(window)
    help.install(window)
    start_page.install(window)
    window.commands.assign_mnemonics()
    window.commands.paint_icons()
    window.commands.refresh()
    return window
