"""The workbooks of Excel 97 to 2003, read by xlrd, which takes no size that a file claims on trust."""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import xlrd

from goscl_gui.sources.library_faults import refusing_faults
from goscl_gui.sources.source import Source
from goscl_gui.sources.spreadsheet.grid import Grid
from goscl_gui.sources.workbooks.sheets import Sheet, sheet_grid


def xls_grid(source: Source) -> Grid:
    """Return the rows of a workbook's sheet."""
    with refusing_faults("Excel workbook", "If it has a password, save it without one."):
        # The merged cells come with the formatting.
        book = xlrd.open_workbook(
            file_contents=source.data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
    visible = [sheet.name for sheet in book.sheets() if sheet.visibility == 0]
    return sheet_grid(source, book.sheet_names(), visible, lambda name: _sheet(book.sheet_by_name(name), book.datemode))


def _sheet(sheet: Any, date_mode: int) -> Sheet:
    def rows() -> Iterator[list[Any]]:
        for place in range(sheet.nrows):
            values = [_value(cell, date_mode) for cell in sheet.row(place)]
            yield values + [""] * (sheet.ncols - len(values))

    merged = [((top, left), (below - 1, beside - 1)) for top, below, left, beside in sheet.merged_cells]
    return Sheet(sheet.name, sheet.nrows, sheet.ncols, rows(), 0, merged)


def _value(cell: Any, date_mode: int) -> Any:
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#ERROR!")
    if cell.ctype == xlrd.XL_CELL_DATE:
        # A number that no date has stays a number.
        with suppress(OverflowError, ValueError):
            moment = xlrd.xldate_as_datetime(cell.value, date_mode)
            return moment.time() if 0 <= cell.value < 1 else moment
    return cell.value
