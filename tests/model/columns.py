"""Small tables, written column by column."""

import numpy as np

from goscl_gui.model.context import Context
from goscl_gui.model.inference.infer_table import infer_table
from goscl_gui.model.schema import read_schema
from goscl_gui.model.table import Column, Table


def table_of(**columns):
    """Make a table from each column's name, and a pair of its scale and its cells."""
    made = tuple(
        Column.from_cells(id, name, map(str, cells), scale) for id, (name, (scale, cells)) in enumerate(columns.items())
    )
    (height,) = {len(cells) for _, cells in columns.values()}
    return Table(np.arange(height, dtype=np.int32), made)


def context_of(**columns):
    return Context.from_table(table_of(**columns))


def with_schema(table, schema):
    declared, _ = infer_table(table, read_schema(schema))
    return declared
