"""Turning the rows of a long file into columns, by way of pyarrow."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from goscl_gui.model.bulk.arrow_texts import from_arrow, numbers_of, on_threads, to_arrow
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.table import Column
from goscl_gui.model.texts import Texts, chunks, picked
from goscl_gui.sources.source import Source
from goscl_gui.sources.spreadsheet.coded_columns import Cleaner, ColumnCoder, cleaned_column

CODED = pa.dictionary(pa.int32(), pa.large_string())
"""The type of a column whose cells recur."""
_IS_PLAIN_END = np.array([chr(byte).isascii() and (chr(byte).isalnum() or chr(byte) in "+-.()") for byte in range(256)])
"""For each byte: whether tidying surely leaves it at the start or the end of a cell."""


class ArrowCoder(ColumnCoder):
    """Collects single rows, and between them whole blocks of rows that pyarrow has split."""

    def __init__(self, types: Sequence[pa.DataType]) -> None:
        """Each column's type is `CODED` or that of large strings."""
        super().__init__(len(types))
        self.types = types
        self._parts: list[list[pa.Array]] = [[] for _ in types]

    def add_block(self, block: pa.Table) -> None:
        """Add rows whose columns have the coder's `types`."""
        self.height += block.num_rows
        self._flush()
        for parts, column in zip(self._parts, block.columns, strict=True):
            parts += map(_narrowed, column.chunks)

    def _store(self, cells: list[str]) -> None:
        for m, (parts, kind) in enumerate(zip(self._parts, self.types, strict=True)):
            part = to_arrow(cells[m :: self.width])
            parts.append(_narrowed(part.dictionary_encode() if kind == CODED else part))

    def columns(self, names: Sequence[str], tidy: Cleaner, source: Source) -> Iterator[Column]:
        self._flush()
        for column in on_threads(lambda m: self._column(m, names[m], tidy), range(self.width)):
            source.report(1.0)
            yield column
        pa.default_memory_pool().release_unused()

    def _column(self, m: int, name: str, tidy: Cleaner) -> Column:
        cells = pa.chunked_array([part.cast(self.types[m]) for part in self._parts[m]], self.types[m])
        self._parts[m] = []
        coded = cells.dictionary_encode().combine_chunks()
        del cells
        # Each thread would keep the memory of its hash tables.
        pa.default_memory_pool().release_unused()
        values = from_arrow(coded.dictionary)
        codes = numbers_of(coded.indices, np.int32)
        if all(tidy(cells) == list(cells) for cells in chunks(_maybe_untidy(values))):
            return Column.from_codes(m, name, values, codes, UNGUESSED)
        return cleaned_column(m, name, values, codes, tidy)


def _narrowed(part: pa.Array) -> pa.Array:
    """Store the codes of few values in a byte each."""
    if part.type == CODED and len(part.dictionary) <= np.iinfo(np.uint8).max:
        return part.cast(pa.dictionary(pa.uint8(), CODED.value_type), safe=False)
    return part


def _maybe_untidy(values: Sequence[str]) -> Sequence[str]:
    """Leave out of many cells those with nothing odd at either end."""
    if not isinstance(values, Texts):
        return values
    first_bytes = values.data[values.starts[:-1]]
    last_bytes = values.data[values.starts[1:] - 2]  # A NUL follows each.
    return picked(values, np.flatnonzero(~(_IS_PLAIN_END[first_bytes] & _IS_PLAIN_END[last_bytes])))
