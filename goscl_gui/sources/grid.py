"""Finding the table in rows of cells, as CSV files and spreadsheets hold them: its title, header and columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, cycle, islice, pairwise
from operator import getitem

import numpy as np

from goscl_gui.errors import InputError, LimitError
from goscl_gui.model.frames import merged_column
from goscl_gui.model.guessing import IDENTIFIER, are_crosses, can_read, likeliest_notation
from goscl_gui.model.limits import check_shape
from goscl_gui.model.settling import OTHER_MISSING, UNGUESSED
from goscl_gui.model.table import MISSING, Column, Table
from goscl_gui.model.vocabulary import listing
from goscl_gui.sources.formulas import unguarded
from goscl_gui.sources.source import Cells, Layout, Source

MAX_CELLS = 500_000_000
_CHUNK_CELLS = 50_000
_FOOTER = re.compile(r"(?i)(?:(?:grand |sub)?totals?|sum)\s*:?$|(?:sources?|notes?)\s*:|(?:generated|exported) |[*#©]")

Row = tuple[int, list[str]]
"""A row's number in the file, and its cells."""


def clean(cell: str) -> str:
    return unguarded(cell.strip().strip("\u200b\ufeff"))


class ColumnCoder:
    """Collects rows of one width as small integers, so that a repeated cell is stored once."""

    def __init__(self, width: int) -> None:
        check_shape(0, width)
        self.width, self.height = width, 0
        self._codes: list[dict[str, int]] = [defaultdict(count().__next__) for _ in range(width)]
        self._blocks = [np.empty((0, width), np.uint8)]
        self._pending: list[str] = []

    def add(self, cells: list[str]) -> None:
        self._pending += cells
        self.height += 1
        if len(self._pending) >= _CHUNK_CELLS:
            self._flush()

    def _flush(self) -> None:
        check_shape(self.height, self.width)
        if self.height * self.width > MAX_CELLS:
            raise LimitError(f"the table has over {MAX_CELLS:,} cells. Use a part of it, or a sparse format (.mtx).")
        if self._pending:
            codes = np.fromiter(map(getitem, cycle(self._codes), self._pending), np.int32, len(self._pending))
            self._blocks.append(codes.astype(np.min_scalar_type(codes.max())).reshape(-1, self.width))
            self._pending = []

    def columns(self, names: Sequence[str], tidy: Callable[[str], str], source: Source) -> Iterator[Column]:
        """Yield the columns, with each distinct cell passed through `tidy`."""
        self._flush()
        step = 1 + 1_000_000 // (self.height + 1)
        for start in range(0, self.width, step):
            band = np.concatenate([block[:, start : start + step] for block in self._blocks]).T
            for m, codes in enumerate(band, start):
                source.report(1.0)
                found = [*self._codes[m]]
                self._codes[m] = {}
                values = [tidy(cell) for cell in found]
                if values == found:
                    yield Column.from_codes(m, names[m], values, codes.astype(np.int32), UNGUESSED)
                else:
                    yield merged_column(m, names[m], values, codes)


def read_grid(rows: Iterable[Row], source: Source, unit: str = "line") -> Cells:
    """Read the table in these rows. `unit` is what messages call a row."""
    rows, options = iter(rows), source.options
    head = _take_head(rows)
    filled = [(number, cells) for number, raw in head if any(cells := [clean(cell) for cell in raw])]
    if not filled:
        raise InputError("there is no table in it. It needs a row of column names, and then a row for each object.")
    sample = [cells for _, cells in filled]
    skip = _count_titles(sample) if options.skip is None else options.skip
    if not 0 <= skip < len(sample):
        raise InputError(f"skipping {skip} rows leaves no table. Skip fewer.")
    notes = [f"The title “{next(filter(None, sample[0]))[:60]}” above the table is skipped."] if skip else []
    (first_number, first), sample = filled[skip], sample[skip + 1 :]
    # R writes no cell above the row names.
    if len(sample) > 1 and all(len(cells) == len(first) + 1 for cells in sample) and any(c[-1] for c in sample):
        if len({cells[0] for cells in sample}) == len(sample) and not are_crosses({cells[0] for cells in sample}):
            first = ["", *first]
    header = is_header(first, sample) if options.header is None else options.header
    if not header and options.header is None:
        notes.append("The first row looks like data, so the columns are numbered.")
    body = chain((row for row in head if row[0] >= first_number + header), rows)
    coder = ColumnCoder(len(first))
    notes += _collect(body, coder, first if header else None, unit)
    columns = list(coder.columns(first if header else [""] * len(first), clean, source))
    return _trim(Table(np.arange(coder.height, dtype=np.int32), tuple(columns)), notes, Layout(header, skip))


