"""Saving the project, the mark that it is modified, and the question before unsaved work is discarded."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock

from PySide6.QtCore import QObject, Qt, Signal

from goscl_gui.document.document import Document
from goscl_gui.document.project.project_file import SUFFIX, is_project, save_project
from goscl_gui.document.project.stored_lattice import was_costly
from goscl_gui.document.project.unsaved import Revisions
from goscl_gui.gui.shell.window import Proceed, Window
from goscl_gui.gui.state.jobs import NO_KERNELS, CancelledError, Job
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_write
from goscl_gui.gui.widgets.questions import ask
from goscl_gui.whole_file import ChangedError, Stamp, stamp_of

SAVING = "save"


class Saver(QObject):
    """Saves the window's document, and knows whether it has unsaved changes."""

    changed = Signal()
    """The document has changed, or whether it is modified."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._store = window.store
        self._revisions: Revisions | None = None
        self._kept: Document | None = None
        """The document as it was opened or saved."""
        self._written: Stamp = None
        """The stamp that this window's last save left, even if that save was cancelled too late."""
        self._writing = Lock()
        """Keeps such a save from overtaking the next."""
        self._waiting: list[Callable[[], object]] = []
        """What is to be done once the running save has ended."""
        self._store.opened.connect(self._start_over)
        self._store.document_changed.connect(self._follow)
        # Queued, since a save has left the list of jobs before its result is known here.
        window.jobs.changed.connect(self._resume, Qt.ConnectionType.QueuedConnection)

    @property
    def file(self) -> Path | None:
        """The project file. A table file is never written back."""
        path = self._store.path
        return path if path is not None and is_project(path) else None

    @property
    def is_modified(self) -> bool:
        """What is shown is part of a project, but in a mere table it is only a way of looking."""
        return self._revisions is not None and self._revisions.differs_from(self._kept, self.file is not None)

    def mark_recovered(self) -> None:
        """Note that the open document is in no file."""
        self._kept = None
        self._follow()

    def save(self, then: Proceed = lambda: None) -> None:
        def go() -> None:
            # Recovered work has a file but no stamp, since that file may have changed in any way.
            if self.file is None or self._store.stamp is None:
                self.save_as(then)
            else:
                self._write(self.file, then, carefully=True)

        self._when_ready(go)

    def save_as(self, then: Proceed = lambda: None) -> None:
        def chosen(path: Path, kind: str) -> None:
            self._when_ready(lambda: self._write(path, then))

        path = self._store.path
        suggestion = path.absolute().with_suffix("") if path else self._store.title
        ask_file_to_write(self._window, "Save Project", {"GOSCL project": (SUFFIX,)}, suggestion, chosen)

    def before_discarding(self, proceed: Proceed) -> None:
        def saved() -> None:
            # The user may go on editing while a save runs, so the question is put again after it.
            self.before_discarding(go_on)

        def go_on() -> None:
            document = self._store.document
            proceed()
            file = self.file
            stamp = self._store.stamp
            if file and stamp and self._store.document is not document and stamp != stamp_of(file):
                # The very file that has just been saved was read before that.
                self._window.open_requested.emit(str(file))

        def decide() -> None:
            if not self.is_modified and not self._store.has_waiting_edits:
                proceed()
                return
            choices = {"Save": lambda: self.save(saved), "Don't Save": proceed}
            how = "" if self.file else " as a project"
            ask(self._window, f"“{self._store.title}” has changes that are not saved. Save them{how} first?", choices)

        self._window.commands.after_typing(lambda: self._store.before_leaving(lambda: self._after_saving(decide)))

    def _when_ready(self, call: Callable[[], object]) -> None:
        """Call once the edits asked for so far are in the document, and no save is running."""
        self._store.when_edited(lambda: self._after_saving(call))

    def _after_saving(self, call: Callable[[], object]) -> None:
        self._waiting.append(call)
        self._resume()

    def _resume(self) -> None:
        while self._waiting and SAVING not in self._window.jobs.running:
            self._waiting.pop(0)()

    def _write(self, path: Path, then: Proceed, carefully: bool = False) -> None:
        """Write the project. If `carefully`, ask before replacing a file that this window has not seen."""
        store = self._store
        document = self._store.document
        lattice = store.lattice if document.has_context_of(store.shown.document) else None
        stored = lattice if lattice is not None and was_costly(lattice, store.size) else None

        def work(job: Job) -> Stamp:
            with self._writing:
                save_project(path, document, stored, (store.stamp, self._written) if carefully else ())
                self._written = stamp_of(path)
                return self._written

        def failed(error: Exception) -> None:
            if isinstance(error, ChangedError):
                choices = {"Save As…": lambda: self.save_as(then), "Replace It": lambda: self._write(path, then)}
                ask(self._window, f"“{path.name}” has been changed by another window or program.", choices)
                return
            if isinstance(error, CancelledError) and path == self.file:
                # The cancel may have come too late, so which of the two documents the file holds is not known.
                self._kept = None
                self._follow()
            self._window.show_error(error)

        def done(stamp: Stamp) -> None:
            self._kept = document
            store.stamp = stamp
            store.rename(path.name, path)
            self._follow()
            self._window.say(f"Saved {path.name}.")
            then()

        self._window.jobs.start(SAVING, work, done, failed, f"Saving {path.name}", NO_KERNELS)

    def _start_over(self) -> None:
        self._kept = self._store.document
        self._revisions = Revisions(self._store.document)
        self._written = None

    def _follow(self) -> None:
        assert self._revisions is not None
        self._revisions.follow(self._store.document, self._store.is_settled)
        self._window.setWindowModified(self.is_modified)
        self.changed.emit()
