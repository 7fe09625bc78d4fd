"""Exploring: the Concept panel, the toolbar's ways to move about, and their actions."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from goscl_gui.gui.browser import bookmarks, diagram_actions
from goscl_gui.gui.browser.history import History
from goscl_gui.gui.browser.inspector import Inspector
from goscl_gui.gui.browser.search import SearchBox
from goscl_gui.gui.browser.views import ViewChooser
from goscl_gui.gui.lists.objects import ask_to_export_objects
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window


def install(window: Window, diagram_tab: QWidget) -> None:
    """Add the Concept panel, the search box and their actions to the window."""
    diagram_actions.install(window, diagram_tab)
    window.commands.add_tool(ViewChooser(window), 300, lambda: window.tabs.currentWidget() is diagram_tab)
    window.add_dock(Inspector(window), "Concept", Qt.DockWidgetArea.RightDockWidgetArea)
    bookmarks.install(window, diagram_tab)

    History(window)
    window.commands.add_tool(SearchBox(window), 500)

    # The selected concept can be grown or bookmarked from wherever it was found. Delete stays with the diagram.
    on_diagram = [spec.id for spec in window.commands.specs.values() if spec.scope is diagram_tab]
    window.addActions([window.commands[id] for id in on_diagram if id != "hide"])

    def export_objects() -> None:
        concept = window.store.selected
        if concept is None:
            window.say("No concept is selected.")
        else:
            ask_to_export_objects(window, window.store.shown.table, concept.support, lambda: concept.rows)

    window.commands.add(
        ActionSpec(
            "export.objects",
            "Export Objects…",
            "File/Export",
            240,
            lambda: window.store.when_drawn(export_objects),
            tip="Write the selected concept's rows of the table",
            enabled=lambda: window.store.selected is not None and window.store.selected.support,
        )
    )
