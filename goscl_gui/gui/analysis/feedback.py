"""The Similar panel: objects like an example, ranked anew as the user marks them relevant or not."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSplitter, QVBoxLayout, QWidget

from goscl_gui.analysis.feedback import Feedback, Match, Weight
from goscl_gui.analysis.term_search import Term
from goscl_gui.gui.lists.condition_texts import ConditionsLast
from goscl_gui.gui.lists.document_reader import DocumentReader
from goscl_gui.gui.lists.list_output import Lister, ListOutput
from goscl_gui.gui.lists.objects import DOCUMENT_TIPS
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.widgets.controls import bind, button
from goscl_gui.gui.widgets.questions import explained
from goscl_gui.gui.widgets.terms import TermField
from goscl_gui.gui.widgets.text import ELIDE, Paragraphs, plain_label
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.sources.corpus.texts import DocumentTexts, texts_of
from goscl_gui.sources.list_files import Cell, Listing, rounded
from goscl_gui.wording import listing

_ROUND = "feedback"
_PATH = "feedback.path"
_WHY = "feedback.why"
_MARKS = {True: "✓", False: "✕", None: ""}
_VERDICTS = {True: "relevant", False: "not relevant", None: None}
_TIPS = DOCUMENT_TIPS | {
    "": "Your mark: ✓ relevant, ✕ not relevant",
    "Object": "The row's name. The most similar one comes first.",
    "Shares": "The conditions that it has in common with the example, or with one that you marked relevant",
    "Condition": "A condition that counts in the ranking",
    "Weight": "How much it counts for a row that meets it; below zero, against it",
    "Change": "How far your latest marks have raised (▲) or lowered (▼) its weight",
}
_UNSTARTED = "Type an object's name or a condition above, or select a concept and choose Tools > Find Similar Objects."


class _Round(NamedTuple):
    search: Feedback
    matches: list[Match]
    weights: list[Weight]
    path: list[Concept]
    """The concept that the best match was reached from, and the one that holds both."""
    texts: DocumentTexts | None


def _why(context: Context, match: Match) -> str:
    """Say why an object was found, and what else it has, so that the user can judge it."""
    like = "the start" if match.like is None else context.objects[match.like]
    others = [p for p in context.concept_of_rows(np.array([match.row], np.int32)).phrases if p not in match.reasons]
    rest = f" It also has: {listing(others, 6)}." if others else ""
    return f"Score {match.score:.2f}. It shares with {like}: {listing(match.reasons, 4)}.{rest}"


class FeedbackPanel(QWidget):
    """The panel that ranks objects by their likeness to an example."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self.search: Feedback | None = None
        self._matches: list[Match] = []
        """This round's, and then those marked earlier."""
        self._marks: dict[int, bool] = {}
        self._rounds = 0
        self._texts: DocumentTexts | None = None

        self.field = TermField(
            window, "Example", "An object's name, or a condition", lambda term: term.leaves or term.row is not None
        )
        self.field.chosen.connect(self._start_from_term)
        self.heading = plain_label(bold=True)
        self.why = Paragraphs("Why it was found", 5)
        self.reader = DocumentReader(window.jobs, "Text of the similar document")
        self.results = RowsView("Similar objects", _UNSTARTED)
        self.results.setItemDelegate(ConditionsLast(self.results))
        self.results.offer_output(ListOutput(self.results, "object", self._lister))
        self.results.chosen.connect(self._trace)
        self.results.selectionModel().currentRowChanged.connect(self._explain)
        self.weights = RowsView("Weights", "The weight of each condition will show here.")
        buttons = QHBoxLayout()
        self._buttons: list[QPushButton] = []
        for text, tip, keys, call in (
            ("Relevant", "More like this one", ("+", "="), lambda: self._mark(True)),
            ("Not Relevant", "Fewer like this one", ("-",), lambda: self._mark(False)),
            ("Next Round", "Search again, with the marks so far", ("Space",), self._next_round),
        ):
            made = button(text, call, f"{tip} ({keys[0]})")
            bind(self.results, keys, made.click)
            buttons.addWidget(made)
            self._buttons.append(made)
        self.results.buttons = self._buttons

        upper = QVBoxLayout(found := QWidget())
        upper.setContentsMargins(0, 0, 0, 0)
        upper.addWidget(self.results, 1)
        upper.addWidget(self.why)
        upper.addWidget(self.reader, 1)
        upper.addLayout(buttons)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(found)
        splitter.addWidget(self.weights)
        splitter.setSizes([700, 300])
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 4, 8, 6)
        for widget in (self.field, self.heading):
            column.addWidget(widget)
        column.addWidget(splitter, 1)
        self._store.context_changed.connect(self._reset)
        self._reset()

    def start(self, row: int | None) -> None:
        """Search from an object, else from the selected concept; with nothing to go by, ask for an example."""
        concept = self._store.selected
        context = self._store.context
        if row is not None:
            self._begin(lambda: Feedback.like(context, row))
        elif concept is not None and 0 < concept.support < len(context.objects):
            self._begin(lambda: Feedback.near(concept))
        else:
            self.field.setFocus()
            self.field.selectAll()

    def _start_from_term(self, term: Term) -> None:
        context = self._store.context
        if (row := term.row) is not None:
            self._begin(lambda: Feedback.like(context, row))
        else:
            self._begin(lambda: Feedback(context, context.vocabulary.bits(term.conditions)))

    def _reset(self) -> None:
        for key in (_ROUND, _PATH):
            self._window.jobs.drop(key)
        self.search = None
        self._texts = None
        self._marks = {}
        self._rounds = 0
        self.results.empty_text = _UNSTARTED
        self.field.clear()
        self.heading.setText("Find similar objects")
        self._fill([], [])

    def _begin(self, make: Callable[[], Feedback]) -> None:
        self._reset()
        self.results.empty_text = "Searching…"
        self._run(make)

    def _next_round(self) -> None:
        if (search := self.search) is not None:
            marks = dict(self._marks)
            self._run(lambda: search.with_marks(marks))

    def _run(self, make: Callable[[], Feedback]) -> None:
        table = self._store.shown.table

        def work(job: Job) -> _Round:
            search = make()
            matches = search.results()
            path = search.path(matches[0])[:2] if matches else []
            return _Round(search, matches, search.weights(), path, texts_of(table))

        def failed(error: Exception) -> None:
            self.results.empty_text = explained(self._window, error, _UNSTARTED)
            self.results.viewport().update()

        self._window.jobs.start(_ROUND, work, self._show_round, failed, "Searching")

    def _show_round(self, found: _Round) -> None:
        self.search = found.search
        self._rounds += 1
        self._texts = found.texts
        self.field.setText(found.search.subject)
        self.field.setCursorPosition(0)
        verdicts = list(found.search.marks.values())
        tally = f": {sum(verdicts)} relevant, {len(verdicts) - sum(verdicts)} not" if verdicts else ""
        self.heading.setText(f"Round {self._rounds}{tally}")
        self.results.empty_text = "No other object shares a condition that counts in its favour."
        offered = {match.row for match in found.matches}
        marked = [match for match in self._matches if match.row in self._marks and match.row not in offered]
        self._fill(found.matches + marked, found.weights)
        self.results.selectRow(0)
        self.results.setFocus()
        if found.path:
            self._store.go_to(found.path[1], via=found.path[:1])

    def _fill(self, matches: list[Match], weights: list[Weight]) -> None:
        texts = self._texts
        cells: dict[str, Callable[[Match], str]] = {"": lambda match: _MARKS[self._marks.get(match.row)]}
        if texts is not None:
            cells["Title"] = lambda match: texts.title(match.row)
            cells["Begins"] = lambda match: texts.snippet(match.row)
        cells["Object"] = lambda match: match.name
        cells["Shares"] = lambda match: ", ".join(match.reasons)
        headers = list(cells)
        self.results.setTextElideMode(ELIDE if texts is None else Qt.TextElideMode.ElideRight)

        def weight(row: int, column: int) -> str:
            condition, now, change = weights[row]
            moved = f"{'▲' if change > 0 else '▼'} {abs(change):.2f}" if round(change, 2) else ""
            return (condition, f"{now:.2f}".replace("-", "−"), moved)[column]

        self._matches = matches
        self.setFocusProxy(self.results if matches else self.field)
        self.results.rows.fill(
            headers, len(matches), lambda row, column: cells[headers[column]](matches[row]), tips=_TIPS
        )
        self.results.horizontalHeader().setStretchLastSection(True)
        self.results.setColumnWidth(0, self.fontMetrics().horizontalAdvance("✕") + 14)
        self.results.resizeColumnToContents(1)
        self.results.setColumnWidth(1, min(self.results.columnWidth(1), self.width() // 2))
        self.weights.rows.fill(("Condition", "Weight", "Change"), len(weights), weight, numeric=(1, 2), tips=_TIPS)
        self.weights.stretch(0)
        self._explain()

    def _lister(self, rows: Indices) -> Lister:
        texts = self._texts

        def cells(match: Match) -> list[Cell]:
            title = None if texts is None else texts.title(match.row)
            verdict = _VERDICTS[self._marks.get(match.row)]
            return [match.name, title, rounded(match.score), verdict, "; ".join(match.reasons)]

        whole = Listing(("object", "title", "score", "mark", "shares"), [cells(self._matches[row]) for row in rows])
        return lambda: whole.without("title") if texts is None else whole

    def _explain(self) -> None:
        row = self.results.currentIndex().row()
        self._window.jobs.drop(_WHY)
        if row >= 0 and (search := self.search) is not None:
            match = self._matches[row]
            self._window.jobs.start(_WHY, lambda job: _why(search.context, match), self.why.show_text)
            if self._texts is not None:
                self.reader.read(self._texts, match.row, lambda: search.path(match)[1].intent)
        else:
            self.reader.put_away()
        self.why.setVisible(row >= 0)
        for each, usable in zip(self._buttons, (row >= 0, row >= 0, self.search is not None), strict=True):
            each.setEnabled(usable)

    def _mark(self, relevant: bool) -> None:
        """Mark the current object and move on; the same mark again takes it back."""
        row = self.results.currentIndex().row()
        if self._marks.pop(self._matches[row].row, None) != relevant:
            self._marks[self._matches[row].row] = relevant
            self.results.selectRow(min(row + 1, len(self._matches) - 1))
        self.results.viewport().update()

    def _trace(self, row: int) -> None:
        if (search := self.search) is not None:
            match = self._matches[row]
            go_to = self._store.go_to
            self._window.jobs.start(_PATH, lambda job: search.path(match), lambda path: go_to(path[2], via=path[:2]))
