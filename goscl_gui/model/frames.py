"""Tables from pandas frames and from matrices."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time
from itertools import chain
from typing import Any

import numpy as np

from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.incidence import Incidence, Indices
from goscl_gui.model.cuts import Numbers
from goscl_gui.model.encoding import are_levels, scale_of_levels
from goscl_gui.model.guessing import Doubt, scale_of_numbers
from goscl_gui.model.limits import MAX_CONDITIONS, check_shape
from goscl_gui.model.scales import Binary, Ordinal, Scale, Subsets
from goscl_gui.model.schema import SchemaSource, read_schema
from goscl_gui.model.settling import UNGUESSED, settle
from goscl_gui.model.table import Column, Numbered, Table
from goscl_gui.model.texts import distinct, packed


def cell_text(value: Any) -> str:
    """Spell a value of a frame, a matrix or a spreadsheet as a cell.

    >>> [cell_text(value) for value in (3.0, 0.1, None, True, datetime(2024, 2, 3))]
    ['3', '0.1', '', 'True', '2024-02-03']
    """
    if isinstance(value, float | np.floating):
        return (
            "" if value != value else str(int(value)) if value.is_integer() and abs(float(value)) < 1e16 else str(value)
        )
    if isinstance(value, datetime) and value.time() == time() and value.tzinfo is None:
        return value.date().isoformat()
    return "" if value is None else str(value).strip()


def merged_column(id: int, name: str, values: Sequence[str], codes: Indices, scale: Scale = UNGUESSED) -> Column:
    """Make a column as `Column.from_codes` does, from values that may repeat."""
    values, merged = distinct(values)
    return Column.from_codes(id, name, values, merged[codes], scale)


def table_from_frame(frame: Any, schema: SchemaSource = None) -> Table:
    """Read a DataFrame. An index other than row numbers names the objects; ordered categories are ordinal."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"from_frame needs a pandas DataFrame, not a {type(frame).__name__}. Try from_array.")
    check_shape(*frame.shape)
    index, declared = frame.index, read_schema(schema)
    columns = tuple(_frame_column(m, _label(name), cells) for m, (name, cells) in enumerate(frame.items()))
    table = Table(np.arange(len(frame), dtype=np.int32), columns)
    # Filtering rows leaves an index of unnamed integers, which is still only row numbers.
    if index.name is not None or index.dtype.kind not in "iu":
        table = replace(table, names=packed(map(_label, index)), names_header=_label(index.name))
    if declared.missing is not None:
        declared = replace(declared, missing=declared.missing | {""})
    table, notes = settle(table, declared, find_names=True, typed=True)
    for note in notes:
        if isinstance(note, Doubt):
            warnings.warn(note, stacklevel=3)
    return table


def _label(name: Any) -> str:
    return " ".join(map(cell_text, name)) if isinstance(name, tuple) else cell_text(name)


def _frame_column(id: int, name: str, cells: Any) -> Column:
    import pandas as pd

    scale: Scale = UNGUESSED
    containers = list | tuple | set | frozenset | np.ndarray
    if isinstance(cells.dtype, pd.CategoricalDtype) and cells.cat.ordered and len(cells.cat.categories):
        levels = cells.cat.categories.tolist()
        scale = Ordinal(tuple(level if type(level) in (int, float) else cell_text(level) for level in levels))
    elif cells.dtype == object and any(isinstance(cell, containers | dict) for cell in cells):
        members = [
            sorted(map(cell_text, cell)) if isinstance(cell, containers) else [cell_text(cell)] for cell in cells
        ]
        separator = next((m for m in ";|," if not any(m in text for cell in members for text in cell)), "\x1f")
        return Column.from_cells(id, name, map(separator.join, members), Subsets(separator=separator))
    elif cells.dtype.kind == "m":
        cells = cells.dt.total_seconds()
    codes, values = pd.factorize(cells)
    values = values.to_numpy() if values.dtype.kind == "f" else values
    # A missing value has the code −1, and so becomes the last value.
    return merged_column(id, name, [*map(cell_text, values), ""], codes, scale)


def table_from_matrix(
    cells: Incidence,
    values: Any,
    objects: Sequence[str] | None = None,
    attributes: Sequence[str] | None = None,
    scale: Scale | None = None,
) -> Table:
    """Make a table from the places of a matrix's non-zero cells and their values, row by row.

    Whole values from 0 up are levels of one scale, `scale` if it is given.
    Other values, and levels past the limits, are numbers, and NaN is missing.
    """
    check_shape(cells.height, cells.width)
    if values.dtype.kind == "f" and np.isinf(values).any():
        place = int(np.isinf(values).argmax())
        row, column = int(cells.starts.searchsorted(place, "right")), int(cells.bits[place]) + 1
        raise InputError(f"row {row}, column {column}: the value is infinite. Use a number, or NaN for a missing one.")
    shared = scale
    if shared is None and are_levels(values) and values.max(initial=0) <= MAX_CONDITIONS:
        with suppress(LimitError):
            shared = scale_of_levels(cells, values)
    if isinstance(shared, Binary):
        return Table.from_crosses(cells, objects, attributes)
    by_column, values = cells.transposed, values[np.argsort(cells.bits, kind="stable")]
    starts, columns = by_column.starts.tolist(), []
    for m, name in enumerate(Numbered(range(cells.width)) if attributes is None else attributes):
        rows, own = by_column.bits[starts[m] : starts[m + 1]], values[starts[m] : starts[m + 1]]
        distinct, codes = np.unique(own, return_inverse=True)
        texts = packed(chain(["0"], map(cell_text, distinct)))
        scale = shared or _scale_of_cells(own, cells.height)
        columns.append(Column(m, name, scale, texts, rows, codes.astype(np.int32) + 1))
    return Table(np.arange(cells.height, dtype=np.int32), tuple(columns), None if objects is None else packed(objects))


def _scale_of_cells(nonzero: Any, height: int) -> Scale:
    # By way of text, so that a cut at a float32 value is the number that its cell spells.
    known = nonzero[nonzero == nonzero]
    known = known.astype(str).astype(np.float64) if known.dtype in (np.float16, np.float32) else known
    values, counts = np.unique(np.append(known, 0.0), return_counts=True)
    counts[values == 0] = height - len(nonzero)
    return scale_of_numbers(Numbers(values[counts > 0], counts[counts > 0]))
