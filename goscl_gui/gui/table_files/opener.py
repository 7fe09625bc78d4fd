"""Opening a file, a sample or the clipboard, by way of the import preview where the table is spreadsheet-like."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMessageBox

from goscl_gui.document.document import Document
from goscl_gui.document.import_preview import Choices, Preview
from goscl_gui.document.open_document import Opened, open_source
from goscl_gui.document.project.project_file import is_project
from goscl_gui.document.reading_notes import with_notes
from goscl_gui.document.saved_places import document_of
from goscl_gui.errors import InputError
from goscl_gui.gui.corpus.feature import import_documents
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.table_files.preview import ImportPreview
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_open
from goscl_gui.gui.widgets.questions import ask, present
from goscl_gui.model.inference.doubt import remedies_of
from goscl_gui.model.table import Table
from goscl_gui.sources.clipboard import CLIPBOARD, table_from_text
from goscl_gui.sources.corpus.text_files import ARCHIVE_SUFFIXES
from goscl_gui.sources.formats.registry import READABLE
from goscl_gui.sources.read import ContentError, Reading, ReadOptions, read_table
from goscl_gui.sources.samples import PREFIX

_PROJECT = (".goscl",)
_UNMARKED = ("fimi", "baskets", "pairs", "members")
"""Nothing in these files tells them from a table, so the kind of file chosen in the dialog does."""


def ask_to_open(window: Window) -> None:
    """Ask for a file, and open it."""
    suffixes = [suffix for format in READABLE for suffix in format.suffixes]
    filters = {"Tables and projects": (*suffixes, *_PROJECT, *ARCHIVE_SUFFIXES), "Projects": _PROJECT}
    filters |= {format.title: () if format.name in _UNMARKED else format.suffixes for format in READABLE}
    unmarked = {format.title: format.name for format in READABLE if format.name in _UNMARKED}
    ask_file_to_open(
        window, "Open", filters | {"All files": ()}, lambda path, kind: open_file(window, str(path), unmarked.get(kind))
    )


def open_file(window: Window, source: str, format: str | None = None) -> None:
    """Open a project, a sample, a table or a collection of documents, each in its own way."""
    if source.startswith(PREFIX) or is_project(source):
        window.entitle(Path(source).name)
        window.open_with("Opening", lambda job: open_source(source, ReadOptions()))
    elif Path(source).is_dir() or source.lower().endswith(tuple(ARCHIVE_SUFFIXES)):
        import_documents(window, Path(source))
    else:
        path = Path(source)
        _open(window, partial(read_table, path), Choices(ReadOptions(format)), path.name, path)


def open_clipboard(window: Window) -> None:
    """Open the cells on the clipboard as a new table."""
    text = QGuiApplication.clipboard().text()
    if not text.strip():
        window.show_error(InputError("The clipboard holds no text. Copy some cells in a spreadsheet first."))
        return
    _open(window, partial(table_from_text, text), Choices(), CLIPBOARD, None)


def _open(window: Window, read: Callable[..., Reading], choices: Choices, title: str, path: Path | None) -> None:
    def work(job: Job) -> Reading:
        return read(choices.options, lambda fraction: job.report(fraction=fraction))

    def adopt(table: Table, notes: tuple[str, ...]) -> None:
        window.open_with("Opening", lambda job: Opened(with_notes(Document(table), notes), title, path))

    def show_preview(first: Preview | None = None, wanted: Choices = choices) -> None:
        dialog = ImportPreview(window, title, read, wanted, adopt)
        window.entitle(title)
        dialog.rejected.connect(window.entitle)
        window.open_requested.connect(dialog.reject)
        dialog.start(first)
        present(dialog)

    def done(reading: Reading) -> None:
        if reading.cells.layout is None and not any(map(remedies_of, reading.notes)):
            window.open_with("Opening", lambda job: Opened(document_of(reading), title, path, notes=reading.notes))
        else:
            show_preview(Preview(choices, reading, reading.table, reading.notes))

    def failed(error: Exception) -> None:
        window.entitle()
        if isinstance(error, ContentError):
            remedies = {remedy.title: partial(show_preview, None, choices.taking(remedy)) for remedy in error.remedies}
            ask(window, str(error), {**remedies, "Import Options…": show_preview}, "Close", QMessageBox.Icon.Warning)
        else:
            window.show_error(error)

    window.entitle(title)
    window.jobs.start("open", work, done, failed, f"Reading {title}", FIRST_PICTURE)


class FileDrops(QObject):
    """Opens a file that is dropped on the window."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and isinstance(watched, Window):
            # The system's window sees a drop before any text field, which would take the file's name as a move.
            watched.windowHandle().installEventFilter(self)
        if not isinstance(event, QDropEvent):
            return False
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if not files:
            return False
        # Accepting a move would let the file manager delete the file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop and len(files) > 1:
            self._window.say("Drop one file at a time, or a folder of documents.")
        elif event.type() == QEvent.Type.Drop:
            self._window.open_requested.emit(files[0])
        return True
