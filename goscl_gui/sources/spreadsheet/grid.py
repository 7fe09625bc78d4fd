"""Rows of cells, as CSV files and workbooks hold them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from goscl_gui.cancellation import checkpoint
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.sources.source import Layout
from goscl_gui.sources.spreadsheet.coded_columns import Cleaner, ColumnCoder

Row = tuple[int, list[str]]
"""A row's number in the file, and its cells."""


class Body(NamedTuple):
    """The rows after a file's first ones, and the coder that is to collect them."""

    coder: ColumnCoder
    rows: Iterator[Row]


class Grid(NamedTuple):
    """A file's rows, before anything is known of their shape."""

    rows: Iterator[Row]
    clean: Cleaner
    layout: Layout
    notes: tuple[str, ...] = ()
    habit: Notation = PLAIN
    typed: bool = False
    long_body: Callable[[list[Row], int, list[str] | None], Body | None] | None = None
    """A quicker way through a long file, given the rows that were read, the table's width and its header."""

    def filled_rows(self) -> Iterator[Row]:
        """Yield the rows that hold something, with their cells cleaned."""
        for number, raw in self.rows:
            checkpoint()
            cells = self.clean(raw)
            if any(cells):
                yield number, cells
