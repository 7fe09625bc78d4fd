"""Cuts that a document's outcome suggests, and the record of cuts that were chosen by it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.outcomes.cuts import OutcomeAlong
from goscl_gui.analysis.outcomes.target import outcome_of
from goscl_gui.document.document import Document
from goscl_gui.document.edits.scales import set_scales
from goscl_gui.model.cells.cuts import Cuts
from goscl_gui.model.cells.numerals import Numbers
from goscl_gui.model.encoding import encode_values
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table
from goscl_gui.model.vocabulary import Condition


class Advice(NamedTuple):
    """The outcome along a column's numbers, and the cuts that it suggests for each direction."""

    along: OutcomeAlong
    cuts: dict[str, Cuts]


def advice_on(document: Document, columns: Sequence[Column], pool: Table, numbers: Numbers) -> Advice | None:
    """Ask the outcome about the pooled numbers of some columns, unless it is one of them."""
    target = document.outcome
    if target is None or len(numbers.values) == 0 or any(column.id == target.column for column in columns):
        return None
    outcome = outcome_of(document.table, target)
    if outcome is None:
        return None
    along = OutcomeAlong.of_column(pool, numbers, replace(outcome, values=np.tile(outcome.values, len(columns))))
    return None if along is None else Advice(along, along.suggested_cuts())


def set_tuned_scales(document: Document, ids: Sequence[int], scale: Scale) -> Document:
    """Give columns a scale whose new cuts were chosen with the outcome in view, and remember which those are."""
    edited = set_scales(document, ids, scale)
    if edited is document:
        return document
    before = set(_conditions(document.table, ids))
    now = _conditions(edited.table, ids)
    earlier = document.question.tuned
    elsewhere = [condition for condition in earlier if condition.column not in ids]
    here = [condition for condition in now if condition not in before or condition in earlier]
    return replace(edited, question=replace(edited.question, tuned=(*elsewhere, *here)))


def _conditions(table: Table, ids: Sequence[int]) -> list[Condition]:
    scales = {id: encode_values(table, table.by_id[id])[0] for id in ids if id in table.by_id}
    return [Condition(id, on_cell) for id, scale in scales.items() for on_cell in scale.conditions]
