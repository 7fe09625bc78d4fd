"""The scale editor: one column's kind and settings, with the conditions and the lattice size that they give."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from goscl_gui.building.sizing import concepts_in_words, count_in_words, estimate
from goscl_gui.document.distributions import Yield, summary, yield_of
from goscl_gui.document.document import Document
from goscl_gui.document.scaling import set_scale, starting_scale
from goscl_gui.document.showing import context_of
from goscl_gui.errors import GosclError
from goscl_gui.gui.asking import show_error
from goscl_gui.gui.controls import dialog_buttons, size_dialog, sized
from goscl_gui.gui.editing.cuts_page import CutsPage
from goscl_gui.gui.editing.kinds import KINDS
from goscl_gui.gui.editing.latest import Latest
from goscl_gui.gui.editing.order_page import OrderPage
from goscl_gui.gui.editing.scale_pages import CategoriesPage, LevelsPage, Page
from goscl_gui.gui.jobs import ENGINE, NO_KERNELS, Job, Jobs
from goscl_gui.gui.rows import Index, RowsView
from goscl_gui.gui.text import ELIDE, named, one_line, plain_label
from goscl_gui.gui.theme import tint
from goscl_gui.kernels.estimate import Estimate
from goscl_gui.model.cells.cuts import Numbers
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import column_numbers
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.own_lattice import OwnLattice
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column
from goscl_gui.wording import cut_short, percent

_KIND_STYLE = """
QPushButton { padding: 6px 8px; border: 1px solid palette(mid); border-radius: 4px; background: palette(button); }
QPushButton:hover, QPushButton:focus { border-color: palette(highlight); }
QPushButton:checked { background: palette(highlight); border-color: palette(highlight); color: white; }
QPushButton:checked:focus { border-color: palette(text); }
"""
_LONGEST_PROBLEM = 400
_TABBED = Qt.FocusPolicy.TabFocus


class _Shares(QStyledItemDelegate):
    """Draws behind each condition the share of the objects that meet it."""

    shares = np.empty(0)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        bar = option.rect.adjusted(0, 2, 0, -2)
        bar.setWidth(round(bar.width() * self.shares[index.row()]))
        painter.fillRect(bar, tint(option.palette, 44))
        super().paint(painter, option, index)


class ScaleDialog(QDialog):
    chosen = Signal(object)
    """The scale that was accepted, which suits every cell of the column."""

    def __init__(self, parent: QWidget, jobs: Jobs, document: Document, column: Column, size: Estimate | None) -> None:
        """`size` is that of the document's lattice as it is, if known."""
        super().__init__(parent)
        self._jobs, self._document, self._column, self._size_now = jobs, document, column, size
        self._pages: dict[str, Page] = {}
        self.page: Page | None = None
        self._scale = column.scale
        """The latest one that suited the cells."""
        self._accepting = False
        self._opening = Latest(jobs, "start scale", self._add_page, self._refuse)
        self._trying = Latest(jobs, "try scale", self._show_yield, self._refuse)
        self._sizing = Latest(jobs, "size scale", self._show_size, self._refuse_size, ENGINE)

        self.setWindowTitle("Edit Scale")
        self._summary = plain_label(" ", muted=True)
        self._meaning = plain_label(muted=True)
        self.conditions = RowsView("Conditions")
        self._shares = _Shares(self)
        self.conditions.setItemDelegateForColumn(0, self._shares)
        self.conditions.setAlternatingRowColors(False)
        self.problem = named(plain_label(), "Problem")
        self.problem.setStyleSheet("background: rgba(224, 112, 0, 45); border-radius: 4px; padding: 6px;")
        self.problem.hide()
        self.size_label = named(plain_label(wrap=False), "Size of the lattice")
        self._buttons, self._ok = dialog_buttons(self)
        self._kinds = QButtonGroup(self)
        self._body = QHBoxLayout()
        self._settings = QVBoxLayout()
        self._lay_out()
        self._kinds.idToggled.connect(lambda place, on: self._choose(list(KINDS)[place]) if on else None)
        present = self._kinds.buttons()[list(KINDS).index(column.scale.kind)]
        present.setChecked(True)
        present.setFocus()
        jobs.start(
            "describe column", lambda job: summary(document.table, column), self._summary.setText, needs=NO_KERNELS
        )
        size_dialog(self, 920, 580)

    def accept(self) -> None:
        """Close with the scale as it stands, once that is known to suit the cells."""
        self._accepting = self._opening.is_busy or self._trying.is_busy
        if not self._accepting and self.problem.isHidden():
            self.chosen.emit(self._scale)
            super().accept()

    def done(self, result: int) -> None:
        for latest in (self._opening, self._trying, self._sizing):
            latest.stop()
        self._jobs.drop("describe column")
        super().done(result)

    def _lay_out(self) -> None:
        heading, kinds, footer = QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        name = self.fontMetrics().elidedText(one_line(self._column.name), ELIDE, sized(560))
        heading.setSpacing(2)
        heading.addWidget(plain_label(name, bold=True, scale=1.3, wrap=False))
        heading.addWidget(self._summary)
        kinds.setSpacing(4)
        for place, (kind, (sign, meaning)) in enumerate(KINDS.items()):
            button = named(QPushButton(f"{sign}  {kind.title()}", autoDefault=False), kind.title())
            button.setCheckable(True)
            button.setToolTip(meaning)
            button.setStyleSheet(_KIND_STYLE)
            self._kinds.addButton(button, place)
            kinds.addWidget(button)
        self._body.setSpacing(12)
        self._body.addWidget(self.conditions, 1)
        footer.addWidget(self.size_label, 1)
        footer.addWidget(self._buttons)
        column = QVBoxLayout(self)
        column.setSpacing(9)
        column.addLayout(heading)
        column.addLayout(kinds)
        column.addWidget(self._meaning)
        column.addLayout(self._settings)
        column.addLayout(self._body, 1)
        column.addWidget(self.problem)
        column.addLayout(footer)

    def _choose(self, kind: str, notation: Notation | None = None) -> None:
        table, column = self._document.table, self._column
        drafted = replace(column, scale=self._scale)
        self._meaning.setText(KINDS[kind].meaning)
        self._trying.ask(None)

        def work(job: Job) -> tuple[Scale, Numbers | None]:
            scale = starting_scale(table, column if kind == column.scale.kind else drafted, kind, notation)
            return scale, column_numbers(table, column, scale.notation) if hasattr(scale, "notation") else None

        if kind in self._pages and notation is None:
            self._opening.ask(None)
            self._turn_to(self._pages[kind])
        else:
            if self.page is not None:
                self.page.setEnabled(False)
            self._opening.ask(work)

    def _add_page(self, found: tuple[Scale, Numbers | None]) -> None:
        scale, numbers = found
        page: Page
        if isinstance(scale, Number | Interval) and numbers is not None:
            page = CutsPage(scale, numbers)
            page.respelled.connect(lambda notation: self._choose(scale.kind, notation))
        elif isinstance(scale, Ordinal):
            page = LevelsPage(scale)
        elif isinstance(scale, OwnLattice):
            page = OrderPage(scale, self._jobs)
        else:
            page = CategoriesPage(scale) if isinstance(scale, Nominal) else Page(scale)
        self._pages[scale.kind] = page
        page.changed.connect(self._try)
        if page.is_wide:
            self._body.insertWidget(0, page, 2)
        else:
            self._settings.addWidget(page)
        self._turn_to(page)
        controls = [w for w in page.findChildren(QWidget) if w.window() is self and w.focusPolicy() & _TABBED]
        for before, after in zip([self._kinds.buttons()[-1], *controls], controls, strict=False):
            self.setTabOrder(before, after)

    def _turn_to(self, page: Page) -> None:
        if self.page is not None:
            self.page.hide()
        self.page = page
        page.setEnabled(True)
        page.setVisible(page.layout() is not None)
        self._try()

    def _try(self) -> None:
        assert self.page is not None
        draft, table, column = self.page.draft(), self._document.table, self._column
        self._sizing.ask(None)
        self.size_label.setEnabled(False)
        self._ok.setEnabled(True)
        self._trying.ask(lambda job: (scale := draft(), yield_of(table, column, scale)))

    def _show_yield(self, found: tuple[Scale, Yield]) -> None:
        self._scale, (fitted, counts) = found
        scale, document, column = self._scale, self._document, self._column
        shares = self._shares.shares = counts / max(document.table.height, 1)

        def cell(bit: int, part: int) -> str:
            if part == 0:
                return one_line(fitted.conditions[bit].phrase(column.name))
            return f"{counts[bit]:,.0f}" if part == 1 else percent(shares[bit])

        self._list(len(counts), cell, "This scale gives no conditions.")
        self.problem.hide()
        if self._accepting:
            self.accept()
            return
        if self._size_now is not None and scale == column.scale and column.id not in document.unticked:
            self._show_size(self._size_now)
            return
        ticked = replace(document, unticked=document.unticked - {column.id})
        self._sizing.ask(lambda job: estimate(context_of(set_scale(ticked, column.id, scale)), tick=job.check))

    def _list(self, count: int, cell: Callable[[int, int], str], otherwise: str) -> None:
        view = self.conditions
        view.empty_text = otherwise
        view.rows.fill(("Condition", "Objects", "Share"), count, cell, numeric=(1, 2))
        view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for part, longest in ((1, f"{max(self._document.table.height, 100_000):,}"), (2, "Share")):
            view.setColumnWidth(part, self.fontMetrics().horizontalAdvance(longest) + 14)

    def _show_size(self, size: Estimate) -> None:
        now, unticked = self._size_now, self._column.id in self._document.unticked
        text = f"{'With this column ticked: ' if unticked else 'The lattice: '}{concepts_in_words(size)}"
        changed = now is not None and (unticked or self._scale != self._column.scale)
        self.size_label.setText(f"{text} (was {count_in_words(now)})" if now and changed else text)
        self.size_label.setEnabled(True)

    def _refuse(self, error: Exception) -> None:
        self._accepting = False
        self._sizing.ask(None)
        if self.page is not None and not self.page.isEnabled():
            self.page.hide()
        self._list(0, lambda bit, part: "", "The conditions are listed here once the scale suits the cells.")
        self._refuse_size(error)

    def _refuse_size(self, error: Exception) -> None:
        text = cut_short(str(error), _LONGEST_PROBLEM)
        self.problem.setText(text[:1].upper() + text[1:])
        self.problem.show()
        self.size_label.clear()
        self._ok.setEnabled(False)
        if not isinstance(error, GosclError):
            show_error(self, error)
