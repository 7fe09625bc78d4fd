"""The scale editor: the kind and settings of some columns, with the conditions and lattice size that they give."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QDialog, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from goscl_gui.building.lattice_size import concepts_in_words, count_in_words, estimate
from goscl_gui.document.document import Document
from goscl_gui.document.edits.scales import set_scales, starting_scale
from goscl_gui.document.scale_aids.cut_advice import Advice, advice_on
from goscl_gui.document.scale_aids.distributions import Tally, summary, tally
from goscl_gui.document.shown import context_of
from goscl_gui.errors import GosclError
from goscl_gui.gui.scale_editor.conditions_view import ConditionsView
from goscl_gui.gui.scale_editor.latest import Latest
from goscl_gui.gui.scale_editor.page import Page, PageSupplies
from goscl_gui.gui.scale_editor.pages import PAGES
from goscl_gui.gui.state.jobs import ENGINE, NO_KERNELS, Job, Jobs
from goscl_gui.gui.widgets.controls import dialog_buttons, size_dialog, sized
from goscl_gui.gui.widgets.questions import show_error
from goscl_gui.gui.widgets.text import ELIDE, named, one_line, plain_label
from goscl_gui.kernels.search.estimate import Estimate
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import Numbers
from goscl_gui.model.encoding import encode_values
from goscl_gui.model.scales.registry import KINDS
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.short_names import short_names
from goscl_gui.model.table import Column, Table
from goscl_gui.wording import cut_short, listing

_LONGEST_PROBLEM = 400
_WIDEST_NAME = 560
_NAMED_COLUMNS = 3
_SUMMARY_JOB = "describe column"


class _Start(NamedTuple):
    """What a new page starts from."""

    scale: Scale
    numbers: Numbers | None
    cells: KnownCells
    advice: Advice | None


class _Trial(NamedTuple):
    """A page's scale, which has turned out to suit the cells."""

    scale: Scale
    tally: Tally


