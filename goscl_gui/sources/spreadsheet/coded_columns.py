"""Turning rows of cells into columns, lean in memory."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, cycle, pairwise
from operator import getitem

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import LimitError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.inference.raw_columns import UNGUESSED, merged_column
from goscl_gui.model.limits import check_shape
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import CHUNK, chunks, joined, packed, places_among
from goscl_gui.sources.formats.crosses import numbering
from goscl_gui.sources.source import Source

MAX_CELLS = 500_000_000
"""In a format that spells out every cell."""
_CHUNK_CELLS = 50_000
_BAND_CELLS = 20_000
_MOST_STRINGS = 100_000
"""A column with more distinct cells has them packed away, and may then number a cell twice."""

Cleaner = Callable[[Iterable[str]], list[str]]
"""Takes from each of some cells what is not part of it."""


def stripped(cells: Iterable[str]) -> list[str]:
    """Take the spaces off some cells."""
    return list(map(str.strip, cells))


def cleaned_column(id: int, name: str, values: Sequence[str], codes: NDArray[np.integer], clean: Cleaner) -> Column:
    """Make a column from values that may repeat, before or after they are cleaned."""
    return merged_column(id, name, packed(chain.from_iterable(map(clean, chunks(values)))), codes)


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

    def columns(self, names: Sequence[str], clean: Cleaner, source: Source) -> Iterator[Column]:
        """Yield the columns, with their distinct cells cleaned."""
        self._flush()
        step = 1 + _BAND_CELLS // (self.height + 1)
        for start in range(0, self.width, step):
            source.report(1.0)
            band = np.concatenate([block[:, start : start + step] for block in self._blocks]).T.astype(np.int32, "C")
            distinct_cells = list(map(list, self._codes[start : start + step]))
            self._codes[start : start + step] = [{}] * len(band)
            is_clean = _are_clean(chain.from_iterable(distinct_cells), clean)
            for m, cells, (filler, rows, codes) in zip(count(start), distinct_cells, _without_fillers(band)):
                if m in self._packed or not 0 < len(cells) <= CHUNK or not (is_clean or _are_clean(cells, clean)):
                    values = joined(*self._packed.pop(m, ()), cells)
                    yield cleaned_column(m, names[m], values, band[m - start], clean)
                else:
                    cells.insert(0, cells.pop(filler))
                    yield Column(m, names[m], UNGUESSED, tuple(cells), rows, codes)


def _are_clean(cells: Iterable[str], clean: Cleaner) -> bool:
    given = list(cells)
    return clean(given) == given


def _without_fillers(band: Indices) -> Iterator[tuple[int, Indices, Indices]]:
    """Take each column's commonest code out of a band that has a line of codes for each column.

    Yield that code, and the `rows` and `codes` of a `Column` whose filler it is. One call of numpy costs as much as
    a thousand cells do, so short columns must share their calls.
    """
    width, height = band.shape
    variety = int(band.max(initial=0)) + 1
    firsts = variety * np.arange(width)[:, np.newaxis]
    counts = np.bincount((firsts + band).ravel(), minlength=width * variety).reshape(width, variety)
    fillers = counts.argmax(axis=1, keepdims=True)
    is_listed = band != fillers
    rows = np.broadcast_to(np.arange(height, dtype=np.int32), band.shape)[is_listed]
    codes = (band + (band < fillers))[is_listed]
    spans = pairwise([0, *(height - counts.max(axis=1)).cumsum().tolist()])
    for filler, (first, end) in zip(fillers.ravel().tolist(), spans, strict=True):
        yield filler, rows[first:end], codes[first:end]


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
