"""The inspector's comparison of a concept's objects with the whole table."""

from typing import Any

import numpy as np
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import QComboBox, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QVBoxLayout, QWidget

from goscl_gui.analysis.profile import Profile, profile
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.widgets.rows import Index, RowsView
from goscl_gui.gui.widgets.text import named
from goscl_gui.model.concept import Concept
from goscl_gui.wording import percent

_ORDERS = {
    "What sets these objects apart": ("contrast", True),
    "What these objects lack": ("contrast", False),
    "Commonest here": ("here", True),
    "Column by column": ("column", False),
}


class _Bars(QStyledItemDelegate):
    shares: tuple[Any, Any] = (), ()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if index.column() > 0:
            role = QPalette.ColorRole.Highlight if index.column() == 1 else QPalette.ColorRole.PlaceholderText
            colour = option.palette.color(role)
            bar = option.rect.adjusted(2, 3, -2, -3)
            colour.setAlpha(80)
            bar.setWidth(round(bar.width() * self.shares[index.column() - 1][index.row()]))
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
        self.view = RowsView("Distribution", "There are no conditions yet. Tick some attributes, or fill in the table.")
        self.view.setItemDelegate(self._bars)
        self.view.chosen.connect(self._narrow)
        window.store.context_changed.connect(self._forget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.addWidget(self.order)
        column.addWidget(self.view)
        self.setFocusProxy(self.view)

    def inspect(self, concept: Concept) -> None:
        by, descending = _ORDERS[self.order.currentText()]

        def work(job: Job) -> Profile:
            found = profile(concept.context, concept.rows)
            order = found.order(by, descending)
            return Profile(found.bits[order], found.here[order], found.overall[order])

        self._window.jobs.start("profile", work, lambda found: self._fill(concept, found), needs=FIRST_PICTURE)

    def _forget(self) -> None:
        self._window.jobs.drop("profile")
        self._concept = None
        self.view.rows.clear()

    def _fill(self, concept: Concept, found: Profile) -> None:
        self._concept = concept
        self._bits = found.bits
        words = concept.context.vocabulary
        shares = self._bars.shares = found.here, found.overall

        def cell(row: int, column: int) -> str:
            return percent(shares[column - 1][row]) if column else words.phrase(words.condition(found.bits[row]))

        self.view.rows.fill(("Condition", "Here", "All"), len(found.bits), cell, numeric=[1, 2])
        self.view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column in (1, 2):
            self.view.setColumnWidth(column, self.fontMetrics().horizontalAdvance(">99%") + 20)

    def _narrow(self, row: int) -> None:
        concept = self._concept
        bit = np.int32(self._bits[row])
        assert concept is not None
        self._window.store.go_to(
            lambda now: concept.context.concept_of_bits(np.union1d(concept.bits, [bit])), [concept]
        )
