"""The Exploration panel: one question at a time, and the answers so far."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from goscl_gui.analysis.exploration.answers import POSTPONED
from goscl_gui.analysis.exploration.state import Exploration
from goscl_gui.analysis.listings.explored_rules import explored_listing
from goscl_gui.document.document import Document
from goscl_gui.document.edits.exploration import start_exploring, stop_exploring, with_exploration
from goscl_gui.errors import InputError
from goscl_gui.gui.lists.wrapping_rows import WrappingRowsView
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.toolbox.counterexample_form import CounterexampleForm
from goscl_gui.gui.toolbox.exploration_step import Step, has_same_exploration, step_of
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_write
from goscl_gui.gui.widgets.questions import explained
from goscl_gui.gui.widgets.text import named, plain_label, unlimited
from goscl_gui.sources.list_files import LIST_FORMATS, write_list

_JOB = "exploration"
_TIPS = {"Answer": "What you said; the latest is first", "To": "The rule that was asked or given, or the object added"}
_ABOUT = (
    "You are asked, one at a time, whether the rules of this table hold for all objects that there could be. "
    "Where one does not, you add an object that breaks it. In the end the table lacks no kind of object, "
    "and you have the fewest rules that say it all (attribute exploration)."
)


class ExplorationPanel(QWidget):
    """Follows the document's exploration while it is in sight. Each answer is an edit, which Undo takes back."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self._followed: Document | None = None
        self._step: Step | None = None
        self._is_answering = False

        self.headline = plain_label(bold=True, scale=1.1)
        self.remark = plain_label(muted=True)
        self.refusal = plain_label(bold=True)
        self._yes = button("Yes", lambda: self._answer("Accept Rule", Exploration.accepted), "It always holds")
        self._choices = _side_by_side(
            self._yes,
            button("No…", self._open_form, "Give an object that breaks it"),
            button("Later", lambda: self._answer("Postpone", Exploration.postponed), "Ask again after the others"),
        )
        self._start = button("Start", lambda: self._begin(False), "Start from the table's objects")
        fresh = button("Start from No Objects", lambda: self._begin(True), "The table's rows stay, but out of play")
        self._starts = _side_by_side(self._start, fresh)
        self._again = button("Ask Again", self._ask_again, "Seek the next question, postponed ones included")
        self.form = CounterexampleForm()
        self.form.submitted.connect(self._refute)
        self.form.cancelled.connect(self._close_form)
        self.answers = WrappingRowsView("Answers", "Your answers will be listed here.")
        self.given = named(unlimited(QLineEdit(placeholderText="A rule that you know: a, b -> c")), "Known rule")
        self.given.setToolTip("Press Enter to add it as background knowledge. Nothing that follows from it is asked.")
        self.given.returnPressed.connect(self._give)
        self._take_back = button("Take Back", self._withdraw, "Take back the selected answer, or else the latest")
        self._export = button("Export Rules…", self._ask_to_export, "Save the rules that you accepted or gave")
        self.answers.buttons = (self._take_back, self._export)
        self._arrange()
        self._show("", "")
        self._store.document_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _arrange(self) -> None:
        stop = button("Forget Answers", self._end, "End the exploration. The counterexamples stay in the table.")
        self._history = QWidget()
        history = QVBoxLayout(self._history)
        history.setContentsMargins(0, 6, 0, 0)
        history.addWidget(self.answers, 1)
        history.addWidget(self.given)
        history.addWidget(_side_by_side(self._take_back, stop))
        history.addWidget(self._export)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 8, 6)
        for widget in (self.headline, self.remark, self._starts, self._choices, self._again):
            column.addWidget(widget)
        column.addWidget(self.form, 1)
        column.addWidget(self.refusal)
        column.addWidget(self._history, 1)
        column.addStretch()

    def _follow(self) -> None:
        if not self._store.is_open or not self.isVisible():
            # A hidden panel would keep the last table in memory.
            self._window.jobs.drop(_JOB)
            self._followed = None
            self._step = None
            return
        document = self._store.document
        if self._followed is not None and has_same_exploration(self._followed, document):
            return
        self._followed = document
        self._step = None
        self._is_answering = False
        self._window.jobs.drop(_JOB)
        if document.exploration is None:
            self._show("Complete the table by answering questions", _ABOUT, self._starts)
            return

        def failed(error: Exception) -> None:
            reason = explained(self._window, error, "The search for it was stopped.")
            self._show("There is no question yet.", reason, self._again)

        self._window.jobs.start(_JOB, lambda job: step_of(document, job), self._ask, failed, "Seeking a question")

    def _ask(self, step: Step) -> None:
        self._step = step
        latest_first = step.state.answers[::-1]
        self.answers.rows.fill(
            list(_TIPS), len(latest_first), lambda row, column: step.row_of(latest_first[row])[column], tips=_TIPS
        )
        self.answers.stretch(1)
        self._take_back.setEnabled(bool(latest_first))
        self._export.setEnabled(any(each.standing != POSTPONED for each, _ in step.state.knowledge.rules))
        if step.question is not None:
            self._show(step.headline, step.remark, self._choices, self._history)
        elif step.has_open_questions:
            self._show(step.headline, step.remark, self._again, self._history)
        else:
            self._show(step.headline, step.remark, self._history)

    def _show(self, headline: str, remark: str, *parts: QWidget) -> None:
        focus = self._window.focusWidget()
        self.headline.setText(headline)
        self.remark.setText(remark)
        self.refusal.hide()
        for part in (self._starts, self._choices, self._again, self.form, self._history):
            part.setVisible(part in parts)
        self.setFocusProxy(self._start if self._starts in parts else self._yes)
        if self.isAncestorOf(focus) and not focus.isVisible():
            self.setFocus()

    def _begin(self, from_no_objects: bool) -> None:
        self._store.edit("Start Exploration", lambda document: start_exploring(document, from_no_objects))

    def _end(self) -> None:
        self._store.edit("End Exploration", stop_exploring)

    def _ask_again(self) -> None:
        if self._step is None:
            self._followed = None
            self._follow()
        else:
            self._answer("Ask Again", Exploration.resumed)

    def _open_form(self) -> None:
        step = self._step
        if step is not None and step.question is not None:
            self.form.begin(step.fields(), step.question.conclusion)
            self._show(step.headline, "Give an object for which it fails.", self.form)
            self.form.name.setFocus()

    def _close_form(self) -> None:
        if self._step is not None:
            self._ask(self._step)

    def _refute(self) -> None:
        name = self.form.name.text()
        cells = self.form.cells
        self._answer("Add Counterexample", lambda state: state.refuted(name, cells))

    def _give(self) -> None:
        if text := self.given.text().strip():
            self._answer("Add Known Rule", lambda state: state.given(text), self.given.clear)

    def _ask_to_export(self) -> None:
        if self._step is None:
            return
        state = self._step.state

        def write(path: Path, kind: str) -> None:
            self._window.export("the rules", path, lambda job: write_list(path, explored_listing(state)))

        kinds = {title: (suffix,) for suffix, title in LIST_FORMATS.items()}
        ask_file_to_write(self._window, "Export Rules", kinds, "accepted rules", write)

    def _withdraw(self) -> None:
        row = max(self.answers.currentIndex().row(), 0)
        self._answer("Take Back Answer", lambda state: state.without(-1 - row))

    def _answer(
        self, text: str, answer: Callable[[Exploration], Exploration], then: Callable[[], object] = lambda: None
    ) -> None:
        """Answer the question on screen. Until the next one is there, a further click answers nothing."""
        step = self._step
        if step is None or self._is_answering:
            return

        def change(document: Document) -> Document:
            if not has_same_exploration(document, step.document):
                raise InputError("The table has changed since that was asked. Answer this question instead.")
            return with_exploration(document, step.state, answer(step.state))

        def refused(error: Exception) -> None:
            self._is_answering = False
            self.refusal.setText(explained(self._window, error))
            self.refusal.show()

        self._is_answering = True
        self._store.edit_in_job(text, change, lambda before, after: then(), refused)


def _side_by_side(*buttons: QWidget) -> QWidget:
    holder = QWidget()
    row = QHBoxLayout(holder)
    row.setContentsMargins(0, 0, 0, 0)
    for each in buttons:
        row.addWidget(each)
    return holder
