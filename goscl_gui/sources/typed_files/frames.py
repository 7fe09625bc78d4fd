"""What the readers of typed files share."""

from typing import Any

from goscl_gui.errors import LimitError
from goscl_gui.model.inference.dataframes import raw_table
from goscl_gui.model.limits import check_shape
from goscl_gui.sources.source import Cells, Layout
from goscl_gui.sources.spreadsheet.coded_columns import MAX_CELLS

TYPED_LAYOUT = Layout(is_fixed=True)


def check_size(rows: int, columns: int) -> None:
    """Refuse a table of so many cells, before they are read."""
    check_shape(rows, columns)
    if rows * columns > MAX_CELLS:
        raise LimitError(f"the table has {rows * columns:,} cells, and the limit is {MAX_CELLS:,}. Use a part of it.")


def frame_cells(frame: Any, notes: tuple[str, ...] = ()) -> Cells:
    """Return the cells of the pandas DataFrame that a library has read."""
    return Cells(raw_table(frame), notes, TYPED_LAYOUT, find_names=True, typed=True)
