"""A table's cells as rows for a CSV file or a spreadsheet, laid out so that reading gives the table back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.model.cells.notation import PLAIN
from goscl_gui.model.inference.object_names import holds_names, name_column
from goscl_gui.model.inference.outlook import guess_scale, outlook_of
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.table import MISSING, Column, Table, distinct_names
from goscl_gui.model.texts import packed, picked
from goscl_gui.sources.spreadsheet.coded_columns import empty_rows
from goscl_gui.sources.spreadsheet.headers import is_header
from goscl_gui.sources.target import Target
from goscl_gui.wording import listing


class SheetRows(NamedTuple):
    """A table as a header and rows of cells."""

    header: list[str]
    named: bool
    """Whether the first cell of each row is its object's name."""
    rows: Iterator[list[str]]


def sheet_rows(target: Target, spell: Callable[[str], str] = str) -> SheetRows:
    """Each distinct cell of the rows passes through `spell`."""
    table = target.table
    target.check_grid(len(table.columns))
    binary = all(column.scale.is_classical for column in table.columns)
    given = [column.name for column in table.columns]
    titles = distinct_names([name.strip() or f"column {m}" for m, name in enumerate(given, 1)])
    target.renamed(given, titles, "column")
    columns = [
        replace(column, name=title, values=_portable(table, column, binary), missing=_portable_marks(table, column))
        for column, title in zip(table.columns, titles, strict=True)
    ]
    written = replace(table, columns=tuple(columns), missing=MISSING)
    _note_scales(target, written)
    corner = table.names_header
    names = table.objects
    if table.names is not None:
        names = target.renamed(names, packed(name.strip() or str(g) for g, name in enumerate(names, 1)), "object")
    elif not binary and np.array_equal(table.row_ids, np.arange(table.height)) and _stands_alone(written):
        return SheetRows(list(titles), False, _rows(target, written, None, spell))
    if corner:
        first = Column.from_cells(-1, corner, names, UNGUESSED)
        whole = replace(written, columns=(first, *columns))
        corner = corner if holds_names(whole, first) and _has_header(whole) else ""
    return SheetRows([corner, *titles], True, _rows(target, written, names, spell))


def _portable(table: Table, column: Column, binary: bool) -> Sequence[str]:
    """Respell the cells that mean what they do only by this table's settings."""
    checkpoint()
    notation = column.scale.notation or PLAIN
    marks = table.marks_of(column)
    is_plain = notation == PLAIN
    if is_plain and not binary and marks <= MISSING:
        return column.values

    def spelled(cell: str) -> str:
        if cell in marks:
            return cell if cell in MISSING else ""
        if binary:
            return "X" if column.scale.bits(cell) else ""
        try:
            return cell if is_plain else str(notation.write(notation.read(cell)))
        except ValueError:
            return cell

    return packed(map(spelled, column.values))


def _portable_marks(table: Table, column: Column) -> frozenset[str]:
    return MISSING & table.marks_of(column) | {""}


def _note_scales(target: Target, written: Table) -> None:
    lost = []
    outlook = outlook_of(written, written.columns)
    for column in written.columns:
        target.report(0)
        if not column.scale.is_classical and not column.scale.means_the_same(guess_scale(written, column, outlook)):
            lost.append(f"“{column.name}”")
    if lost:
        target.notes.append(
            f"The format holds cells but no scales, and guessing gives others for {listing(lost, 4)}. "
            "To keep them, save the schema too, or a project."
        )


def _stands_alone(table: Table) -> bool:
    """Tell whether a table that names no objects is read back rightly without a column of row numbers."""
    if len(table.columns) < 2 or name_column(_unguessed(table)) is not None:
        return False
    return _has_header(table) and not empty_rows(table).any()


def _unguessed(table: Table) -> Table:
    return replace(table, columns=tuple(replace(column, scale=UNGUESSED) for column in table.columns))


def _has_header(table: Table) -> bool:
    columns = table.columns[:200]
    sample = [[column.cell(g) for column in columns] for g in range(min(table.height, 100))]
    return is_header([column.name for column in columns], sample)


def _rows(
    target: Target, table: Table, names: Sequence[str] | None, spell: Callable[[str], str]
) -> Iterator[list[str]]:
    values = [packed(map(spell, column.values)) for column in table.columns]
    # Each run costs a step for every column, so that of a wide table is made longer than `spans` would have it.
    for start, end in target.spans(min(len(values), 2000)):
        block = np.empty((end - start, len(values)), object)
        bounds = np.array([start, end], np.int32)
        for m, (column, texts) in enumerate(zip(table.columns, values, strict=True)):
            checkpoint()
            first, last = column.rows.searchsorted(bounds).tolist()
            block[:, m] = texts[0]
            if first < last:
                cells = picked(texts, column.codes[first:last])
                block[column.rows[first:last] - start, m] = np.fromiter(cells, object, len(cells))
        if names is None:
            yield from map(np.ndarray.tolist, block)
        else:
            yield from ([spell(name), *row.tolist()] for name, row in zip(names[start:end], block, strict=True))
