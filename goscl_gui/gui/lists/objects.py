"""Some objects as rows of the original table, to sort, copy or export."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from PySide6.QtGui import QGuiApplication, Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from goscl_gui.document.outputs.excerpts import as_text, sort_rows, telling_columns
from goscl_gui.gui.lists.document_reader import DocumentReader
from goscl_gui.gui.lists.plain_cells import PlainCells
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.gui.lists.two_lines import TwoLines, two_line_height
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_write
from goscl_gui.gui.widgets.glossary import about_scale
from goscl_gui.gui.widgets.text import ELIDE, plain_label
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.table import Column, Table
from goscl_gui.sources.corpus.texts import ABOUT_LEVELS, DocumentTexts, texts_of
from goscl_gui.sources.formats.registry import WRITABLE_SUFFIXES
from goscl_gui.sources.write import write_table
from goscl_gui.wording import counted, counted_as

_NO_TABLE = Table(np.empty(0, np.int32), ())
_FITTED_COLUMNS = 24
_ALIGNED_COLUMNS = 500
DOCUMENT_TIPS = {"Title": "The document's title", "Begins": "The first words of its text"}
_TITLE, _SNIPPET = range(len(DOCUMENT_TIPS))


def _header_tips(table: Table, columns: Sequence[Column]) -> dict[str, str]:
    """Explain the header of the names, and those of as many columns as anyone scrolls to."""
    tips = {column.name: f"{column.name}\n{about_scale(column.scale)}" for column in columns[:_ALIGNED_COLUMNS]}
    return tips | {table.names_header or "Object": "Each row's name, or else its number in the table"}


def list_objects(view: RowsView, table: Table, places: Indices | range, columns: Sequence[Column], fit: bool) -> None:
    """Fill a view with some rows and columns of a table, and `fit` its columns to them."""
    objects = table.objects
    headers = [table.names_header or "Object", *(column.name for column in columns)]
    view.rows.has_conditions = False
    numeric = {m for m, c in enumerate(columns[:_ALIGNED_COLUMNS], 1) if c.scale.reads_numbers}
    view.rows.fill(
        headers,
        len(places),
        lambda i, m: columns[m - 1].cell(places[i]) if m else objects[places[i]],
        numeric,
        _header_tips(table, columns),
    )
    view.fit_columns(_FITTED_COLUMNS * fit)


def _list_documents(
    view: RowsView, table: Table, places: Indices, columns: Sequence[Column], texts: DocumentTexts
) -> None:
    """Fill a view as `list_objects` does, but with each document's title and first words before its columns."""
    objects = table.objects
    cells: list[Callable[[int], str]] = [
        texts.title,
        texts.snippet,
        objects.__getitem__,
        *(column.cell for column in columns),
    ]
    headers = [*DOCUMENT_TIPS, table.names_header or "Object", *(column.name for column in columns)]
    view.rows.fill(
        headers, len(places), lambda i, m: cells[m](places[i]), tips=DOCUMENT_TIPS | _header_tips(table, columns)
    )
    view.fit_columns(_FITTED_COLUMNS)


def ask_to_export_objects(window: Window, table: Table, count: int, find_places: Callable[[], Indices]) -> None:
    """Ask for a file, and write to it the rows that `find_places` gives."""

    def write(path: Path, kind: str) -> None:
        def work(job: Job) -> tuple[str, ...]:
            return write_table(table.take(find_places()), path, progress=lambda done: job.report(fraction=done))

        window.export(counted_as(count, window.store.noun), path, work)

    kinds = {"CSV": (".csv",), "Excel": (".xlsx",)}
    ask_file_to_write(window, "Export Objects", kinds, "objects", write, also=WRITABLE_SUFFIXES)


