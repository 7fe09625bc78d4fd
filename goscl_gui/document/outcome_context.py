"""A document's outcome without its diagram, and the context in which rules may speak of it."""

from dataclasses import replace

from goscl_gui.analysis.outcomes.outcome import RATE, Outcome
from goscl_gui.analysis.outcomes.target import outcome_of
from goscl_gui.document.document import Document
from goscl_gui.document.edits.scales import offer_condition
from goscl_gui.document.shown import context_of, rows_in_play
from goscl_gui.model.context import Context
from goscl_gui.model.vocabulary import Condition


def outcome_in(document: Document) -> Outcome | None:
    """Measure the document's outcome, if it has one, on the objects of its context."""
    return outcome_of(rows_in_play(document), document.outcome)


def context_with_outcome(document: Document) -> Context:
    """Return the document's context with the outcome's column too, whose scale gains the outcome's own condition."""
    target = document.outcome
    if target is None:
        return context_of(document)
    opened = replace(document, outcome=None, unticked=document.unticked - {target.column})
    if target.kind == RATE:
        opened = offer_condition(opened, Condition(target.column, target.on_cell)) or opened
    return context_of(opened)
