"""Named bookmarks with notes."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from goscl_gui.analysis.listings.concepts import conditions_cell
from goscl_gui.analysis.listings.outcome_cells import with_outcome
from goscl_gui.document.document import Bookmark, Document
from goscl_gui.document.names import concept_named, concepts_named, lost_conditions, name_of
from goscl_gui.gui.lists.list_output import Lister, ListOutput
from goscl_gui.gui.lists.outcome_columns import OutcomeColumns, outcome_headers
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.widgets.controls import bind, button, dialog_buttons, size_dialog, sized
from goscl_gui.gui.widgets.questions import ask, present
from goscl_gui.gui.widgets.text import WrappedText, named, one_line
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.sources.list_files import Cell, Listing
from goscl_gui.wording import OBJECTS

_TIPS = {
    "Title": "Your name for the concept. ⚠ marks one that has lost a condition since the table changed.",
    "Note": "What you wrote about it, which a report prints too",
}
_JOB = "bookmarks"
_FIRST_OF_OUTCOME = 1
"""The outcome's columns, if there is one, stand between the title and the note."""


def install(window: Window, canvas: QWidget) -> None:
    """Add the list of bookmarks and its actions to the window."""
    store = window.store
    panel = Bookmarks(window)
    dock = window.add_dock(panel, "Bookmarks", Qt.DockWidgetArea.RightDockWidgetArea, shown=False)

    def add() -> None:
        assert store.selected is not None
        dock.bring_up()
        panel.edit(Bookmark(one_line(store.selected.summary()), name_of(store.selected)))

    window.commands.add(
        ActionSpec("bookmark", "Bookmark…", "Go", 500, add, ("Ctrl+D",), enabled=lambda: store.selection, scope=canvas)
    )


def _with_bookmark(document: Document, old: Bookmark, new: Bookmark) -> Document:
    """Put a bookmark in the place of an old one or, if the document lacks that, at the end."""
    if any(other is old for other in document.bookmarks):
        return replace(document, bookmarks=tuple(new if other is old else other for other in document.bookmarks))
    return replace(document, bookmarks=(*document.bookmarks, new))


def _without_bookmarks(document: Document, removed: list[Bookmark]) -> Document:
    identities = set(map(id, removed))
    return replace(document, bookmarks=tuple(other for other in document.bookmarks if id(other) not in identities))


