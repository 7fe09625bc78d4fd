"""Measuring a workbook before it is opened.

The spreadsheet library holds a sheet as one dense block of cells, and ends the process if that cannot be had. A
file of a few kilobytes can ask for terabytes, by a far cell, a repeat count, or a long text that many cells share.
"""

import io
import zipfile
import zlib
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, reduce

from goscl_gui.errors import GosclError, InputError, LimitError
from goscl_gui.sources.formats.markup import parse_xml
from goscl_gui.sources.source import Source

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_PACKING = 200
"""How many times its size a workbook may unpack to, once that is over 20 MB. Real ones reach about 30."""
MAX_SHEET_CELLS = 50_000_000
"""From A1 to the last row and column that are filled."""
MAX_TEXT = 1_000_000_000

_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_DIRECTORIES = ("workbook.xml", "workbook.xml.rels")
_CELLS = ("table-cell", "covered-table-cell")

Span = tuple[tuple[int, int], tuple[int, int]]
"""The row and column, from 0, of the first and the last of some merged cells."""


@dataclass
class Merges:
    """The library lists merged cells only for .xlsx, and reads a sheet once more for them."""

    in_xlsx: bool = False
    of_ods_sheet: dict[str, list[Span]] = field(default_factory=dict)


def _whole(text: str) -> int:
    return max(0, int(text)) if len(text) < 18 else 1 << 60


@lru_cache(maxsize=1 << 14)
def _column_number(letters: str) -> int:
    return reduce(lambda number, letter: number * 26 + ord(letter) - 64, letters[:12].upper(), 0)


class _Measure:
    """Follows the events of the parts of an .xlsx or .ods file, and raises LimitError as soon as one is too large."""

    def __init__(self) -> None:
        self._lengths = array("q")
        self._uses = Counter[str]()
        self._characters = self._length = self._done = 0
        self._shared = self._filled = self._in_value = False
        self._repeat = self._row_repeat = 1
        self.merges = Merges()
        self._spans: list[Span] = []
        self.begin_sheet()

    def begin_sheet(self) -> None:
        self._row = self._column = self._height = self._width = 0

    def start(self, name: str, keys: dict[str, str]) -> None:
        if name == "c":
            place = keys.get("r", "")
            letters = place.rstrip("0123456789")
            self._column = _column_number(letters) or self._column + 1
            self._row = _whole(place[len(letters) :]) if letters != place else self._row
            self._shared = keys.get("t") == "s"
        elif name in ("v", "is", "f"):
            self._in_value = self._shared and name == "v"
            self._reach()
        elif name == "row":
            self._row = _whole(keys["r"]) if "r" in keys else self._row + 1
            self._column = 0
        elif name == "si":
            self._length = 0
        elif name in _CELLS:
            self._repeat = _whole(keys.get(_TABLE + "number-columns-repeated", "1"))
            if (rows := _whole(keys.get(_TABLE + "number-rows-spanned", "1"))) > 1:
                columns = _whole(keys.get(_TABLE + "number-columns-spanned", "1"))
                self._spans.append(((self._row - 1, self._column), (self._row + rows - 2, self._column + columns - 1)))
            self._column += self._repeat
            self._filled = any(key.endswith(("value", "value-type", "formula")) for key in keys)
            self._length = sum(len(value) for key, value in keys.items() if key.endswith(("value", "formula")))
        elif name == "table-row":
            self._row_repeat = _whole(keys.get(_TABLE + "number-rows-repeated", "1"))
            self._row, self._column = self._row + self._row_repeat, 0
        elif name == "s":
            self._length += _whole(keys.get(_TEXT + "c", "1"))
        elif name == "table":
            # An .ods file has all its sheets in memory at once.
            self._done += self._height * self._width
            self._spans = self.merges.of_ods_sheet.setdefault(keys.get(_TABLE + "name", ""), [])
            self.begin_sheet()
        elif name == "mergeCell":
            self.merges.in_xlsx = True
        elif name == "sst" and _whole(keys.get("uniqueCount", "0")) > MAX_SHEET_CELLS:
            raise LimitError(f"the workbook claims over {MAX_SHEET_CELLS:,} different texts. Save the sheet as CSV.")

    def end(self, name: str) -> None:
        self._in_value = False
        if name == "si":
            self._lengths.append(self._length)
        elif name in _CELLS and (self._filled or self._length):
            self._characters += self._length * self._repeat * self._row_repeat
            self._reach()

    def text(self, text: str) -> None:
        self._length += len(text)
        if self._in_value:
            self._uses[text] += 1

    def finish(self) -> None:
        uses = ((_whole(text), times) for text, times in self._uses.items())
        shared = sum(self._lengths[place] * times for place, times in uses if place < len(self._lengths))
        if self._characters + shared > MAX_TEXT:
            raise LimitError(f"the workbook's cells hold over {MAX_TEXT:,} characters. Use a part of it.")

    def _reach(self) -> None:
        if self._row > self._height or self._column > self._width:
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
            if self._done + self._height * self._width > MAX_SHEET_CELLS:
                raise LimitError(
                    f"a sheet reaches row {self._height:,} and column {self._width:,}, and the limit is "
                    f"{MAX_SHEET_CELLS:,} cells. Delete stray cells far from the table, or save it as CSV."
                )


def _file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2].lower()


def _parts_with_cells(directories: Iterable[Iterator[bytes]]) -> set[str]:
    """Return the file names of a workbook's sheets and shared texts, which its own lists may set to anything."""
    names = {"content.xml", "sharedstrings.xml"}
    sheets = set[str]()
    targets = []

    def start(name: str, keys: dict[str, str]) -> None:
        if name == "sheet":
            sheets.update(value for key, value in keys.items() if key.endswith("id"))
        elif name == "Relationship":
            targets.append((keys.get("Id"), keys.get("Type", ""), _file_name(keys.get("Target", ""))))

    for chunks in directories:
        parse_xml(chunks, start, lambda name: None, lambda text: None)
    return names | {target for id, type, target in targets if id in sheets or type.endswith("sharedStrings")}


def check_workbook(source: Source) -> Merges:
    """Refuse a workbook that is damaged, or too large to open. This reports the first half of the progress."""
    measure = _Measure()
    done = 0

    def chunks(part: zipfile.ZipInfo) -> Iterator[bytes]:
        nonlocal done
        with archive.open(part) as file:
            while chunk := file.read(1 << 17):
                done += len(chunk)
                source.report(done / total / 2)
                yield chunk

    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            if not {"xl/workbook.xml", "content.xml"} & {name.lower() for name in archive.namelist()}:
                raise InputError("this archive is no .xlsx or .ods workbook. Unpack it, and open the table in it.")
            total = sum(part.file_size for part in archive.infolist())
            if total > min(MAX_UNPACKED_BYTES, max(20_000_000, MAX_PACKING * len(source.data))):
                raise LimitError(f"the workbook unpacks to {total:,} bytes, which is too many. Save the sheet as CSV.")
            parts = [(_file_name(part.filename), part) for part in archive.infolist() if part.file_size]
            holding_cells = _parts_with_cells(chunks(p) for name, p in parts if name in _DIRECTORIES)
            for name, part in parts:
                if name in holding_cells:
                    measure.begin_sheet()
                    parse_xml(chunks(part), measure.start, measure.end, measure.text)
        measure.finish()
    except GosclError:
        raise
    except (zipfile.BadZipFile, zlib.error, ValueError, LookupError, EOFError, OSError, RuntimeError) as error:
        raise InputError(f"the workbook is damaged ({error}). Save it again as .xlsx, .ods or CSV.") from None
    return measure.merges
