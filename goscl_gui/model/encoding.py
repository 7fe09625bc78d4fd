"""Encoding a table's cells, or a matrix, as bits by way of the scales."""

from itertools import chain
from typing import Any

import numpy as np

from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.encoding import CodedColumn, encode_columns, encode_levels
from goscl_gui.kernels.incidence import Incidence
from goscl_gui.model.limits import MAX_COLUMN_MARKS, check_marks, check_shape
from goscl_gui.model.scales import Binary, Ordinal, Scale
from goscl_gui.model.table import Column, Numbered, Table, distinct_names
from goscl_gui.model.vocabulary import Vocabulary


def encode_values(table: Table, column: Column) -> tuple[Scale, Incidence]:
    """Fit a column's scale to its cells, and return it with a row of bits for each of `column.values`."""
    absent = 0 if len(column.rows) == table.height else -1
    occurring = column.values[absent + 1 :]
    known = [value for value in occurring if value not in table.missing]
    scale = column.scale.fit(known, len(known) < len(occurring))

    def bits_of(code: int) -> Any:
        value = column.values[code]
        try:
            return () if code == absent or value in table.missing else scale.bits(value)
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
    bits = list(map(bits_of, range(len(column.values))))
    starts = np.cumsum([0, *map(len, bits)], dtype=np.int64)
    return scale, Incidence(starts, np.fromiter(chain.from_iterable(bits), np.int32, starts[-1]), scale.size)


def encode_table(table: Table) -> tuple[Vocabulary, Incidence]:
    columns = table.attributes
    check_shape(table.height, len(columns))
    # Wide tables repeat a few scales and sets of values in all their columns.
    encoded: dict[tuple[int, tuple[str, ...], bool], tuple[Scale, Incidence]] = {}
    scales, coded, marks, every_row = [], [], 0, np.arange(table.height, dtype=np.int32)
    for column in columns:
        key = id(column.scale), column.values, len(column.rows) == table.height
        if key not in encoded:
            encoded[key] = encode_values(table, column)
        scale, values = encoded[key]
        rows, codes = (every_row, column.all_codes(table.height)) if values.starts[1] else (column.rows, column.codes)
        marks += len(codes) if scale.bits_per_cell == 1 else int(np.diff(values.starts)[codes].sum())
        check_marks(0, marks)
        scales.append(scale)
        coded.append(CodedColumn(rows, codes, values))
    vocabulary = Vocabulary(distinct_names([column.name for column in columns]), scales, [c.id for c in columns])
    check_marks(vocabulary.offsets[-1], marks)
    return vocabulary, encode_columns(table.height, coded)


def sparse_cells(matrix: Any) -> tuple[Incidence, Any]:
    """Return the places of the non-zero cells of a numpy or scipy matrix, and their values row by row."""
    matrix = matrix if hasattr(matrix, "tocsr") else np.asarray(matrix)
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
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
