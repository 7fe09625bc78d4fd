"""Reading a table from a file or a sample."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import GosclError, InputError, LimitError
from goscl_gui.model.inference.doubt import gravest_first, reworded
from goscl_gui.model.inference.infer_table import infer_table
from goscl_gui.model.schema import read_schema
from goscl_gui.model.table import Table
from goscl_gui.sources.formats.delimited import SEPARATORS
from goscl_gui.sources.formats.registry import FORMATS, Format, format_named
from goscl_gui.sources.samples import PREFIX, sample_named
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.source import ReadOptions as ReadOptions

MAX_FILE_BYTES = 2_000_000_000
_MAX_NOTES = 12
_DOCUMENT = re.compile(r'(?i)(?:\[\s*)?\{\s*"[^"]*"\s*:|\[\s*\[|<(?:!doctype html|html\b|table\b)')
GUESS_ALL = ReadOptions()


class ContentError(InputError):
    """A file's text was not understood, which other options might change."""


@dataclass(frozen=True)
class Reading:
    table: Table
    format: str
    notes: tuple[str, ...]
    """The guesses that matter, as sentences. Those on cells that can be read in two ways are `Doubt`s."""
    name: str
    encoding: str | None
    cells: Cells
    """What the file holds, for `reinterpret`."""

    @property
    def manner(self) -> str:
        """Say how the file was read, as in "csv, utf-8, separator comma, with a header"."""
        parts = [self.format, self.encoding]
        layout = self.cells.layout
        if layout is not None:
            parts += [
                layout.separator and f"separator {SEPARATORS.get(layout.separator, layout.separator)}",
                layout.sheet and f"sheet “{layout.sheet}”",
                "with a header" if layout.header else "no header",
            ]
        return ", ".join(filter(None, parts))


def read_table(
    source: str | Path,
    options: ReadOptions = GUESS_ALL,
    progress: Callable[[float], object] = lambda fraction: None,
) -> Reading:
    """Read a file, or `sample:NAME`. `progress` gets 0 to 1."""
    if str(source).startswith(PREFIX):
        sample = sample_named(str(source).removeprefix(PREFIX))
        source = sample.path
        options = replace(options, schema=options.schema or sample.schema, encoding="utf-8")
    path = Path(source)
    try:
        if (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise LimitError(f"{path.name}: it has {size:,} bytes, and the limit is {MAX_FILE_BYTES:,}. Use a part.")
        with path.open("rb") as file:
            data = file.read(size or MAX_FILE_BYTES)
    except (OSError, ValueError) as error:
        cause = "it is a folder" if path.is_dir() else getattr(error, "strerror", error)
        raise InputError(f"{path}: cannot be read: {cause}. Check the file's name and permissions.") from None
    return read_bytes(data, path.name, options, progress)


def read_bytes(
    data: bytes,
    name: str,
    options: ReadOptions = GUESS_ALL,
    progress: Callable[[float], object] = lambda fraction: None,
) -> Reading:
    """Read the content of a file of this name."""

    def report(fraction: float) -> None:
        checkpoint()
        progress(fraction)

    if options.dates not in (None, "dmy", "mdy"):
        raise InputError(f"dates is “{options.dates}”, but must be dmy, for the day first, or mdy.")
    options = replace(options, schema=read_schema(options.schema))
    source = Source(data, options, report)
    if not data or data.isspace():
        raise InputError(f"{name}: the file is empty. Save the table again, or choose another file.")
    with _naming(name):
        format = format_named(options.format) if options.format else _recognise(source, name)
        cells = format.read(source)
    reading = Reading(cells.table, format.name, (), name, vars(source).get("encoding"), cells)
    return reinterpret(reading, options)


def reinterpret(reading: Reading, options: ReadOptions) -> Reading:
    """Apply another schema or `keep` to cells that have been read."""
    cells = reading.cells
    schema = read_schema(options.schema)
    # The column under an empty corner labels the rows, and is no attribute unless it is asked for.
    label = cells.table.columns[0].name if cells.corner else None
    unasked = label is not None and label not in (*schema.columns, *options.keep, schema.names)
    corner = unasked and schema.names is None
    if corner:
        schema = replace(schema, names=label)
    elif unasked:
        schema = replace(schema, columns={str(label): {"kind": "ignore"}, **schema.columns})
    with _naming(reading.name):
        table, found = infer_table(
            cells.table,
            schema,
            find_names=cells.find_names,
            keep=options.keep,
            habit=replace(cells.habit, dates=options.dates or cells.habit.dates),
            typed=cells.typed,
            verbatim=bool(options.verbatim),
            missing=options.missing,
            sides=options.sides,
        )
    notes = [*cells.notes, *found]
    if len(notes) > _MAX_NOTES:
        notes.sort(key=gravest_first)
        others = notes[_MAX_NOTES - 1 :]
        notes[_MAX_NOTES - 1 :] = [reworded(others[0], f"There are {len(others):,} more notes like these.")]
    return replace(reading, table=replace(table, names_header="") if corner else table, notes=tuple(notes))


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except GosclError as error:
        message = str(error)
        placed = re.match(r"(?:line|row|sheet|column) ", message)
        kind = LimitError if isinstance(error, LimitError) else ContentError
        raise kind(f"{name}{',' if placed else ':'} {message}") from None


def _recognise(source: Source, name: str) -> Format:
    if source.data.startswith(b"PK\x03\x04"):
        return format_named("ods" if b"opendocument" in source.data[:200] else "xlsx")
    if source.data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("this is an old .xls workbook, or one with a password. Save it as a plain .xlsx or as CSV.")
    start = source.start().lstrip() + "\n"
    by_signature = (format for format in FORMATS if format.signature and re.match(format.signature, start))
    by_suffix = (format for format in FORMATS if Path(name).suffix.lower() in format.suffixes)
    format = next(by_signature, None) or next(by_suffix, FORMATS[0])
    if _DOCUMENT.match(start) and format.name in ("csv", "tsv", "xlsx", "ods"):
        raise InputError("this looks like JSON or a web page. Save its table as CSV, or give the format csv if it is.")
    # Programs that export "for Excel" often write plain text under its suffix.
    return FORMATS[0] if format.name in ("xlsx", "ods") else format