class ObjectsView(QWidget):
    """`name` is its accessible name, and must differ from that of any other."""

    def __init__(self, window: Window, name: str, empty_text: str) -> None:
        super().__init__()
        self._window = window
        self._name = name
        self._table = _NO_TABLE
        self.places: Indices = self._table.row_ids
        """The table's row for each row of the view."""
        self._columns: Sequence[Column] = ()
        self._texts: DocumentTexts | None = None
        self.reader = DocumentReader(window.jobs, f"{name}: text")
        self.view = RowsView(name, empty_text, sortable=True)
        self.view.offer_output(self)
        self.view.setItemDelegate(PlainCells(self.view.rows, self.view))
        self.view.sort_requested.connect(self._sort)
        self.view.selectionModel().currentRowChanged.connect(self._read)
        self._row_height = self.view.verticalHeader().defaultSectionSize()
        self._two_lines = TwoLines(self.view)
        self._remark = plain_label(muted=True)
        self._remark.hide()
        self._row = QHBoxLayout()
        self._row.addStretch()
        self._buttons = [button("Copy", self.view.copy), button("Export…", self.view.export)]
        for each in self._buttons:
            each.setEnabled(False)
            self._row.addWidget(each)
        self.setFocusProxy(self.view)
        window.store.context_changed.connect(self._forget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.view, 1)
        column.addWidget(self.reader, 1)
        column.addWidget(self._remark)
        column.addLayout(self._row)

    def show_rows(self, table: Table, places: Indices) -> None:
        """Show these rows of a table, such as `store.shown.table` and a concept's `rows`."""

        def choose_columns(job: Job) -> tuple[Sequence[Column], DocumentTexts | None]:
            texts = texts_of(table)
            columns = telling_columns(table, places)
            return columns if texts is None else [each for each in columns if each is not texts.column], texts

        def fill(found: tuple[Sequence[Column], DocumentTexts | None]) -> None:
            columns, self._texts = found
            alike = columns is self._columns
            self._table = table
            self._columns = columns
            self.view.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
            self._fill(places, fit=not alike)
            left_out = len(table.columns) - len(columns)
            self._remark.setText(ABOUT_LEVELS if self._texts else f"{counted(left_out, 'more column')} not shown")
            self._remark.setVisible(left_out > 0)

        self._window.jobs.start(self._name, choose_columns, fill, needs=FIRST_PICTURE)

    def add_button(self, added: QPushButton) -> None:
        """Add a button that, like the others, is enabled while there are objects."""
        self._buttons.append(added)
        self.view.buttons = [*self.view.buttons, added]
        self._row.insertWidget(0, added)
        self.setTabOrder(self.view, added)

    def selected_places(self) -> Indices:
        """Return the table's rows that are selected here, or all if none is."""
        return self.places[self.view.selected_rows()]

    def _forget(self) -> None:
        self._window.jobs.drop(self._name)
        self._table = _NO_TABLE
        self._columns = ()
        self._texts = None
        self._fill(_NO_TABLE.row_ids)

    def _fill(self, places: Indices, fit: bool = False) -> None:
        self.places = places
        self.reader.put_away()
        self.view.setTextElideMode(ELIDE if self._texts is None else Qt.TextElideMode.ElideRight)
        if self._texts is None:
            list_objects(self.view, self._table, places, self._columns, fit)
        else:
            _list_documents(self.view, self._table, places, self._columns, self._texts)
        self._put_snippets_under_titles(self._texts is not None)
        for each in self._buttons:
            each.setEnabled(len(places) > 0)

    def _put_snippets_under_titles(self, wanted: bool) -> None:
        view = self.view
        height = two_line_height(view.fontMetrics().height()) if wanted else self._row_height
        view.verticalHeader().setDefaultSectionSize(height)
        view.setItemDelegateForColumn(_TITLE, self._two_lines if wanted else view.itemDelegate())
        view.setColumnHidden(_SNIPPET, wanted)

    def _read(self) -> None:
        """Show the current document, with the selected concept's terms marked."""
        row = self.view.currentIndex().row()
        concept = self._window.store.selected
        if self._texts is not None and row >= 0:
            self.reader.read(self._texts, int(self.places[row]), lambda: () if concept is None else concept.intent)

    def _sort(self, column: int, descending: bool) -> None:
        if column >= 0:
            before = [self._texts.column] * len(DOCUMENT_TIPS) if self._texts else []
            arguments = self._table, self.places, [*before, None, *self._columns][column], descending
            self._window.jobs.start(self._name, lambda job: sort_rows(*arguments), self._fill, text="Sorting")

    def copy(self, rows: Indices) -> None:
        """Put these rows of the view on the clipboard."""
        table = self._table
        places = self.places[rows]
        columns = self._columns if self._texts is None else [self._texts.column, *self._columns]

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._window.say(f"Copied {counted_as(len(places), self._window.store.noun)}.")

        self._window.jobs.start("copy objects", lambda job: as_text(table, places, columns), done, text="Copying")

    def export(self, rows: Indices) -> None:
        """Ask for a file, and write these rows of the view as a table."""
        places = self.places[rows]
        ask_to_export_objects(self._window, self._table, len(places), lambda: places)
