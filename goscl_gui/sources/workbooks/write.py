"""Writing .xlsx, by XlsxWriter."""

import io
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import isfinite
from pathlib import Path
from typing import Any

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError, LimitError
from goscl_gui.scratch import scratch_folder
from goscl_gui.sources.spreadsheet.sheet_rows import sheet_rows
from goscl_gui.sources.target import Target
from goscl_gui.sources.workbooks.sheets import shown_text

_XLSX_ROWS = 1_048_576
_XLSX_COLUMNS = 16_384
_XLSX_TEXT = 32_767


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
    """Write the table's cells on one sheet."""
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
            if shown_text(float(cell)) == cell and isfinite(float(cell)):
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
