"""The inspector's comparison of a concept's objects with the whole table."""

from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QVBoxLayout, QWidget

from goscl_gui.analysis.listings.outcome_cells import with_outcome
from goscl_gui.analysis.profile import Profile, profile
from goscl_gui.gui.lists.list_output import Lister, ListOutput
from goscl_gui.gui.lists.outcome_columns import FIGURE, LIFT, OutcomeColumns, outcome_headers
from goscl_gui.gui.lists.rows import Index
from goscl_gui.gui.lists.wrapping_rows import WrappingRowsView
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.widgets.text import named
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.sources.list_files import Cell, Listing, rounded
from goscl_gui.wording import percent

_ORDERS = {
    "What sets these apart": ("contrast", True),
    "What these lack": ("contrast", False),
    "Commonest here": ("here", True),
    "Column by column": ("column", False),
    "Highest outcome": ("outcome", True),
    "Lowest outcome": ("outcome", False),
}
_CONDITION, _HERE, _ALL, _FIGURE, _LIFT = range(5)
_TIPS = {
    "Condition": "Something that a row may meet. Click one to narrow the concept to those that do.",
    "Here": "The share of this concept's {noun} that meet the condition",
    "All": "The share of all {noun} that meet the condition",
}


class _Bars(QStyledItemDelegate):
    shares: tuple[Any, Any] = (), ()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if index.column() in (_HERE, _ALL):
            role = QPalette.ColorRole.Highlight if index.column() == _HERE else QPalette.ColorRole.PlaceholderText
            colour = option.palette.color(role)
            bar = option.rect.adjusted(2, 3, -2, -3)
            colour.setAlpha(80)
            bar.setWidth(round(bar.width() * self.shares[index.column() - _HERE][index.row()]))
            painter.fillRect(bar, colour)


class ColumnsPage(QWidget):
    """How common each condition is among a concept's objects, against the whole table."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._bars = _Bars(self)
        self._concept: Concept | None = None
        self.order = named(QComboBox(), "Order of the conditions")
        self.order.addItems(list(_ORDERS))
        self.order.currentIndexChanged.connect(lambda: self._concept and self.inspect(self._concept))
        self.view = WrappingRowsView(
            "Distribution", "There are no conditions yet. Tick some attributes, or fill in the table.", is_narrow=True
        )
        self.view.setItemDelegate(self._bars)
        self.view.horizontalHeader().setSectionsClickable(True)
        self.view.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.view.offer_output(ListOutput(self.view, "condition", self._lister))
        self.view.chosen.connect(self._narrow)
        window.store.context_changed.connect(self._forget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.addWidget(self.order)
        column.addWidget(self.view)
        self.setFocusProxy(self.view)

    def inspect(self, concept: Concept) -> None:
        by, descending = _ORDERS[self.order.currentText()]

        outcome = self._window.store.shown.outcome

        def work(job: Job) -> tuple[Profile, OutcomeColumns | None]:
            rows = concept.rows
            found = profile(concept.context, rows)
            order = found.order("contrast" if by == "outcome" else by, descending)
            columns = None
            if outcome is not None:
                figures = outcome.of_bits(concept.context.incidence, rows).take(found.bits)
                if by == "outcome":
                    order = OutcomeColumns(figures, figures.known).order(FIGURE, descending)
                columns = OutcomeColumns(figures.take(order), figures.known[order])
            return Profile(found.bits[order], found.here[order], found.overall[order]), columns

        self._window.jobs.start("profile", work, lambda found: self._fill(concept, *found), needs=FIRST_PICTURE)

    def _sort_by(self, column: int) -> None:
        """Take the order that suits a header. A second click on the outcome turns it round."""
        if column >= _FIGURE:
            is_highest = self.order.currentText() == "Highest outcome"
            self.order.setCurrentText("Lowest outcome" if is_highest else "Highest outcome")
        elif column != _ALL:
            self.order.setCurrentText("Commonest here" if column == _HERE else "Column by column")

    def _offer_orders(self) -> None:
        has_outcome = self._window.store.shown.outcome is not None
        titles = [title for title, (by, _) in _ORDERS.items() if has_outcome or by != "outcome"]
        chosen = self.order.currentText()
        with QSignalBlocker(self.order):
            self.order.clear()
            self.order.addItems(titles)
            self.order.setCurrentText(chosen)

    def _forget(self) -> None:
        self._offer_orders()
        self._window.jobs.drop("profile")
        self._concept = None
        self.view.rows.clear()

    def _fill(self, concept: Concept, found: Profile, columns: OutcomeColumns | None) -> None:
        self._concept = concept
        self._found = found
        self._figures = None if columns is None else columns.figures
        words = concept.context.vocabulary
        shares = self._bars.shares = found.here, found.overall

        def cell(row: int, column: int) -> str:
            if columns is not None and column >= _FIGURE:
                return columns.cell(row, FIGURE if column == _FIGURE else LIFT)
            return percent(shares[column - _HERE][row]) if column else words.phrase(words.condition(found.bits[row]))

        noun = self._window.store.noun
        tips = outcome_headers(None if columns is None else columns.figures.outcome, noun)
        own_tips = {header: tip.format(noun=noun) for header, tip in _TIPS.items()}
        headers = (*own_tips, *list(tips)[FIGURE:])
        self.view.rows.fill(headers, len(found.bits), cell, range(_HERE, len(headers)), own_tips | tips)
        self.view.stretch(_CONDITION, spare=[_LIFT, _ALL] if tips else [])

    def _lister(self, rows: Indices) -> Lister:
        assert self._concept is not None
        words = self._concept.context.vocabulary
        found = self._found
        figures = self._figures

        def cells(row: int) -> list[Cell]:
            phrase = words.phrase(words.condition(found.bits[row]))
            return [phrase, rounded(found.here[row]), rounded(found.overall[row])]

        listing = Listing(("condition", "share here", "share among all"), map(cells, rows))
        return lambda: with_outcome(listing, None if figures is None else figures.take(rows))

    def _narrow(self, row: int) -> None:
        concept = self._concept
        bit = np.int32(self._found.bits[row])
        assert concept is not None
        self._window.store.go_to(
            lambda now: concept.context.concept_of_bits(np.union1d(concept.bits, [bit])), [concept]
        )