class ScaleDialog(QDialog):
    """Edits the scale of some columns. Three jobs follow each other: start a page, try its scale, size the lattice."""

    chosen = Signal(object, bool)
    """The scale that was accepted, which suits every cell of the columns, and whether its page `is_tuned`."""

    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        document: Document,
        columns: Sequence[Column],
        pool: Table,
        size: Estimate | None,
    ) -> None:
        """`pool` has the cells of all the columns in one. `size` is that of the document's lattice, if known."""
        super().__init__(parent)
        (column,) = pool.columns
        self._columns = columns
        self._pool = pool
        self._jobs = jobs
        self._document = document
        self._column = column
        self._size_now = size
        self._pages: dict[str, Page] = {}
        self.page: Page | None = None
        self._scale = column.scale
        """The latest one that suited the cells."""
        self._accepting = False
        """Whether OK was pressed, and waits for the scale to be tried."""
        self._opening = Latest(jobs, "start scale", self._add_page, self._refuse)
        self._trying = Latest(jobs, "try scale", self._show_trial, self._refuse)
        self._sizing = Latest(jobs, "size scale", self._show_size, self._show_problem, ENGINE)

        self.setWindowTitle("Edit Scale")
        self._summary = plain_label(" ", muted=True)
        self._meaning = plain_label(muted=True)
        self.conditions = ConditionsView(self._short_names()[0] if len(columns) == 1 else "…", pool.height)
        self.problem = named(plain_label(), "Problem")
        self.problem.setObjectName("problem")
        self.problem.hide()
        self.size_label = named(plain_label(wrap=False), "Size of the lattice")
        self._buttons, self._ok = dialog_buttons(self)
        self._kinds = QButtonGroup(self)
        self._beside_conditions = QHBoxLayout()
        self._above_conditions = QVBoxLayout()
        self._lay_out()
        self._kinds.idToggled.connect(self._follow_kind)
        present = self._kinds.button(list(KINDS).index(column.scale.kind))
        present.setChecked(True)
        present.setFocus()
        jobs.start(_SUMMARY_JOB, lambda job: summary(pool, column), self._summary.setText, needs=NO_KERNELS)
        size_dialog(self, 920, 580 if document.outcome is None else 680)

    def accept(self) -> None:
        """Close with the scale as it stands, once that is known to suit the cells."""
        self._accepting = self._opening.is_busy or self._trying.is_busy
        if not self._accepting and self.problem.isHidden():
            self.chosen.emit(self._scale, self.page is not None and self.page.is_tuned)
            super().accept()

    def done(self, result: int) -> None:
        for latest in (self._opening, self._trying, self._sizing):
            latest.stop()
        self._jobs.drop(_SUMMARY_JOB)
        super().done(result)

    def _short_names(self) -> list[str]:
        short = short_names([column.name for column in self._document.table.columns])
        return [short.get(column.name, column.name) for column in self._columns]

    def _lay_out(self) -> None:
        title = self._column.name
        if len(self._columns) > 1:
            title = f"{len(self._columns):,} columns: {listing(self._short_names(), _NAMED_COLUMNS)}"
        name = self.fontMetrics().elidedText(one_line(title), ELIDE, sized(_WIDEST_NAME))
        heading = QVBoxLayout()
        heading.setSpacing(2)
        heading.addWidget(plain_label(name, bold=True, scale=1.3, wrap=False))
        heading.addWidget(self._summary)
        self._beside_conditions.setSpacing(12)
        self._beside_conditions.addWidget(self.conditions, 1)
        footer = QHBoxLayout()
        footer.addWidget(self.size_label, 1)
        footer.addWidget(self._buttons)
        column = QVBoxLayout(self)
        column.setSpacing(9)
        column.addLayout(heading)
        column.addLayout(self._kind_buttons())
        column.addWidget(self._meaning)
        column.addLayout(self._above_conditions)
        column.addLayout(self._beside_conditions, 1)
        column.addWidget(self.problem)
        column.addLayout(footer)

    def _kind_buttons(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(4)
        for place, (kind, scale_class) in enumerate(KINDS.items()):
            button = named(QPushButton(f"{scale_class.sign}  {kind.title()}", autoDefault=False), kind.title())
            button.setCheckable(True)
            button.setToolTip(scale_class.meaning)
            self._kinds.addButton(button, place)
            row.addWidget(button)
        return row

    def _follow_kind(self, place: int, is_checked: bool) -> None:
        if is_checked:
            self._choose(list(KINDS)[place])

    def _choose(self, kind: str, notation: Notation | None = None) -> None:
        """Turn to a kind's page, which is made first if there is none yet, or if the cells are to be read anew."""
        self._meaning.setText(KINDS[kind].meaning)
        self._trying.ask(None)
        if kind in self._pages and notation is None:
            self._opening.ask(None)
            self._turn_to(self._pages[kind])
            return
        table = self._pool
        # The column's own kind starts from the column's own scale, and any other from the latest draft.
        is_own_kind = kind == self._column.scale.kind
        column = self._column if is_own_kind else replace(self._column, scale=self._scale)

        def start(job: Job) -> _Start:
            scale = starting_scale(table, column, kind, notation=notation)
            numbers = table.numbers(column, scale.notation) if scale.reads_numbers else None
            advice = None if numbers is None else advice_on(self._document, self._columns, table, numbers)
            return _Start(scale, numbers, table.known_cells(column), advice)

        if self.page is not None:
            self.page.setEnabled(False)
        self._opening.ask(start)

    def _add_page(self, start: _Start) -> None:
        kind = start.scale.kind
        page = PAGES[kind](start.scale, PageSupplies(self._jobs, start.numbers, start.cells, start.advice))
        self._pages[kind] = page
        page.changed.connect(self._try)
        page.respelled.connect(lambda notation: self._choose(kind, notation))
        if page.is_wide:
            self._beside_conditions.insertWidget(0, page, 2)
        else:
            self._above_conditions.addWidget(page)
        self._turn_to(page)
        self._tab_through(page)

    def _tab_through(self, page: Page) -> None:
        """Let Tab go from the kinds to a page's controls, which were made after all the others."""
        controls = [
            widget
            for widget in page.findChildren(QWidget)
            if widget.window() is self and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        ]
        for before, after in pairwise([self._kinds.buttons()[-1], *controls]):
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
        draft = self.page.draft()
        table = self._document.table
        columns = self._columns
        pool = self._pool

        def attempt(job: Job) -> _Trial:
            scale = draft()
            # A cell that does not suit is to be named by its own column and row.
            for column in columns if len(columns) > 1 else ():
                encode_values(table, replace(column, scale=scale))
            return _Trial(scale, tally(pool, pool.columns[0], scale))

        self._sizing.ask(None)
        self.size_label.setEnabled(False)
        self._ok.setEnabled(True)
        self._trying.ask(attempt)

    def _show_trial(self, trial: _Trial) -> None:
        self._scale = trial.scale
        self.conditions.show_tally(trial.tally)
        self.problem.hide()
        if self._accepting:
            self.accept()
        elif self._size_now is not None and not self._changes_the_lattice:
            self._show_size(self._size_now)
        else:
            ids = [column.id for column in self._columns]
            ticked = replace(self._document, unticked=self._document.unticked.difference(ids))
            self._sizing.ask(lambda job: estimate(context_of(set_scales(ticked, ids, trial.scale))))

    @property
    def _is_unticked(self) -> bool:
        return any(column.id in self._document.unticked for column in self._columns)

    @property
    def _changes_the_lattice(self) -> bool:
        """Whether the lattice that is sized, with this column ticked, is another than the document's."""
        return self._is_unticked or any(column.scale != self._scale for column in self._columns)

    def _show_size(self, size: Estimate) -> None:
        which = "this column" if len(self._columns) == 1 else "these columns"
        lead = f"With {which} ticked" if self._is_unticked else "The lattice"
        text = f"{lead}: {concepts_in_words(size)}"
        if self._size_now is not None and self._changes_the_lattice:
            text += f" (was {count_in_words(self._size_now)})"
        self.size_label.setText(text)
        self.size_label.setEnabled(True)

    def _refuse(self, error: Exception) -> None:
        """Say why the chosen kind, or its page's scale, does not suit the cells."""
        self._accepting = False
        self._sizing.ask(None)
        # A disabled page is that of the kind before.
        if self.page is not None and not self.page.isEnabled():
            self.page.hide()
        self.conditions.show_nothing()
        self._show_problem(error)

    def _show_problem(self, error: Exception) -> None:
        text = cut_short(str(error), _LONGEST_PROBLEM)
        self.problem.setText(text[:1].upper() + text[1:])
        self.problem.show()
        self.size_label.clear()
        self._ok.setEnabled(False)
        if not isinstance(error, GosclError):
            show_error(self, error)
