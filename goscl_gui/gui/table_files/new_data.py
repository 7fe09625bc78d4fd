"""File > Replace Data and File > Append Rows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox

from goscl_gui.document.document import Document
from goscl_gui.document.edits.new_data import Renewed, append_rows, read_like, replace_data
from goscl_gui.document.import_preview import Choices
from goscl_gui.document.project.project_file import is_project
from goscl_gui.document.reading_notes import with_notes
from goscl_gui.errors import InputError
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.table_files.preview import ImportPreview
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_open
from goscl_gui.gui.widgets.questions import ask, present
from goscl_gui.model.table import Table
from goscl_gui.sources.formats.registry import READABLE
from goscl_gui.sources.read import GUESS_ALL, read_table
from goscl_gui.wording import counted, counted_as

Edit = Callable[[Document, Table], Renewed]
Read = Callable[[Document], tuple[Table, tuple[str, ...]]]
"""Returns the new table for a document, and the notes on how it was read."""


def install(window: Window) -> None:
    """Add the two actions to the window."""
    kept = "keeping the scales, the outcome, the bookmarks and the picture"
    for id, text, rank, edit, tip in (
        ("data.replace", "Replace Data", 70, replace_data, f"Take the rows of another file in place of these, {kept}"),
        ("data.append", "Append Rows", 71, append_rows, f"Add the rows of another file below these, {kept}"),
    ):
        window.commands.add(ActionSpec(id, f"{text}…", "File", rank, partial(_ask, window, text, edit), tip=tip))


def _ask(window: Window, text: str, edit: Edit) -> None:
    def chosen(path: Path, kind: str) -> None:
        _apply(window, text, edit, path, lambda document: read_like(document.table, path, GUESS_ALL))

    suffixes = [suffix for format in READABLE for suffix in format.suffixes]
    ask_file_to_open(window, text, {"Tables and projects": (*suffixes, ".goscl"), "All files": ()}, chosen)


def _apply(window: Window, text: str, edit: Edit, path: Path, read: Read) -> None:
    notes: list[str] = []

    def change(document: Document) -> Document:
        table, on_reading = read(document)
        renewed = edit(document, table)
        notes.extend((*renewed.notes, *on_reading))
        origin = f"{counted(table.height, 'row')} came from {path.name}, by {text}."
        return with_notes(renewed.document, (origin, *on_reading))

    def done(before: Document, after: Document) -> None:
        earlier = counted_as(before.table.height, after.style.noun)
        window.say(f"The table had {earlier}, and now has {after.table.height:,}.")
        window.notices.post_notes("new data", notes)

    def take(table: Table, on_reading: tuple[str, ...]) -> None:
        _apply(window, text, edit, path, lambda document: (table, on_reading))

    def show_preview() -> None:
        dialog = ImportPreview(window, path.name, partial(read_table, path), Choices(), take)
        dialog.start(None)
        present(dialog)

    def refused(error: Exception) -> None:
        if isinstance(error, InputError) and not is_project(path):
            ask(window, str(error), {"Import Options…": show_preview}, "Close", QMessageBox.Icon.Warning)
        else:
            window.jobs.failed.emit(error)

    window.store.edit_in_job(text, change, done, refused)
