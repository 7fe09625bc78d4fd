"""The inspector's lists of more general and more specific concepts."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from goscl_gui.analysis.listings.concepts import neighbour_listing
from goscl_gui.analysis.neighbour_list import NeighbourList
from goscl_gui.gui.lists.list_output import Lister, ListOutput
from goscl_gui.gui.lists.outcome_columns import LIFT, SHARE, OutcomeColumns, outcome_headers
from goscl_gui.gui.lists.wrapping_rows import WrappingRowsView
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.widgets.glossary import as_header
from goscl_gui.gui.widgets.text import named, plain_label
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept, Neighbours

_Places = NDArray[np.intp]
_MOST_GENERAL_LINES = 6
_TEXT, _OBJECTS, _FIRST_OF_OUTCOME = range(3)
_LONGEST_NOUN = 8
"""A longer header would be cut short in the narrow panel."""
_ABOUT_SUCCESSORS = "The next smaller concepts (successors), each by the conditions that it adds. Click to go there."
_ABOUT_PREDECESSORS = (
    "The next larger concepts (predecessors), each by the conditions that it drops. Click to go there."
)


class _Side(WrappingRowsView):
    def __init__(self, window: Window, typed: QLineEdit, downwards: bool) -> None:
        super().__init__("More specific" if downwards else "More general", sortable=True, is_narrow=True)
        self.caption = plain_label(self.accessibleName(), bold=True, wrap=False)
        self._window = window
        self._typed = typed
        self._downwards = downwards
        self._concept: Concept | None = None
        self._list: NeighbourList | None = None
        self._outcome: OutcomeColumns | None = None
        self._places: _Places = np.empty(0, np.intp)
        self.horizontalHeader().setSortIndicator(_OBJECTS, Qt.SortOrder.DescendingOrder)
        self.sort_requested.connect(self._arrange)
        self.verticalHeader().sectionResized.connect(self._limit_height)
        typed.textEdited.connect(self._arrange)
        self.offer_output(ListOutput(self, "neighbour", self._lister))
        self.chosen.connect(self._visit)
        window.store.context_changed.connect(self._forget)

    def inspect(self, concept: Concept) -> None:
        self._concept = concept
        self._arrange()

    def _forget(self) -> None:
        self._window.jobs.drop(self.accessibleName())
        self._concept = self._list = None
        self.rows.clear()
        if self.horizontalHeader().sortIndicatorSection() >= _FIRST_OF_OUTCOME:
            self.horizontalHeader().setSortIndicator(_OBJECTS, Qt.SortOrder.DescendingOrder)

    def _arrange(self) -> None:
        concept = self._concept
        known = self._list
        known_columns = self._outcome
        typed = self._typed.text()
        header = self.horizontalHeader()
        column = header.sortIndicatorSection()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        if concept is None:
            return
        outcome = self._window.store.shown.outcome

        def work(job: Job) -> tuple[NeighbourList, OutcomeColumns | None, _Places]:
            found = known
            columns = known_columns
            if found is None or found.neighbours.concept != concept:
                found = NeighbourList(Neighbours(concept, self._downwards))
                columns = None if outcome is None else OutcomeColumns(found.figures(outcome), found.neighbours.supports)
            places = found.arrange(typed, column == _TEXT, descending)
            if columns is not None and column >= _FIRST_OF_OUTCOME:
                order = columns.order(column - _FIRST_OF_OUTCOME, descending)
                places = order[np.isin(order, places)]
            return found, columns, places

        self._window.jobs.start(self.accessibleName(), work, lambda found: self._fill(*found), needs=FIRST_PICTURE)

    def _fill(self, found: NeighbourList, columns: OutcomeColumns | None, places: _Places) -> None:
        self._outcome = columns
        self._list = found
        self._places = places
        supports = found.neighbours.supports
        end = "The bottom has nothing below it." if self._downwards else "The top has nothing above it."
        self.empty_text = "None matches the filter." if len(supports) else end
        self.caption.setText(f"{self.accessibleName()} ({len(supports):,})")
        title = "Adds" if self._downwards else "Drops"

        def cell(row: int, column: int) -> str:
            place = places[row]
            if columns is not None and column >= _FIRST_OF_OUTCOME:
                return columns.cell(place, column - _FIRST_OF_OUTCOME)
            return found.text(place) if column == _TEXT else f"{supports[place]:,}"

        noun = self._window.store.noun
        tips = outcome_headers(None if columns is None else columns.figures.outcome, noun)
        own_tips = {
            title: _ABOUT_SUCCESSORS if self._downwards else _ABOUT_PREDECESSORS,
            as_header(noun)
            if len(noun) <= _LONGEST_NOUN
            else "Rows": f"How many {noun} that concept has (its support)",
        }
        headers = (*own_tips, *tips)
        self.rows.fill(headers, len(places), cell, range(_OBJECTS, len(headers)), own_tips | tips)
        self.stretch(_TEXT, spare=[_FIRST_OF_OUTCOME + SHARE, _FIRST_OF_OUTCOME + LIFT] if tips else [])
        self._limit_height()

    def _limit_height(self) -> None:
        """The more general concepts are few, and leave the room to the others."""
        if not self._downwards:
            line = self.verticalHeader().defaultSectionSize()
            rows = min(max(self.verticalHeader().length(), line), _MOST_GENERAL_LINES * line)
            self.setMaximumHeight(rows + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth())

    def _lister(self, rows: Indices) -> Lister:
        assert self._list is not None
        return partial(neighbour_listing, [(self._list, self._places[rows].tolist())], self._window.store.shown.outcome)

    def _visit(self, row: int) -> None:
        assert self._list is not None
        self._window.store.go_to(self._list.neighbours[self._places[row]], via=[self._list.neighbours.concept])


class NeighboursPage(QWidget):
    """The lists of a concept's predecessors and successors."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self.typed = named(QLineEdit(placeholderText="Filter", clearButtonEnabled=True), "Filter the neighbours")
        self.general = _Side(window, self.typed, False)
        self.specific = _Side(window, self.typed, True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.addWidget(self.typed)
        for side in (self.general, self.specific):
            column.addWidget(side.caption)
            column.addWidget(side, 1)
        self.setFocusProxy(self.specific)

    def inspect(self, concept: Concept) -> None:
        self.typed.clear()
        self.general.inspect(concept)
        self.specific.inspect(concept)
