"""Turning the rows of a long file into columns, where pyarrow has split most of them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from goscl_gui.kernels.cells.text_numbers import TextNumbers
from goscl_gui.model.bulk.arrow_texts import letters_of
from goscl_gui.model.bulk.threads import on_threads, result_of, started
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.table import Column
from goscl_gui.model.texts import Texts, as_texts, chunks, picked, texts_of
from goscl_gui.sources.source import Source
from goscl_gui.sources.spreadsheet.coded_columns import Cleaner, ColumnCoder, cleaned_column

_IS_PLAIN_END = np.array([chr(byte).isascii() and (chr(byte).isalnum() or chr(byte) in "+-.()") for byte in range(256)])
"""For each byte: whether cleaning surely leaves it at the start or the end of a cell."""


class _CodedCells:
    """A column's distinct cells so far, and the code of each row."""

    def __init__(self, likely_height: int) -> None:
        self._known = TextNumbers(likely_height)
        self._parts: list[NDArray[np.integer]] = []

    def add_texts(self, cells: Texts) -> None:
        self._keep(self._known.number(cells.data, cells.starts, gap=1))

    def add_strings(self, cells: pa.ChunkedArray) -> None:
        for part in cells.chunks:
            self._keep(self._known.number(*letters_of(part)))

    def _keep(self, codes: NDArray[np.int32]) -> None:
        self._parts.append(codes.astype(np.uint8) if self._known.count <= np.iinfo(np.uint8).max else codes)

    def finish(self, id: int, name: str, clean: Cleaner) -> Column:
        """Return the column, and free the rest."""
        values = texts_of(self._known)
        codes = np.concatenate(self._parts)
        del self._known, self._parts
        if all(clean(cells) == list(cells) for cells in chunks(_maybe_unclean(values))):
            return Column.from_codes(id, name, values, codes, UNGUESSED)
        return cleaned_column(id, name, values, codes, clean)


class ArrowCoder(ColumnCoder):
    """Collects single rows, and between them whole blocks, which other threads code while the next is split."""

    def __init__(self, width: int, likely_height: int) -> None:
        super().__init__(width)
        self._cells = [_CodedCells(likely_height) for _ in range(width)]
        self._block_at_work: list[Future[None]] = []

    def add_block(self, block: pa.Table) -> None:
        """Add rows whose cells are large strings."""
        self.height += block.num_rows
        self._flush()
        columns = zip(self._cells, block.columns, strict=True)
        self._block_at_work = started([partial(cells.add_strings, strings) for cells, strings in columns])

    def _flush(self) -> None:
        while self._block_at_work:
            result_of(self._block_at_work.pop())
        super()._flush()

    def _store(self, cells: list[str]) -> None:
        for m, column in enumerate(self._cells):
            column.add_texts(as_texts(cells[m :: self.width]))

    def columns(self, names: Sequence[str], clean: Cleaner, source: Source) -> Iterator[Column]:
        self._flush()
        pa.default_memory_pool().release_unused()
        for column in on_threads(lambda m: self._cells[m].finish(m, names[m], clean), range(self.width)):
            source.report(1.0)
            yield column


def _maybe_unclean(values: Sequence[str]) -> Sequence[str]:
    """Leave out of many cells those with nothing odd at either end."""
    if not isinstance(values, Texts):
        return values
    first_bytes = values.data[values.starts[:-1]]
    last_bytes = values.data[values.starts[1:] - 2]  # A NUL follows each.
    return picked(values, np.flatnonzero(~(_IS_PLAIN_END.take(first_bytes) & _IS_PLAIN_END.take(last_bytes))))
