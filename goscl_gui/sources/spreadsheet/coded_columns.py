"""Turning rows of cells into columns, lean in memory."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, cycle
from operator import getitem

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import LimitError
from goscl_gui.model.inference.raw_columns import UNGUESSED, merged_column
from goscl_gui.model.limits import check_shape
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import CHUNK, packed, places_among
from goscl_gui.sources.formats.crosses import numbering
from goscl_gui.sources.source import Source

MAX_CELLS = 500_000_000
"""In a format that spells out every cell."""
_CHUNK_CELLS = 50_000
_MOST_STRINGS = 100_000
"""A column with more distinct cells has them packed away, and may then number a cell twice."""


class ColumnCoder:
    """Collects rows of one width as small integers, so that a repeated cell is stored once."""

    def __init__(self, width: int) -> None:
        check_shape(0, width)
        self.width = width
        self.height = 0
        self._codes: list[dict[str, int]] = [numbering() for _ in range(width)]
        self._packed: dict[int, list[Sequence[str]]] = defaultdict(list)
        self._blocks = [np.empty((0, width), np.uint8)]
        self._pending: list[str] = []
        checkpoint()

    def add(self, cells: list[str]) -> None:
        self._pending += cells
        self.height += 1
        if len(self._pending) >= _CHUNK_CELLS:
            self._flush()

    def _flush(self) -> None:
        check_shape(self.height, self.width)
        if self.height * self.width > MAX_CELLS:
            raise LimitError(f"the table has over {MAX_CELLS:,} cells. Use a part of it, or a sparse format (.mtx).")
        checkpoint()
        if self._pending:
            self._store(self._pending)
            self._pending = []

    def _store(self, cells: list[str]) -> None:
        codes = np.fromiter(map(getitem, cycle(self._codes), cells), np.int32, len(cells))
        self._blocks.append(codes.astype(np.min_scalar_type(codes.max())).reshape(-1, self.width))
        for m, found in enumerate(self._codes if self.height > _MOST_STRINGS else ()):
            if len(found) > _MOST_STRINGS:
                self._packed[m].append(packed(found))
                found.clear()

    def columns(self, names: Sequence[str], tidy: Callable[[str], str], source: Source) -> Iterator[Column]:
        """Yield the columns, with each distinct cell passed through `tidy`."""
        self._flush()
        # Where all cells differ, row g has the value g. A flat table of measurements has thousands of such columns.
        later_rows = np.arange(1, min(self.height, CHUNK), dtype=np.int32)
        step = 1 + 1_000_000 // (self.height + 1)
        for start in range(0, self.width, step):
            band = np.concatenate([block[:, start : start + step] for block in self._blocks]).T
            for m, codes in enumerate(band, start):
                source.report(1.0)
                cells = self._codes[m]
                self._codes[m] = {}
                values = packed(map(tidy, chain(*self._packed.get(m, ()), cells)))
                if self._packed.pop(m, None) or len(values) > CHUNK or values != tuple(cells):
                    yield merged_column(m, names[m], values, codes)
                elif len(values) == self.height > 0:
                    yield Column(m, names[m], UNGUESSED, values, later_rows, later_rows)
                else:
                    yield Column.from_codes(m, names[m], values, codes, UNGUESSED)


def empty_rows(table: Table) -> NDArray[np.bool_]:
    """Mark the rows whose every cell is empty."""
    empty = np.ones(table.height, np.bool_)
    for column in table.columns:
        checkpoint()
        blank = np.zeros(len(column.values), np.bool_)
        blank[places_among(column.values, [""])] = True
        empty &= blank[column.all_codes(table.height)]
        if not empty.any():
            break
    return empty
