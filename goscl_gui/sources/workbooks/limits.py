"""Going through a zipped workbook before it is opened.

The spreadsheet library holds a sheet as one dense block of cells, and ends the process if that cannot be had. A
file of a few kilobytes can ask for terabytes, by a far cell, a repeat count, or a long text that many cells share.
"""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from goscl_gui.errors import GosclError, InputError, LimitError
from goscl_gui.sources.formats.markup import parse_xml
from goscl_gui.sources.source import Source
from goscl_gui.sources.workbooks.survey import OdsSurvey, SheetFacts, XlsxSurvey
from goscl_gui.sources.workbooks.xlsb_survey import survey_xlsb

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_PACKING = 200
"""How many times its size a workbook may unpack to, once that is over `_ALWAYS_UNPACKED`. Real ones reach about 30."""
_ALWAYS_UNPACKED = 20_000_000
_CHUNK_BYTES = 1 << 17
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, ValueError, LookupError, EOFError, OSError, RuntimeError)


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Guard the unpacking of a workbook."""
    try:
        yield
    except GosclError:
        raise
    except _DAMAGE as error:
        raise InputError(f"the workbook is damaged ({error}). Save it again as .xlsx, .ods or CSV.") from None


def survey_workbook(source: Source) -> dict[str, SheetFacts]:
    """Refuse a workbook that is damaged or too large to open, and return what each sheet shows, by its name."""
    with refusing_damage(), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        parts = _Parts(archive, source)
        if not parts.names & {"workbook.xml", "workbook.bin", "content.xml"}:
            raise InputError("this archive is no .xlsx or .ods workbook. Unpack it, and open the table in it.")
        # The library tries each format in turn, so an archive with the parts of several is checked as each.
        directory = _Directory(parts)
        if "workbook.bin" in parts.names:
            holding_cells = {"sharedstrings.bin", *directory.sheet_parts}
            survey_xlsb(b"".join(chunks) for name in holding_cells for chunks in parts.named(name))
        ods = OdsSurvey()
        for chunks in parts.named("content.xml"):
            parse_xml(chunks, ods.start, ods.end, ods.text)
        return ods.facts | (_survey_xlsx(parts, directory) if "workbook.xml" in parts.names else {})


def _file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[-1].lower()


class _Parts:
    """The files in a workbook's archive, by their names without folders. Reading them is half of the progress."""

    def __init__(self, archive: zipfile.ZipFile, source: Source) -> None:
        self._archive = archive
        self._report = source.report
        self._done = 0
        self._total = sum(part.file_size for part in archive.infolist())
        if self._total > min(MAX_UNPACKED_BYTES, max(_ALWAYS_UNPACKED, MAX_PACKING * len(source.data))):
            raise LimitError(f"the workbook unpacks to {self._total:,} bytes, which is too many. Save it as CSV.")
        self._parts: dict[str, list[zipfile.ZipInfo]] = {}
        for part in archive.infolist():
            if part.file_size:
                self._parts.setdefault(_file_name(part.filename), []).append(part)
        self.names = self._parts.keys()

    def named(self, name: str) -> Iterator[Iterator[bytes]]:
        return map(self._chunks, self._parts.get(name, ()))

    def _chunks(self, part: zipfile.ZipInfo) -> Iterator[bytes]:
        with self._archive.open(part) as file:
            while chunk := file.read(_CHUNK_BYTES):
                self._done += len(chunk)
                self._report(min(self._done / self._total, 1) / 2)
                yield chunk


class _Directory:
    """An Excel workbook's own lists of its parts, which may give them any names."""

    def __init__(self, parts: _Parts) -> None:
        self.sheet_parts: dict[str, str] = {}
        """For each part that may hold cells or their texts, the name of its sheet, if that is known."""
        self.asks_to_recalculate = False
        self._sheet_of_id: dict[str, str] = {}
        for name in ("workbook.xml", "workbook.xml.rels", "workbook.bin.rels"):
            self._is_binary = name == "workbook.bin.rels"
            for chunks in parts.named(name):
                parse_xml(chunks, self._start, lambda name: None, lambda text: None)

    def _start(self, name: str, keys: dict[str, str]) -> None:
        if name == "sheet":
            self._sheet_of_id |= {value: keys.get("name", "") for key, value in keys.items() if key.endswith("id")}
        elif name == "calcPr":
            self.asks_to_recalculate = keys.get("fullCalcOnLoad") in ("1", "true")
        elif name == "Relationship":
            target = keys.get("Target", "")
            sheet = self._sheet_of_id.get(keys.get("Id", ""))
            is_binary_sheet = self._is_binary and "sheets/" in target
            if sheet is not None or is_binary_sheet or keys.get("Type", "").endswith("sharedStrings"):
                self.sheet_parts[_file_name(target)] = sheet or ""


def _survey_xlsx(parts: _Parts, directory: _Directory) -> dict[str, SheetFacts]:
    survey = XlsxSurvey(directory.asks_to_recalculate)
    facts = {}
    for name, sheet in ({"sharedstrings.xml": ""} | directory.sheet_parts).items():
        for chunks in parts.named(name):
            survey.begin_sheet()
            parse_xml(chunks, survey.start, survey.end, survey.text)
            facts[sheet] = survey.end_sheet()
    survey.finish()
    return facts
