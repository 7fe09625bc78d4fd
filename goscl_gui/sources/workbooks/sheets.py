"""Choosing a workbook's sheet, and giving its cells as text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from goscl_gui.errors import InputError
from goscl_gui.model.inference.raw_columns import cell_text
from goscl_gui.sources.source import Layout, Source
from goscl_gui.sources.spreadsheet.coded_columns import stripped
from goscl_gui.sources.spreadsheet.grid import Grid, Row
from goscl_gui.wording import suggest

_CELLS_BETWEEN_REPORTS = 20_000
_SHOWN_DIGITS = 15
"""A spreadsheet shows so many, and so 0.1 + 0.2 is 0.3 there."""

Span = tuple[tuple[int, int], tuple[int, int]]
"""The row and column, from 0, of the first and the last of some merged cells."""


class Sheet(NamedTuple):
    """A sheet, as the library that reads its format has loaded it."""

    name: str
    height: int
    width: int
    rows: Iterable[list[Any]]
    """From the sheet's first row on, and from `first_column` on."""
    first_column: int
    merged: Sequence[Span]
    notes: tuple[str, ...] = ()


def sheet_grid(source: Source, names: list[str], visible: list[str], load: Callable[[str], Sheet]) -> Grid:
    """Return the rows of the sheet that is asked for, or else of the first visible one that holds a table."""
    wanted = source.options.sheet
    candidates = visible or names if wanted is None else [_sheet_named(str(wanted), names)]
    sheet = _first_table(map(load, candidates))
    if sheet is None:
        raise InputError(f"{'every sheet' if wanted is None else f'sheet “{wanted}”'} is empty. Choose another.")
    notes = sheet.notes
    if wanted is None and len(visible) > 1:
        notes = (f"Of the {len(visible)} sheets, “{sheet.name}” is read.", *notes)
    rows = _filled_down(_rows(sheet, source), sheet)
    return Grid(rows, stripped, Layout(sheet=sheet.name, sheets=tuple(names)), notes, typed=True)


def shown_text(value: Any) -> str:
    """Spell the value of a sheet's cell."""
    if isinstance(value, float):
        return cell_text(value if value.is_integer() else float(f"{value:.{_SHOWN_DIGITS}g}"))
    return cell_text(value.total_seconds() if isinstance(value, timedelta) else value)


def _first_table(sheets: Iterator[Sheet]) -> Sheet | None:
    """Return the first sheet of several rows and columns, which a page of remarks is not; or else any with cells."""
    small = None
    for sheet in sheets:
        if sheet.height > 1 and sheet.width > 1:
            return sheet
        if small is None and sheet.height > 0 and sheet.width > 0:
            small = sheet
    return small


def _sheet_named(wanted: str, names: list[str]) -> str:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    if wanted not in names and wanted not in numbered:
        raise InputError(f"there is no sheet “{wanted}”. {suggest(wanted, names)}")
    return wanted if wanted in names else numbered[wanted]


def _rows(sheet: Sheet, source: Source) -> Iterator[Row]:
    """Yield the rows as text. This reports the second half of the progress."""
    step = 1 + _CELLS_BETWEEN_REPORTS // sheet.width
    for number, row in enumerate(sheet.rows, 1):
        if number % step == 0:
            source.report((1 + min(number / sheet.height, 1)) / 2)
        yield number, [cell if type(cell) is str else shown_text(cell) for cell in row]


def _filled_down(rows: Iterator[Row], sheet: Sheet) -> Iterator[Row]:
    """Repeat the value of cells that are merged down one column, in each of their rows that is not empty."""
    beginning: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, right) in sheet.merged:
        if left == right >= sheet.first_column:
            beginning.setdefault(top + 1, []).append((left - sheet.first_column, bottom + 1))
    running: dict[int, tuple[str, int]] = {}
    for number, cells in rows:
        running = {m: (cell, last) for m, (cell, last) in running.items() if number <= last}
        if running and any(cells):
            for m, (cell, _) in running.items():
                cells[m] = cell
        running |= {m: (cells[m], last) for m, last in beginning.get(number, ()) if m < len(cells)}
        yield number, cells
