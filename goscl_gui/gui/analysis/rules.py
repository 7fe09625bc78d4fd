"""The Rules tab: a basis of rules, the short premises that lead to one conclusion, or the verdict on a typed rule."""

from dataclasses import replace
from functools import lru_cache, partial
from textwrap import shorten

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from goscl_gui.analysis.implications.derivation import Verdict
from goscl_gui.analysis.implications.rules import Rule, Rules
from goscl_gui.analysis.listings.rules import group_figures, rule_listing
from goscl_gui.api.analysis import check
from goscl_gui.api.analysis import rules as find_rules
from goscl_gui.document.outcome_context import context_with_outcome
from goscl_gui.gui.analysis.rule_question import Query, RuleQuestion
from goscl_gui.gui.analysis.sort_box import SortMenu
from goscl_gui.gui.lists.list_output import Lister, ListOutput
from goscl_gui.gui.lists.objects import ObjectsView
from goscl_gui.gui.lists.outcome_columns import FIGURE, LIFT, OutcomeColumns, outcome_headers
from goscl_gui.gui.lists.wrapping_rows import WrappingRowsView
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.questions import explained
from goscl_gui.gui.widgets.text import plain_label
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.wording import OBJECTS, counted, counted_as

_TIPS = {
    "If": "The conditions that make the group (the premise)",
    "Then": "What follows for that group (the conclusion)",
    "Applies to": "How many {noun} meet the conditions under If (the group)",
    "Holds for": "How many of those also meet the conditions under Then (the support)",
    "How often": "The share of the group for which the rule holds (the confidence)",
    "Lift": "How many times commoner the conclusion is in the group than among all {noun}",
}
_HEADERS = tuple(_TIPS)
_SORT_KEYS = ("premise", "conclusion", "group", "support", "confidence", "lift")
_IF, _THEN, _GROUP, _SUPPORT, _CONFIDENCE, _LIFT = range(len(_HEADERS))
_ORDERS = {
    "Best first": (-1, True),
    "Shortest If": (_IF, False),
    "Longest Then": (_THEN, True),
    "Applies to": (_GROUP, True),
    "Holds for": (_SUPPORT, True),
    "How often": (_CONFIDENCE, True),
    "Lift": (_LIFT, True),
}
_OUTCOME_COLUMNS = dict(enumerate((FIGURE, LIFT), len(_HEADERS)))
"""With an outcome, these follow for the group."""
_FIND = "rules"
_SORT = "rules.sort"
_EXPLAIN = "rules.explain"
_NONE = "No rule is that frequent and that sure. Lower “Holds for” or “How often”."
_FIRST_SCREEN = 50
_LONGEST_RULE = 300


