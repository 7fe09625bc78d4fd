"""Finding the table in rows of cells, as CSV files and spreadsheets hold them: its title, header and columns."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.inference.doubt import Caution, RemediableError
from goscl_gui.model.limits import check_shape
from goscl_gui.model.table import Table
from goscl_gui.sources.shapes.signs import AS_BASKETS, JUDGED_ROWS, shape_doubt
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.spreadsheet.coded_columns import ColumnCoder, empty_rows
from goscl_gui.sources.spreadsheet.grid import Body, Grid, Row
from goscl_gui.sources.spreadsheet.headers import find_heading
from goscl_gui.sources.spreadsheet.summary_rows import footer_note, is_footer, summary_rows
from goscl_gui.sources.spreadsheet.tidy import merge_spellings, without_last, without_rows
from goscl_gui.wording import counted, listing

_HEAD_CELLS = 50_000
_CELLS_PER_ROW = 20
"""What a row costs beside its cells, so that a narrow table's head does not get too long."""
_MOST_COLUMNS_OF_BLOCKS = 1000
"""pyarrow spends more on each column of a block than a few cells are worth."""
_RULED_ROWS = 9
"""The first rows, among which a rule may stand."""
_LISTED = 5
_RULE = re.compile(r"\|?+(?: *+(?::-++|-++(?=:)|-{3,}+):?+ *+\|?+){2,}+")
"""The line under the header of a Markdown table."""


def read_grid(grid: Grid, source: Source) -> Cells:
    """Read the table in these rows."""
    options = source.options
    head = _take_head(grid.rows)
    filled = list(grid._replace(rows=iter(head)).filled_rows())
    if not filled:
        raise InputError("there is no table in it. It needs a row of column names, and then a row for each object.")
    numbers = [number for number, _ in filled]
    first_rows = [cells for _, cells in filled]
    titles, header_rows, names, notes = find_heading(first_rows, options)
    start = numbers[titles + header_rows - 1] + 1 if header_rows else numbers[titles]
    header = names if header_rows else None
    checkpoint()
    coder, rest = _body(grid, head, len(names), header)
    body = chain(((number, cells) for number, cells in head if number >= start), rest)
    verbatim = bool(options.verbatim)
    notes += _collect(body, coder, header, verbatim)
    columns = tuple(coder.columns(names, grid.clean, source))
    if not verbatim:
        columns, merges = merge_spellings(columns, coder.height)
        notes += merges
    table, corner = _trim(Table(np.arange(coder.height, dtype=np.int32), columns), notes, header_rows > 0)
    table = without_last(table, options.skip_last or 0)
    skipped, remarks = ([], []) if verbatim else summary_rows(table, grid.habit)
    checkpoint()
    if options.leaves_shape_open and (doubt := shape_doubt(first_rows[titles : titles + JUDGED_ROWS])):
        remarks.append(doubt)
    checkpoint()
    return Cells(
        without_rows(table, skipped),
        (*grid.notes, *notes, *remarks),
        replace(grid.layout, header=header_rows > 0, skip=titles),
        find_names=True,
        corner=corner,
        habit=grid.habit,
        typed=grid.typed,
    )


def _take_head(rows: Iterator[Row]) -> list[Row]:
    head: list[Row] = []
    cells = 0
    for row in rows:
        check_shape(0, len(row[1]))
        if 0 < len(head) < _RULED_ROWS and len(row[1]) > 1 and _RULE.fullmatch("|".join(row[1])):
            continue
        if any(row[1]) or head:
            head.append(row)
        if any(row[1]):
            cells += len(row[1]) + _CELLS_PER_ROW
        if cells > _HEAD_CELLS and len(head) > 5:
            break
    return head


def _body(grid: Grid, head: list[Row], width: int, header: list[str] | None) -> Body:
    suits_blocks = width <= _MOST_COLUMNS_OF_BLOCKS and len(head) >= _RULED_ROWS
    quick = grid.long_body(head, width, header) if grid.long_body and suits_blocks else None
    return quick or Body(ColumnCoder(width), grid.rows)


def _collect(rows: Iterator[Row], coder: ColumnCoder, header: list[str] | None, verbatim: bool) -> list[str]:
    width = coder.width
    add = coder.add
    needed = max((m + 1 for m, name in enumerate(header) if name), default=1) if header else width
    # Rows that may be a footer wait here, until an ordinary row shows that the table goes on.
    waiting: list[Row] = []
    gap = False
    repeats = 0
    unbroken = True

    def admit(number: int, cells: list[str]) -> None:
        if len(cells) < needed or any(map(str.strip, cells[width:])):
            if not any(map(str.strip, cells)):
                return
            raise RemediableError(
                f"line {number}: expected {counted(width, 'cell')} as in the {'header' if header else 'first row'}, "
                f"found {len(cells)}. If each line lists the items of one object, give the format baskets. In a "
                "table, add the missing cells, or put quotes around cells that hold the separator.",
                AS_BASKETS,
            )
        add((cells + [""] * width)[:width])

    for number, cells in rows:
        if len(cells) == width and not gap and cells != header and (cells[0] or any(cells)):
            add(cells)
        elif not any(map(str.strip, cells)):
            gap = True
            if len(cells) >= width > 1:
                waiting.append((number, cells))
        elif cells == header and not are_crosses(cells[1:]) and not cells[-1].isdigit():
            repeats += 1
        elif (
            not verbatim
            and (gap or len(cells) == 1 < width)
            and coder.height
            and is_footer(cells, unbroken and width > 1)
        ):
            gap = True
            waiting.append((number, cells))
        else:
            for row in (*waiting, (number, cells)):
                admit(*row)
            unbroken = unbroken and not (gap and coder.height > 1)
            waiting = []
            gap = False
    footer = [next(filter(None, cells)).strip() for _, cells in waiting if any(map(str.strip, cells))]
    for row in () if footer else waiting:
        admit(*row)
    notes: list[str] = [footer_note(footer[0])] if footer else []
    if repeats:
        notes.append(Caution(f"The header is repeated further down, and skipped {counted(repeats, 'time')}."))
    return notes


def _trim(table: Table, notes: list[str], has_header: bool) -> tuple[Table, bool]:
    """Drop empty rows and nameless empty columns, and name the other nameless ones. Also tell if the first was such."""
    columns = [column for column in table.columns if column.name or any(column.values)]
    if table.height == 0 and table.columns and not table.columns[0].name:
        columns.insert(0, table.columns[0])
    corner = has_header and len(columns) > 1 and not columns[0].name
    repeated = [name for name, times in Counter(column.name for column in columns).items() if name and times > 1]
    if repeated:
        notes.append(f"Columns of one name stay apart: {listing([f'“{name}”' for name in repeated], _LISTED)}.")
    for m, column in enumerate(columns):
        checkpoint()
        if column.id != m or not column.name:
            columns[m] = replace(column, id=m, name=column.name or f"column {m + 1}")
    table = replace(table, columns=tuple(columns))
    # In a table of nothing but crosses and gaps, an empty row is an object that has no attribute.
    if corner or not all(set(column.values[:9]) <= {"", "X", "x"} for column in columns):
        table = without_rows(table, np.flatnonzero(empty_rows(table)))
    return table, corner
