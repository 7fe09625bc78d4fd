"""Tables from matrices."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.model.cells.cuts import FEW_NUMBERS
from goscl_gui.model.cells.numerals import Numbers
from goscl_gui.model.inference.guess_scale import scale_of_numbers
from goscl_gui.model.inference.outlook import is_too_fine
from goscl_gui.model.inference.raw_columns import cell_text
from goscl_gui.model.limits import MAX_CONDITIONS, check_shape
from goscl_gui.model.matrix import are_levels, scale_of_levels
from goscl_gui.model.scales.degree import ALPHA_CUTS, Degree
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Numbered, Table
from goscl_gui.model.texts import packed


def table_from_matrix(
    cells: Incidence,
    values: Any,
    objects: Sequence[str] | None = None,
    attributes: Sequence[str] | None = None,
    scale: Scale | None = None,
) -> Table:
    """Make a table from the places of a matrix's non-zero cells and their values, row by row.

    Whole values from 0 up are levels of one scale, `scale` if it is given.
    Values from 0 to 1 are truth degrees. Other values, and levels past the limits, are numbers, and NaN is missing.
    """
    check_shape(cells.height, cells.width)
    _check_finite(cells, values)
    shared = scale or _shared_scale(cells, values)
    if shared is not None and shared.is_classical:
        return Table.from_crosses(cells, objects, attributes)
    by_column = cells.transposed
    values_by_column = values[np.argsort(cells.bits, kind="stable")]
    starts = by_column.starts.tolist()
    columns = []
    for m, name in enumerate(Numbered(range(cells.width)) if attributes is None else attributes):
        span = slice(starts[m], starts[m + 1])
        nonzero = values_by_column[span]
        distinct, places = np.unique(nonzero, return_inverse=True)
        texts = packed(chain(["0"], map(cell_text, distinct)))
        own_scale = shared or _scale_of_cells(nonzero, cells.height)
        columns.append(Column(m, name, own_scale, texts, by_column.bits[span], places.astype(np.int32) + 1))
    return Table(np.arange(cells.height, dtype=np.int32), tuple(columns), None if objects is None else packed(objects))


def _check_finite(cells: Incidence, values: Any) -> None:
    if values.dtype.kind == "f" and np.isinf(values).any():
        place = int(np.isinf(values).argmax())
        row = int(cells.starts.searchsorted(place, "right"))
        column = int(cells.bits[place]) + 1
        raise InputError(f"row {row}, column {column}: the value is infinite. Use a number, or NaN for a missing one.")


def _shared_scale(cells: Incidence, values: Any) -> Scale | None:
    """Return the scale of all columns, if the values are degrees, or levels within the limits."""
    if not are_levels(values):
        return _scale_of_degrees(cells, values)
    if values.max(initial=0) > MAX_CONDITIONS:
        return None
    try:
        return scale_of_levels(cells, values)
    except LimitError:
        return None


def _scale_of_degrees(cells: Incidence, values: Any) -> Scale | None:
    known = values[~np.isnan(values)]
    if len(known) == 0 or known.min() < 0 or known.max() > 1:
        return None
    degrees = min(len(known), len(np.unique(known)) * cells.width)
    filled_rows = len(known) // cells.width
    return Degree(ALPHA_CUTS if is_too_fine(degrees, filled_rows) else ())


def _scale_of_cells(nonzero: Any, height: int) -> Scale:
    known = nonzero[~np.isnan(nonzero)]
    if known.dtype in (np.float16, np.float32):
        # By way of text, so that a cut at such a value is the number that its cell spells.
        known = known.astype(str).astype(np.float64)
    values, counts = np.unique(np.append(known, 0.0), return_counts=True)
    counts[values == 0] = height - len(nonzero)
    numbers = Numbers(values[counts > 0], counts[counts > 0])
    return scale_of_numbers(numbers, "one" if len(numbers.values) <= FEW_NUMBERS or numbers.mostly_zero else "both")
