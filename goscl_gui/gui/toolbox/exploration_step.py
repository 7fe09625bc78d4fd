"""All that the Exploration panel shows between two answers, worked out in a job."""

from typing import NamedTuple

from goscl_gui.analysis.exploration.answers import ACCEPTED, GIVEN, POSTPONED, Answer, Counterexample
from goscl_gui.analysis.exploration.question import Question
from goscl_gui.analysis.exploration.state import Exploration
from goscl_gui.analysis.implications.typed import worded
from goscl_gui.document.document import Document
from goscl_gui.document.edits.exploration import exploration_of, first_cells, offered_cells
from goscl_gui.errors import GosclError
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.toolbox.counterexample_form import Field
from goscl_gui.wording import counted

_TITLES = {ACCEPTED: "Yes", POSTPONED: "Later", GIVEN: "Given"}


class Step(NamedTuple):
    """A document's exploration, with its question or else the reason why there is none."""

    document: Document
    state: Exploration
    question: Question | None
    headline: str
    remark: str
    has_open_questions: bool = False

    def fields(self) -> list[Field]:
        """Return the cells of a counterexample, filled in from the premise."""
        assert self.question is not None
        fields = []
        cells = first_cells(self.document, self.question)
        for id, (attribute, cell) in zip(self.state.knowledge.words.ids, cells.items(), strict=True):
            column = self.document.table.by_id[id]
            fields.append(Field(attribute, cell, offered_cells(column), column.scale.cells_are_crosses))
        return fields

    def row_of(self, answer: Answer) -> tuple[str, str]:
        """Word an answer for the list of them."""
        if isinstance(answer, Counterexample):
            return "No", f"Counterexample: {answer.name}"
        return _TITLES[answer.standing], worded(self.state.table.vocabulary, answer.implication)


def step_of(document: Document, job: Job) -> Step:
    """Find the next question."""
    state = exploration_of(document, lambda done: job.report(fraction=done))
    try:
        question = state.question
    except GosclError as error:
        return Step(document, state, None, "The exploration cannot go on.", str(error))
    if question is not None:
        return Step(document, state, question, question.text, _evidence(question))
    if state.open_questions:
        waiting = counted(len(state.open_questions), "question")
        remark = f"You have left {waiting} for later."
        return Step(document, state, None, "Only postponed questions are left.", remark, has_open_questions=True)
    rules = counted(len(state.implications), "accepted rule")
    remark = f"Every implication follows from the {rules} and the background, or has a counterexample in the table."
    return Step(document, state, None, "The exploration is complete.", remark)


def _evidence(question: Question) -> str:
    if question.support:
        return f"So far: {counted(question.support, 'such object')}, and no exception."
    if not question.premise_phrases:
        return "There is none so far. Answer No, and give a first one."
    if question.conclusion_phrases:
        return "There is no such object so far. If there can be none, answer Yes."
    return "There is no such object so far."


def has_same_exploration(one: Document, other: Document) -> bool:
    """Tell whether two documents lead to the same question."""
    return one.exploration is other.exploration and one.has_context_of(other)
