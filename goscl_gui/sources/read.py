"""Reading a table from a file or a sample."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import GosclError, InputError, LimitError
from goscl_gui.model.inference.doubt import RemediableError, gravest_first, remedies_of, reworded
from goscl_gui.model.inference.infer_table import infer_table
from goscl_gui.model.schema import read_schema
from goscl_gui.model.table import Table
from goscl_gui.sources.encoding_note import encoding_notes
from goscl_gui.sources.formats.delimited import SEPARATORS
from goscl_gui.sources.formats.recognition import recognise
from goscl_gui.sources.formats.registry import format_named
from goscl_gui.sources.samples import PREFIX, sample_named
from goscl_gui.sources.shapes.long_tables import long_table_doubt
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.source import ReadOptions as ReadOptions
from goscl_gui.sources.spreadsheet.tidy import tidied

MAX_FILE_BYTES = 2_000_000_000
_MAX_NOTES = 12
GUESS_ALL = ReadOptions()


class ContentError(RemediableError):
    """A file's text was not understood, which other options might change."""


@dataclass(frozen=True)
class Reading:
    """A file's table with its scales, and how the file was understood."""

    table: Table
    format: str
    notes: tuple[str, ...]
    """The guesses that matter, as sentences. Those that Python's callers get as warnings are `Caution`s."""
    name: str
    encoding: str | None
    cells: Cells
    """What the file holds, for `reinterpret`."""

    @property
    def manner(self) -> str:
        """Say how the file was read, as in "csv, utf-8, separator comma, with a header"."""
        parts = [self.format, self.encoding]
        layout = self.cells.layout
        if layout is not None and not layout.is_fixed:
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
    source = Source(data, options, report, name)
    if not data or data.isspace():
        raise InputError(f"{name}: the file is empty. Save the table again, or choose another file.")
    with _naming(name):
        format, notes = (format_named(options.format), ()) if options.format else recognise(source)
        cells = tidied(format.read(source), options)
    notes += cells.notes
    encoding = vars(source).get("encoding")  # It is there only if the reader has asked for text.
    if encoding and not options.encoding:
        notes += encoding_notes(data, encoding)
    may_be_long = cells.layout is not None and not cells.is_listed and options.leaves_shape_open and not options.keep
    if may_be_long and (doubt := long_table_doubt(cells.table)):
        notes += (doubt,)
    reading = Reading(cells.table, format.name, (), name, encoding, replace(cells, notes=notes))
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
            keep=() if cells.layout and cells.layout.pair else options.keep,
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
        is_placed = re.match(r"(?:line|row|sheet|column) ", message)
        message = f"{name}{',' if is_placed else ':'} {message}"
        if isinstance(error, LimitError):
            raise LimitError(message) from None
        raise ContentError(message, *remedies_of(error)) from None
