"""The feature's actions and panels."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolBar

from goscl_gui.gui.exploring import bookmarks, walking
from goscl_gui.gui.exploring.history import History
from goscl_gui.gui.exploring.inspector import Inspector
from goscl_gui.gui.exploring.search import SearchBox
from goscl_gui.gui.exploring.views import ViewChooser
from goscl_gui.gui.window import Window


def install(window: Window) -> None:
    walking.install(window)
    window.commands.add_tool(ViewChooser(window), 200)
    inspector, search = Inspector(window), SearchBox(window)
    dock = window.add_dock(inspector, "Concept", Qt.DockWidgetArea.RightDockWidgetArea)
    window.workspace.resizeDocks([dock], [320], Qt.Orientation.Horizontal)
    window.store.opened.connect(dock.raise_)
    bookmarks.install(window)

    bar = QToolBar("Navigation", movable=False, iconSize=window.toolbar.iconSize())
    bar.setObjectName("navigation")
    bar.toggleViewAction().setVisible(False)
    history = History(window)
    bar.addActions([window.commands["back"], window.commands["forward"]])
    bar.addWidget(history)
    bar.addWidget(search)
    window.workspace.addToolBar(bar)

    # A concept that was found from these can be grown or bookmarked without a trip back to the diagram.
    on_diagram = [spec.id for spec in window.commands.specs.values() if spec.menu == "Lattice" and spec.scope]
    for widget in (inspector, search):
        widget.addActions([window.commands[id] for id in on_diagram if id != "hide"])
