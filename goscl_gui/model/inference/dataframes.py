"""Tables from the DataFrames of pandas, polars and Arrow."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.model.inference.doubt import Caution
from goscl_gui.model.inference.infer_table import infer_table
from goscl_gui.model.inference.raw_columns import UNGUESSED, cell_text, merged_column
from goscl_gui.model.limits import check_shape
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.scales.subsets import Subsets
from goscl_gui.model.schema import SchemaSource, read_schema
from goscl_gui.model.table import MISSING, Column, Table
from goscl_gui.model.texts import packed

FRAME_MISSING = MISSING - {"NA"}
"""A source that has missing values of its own has no need of R's mark for them."""
_CONTAINERS = (list, tuple, set, frozenset, np.ndarray)
_UNHASHABLE_OR_CONTAINERS = (*_CONTAINERS, dict)
_SEPARATORS = ";|,"
_LAST_SEPARATOR = "\x1f"
"""ASCII's unit separator, for members that hold all the others."""


def table_from_frame(frame: Any, schema: SchemaSource = None) -> Table:
    """Read a pandas DataFrame, or any table that offers its columns as Arrow does, as a polars frame does."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        if not (hasattr(frame, "__arrow_c_stream__") and hasattr(frame, "schema")):
            raise InputError(
                f"from_frame needs a DataFrame of pandas or polars, or an Arrow table, not a {type(frame).__name__}. "
                "Try from_array."
            )
        import pyarrow as pa

        frame = frame_of_arrow(pa.table(frame))
    declared = read_schema(schema)
    if declared.missing is not None:
        declared = replace(declared, missing=declared.missing | {""})
    table, notes = infer_table(raw_table(frame), declared, find_names=True, typed=True)
    for note in notes:
        if isinstance(note, Caution):
            warnings.warn(note, stacklevel=3)
    return table


def frame_of_arrow(table: Any) -> Any:
    """Turn an Arrow table into a pandas DataFrame, with a column for each field of a struct."""
    import pyarrow as pa

    check_shape(*table.shape)
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    table = table.cast(
        pa.schema([field.with_type(_without_views(field.type)) for field in table.schema], table.schema.metadata)
    )
    # As floats, long whole numbers would lose their last digits.
    return table.to_pandas(integer_object_nulls=True, use_threads=False)


def _without_views(kind: Any) -> Any:
    """Return an Arrow type with plain text in the place of polars' views, of which pandas takes no lists."""
    import pyarrow as pa

    if pa.types.is_string_view(kind):
        return pa.large_string()
    if pa.types.is_dictionary(kind):
        return pa.dictionary(kind.index_type, _without_views(kind.value_type), kind.ordered)
    is_list = pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind)
    if is_list and (members := _without_views(kind.value_type)) != kind.value_type:
        return pa.large_list(members)
    return kind


def raw_table(frame: Any) -> Table:
    """Return a pandas DataFrame's cells. An index other than row numbers names the objects."""
    check_shape(*frame.shape)
    columns = tuple(_column(m, _label(name), cells) for m, (name, cells) in enumerate(frame.items()))
    table = Table(np.arange(len(frame), dtype=np.int32), columns, missing=FRAME_MISSING)
    # Filtering rows leaves an index of unnamed integers, which is still only row numbers.
    if frame.index.name is not None or frame.index.dtype.kind not in "iu":
        table = replace(table, names=packed(map(_label, frame.index)), names_header=_label(frame.index.name))
    return table


def column_of_values(id: int, name: str, values: Sequence[Any]) -> Column:
    """Make a column of Python's own values, where None is missing. If some are lists, it is one of sets."""
    checkpoint()
    if not any(isinstance(value, _CONTAINERS) for value in values):
        return Column.from_cells(id, name, map(cell_text, values), UNGUESSED)
    sets = [sorted(map(cell_text, cell)) if isinstance(cell, _CONTAINERS) else [cell_text(cell)] for cell in values]

    def is_free(separator: str) -> bool:
        return not any(separator in member for members in sets for member in members)

    separator = next(filter(is_free, _SEPARATORS), _LAST_SEPARATOR)
    return Column.from_cells(id, name, map(separator.join, sets), Subsets(separator=separator))


def _label(name: Any) -> str:
    """Spell an entry of an index, which is a tuple if the index has several levels."""
    return " ".join(map(cell_text, name)) if isinstance(name, tuple) else cell_text(name)


def _column(id: int, name: str, cells: Any) -> Column:
    """Ordered categories are ordinal, lists are sets, and durations are seconds."""
    import pandas as pd

    checkpoint()
    if isinstance(cells.dtype, pd.ArrowDtype):
        import pyarrow as pa

        cells = pa.array(cells).to_pandas(integer_object_nulls=True)
    if cells.dtype == object and any(isinstance(cell, _UNHASHABLE_OR_CONTAINERS) for cell in cells):
        return column_of_values(id, name, cells.where(cells.notna(), None).tolist())
    scale: Scale = UNGUESSED
    if isinstance(cells.dtype, pd.CategoricalDtype) and cells.cat.ordered and len(cells.cat.categories) > 0:
        levels = cells.cat.categories.tolist()
        scale = Ordinal(tuple(level if type(level) in (int, float) else cell_text(level) for level in levels))
    elif cells.dtype.kind == "m":
        cells = cells.dt.total_seconds()
    codes, values = pd.factorize(cells)
    if values.dtype.kind == "f":
        # pandas would widen a float32 0.1 to 0.10000000149.
        values = values.to_numpy(getattr(values.dtype, "numpy_dtype", None))
    # A missing value has the code −1, and so becomes the last value.
    return merged_column(id, name, packed(chain(map(cell_text, values), [""])), codes, scale)
