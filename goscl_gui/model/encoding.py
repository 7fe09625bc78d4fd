"""Encoding a table's cells as bits, by way of the scales."""

from array import array
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.limits import MAX_COLUMN_MARKS
from goscl_gui.model.scales.scale import Grouping, Scale
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import hand_on_readings

_MANY_VALUES = 200
"""Columns with so many distinct cells are not compared to see whether they are alike."""
_FEW_GROUPS = 32
"""Scales with no more groups share their patterns."""


class EncodedValues(NamedTuple):
    """A column's scale, fitted to its cells, and their bits: `column.values[c]` has `patterns.row(groups[c])`."""

    scale: Scale
    patterns: Incidence
    """Many columns may share these, and some need not occur."""
    groups: NDArray[np.intp]

    @property
    def values(self) -> Incidence:
        """A row of bits for each of `column.values`."""
        return self.patterns.take(self.groups)


class _Remembered(NamedTuple):
    height: int
    missing: frozenset[str]
    encoded: EncodedValues


# An edit leaves most columns as they were, and encoding those again would be its main cost.
_remembered: WeakKeyDictionary[Column, _Remembered] = WeakKeyDictionary()
_patterns_of_shape: dict[Hashable, Incidence] = {}


def encode_values(table: Table, column: Column) -> EncodedValues:
    """Fit a column's scale and encode its distinct cells. One that the scale cannot take raises InputError."""
    earlier = _remembered.get(column)
    if earlier is not None and earlier.height == table.height and earlier.missing == table.missing:
        return earlier.encoded
    encoded = _encode_values(table, column)
    _remembered[column] = _Remembered(table.height, table.missing, encoded)
    return encoded


def forget_values(column: Column) -> None:
    """Free what `encode_values` remembers of a column."""
    _remembered.pop(column, None)


def _encode_values(table: Table, column: Column) -> EncodedValues:
    marks = table.marks_of(column)
    has_filler = column.filler_occurs(table.height)
    known, places = column.known_values(table.height, marks)
    occurring = len(column.values) if has_filler else len(column.values) - 1
    scale = column.scale.fit(known, has_missing=len(known) < occurring)

    def bits_of(code: int) -> Sequence[int]:
        cell = column.values[code]
        if cell in marks or (code == 0 and not has_filler):
            return scale.bits_of_missing(cell)
        try:
            return scale.bits(cell)
        except ValueError as fault:
            raise _refusal(table, column, code, fault) from None

    if table.height * scale.bits_per_cell > MAX_COLUMN_MARKS:
        _check_size(column, scale, table.height if len(bits_of(0)) > 0 else len(column.rows))
    codes = range(len(column.values))
    grouping = scale.group_alike(known)
    if grouping is None:
        return EncodedValues(scale, stacked(map(bits_of, codes), scale.size), np.arange(len(codes)))
    groups = grouping.groups
    if len(known) < len(codes):
        hand_on_readings(known, column.values, places)
        groups = np.full(len(codes), grouping.size)
        groups[places] = grouping.groups
    return EncodedValues(scale, _patterns(grouping, scale.size), groups)


def _patterns(grouping: Grouping, width: int) -> Incidence:
    """Return a row of bits for each group, and then an empty one for the missing cells."""
    if grouping.size > _FEW_GROUPS:
        occurs = np.bincount(grouping.groups, minlength=grouping.size) > 0
        rows = (grouping.bits(group) if occurs[group] else () for group in range(grouping.size))
        return stacked(chain(rows, [()]), width)
    if grouping.shape not in _patterns_of_shape:
        _patterns_of_shape[grouping.shape] = stacked([*map(grouping.bits, range(grouping.size)), ()], width)
    return _patterns_of_shape[grouping.shape]


def _refusal(table: Table, column: Column, code: int, fault: ValueError) -> InputError:
    """Locate the first cell with a value that the scale cannot take."""
    row = int(np.argmax(column.all_codes(table.height) == code))
    name = "" if table.names is None else f" (“{table.names[row]}”)"
    return InputError(
        f"row {row + 1}{name}, column “{column.name}”: “{column.values[code]}” {fault}. "
        f"Correct the cell, or change the column's {column.scale.kind} scale."
    )


def _check_size(column: Column, scale: Scale, cells: int) -> None:
    if cells * scale.bits_per_cell > MAX_COLUMN_MARKS:
        raise LimitError(
            f"column “{column.name}”: {cells:,} cells times {scale.bits_per_cell:,} cuts or levels is past the "
            f"limit of {MAX_COLUMN_MARKS:,}. Give the column a few cuts, such as its quartiles."
        )


def stacked(rows: Iterable[Sequence[int] | Indices], width: int) -> Incidence:
    """Make an incidence relation from the ascending bits of each row."""
    starts = array("q", [0])
    bits = array("i")
    for row in rows:
        if type(row) is range and len(row) < _MANY_VALUES:
            bits.frombytes(_bytes_of(row))
        elif isinstance(row, np.ndarray):
            bits.frombytes(row.astype(np.int32, copy=False).tobytes())
        else:
            bits.extend(row)
        starts.append(len(bits))
    return Incidence(np.array(starts, np.int64), np.array(bits, np.int32), width)


@lru_cache(maxsize=1000)
def _bytes_of(bits: range) -> bytes:
    return array("i", bits).tobytes()


def encode_attributes(table: Table) -> Iterator[EncodedValues]:
    """Yield `encode_values` of each attribute. Wide tables repeat a few scales and sets of values, which share it."""
    encoded: dict[object, EncodedValues] = {}
    for column in table.attributes:
        checkpoint()
        cells = column.values if len(column.values) < _MANY_VALUES else id(column)
        key = (id(column.scale), cells, column.missing, column.filler_occurs(table.height))
        yield encoded.get(key) or encoded.setdefault(key, encode_values(table, column))
