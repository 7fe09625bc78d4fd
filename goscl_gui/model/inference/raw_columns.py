"""Columns as a source gives them, before their scales are guessed."""

from collections.abc import Sequence
from datetime import datetime, time
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goscl_gui.model.cells.notation import is_whole
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column
from goscl_gui.model.texts import distinct

UNGUESSED = Nominal()
"""The scale, told by identity, of a column whose file does not say what it holds."""
_FLOATS = (float, np.floating)


def cell_text(value: Any) -> str:
    """Spell a value of a DataFrame, a matrix or a spreadsheet as a cell.

    >>> [cell_text(value) for value in (3.0, 0.1, None, True, datetime(2024, 2, 3))]
    ['3', '0.1', '', 'True', '2024-02-03']
    """
    if isinstance(value, _FLOATS):
        if is_whole(float(value)):
            return str(int(value))
        return "" if isnan(value) else str(value)
    if isinstance(value, datetime) and value.time() == time() and value.tzinfo is None:
        return value.date().isoformat()
    return "" if value is None else str(value).strip()


def merged_column(
    id: int, name: str, values: Sequence[str], codes: NDArray[np.integer], scale: Scale = UNGUESSED
) -> Column:
    """Make a column as `Column.from_codes` does, from values that may repeat."""
    values, merged = distinct(values)
    return Column.from_codes(id, name, values, merged[codes], scale)
