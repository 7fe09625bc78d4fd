"""Some rows of a table, sorted by a column or set out as text."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from weakref import WeakKeyDictionary

import numpy as np

from goscl_gui.errors import LimitError
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import read_all
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import picked
from goscl_gui.sources.spreadsheet.formulas import write_csv_rows

MAX_COPIED_CELLS = 2_000_000
_MOST_COLUMNS = 200

_filled_cells: WeakKeyDictionary[Table, Incidence] = WeakKeyDictionary()
"""For each row of a very wide table, the columns that list it. Every step through the lattice asks for some."""


def telling_columns(table: Table, rows: Indices) -> Sequence[Column]:
    """Return all columns or, of a very wide table, those in which the rows most often hold something."""
    if len(table.columns) <= _MOST_COLUMNS:
        return table.columns
    if table not in _filled_cells:
        starts = np.cumsum([0, *(len(column.rows) for column in table.columns)])
        by_column = Incidence(starts, np.concatenate([column.rows for column in table.columns]), table.height)
        _filled_cells[table] = by_column.transposed
    filled = _filled_cells[table].take(rows).supports
    return [table.columns[m] for m in np.argsort(-filled, kind="stable")[:_MOST_COLUMNS] if filled[m]]


def sort_rows(table: Table, rows: Indices, column: Column | None, descending: bool) -> Indices:
    """Sort by a column's cells in the order of their meaning, missing ones last; None sorts by name."""
    if column is None and table.names is None:
        keys = table.row_ids[rows].astype(np.float64)
    elif column is None:
        keys = _ranks(picked(table.objects, rows), Notation().read)
    else:
        known, places = column.known_values(table.height, table.marks_of(column))
        ranks = np.full(len(column.values), np.nan)
        ranks[places] = _ranks_by_scale(known, column.scale)
        keys = ranks[column.all_codes(table.height)[rows]]
    return rows[np.argsort(-keys if descending else keys, kind="stable")]


def as_text(table: Table, rows: Indices, columns: Sequence[Column], with_names: bool = True) -> str:
    """Set out rows with tabs between cells, as spreadsheets paste them, and by default with all their names."""
    if len(rows) * len(columns) > MAX_COPIED_CELLS:
        raise LimitError(f"More than {MAX_COPIED_CELLS:,} cells cannot be copied. Export them to a file instead.")
    cells = [[table.names_header, *picked(table.objects, rows)]]
    cells += [[c.name, *picked(c.values, c.all_codes(table.height)[rows])] for c in columns]
    cells = cells if with_names else [column[1:] for column in cells[1:]]
    text = io.StringIO(newline=None)
    write_csv_rows(text, zip(*cells, strict=True), "\t")
    return text.getvalue()


def _ranks_by_scale(cells: Sequence[str], scale: Scale) -> np.ndarray:
    if scale.reads_numbers and scale.notation is not None:
        with suppress(ValueError):
            return read_all(cells, scale.notation)
    return _ranks(cells, scale.rank)


def _ranks(cells: Sequence[str], read: Callable[[str], float]) -> np.ndarray:
    """Rank the cells that can be read by their number, and the others after them by the alphabet."""

    def number(cell: str) -> float:
        try:
            return read(cell)
        except ValueError:
            return inf

    # numpy lets other threads run while it sorts, and Python does not.
    numbers = np.fromiter(map(number, cells), np.float64, len(cells))
    order = np.argsort(numbers, kind="stable")
    worded = np.flatnonzero(numbers == inf)
    folded = (cell.casefold().encode(errors="replace").decode() for cell in picked(cells, worded))
    order[numbers[order] == inf] = worded[np.argsort(np.fromiter(folded, "T", len(worded)), kind="stable")]
    return np.argsort(order).astype(np.float64)
