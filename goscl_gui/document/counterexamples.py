"""An exploration's counterexamples as rows of the table, and what its rules say of their unknown cells."""

from dataclasses import replace

import numpy as np

from goscl_gui.analysis.exploration.answers import POSTPONED, UNKNOWN, Answer, Counterexample, Statement
from goscl_gui.analysis.exploration.knowledge import Knowledge
from goscl_gui.analysis.exploration.record import ExplorationRecord
from goscl_gui.errors import GosclError
from goscl_gui.model.classical.masks import indices_of
from goscl_gui.model.classical.refit import one_below_other
from goscl_gui.model.context import Context
from goscl_gui.model.encoding import stacked
from goscl_gui.model.table import Table


def answers_in(table: Table, record: ExplorationRecord) -> list[Answer]:
    """Return the answers, with each counterexample as the table now has it. One whose row is gone is left out."""
    wanted = [answer.row for answer in record.answers if isinstance(answer, Counterexample)]
    places = np.flatnonzero(np.isin(table.row_ids, np.array(wanted, np.int32))).tolist()
    place_of_row = {int(table.row_ids[place]): place for place in places}
    answers: list[Answer] = []
    for answer in record.answers:
        if not isinstance(answer, Counterexample):
            answers.append(answer)
        elif answer.row in place_of_row:
            place = place_of_row[answer.row]
            answers.append(answer._replace(name=table.objects[place], cells=_known_cells(table, place)))
    return answers


def _known_cells(table: Table, place: int) -> dict[int, str | None]:
    cells: dict[int, str | None] = {}
    for column in table.attributes:
        cell = column.cell(place)
        if cell == "" or cell not in table.marks_of(column):
            cells[column.id] = cell
        elif cell != UNKNOWN:
            cells[column.id] = None
    return cells


def answers_on_unknown_cells(table: Table, record: ExplorationRecord | None) -> list[Answer]:
    """Return the counterexamples that have unknown cells and, if there are any, the rules that hold."""
    answers = [] if record is None else answers_in(table, record)
    unsure = [each for each in answers if isinstance(each, Counterexample) and len(each.cells) < len(table.attributes)]
    rules = [each for each in answers if isinstance(each, Statement) and each.standing != POSTPONED]
    return [*unsure, *rules] if unsure else []


def with_inferred_cells(context: Context, table: Table, record: ExplorationRecord | None) -> Context:
    """Let the unknown cells in a table's context meet their question's premise, and all that the rules add."""
    answers = answers_on_unknown_cells(table, record)
    if not answers:
        return context
    try:
        knowledge = Knowledge(context, answers)
        examples = knowledge.examples
    except GosclError:
        # The exploration cannot go on, and says why. Until that is mended, nothing is inferred.
        return context
    incidence = knowledge.table.incidence
    inferred = stacked((indices_of(example.certain) for example in examples), incidence.width)
    row_ids = [answer.row for answer in answers if isinstance(answer, Counterexample)]
    order = np.arange(incidence.height)
    for place, row_id in enumerate(row_ids, incidence.height):
        order[table.row_ids == row_id] = place
    return replace(context, vocabulary=knowledge.words, incidence=one_below_other(incidence, inferred).take(order))
