"""Opening a file, a sample or the clipboard, by way of the import preview where the table is spreadsheet-like."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMessageBox

from goscl_gui.document.document import Document
from goscl_gui.document.import_preview import Choices, Preview, Read
from goscl_gui.document.opening import Opened, open_source
from goscl_gui.errors import InputError
from goscl_gui.gui.asking import ask, ask_path, present
from goscl_gui.gui.importing.preview import ImportPreview
from goscl_gui.gui.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.window import Window
from goscl_gui.model.table import Table
from goscl_gui.sources.formats import READABLE
from goscl_gui.sources.pasting import CLIPBOARD, table_from_text
from goscl_gui.sources.reading import ContentError, ReadOptions, read_table

_PROJECT = (".goscl",)
_UNMARKED = ("fimi", "pairs")
"""Nothing in these files tells them from a table, so the kind of file chosen in the dialog does."""


def ask_to_open(window: Window) -> None:
    suffixes = [suffix for format in READABLE for suffix in format.suffixes]
    filters = {"Tables and projects": (*suffixes, *_PROJECT), "Projects": _PROJECT}
    filters |= {format.title: () if format.name in _UNMARKED else format.suffixes for format in READABLE}
    unmarked = {format.title: format.name for format in READABLE if format.name in _UNMARKED}
    ask_path(
        window, "Open", filters | {"All files": ()}, lambda path, kind: open_file(window, str(path), unmarked.get(kind))
    )


def open_file(window: Window, source: str, format: str | None = None) -> None:
    options = ReadOptions(format)

    def make(job: Job) -> Opened:
        return open_source(source, options, job.check, lambda fraction: job.report(fraction=fraction))

    path = Path(source)
    _open(window, make, lambda options, check: read_table(path, options, check), Choices(options), path.name, path)


def open_clipboard(window: Window) -> None:
    text = QGuiApplication.clipboard().text()
    if not text.strip():
        window.show_error(InputError("The clipboard holds no text. Copy some cells in a spreadsheet first."))
        return

    def make(job: Job) -> Opened:
        reading = table_from_text(text, check=job.check)
        return Opened(Document(reading.table), CLIPBOARD, notes=reading.notes, reading=reading)

    _open(window, make, lambda options, check: table_from_text(text, options, check), Choices(), CLIPBOARD, None)


def _open(
    window: Window, make: Callable[[Job], Opened], read: Read, choices: Choices, title: str, path: Path | None
) -> None:
    def adopt(table: Table) -> None:
        window.open_with("Opening", lambda job: Opened(Document(table), title, path))

    def show_preview(first: Preview | None = None) -> None:
        for earlier in window.findChildren(ImportPreview):
            earlier.reject()
        dialog = ImportPreview(window, title, read, choices, adopt)
        if not window.store.is_open:
            window.setWindowTitle(f"{title.replace('[*]', '[*][*]')}[*]")
            dialog.rejected.connect(lambda: window.store.is_open or window.setWindowTitle(""))
        dialog.start(first)
        present(dialog)

    def done(opened: Opened) -> None:
        reading = opened.reading
        if reading is None or reading.cells.layout is None or opened.path != path:
            window.open_with("Opening", lambda job: replace(opened, reading=None))
        else:
            show_preview(Preview(choices, reading, reading.table, reading.notes))

    def failed(error: Exception) -> None:
        if isinstance(error, ContentError):
            ask(window, str(error), {"Import Options…": show_preview}, "Close", QMessageBox.Icon.Warning)
        else:
            window.show_error(error)

    window.jobs.start("open", make, done, failed, f"Reading {title}", FIRST_PICTURE)


class FileDrops(QObject):
    """Opens a file that is dropped on the window."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not isinstance(window, Window):
            return False
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if len(files) != 1:
            return False
        # Accepting a move would let the file manager delete the file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            window.open_requested.emit(files[0])
        return True
