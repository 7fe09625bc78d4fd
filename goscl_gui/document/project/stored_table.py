"""The table's part of a project file."""

from itertools import chain, islice
from typing import Any

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.document.project.archive import DamageError, Reader, Writer, require, typed
from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.limits import MAX_ATTRIBUTES, check_shape
from goscl_gui.model.scales.registry import scale_from_dict, scale_to_dict
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import distinct, packed

MAX_ID = 2_000_000_000
"""Leaves room, within 32 bits, for the ids of rows and columns that are added later."""


def write_table(writer: Writer, table: Table) -> dict[str, Any]:
    """Write the table's members, and return its entry in the manifest."""
    scales = {id(column.scale): column.scale for column in table.columns}
    place = {key: place for place, key in enumerate(scales)}
    writer.items("table/scales.jsonl", map(scale_to_dict, scales.values()))
    writer.items(
        "table/columns.jsonl",
        (
            {"id": c.id, "name": c.name, "scale": place[id(c.scale)], "values": len(c.values), "cells": len(c.rows)}
            | ({} if c.missing is None else {"missing": sorted(c.missing)})
            | ({"header": c.header} if c.header else {})
            for c in table.columns
        ),
    )
    writer.items("table/values.jsonl", chain.from_iterable(column.values for column in table.columns))
    writer.integers("table/row-ids.i32", [table.row_ids])
    writer.integers("table/cell-rows.i32", (column.rows for column in table.columns))
    writer.integers("table/cell-values.i32", (column.codes for column in table.columns))
    if table.names is not None:
        writer.items("table/names.jsonl", table.names)
    return {
        "rows": table.height,
        "named": table.names is not None,
        "names_header": table.names_header,
        "missing": sorted(table.missing),
    }


def read_table(reader: Reader, entry: dict[str, Any]) -> Table:
    """Read and check a project's table. `entry` is its part of project.json."""
    height = typed(entry.get("rows"), "the number of rows", int)
    check_shape(height, 0)
    row_ids = reader.integers("table/row-ids.i32", height)
    ordered = np.sort(row_ids)
    require(np.all(ordered[1:] > ordered[:-1]), "two rows have one id")
    require(height == 0 or 0 <= ordered[0] <= ordered[-1] <= MAX_ID, "a row's id is out of range")
    names = None
    if typed(entry.get("named"), "named", bool):
        names = packed(islice(reader.items("table/names.jsonl", str), height + 1))
        require(len(names) == height, "the names are not as many as the rows")
    missing = _read_marks(entry)
    header = typed(entry.get("names_header"), "names_header", str)
    return Table(row_ids, _read_columns(reader, height), names, header, missing)


def _read_marks(entry: dict[str, Any]) -> frozenset[str]:
    return frozenset(typed(mark, "a missing mark", str) for mark in typed(entry.get("missing"), "missing", list))


def _read_scale(reader: Reader, data: dict[str, Any]) -> Scale:
    checkpoint()
    try:
        return scale_from_dict(data)
    except InputError as error:
        raise DamageError(f"a scale is wrong: {str(error).rstrip('.')}") from None


def _read_columns(reader: Reader, height: int) -> tuple[Column, ...]:
    scales = [_read_scale(reader, data) for data in islice(reader.items("table/scales.jsonl", dict), MAX_ATTRIBUTES)]
    entries = []
    for entry in reader.items("table/columns.jsonl", dict):
        id, scale, values, cells = (
            typed(entry.get(k), f"a column's {k}", int) for k in ("id", "scale", "values", "cells")
        )
        require(0 <= id <= MAX_ID and 0 <= scale < len(scales), "a column's id or scale is out of range")
        require(1 <= values <= cells + 1 <= height + 1, "a column has more values or cells than it can")
        marks = _read_marks(entry) if "missing" in entry else None
        name = typed(entry.get("name"), "a column's name", str)
        header = typed(entry.get("header", ""), "a column's header", str)
        entries.append((id, name, header, scales[scale], marks, values, cells))
        check_shape(height, len(entries))
    require(len({entry[0] for entry in entries}) == len(entries), "two columns have one id")
    total = sum(entry[-1] for entry in entries)
    rows, codes = (reader.integers(f"table/cell-{part}.i32", total) for part in ("rows", "values"))
    texts = reader.items("table/values.jsonl", str)
    columns = []
    start = 0
    for id, name, header, scale, marks, count, cells in entries:
        checkpoint()
        values = packed(islice(texts, count))
        part = slice(start, start + cells)
        require(len(values) == count == len(distinct(values)[0]), f"the values of “{name}” are wrong")
        require(cells == 0 or _are_cells(rows[part], codes[part], height, count), f"the cells of “{name}” are wrong")
        columns.append(Column(id, name, scale, values, rows[part], codes[part], marks, header))
        start += cells
    require(next(texts, None) is None, "there are values that belong to no column")
    return tuple(columns)


def _are_cells(rows: Indices, codes: Indices, height: int, values: int) -> bool:
    """Check what `Column` promises, and kernels rely on."""
    if not (rows[0] >= 0 and rows[-1] < height and (rows[1:] > rows[:-1]).all()):
        return False
    return bool(codes.min() == 1 and codes.max() == values - 1 and (values < 4 or np.bincount(codes)[1:].all()))
