"""An exploration's counterexamples as rows of the table, and what its rules say of their unknown cells."""

from collections.abc import Iterable

import numpy as np

from goscl_gui.analysis.exploration.answers import POSTPONED, UNKNOWN, Answer, Counterexample, Statement
from goscl_gui.analysis.exploration.knowledge import Knowledge
from goscl_gui.analysis.exploration.record import ExplorationRecord
from goscl_gui.errors import GosclError
from goscl_gui.model.classical.masks import indices_of
from goscl_gui.model.classical.refit import one_below_other
from goscl_gui.model.context import Context, with_rows_only
from goscl_gui.model.encoding import stacked
from goscl_gui.model.table import Table


def example_rows(answers: Iterable[Answer]) -> list[int]:
    """Return the ids of the rows that these answers' counterexamples have become."""
    return [each.row for each in answers if isinstance(each, Counterexample) and each.row is not None]


def answers_in(table: Table, record: ExplorationRecord) -> list[Answer]:
    """Return the answers, with each counterexample as the table now has it. One whose row is gone is left out."""
    places = table.places_of(example_rows(record.answers)).tolist()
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


def context_with_inferred_cells(table: Table, whole: Table, record: ExplorationRecord) -> Context:
    """Encode a table whose unknown cells meet their question's premise, and all that the rules add.

    `table` holds some of the rows of `whole`. The scales are fitted as in the exploration: the rows that are set aside
    say which categories there are, and an unknown cell does not count as a missing one.
    """
    answers = answers_on_unknown_cells(table, record)
    if not answers:
        return Context.from_table(table)
    unsure_ids = example_rows(answers)
    sure = whole.take(np.flatnonzero(~np.isin(whole.row_ids, unsure_ids)).astype(np.int32))
    in_play = sure.places_of(table.row_ids)
    try:
        knowledge = Knowledge(with_rows_only(Context.from_table(sure), in_play), answers)
        examples = knowledge.examples
    except GosclError:
        # The exploration cannot go on, and says why. Until that is mended, nothing is inferred.
        return Context.from_table(table)
    incidence = knowledge.table.incidence
    inferred = stacked((indices_of(example.certain) for example in examples), incidence.width)
    # The inferred rows are put below the others, and then each goes back to its place in the table.
    order = np.empty(table.height, np.int32)
    order[~np.isin(table.row_ids, unsure_ids)] = np.arange(incidence.height)
    for place, row_id in enumerate(unsure_ids, incidence.height):
        order[table.row_ids == row_id] = place
    return Context(table.objects, knowledge.words, one_below_other(incidence, inferred).take(order), table)
