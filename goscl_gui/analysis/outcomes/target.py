"""Which column or condition is the outcome, and its values, which come from the cells and not from the scale."""

import operator
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from goscl_gui.analysis.outcomes.outcome import CATEGORIES, MEAN, RATE, Kind, Outcome
from goscl_gui.arrays import Flags, Floats
from goscl_gui.errors import InputError
from goscl_gui.model.cells.letter_case import case_is_noise
from goscl_gui.model.cells.marks import BLANKS, CROSSES, are_crosses
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import guess_numbers, read_all
from goscl_gui.model.context import Context
from goscl_gui.model.scales.condition import CROSSED, KNOWN, NOT_CROSSED, CellCondition, spelling
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import picked
from goscl_gui.model.vocabulary import Condition

MOST_CATEGORIES = 100
COMPARISONS = {"=": operator.eq, ">=": operator.ge, "<=": operator.le, "<": operator.lt, ">": operator.gt}
"""The relations that a number can be asked about, whatever cuts its column has."""


@dataclass(frozen=True)
class Target:
    """The choice of an outcome, as a document keeps it. It keeps its meaning through edits of cells and scales."""

    column: int
    """The column's id."""
    kind: Kind
    on_cell: CellCondition = CROSSED
    """The condition of a rate."""
    scale: Scale | None = None
    """The scale that gave the condition its meaning, if the cells alone do not: an order of words, say."""

    def name(self, table: Table) -> str:
        """Word the outcome: its condition, or else the name of its column."""
        return self.on_cell.phrase(table.by_id[self.column].name)


class Cells:
    """The distinct cells of a column that are not missing."""

    def __init__(self, table: Table, column: Column) -> None:
        self.table = table
        self.column = column
        self.places = column.known_places(table.height, {"", *table.marks_of(column)})
        self.values: Sequence[str] = picked(column.values, self.places)

    @property
    def are_crosses(self) -> bool:
        """Whether the cells say yes or no."""
        return self.column.scale.cells_are_crosses or are_crosses(self.values)

    def numbers(self) -> tuple[Floats, Notation] | None:
        """Read the cells as numbers or dates, if all are."""
        notation = self.column.scale.notation
        if notation is None:
            guessed = guess_numbers(self.table.known_cells(self.column))
            if guessed is None:
                return None
            notation = guessed.notation
        try:
            return read_all(self.values, notation), notation
        except ValueError:
            return None

    def by_row(self, of_cells: Any, of_blank: float = np.nan) -> Floats:
        """Give each row the number of its cell: `of_blank` for an empty cell, and NaN for any other missing one."""
        numbers = np.full(len(self.column.values), np.nan)
        if not np.isnan(of_blank):
            numbers[[cell == "" for cell in self.column.values]] = of_blank
        numbers[self.places] = of_cells
        return numbers[self.column.all_codes(self.table.height)]


def measure(table: Table, target: Target) -> Outcome:
    """Work out the outcome of every row. Cells that do not suit it raise InputError."""
    cells = Cells(table, table.by_id[target.column])
    name = target.name(table)
    if target.kind == CATEGORIES:
        return _categories(cells)
    if target.kind == RATE:
        return Outcome(name, RATE, _met(cells, target), claim=_claim(cells.column.name, target.on_cell))
    read = cells.numbers()
    if read is None:
        raise InputError(f"“{name}” has no mean, since not all of its cells are numbers.")
    numbers, notation = read
    return Outcome(name, MEAN, cells.by_row(numbers), notation=notation)


def _claim(column: str, on_cell: CellCondition) -> str:
    """Word a condition as a clause.

    >>> _claim("left", CROSSED), _claim("class", CellCondition("=", "p")), _claim("age", CellCondition(">=", 40))
    ('left is true', 'class is p', 'age ≥ 40')
    """
    state = {"": "true", "not": "false", "known": "known", "=": on_cell.operand}.get(on_cell.relation)
    return on_cell.phrase(column) if state is None else f"{column} is {state}"


