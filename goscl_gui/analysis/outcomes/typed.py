"""Reading an outcome as people type it or pass it: a column, a condition, or a number for each object."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from goscl_gui.analysis.outcomes.outcome import CATEGORIES, MEAN, RATE, Kind, Outcome
from goscl_gui.analysis.outcomes.target import MOST_CATEGORIES, Cells, Target, context_alone, measure, met_by_cells
from goscl_gui.errors import InputError
from goscl_gui.model.cells.cuts import FEW_NUMBERS
from goscl_gui.model.context import Context
from goscl_gui.model.scales.condition import CROSSED, CellCondition, readings
from goscl_gui.model.table import Column, Table
from goscl_gui.model.vocabulary import column_reading
from goscl_gui.wording import listing, suggest

_MOST_OFFERED = 12
_ENDINGS: dict[str, Kind] = {" as categories": CATEGORIES, " as numbers": MEAN}
_NAME_OF_CODES = re.compile(r"(^|[\W_])(type|kind|class|category|cluster|label|species|code)$", re.IGNORECASE)


def read_target(table: Table, text: str) -> Target:
    """Read a column's name, such as `Fare` or `species`, or a condition, such as `class=p` or `Age < 18`.

    After a name, `as categories` or `as numbers` overrules what `column_target` makes of the column.
    """
    text = text.strip()
    columns = table.labelled_columns()
    reading = column_reading(columns, text)
    for ending, kind in _ENDINGS.items():
        name = text.removesuffix(ending)
        if reading is None and name in columns:
            target = Target(columns[name].id, kind)
            measure(table, target)
            return target
    if reading is None:
        found = readings(text)
        name = found[min(1, len(found) - 1)].attribute
        raise InputError(f"There is no column “{name}”. {suggest(name, list(columns))}")
    column, on_cell = reading
    target = column_target(table, column) if on_cell == CROSSED else _rate_target(table, column, on_cell)
    measure(table, target)
    return target


def column_target(table: Table, column: Column) -> Target:
    """Return what a column means as an outcome: the rate of its yes, the mean of its numbers, or its categories."""
    cells = Cells(table, column)
    if cells.are_crosses:
        return Target(column.id, RATE)
    are_few = len(cells.values) <= FEW_NUMBERS
    are_codes = are_few and _NAME_OF_CODES.search(column.name) and all(cell.isdecimal() for cell in cells.values)
    if (are_few and column.scale.values_come_from_cells) or are_codes or cells.numbers() is None:
        return Target(column.id, CATEGORIES)
    return Target(column.id, MEAN)


def other_reading(table: Table, target: Target) -> Target | None:
    """Return a column of numbers as categories if it was taken for its mean, and the other way round, if it allows."""
    cells = Cells(table, table.by_id[target.column])
    if target.kind == MEAN and len(cells.values) <= MOST_CATEGORIES:
        return Target(target.column, CATEGORIES)
    if target.kind == CATEGORIES and cells.numbers() is not None:
        return Target(target.column, MEAN)
    return None


def set_aside(context: Context, what: Any) -> tuple[Context, Outcome]:
    """Read the Python API's `outcome`. Return it with the context less its column, which would only explain itself."""
    if not isinstance(what, str):
        return context, outcome_of_numbers(what, len(context.objects))
    table = context.table
    if table is None:
        raise InputError("A context that was made from a matrix takes a number for each object as its outcome.")
    target = read_target(table, what)
    if target.column in context.vocabulary.place_of_id:
        others = tuple(column for column in table.columns if column.id != target.column)
        context = Context.from_table(replace(table, columns=others))
    return context, measure(table, target)


def outcome_of_numbers(numbers: Any, objects: int) -> Outcome:
    """Make an outcome of a sequence with a number for each object. Booleans have a rate."""
    try:
        values = np.array(numbers, np.float64).reshape(objects)
    except (TypeError, ValueError):
        raise InputError(f"Give a column, a condition, or a number for each of {objects:,} objects.") from None
    # A pandas Series has a name, which titles the legend.
    name = str(getattr(numbers, "name", None) or "outcome")
    kind = RATE if np.asarray(numbers).dtype == np.bool_ else MEAN
    return Outcome(name, kind, np.where(np.isfinite(values), values, np.nan))


def _rate_target(table: Table, column: Column, on_cell: CellCondition) -> Target:
    cells = Cells(table, column)
    met = met_by_cells(cells, on_cell)
    if met is None:
        if not column.scale.is_attribute:
            raise InputError(f"“{column.name}” is ignored and holds no numbers. Ask for one of its values with “=”.")
        vocabulary = context_alone(table, column).vocabulary
        typed = Target(column.id, RATE, on_cell).name(table)
        return Target(column.id, RATE, vocabulary.parse(typed).on_cell, column.scale)
    if on_cell.relation == "=" and not cells.are_crosses and not np.any(met == 1):
        values = listing(cells.values, _MOST_OFFERED)
        raise InputError(f"No cell of “{column.name}” is “{on_cell.operand}”. Its values are: {values}.")
    return Target(column.id, RATE, on_cell)
