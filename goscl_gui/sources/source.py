"""What a reader is given, and what it gives back."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import TypeVar, cast

from goscl_gui.errors import InputError
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.schema import SchemaSource, read_schema
from goscl_gui.model.table import Table

_CHUNK_BYTES = 1 << 17

Lines = Iterator[tuple[int, str]]
"""Each with its number."""
T = TypeVar("T", str, list[str])


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a matter to guessing."""

    format: str | None = None
    schema: SchemaSource = None
    encoding: str | None = None
    header: bool | None = None
    keep: tuple[str, ...] = ()
    """If any are given, only these columns are attributes."""
    separator: str | None = None
    sheet: str | None = None
    """A sheet's name, or its number from 1."""
    skip: int | None = None
    """The rows above the table, such as a title; empty ones do not count."""
    verbatim: bool | None = None
    """Whether to take summaries, footers and further rows of the header for objects, and to merge no spellings."""
    skip_last: int | None = None
    """The rows at the end that are no objects, such as averages."""
    dates: str | None = None
    """The order of day and month, "dmy" or "mdy", where the cells leave it open."""
    missing: frozenset[str] | None = None
    """Replaces the usual marks of missing cells. Unlike those of a schema, these leave others to be guessed."""
    sides: str | None = None
    """Whether guessed scales have conditions on "one" side or on "both", or as "auto" finds best."""

    @property
    def leaves_shape_open(self) -> bool:
        """Whether nothing that the user has said shows that the rows are a table's."""
        schema = read_schema(self.schema)
        return self.format is None and not schema.columns and schema.names is None


@dataclass(frozen=True)
class Layout:
    """Where the table was found in a spreadsheet-like file."""

    header: bool = True
    skip: int = 0
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    is_fixed: bool = False
    """Whether the format itself says where the header and the cells are."""
    pair: tuple[str, str] | None = None
    """The columns of objects and of items by which a long table was grouped."""
    headers: tuple[str, ...] = ()
    """All the columns of that long table."""


Places = dict[frozenset[int], tuple[float, float]]
"""An (x, y) for each of some intents, which are sets of places of columns."""


@dataclass(frozen=True)
class Cells:
    """A file's table before a schema is applied. Columns of unknown kind have the scale `UNGUESSED`."""

    table: Table
    notes: tuple[str, ...] = ()
    layout: Layout | None = None
    find_names: bool = False
    """Whether the first column may turn out to hold the objects' names."""
    corner: bool = False
    """Whether the header's first cell is empty, which says that it does."""
    habit: Notation = PLAIN
    typed: bool = False
    """Whether the format stores numbers as such, and not as the user spelled them."""
    is_listed: bool = False
    """Whether the file lists crosses, so that it has no missing cells and no column of names to choose."""
    places: Places = field(default_factory=dict)
    """Of the concepts in a diagram that the file has saved."""


@dataclass
class Source:
    """A file's bytes. Readers word errors from the place on; the file's name is put in front for them."""

    data: bytes
    options: ReadOptions = field(default_factory=ReadOptions)
    report: Callable[[float], object] = lambda fraction: None
    """Told often how much has been read. It raises to cancel."""
    name: str = ""

    @cached_property
    def encoding(self) -> str:
        if self.options.encoding:
            return self.options.encoding
        import chardet

        found = chardet.detect(self.data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(self.data))
        encoding = found["encoding"]
        if encoding is None:
            raise InputError("this is not text, or its encoding is unknown. Check the file, or name its encoding.")
        return encoding

    def start(self, size: int = 1 << 16) -> str:
        """Return the first characters."""
        return self._read(lambda text: text.read(size), self._open("\n")).removeprefix("\ufeff")

    def chunks(self, line_ends: str | None = None) -> Iterator[list[str]]:
        """Yield the lines, a good many at a time. They end in LF, unless `line_ends` is "" to keep them as found."""
        text = self._open(line_ends)
        first = True
        while lines := self._read(lambda text: text.readlines(_CHUNK_BYTES), text):
            if first:
                lines[0] = lines[0].removeprefix("\ufeff")
                first = False
            self.report(cast(io.BytesIO, text.buffer).tell() / len(self.data))
            yield lines

    def blocks(self) -> Iterator[str]:
        """Yield the text in pieces of any length of line."""
        text = self._open("")
        first = True
        while block := self._read(lambda text: text.read(_CHUNK_BYTES), text):
            self.report(cast(io.BytesIO, text.buffer).tell() / len(self.data))
            yield block.removeprefix("\ufeff") if first else block
            first = False

    def lines(self) -> Lines:
        """Yield each line, without its end, and its number."""
        return enumerate((line.removesuffix("\n") for line in chain.from_iterable(self.chunks())), 1)

    def _open(self, line_ends: str | None) -> io.TextIOWrapper:
        try:
            return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, newline=line_ends)
        except (LookupError, ValueError):
            raise InputError(f"there is no encoding “{self.encoding}”. Try utf-8, utf-16 or windows-1252.") from None

    def _read(self, read: Callable[[io.TextIOWrapper], T], text: io.TextIOWrapper) -> T:
        try:
            found = read(text)
            # Some codecs let through halves of characters, which could never be written again.
            (found if isinstance(found, str) else "".join(found)).encode()
            return found
        except UnicodeError as error:
            unread = len(getattr(error, "object", b"")) - getattr(error, "start", 0)
            line = self.data.count(b"\n", 0, max(0, cast(io.BytesIO, text.buffer).tell() - unread)) + 1
            raise InputError(
                f"line {line}: the text is not in the encoding {self.encoding}. Name the file's encoding."
            ) from None