class RulesTab(QWidget):
    """Lists rules while it is in sight, and shows the exceptions of the one that is clicked."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self._jobs = window.jobs
        self._asked: Query | None = None
        self._found: Rules | None = None
        self._outcome: OutcomeColumns | None = None
        self._outcome_tips: dict[str, str] = {}
        self.listed: Rules | None = None

        self.view = WrappingRowsView("Rules", sortable=True)
        self.view.offer_output(ListOutput(self.view, "rule", self._lister))
        self.view.chosen.connect(self._explain)
        self.view.doubleClicked.connect(self._show_diagram)
        self.sorting = SortMenu(self.view, _ORDERS)
        self.sorting.changed.connect(self._sort)
        self.question = RuleQuestion(window, self.sorting)
        self.question.changed.connect(self._update)
        self.question.insisted.connect(self._insist)
        self.summary = plain_label()
        self.verdict = plain_label()
        self.exceptions = ObjectsView(window, "Exceptions", "")
        self._export = button("Export Rules…", self.export)
        self._reveal = button("Show in Diagram", self._show_diagram)
        self._arrange()
        self.setFocusProxy(self.question)
        self._clear("")
        self._store.opened.connect(self.question.start_over)
        self._store.context_changed.connect(self._follow_context)
        self._store.noun_changed.connect(self._follow_noun)

    def showEvent(self, event: QShowEvent) -> None:
        self._update()

    def export(self) -> None:
        self._store.when_drawn(self._ask_to_export)

    def _ask_to_export(self) -> None:
        if self.listed is None:
            self._window.say("The table has changed. Export its rules once they are listed.")
        else:
            self.view.export()

    def _lister(self, rows: Indices) -> Lister:
        assert self.listed is not None
        chosen = replace(self.listed, order=self.listed.order[rows])
        return partial(rule_listing, chosen, None if self._outcome is None else self._outcome.figures)

    def _arrange(self) -> None:
        remarks = QHBoxLayout()
        remarks.addWidget(self.summary, 1)
        remarks.addWidget(self._export, 0, Qt.AlignmentFlag.AlignBottom)
        answer = QHBoxLayout()
        answer.addWidget(self.verdict, 1)
        answer.addWidget(self._reveal)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.view)
        splitter.addWidget(self.exceptions)
        splitter.setSizes([600, 400])
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 8, 6)
        column.addWidget(self.question)
        column.addLayout(remarks)
        column.addWidget(splitter, 1)
        column.addLayout(answer)

    def _follow_context(self) -> None:
        self._jobs.drop(_FIND)
        self._clear("")
        self._asked = None
        self._follow_outcome()
        self.question.follow(self._store.shown)
        self._update()

    def _follow_noun(self) -> None:
        self._follow_outcome()
        self._sort()

    def _follow_outcome(self) -> None:
        headers = list(outcome_headers(self._store.shown.outcome, self._store.noun).items())
        tips = {}
        if headers:
            name, about = headers[FIGURE]
            tips = {name: f"For the group: {about}", "Its lift": headers[LIFT][1]}
        if list(tips) != list(self._outcome_tips):
            self.sorting.offer(_ORDERS | {header: (column, True) for column, header in enumerate(tips, len(_HEADERS))})
        self._outcome_tips = tips

    def _insist(self) -> None:
        self._asked = None
        self._update()

    def _update(self) -> None:
        query = self.question.query
        if query == self._asked or not self.isVisible():
            return
        self._asked = query
        shown = self._store.shown
        self._clear("Finding rules…")

        def context() -> Context:
            return context_with_outcome(shown.document) if query.names_outcome(shown) else shown.context

        def find(job: Job) -> Rules:
            def report(done: float | None) -> None:
                job.report(fraction=done)

            return find_rules(
                context(), query.min_support, query.min_confidence, query.conclusion, report, query.premises
            )

        def done(found: Rules) -> None:
            self._found = found
            self._sort()

        def failed(error: Exception) -> None:
            self._clear(explained(self._window, error, "Stopped. Press Find Rules to try again."))

        if query.to_check:
            self._jobs.start(
                _FIND, lambda job: check(context(), query.to_check), self._judge, failed, "Checking the rule"
            )
        else:
            self._jobs.start(_FIND, find, done, failed, "Finding rules")

    def _judge(self, verdict: Verdict) -> None:
        """List the steps of a derivation, or else the counterexamples."""
        self.view.empty_text = ""
        self._fill(verdict.steps)
        self.summary.setText(f"{verdict.text}\n{verdict.explanation}")
        self.view.setVisible(verdict.holds)
        self._show_exceptions(verdict.counterexample_rows)

    def _clear(self, text: str) -> None:
        self._jobs.drop(_SORT)
        self._found = None
        self._outcome = None
        self.view.empty_text = text
        self._fill(None)

    def _sort(self) -> None:
        rules = self._found
        if rules is None:
            return
        column = self.sorting.column
        descending = self.sorting.descending
        outcome = self._store.shown.outcome
        known = self._outcome

        def work(job: Job) -> tuple[Rules, OutcomeColumns | None]:
            columns = known
            if columns is None and outcome is not None:
                columns = OutcomeColumns(group_figures(rules, outcome), rules.premise_supports)
            if columns is not None and column in _OUTCOME_COLUMNS:
                order = columns.order(_OUTCOME_COLUMNS[column], descending)
                listed = replace(rules, order=order[np.isin(order, rules.order)])
            else:
                listed = rules if column < 0 else rules.sorted_by(_SORT_KEYS[column], descending)
            # Wording the first rules here gathers the table's columns, which the window's thread should not wait for.
            for rule in listed[:_FIRST_SCREEN]:
                _ = rule.premise_text
            return listed, columns

        def done(found: tuple[Rules, OutcomeColumns | None]) -> None:
            listed, self._outcome = found
            self._fill(listed)

        self.view.empty_text = _NONE
        self._jobs.start(_SORT, work, done, text="Sorting")

    def _fill(self, rules: Rules | None) -> None:
        columns = self._outcome

        @lru_cache(maxsize=512)
        def cells(row: int) -> tuple[str, ...]:
            assert rules is not None
            rule = rules[row]
            lift = f"{rules.lifts()[rules.order[row]]:,.2f}" if rule.support else ""
            counts = (f"{rule.premise_support:,}", f"{rule.support:,}")
            figures = [columns.cell(rules.order[row], own) for own in _OUTCOME_COLUMNS.values()] if columns else []
            return rule.premise_text, rule.conclusion_text, *counts, rule.confidence_text, lift, *figures

        self._jobs.drop(_EXPLAIN)
        self.listed = rules
        outcome_tips = self._outcome_tips if columns else {}
        headers = (*_HEADERS, *outcome_tips)
        numeric = range(_GROUP, len(headers))
        noun = OBJECTS if rules is None else self._store.noun
        tips = {header: tip.format(noun=noun) for header, tip in _TIPS.items()} | outcome_tips
        self.view.rows.fill(headers, len(rules or ()), lambda row, k: cells(row)[k], numeric, tips)
        self.view.stretch(_IF, _THEN, spare=(len(headers) - 1, _SUPPORT) if columns else ())
        self.view.show()
        self.summary.setText("" if rules is None else self._summary_of(rules))
        self.verdict.setText("Click a rule to see its concepts and its exceptions." if rules else "")
        self._export.setEnabled(bool(rules))
        self._reveal.setEnabled(False)
        self.exceptions.hide()

    def _summary_of(self, rules: Rules) -> str:
        sentences = [f"{counted(len(rules), 'rule')}.", rules.remark]
        outcome = self._store.shown.outcome
        if outcome is not None and self.question.query.conclusion is None:
            sentences.append(f"For rules that lead to {outcome.name}, choose it under “What leads to”.")
        return " ".join(filter(None, sentences))

    def _explain(self, row: int) -> None:
        assert self.listed is not None
        rule = self.listed[row]

        def done(found: tuple[tuple[Concept, Concept], Indices]) -> None:
            (upper, lower), rows = found
            worded = shorten(str(rule), _LONGEST_RULE, placeholder=" …")
            self.verdict.setText(f"{worded}\n{_verdict(rule, self._store.noun)}")
            self._reveal.setEnabled(True)
            self._show_exceptions(rows)
            if rule.context is self._store.context:
                self._store.go_to(lower, via=[upper])
            else:
                # The rule is about the outcome's column, which no concept of the lattice has.
                self._store.go_to(lambda context: context.concept_of_rows(upper.rows))

        self._jobs.start(_EXPLAIN, lambda job: (rule.concepts, rule.exception_rows), done)

    def _show_exceptions(self, rows: Indices) -> None:
        self.exceptions.setVisible(len(rows) > 0)
        self.exceptions.show_rows(self._store.shown.table, rows)

    def _show_diagram(self) -> None:
        self._window.commands["tab.diagram"].trigger()


def _verdict(rule: Rule, noun: str) -> str:
    if rule.support == 0:
        return f"None of the {noun} meets all of these conditions at once."
    if misses := rule.premise_support - rule.support:
        return (
            f"It holds for {rule.support:,} of {rule.premise_support:,} {noun}. Above: {counted(misses, 'exception')}."
        )
    return f"It holds for {counted_as(rule.support, noun)}, with no exception."
