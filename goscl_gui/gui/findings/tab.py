"""The Findings tab."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from goscl_gui.analysis.descriptions import shortest_description
from goscl_gui.analysis.findings.answer import find
from goscl_gui.analysis.findings.question import MOST_COUNT, MOST_DEPTH
from goscl_gui.analysis.findings.results import Findings
from goscl_gui.document.document import Document
from goscl_gui.document.edits.question import ask
from goscl_gui.document.shown import Shown
from goscl_gui.gui.findings.findings_view import FindingsView
from goscl_gui.gui.lists.list_output import Lister, ListOutput
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.widgets.controls import Chooser, button
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_write
from goscl_gui.gui.widgets.questions import explained
from goscl_gui.gui.widgets.text import Paragraphs, label_for, named, plain_label
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.vocabulary import Condition
from goscl_gui.sources.list_files import LIST_FORMATS
from goscl_gui.wording import all_of

_FIND = "findings"
_ALL = "all"
_SEARCHED = "searched"
_FOCUS = "focus"
"""The choices of which objects to search."""
_NO_OUTCOME = "Choose an Outcome in the toolbar to see which groups stand out in it."
_MOST_SIMILAR_LINES = 6


class FindingsTab(QWidget):
    """The tab that lists the findings for the document's outcome and question."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self._asked: tuple[object, ...] | None = None

        self.heading = named(plain_label(bold=True, scale=1.2), "Question")
        self.among = Chooser("Among", self._search_among, 18)
        self.among.setToolTip("Search the whole table, or only the concept that is in focus or selected")
        self.depth_box = self._spin_box(
            "depth", "Most conditions", MOST_DEPTH, "The most conditions that describe a group"
        )
        self.count_box = self._spin_box("count", "Most findings", MOST_COUNT, "The most findings that are listed")
        self.view = FindingsView()
        self.view.chosen.connect(self._go_to)
        self.view.doubleClicked.connect(lambda index: self._focus_on(index.row()))
        self.view.offer_output(_FindingsOutput(self))
        self.similar = Paragraphs("Similar groups", _MOST_SIMILAR_LINES)
        self.remark = named(plain_label(muted=True), "Remark")
        self._again = button("Search Again", self._insist)
        self._draw = button("Draw", self._show_cards, "Show the findings, and what joins them, as a diagram of cards")
        self._export = button("Export List…", self.export, "Save the findings as CSV, a workbook or JSON")
        self._arrange()
        self.setFocusProxy(self.view)
        self._show(None)
        self._store.context_changed.connect(self._forget)
        self._store.shown_changed.connect(self._update)
        self._store.selection_changed.connect(self._offer_parts)

    def showEvent(self, event: QShowEvent) -> None:
        self._update()

    def lister(self, rows: Indices) -> Lister:
        """Return what lists the findings in some rows."""
        found = self.view.found
        assert found is not None
        return partial(found.listing, [found[row] for row in rows.tolist()])

    def export(self) -> None:
        """Ask for a file, and write the findings of the document as it then stands."""

        def write(path: Path) -> None:
            shown = self._store.shown
            self._window.export("the findings", path, lambda job: findings_of(shown, job).to_file(path))

        def chosen(path: Path, kind: str) -> None:
            self._store.when_drawn(lambda: write(path))

        kinds = {title: (suffix,) for suffix, title in LIST_FORMATS.items()}
        ask_file_to_write(self._window, "Export Findings", kinds, "findings", chosen)

    def _spin_box(self, field: str, name: str, most: int, tip: str) -> QSpinBox:
        box = named(QSpinBox(minimum=1, maximum=most), name)
        box.setKeyboardTracking(False)
        box.setToolTip(tip)
        box.valueChanged.connect(lambda value: self._change(**{field: value}))
        return box

    def _arrange(self) -> None:
        question = QHBoxLayout()
        for text, control in (("Among", self.among), ("Conditions ≤", self.depth_box), ("Findings ≤", self.count_box)):
            question.addWidget(label_for(text, control))
            question.addWidget(control)
            question.addSpacing(6)
        question.addStretch()
        buttons = QHBoxLayout()
        buttons.addStretch()
        report = button("Report…", self._ask_for_report, "Save one web page with the findings, a figure and your notes")
        for each in (self._again, self._draw, self._export, report):
            buttons.addWidget(each, 0, Qt.AlignmentFlag.AlignBottom)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 8, 6)
        column.addWidget(self.heading)
        column.addLayout(question)
        column.addWidget(self.view, 1)
        column.addWidget(self.similar)
        column.addWidget(self.remark)
        column.addLayout(buttons)

    def _change(self, **settings: Any) -> None:
        self._store.edit("Change Findings", lambda document: ask(document, replace(document.question, **settings)))

    def _in_focus(self) -> Concept | None:
        focus = self._store.shown.focus
        return self._store.selected if focus is None else focus.concept

    def _offer_parts(self) -> None:
        if not self.isVisible():
            return
        shown = self._store.shown
        noun = shown.document.style.noun
        within = shown.document.question.within
        titles = {_ALL: f"all {noun}"}
        if within:
            titles[_SEARCHED] = all_of([shown.context.vocabulary.phrase(condition) for condition in within])
        concept = self._in_focus()
        if concept is not None and 0 < concept.support < len(shown.context.objects):
            titles[_FOCUS] = f"the {concept.support:,} in focus"
        self.among.offer(titles, _SEARCHED if within else _ALL)

    def _search_among(self, choice: str) -> None:
        concept = self._in_focus()
        if choice == _ALL:
            self._change(within=())
        elif choice == _FOCUS and concept is not None:

            def narrowed(shown: Shown) -> Document:
                within = _conditions_of(shown, concept)
                return ask(shown.document, replace(shown.document.question, within=within))

            self._store.reshape("Search Within the Focus", narrowed)

    def _forget(self) -> None:
        self._window.jobs.drop(_FIND)
        self._asked = None
        self._show(None)

    def _insist(self) -> None:
        self._asked = None
        self._update()

    def _update(self) -> None:
        if not self.isVisible():
            return
        shown = self._store.shown
        question = shown.document.question
        self._offer_parts()
        asked = (shown.outcome, question, shown.document.style.noun)
        if asked == self._asked:
            return
        self._asked = asked
        with QSignalBlocker(self.depth_box), QSignalBlocker(self.count_box):
            self.depth_box.setValue(question.depth)
            self.count_box.setValue(question.count)
        self._show(None, "Searching…")

        def failed(error: Exception) -> None:
            self._show(
                None, explained(self._window, error, "Stopped. With fewer conditions the search is far quicker.")
            )
            self._again.show()

        self._window.jobs.start(
            _FIND, lambda job: findings_of(shown, job), self._show, failed, "Searching for findings"
        )

    def _show(self, found: Findings | None, hint: str = "") -> None:
        self.heading.setText("Findings" if found is None else found.heading)
        self.view.empty_text = hint if found is None else found.remark
        self.view.show_findings(found)
        remarks = [found.remark] if found else []
        if found is not None and found.outcome is None:
            remarks.append(_NO_OUTCOME)
        self.remark.setText(" ".join(remarks))
        self.similar.hide()
        self._again.hide()
        self._draw.setEnabled(bool(found))
        self._export.setEnabled(bool(found))

    def _go_to(self, row: int) -> None:
        finding = self.view.finding(row)
        found = self.view.found
        assert found is not None
        lines = [f"{other.name}: {found.figure_text(other)} among {other.support:,}" for other in finding.similar]
        self.similar.show_text("\n".join([f"Much the same as finding {row + 1}:", *lines]))
        self.similar.setVisible(bool(finding.similar))
        if len(self.view.selected_findings()) <= 1:
            self._store.go_to(finding.concept, path=finding.conditions)

    def _focus_on(self, row: int) -> None:
        self._store.focus_on(self.view.finding(row).conditions)
        self._window.commands["tab.diagram"].trigger()

    def _show_cards(self) -> None:
        self._window.commands["show.findings"].trigger()
        self._window.commands["tab.diagram"].trigger()

    def _ask_for_report(self) -> None:
        self._window.commands["export.report"].trigger()


class _FindingsOutput(ListOutput):
    """Leaves the whole list to the tab, whose JSON also has the remark and the similar groups."""

    def __init__(self, tab: FindingsTab) -> None:
        super().__init__(tab.view, "finding", tab.lister)
        self._tab = tab

    def export(self, rows: Indices) -> None:
        if len(rows) == self._tab.view.rows.rowCount():
            self._tab.export()
        else:
            super().export(rows)


def findings_of(shown: Shown, job: Job) -> Findings:
    """Answer a document's question in a job, which shows the progress."""
    document = shown.document
    return find(
        shown.context, shown.outcome, document.question, document.style.noun, lambda done: job.report(fraction=done)
    )


def _conditions_of(shown: Shown, concept: Concept) -> tuple[Condition, ...]:
    if shown.focus is not None:
        return tuple(shown.focus.path.chosen)
    return tuple(shortest_description(concept).conditions)