def _take_head(rows: Iterator[Row]) -> list[Row]:
    head, cells = [], 0
    for row in rows:
        check_shape(0, len(row[1]))
        if any(row[1]) or head:
            head.append(row)
            cells += any(row[1]) * (len(row[1]) + 20)
        if cells > _CHUNK_CELLS and len(head) > 5:
            break
    return head


def _count_titles(rows: list[list[str]]) -> int:
    """Count the rows above the table. They are short or nearly empty, and a header follows them."""
    width = Counter(len(cells) for cells in reversed(rows)).most_common(1)[0][0]
    used = sum(any(m < len(cells) and cells[m] for cells in rows) for m in range(width))
    lone = 0
    for place, cells in enumerate(islice(rows, 30)):
        filled = sum(map(bool, cells))
        comment = cells[0].startswith("# ") and len(cells) != width
        if not comment and filled >= used - 1 and (filled > 1 or used < 2 or not cells[0]):
            return place if place and len(rows) > place + 1 and is_header(cells, rows[place + 1 :]) else lone
        if not comment and filled > max(1, used // 2) and len(cells) >= width - 1:
            break
        lone += place == lone and len(rows) > place + 2 and (comment or len(cells) == 1 < width - 1)
    return lone


def is_header(first: list[str], rows: list[list[str]]) -> bool:
    """Tell whether a row names the columns of the rows below it, or is one of their kind."""
    columns = [[cells[m] for cells in rows if m < len(cells)] for m in range(min(len(first), 200))]
    used = [(cell, column) for cell, column in zip(first, columns, strict=False) if cell or any(column)]
    titles = [cell for cell, _ in used]
    if not rows or IDENTIFIER.fullmatch(titles[0]):
        return True
    for_data, against, numbers = 0, 0, []
    for cell, column in used:
        values = {value for value in column if value not in MISSING and value.lower() not in OTHER_MISSING}
        sample = sorted(values)[:: len(values) // 20 + 1]
        notation = likeliest_notation([*sample, cell])
        if cell in MISSING or cell.lower() in OTHER_MISSING:
            continue
        if are_crosses(values | {cell}) and (values or cell.lower() == "x"):
            for_data += 1
        elif values and all(can_read(notation, value) for value in sample) and can_read(notation, cell):
            for_data += 1
            numbers.append((notation.read(cell), are_crosses(values), cell in values))
        elif values and (are_crosses(values) or all(can_read(notation, value) for value in sample)):
            return True
        elif cell in values:
            for_data += 1
        else:
            against += 2 * len(values) <= len(column)
    labels = titles[1:]
    if not titles[0] and all(labels) and len(set(labels)) == len(labels) and all(used[0][1]):
        return True
    # Years or item numbers head columns too.
    steps = {after[0] - before[0] for before, after in pairwise(numbers)}
    years = len(numbers) > 1 and all(1900 <= n <= 2100 and not seen for n, _, seen in numbers) and min(steps) > 0
    items = steps == {1} and len(numbers) > 1 and all(crosses for _, crosses, _ in numbers) and len(numbers) > 2
    return years or items or for_data == 0 or for_data < against


def _collect(rows: Iterator[Row], coder: ColumnCoder, header: list[str] | None, unit: str) -> list[str]:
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
                f"{unit} {number}: expected {width} cells as in the {'header' if header else 'first row'}, found "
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
    # In a table of nothing but crosses and gaps, an empty row is an object that has no attribute.
    if corner or not all(set(column.values[:9]) <= {"", "X", "x"} for column in columns):
        empty = np.ones(table.height, np.bool_)
        for column in columns:
            empty &= column.all_codes(table.height) == (column.values.index("") if "" in column.values else -1)
            if not empty.any():
                break
        if empty.any():
            table = table.take(np.flatnonzero(~empty).astype(np.int32))
            table = replace(table, row_ids=np.arange(table.height, dtype=np.int32))
    return Cells(table, tuple(notes), layout, find_names=True, corner=corner)
