"""What a table is like as a whole, which decides whether its columns get conditions in both directions."""

from collections.abc import Iterable

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.model.cells.cuts import FEW_NUMBERS
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.cells.numerals import Numbers, read_numbers
from goscl_gui.model.inference.guess_scale import Finding, Outlook, are_degrees, examine, guess, guess_from
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table

SIDES = ("auto", "one", "both")
MOST_DEGREE_MARKS = 5_000_000
"""A table whose rows would meet more conditions than this, at each of its degrees, starts with α-cuts."""
_SAMPLED_VALUES = 1000


Examined = dict[Column, tuple[KnownCells, Finding]]


def outlook_of(
    table: Table,
    columns: Iterable[Column],
    sides: str | None = None,
    habit: Notation = PLAIN,
    examined: Examined | None = None,
) -> Outlook:
    """Judge some columns by their cells. `sides` is one of `SIDES`.

    "auto" is "one" for a table as the papers have them: of nothing but yes/no columns, degrees and small numbers.
    What is found out about whole columns is put into `examined`, so that guessing need not read them again.
    """
    if sides not in (None, *SIDES):
        raise InputError(f"sides is “{sides}”, but must be auto, one or both.")
    if sides == "both":
        return Outlook("both")
    has_many_numbers = False
    has_others_than_degrees = False
    degrees = 0
    for column in columns:
        checkpoint()
        if column.scale.is_classical or are_crosses(column.values):
            continue
        cells = table.known_cells(column)
        is_whole = len(cells.values) <= _SAMPLED_VALUES
        sample = cells if is_whole else KnownCells(cells.values[:_SAMPLED_VALUES], cells.counts[:_SAMPLED_VALUES])
        finding = examine(column.name, sample, habit)
        if is_whole and examined is not None:
            examined[column] = (cells, finding)
        if not isinstance(finding, Numbers):
            scale = guess_from(finding, sample, habit).scale
            if not scale.is_attribute or scale.cells_are_crosses:
                continue
        if not isinstance(finding, Numbers) or finding.notation.dates:
            return Outlook("one" if sides == "one" else "both")
        numbers = finding if is_whole else read_numbers(cells, finding.notation)
        degrees += len(numbers.values)
        has_many_numbers |= len(numbers.values) > FEW_NUMBERS
        has_others_than_degrees = has_others_than_degrees or not are_degrees(cells, numbers)
        if has_many_numbers and has_others_than_degrees:
            return Outlook("one" if sides == "one" else "both")
    if has_others_than_degrees:
        return Outlook("one")
    return Outlook("one", degrees=degrees > 0, alpha_cuts=is_too_fine(degrees, table.height))


def is_too_fine(degrees: int, height: int) -> bool:
    """Tell whether a cut at each of so many degrees, in all columns, is too much. A row reaches half of them."""
    return degrees * height // 2 > MOST_DEGREE_MARKS


def guess_scale(table: Table, column: Column, outlook: Outlook | None = None) -> Scale:
    """Guess a column's scale from the cells of its table alone."""
    return guess(column.name, table.known_cells(column), PLAIN, outlook or outlook_of(table, table.columns)).scale
