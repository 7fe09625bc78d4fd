"""Tables from pandas DataFrames."""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.model.inference.doubt import Caution
from goscl_gui.model.inference.infer_table import infer_table
from goscl_gui.model.inference.raw_columns import UNGUESSED, cell_text, merged_column
from goscl_gui.model.limits import check_shape
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.scales.subsets import Subsets
from goscl_gui.model.schema import SchemaSource, read_schema
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import packed

_CONTAINERS = (list, tuple, set, frozenset, np.ndarray)
_UNHASHABLE_OR_CONTAINERS = (*_CONTAINERS, dict)
_SEPARATORS = ";|,"
_LAST_SEPARATOR = "\x1f"
"""ASCII's unit separator, for members that hold all the others."""


def table_from_frame(frame: Any, schema: SchemaSource = None) -> Table:
    """Read a DataFrame. An index other than row numbers names the objects; ordered categories are ordinal."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"from_frame needs a pandas DataFrame, not a {type(frame).__name__}. Try from_array.")
    check_shape(*frame.shape)
    declared = read_schema(schema)
    columns = tuple(_column(m, _label(name), cells) for m, (name, cells) in enumerate(frame.items()))
    table = Table(np.arange(len(frame), dtype=np.int32), columns)
    # Filtering rows leaves an index of unnamed integers, which is still only row numbers.
    if frame.index.name is not None or frame.index.dtype.kind not in "iu":
        table = replace(table, names=packed(map(_label, frame.index)), names_header=_label(frame.index.name))
    if declared.missing is not None:
        declared = replace(declared, missing=declared.missing | {""})
    table, notes = infer_table(table, declared, find_names=True, typed=True)
    for note in notes:
        if isinstance(note, Caution):
            warnings.warn(note, stacklevel=3)
    return table


def _label(name: Any) -> str:
    """Spell an entry of an index, which is a tuple if the index has several levels."""
    return " ".join(map(cell_text, name)) if isinstance(name, tuple) else cell_text(name)


def _column(id: int, name: str, cells: Any) -> Column:
    import pandas as pd

    if cells.dtype == object and any(isinstance(cell, _UNHASHABLE_OR_CONTAINERS) for cell in cells):
        return _column_of_sets(id, name, cells)
    scale: Scale = UNGUESSED
    if isinstance(cells.dtype, pd.CategoricalDtype) and cells.cat.ordered and len(cells.cat.categories) > 0:
        levels = cells.cat.categories.tolist()
        scale = Ordinal(tuple(level if type(level) in (int, float) else cell_text(level) for level in levels))
    elif cells.dtype.kind == "m":  # Durations.
        cells = cells.dt.total_seconds()
    codes, values = pd.factorize(cells)
    if values.dtype.kind == "f":
        values = values.to_numpy()  # pandas would widen a float32 0.1 to 0.10000000149.
    # A missing value has the code −1, and so becomes the last value.
    return merged_column(id, name, [*map(cell_text, values), ""], codes, scale)


def _column_of_sets(id: int, name: str, cells: Any) -> Column:
    sets = [sorted(map(cell_text, cell)) if isinstance(cell, _CONTAINERS) else [cell_text(cell)] for cell in cells]

    def is_free(separator: str) -> bool:
        return not any(separator in member for members in sets for member in members)

    separator = next(filter(is_free, _SEPARATORS), _LAST_SEPARATOR)
    return Column.from_cells(id, name, map(separator.join, sets), Subsets(separator=separator))
