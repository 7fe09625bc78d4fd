"""The main window: a frame that the features fill, and the services that they share."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from goscl_gui.diagram.layouts.positions import drafting
from goscl_gui.document.document import Document
from goscl_gui.document.open_document import Opened
from goscl_gui.document.shown import Shown
from goscl_gui.gui.shell.actions import Actions, ActionSpec
from goscl_gui.gui.shell.keyboard import ScopedKeys, ShortcutsFirst, tab_on
from goscl_gui.gui.shell.status import JobBar, Notices
from goscl_gui.gui.shell.toolbar import Toolbar, spacer
from goscl_gui.gui.shell.workspace import Panel, Workspace
from goscl_gui.gui.state.jobs import FIRST_PICTURE, LAYOUT, Job, Jobs
from goscl_gui.gui.state.store import Store, show_in_job
from goscl_gui.gui.widgets.questions import ask, show_error
from goscl_gui.gui.widgets.text import abridged

Proceed = Callable[[], object]

OUTPUT = "output "
"""How the key of a job begins that writes a file or prints, and that closing must therefore not end unasked."""

_USUAL = QSize(1280, 800)
_PANEL_SHARE = 0.2
"""With one panel unfolded, this leaves the picture 70% of a window of 1280 × 720."""
_FIRST_PANELS = {
    Qt.DockWidgetArea.LeftDockWidgetArea: ("F8", "left", 0),
    Qt.DockWidgetArea.RightDockWidgetArea: ("F9", "right", 900),
}
"""The key, the icon and the rank in the toolbar of a side's first panel."""


