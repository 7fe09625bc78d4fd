"""The rows of a long CSV file, of which pyarrow splits those that are surely ordinary.

All others, and those around them, are split one by one, and judged as the rows of a short file are.
"""

import codecs
import csv
import re
from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from goscl_gui.errors import InputError
from goscl_gui.model.bulk.arrow_texts import letters_of, strings_between, to_arrow
from goscl_gui.model.limits import MAX_OBJECTS
from goscl_gui.sources.source import Source
from goscl_gui.sources.spreadsheet.arrow_columns import ArrowCoder
from goscl_gui.sources.spreadsheet.grid import Body, Row

Splitter = Callable[[Iterator[str], str, int], Iterator[Row]]
"""Takes lines, their separator and the number of the first."""

_LEAST_BLOCK = 1 << 15
_MOST_BLOCK = 1 << 23
"""Bytes. A block is twice as long after a success, and a quarter as long after a failure."""
_BYTES_A_THREAD = 1 << 21
_LINE = re.compile(rb"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_QUOTE = ord('"')


def long_body(
    source: Source, separator: str, split: Splitter, head: list[Row], width: int, header: list[str] | None
) -> Body | None:
    """Return a coder and the rows after the head, less those that go straight to the coder; None for faulty text."""
    try:
        data = source.data if _is_utf8(source) else b"".join(block.encode() for block in source.blocks())
    except InputError:
        return None
    head_size = sum(len(separator.join(cells)) + 1 for _, cells in head)
    coder = ArrowCoder(width, min(len(data) * len(head) // head_size, MAX_OBJECTS))
    text = _LongText(data, separator, coder, header, source.report)
    last_number, _ = head[-1]
    return Body(coder, (row for row in text.rows(split) if row[0] > last_number))


def _is_utf8(source: Source) -> bool:
    encoding = codecs.lookup(source.encoding).name
    if encoding not in ("utf-8", "utf-8-sig"):
        return encoding == "ascii" and source.data.isascii()
    try:
        strings_between(np.frombuffer(source.data, np.uint8), np.array([0, len(source.data)])).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


class _LongText:
    """A text in UTF-8, and how far it has been read."""

    def __init__(
        self, data: bytes, separator: str, coder: ArrowCoder, header: list[str] | None, report: Callable[..., object]
    ) -> None:
        self._data = data
        self._separator = separator
        self._coder = coder
        self._header = header or [""] * coder.width
        self._report = report
        self._place = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
        self._lines_read = 0

    def rows(self, split: Splitter) -> Iterator[Row]:
        """Yield stretches of single rows, and give the coder the blocks between them."""
        while self._place < len(self._data):
            end = self._place + _LEAST_BLOCK
            for row in split(self._lines(), self._separator, self._lines_read + 1):
                height = self._coder.height
                yield row
                if self._place >= end:
                    self._report(self._place / len(self._data))
                    end = self._place + _LEAST_BLOCK
                    # Only after a row that was taken into the table does nothing wait to be judged.
                    if self._coder.height > height and self._add_blocks():
                        break

    def _lines(self) -> Iterator[str]:
        for line in _LINE.finditer(self._data, self._place):
            self._place = line.end()
            self._lines_read += 1
            yield line[0].decode()

    def _add_blocks(self) -> bool:
        """Give the coder blocks for as long as they are ordinary, and tell whether there were any."""
        start = self._place
        size = _LEAST_BLOCK
        while size >= _LEAST_BLOCK:
            self._report(self._place / len(self._data))
            # The file's end, where a footer would spoil a whole block, is left to be read row by row.
            end = self._end_of_row_before(min(self._place + size, len(self._data) - _LEAST_BLOCK))
            if end <= self._place:
                break
            size = min(2 * size, _MOST_BLOCK) if self._add_block(end) else size // 4
        return self._place > start

    def _end_of_row_before(self, limit: int) -> int:
        """Return the place after the last line break that is in no quoted cell, or 0."""
        data = self._data
        end = data.rfind(b"\n", self._place, max(limit, 0)) + 1
        if end > 0 and data.find(b'"', self._place, end) >= 0:
            quotes = np.count_nonzero(np.frombuffer(data, np.uint8)[self._place : end] == _QUOTE)
            while quotes % 2 and end > 0:
                earlier = data.rfind(b"\n", self._place, data.rfind(b'"', self._place, end)) + 1
                quotes -= data.count(b'"', max(earlier, self._place), end)
                end = earlier
        return end

    def _add_block(self, end: int) -> bool:
        data = self._data
        start = self._place
        has_quotes = data.find(b'"', start, end) >= 0
        if data.startswith(codecs.BOM_UTF8, start) or data.find(b"\0", start, end) >= 0:
            return False
        if has_quotes and not _is_well_quoted(data[start - 1 : end], self._separator):
            return False
        names = [str(m) for m in range(self._coder.width)]
        types = dict.fromkeys(names, pa.large_string())
        parsing = pyarrow.csv.ParseOptions(
            delimiter=self._separator, newlines_in_values=has_quotes, ignore_empty_lines=False
        )
        try:
            block = pyarrow.csv.read_csv(
                pa.py_buffer(data).slice(start, end - start),
                pyarrow.csv.ReadOptions(column_names=names, block_size=_BYTES_A_THREAD),
                parsing,
                pyarrow.csv.ConvertOptions(check_utf8=False, column_types=types),
            )
        except pa.ArrowInvalid:
            return False
        if _has_overlong_cell(block) or _may_have_odd_row(block, self._header):
            return False
        self._coder.add_block(block)
        self._lines_read += _count_lines(data, start, end) if has_quotes else block.num_rows
        self._place = end
        return True


def _is_well_quoted(text: bytes, separator: str) -> bool:
    """Tell whether quotes only enclose whole cells, or are doubled in those. The text has a line break at each end."""
    letters = np.frombuffer(text, np.uint8)
    quotes = np.flatnonzero(letters == _QUOTE)
    may_adjoin = np.zeros(256, np.bool_)
    may_adjoin[list(f'"\r\n{separator}'.encode())] = True
    return bool(may_adjoin[letters[quotes[::2] - 1]].all() and may_adjoin[letters[quotes[1::2] + 1]].all())


def _count_lines(data: bytes, start: int, end: int) -> int:
    letters = np.frombuffer(data, np.uint8)[start:end]
    is_feed = letters == ord("\n")
    is_lone_return = (letters[:-1] == ord("\r")) & ~is_feed[1:]
    return int(np.count_nonzero(is_feed) + np.count_nonzero(is_lone_return))


def _has_overlong_cell(block: pa.Table) -> bool:
    for column in block.columns:
        for part in column.chunks:
            letters, starts = letters_of(part)
            if len(letters) > csv.field_size_limit() and np.diff(starts).max() > csv.field_size_limit():
                return True
    return False


def _may_have_odd_row(block: pa.Table, header: list[str]) -> bool:
    """Tell whether each cell of some row is empty or its column's name, as in a gap or a repeated header."""
    for m, name in enumerate(header):
        cells = pc.ascii_ltrim(block.column(m), " ")
        block = block.filter(pc.is_in(cells, value_set=to_arrow(["", name.lstrip(" ")])))
        if block.num_rows == 0:
            return False
    return True
