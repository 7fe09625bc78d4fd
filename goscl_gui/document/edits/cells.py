"""Edits of cells. None of them moves a cut, and only one that fills empty cells may change a scale unasked."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from goscl_gui.document.document import Document
from goscl_gui.document.edits.rows_and_columns import (
    Ids,
    add_columns,
    add_rows,
    column_places,
    empty_cell,
    fault_of,
    filled,
    is_named,
    with_columns,
    with_table,
    written,
)
from goscl_gui.errors import InputError, LimitError
from goscl_gui.model.cells.cuts import FEW_NUMBERS
from goscl_gui.model.inference.guess_scale import MAX_CATEGORIES
from goscl_gui.model.inference.outlook import guess_scale
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.scale import Widening
from goscl_gui.model.table import Column, Table
from goscl_gui.sources.clipboard import block_from_text, table_from_text

MAX_BLOCK_CELLS = 50_000_000
_CROSS_OF_BLANK = {"0": "1", "0.0": "1.0", "no": "yes", "n": "y", "false": "true", "f": "t"}
_BLANK_OF_CROSS = {cross: blank for blank, cross in _CROSS_OF_BLANK.items()}


class OutsideScaleError(InputError):
    """A cell that its column's scale cannot take. With `widen`, the edit would make the change that `offer` names."""

    def __init__(self, message: str, offer: str) -> None:
        super().__init__(message)
        self.offer = offer


def is_cross(table: Table, text: str) -> bool:
    """Say whether a cell with this text means yes in a yes/no column."""
    return text not in table.missing and not Binary().fault(text) and bool(Binary().bits(text))


def fill_cells(document: Document, rows: Ids, columns: Iterable[int], text: str, widen: bool = False) -> Document:
    """Give all these cells one text."""
    table = document.table
    places = document.table.places_of(rows)
    text = text.strip()
    changed = {
        old.id: _keeping_values_apart(table, old, _admitted(table, filled(old, places, text), [text], widen))
        for old in _columns(table, columns, len(places))
    }
    return with_columns(document, changed)


def clear_cells(document: Document, rows: Ids, columns: Iterable[int]) -> Document:
    """Empty the cells of these rows and columns, which are given by their ids."""
    table = document.table
    places = document.table.places_of(rows)
    changed = {}
    is_chosen = np.isin(table.row_ids, rows)
    for column in _columns(table, columns, 0):
        blank = _blank(table, column)
        # In a sparse column only the listed cells can change, however many are chosen.
        own = column.rows[is_chosen[column.rows]] if blank == column.values[0] else places
        changed[column.id] = filled(column, own, blank) if len(own) else column
    return with_columns(document, changed)


def toggle_cells(document: Document, rows: Ids, columns: Iterable[int]) -> Document:
    """Cross these cells of the binary columns or, if all are crossed already, none."""
    table = document.table
    places = document.table.places_of(rows)
    chosen = [column for column in _columns(table, columns, len(places)) if column.scale.cells_are_crosses]
    crossed = all(
        is_cross(table, column.values[code])
        for column in chosen
        for code in np.unique(column.all_codes(table.height)[places]).tolist()
    )
    return with_columns(document, {c.id: filled(c, places, (_blank if crossed else _cross)(table, c)) for c in chosen})


def paste_block(
    document: Document, row: int | None, column: int | None, block: Sequence[Sequence[str]], widen: bool = False
) -> Document:
    """Write rows of cells from the cell with these ids on, or from the first. The table grows as far as needed.

    A column that was empty gets the scale that its new cells suggest.
    """
    table = document.table
    width = max(map(len, block), default=0)
    _check_size(len(block) * width)
    top = int(table.places_of([] if row is None else [row]).max(initial=0))
    left = max(column_places(table, [] if column is None else [column]), default=0)
    if top + len(block) > table.height:
        document = add_rows(document, top + len(block) - table.height)
    if left + width > len(table.columns):
        document = add_columns(document, left + width - len(table.columns))
    table = document.table
    changed = {}
    places = np.arange(top, top + len(block), dtype=np.int32)
    for k, old in enumerate(table.columns[left : left + width]):
        texts: dict[str, int] = {}
        empty = empty_cell(table, old)
        cells = ((cells[k].strip() if k < len(cells) else "") or empty for cells in block)
        choices = np.array([texts.setdefault(cell, len(texts)) for cell in cells], np.int32)
        was_empty = old.scale.cells_are_crosses and old.values == ("",)
        new = _admitted(table, written(old, places, list(texts), choices), texts, widen or was_empty)
        changed[old.id] = _keeping_values_apart(table, old, new)
    return with_columns(document, changed)


