"""The Rules tab: implications and association rules, or the short premises that lead to one conclusion."""

from functools import lru_cache
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QLineEdit, QPushButton, QSplitter, QVBoxLayout, QWidget

from goscl_gui.analysis.implications.rules import COLUMNS, Rule, Rules
from goscl_gui.analysis.term_search import Term
from goscl_gui.api.analysis import rules as find_rules
from goscl_gui.arrays import Floats
from goscl_gui.document.names import lost_conditions
from goscl_gui.gui.analysis.sort_box import SortMenu
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_write
from goscl_gui.gui.widgets.objects import ObjectsView
from goscl_gui.gui.widgets.questions import explained
from goscl_gui.gui.widgets.rows import RowsView
from goscl_gui.gui.widgets.terms import TermField
from goscl_gui.gui.widgets.text import label_for, named, plain_label
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.vocabulary import Condition
from goscl_gui.wording import counted

_HEADERS = ("If", "Then", "Support", "Confidence", "Lift")
_ORDERS = {
    "Best first": (-1, True),
    "Shortest premise": (0, False),
    "Longest conclusion": (1, True),
    "Support": (2, True),
    "Confidence": (3, True),
    "Lift": (4, True),
}
_FIND = "rules"
_SORT = "rules.sort"
_EXPLAIN = "rules.explain"
_NONE = "No rule is that frequent and that sure. Lower the minimum support or confidence."


class _Query(NamedTuple):
    min_support: str | None
    min_confidence: str
    conclusion: tuple[Condition, ...] | None