class Window(QMainWindow):
    """The main window, which holds the store, the jobs and the actions that its features share."""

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

        self.toolbar = Toolbar()
        self.addToolBar(self.toolbar)
        self.toolbar.hide()
        self.commands = Actions(self, self.toolbar, lambda: self.store.is_open)
        self.workspace = Workspace(self)
        self.tabs = self.workspace.tabs
        self.commands.add_tool(self.tabs.bar, 100)
        self.commands.add_tool(spacer(), 399)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.workspace)
        self.notices = Notices()
        self.setCentralWidget(centre := QWidget())
        column = QVBoxLayout(centre)
        column.setSpacing(0)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.notices)
        column.addWidget(self.pages, 1)
        self.statusBar().setSizeGripEnabled(False)
        self.job_bar = JobBar(self.jobs)
        self.statusBar().addPermanentWidget(self.job_bar)
        # Otherwise the status bar would grow, and the diagram jump, whenever a job lasts long enough to show.
        self.statusBar().addPermanentWidget(strut := QWidget())
        strut.setFixedSize(0, self.job_bar.sizeHint().height())
        self.resize(_USUAL.expandedTo(self.screen().availableSize() * 0.8))
        ShortcutsFirst(self)
        if self.menuBar().isNativeMenuBar():
            ScopedKeys(self, self.commands)

        store = self.store
        self.jobs.failed.connect(self.show_error)
        for signal in (store.document_changed, store.selection_changed, store.lattice_changed, self.jobs.changed):
            signal.connect(self._refresh)
        self.tabs.currentChanged.connect(self._refresh)
        store.undo_stack.indexChanged.connect(self._refresh)
        store.renamed.connect(self.entitle)
        store.opened.connect(self.toolbar.show)
        store.opened.connect(lambda: self.pages.setCurrentWidget(self.workspace))

    def add_tab(self, widget: QWidget, title: str) -> None:
        """Add a tab, with its entry in the View menu."""
        number = self.tabs.add(widget, title) + 1

        def bring_up() -> None:
            self.tabs.setCurrentWidget(widget)
            widget.setFocus()

        self.commands.add(ActionSpec(f"tab.{title.lower()}", title, "View", number, bring_up, (f"Ctrl+{number}",)))

    def add_dock(
        self, widget: QWidget, title: str, area: Qt.DockWidgetArea, shown: bool = True, share: float = _PANEL_SHARE
    ) -> Panel:
        """Add a panel that takes a `share` of the window, with its entry in the View menu.

        The first panel on the left and the first on the right also get a key, and a button at their end of the toolbar.
        """
        panel = Panel(self.workspace, widget, title, share)
        self.workspace.add_panel(panel, area)
        panel.setVisible(shown)
        spec = ActionSpec(
            f"panel.{title.lower()}", title, "View/Panels", 10, panel.toggle, checked=lambda: not panel.isHidden()
        )
        if area in _FIRST_PANELS and self.workspace.beside(panel) == [panel]:
            keys, icon, rank = _FIRST_PANELS[area]
            spec = replace(spec, keys=(keys,), tip=f"Show or fold the {title} panel", icon=icon, toolbar=rank)
        self.commands.add(spec)
        panel.visibilityChanged.connect(self._refresh)
        return panel

    def entitle(self, coming: str = "") -> None:
        """Put the open document's name in the title or, while there is none, that of the file being opened."""
        name = self.store.title or coming
        self.setWindowTitle(name and f"{name.replace('[*]', '[*][*]')}[*]")

    def open_with(self, text: str, make: Callable[[Job], Opened], then: Proceed = lambda: None) -> None:
        """Replace the open document by one that a job makes. If that fails, the open one stays."""

        # While the layout is still being compiled, a table is first shown in plain rows.
        is_hurried = self.jobs.is_holding(LAYOUT)

        def work(job: Job) -> tuple[Opened, Shown, bool]:
            opened = make(job)
            with drafting() if is_hurried else nullcontext() as drafts:
                shown = show_in_job(opened.document, None, opened.lattice, job)
            return opened, shown, bool(drafts)

        def adopt(opened: Opened, shown: Shown, is_draft: bool) -> None:
            self.store.open(opened, shown)
            if is_draft:
                self.store.replace_draft(opened.document)
            self.notices.post_notes("notes", opened.notes)
            then()

        def done(made: tuple[Opened, Shown, bool]) -> None:
            # The question comes last, so that it also covers what the user does while the job runs.
            self.before_discarding(lambda: adopt(*made))

        def failed(error: Exception) -> None:
            self.entitle()
            self.show_error(error)

        self.jobs.start("open", work, done, failed, text, FIRST_PICTURE)

    def export(self, what: str, path: Path, write: Callable[[Job], Sequence[str] | None]) -> None:
        """Write a file in a job, and then say so. `write` may return notes for the user."""

        def done(notes: Sequence[str] | None) -> None:
            self.say(f"Exported {what} to {path.name}.")
            self.notices.post_notes("export", notes or ())

        self.jobs.start(f"{OUTPUT}{path}", write, done, text=f"Writing {path.name}")

    def export_document(self, what: str, path: Path, write: Callable[[Document, Job], Sequence[str] | None]) -> None:
        """Like `export`, for a `write` that is given the document, with all edits asked for so far."""
        self.store.when_edited(lambda: self.export(what, path, partial(write, self.store.document)))

    def show_error(self, error: BaseException) -> None:
        show_error(self, error)

    def say(self, message: str) -> None:
        """Mention something in the status bar for a few seconds."""
        self.statusBar().showMessage(abridged(message), 8000)

    def closeEvent(self, event: QCloseEvent) -> None:
        asking = True

        def proceed() -> None:
            self._may_close = True
            if not asking:
                self.close()

        def mind_output() -> None:
            unfinished = [job.text for key, job in self.jobs.running.items() if key.startswith(OUTPUT)]
            if unfinished:
                ask(self, f"{unfinished[0]} has not finished.", {"Close Anyway": proceed}, "Let It Finish")
            else:
                proceed()

        if not self._may_close:
            self.before_discarding(mind_output)
        asking = False
        event.setAccepted(self._may_close)
        if self._may_close:
            self.closing.emit()
            # A kernel cannot be interrupted, and the window should not hang on the screen until it ends.
            self.hide()
            self.jobs.close()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Let the Tab key go through the window as it is read, whatever the order in which it was filled."""
        parts = [
            *map(self.toolbar.widgetForAction, self.toolbar.actions()),
            self.notices,
            *self.workspace.parts(),
            self,
        ]
        return tab_on(self, parts, forwards) or super().focusNextPrevChild(forwards)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.commands.paint_icons()
        super().changeEvent(event)

    def _refresh(self) -> None:
        # One result sets off many signals, and a refresh for the last of them will do.
        if not self._may_close and not self.jobs.is_delivering:
            self.commands.refresh()
