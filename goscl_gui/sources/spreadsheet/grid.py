"""Rows of cells, as CSV files and workbooks hold them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.sources.source import Layout

Row = tuple[int, list[str]]
"""A row's number in the file, and its cells."""


class Grid(NamedTuple):
    """A file's rows, before anything is known of their shape."""

    rows: Iterator[Row]
    clean: Callable[[str], str]
    """Takes from a cell what is not part of it."""
    layout: Layout
    notes: tuple[str, ...] = ()
    habit: Notation = PLAIN
    typed: bool = False

    def filled_rows(self) -> Iterator[Row]:
        """Yield the rows that hold something, with their cells cleaned."""
        for number, raw in self.rows:
            cells = list(map(self.clean, raw))
            if any(cells):
                yield number, cells
