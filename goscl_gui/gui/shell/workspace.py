"""The tabs and the panels around them. They are in a window of their own, so that they come and go with the table."""

from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QMainWindow, QMenu, QToolButton, QWidget

from goscl_gui.gui.shell.tabs import Tabs
from goscl_gui.gui.widgets.icons import paint_stock_icons
from goscl_gui.gui.widgets.text import named

_Feature = QDockWidget.DockWidgetFeature
_Area = Qt.DockWidgetArea
_SIDES = {
    "left": _Area.LeftDockWidgetArea,
    "right": _Area.RightDockWidgetArea,
    "top": _Area.TopDockWidgetArea,
    "bottom": _Area.BottomDockWidgetArea,
}


class Panel(QDockWidget):
    """A panel beside the tabs, which folds away and can be dragged to another side. A side shows one at a time."""

    def __init__(self, workspace: "Workspace", content: QWidget, title: str, share: float) -> None:
        super().__init__(title)
        self.setObjectName(title)
        self.setFeatures(_Feature.DockWidgetClosable | _Feature.DockWidgetMovable)
        self.setWidget(content)
        self.content = content
        self.share = share
        """Of the workspace's width or, above and below the tabs, of its height."""
        self._workspace = workspace
        self._covered: list[Panel] = []
        self._others = QMenu(self)
        self._others.aboutToShow.connect(self._list_others)
        self.setTitleBarWidget(self._heading(title))

    def bring_up(self) -> None:
        """Unfold it, in the place of the panel that is on its side."""
        if self.isHidden():
            self._covered = [other for other in self._workspace.beside(self) if not other.isHidden()]
            for other in self._covered:
                other.hide()
            self.show()
            self._workspace.fit_panels()

    def fold(self) -> None:
        """Fold it away. A panel other than its side's first gives the place back to the one that it took it from."""
        if self.isHidden():
            return
        had_keys = self.isAncestorOf(self.window().focusWidget() or self.window())
        self.hide()
        if self is not self._workspace.beside(self)[0]:
            for other in self._covered:
                other.show()
        self._workspace.fit_panels()
        if had_keys and (page := self._workspace.tabs.currentWidget()):
            page.setFocus()

    def toggle(self) -> None:
        if self.isHidden():
            self.bring_up()
            self.content.setFocus()
        else:
            self.fold()

    def _heading(self, title: str) -> QWidget:
        chooser = named(QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup), "Other panels")
        chooser.setObjectName("panelTitle")
        chooser.setText(title)
        chooser.setToolTip("Show another panel here")
        chooser.setMenu(self._others)
        folder = named(QToolButton(), f"Fold {title} away")
        folder.setObjectName("foldButton")
        folder.setToolTip("Fold this panel away")
        folder.clicked.connect(self.fold)
        # The keyboard has View > Panels.
        for button in (chooser, folder):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        heading = QWidget()
        row = QHBoxLayout(heading)
        row.setContentsMargins(2, 4, 4, 0)
        row.addWidget(chooser)
        row.addStretch()
        row.addWidget(folder)
        paint_stock_icons(heading)
        return heading

    def _list_others(self) -> None:
        self._others.clear()
        for panel in self._workspace.beside(self):
            action = self._others.addAction(panel.windowTitle())
            action.setCheckable(True)
            action.setChecked(not panel.isHidden())
            action.triggered.connect(panel.bring_up)


class Workspace(QMainWindow):
    """The tabs, and the panels around them, which keep their shares of it as it grows and shrinks."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Widget)
        self._panels: list[Panel] = []
        self.setDockOptions(QMainWindow.DockOption(0))
        self.tabs = Tabs()
        self.setCentralWidget(self.tabs)
        self.tabs.currentChanged.connect(self.fit_panels)

    def add_panel(self, panel: Panel, area: Qt.DockWidgetArea) -> None:
        self._panels.append(panel)
        self.addDockWidget(area, panel)

    def beside(self, panel: Panel) -> list[Panel]:
        """Return all panels of a panel's side, folded or not."""
        return self._panels_in(self.dockWidgetArea(panel))

    def parts(self) -> list[QWidget]:
        """Return the tabs and the panels, in the order in which they are read."""
        left = self._panels_in(_Area.LeftDockWidgetArea)
        return [*left, self.tabs, *(panel for panel in self._panels if panel not in left)]

    def fit_panels(self) -> None:
        """Give each panel its share, as far as its contents and the tab in front allow."""
        for panel in self._panels:
            if panel.isHidden():
                continue
            if self._is_upright(panel):
                self.resizeDocks([panel], [round(panel.share * self.width())], Qt.Orientation.Horizontal)
            else:
                self.resizeDocks([panel], [round(panel.share * self.height())], Qt.Orientation.Vertical)

    def save_layout(self) -> None:
        """Keep each panel's side and share, and whether it is folded, for the next start."""
        settings = QSettings()
        for panel in self._panels:
            for side, area in _SIDES.items():
                if area == self.dockWidgetArea(panel):
                    settings.setValue(f"panels/{panel.objectName()}/side", side)
            settings.setValue(f"panels/{panel.objectName()}/share", panel.share)
            settings.setValue(f"panels/{panel.objectName()}/folded", panel.isHidden())

    def restore_layout(self) -> None:
        settings = QSettings()
        for panel in self._panels:
            key = f"panels/{panel.objectName()}"
            share = settings.value(f"{key}/share", 0.0, float)
            area = _SIDES.get(str(settings.value(f"{key}/side")))
            if area is not None and isinstance(share, float) and 0 < share < 1:
                self.addDockWidget(area, panel)
                panel.share = share
                panel.setHidden(bool(settings.value(f"{key}/folded", True, bool)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_panels()

    def event(self, event: QEvent) -> bool:
        # Qt itself accepts the release that ends the dragging of a divider, and no other.
        is_handled = super().event(event)
        if event.type() == QEvent.Type.MouseButtonRelease and event.isAccepted():
            self._note_shares()
        return is_handled

    def _note_shares(self) -> None:
        for panel in self._panels:
            if not panel.isHidden():
                panel.share = (
                    panel.width() / self.width() if self._is_upright(panel) else panel.height() / self.height()
                )

    def _is_upright(self, panel: Panel) -> bool:
        return self.dockWidgetArea(panel) in (_Area.LeftDockWidgetArea, _Area.RightDockWidgetArea)

    def _panels_in(self, area: Qt.DockWidgetArea) -> list[Panel]:
        return [panel for panel in self._panels if self.dockWidgetArea(panel) == area]