def paste_text(document: Document, at: tuple[Ids, Sequence[int]], text: str, widen: bool = False) -> Document:
    """Paste cells copied from a spreadsheet into the rows and columns `at`, or from their first cell on.

    One cell fills them all. At the start of a table that is still empty, cells with a header become the table.
    """
    table, (rows, columns), block = document.table, at, block_from_text(text)
    if len(block) == 1 == len(block[0]) and len(rows) and columns:
        return fill_cells(document, rows, columns, block[0][0], widen)
    row, column = (int(ids[0]) if len(ids) else None for ids in at)
    at_start = row is None or (row, column) == (*table.row_ids[:1].tolist(), *(c.id for c in table.columns[:1]))
    if at_start and len(block) > 1 and all(c.values == ("",) for c in table.columns) and not is_named(table):
        with suppress(InputError):
            reading = table_from_text(text)
            if reading.cells.layout is None or reading.cells.layout.header:
                return with_table(document, reading.table)
    return paste_block(document, row, column, block, widen)


def usual_cells(column: Column) -> list[str]:
    """List the cells to suggest to someone who types in a column."""
    scale = column.scale
    cells = sorted(column.values[:MAX_CATEGORIES]) if scale.values_come_from_cells else scale.declared_cells
    return [str(cell) for cell in cells[:MAX_CATEGORIES] if cell != ""]


def _columns(table: Table, ids: Iterable[int], height: int) -> list[Column]:
    columns = [table.columns[place] for place in column_places(table, ids)]
    _check_size(len(columns) * height)
    return columns


def _check_size(cells: int) -> None:
    if cells > MAX_BLOCK_CELLS:
        raise LimitError(f"That is {cells:,} cells, and the limit is {MAX_BLOCK_CELLS:,} at a time. Take fewer.")


def spelled_mark(table: Table, column: Column, text: str) -> str:
    """Return a yes or a no as a column of crosses writes it."""
    return _cross(table, column) if is_cross(table, text) else _blank(table, column)


def _cross(table: Table, column: Column) -> str:
    own = [value for value in column.values if is_cross(table, value)]
    fitting = [_like(value, _CROSS_OF_BLANK) for value in column.values]
    return next(text for text in (*own, *fitting, "X", "1", "yes", "true", "✓") if is_cross(table, text))


def _blank(table: Table, column: Column) -> str:
    if column.scale.cells_are_crosses and not column.scale.is_classical:
        # An empty cell would say neither yes nor no.
        return _no(table, column)
    empty = empty_cell(table, column)
    if empty or not column.scale.cells_are_crosses or "" in column.values:
        return empty
    return _like(column.values[0], _BLANK_OF_CROSS)


def _no(table: Table, column: Column) -> str:
    if column.scale.bits_of_missing(""):
        return ""
    own = [value for value in column.values if value not in table.marks_of(column) and not is_cross(table, value)]
    return next(filter(None, (*own, *(_like(value, _BLANK_OF_CROSS) for value in column.values))), "no")


def _like(mark: str, opposites: dict[str, str]) -> str:
    """Return a mark's opposite in the same case, or nothing.

    >>> _like("No", _CROSS_OF_BLANK), _like("X", _BLANK_OF_CROSS)
    ('Yes', '')
    """
    opposite = opposites.get(mark.lower(), "")
    if mark.isupper():
        return opposite.upper()
    return opposite.title() if mark.istitle() else opposite


def _admitted(table: Table, column: Column, texts: Iterable[str], widen: bool) -> Column:
    """Return a column that has just got these cells, with a scale that takes them."""
    strays = [text for text in texts if fault_of(table, column, text)]
    if not strays:
        return column
    scale, offer = wider_scale(table, column, strays)
    if widen:
        return replace(column, scale=scale)
    raise OutsideScaleError(
        f"Column “{column.name}”: “{strays[0]}” {fault_of(table, column, strays[0])}. "
        f"Correct the cell, or change the column's {column.scale.kind} scale.",
        offer,
    )


def _keeping_values_apart(table: Table, old: Column, new: Column) -> Column:
    """Let the scale of a column of a few numbers follow an edit of its cells."""
    has_few = len(old.values) <= FEW_NUMBERS + 1  # One more for the empty cell.
    if not old.scale.reads_numbers or new.scale is not old.scale or not has_few:
        return new
    scale = old.scale.after_filling(table.known_cells(old), table.known_cells(new))
    return new if scale is old.scale else replace(new, scale=scale)


def wider_scale(table: Table, column: Column, strays: list[str]) -> Widening:
    """Return a scale that takes all the column's cells, and the words that offer it."""
    scale = column.scale
    if (widening := scale.widened(strays)) is not None:
        return widening
    guessed = guess_scale(table, column)
    is_respelled = scale.notation and guessed.notation and bool(scale.notation.dates) == bool(guessed.notation.dates)
    if guessed.notation and is_respelled and not any(map(scale.with_notation(guessed.notation).fault, strays)):
        return Widening(scale.with_notation(guessed.notation), "Read the Whole Column in This Spelling")
    if not guessed.is_attribute:
        if len(column.values) > MAX_CATEGORIES:
            return Widening(guessed, "Ignore the Column")
        guessed = Nominal()
    return Widening(guessed, f"Change the Scale to {guessed.kind.title()}")
