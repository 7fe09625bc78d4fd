"""Lists: a row of items for each object, or a column of objects for each attribute."""

from array import array
from dataclasses import replace

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.model.inference.doubt import Caution, Remedy
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.model.table import Table
from goscl_gui.sources.formats.crosses import incidence_of_pairs, numbering, sorted_items
from goscl_gui.sources.formats.recognition import grid_of
from goscl_gui.sources.shapes.lists import NOTHING, QUOTED_LETTERS, list_rows, spelled_alike
from goscl_gui.sources.shapes.signs import (
    ITEM_HEADING,
    begin_with_names,
    has_basket_header,
    numbers_its_items,
)
from goscl_gui.sources.source import Cells, Source
from goscl_gui.wording import counted, cut_short, listing


def read_baskets(source: Source) -> Cells:
    """Read a row of items for each object. Under a header, the first column names the objects."""
    grid = grid_of(source, ragged=True)
    options = source.options
    listed = list_rows(grid, options, lone_cells_count=True)
    head = [cells for _, cells in listed.head]
    if not head:
        raise InputError("there are no baskets in it. It needs a line of items for each object.")
    has_header = has_basket_header(head) if options.header is None else options.header
    header = head.pop(0) if has_header else []
    notes = listed.notes
    if has_header and options.header is None:
        no_header = Remedy("The First Row Is a Basket", {"header": False})
        notes.append(Caution(f"The header ({listing(header, 3)}) is skipped.", no_header))
    if header:
        has_names = not numbers_its_items(header) and not ITEM_HEADING.fullmatch(header[0])
    else:
        has_names = options.header is None and begin_with_names(head)
        if has_names:
            example = cut_short(head[0][0], QUOTED_LETTERS)
            all_items = Remedy("The First Cells Are Items", {"header": False})
            notes.append(Caution(f"The first cell of each row, such as “{example}”, names the object.", all_items))
    # Some programs write all of a basket's items into one cell.
    is_one_cell = all(not any(cells[1 + has_names :]) for cells in head)

    names = []
    code_of = numbering()
    codes = array("i")
    sizes = array("i")
    for _, cells in listed.rows_after(has_header):
        if has_names:
            names.append(cells.pop(0))
        if is_one_cell:
            cells = [item.strip() for cell in cells for item in cell.split(",")]
        items = [code_of[cell] for cell in cells if cell not in NOTHING]
        codes.extend(items)
        sizes.append(len(items))
        check_shape(len(sizes), len(code_of))
        check_marks(0, len(codes))
    alike = spelled_alike(list(code_of), options)
    code_of = {item: code for code, item in enumerate(alike.names)}
    attributes, crosses = sorted_items(code_of, alike.places[np.asarray(codes)], np.asarray(sizes))
    table = Table.from_crosses(crosses, names if has_names else None, attributes)
    layout = replace(grid.layout, header=has_header, skip=listed.titles)
    return Cells(table, (*notes, *alike.notes), layout, is_listed=True)


def read_members(source: Source) -> Cells:
    """Read a column for each attribute, which lists the objects that have it."""
    grid = grid_of(source, ragged=True)
    options = source.options
    listed = list_rows(grid, options)
    has_header = options.header is not False and bool(listed.head)
    _, header = listed.head[0] if has_header else (0, [])
    row_of = numbering()
    objects = array("i")
    columns = array("i")
    for number, cells in listed.rows_after(has_header):
        for m, cell in enumerate(cells):
            if cell in NOTHING:
                continue
            if has_header and not any(header[m : m + 1]):
                raise InputError(
                    f"line {number}: “{cut_short(cell, QUOTED_LETTERS)}” stands under no heading. The first row has "
                    f"{counted(len(header), 'cell')}; name each list there, or skip the rows above it."
                )
            objects.append(row_of[cell])
            columns.append(m)
        check_shape(len(row_of), len(cells))
    used = sorted({*columns, *(m for m, name in enumerate(header) if name)})
    attributes = [header[m] if has_header else f"column {m + 1}" for m in used]
    alike = spelled_alike(list(row_of), options)
    rows = alike.places[np.asarray(objects)]
    crosses = incidence_of_pairs(rows, np.searchsorted(used, columns), len(alike.names), len(used))
    layout = replace(grid.layout, header=has_header, skip=listed.titles)
    return Cells(
        Table.from_crosses(crosses, alike.names, attributes), (*listed.notes, *alike.notes), layout, is_listed=True
    )
