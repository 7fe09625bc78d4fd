"""The main window: a frame that the features fill. It holds no logic of its own."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget, QTabWidget, QToolBar, QVBoxLayout, QWidget

from goscl_gui.document.opening import Opened
from goscl_gui.document.showing import Shown
from goscl_gui.gui.actions import Actions, ActionSpec
from goscl_gui.gui.asking import show_error
from goscl_gui.gui.icons import paint_stock_icons
from goscl_gui.gui.jobs import FIRST_PICTURE, Job, Jobs
from goscl_gui.gui.status import JobBar, Notices
from goscl_gui.gui.store import Store, settle_in_job

Proceed = Callable[[], object]


class Window(QMainWindow):
    open_requested = Signal(str)
    """A file or `sample:NAME` should be opened."""
    closing = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.store = Store(self.jobs, self)
        self.before_discarding: Callable[[Proceed], object] = lambda proceed: proceed()
        """Asks about unsaved work, if there is any, and then calls its argument or does not."""
        self._may_close = False

        self.toolbar = QToolBar("Toolbar", movable=False, iconSize=QSize(18, 18))
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toolbar.toggleViewAction().setVisible(False)
        self.addToolBar(self.toolbar)
        self.commands = Actions(self, self.toolbar, lambda: self.store.is_open)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName("Tabs")
        # The docks belong to an inner window, so that they come and go with the table.
        self.workspace = QMainWindow(self, Qt.WindowType.Widget)
        self.workspace.setCentralWidget(self.tabs)
        self.workspace.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.workspace)
        self.notices = Notices()
        self.setCentralWidget(centre := QWidget())
        column = QVBoxLayout(centre)
        column.setSpacing(0)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.notices)
        column.addWidget(self.pages, 1)
        self.job_bar = JobBar(self.jobs)
        self.statusBar().addPermanentWidget(self.job_bar)
        self.resize(1280, 800)

        store = self.store
        self.jobs.failed.connect(self.show_error)
        for signal in (store.document_changed, store.selection_changed, store.lattice_changed, self.jobs.changed):
            signal.connect(self._refresh)
        self.tabs.currentChanged.connect(self._refresh)
        store.undo_stack.indexChanged.connect(self._refresh)
        store.renamed.connect(lambda: self.setWindowTitle(f"{store.title.replace('[*]', '[*][*]')}[*]"))
        store.opened.connect(lambda: self.pages.setCurrentWidget(self.workspace))

    def add_tab(self, widget: QWidget, title: str) -> None:
        """Add a tab, with its entry in the View menu."""
        number = self.tabs.addTab(widget, title) + 1

        def bring_up() -> None:
            self.tabs.setCurrentWidget(widget)
            widget.setFocus()

        self.commands.add(ActionSpec(f"tab.{title.lower()}", title, "View", number, bring_up, (f"Ctrl+{number}",)))

    def add_dock(self, widget: QWidget, title: str, area: Qt.DockWidgetArea, shown: bool = True) -> QDockWidget:
        """Add a side panel, with its entry in the View menu. Panels on one side are stacked as tabs."""
        dock = QDockWidget(title)
        dock.setObjectName(title)
        dock.setWidget(widget)
        policy = widget.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        widget.setSizePolicy(policy)
        dock.setFeatures(
            QDockWidget.DockWidgetFeature.DockWidgetClosable | QDockWidget.DockWidgetFeature.DockWidgetMovable
        )
        others = [d for d in self.workspace.findChildren(QDockWidget) if self.workspace.dockWidgetArea(d) == area]
        self.workspace.addDockWidget(area, dock)
        if others:
            self.workspace.tabifyDockWidget(others[-1], dock)
            others[0].raise_()
        dock.setVisible(shown)

        def toggle() -> None:
            dock.setVisible(dock.isHidden())
            dock.raise_()

        def follow(shown: bool) -> None:
            # Qt leaves a panel behind another one visible, off the screen, where the Tab key would still find it.
            widget.setVisible(shown)
            # It also puts its own icon back whenever it docks a panel.
            paint_stock_icons(dock)

        spec = ActionSpec(
            f"panel.{title.lower()}", title, "View/Panels", 10, toggle, checked=lambda: not dock.isHidden()
        )
        self.commands.add(spec)
        dock.visibilityChanged.connect(self._refresh)
        dock.visibilityChanged.connect(follow)
        return dock

    def open_with(self, text: str, make: Callable[[Job], Opened], then: Proceed = lambda: None) -> None:
        """Replace the open document by one that a job makes. If that fails, the open one stays."""

        def work(job: Job) -> tuple[Opened, Shown]:
            opened = make(job)
            return opened, settle_in_job(opened.document, None, opened.lattice, job)

        def adopt(opened: Opened, shown: Shown) -> None:
            self.store.open(opened, shown)
            self.notices.post_notes("notes", opened.notes)
            then()

        # The question comes last, so that it also covers what the user does while the job runs.
        self.jobs.start(
            "open", work, lambda made: self.before_discarding(lambda: adopt(*made)), text=text, needs=FIRST_PICTURE
        )

    def show_error(self, error: BaseException) -> None:
        show_error(self, error)

    def say(self, message: str) -> None:
        """Mention something in the status bar for a few seconds."""
        self.statusBar().showMessage(message, 8000)

    def closeEvent(self, event: QCloseEvent) -> None:
        asking = True

        def proceed() -> None:
            self._may_close = True
            if not asking:
                self.close()

        if not self._may_close:
            self.before_discarding(proceed)
        asking = False
        event.setAccepted(self._may_close)
        if self._may_close:
            self.closing.emit()
            self.jobs.close()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Let the Tab key go through the window as it is read, whatever the order in which it was filled."""
        docks, left = self.workspace.findChildren(QDockWidget), Qt.DockWidgetArea.LeftDockWidgetArea
        parts = [
            *map(self.toolbar.widgetForAction, self.toolbar.actions()),
            self.notices,
            *self.workspace.findChildren(QToolBar, options=Qt.FindChildOption.FindDirectChildrenOnly),
            *(dock for dock in docks if self.workspace.dockWidgetArea(dock) == left),
            self.tabs,
            *docks,
            self,
        ]
        stops, widget = [], self.nextInFocusChain()
        while widget is not None and widget is not self:
            takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None
            if takes_tab and widget.isVisible() and widget.isEnabled():
                stops.append(widget)
            widget = widget.nextInFocusChain()
        stops = list(dict.fromkeys(stop for part in parts for stop in stops if part.isAncestorOf(stop)))
        if (focus := self.focusWidget()) not in stops:
            return super().focusNextPrevChild(forwards)
        reason = Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
        stops[(stops.index(focus) + (1 if forwards else -1)) % len(stops)].setFocus(reason)
        return True

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.commands.paint_icons()
        super().changeEvent(event)

    def _refresh(self) -> None:
        if not self._may_close:
            self.commands.refresh()
