"""Finding the table in rows of cells, as CSV files and spreadsheets hold them: its title, header and columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from math import isclose
from operator import mul

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.model.limits import check_shape
from goscl_gui.model.marks import are_crosses
from goscl_gui.model.numerals import can_read, column_numbers
from goscl_gui.model.table import Table
from goscl_gui.model.vocabulary import listing
from goscl_gui.sources.coding import ColumnCoder, empty_rows
from goscl_gui.sources.headers import count_titles, is_header, is_units
from goscl_gui.sources.source import Cells, Layout, Source

_HEAD_CELLS = 50_000
_RULE = re.compile(r"\|?+(?: *+(?::-++|-++(?=:)|-{3,}+):?+ *+\|?+){2,}+")
"""The line under the header of a Markdown table."""
_TOTAL = re.compile(r"(?i)(?:grand )?totals?:?|sum:?")
_FOOTER = re.compile(
    r"(?i)(?:(?:grand |sub)?totals?|sum)\s*:?$|(?:sources?|notes?)\s*:|(?:generated|exported) |[*#©]|```"
)

Row = tuple[int, list[str]]
"""A row's number in the file, and its cells."""


def read_grid(rows: Iterable[Row], source: Source, clean: Callable[[str], str]) -> Cells:
    """Read the table in these rows. `clean` takes from a cell what is not part of it."""
    rows, options = iter(rows), source.options
    head = _take_head(rows)
    filled = [(number, cells) for number, raw in head if any(cells := [clean(cell) for cell in raw])]
    if not filled:
        raise InputError("there is no table in it. It needs a row of column names, and then a row for each object.")
    sample = [cells for _, cells in filled]
    skip = count_titles(sample) if options.skip is None else options.skip
    if not 0 <= skip < len(sample):
        raise InputError(f"skipping {skip} rows leaves no table. Skip fewer.")
    notes = [f"The title “{next(filter(None, sample[0]))[:60]}” above the table is skipped."] if skip else []
    (first_number, first), sample = filled[skip], sample[skip + 1 :]
    # R writes no cell above the row names.
    longer = len(sample) > 1 and all(len(cells) == len(first) + 1 for cells in sample) and any(c[-1] for c in sample)
    if longer and len(names := {cells[0] for cells in sample}) == len(sample) and not are_crosses(names):
        first = ["", *first]
    header = is_header(first, sample) if options.header is None else options.header
    if not header and options.header is None:
        notes.append("The first row looks like data, so the columns are numbered.")
    if header and sample and is_units(sample[0], sample[1:]):
        notes.append(f"The row of units under the header is skipped ({listing([*filter(None, sample[0])], 5)}).")
        first_number = filled[skip + 1][0]
    body = chain((row for row in head if row[0] >= first_number + header), rows)
    coder = ColumnCoder(len(first))
    notes += _collect(body, coder, first if header else None)
    columns = list(coder.columns(first if header else [""] * len(first), clean, source))
    return _trim(Table(np.arange(coder.height, dtype=np.int32), tuple(columns)), notes, Layout(header, skip))


def _take_head(rows: Iterator[Row]) -> list[Row]:
    head: list[Row] = []
    cells = 0
    for row in rows:
        check_shape(0, len(row[1]))
        if 0 < len(head) < 9 and len(row[1]) > 1 and _RULE.fullmatch("|".join(row[1])):
            continue
        if any(row[1]) or head:
            head.append(row)
            cells += any(row[1]) * (len(row[1]) + 20)
        if cells > _HEAD_CELLS and len(head) > 5:
            break
    return head


def _collect(rows: Iterator[Row], coder: ColumnCoder, header: list[str] | None) -> list[str]:
    width, add = coder.width, coder.add
    needed = max((m + 1 for m, name in enumerate(header) if name), default=1) if header else width
    # Rows that may be a footer wait here, until an ordinary row shows that the table goes on.
    waiting: list[Row] = []
    gap, repeats = False, 0

    def admit(number: int, cells: list[str]) -> None:
        if len(cells) < needed or any(map(str.strip, cells[width:])):
            if not any(map(str.strip, cells)):
                return
            raise InputError(
                f"line {number}: expected {width} cells as in the {'header' if header else 'first row'}, found "
                f"{len(cells)}. Add the missing cells, or put quotes around cells that hold the separator."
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
        elif (gap or len(cells) == 1 < width) and coder.height and _FOOTER.match(next(filter(None, cells)).strip()):
            gap = True
            waiting.append((number, cells))
        else:
            for row in (*waiting, (number, cells)):
                admit(*row)
            waiting, gap = [], False
    footer = [next(filter(None, cells)).strip() for _, cells in waiting if any(map(str.strip, cells))]
    for row in () if footer else waiting:
        admit(*row)
    notes = [f"The footer “{footer[0][:60]}” below the table is skipped."] if footer else []
    return notes + [f"The header is repeated further down, and skipped {repeats:,} times."] * bool(repeats)


def _ends_in_total(table: Table) -> bool:
    """Tell a row of totals from an object called Total, by whether it adds up."""
    last = [column.cell(table.height - 1) for column in table.columns[:50]]
    if not _TOTAL.fullmatch(next(filter(None, last), "")):
        return False
    for column, cell in zip(table.columns, last, strict=False):
        values, counts, notation = column_numbers(table, column)
        if can_read(notation, cell) and abs(total := notation.read(cell)) > 1:
            others = sum(map(mul, values.tolist(), counts.tolist())) - total
            crosses = sum(
                n for value, n in zip(column.values, column.counts(table.height), strict=True) if value in ("X", "x")
            )
            if isclose(others + crosses, total, rel_tol=1e-3):
                return True
    return False


def _trim(table: Table, notes: list[str], layout: Layout) -> Cells:
    """Drop empty rows and nameless empty columns, and name the other nameless columns."""
    columns = [column for column in table.columns if column.name or any(column.values)]
    if table.height == 0 and table.columns and not table.columns[0].name:
        columns.insert(0, table.columns[0])
    corner = layout.header and len(columns) > 1 and not columns[0].name
    repeated = [name for name, times in Counter(column.name for column in columns).items() if name and times > 1]
    if repeated:
        notes.append(f"Columns of one name stay apart: {listing([f'“{name}”' for name in repeated], 5)}.")
    columns = [replace(column, id=m, name=column.name or f"column {m + 1}") for m, column in enumerate(columns)]
    table = replace(table, columns=tuple(columns))
    if table.height > 2 and _ends_in_total(table):
        notes.append("The last row holds the totals of the others, and is skipped.")
        table = table.take(np.arange(table.height - 1, dtype=np.int32))
    # In a table of nothing but crosses and gaps, an empty row is an object that has no attribute.
    if corner or not all(set(column.values[:9]) <= {"", "X", "x"} for column in columns):
        empty = empty_rows(table)
        if empty.any():
            table = table.take(np.flatnonzero(~empty).astype(np.int32))
            table = replace(table, row_ids=np.arange(table.height, dtype=np.int32))
    return Cells(table, tuple(notes), layout, find_names=True, corner=corner)
