"""The Concepts tab: every concept of the built lattice, in a table that words only the rows on screen."""

from functools import partial

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from goscl_gui.analysis.concept_list import Entry, entries, intent_sizes, order_by, row_of
from goscl_gui.analysis.listings.concepts import concept_listing
from goscl_gui.analysis.outcomes.outcome import Figures
from goscl_gui.analysis.stability import Stabilities, measure_all
from goscl_gui.gui.analysis.sort_box import SortMenu
from goscl_gui.gui.lists.condition_texts import ConditionsLast
from goscl_gui.gui.lists.list_output import Lister, ListOutput
from goscl_gui.gui.lists.outcome_columns import FIGURE, LIFT, OutcomeColumns, outcome_headers
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.glossary import ABOUT_STABILITY, as_header
from goscl_gui.gui.widgets.text import label_for, plain_label
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.lattice import Lattice
from goscl_gui.wording import OBJECTS, counted

_CONDITIONS = {"Conditions": "All that its rows have in common (its intent)"}
_SUPPORT, _STABILITY, _SIZE, _FIRST_OF_OUTCOME = range(4)
"""The outcome's columns, if there is one, stand between these and the conditions."""
_PADDING = 30
_JOBS = _ORDER, _MEASURE, _PAGE, _FIND, _PICK, _OUTCOME = tuple(
    f"concepts.{k}" for k in ("order", "measure", "page", "find", "pick", "outcome")
)
_MARGIN = 100
_REMEMBERED = 5000
_UNBUILT = "This tab lists every group that the table has (its concepts).\nPress Build Lattice to find them."


def _own_tips(noun: str) -> dict[str, str]:
    """Return the headers of the columns that are always there, each with its tooltip."""
    return {
        as_header(noun): f"How many {noun} the concept has (its support)",
        "Margin (stability)": ABOUT_STABILITY,
        "Columns used": "How many columns its conditions are about (the size of its intent)",
    }


