"""The tabs and the panels around them. They are in a window of their own, so that they come and go with the table."""

from PySide6.QtCore import QChildEvent, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QTabWidget, QWidget

from goscl_gui.gui.widgets.icons import paint_stock_icons

_Feature = QDockWidget.DockWidgetFeature


class Panel(QDockWidget):
    """A panel beside the tabs, which can be moved and closed."""

    def __init__(self, content: QWidget, title: str) -> None:
        super().__init__(title)
        self.setObjectName(title)
        self.setFeatures(_Feature.DockWidgetClosable | _Feature.DockWidgetMovable)
        self.setWidget(content)
        self.content = content
        policy = content.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        content.setSizePolicy(policy)
        self.visibilityChanged.connect(self._follow)

    def bring_up(self) -> None:
        self.show()
        self.raise_()

    def toggle(self) -> None:
        if self.isHidden():
            self.bring_up()
            self.content.setFocus()
        else:
            self.hide()

    def _follow(self, shown: bool) -> None:
        # Qt leaves a panel behind another one visible, off the screen, where the Tab key would still find it.
        self.content.setVisible(shown)
        # It also puts its own icon back whenever it docks a panel.
        paint_stock_icons(self)


class Workspace(QMainWindow):
    """The tabs, and the panels around them."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Widget)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName("Tabs")
        self.setCentralWidget(self.tabs)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self._panels: list[Panel] = []

    def add_panel(self, panel: Panel, area: Qt.DockWidgetArea) -> None:
        """Panels on one side are stacked as tabs, the first in front."""
        others = self._panels_in(area)
        self._panels.append(panel)
        self.addDockWidget(area, panel)
        if others:
            self.tabifyDockWidget(others[-1], panel)
            others[0].raise_()

    def parts(self) -> list[QWidget]:
        """Return the tabs and the panels, in the order in which they are read."""
        left = self._panels_in(Qt.DockWidgetArea.LeftDockWidgetArea)
        return [*left, self.tabs, *(panel for panel in self._panels if panel not in left)]

    def childEvent(self, event: QChildEvent) -> None:
        # Qt makes these bars itself, whenever panels are stacked.
        if event.polished() and isinstance(bar := event.child(), QTabBar):
            bar.setAccessibleName("Panels")
        super().childEvent(event)

    def _panels_in(self, area: Qt.DockWidgetArea) -> list[Panel]:
        return [panel for panel in self._panels if self.dockWidgetArea(panel) == area]
