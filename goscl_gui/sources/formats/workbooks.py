"""Spreadsheets: reading .xlsx and .ods, and writing .xlsx."""

import io
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError, LimitError
from goscl_gui.model.inference.raw_columns import cell_text
from goscl_gui.scratch import scratch_folder
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.spreadsheet.find_table import Row, read_grid
from goscl_gui.sources.spreadsheet.sheet_rows import sheet_rows
from goscl_gui.sources.target import Target
from goscl_gui.wording import suggest

if TYPE_CHECKING:
    from goscl_gui.sources.formats.workbook_limits import Span

_XLSX_ROWS = 1_048_576
_XLSX_COLUMNS = 16_384
_XLSX_TEXT = 32_767


def read_workbook(source: Source) -> Cells:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from goscl_gui.sources.formats.workbook_limits import check_workbook

    merges = check_workbook(source)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        wanted = source.options.sheet
        candidates = visible or names if wanted is None else [_sheet_named(str(wanted), names)]
        loaded = (book.get_sheet_by_name(name, load_merged_cells=merges.in_xlsx) for name in candidates)
        sheet = _first_table(loaded)
        if sheet is None:
            raise InputError(f"{'every sheet' if wanted is None else f'sheet “{wanted}”'} is empty. Choose another.")
        spans = sheet.merged_cell_ranges if merges.in_xlsx else merges.of_ods_sheet.get(sheet.name, [])
        cells = read_grid(_filled_down(_rows(sheet, source), spans, sheet.start[1]), source, str.strip)
    except BaseException as error:
        # A panic in the library's Rust arrives as a BaseException whose class cannot be imported.
        if not isinstance(error, CalamineError | OverflowError) and type(error).__name__ != "PanicException":
            raise
        raise InputError(f"the workbook cannot be read ({error}). Save it again as .xlsx, .ods or CSV.") from None
    assert cells.layout is not None
    notes = (f"Of the {len(visible)} sheets, “{sheet.name}” is read.",) * (wanted is None and len(visible) > 1)
    return replace(
        cells,
        typed=True,
        notes=notes + cells.notes,
        layout=replace(cells.layout, sheet=sheet.name, sheets=tuple(names)),
    )


def _first_table(sheets: Iterator[Any]) -> Any:
    """Return the first sheet of several rows and columns, which a page of remarks is not; or else any with cells."""
    small = None
    for sheet in sheets:
        if sheet.height > 1 and sheet.width > 1:
            return sheet
        small = small or (sheet if sheet.start else None)
    return small


def _sheet_named(wanted: str, names: list[str]) -> str:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    if wanted not in names and wanted not in numbered:
        raise InputError(f"there is no sheet “{wanted}”. {suggest(wanted, names)}")
    return wanted if wanted in names else numbered[wanted]


def _rows(sheet: Any, source: Source) -> Iterator[Row]:
    step = 1 + 20_000 // sheet.width
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number % step == 0:
            source.report(0.5 + number / (sheet.total_height + 1) / 2)
        yield number, [cell if type(cell) is str else _text(cell) for cell in row]


def _filled_down(rows: Iterator[Row], spans: "list[Span]", first_column: int) -> Iterator[Row]:
    """Repeat the value of cells that are merged down one column, in each of their rows that is not empty."""
    beginning: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, right) in spans:
        if left == right >= first_column:
            beginning.setdefault(top + 1, []).append((left - first_column, bottom + 1))
    running: dict[int, tuple[str, int]] = {}
    for number, cells in rows:
        running = {m: (cell, last) for m, (cell, last) in running.items() if number <= last}
        if running and any(cells):
            for m, (cell, _) in running.items():
                cells[m] = cell
        running |= {m: (cells[m], last) for m, last in beginning.get(number, ()) if m < len(cells)}
        yield number, cells


def _text(value: Any) -> str:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, so that 0.1 + 0.2 is 0.3 there.
        return cell_text(value if value.is_integer() else float(f"{value:.15g}"))
    return cell_text(value.total_seconds() if isinstance(value, timedelta) else value)


