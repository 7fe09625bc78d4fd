"""Encoding a numpy or scipy matrix of levels as bits, with no table of text in between."""

from contextlib import suppress
from typing import Any

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.kernels.context.coded_cells import encode_levels
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Numbered
from goscl_gui.model.vocabulary import Vocabulary

_NUMERIC_DTYPES = "biuf"
"""numpy's letters for booleans, signed and unsigned integers, and floats."""


def sparse_cells(matrix: Any) -> tuple[Incidence, Any]:
    """Return the places of the non-zero cells of a numpy or scipy matrix, and their values row by row."""
    if np.ma.is_masked(matrix) and matrix.dtype.kind in _NUMERIC_DTYPES:
        matrix = np.where(matrix.mask, np.nan, matrix)
    if not hasattr(matrix, "tocsr"):
        with suppress(ValueError):  # Ragged lists stay as they are, and are refused below.
            matrix = np.asarray(matrix)
    if getattr(matrix, "ndim", None) != 2 or matrix.dtype.kind not in _NUMERIC_DTYPES:
        raise InputError(
            "from_array needs a two-dimensional array of booleans or numbers. For other cells, use from_frame."
        )
    height, width = matrix.shape
    check_shape(height, width)
    if isinstance(matrix, np.ndarray):
        rows, columns = np.nonzero(matrix)
        starts = rows.searchsorted(np.arange(height + 1))
        return Incidence(starts.astype(np.int64), columns.astype(np.int32), width), matrix[rows, columns]
    matrix = matrix.tocsr()
    if not matrix.has_canonical_format or not matrix.data.all():
        matrix = matrix.copy()
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    return Incidence(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), width), matrix.data


def are_levels(values: Any) -> bool:
    """Tell whether all values are whole numbers from 0 up."""
    if values.dtype.kind in "bu":
        return True
    if values.dtype.kind == "f" and not (np.isfinite(values) & (values == np.floor(values))).all():
        return False
    return bool(values.min(initial=0) >= 0)


def scale_of_levels(cells: Incidence, levels: Any) -> Scale:
    """Return the scale that the columns of a matrix of levels share: 0 to the matrix's maximum."""
    top = 1 if levels.dtype == np.bool_ else int(levels.max(initial=0))
    if top == 1:
        return Binary()
    check_marks(cells.width * top, int(levels.sum(dtype=np.float64)))
    return Ordinal(tuple(range(top + 1)))


def encode_matrix(cells: Incidence, levels: Any) -> tuple[Vocabulary, Incidence]:
    """Return the words for a matrix's bits, and the bits of each of its rows."""
    scale = scale_of_levels(cells, levels)
    ids = range(cells.width)
    incidence = cells if scale.is_classical else encode_levels(cells, levels.astype(np.int32), scale.size)
    return Vocabulary(Numbered(ids), (scale,) * cells.width, ids), incidence