class Bookmarks(QWidget):
    """The list of bookmarks, with the note of the selected one."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self._bookmarks: tuple[Bookmark, ...] = ()
        self._listed: tuple[Bookmark, ...] = ()
        self.view = RowsView("Bookmarks", "Select a concept and choose Go > Bookmark to keep it here.")
        self.view.sort_requested.connect(self._fill)
        self.view.offer_output(ListOutput(self.view, "bookmark", self._lister))
        self.view.chosen.connect(self._visit)
        self._buttons = button("Edit…", self._edit_current), button("Remove", self._remove)
        self.view.buttons = self._buttons
        bind(self.view, ["F2"], self._buttons[0].click)
        bind(self.view, ["Delete"], self._buttons[1].click)
        self.setFocusProxy(self.view)
        column = QVBoxLayout(self)
        row = QHBoxLayout()
        row.addStretch()
        for each in self._buttons:
            row.addWidget(each)
        column.addWidget(self.view)
        column.addLayout(row)
        self.view.selectionModel().currentChanged.connect(self._enable)
        self._store.document_changed.connect(self._follow)
        self._store.context_changed.connect(self._fill)
        self._enable()

    def edit(self, bookmark: Bookmark) -> None:
        """Ask for a bookmark's title and note, and add it if it is new."""
        dialog = QDialog(self._window)
        dialog.setWindowTitle("Bookmark")
        title = named(QLineEdit(bookmark.title), "Title")
        note = WrappedText("Note", bookmark.note)
        # Selected backwards, so that a long title shows its beginning.
        title.end(False)
        title.home(True)
        form = QFormLayout(dialog)
        form.addRow("&Title", title)
        form.addRow("&Note", note)
        form.addRow(dialog_buttons(dialog)[0])

        def accept() -> None:
            edited = replace(bookmark, title=title.text().strip() or bookmark.title, note=note.toPlainText())
            self._store.edit("Bookmark", lambda document: _with_bookmark(document, bookmark, edited))
            self._window.say(f"“{edited.title}” is in the Bookmarks panel.")

        dialog.accepted.connect(accept)
        size_dialog(dialog, 420, 220)
        present(dialog)

    def _edit_current(self) -> None:
        self.edit(self._listed[self.view.currentIndex().row()])

    def _remove(self) -> None:
        has_selection = self.view.selectionModel().hasSelection()
        rows = self.view.selected_rows().tolist() if has_selection else [self.view.currentIndex().row()]
        removed = [self._listed[row] for row in rows]
        self._store.edit("Remove Bookmark", lambda document: _without_bookmarks(document, removed))

    def _lister(self, rows: Indices) -> Lister:
        bookmarks = [self._listed[row] for row in rows]
        shown = self._store.shown

        def listing() -> Listing:
            concepts = concepts_named(shown.context, [bookmark.concept for bookmark in bookmarks])
            cells: list[list[Cell]] = [
                [bookmark.title, bookmark.note, concept.support, conditions_cell(concept)]
                for bookmark, concept in zip(bookmarks, concepts, strict=True)
            ]
            figures = None if shown.outcome is None else shown.outcome.of_concepts(concepts)
            return with_outcome(Listing(("title", "note", "support", "conditions"), cells), figures)

        return listing

    def _loss(self, bookmark: Bookmark) -> str:
        columns = self._store.document.table.by_id
        phrases = sorted(
            test.phrase(columns[id].name if id in columns else "(a removed column)")
            for id, test in lost_conditions(self._store.context, bookmark.concept)
        )
        return f"No longer a condition: {', '.join(phrases)}." if phrases else ""

    def _follow(self) -> None:
        if self._store.document.bookmarks is not self._bookmarks:
            self._fill()

    def _fill(self) -> None:
        bookmarks = self._bookmarks = self._store.document.bookmarks
        context = self._store.context
        outcome = self._store.shown.outcome
        header = self.view.horizontalHeader()
        header.setSectionsClickable(outcome is not None)
        header.setSortIndicatorShown(outcome is not None)
        self._window.jobs.drop(_JOB)
        if outcome is None or not bookmarks:
            self._list(bookmarks, None)
            return
        column = header.sortIndicatorSection() - _FIRST_OF_OUTCOME
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder

        def work(job: Job) -> tuple[tuple[Bookmark, ...], OutcomeColumns]:
            concepts = concepts_named(context, [bookmark.concept for bookmark in bookmarks])
            figures = outcome.of_concepts(concepts)
            supports = np.array([concept.support for concept in concepts])
            order = np.arange(len(concepts))
            if column in range(len(outcome_headers(outcome, OBJECTS))):
                order = OutcomeColumns(figures, supports).order(column, descending)
            return tuple(bookmarks[place] for place in order), OutcomeColumns(figures.take(order), supports[order])

        self._window.jobs.start(_JOB, work, lambda found: self._list(*found))

    def _list(self, listed: tuple[Bookmark, ...], columns: OutcomeColumns | None) -> None:
        self._listed = listed
        tips = outcome_headers(None if columns is None else columns.figures.outcome, self._window.store.noun)
        losses = [self._loss(bookmark) for bookmark in listed]
        cells = []
        for row, (bookmark, loss) in enumerate(zip(listed, losses, strict=True)):
            title = f"⚠ {bookmark.title}" if loss else bookmark.title
            figures = [columns.cell(row, column) for column in range(len(tips))] if columns else []
            cells.append((title, *figures, f"{loss} {bookmark.note}".strip()))
        current = self.view.currentIndex().row()
        numeric = range(_FIRST_OF_OUTCOME, _FIRST_OF_OUTCOME + len(tips))
        headers = ("Title", *tips, "Note")
        self.view.rows.fill(headers, len(cells), lambda row, column: cells[row][column], numeric, _TIPS | tips)
        self.view.fit_columns(numeric.stop)
        self.view.setColumnWidth(0, sized(170))
        self.view.selectRow(min(current, len(cells) - 1))
        self.view.horizontalHeader().setStretchLastSection(True)
        self._enable()

    def _enable(self) -> None:
        for each in self._buttons:
            each.setEnabled(self.view.currentIndex().isValid())

    def _visit(self, row: int) -> None:
        bookmark = self._listed[row]

        def go() -> None:
            self._store.go_to(lambda context: concept_named(context, bookmark.concept))

        if loss := self._loss(bookmark):
            ask(self._window, f"“{bookmark.title}” has changed. {loss}", {"Go to What Remains": go})
        else:
            go()
