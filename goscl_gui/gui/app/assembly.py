"""Putting the window together from its features."""

from goscl_gui.gui.analysis import feature as analysis
from goscl_gui.gui.app import allocator, pauses
from goscl_gui.gui.browser import feature as exploring
from goscl_gui.gui.builds import feature as builds
from goscl_gui.gui.canvas import feature as canvas
from goscl_gui.gui.corpus import feature
from goscl_gui.gui.findings import feature as findings
from goscl_gui.gui.outcome import feature as outcome
from goscl_gui.gui.projects import feature as projects
from goscl_gui.gui.shell import help, standard_actions, start_page
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.table_editor import feature as editing
from goscl_gui.gui.table_files import feature as importing
from goscl_gui.gui.toolbox import feature as toolbox
from goscl_gui.gui.widgets.theme import styled_afterwards


def make_window() -> Window:
    """Return the window with all its features."""
    window = Window()
    with styled_afterwards():
        _install_features(window)
    window.commands.assign_mnemonics()
    window.commands.paint_icons()
    window.commands.refresh()
    return window


def _install_features(window: Window) -> None:
    """Tabs and panels stand in the order in which they are installed."""
    allocator.install(window)
    pauses.install(window)
    standard_actions.install(window)
    importing.install(window)
    feature.install(window)
    diagram_tab = canvas.install(window)
    editing.install(window, diagram_tab)
    exploring.install(window, diagram_tab)
    outcome.install(window)
    analysis.install(window)
    findings.install(window)
    toolbox.install(window)
    builds.install(window)
    # After all panels, since it restores their places.
    projects.install(window)
    help.install(window)
    start_page.install(window)
