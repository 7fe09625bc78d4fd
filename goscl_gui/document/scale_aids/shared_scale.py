"""Giving several columns one scale, or all of a table's columns the same sides."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import LimitError
from goscl_gui.model.inference.guess_scale import Outlook, guess, with_usual_sides
from goscl_gui.model.inference.raw_columns import merged_column
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import packed
from goscl_gui.wording import listing

MAX_POOLED_CELLS = 50_000_000
_NAMED_COLUMNS = 3
_JUDGED_COLUMNS = 5000
"""So many columns are enough to tell which sides a table has."""


def pooled(table: Table, columns: Sequence[Column]) -> Table:
    """Return a table whose one column holds the cells of all these, so that a scale that suits it suits each.

    It has the scale of the first if that takes all the cells, and else a guessed one.
    """
    if len(columns) == 1:
        return replace(table, columns=tuple(columns))
    height = table.height * len(columns)
    if height > MAX_POOLED_CELLS:
        raise LimitError(f"Those columns have {height:,} cells, and the limit is {MAX_POOLED_CELLS:,}. Select fewer.")
    values: list[str] = []
    codes = []
    for column in columns:
        checkpoint()
        marks = table.marks_of(column)
        codes.append(column.all_codes(table.height) + np.int32(len(values)))
        values += ["" if cell in marks else cell for cell in column.values]
    name = listing([column.name for column in columns], _NAMED_COLUMNS)
    pool = merged_column(columns[0].id, name, packed(values), np.concatenate(codes), columns[0].scale)
    stacked = Table(np.arange(height, dtype=np.int32), (pool,), missing=frozenset({""}))
    cells = stacked.known_cells(pool)
    if any(map(pool.scale.fault, cells.values)):
        guessed = guess("", cells, outlook=Outlook(pool.scale.sides or "both")).scale
        stacked = replace(stacked, columns=(replace(pool, scale=guessed),))
    return stacked


def sides_of(table: Table) -> str | None:
    """Return "both" if some column has conditions in both directions, or else "one" if some could have."""
    found = {column.scale.sides for column in table.columns[:_JUDGED_COLUMNS]}
    return next((sides for sides in ("both", "one") if sides in found), None)


def with_sides(table: Table, sides: str) -> Table:
    """Give a table's columns conditions on "one" side or on "both".

    Columns of crosses and blanks, or of nearly nothing but zeros, keep one side, unless there are no others.
    """
    turned = _turned(table, sides, spares_sparse=True)
    if not turned and sides_of(table) != sides:
        turned = _turned(table, sides, spares_sparse=False)
    if not turned:
        return table
    return replace(table, columns=tuple(turned.get(column.id, column) for column in table.columns))


def _turned(table: Table, sides: str, spares_sparse: bool) -> dict[int, Column]:
    # Equal scales become one object, which is what lets wide tables be encoded once per kind of column.
    shared: dict[Scale, Scale] = {}
    turned = {}
    for column in table.columns:
        if column.scale.sides in (None, sides):
            continue
        checkpoint()
        cells = table.known_cells(column)
        scale = with_usual_sides(column.scale, cells, sides) if spares_sparse else column.scale.with_sides(sides, cells)
        if scale is not column.scale:
            turned[column.id] = replace(column, scale=shared.setdefault(scale, scale))
    return turned
