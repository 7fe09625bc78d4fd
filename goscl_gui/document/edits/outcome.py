"""Choosing the outcome."""

from dataclasses import replace

from goscl_gui.analysis.outcomes.outcome import CATEGORIES, MEAN, RATE
from goscl_gui.analysis.outcomes.target import Target, measure
from goscl_gui.analysis.outcomes.typed import column_target, read_target
from goscl_gui.document.document import Document
from goscl_gui.document.edits.visible_concepts import tick


def set_outcome(document: Document, target: Target | None) -> Document:
    """Choose the outcome, or none. Its colour takes the place of any other."""
    if target == document.outcome:
        return document
    style = document.style if target is None else replace(document.style, colour="")
    edited = replace(document, outcome=target, style=style)
    return edited if edited.left_out == document.left_out else tick(edited, edited.unticked)


def with_column_as_outcome(document: Document, column_id: int) -> Document:
    """Choose a whole column. One that can be no outcome raises InputError."""
    column = document.table.by_id.get(column_id)
    if column is None:
        return document
    target = column_target(document.table, column)
    measure(document.table, target)
    return set_outcome(document, target)


def with_other_reading(document: Document) -> Document:
    """Take the outcome's numbers as categories instead of their mean, or back. InputError says if they cannot be."""
    target = document.outcome
    if target is None or target.kind == RATE:
        return document
    other = Target(target.column, CATEGORIES if target.kind == MEAN else MEAN)
    measure(document.table, other)
    return set_outcome(document, other)


def with_typed_outcome(document: Document, text: str) -> Document:
    """Choose the outcome that a text names. `none` takes it away, unless a column is called so."""
    is_none = text in ("", "none") and all(column.name != text for column in document.table.columns)
    return set_outcome(document, None if is_none else read_target(document.table, text))
