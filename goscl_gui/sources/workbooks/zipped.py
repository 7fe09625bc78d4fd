"""Workbooks that are zip archives, read by calamine: .xlsx, .xlsm, .xlsb and .ods."""

import io
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_rowcol_to_cell

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.model.inference.doubt import Doubt
from goscl_gui.model.inference.missing_marks import ERRORS, NO_RESULT
from goscl_gui.sources.source import Source
from goscl_gui.sources.spreadsheet.grid import Grid
from goscl_gui.sources.workbooks.limits import refusing_damage, survey_workbook
from goscl_gui.sources.workbooks.sheets import Sheet, sheet_grid
from goscl_gui.sources.workbooks.survey import SheetFacts
from goscl_gui.wording import counted


def zipped_grid(source: Source) -> Grid:
    """Return the rows of a workbook's sheet."""
    facts = survey_workbook(source)
    with _refusing_faults():
        book = _opened(source.data)
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        return sheet_grid(source, names, visible, lambda name: _sheet(book, name, facts.get(name, SheetFacts())))


@contextmanager
def _refusing_faults() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in the library's Rust arrives as a BaseException whose class cannot be imported.
        if not isinstance(error, CalamineError | OverflowError) and type(error).__name__ != "PanicException":
            raise
        raise InputError(f"the workbook cannot be read ({error}). Save it again as .xlsx, .ods or CSV.") from None


def _opened(data: bytes) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:
        # The library refuses archives over details that spreadsheets ignore, such as two timestamps for one part.
        return CalamineWorkbook.from_filelike(_packed_anew(data))


def _packed_anew(data: bytes) -> io.BytesIO:
    packed = io.BytesIO()
    with refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        for name in dict.fromkeys(old.namelist()):
            checkpoint()
            with old.open(name) as part, new.open(name, "w") as copy:
                shutil.copyfileobj(part, copy)
    packed.seek(0)
    return packed


def _sheet(book: CalamineWorkbook, name: str, facts: SheetFacts) -> Sheet:
    # Loading the merged cells reads the sheet once more.
    sheet = book.get_sheet_by_name(name, load_merged_cells=facts.has_merges)
    notes: tuple[str, ...] = ()
    if facts.uncomputed:
        row, columns = next(iter(facts.uncomputed.items()))
        formulas = counted(sum(map(len, facts.uncomputed.values())), "formula")
        fault = f"holds no results for {formulas}, from {xl_rowcol_to_cell(row, columns[0])} on"
        remedy = "Open it in a spreadsheet program, recalculate it and save it."
        if sheet.start is None:
            raise InputError(f"the workbook {fault}. {remedy}")
        notes = (Doubt(f"The workbook {fault}, so they are missing values. {remedy}"),)
    if sheet.start is None:
        return Sheet(name, 0, 0, (), 0, ())
    _, first_column = sheet.start
    merged = sheet.merged_cell_ranges if facts.has_merges else facts.merged
    return Sheet(name, sheet.height, sheet.width, _values(sheet, first_column, facts), first_column, merged, notes)


def _values(sheet: Any, first_column: int, facts: SheetFacts) -> Iterator[list[Any]]:
    with _refusing_faults():
        for place, row in enumerate(sheet.iter_rows(preserve_errors=True)):
            if CellError in map(type, row):
                row = [_error_mark(cell) if isinstance(cell, CellError) else cell for cell in row]
            for column in facts.uncomputed.get(place, ()):
                if 0 <= column - first_column < len(row):
                    row[column - first_column] = NO_RESULT
            yield row


def _error_mark(error: CellError) -> str:
    return error.value if error.value in ERRORS else "#ERROR!"