def outcome_of(table: Table, target: Target | None) -> Outcome | None:
    """Measure a document's outcome, if it has one that its table still allows."""
    if target is None or target.column not in table.by_id:
        return None
    try:
        return measure(table, target)
    except InputError:
        return None


def met_by_cells(cells: Cells, on_cell: CellCondition) -> Floats | None:
    """Say of each row whether it meets a condition, if that takes no scale."""
    if on_cell == KNOWN:
        return np.isfinite(cells.by_row(1)).astype(np.float64)
    answer = str(on_cell.operand).casefold()
    asks_yes = on_cell == CROSSED or (on_cell.relation == "=" and answer in CROSSES)
    asks_no = on_cell == NOT_CROSSED or (on_cell.relation == "=" and answer in BLANKS)
    if (asks_yes or asks_no) and cells.are_crosses:
        says_yes = np.array([cell.strip().casefold() in CROSSES for cell in cells.values], np.bool_)
        # Where no cell spells out a no, the empty ones are it.
        crossed = cells.by_row(says_yes, of_blank=0 if says_yes.all() else np.nan)
        return crossed if asks_yes else 1 - crossed
    if on_cell.relation in (*COMPARISONS, "between") and (read := cells.numbers()) is not None:
        numbers, notation = read
        with suppress(ValueError):
            bounds = [(sign, notation.read_condition(str(bound))) for sign, bound in on_cell.bounds()]
            return cells.by_row(np.all([COMPARISONS[sign](numbers, bound) for sign, bound in bounds], axis=0))
    if on_cell.relation == "=":
        return cells.by_row(_equal(cells.values, str(on_cell.operand)))
    return None


def context_alone(table: Table, column: Column) -> Context:
    """Return the context of one column."""
    return Context.from_table(replace(table, columns=(column,)))


def _equal(values: Sequence[str], wanted: str) -> Flags:
    """Flag the cells that spell a category. Letter case counts only where it tells categories apart."""
    is_exact = np.array([cell.strip() == wanted for cell in values], np.bool_)
    if is_exact.any() and not case_is_noise(values):
        return is_exact
    return np.array([spelling(cell) == spelling(wanted) for cell in values], np.bool_)


def _met(cells: Cells, target: Target) -> Floats:
    """Give each row 1 if it meets the target's condition, 0 if not, and NaN if its cell is missing."""
    is_told_by_cells = target.scale is None or target.scale.reads_numbers
    if is_told_by_cells and (met := met_by_cells(cells, target.on_cell)) is not None:
        return met
    for scale in (cells.column.scale, target.scale or cells.column.scale):
        with suppress(InputError, KeyError):
            context = context_alone(cells.table, replace(cells.column, scale=scale))
            bits = context.vocabulary.bits([Condition(target.column, target.on_cell)])
            met = cells.by_row(0)
            met[context.incidence.extent(bits)] = 1
            return met
    raise InputError(f"The cells of “{cells.column.name}” do not say whether “{target.name(cells.table)}” holds.")


def _categories(cells: Cells) -> Outcome:
    name = cells.column.name
    if len(cells.values) > MOST_CATEGORIES:
        raise InputError(
            f"“{name}” has {len(cells.values):,} different values, and an outcome can have {MOST_CATEGORIES}. "
            f"Choose one of them, as in “{name} = {cells.values[0]}”."
        )
    counts = cells.column.counts(cells.table.height)[cells.places]
    ignores_case = case_is_noise(cells.values)
    keys = [cell.strip().casefold() if ignores_case else cell.strip() for cell in cells.values]
    totals: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for i in np.argsort(-counts, kind="stable").tolist():
        totals[keys[i]] = totals.get(keys[i], 0) + int(counts[i])
        spellings.setdefault(keys[i], cells.values[i].strip())
    order = sorted(totals, key=lambda key: (-totals[key], key))
    values = cells.by_row([order.index(key) for key in keys])
    return Outcome(name, CATEGORIES, values, tuple(spellings[key] for key in order))
