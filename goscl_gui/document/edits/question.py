"""Changing what the findings are asked for."""

from dataclasses import replace

from goscl_gui.analysis.findings.question import Question
from goscl_gui.building.options import read_support
from goscl_gui.diagram.views.view import FINDINGS
from goscl_gui.document.document import Document
from goscl_gui.document.names import question_in
from goscl_gui.model.context import Context
from goscl_gui.model.vocabulary import Conditions


def ask(document: Document, question: Question) -> Document:
    """Ask for other findings. If the view shows them, it is laid out afresh."""
    if question == document.question:
        return document
    asked = replace(document, question=question)
    return asked.viewing(asked.view) if asked.view.kind == FINDINGS else asked


def changed_question(
    question: Question,
    context: Context,
    depth: int | None = None,
    count: int | None = None,
    min_support: int | str | None = None,
    having: Conditions | None = None,
) -> Question:
    """Return a question with those options of the command or the Python API that are given."""
    return replace(
        question,
        depth=question.depth if depth is None else depth,
        count=question.count if count is None else count,
        min_support=question.min_support if min_support is None else read_support(min_support, len(context.objects)),
        within=tuple(context.vocabulary.read(having)) if having else question_in(context, question).within,
    )
