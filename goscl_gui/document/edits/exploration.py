"""Attribute exploration on a document, whose table receives the counterexamples."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from weakref import ref

import numpy as np

from goscl_gui.analysis.exploration.answers import UNKNOWN, Counterexample
from goscl_gui.analysis.exploration.question import Question
from goscl_gui.analysis.exploration.record import ExplorationRecord, Shortcut
from goscl_gui.analysis.exploration.state import Exploration
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.views.view import View
from goscl_gui.document.counterexamples import answers_in, answers_on_unknown_cells, example_rows
from goscl_gui.document.document import Document
from goscl_gui.document.edits.cells import spelled_mark, usual_cells
from goscl_gui.document.edits.rows_and_columns import (
    add_rows,
    empty_cell,
    filled,
    remove_rows,
    rename_row,
    with_columns,
)
from goscl_gui.document.shown import context_of, rows_in_play
from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.classical.masks import full_mask, mask_of
from goscl_gui.model.context import Context, with_rows_only
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import places_among

_MOST_TRIED_CELLS = 200
_NO_VALUE = "NA"


def start_exploring(document: Document, from_no_objects: bool = False) -> Document:
    """Begin with no answers. Starting from no objects keeps the rows in the table, but out of play."""
    if from_no_objects:
        document = replace(document.viewing(View()), only=np.empty(0, np.int32))
    return replace(document, exploration=ExplorationRecord())


def stop_exploring(document: Document) -> Document:
    """Forget the answers. The counterexamples stay in the table, with the crosses that were inferred for them."""
    return replace(with_inferred_crosses(document), exploration=None)


def with_inferred_crosses(document: Document) -> Document:
    """Write yes or no in each unknown cell of a column of crosses that the premise or the rules have settled."""
    table = rows_in_play(document)
    answers = answers_on_unknown_cells(table, document.exploration)
    if not answers:
        return document
    context = context_of(document, table)
    words = context.vocabulary
    changed: dict[int, Column] = {}
    for example in (each for each in answers if isinstance(each, Counterexample)):
        checkpoint()
        (place,) = np.flatnonzero(table.row_ids == example.row).tolist()
        rows = np.flatnonzero(document.table.row_ids == example.row).astype(np.int32)
        for m, bits in words.by_attribute(context.incidence.row(place)):
            scale = words.scales[m]
            id = words.ids[m]
            if scale.cells_are_crosses and id not in example.cells:
                column = changed.get(id, document.table.by_id[id])
                mark = "yes" if tuple(bits) == tuple(scale.bits("yes")) else "no"
                changed[id] = filled(column, rows, spelled_mark(document.table, column, mark))
    return with_columns(document, changed)


def exploration_of(document: Document, report: Callable[[float], object] = lambda done: None) -> Exploration:
    """Return the state of a document's exploration, with the counterexamples as the table now has them."""
    record = document.exploration or ExplorationRecord()
    table = document.table
    answers = answers_in(table, record)
    is_example = np.isin(table.row_ids, example_rows(answers))
    others = table.take(np.flatnonzero(~is_example).astype(np.int32)) if is_example.any() else table
    shortcut = record.shortcut
    holds = shortcut is not None and shortcut.table() is table and shortcut.only is document.only
    return Exploration(
        _in_play(document, others), tuple(answers), shortcut.cursor if shortcut and holds else None, report
    )


def _in_play(document: Document, table: Table) -> Context:
    """Return the context of the rows in play. The others still say which categories there are."""
    context = context_of(document, table)
    if document.only is None:
        return context
    return with_rows_only(context, table.places_of(document.only))


def with_exploration(document: Document, before: Exploration, after: Exploration) -> Document:
    """Go from the document's state to another. A new counterexample becomes a row, and one taken back loses its row."""
    gone = set(example_rows(before.answers)) - set(example_rows(after.answers))
    document = replace(remove_rows(document, sorted(gone)), only=document.only)
    answers = []
    for answer in after.answers:
        if isinstance(answer, Counterexample) and answer.row is None:
            document = _with_row(document, answer)
            answer = answer._replace(row=int(document.table.row_ids[-1]))
        answers.append(answer)
    shortcut = Shortcut(after.cursor, ref(document.table), document.only)
    return replace(document, exploration=ExplorationRecord(tuple(answers), shortcut))


def _with_row(document: Document, example: Counterexample) -> Document:
    document = add_rows(document)
    row = int(document.table.row_ids[-1])
    document = rename_row(document, row, example.name)
    table = document.table
    last = np.array([table.height - 1], np.int32)
    changed = {}
    for column in table.attributes:
        cell = example.cells.get(column.id, UNKNOWN)
        if cell is None or (cell == UNKNOWN and column.id not in example.cells):
            changed[column.id] = _with_mark(table, column, last, cell or _NO_VALUE)
        else:
            changed[column.id] = filled(column, last, _as_the_column_writes(table, column, cell))
    return with_columns(document, changed)


def _with_mark(table: Table, column: Column, rows: Indices, mark: str) -> Column:
    """Write a mark of a missing cell, which the column learns if it has to."""
    marks = table.marks_of(column)
    if mark not in marks:
        if places_among(column.values, [mark]):
            raise InputError(f"“{mark}” is a value of “{column.name}”, so it cannot mark a gap. Fill in that cell.")
        column = replace(column, missing=marks | {mark})
    return filled(column, rows, mark)


def _as_the_column_writes(table: Table, column: Column, cell: str) -> str:
    if cell == "":
        return cell if cell in table.marks_of(column) else empty_cell(table, column)
    return spelled_mark(table, column, cell) if column.scale.cells_are_crosses else cell


def offered_cells(column: Column) -> list[str]:
    """List the cells that a counterexample is likely to have in a column."""
    if column.scale.cells_are_crosses:
        return ["yes", "no"]
    return [cell for cell in usual_cells(column) if cell != UNKNOWN]


def first_cells(document: Document, question: Question) -> Mapping[str, str]:
    """Fill in a counterexample from the premise: each attribute gets the least cell that meets it, or is unknown."""
    words = question.knowledge.words
    table = document.table
    cells = {}
    for name, id, scale, offset in zip(words.attributes, words.ids, words.scales, words.offsets, strict=False):
        needed = question.bits.premise >> offset & full_mask(scale.size)
        column = table.by_id[id]
        bounds = [str(condition.operand) for condition in scale.conditions if condition.operand != ""]
        tried = [*offered_cells(column), *bounds, *column.values[:_MOST_TRIED_CELLS]] if needed else []
        usable = (cell for cell in tried if cell not in table.marks_of(column) and scale.fault(cell) is None)
        fitting = [cell for cell in usable if not needed & ~mask_of(scale.bits(cell))]
        cells[name] = min(fitting, key=lambda cell: len(scale.bits(cell)), default=UNKNOWN)
    return cells