class RulesTab(QWidget):
    """The tab that lists implications and association rules."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self._jobs = window.jobs
        self._conclusion: Term | None = None
        self._asked: _Query | None = None
        self._found: tuple[Rules, Floats] | None = None
        self.listed: Rules | None = None

        self.conclusion = TermField(
            window, "Conclusion", "Type a value or condition to see what singles it out", lambda term: term.leaves
        )
        self.conclusion.chosen.connect(self._conclude)
        self.conclusion.textChanged.connect(lambda text: None if text.strip() else self._conclude(None))
        self.support = named(QLineEdit(placeholderText="auto"), "Minimum support")
        self.support.setToolTip("The fewest objects that a rule must hold for: a number, or a share such as 5%")
        self.confidence = named(QLineEdit("100%", placeholderText="100%"), "Minimum confidence")
        self.confidence.setToolTip("Below 100%, rules with some exceptions are listed too")
        for field in (self.support, self.confidence):
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("0,000,000"))
            field.editingFinished.connect(self._update)
        self.view = RowsView("Rules", sortable=True)
        self.view.chosen.connect(self._explain)
        self.view.doubleClicked.connect(self._show_diagram)
        self.sorting = SortMenu(self.view, _ORDERS)
        self.sorting.changed.connect(self._sort)
        self.summary = plain_label()
        self.verdict = plain_label()
        self.exceptions = ObjectsView(window, "Exceptions", "")
        find = button("Find Rules", self._insist)
        self._export = button("Export Rules…", self.export)
        self._reveal = button("Show in Diagram", self._show_diagram)
        self._arrange(find)
        self.setFocusProxy(self.conclusion)
        self._clear("")
        self._store.opened.connect(self._start_over)
        self._store.context_changed.connect(self._follow_context)

    def showEvent(self, event: QShowEvent) -> None:
        self._update()

    def export(self) -> None:
        self._store.when_drawn(self._ask_to_export)

    def _ask_to_export(self) -> None:
        rules = self.listed
        if rules is None:
            self._window.say("The table has changed. Export its rules once they are listed.")
            return

        def write(path: Path, kind: str) -> None:
            self._window.export(counted(len(rules), "rule"), path, lambda job: rules.to_csv(path))

        ask_file_to_write(self, "Export Rules", {"CSV": (".csv",)}, "rules", write)

    def _arrange(self, find: QPushButton) -> None:
        question, limits, remarks, answer = (QHBoxLayout() for _ in range(4))
        question.addWidget(label_for("What leads to", self.conclusion))
        question.addWidget(self.conclusion, 1)
        question.addWidget(find)
        for text, control in (
            ("Support ≥", self.support),
            ("Confidence ≥", self.confidence),
            ("Sort by", self.sorting),
        ):
            limits.addWidget(label_for(text, control))
            limits.addWidget(control)
            limits.addSpacing(6)
        limits.addStretch()
        remarks.addWidget(self.summary, 1)
        remarks.addWidget(self._export, 0, Qt.AlignmentFlag.AlignBottom)
        answer.addWidget(self.verdict, 1)
        answer.addWidget(self._reveal)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.view)
        splitter.addWidget(self.exceptions)
        splitter.setSizes([600, 400])
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 8, 6)
        for row in (question, limits, remarks):
            column.addLayout(row)
        column.addWidget(splitter, 1)
        column.addLayout(answer)

    def _start_over(self) -> None:
        self._conclusion = None
        for field, text in ((self.conclusion, ""), (self.support, ""), (self.confidence, "100%")):
            field.setText(text)

    def _follow_context(self) -> None:
        self._jobs.drop(_FIND)
        self._clear("")
        self._asked = None
        if self._conclusion and lost_conditions(self._store.context, frozenset(self._conclusion.conditions)):
            self.conclusion.clear()
        self._update()

    def _conclude(self, term: Term | None) -> None:
        self._conclusion = term
        self._update()

    def _insist(self) -> None:
        self._asked = None
        if self.conclusion.text().strip() and (not self._conclusion or self._conclusion.text != self.conclusion.text()):
            self.conclusion.commit()
        else:
            self._update()

    def _update(self) -> None:
        conclusion = self._conclusion.conditions if self._conclusion else None
        query = _Query(self.support.text().strip() or None, self.confidence.text().strip() or "1", conclusion)
        if query == self._asked or not self.isVisible():
            return
        self._asked, context = query, self._store.context
        self._clear("Finding rules…")

        def work(job: Job) -> tuple[Rules, Floats]:
            rules = find_rules(context, *query, lambda done: job.report(fraction=done))
            return rules, rules.lifts()

        def done(found: tuple[Rules, Floats]) -> None:
            self._found = found
            self._sort()

        def failed(error: Exception) -> None:
            self._clear(explained(self._window, error, "Stopped. Press Find Rules to try again."))

        self._jobs.start(_FIND, work, done, failed, "Finding rules")

    def _clear(self, text: str) -> None:
        self._jobs.drop(_SORT)
        self._found = None
        self.view.empty_text = text
        self._fill(None, np.empty(0))

    def _sort(self) -> None:
        if self._found is not None:
            (rules, lifts), column, descending = self._found, self.sorting.column, self.sorting.descending
            self.view.empty_text = _NONE
            self._jobs.start(
                _SORT,
                lambda job: rules if column < 0 else rules.sorted_by(COLUMNS[column], descending, lifts),
                lambda listed: self._fill(listed, lifts),
                text="Sorting",
            )

    def _fill(self, rules: Rules | None, lifts: Floats) -> None:
        @lru_cache(maxsize=512)
        def cells(row: int) -> tuple[str, ...]:
            assert rules is not None
            rule = rules[row]
            lift = f"{lifts[rules.order[row]]:,.2f}" if rule.support else ""
            return rule.premise_text, rule.conclusion_text, f"{rule.support:,}", rule.confidence_text, lift

        self._jobs.drop(_EXPLAIN)
        self.listed = rules
        self.view.rows.fill(_HEADERS, len(rules or ()), lambda row, column: cells(row)[column], numeric=(2, 3, 4))
        self.view.stretch(0)
        self.view.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Interactive)
        self.view.resizeColumnToContents(1)
        self.view.setColumnWidth(1, min(self.view.columnWidth(1), self.view.width() // 4))
        self.summary.setText("" if rules is None else f"{counted(len(rules), 'rule')}. {rules.remark}")
        self.verdict.setText("Click a rule to see its concepts and its exceptions." if rules else "")
        self._export.setEnabled(bool(rules))
        self._reveal.setEnabled(False)
        self.exceptions.hide()

    def _explain(self, row: int) -> None:
        assert self.listed is not None
        rule = self.listed[row]

        def done(found: tuple[tuple[Concept, Concept], Indices]) -> None:
            (upper, lower), rows = found
            self.verdict.setText(f"{shorten(str(rule), 300, placeholder=' …')}\n{_verdict(rule)}")
            self._reveal.setEnabled(True)
            self.exceptions.setVisible(len(rows) > 0)
            self.exceptions.show_rows(self._store.shown.table, rows)
            self._store.go_to(lower, via=[upper])

        self._jobs.start(_EXPLAIN, lambda job: (rule.concepts, rule.exception_rows), done)

    def _show_diagram(self) -> None:
        self._window.commands["tab.diagram"].trigger()


def _verdict(rule: Rule) -> str:
    if rule.support == 0:
        return "No object meets all of these conditions at once."
    if misses := rule.premise_support - rule.support:
        return (
            f"It holds for {rule.support:,} of {rule.premise_support:,} objects. Above: {counted(misses, 'exception')}."
        )
    return f"It holds for {counted(rule.support, 'object')}, with no exception."
