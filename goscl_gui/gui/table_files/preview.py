"""The import preview: what was understood of a spreadsheet-like file, and the means to change it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QSplitter, QVBoxLayout

from goscl_gui.building.lattice_size import concepts_in_words, estimate
from goscl_gui.document.import_preview import Choices, Preview, Read, make_preview
from goscl_gui.document.open_document import schema_from
from goscl_gui.errors import GosclError
from goscl_gui.gui.lists.objects import list_objects
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.table_files.column_options import ColumnOptions
from goscl_gui.gui.table_files.file_options import FileOptions
from goscl_gui.gui.table_files.remedies import RemedyButtons
from goscl_gui.gui.widgets.controls import bind, dialog_buttons, size_dialog
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_open
from goscl_gui.gui.widgets.questions import explained
from goscl_gui.gui.widgets.text import Paragraphs, named, plain_label
from goscl_gui.model.context import Context
from goscl_gui.model.inference.doubt import Doubt, gravest_first
from goscl_gui.model.schema import Schema
from goscl_gui.model.table import Table
from goscl_gui.wording import counted

_READ = "import"
_SIZE = "import size"
_NOTES = 5
SCHEMA_FILES = {"Schemas and projects": (".toml", ".goscl")}


class ImportPreview(QDialog):
    """The dialog that shows how a file will be read, before it is opened."""

    def __init__(
        self, window: Window, title: str, read: Read, choices: Choices, then: Callable[[Table, tuple[str, ...]], object]
    ) -> None:
        super().__init__(window)
        self.setWindowTitle(f"Import {title}")
        self._window = window
        self._read = read
        self._choices = choices
        self._then = then
        self.preview: Preview | None = None
        """That of the present choices, once it is known and if there is one."""
        self._latest: Preview | None = None
        self._accept_when_ready = False

        self._file = FileOptions(self._revise)
        self._columns = ColumnOptions(self._revise)
        self._cells = RowsView("Cells")
        self._cells.setSelectionBehavior(RowsView.SelectionBehavior.SelectItems)
        self._cells.setShowGrid(True)
        self._columns.selected.connect(self._point_at)
        self._cells.clicked.connect(lambda index: self._columns.list.selectRow(index.column() - 1))
        self._notes = Paragraphs("Notes", _NOTES)
        self._remedies = RemedyButtons(lambda remedy: self._revise(lambda choices: choices.taking(remedy)))
        self._summary = named(plain_label(bold=True, wrap=False), "Size")
        buttons, self._open = dialog_buttons(self, "Open")
        schema = buttons.addButton("&Use Schema…", QDialogButtonBox.ButtonRole.ActionRole)
        schema.clicked.connect(lambda: ask_file_to_open(self, "Use Schema", SCHEMA_FILES, self._use_schema))
        for view in (self._cells, self._columns.list):
            bind(view, ["Return", "Enter"], self.accept)

        sides = QSplitter(childrenCollapsible=False, handleWidth=10)
        sides.addWidget(self._columns)
        sides.addWidget(self._cells)
        sides.setSizes([430, 570])
        foot = QHBoxLayout()
        foot.addWidget(self._summary, 1)
        foot.addWidget(buttons)
        column = QVBoxLayout(self)
        column.setSpacing(10)
        column.addWidget(self._file)
        column.addWidget(sides, 1)
        column.addWidget(self._notes)
        column.addWidget(self._remedies)
        column.addLayout(foot)
        self._columns.list.setFocus()
        self._file.show_choices(choices, None)
        size_dialog(self, 1040, 620)

    def start(self, earlier: Preview | None = None) -> None:
        """Apply the choices, reusing what an earlier preview has read."""
        read = self._read
        choices = self._choices
        latest = earlier or self._latest

        def work(job: Job) -> Preview:
            return make_preview(read, choices, latest)

        self.preview = None
        self._summary.setText("Reading…")
        self._open.setEnabled(True)
        self._window.jobs.drop(_SIZE)
        self._window.jobs.start(_READ, work, self._show, self._show_failure, "Reading", FIRST_PICTURE)

    def accept(self) -> None:
        self._accept_when_ready = _READ in self._window.jobs.running
        if self.preview is not None and self._open.isEnabled():
            super().accept()
            self._then(self.preview.table, self.preview.notes)

    def done(self, result: int) -> None:
        for key in (_READ, _SIZE):
            self._window.jobs.drop(key)
        super().done(result)

    def _revise(self, change: Callable[[Choices], Choices]) -> None:
        self._choices = change(self._choices)
        self._accept_when_ready = False
        self.start()

    def _use_schema(self, path: Path, _: str) -> None:
        def follow(schema: Schema) -> None:
            if self.isVisible():
                self._revise(lambda choices: choices.following(schema))

        self._window.jobs.start("schema", lambda job: schema_from(path), follow, text=f"Reading {path.name}")

    def _show(self, preview: Preview) -> None:
        self.preview = self._latest = preview
        table = preview.table
        self._cells.empty_text = "The table has no rows."
        list_objects(self._cells, table, range(table.height), table.columns, fit=True)
        self._file.show_choices(self._choices, preview)
        self._columns.show_preview(preview)
        if preview.problem:
            self._refuse(preview.problem)
            return
        notes = sorted(preview.notes, key=gravest_first)
        self._remedies.offer(notes)
        self._say("\n".join(f"{'⚠' if isinstance(note, Doubt) else '•'} {note}" for note in notes))
        shape = f"{counted(table.height, 'object')}, {counted(len(table.attributes), 'attribute')}"
        self._summary.setText(f"{shape}, …")
        if self._accept_when_ready:
            self.accept()
            return
        self._window.jobs.start(
            _SIZE,
            lambda job: estimate(Context.from_table(table)),
            lambda size: self._summary.setText(f"{shape}, {concepts_in_words(size)}"),
            lambda error: self._refuse(str(error)) if isinstance(error, GosclError) else self._window.show_error(error),
        )

    def _show_failure(self, error: Exception) -> None:
        self._cells.empty_text = "Change the options above, or correct the file."
        self._cells.rows.clear()
        self._file.show_choices(self._choices, None)
        self._columns.show_preview(None)
        self._refuse(explained(self._window, error, "Reading has stopped. Change an option to try again."))
        self._remedies.offer([error])

    def _refuse(self, problem: str) -> None:
        self._say(f"⚠ {problem}")
        self._remedies.offer([])
        self._summary.setText("The table cannot be opened like this.")
        self._open.setEnabled(False)

    def _say(self, text: str) -> None:
        self._notes.show_text(text)
        self._notes.setVisible(bool(text))

    def _point_at(self, place: int) -> None:
        # One cell is marked, since Qt walks every row of a selected column each time it paints the header.
        if self._cells.currentIndex().column() != place + 1:
            self._cells.setCurrentIndex(self._cells.rows.index(max(0, self._cells.rowAt(0)), place + 1))
