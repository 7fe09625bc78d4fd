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

# Tabs and panels stand in this order. Projects come after all panels, since they restore the panels' places.
FEATURES = (
    allocator,
    pacing,
    basics,
    importing,
    collections,
    canvas,
    editing,
    exploring,
    analysis,
    builds,
    projects,
    help,
    start_page,
)


def make_window() -> Window:
    window = Window()
    for feature in FEATURES:
        feature.install(window)
    window.commands.assign_mnemonics()
    window.commands.paint_icons()
    window.commands.refresh()
    return window
