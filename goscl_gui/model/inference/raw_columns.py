"""Columns as a source gives them, before their scales are guessed."""

from collections.abc import Sequence
from datetime import datetime, time
from typing import Any

import numpy as np

from goscl_gui.kernels.incidence import Indices
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column
from goscl_gui.model.texts import distinct

UNGUESSED = Nominal()
"""The scale, told by identity, of a column whose file does not say what it holds."""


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
