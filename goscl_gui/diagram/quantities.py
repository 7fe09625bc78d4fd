"""What the nodes' colour or size shows: support, or the mean or share of a column among each extent."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.outcomes.offers import commonest_conditions
from goscl_gui.analysis.outcomes.outcome import MEAN, RATE, title_of
from goscl_gui.analysis.outcomes.target import context_alone
from goscl_gui.arrays import Floats
from goscl_gui.diagram.style import SUPPORT
from goscl_gui.errors import InputError
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.cells.numerals import read_all
from goscl_gui.model.context import Context
from goscl_gui.model.scales.condition import CROSSED, CellCondition
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import picked
from goscl_gui.model.vocabulary import Condition, column_reading
from goscl_gui.wording import suggest


class Quantity(NamedTuple):
    """Something to average over each extent."""

    title: str
    values: Floats
    """One for each object; NaN where it is not known."""
    write: Callable[[float], str]


def key_of(column: Column, on_cell: CellCondition | None = None) -> str:
    """Name, for a Style, the mean of a column or the share of objects that meet a condition on it."""
    return json.dumps([column.id, *(on_cell or ())], ensure_ascii=False)


def offers(table: Table, column: Column, most: int) -> dict[str, str]:
    """Return the keys of what a column can show, each with its title: its mean, and its commonest conditions."""
    titles = {}
    if _numbers(table, column) is not None:
        titles[key_of(column)] = title_of(MEAN, column.name)
    for on_cell in commonest_conditions(table, column, most):
        titles[key_of(column, on_cell)] = title_of(RATE, on_cell.phrase(column.name))
    return titles


def quantity_of(table: Table, key: str) -> Quantity | str | None:
    """Return what a key of a Style names. That is nothing if its column or condition is gone."""
    if not key:
        return None
    if key == SUPPORT:
        return SUPPORT
    try:
        column_id, *on_cell = json.loads(key)
        column = table.by_id[column_id]
        if on_cell:
            return share(_alone(table, column), Condition(column_id, CellCondition(*on_cell)))
        return _mean(table, column)
    except (KeyError, TypeError, ValueError):
        return None


def read_key(table: Table, text: str) -> str:
    """Return the key for `support`, a column of numbers, or a condition such as `species=Gentoo`."""
    if text in ("", "none"):
        return ""
    if text == SUPPORT:
        return SUPPORT
    columns = {column.name: column for column in table.columns}
    reading = column_reading(columns, text)
    if reading is None:
        raise InputError(f"“{text}” is neither “support” nor about a column. {suggest(text, list(columns))}")
    column, on_cell = reading
    if on_cell == CROSSED and _numbers(table, column) is not None:
        return key_of(column)
    return key_of(column, _alone(table, column).vocabulary.parse(on_cell.phrase(column.name)).on_cell)


def share(context: Context, condition: Condition) -> Quantity:
    """Return the quantity whose mean is the share of objects that meet a condition."""
    values = np.zeros(len(context.objects))
    values[context.incidence.extent(context.vocabulary.bits([condition]))] = 1
    return Quantity(title_of(RATE, context.vocabulary.phrase(condition)), values, "{:.0%}".format)


def mean(name: str, values: Floats, notation: Notation | None = None) -> Quantity:
    """Return the quantity of a number for each object. Its means are written in `notation`, if that has a spelling."""

    def write(number: float) -> str:
        # A date reads as the column spells it.
        written = notation.write(number) if notation else number
        if isinstance(written, str):
            return written
        is_long_but_readable = 1000 <= abs(number) < 1e12
        return f"{number:,.0f}" if is_long_but_readable else f"{number:.4g}"

    return Quantity(title_of(MEAN, name), values, write)


def _alone(table: Table, column: Column) -> Context:
    """Return the context of one column. One that is ignored is read as categories."""
    return context_alone(table, column if column.scale.is_attribute else replace(column, scale=Nominal()))


def _mean(table: Table, column: Column) -> Quantity | None:
    numbers = _numbers(table, column)
    if numbers is None:
        return None
    return mean(column.name, numbers[column.all_codes(table.height)], column.scale.notation)


def _numbers(table: Table, column: Column) -> Floats | None:
    """Return the number that each of a column's values stands for, if all do."""
    if column.scale.cells_are_crosses:
        return None
    places = column.known_places(table.height, {"", *table.marks_of(column)})
    numbers = np.full(len(column.values), np.nan)
    try:
        numbers[places] = read_all(picked(column.values, places), column.scale.notation or PLAIN)
    except ValueError:
        return None
    return numbers if len(places) else None
