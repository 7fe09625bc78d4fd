"""The inspector's lists of more general and more specific concepts."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from goscl_gui.analysis.neighbour_list import NeighbourList
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.widgets.rows import RowsView
from goscl_gui.gui.widgets.text import named
from goscl_gui.model.concept import Concept, Neighbours

_Places = NDArray[np.intp]


class _Side(RowsView):
    def __init__(self, window: Window, typed: QLineEdit, downwards: bool) -> None:
        super().__init__("More specific" if downwards else "More general", sortable=True)
        self._window = window
        self._typed = typed
        self._downwards = downwards
        self._concept: Concept | None = None
        self._list: NeighbourList | None = None
        self._places: _Places = np.empty(0, np.intp)
        self.horizontalHeader().setSortIndicator(1, Qt.SortOrder.DescendingOrder)
        self.sort_requested.connect(self._arrange)
        typed.textEdited.connect(self._arrange)
        self.chosen.connect(self._visit)
        window.store.context_changed.connect(self._forget)

    def inspect(self, concept: Concept) -> None:
        self._concept = concept
        self._arrange()

    def _forget(self) -> None:
        self._window.jobs.drop(self.accessibleName())
        self._concept = self._list = None
        self.rows.clear()

    def _arrange(self) -> None:
        concept = self._concept
        known = self._list
        typed = self._typed.text()
        header = self.horizontalHeader()
        by_text = header.sortIndicatorSection() == 0
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        if concept is None:
            return

        def work(job: Job) -> tuple[NeighbourList, _Places]:
            found = known
            if found is None or found.neighbours.concept != concept:
                found = NeighbourList(Neighbours(concept, self._downwards))
            return found, found.arrange(typed, by_text, descending)

        self._window.jobs.start(self.accessibleName(), work, lambda found: self._fill(*found), needs=FIRST_PICTURE)

    def _fill(self, found: NeighbourList, places: _Places) -> None:
        self._list = found
        self._places = places
        supports = found.neighbours.supports
        end = "The bottom has nothing below it." if self._downwards else "The top has nothing above it."
        self.empty_text = "None matches the filter." if len(supports) else end
        title = f"{self.accessibleName()} ({len(supports):,}): {'adds' if self._downwards else 'drops'}"
        self.rows.fill(
            (title, "Objects"),
            len(places),
            lambda i, k: f"{supports[places[i]]:,}" if k else found.text(places[i]),
            [1],
        )
        self.stretch(0)
        if not self._downwards:
            rows = min(max(len(places), 1), 6) * self.verticalHeader().defaultSectionSize()
            self.setMaximumHeight(rows + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth())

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
        for widget, stretch in ((self.typed, 0), (self.general, 1), (self.specific, 1)):
            column.addWidget(widget, stretch)
        self.setFocusProxy(self.specific)

    def inspect(self, concept: Concept) -> None:
        self.typed.clear()
        self.general.inspect(concept)
        self.specific.inspect(concept)