class _Cancellable(io.BytesIO):
    """Lets the packing of a workbook, which is one call of the library, be cancelled whenever it writes."""

    _is_cancelled = False

    def write(self, data: Any) -> int:
        # The archive goes on writing while it is closed, and that must not raise again.
        if not self._is_cancelled:
            self._is_cancelled = True
            checkpoint()
            self._is_cancelled = False
        return super().write(data)


def write_xlsx(target: Target) -> None:
    header, named, rows = sheet_rows(target)
    _check_sheet_size(target.table.height, len(header))
    typed = ([_typed(cell) if m >= named else cell for m, cell in enumerate(row)] for row in rows)
    write_rows(target.path, header, typed, int(named))


def write_rows(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[str | float | None]], fixed_columns: int = 0
) -> None:
    """Write a workbook of one sheet, whose header and first `fixed_columns` do not scroll. Texts stay texts."""
    # The library cannot clean up after a full disk, so it packs the workbook in memory.
    packed = _Cancellable()
    try:
        with _new_sheet(packed) as (book, sheet):
            bold = book.add_format({"bold": True})
            sheet.freeze_panes(1, fixed_columns)
            for m, name in enumerate(header):
                _write_text(sheet, 0, m, name, bold)
            for g, row in enumerate(rows, 1):
                _check_sheet_size(g, len(header))
                for m, cell in enumerate(row):
                    if isinstance(cell, int | float):
                        sheet.write_number(g, m, cell)
                    elif cell:
                        _write_text(sheet, g, m, cell)
    except OSError as error:
        raise InputError(
            f"the workbook cannot be put together in the temporary folder: {error.strerror or error}. "
            "Free some space there, or write CSV."
        ) from None
    path.write_bytes(packed.getbuffer())


def _check_sheet_size(rows: int, columns: int) -> None:
    if rows >= _XLSX_ROWS or columns > _XLSX_COLUMNS:
        raise LimitError(f"a sheet holds at most {_XLSX_ROWS:,} rows and {_XLSX_COLUMNS:,} columns. Write CSV instead.")


def _typed(cell: str) -> str | float:
    """Return the number that a cell spells, if it would be read back as the same cell."""
    if 0 < len(cell) < 16:
        with suppress(ValueError, TypeError):
            if _text(float(cell)) == cell and isfinite(float(cell)):
                return float(cell)
    return cell


@contextmanager
def _new_sheet(packed: io.BytesIO) -> Iterator[tuple[Any, Any]]:
    """Yield a workbook and its one sheet, and pack them if the block succeeds. Their parts lie on disk meanwhile."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError, FileSizeError

    with scratch_folder() as folder:
        book = Workbook(packed, {"constant_memory": True, "tmpdir": str(folder)})
        sheet = book.add_worksheet("Table")
        try:
            yield book, sheet
            book.close()
        except (FileCreateError, FileSizeError) as error:
            cause = error.__context__
            assert cause is not None
            # These frames hold the unfinished archive, which prints a traceback if it outlives `packed`.
            traceback.clear_frames(cause.__traceback__)
            if isinstance(error, FileSizeError):
                raise LimitError("the sheet is too large for a workbook. Write CSV instead.") from None
            raise cause from None
        except BaseException as error:
            traceback.clear_frames(error.__traceback__)
            raise
        finally:
            for part in (sheet.fh, sheet.row_data_fh):
                with suppress(OSError):
                    part.close()


def _write_text(sheet: Any, row: int, column: int, cell: str, style: Any = None) -> None:
    if len(cell) > _XLSX_TEXT:
        raise LimitError(f"row {row + 1}: a spreadsheet's cell holds at most {_XLSX_TEXT:,} characters. Write CSV.")
    if cell.startswith("<r>") and cell.endswith("</r>"):
        # The library would take this for its own markup of rich text, and write it unescaped.
        sheet.write_rich_string(row, column, cell[:1], cell[1:2], cell[2:])
    else:
        sheet.write_string(row, column, cell, style)
