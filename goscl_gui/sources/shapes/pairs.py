"""Pair lists: a row for each cross, with the object and the attribute in two of its cells."""

import re
from array import array
from dataclasses import replace

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.model.inference.doubt import Caution, Doubt, Remedy
from goscl_gui.model.limits import check_shape
from goscl_gui.model.table import Table
from goscl_gui.sources.formats.crosses import incidence_of_pairs, numbering
from goscl_gui.sources.formats.recognition import container_of_shape, grid_of
from goscl_gui.sources.shapes.lists import list_rows, spelled_alike
from goscl_gui.sources.shapes.long_tables import grouped, likely_pair
from goscl_gui.sources.shapes.signs import ITEM_HEADING, OBJECT_HEADING
from goscl_gui.sources.source import Cells, ReadOptions, Source
from goscl_gui.sources.spreadsheet.grid import Grid
from goscl_gui.sources.spreadsheet.tidy import tidied
from goscl_gui.wording import suggest

_OTHER_HEADING = re.compile(r"(?i)(?:name|source|from|target|to)s?|(?:.*[ _])?id")
_FEWEST_TO_DOUBT = 3
_REMEDY = "Write each cross as in duck,flies, or keep two columns: that of the objects, then that of their items."


def read_pairs(source: Source) -> Cells:
    """Read a list of pairs, or group a long table by the first of the two columns that are kept."""
    keep = source.options.keep
    if container_of_shape(source).grid is not None:
        head = [cells for _, cells in list_rows(grid_of(source), source.options).head]
        is_wide = any(any(cells[2:]) for cells in head)
        if not is_wide and not (len(keep) == 2 and any(set(keep) <= set(cells) for cells in head)):
            return _read_list(grid_of(source), source.options)
    cells = tidied(container_of_shape(source).read(source), source.options)
    columns = cells.table.labelled_columns()
    pair = keep or (tuple(columns) if len(columns) == 2 else likely_pair(cells.table))
    if pair is None or len(pair) != 2:
        raise InputError(f"expected an object and an attribute in each row, found {len(columns)} cells. {_REMEDY}")
    for label in pair:
        if label not in columns:
            raise InputError(f"there is no column “{label}”. {suggest(label, list(columns))}")
    objects, items = pair
    table, notes = grouped(cells.table, columns[objects], columns[items], source.options)
    layout = cells.layout and replace(cells.layout, pair=(objects, items), headers=tuple(columns))
    return Cells(table, (*cells.notes, *notes), layout, is_listed=True)


def _read_list(grid: Grid, options: ReadOptions) -> Cells:
    row_of = numbering()
    column_of = numbering()
    rows = array("i")
    columns = array("i")
    listed = list_rows(grid, options)
    has_header, notes = _header([cells for _, cells in listed.head], options)
    for number, pair in listed.rows_after(has_header):
        if len(pair) < 2 or any(pair[2:]):
            raise InputError(f"line {number}: expected an object and an attribute, found {len(pair)} cells. {_REMEDY}")
        name, attribute = pair[:2]
        # Half a pair declares an object or an attribute that has no cross.
        row = row_of[name] if name else None
        column = column_of[attribute] if attribute else None
        if row is not None and column is not None:
            rows.append(row)
            columns.append(column)
        check_shape(len(row_of), len(column_of))
    if options.header is None and not has_header and _first_stands_apart(rows, columns):
        first = f"{next(iter(row_of))}, {next(iter(column_of))}"
        doubt = f"The first row, “{first}”, is read as a pair, though neither recurs. If it is a header, say so."
        notes = (Doubt(doubt, Remedy("The First Row Is a Header", {"header": True})),)
    alike = spelled_alike(list(column_of), options)
    crosses = incidence_of_pairs(np.asarray(rows), alike.places[np.asarray(columns)], len(row_of), len(alike.names))
    table = Table.from_crosses(crosses, list(row_of), alike.names)
    layout = replace(grid.layout, header=has_header, skip=listed.titles)
    return Cells(table, (*listed.notes, *notes, *alike.notes), layout, is_listed=True)


def _header(head: list[list[str]], options: ReadOptions) -> tuple[bool, tuple[str, ...]]:
    """Tell whether the first row is a header: by its words, or as words above numbers."""
    if options.header is not None or not head or len(head[0]) < 2:
        return bool(options.header), ()
    first, second = head[0][:2]
    below = [pair for pair in head[1:] if len(pair) > 1]
    names = {pair[0] for pair in below}
    attributes = {pair[1] for pair in below}
    is_worded = (OBJECT_HEADING.fullmatch(first) or _OTHER_HEADING.fullmatch(first)) and (
        ITEM_HEADING.fullmatch(second) or _OTHER_HEADING.fullmatch(second)
    )
    above_numbers = len(below) > 1 and any(
        not heading.isdigit() and all(map(str.isdigit, cells))
        for heading, cells in ((first, names), (second, attributes))
    )
    if first in names or second in attributes or not (is_worded or above_numbers):
        return False, ()
    as_pair = Remedy("The First Row Is a Pair", {"header": False})
    return True, (Caution(f"The header “{first}, {second}” is skipped.", as_pair),)


def _first_stands_apart(rows: "array[int]", columns: "array[int]") -> bool:
    """Tell whether the first pair's object and attribute occur only there."""
    return len(rows) >= _FEWEST_TO_DOUBT and rows.count(0) == 1 == columns.count(0) and rows[0] == 0 == columns[0]
