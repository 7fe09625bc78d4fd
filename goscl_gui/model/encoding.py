"""Encoding a table's cells, or a matrix, as bits by way of the scales."""

from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.encoding import CodedColumn, encode_columns, encode_levels
from goscl_gui.kernels.incidence import Incidence, Indices
from goscl_gui.model.cells.numerals import read_all
from goscl_gui.model.limits import MAX_COLUMN_MARKS, check_marks, check_shape
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Numbered, Table, distinct_names
from goscl_gui.model.texts import picked, places_among
from goscl_gui.model.vocabulary import Vocabulary

_MANY_VALUES = 200
# An edit leaves most columns as they were, and reading a million distinct cells again would be its main cost.
_remembered: WeakKeyDictionary[Column, tuple[object, tuple[Scale, Incidence]]] = WeakKeyDictionary()


def encode_values(table: Table, column: Column) -> tuple[Scale, Incidence]:
    """Fit a column's scale to its cells, and return it with a row of bits for each of `column.values`."""
    if len(column.values) < _MANY_VALUES:
        return _encode_values(table, column)
    key, known = (table.height, table.missing), _remembered.get(column)
    if known is None or known[0] != key:
        known = _remembered[column] = key, _encode_values(table, column)
    return known[1]


def _encode_values(table: Table, column: Column) -> tuple[Scale, Incidence]:
    is_known = np.ones(len(column.values), np.bool_)
    is_known[places_among(column.values, table.missing)] = False
    filler_occurs = len(column.rows) < table.height
    has_missing = not is_known[int(not filler_occurs) :].all()
    is_known[0] &= filler_occurs
    known = picked(column.values, np.flatnonzero(is_known))
    scale = column.scale.fit(known, has_missing)

    def bits_of(code: int) -> Sequence[int]:
        value = column.values[code]
        try:
            return scale.bits(value) if is_known[code] else ()
        except ValueError as error:
            row = int(np.argmax(column.all_codes(table.height) == code))
            name = "" if table.names is None else f" (“{table.names[row]}”)"
            raise InputError(
                f"row {row + 1}{name}, column “{column.name}”: “{value}” {error}. "
                f"Correct the cell, or change the column's {scale.kind} scale."
            ) from None

    cells = table.height if len(bits_of(0)) else len(column.rows)
    if cells * scale.bits_per_cell > MAX_COLUMN_MARKS:
        raise LimitError(
            f"column “{column.name}”: {cells:,} cells times {scale.bits_per_cell:,} cuts or levels is past the "
            f"limit of {MAX_COLUMN_MARKS:,}. Give the column a few cuts, such as its quartiles."
        )
    if isinstance(scale, Number | Interval) and len(known) >= _MANY_VALUES:
        # Numbers that lie alike among the cuts have the same bits. A cell that is no number is located below.
        with suppress(ValueError):
            numbers, places = read_all(known, scale.notation), np.full(len(is_known), -1)
            places[is_known] = np.searchsorted(scale.cuts, numbers) + np.searchsorted(scale.cuts, numbers, "right")
            _, examples, kinds = np.unique(places, return_index=True, return_inverse=True)
            return scale, stacked(map(bits_of, examples.tolist()), scale.size).take(kinds)
    return scale, stacked(map(bits_of, range(len(is_known))), scale.size)


def stacked(rows: Iterable[Sequence[int] | Indices], width: int) -> Incidence:
    starts, bits = array("q", [0]), array("i")
    for row in rows:
        if isinstance(row, np.ndarray):
            bits.frombytes(row.astype(np.int32, copy=False).tobytes())
        else:
            bits.extend(row)
        starts.append(len(bits))
    return Incidence(np.array(starts, np.int64), np.array(bits, np.int32), width)


def encode_table(table: Table) -> tuple[Vocabulary, Incidence]:
    columns, height = table.attributes, table.height
    check_shape(height, len(columns))
    # Wide tables repeat a few scales and sets of values in all their columns.
    encoded: dict[object, tuple[Scale, Incidence]] = {}
    scales, coded, marks, every_row = [], [], 0, np.arange(height, dtype=np.int32)
    for column in columns:
        key = (
            id(column.scale),
            column.values if len(column.values) < _MANY_VALUES else id(column),
            len(column.rows) == height,
        )
        if key not in encoded:
            encoded[key] = encode_values(table, column)
        scale, values = encoded[key]
        rows, codes = (every_row, column.all_codes(height)) if values.starts[1] else (column.rows, column.codes)
        marks += len(codes) if scale.bits_per_cell == 1 else int(np.diff(values.starts)[codes].sum())
        check_marks(0, marks)
        scales.append(scale)
        coded.append(CodedColumn(rows, codes, values))
    vocabulary = Vocabulary(distinct_names([column.name for column in columns]), scales, [c.id for c in columns])
    check_marks(vocabulary.offsets[-1], marks)
    return vocabulary, encode_columns(height, coded)


def sparse_cells(matrix: Any) -> tuple[Incidence, Any]:
    """Return the places of the non-zero cells of a numpy or scipy matrix, and their values row by row."""
    if np.ma.is_masked(matrix) and matrix.dtype.kind in "biuf":
        matrix = np.where(matrix.mask, np.nan, matrix)
    with suppress(ValueError):
        matrix = matrix if hasattr(matrix, "tocsr") else np.asarray(matrix)
    if getattr(matrix, "ndim", None) != 2 or matrix.dtype.kind not in "biuf":
        raise InputError(
            "from_array needs a two-dimensional array of booleans or numbers. For other cells, use from_frame."
        )
    height, width = matrix.shape
    check_shape(height, width)
    if isinstance(matrix, np.ndarray):
        rows, columns = np.nonzero(matrix)
        starts, values = rows.searchsorted(np.arange(height + 1)), matrix[rows, columns]
    else:
        matrix = matrix.tocsr()
        if not matrix.has_canonical_format or not matrix.data.all():
            matrix = matrix.copy()
            matrix.sum_duplicates()
            matrix.eliminate_zeros()
        starts, columns, values = matrix.indptr, matrix.indices, matrix.data
    return Incidence(starts.astype(np.int64), columns.astype(np.int32), width), values


def are_levels(values: Any) -> bool:
    """Tell whether all values are whole numbers from 0 up."""
    whole = values.dtype.kind != "f" or bool((np.isfinite(values) & (values == np.floor(values))).all())
    return whole and (values.dtype.kind in "bu" or values.min(initial=0) >= 0)


def scale_of_levels(cells: Incidence, levels: Any) -> Scale:
    """Return the scale that the columns of a matrix of levels share: 0 to the matrix's maximum."""
    top = 1 if levels.dtype == np.bool_ else int(levels.max(initial=0))
    if top > 1:
        check_marks(cells.width * top, int(levels.sum(dtype=np.float64)))
    return Binary() if top == 1 else Ordinal(tuple(range(top + 1)))


def encode_matrix(cells: Incidence, levels: Any) -> tuple[Vocabulary, Incidence]:
    scale, ids = scale_of_levels(cells, levels), range(cells.width)
    incidence = cells if isinstance(scale, Binary) else encode_levels(cells, levels.astype(np.int32), scale.size)
    return Vocabulary(Numbered(ids), (scale,) * cells.width, ids), incidence