class ConceptsTab(QWidget):
    """The tab that lists the concepts of the built lattice."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self._jobs = window.jobs
        self._lattice: Lattice | None = None
        self._order = np.empty(0, np.int32)
        self._stabilities: Stabilities | None = None
        self._sizes: Indices | None = None
        self._outcome: OutcomeColumns | None = None
        self._tips = _own_tips(OBJECTS)
        self._entries: dict[int, Entry] = {}
        self._fetch_timer = QTimer(self, singleShot=True, interval=0)
        self._fetch_timer.timeout.connect(self._fetch)

        self.view = RowsView("Concepts", _UNBUILT, sortable=True)
        self.view.offer_output(ListOutput(self.view, "concept", self._lister))
        self.view.setItemDelegate(ConditionsLast(self.view))
        self.view.chosen.connect(self._pick)
        self.view.doubleClicked.connect(self._show_diagram)
        self.sorting = SortMenu(self.view, self._orders())
        self.sorting.changed.connect(self._sort)
        self.summary = plain_label()
        self._reveal = button("Show in Diagram", self._show_diagram)
        self._build = button("Build Lattice…", lambda: window.commands["build"].trigger())
        self._export = button(
            "Export List…", self.view.export, "Save the concepts, with their objects, as CSV or a workbook"
        )
        top = QHBoxLayout()
        top.addWidget(self.summary, 1)
        for widget in (label_for("Sort by", self.sorting), self.sorting, self._reveal, self._export, self._build):
            top.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 8, 6)
        column.addLayout(top)
        column.addWidget(self.view, 1)
        self.setFocusProxy(self.view)
        self._store.lattice_changed.connect(self._reset)
        self._store.noun_changed.connect(self._load)
        self._store.selection_changed.connect(self._follow_selection)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _orders(self) -> dict[str, tuple[int, bool]]:
        return {header: (column, True) for column, header in enumerate(self._tips)}

    def _reset(self) -> None:
        if self._store.lattice is not self._lattice:
            for key in _JOBS:
                self._jobs.drop(key)
            self._lattice = None
            self._stabilities = None
            self._sizes = None
            self._outcome = None
            self._entries = {}
            self._fill(np.empty(0, np.int32))
        self._load()

    def _load(self) -> None:
        if not self.isVisible():
            return
        lattice = self._store.lattice
        iceberg = f" with {lattice.min_support:,} or more {self._store.noun}" if lattice and lattice.min_support else ""
        self.summary.setText(counted(len(lattice), "concept") + iceberg if lattice else "Not built yet")
        self.view.empty_text = "Sorting…" if lattice else _UNBUILT
        self._build.setVisible(not lattice or bool(iceberg))
        self.sorting.setEnabled(bool(lattice))
        self._export.setVisible(bool(lattice))
        tips = _own_tips(self._store.noun) | outcome_headers(self._store.shown.outcome, self._store.noun)
        if lattice is not self._lattice or tips != self._tips:
            self._lattice = lattice
            if list(tips) != list(self._tips):
                self._tips = tips
                self.sorting.offer(self._orders())
            self._tips = tips
            self._sort()
        self._follow_selection()

    def _measure(self, lattice: Lattice) -> None:
        def done(stabilities: Stabilities) -> None:
            self._stabilities = stabilities
            self.view.viewport().update()
            if self.sorting.column == _STABILITY:
                self._sort()

        def failed(error: Exception) -> None:
            self.view.viewport().update()
            self._window.show_error(error)

        if self._stabilities is None and _MEASURE not in self._jobs.running:
            self._jobs.start(_MEASURE, lambda job: measure_all(lattice), done, failed, "Measuring stability")

    def _measure_outcome(self, lattice: Lattice) -> None:
        outcome = self._store.shown.outcome

        def done(figures: Figures) -> None:
            self._outcome = OutcomeColumns(figures, lattice.supports)
            self.view.viewport().update()
            if self.sorting.column >= _FIRST_OF_OUTCOME:
                self._sort()

        if outcome is not None and self._outcome is None and _OUTCOME not in self._jobs.running:
            self._jobs.start(_OUTCOME, lambda job: outcome.of_lattice(lattice), done, text="Measuring the outcome")

    def _sort_by_outcome(self, column: int, descending: bool) -> None:
        columns = self._outcome

        def done(order: Indices) -> None:
            self._fill(order)
            self._follow_selection(scroll=False)

        if columns is not None:
            self._jobs.start(
                _ORDER, lambda job: columns.order(column, descending).astype(np.int32), done, text="Sorting"
            )

    def _sort(self) -> None:
        lattice = self._lattice
        column = self.sorting.column
        descending = self.sorting.descending
        if lattice is None:
            return
        self._measure(lattice)
        self._measure_outcome(lattice)
        if column >= _FIRST_OF_OUTCOME:
            self._sort_by_outcome(column - _FIRST_OF_OUTCOME, descending)
            return
        known: Indices | Stabilities | None = (lattice.supports, self._stabilities, self._sizes)[column]
        if known is None and column == _STABILITY:
            # The rows are there to be read while stability is measured.
            known = lattice.supports
            descending = True

        def work(job: Job) -> tuple[Indices | Stabilities, Indices]:
            keys = intent_sizes(lattice, lambda done: job.report(fraction=done)) if known is None else known
            return keys, order_by(lattice, keys, descending)

        def done(found: tuple[Indices | Stabilities, Indices]) -> None:
            if column == _SIZE and isinstance(found[0], np.ndarray):
                self._sizes = found[0]
            self._fill(found[1])
            self._follow_selection(scroll=first)

        first = len(self._order) == 0
        self._jobs.start(_ORDER, work, done, text="Sorting")

    def _fill(self, order: Indices) -> None:
        self._order = order
        self._jobs.drop(_PAGE)
        tips = self._tips | _CONDITIONS
        self.view.rows.fill((*self._tips, *_CONDITIONS), len(order), self._cell, range(len(self._tips)), tips)
        self.view.horizontalHeader().setStretchLastSection(True)
        widest = ["00,000,000", "00.00 to 00.00 (σ > 0.999)", *list(self._tips)[_SIZE:]]
        if len(widest) > _FIRST_OF_OUTCOME:
            widest[_FIRST_OF_OUTCOME + FIGURE] += "000000"
            widest[_FIRST_OF_OUTCOME + LIFT] = "00.00×"
        for column, texts in enumerate(zip(widest, self._tips, strict=True)):
            self.view.setColumnWidth(column, max(map(self.fontMetrics().horizontalAdvance, texts)) + _PADDING)
        self.view.scrollToTop()

    def _cell(self, row: int, column: int) -> str:
        assert self._lattice is not None
        place = int(self._order[row])
        if column == _SUPPORT:
            return f"{self._lattice.supports[place]:,}"
        if column == _STABILITY:
            if self._stabilities:
                return self._stabilities[place].describe_with_sigma()
            return "…" if _MEASURE in self._jobs.running else ""
        if _FIRST_OF_OUTCOME <= column < len(self._tips):
            return self._outcome.cell(place, column - _FIRST_OF_OUTCOME) if self._outcome else "…"
        if entry := self._entries.get(place):
            return f"{entry.size:,}" if column == _SIZE else entry.text
        self._fetch_timer.start()
        return ""

    def _lister(self, rows: Indices) -> Lister:
        assert self._lattice is not None
        outcome = self._store.shown.outcome
        return partial(concept_listing, self._lattice, self._order[rows], outcome, stabilities=self._stabilities)

    def _fetch(self) -> None:
        """Word the rows on screen, and some on either side."""
        lattice = self._lattice
        first = max(self.view.rowAt(0), 0)
        count = self.view.viewport().height() // self.view.verticalHeader().defaultSectionSize() + 2
        around = self._order[max(first - _MARGIN, 0) : first + count + _MARGIN].tolist()
        places = np.array([place for place in around if place not in self._entries], np.int32)

        def done(found: dict[int, Entry]) -> None:
            if len(self._entries) > _REMEMBERED:
                self._entries = {place: self._entries[place] for place in around if place in self._entries}
            self._entries |= found
            self.view.viewport().update()

        if lattice is not None and len(places) and _PAGE not in self._jobs.running:
            self._jobs.start(_PAGE, lambda job: entries(lattice, places), done)

    def _pick(self, row: int) -> None:
        lattice = self._lattice
        place = int(self._order[row])
        if lattice is not None:
            self._jobs.start(_PICK, lambda job: lattice[place], self._store.go_to)

    def _show_diagram(self) -> None:
        if (row := self.view.currentIndex().row()) >= 0:
            self._pick(row)
        self._window.commands["tab.diagram"].trigger()

    def _follow_selection(self, scroll: bool = True) -> None:
        lattice = self._lattice
        order = self._order
        concept = self._store.selected
        self._jobs.drop(_FIND)

        def done(row: int | None) -> None:
            self._reveal.setEnabled(row is not None)
            if row is None:
                self.view.selectionModel().clear()
            else:
                self.view.setAutoScroll(scroll)
                self.view.selectRow(row)
                self.view.setAutoScroll(True)

        if lattice is None or concept is None or len(order) == 0:
            done(None)
        elif self.isVisible():
            self._jobs.start(_FIND, lambda job: row_of(lattice, order, concept), done)
