"""Telling a file's format: by its first bytes or characters, by its suffix, and by the shape of its rows."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import PurePath

from goscl_gui.errors import InputError
from goscl_gui.model.inference.doubt import Caution
from goscl_gui.sources.formats.delimited import delimited_grid
from goscl_gui.sources.formats.lists import are_commented_baskets
from goscl_gui.sources.formats.registry import FORMATS, Format, format_named
from goscl_gui.sources.shapes.signs import AS_TABLE, JUDGED_ROWS, are_surely_baskets
from goscl_gui.sources.source import Source
from goscl_gui.sources.spreadsheet.grid import Grid

_CSV = format_named("csv")
_TEXT_WITH_COLUMNS = ("json", "arff")
_UNPACK = "Unpack it, and open the table in it."
_EXPORT = "Export its table as CSV or .xlsx."
_AS_CONTEXT = "Save the context as .slf, .cxt or .cex."
_FOREIGN_BYTES = (
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|(?s:.{257})ustar", "a packed file", _UNPACK),
    (rb"%PDF-", "a PDF document", _EXPORT),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "a picture", "Open the table that it shows."),
    (rb"SQLite format 3\0|\0\x01\0\0Standard (?:Jet|ACE) DB", "a database", _EXPORT),
    (rb"RD[XA][23]\n|X\n\0\0\0[\2\3]", "a data file of R", _EXPORT),
    (rb"\x89HDF|MATLAB \d\.\d MAT|\x93NUMPY|\x80[\4\5]\x95", "an HDF5, MATLAB, NumPy or pickle file", _EXPORT),
    (rb"Obj\x01|ORC[\0-\x08\x11]|FEA1", "an Avro, ORC or early Feather file", "Save it as Parquet."),
)
_XML_PROLOG = r"(?:<\?[^>]*+>\s*+|<!--(?s:.*?)-->\s*+)*+"
_FOREIGN_TEXT = (
    (_XML_PROLOG + r"<(?:\w+:)?Workbook\b", "Excel's XML Spreadsheet 2003", "Save it as .xlsx."),
    (_XML_PROLOG + r"<office:document\b", "a flat OpenDocument file", "Save it as .ods."),
    (_XML_PROLOG + r"<(?:Galicia_Document|BIN|BinaryContext|LAT|RCF)\b", "Galicia's XML", _AS_CONTEXT),
    (r"(?i:\[(?:Relational Context|Binary Relation)\])|FormalContext \w+\s+\|", "a context family", _AS_CONTEXT),
    (r"LM_(?:BINARY|VALUED|NESTED)_CONTEXT", "a context of Lattice Miner", _AS_CONTEXT),
    (r"(?:FORMAL_CONTEXT|REMARK\b[^\n]*\s+FORMAL_CONTEXT)\b", "a ConScript file", _AS_CONTEXT),
    (_XML_PROLOG + r"(?i:<(?:!doctype html|html|table|meta|head|body)\b)|MIME-Version:", "a web page", _EXPORT),
    (r"<\?xml|<[A-Za-z][\w:.-]*+(?:\s+[\w:-]+=[\"']|>[ \r\n]*<)", "XML, but no ConExp context", _EXPORT),
    (r"\{\\rtf|\\(?:documentclass|begin\{)", "an RTF or LaTeX document", _EXPORT),
    (r"ID;P[^\r\n]*\s+[PFBC];|TABLE\s+0,1\s", "a SYLK or DIF sheet", "Save it as .xlsx."),
    (r"(?:--[^\n]*+\s*+)*+(?:CREATE TABLE|INSERT INTO|DROP TABLE|BEGIN TRANSACTION;) ?", "an SQL script", _EXPORT),
    (r"(?:strict )?(?:di)?graph\b[^\n,;]*\{", "a Graphviz drawing", "Open the table that it was drawn from."),
)


def container_of(source: Source) -> Format:
    """Return the format that a file is stored in, whatever the shape of its rows."""
    for format in FORMATS:
        if format.magic and re.match(format.magic, source.data):
            return format
    for magic, kind, remedy in _FOREIGN_BYTES:
        if re.match(magic, source.data):
            raise InputError(f"this is {kind}, which is not read. {remedy}")
    suffix = PurePath(source.name).suffix.lower()
    by_suffix = next((format for format in FORMATS if suffix in format.suffixes), _CSV)
    # Programs that export "for Excel" often write plain text under its suffix.
    if by_suffix.magic and by_suffix.grid is None:
        return by_suffix
    start = source.start().lstrip() + "\n"
    for format in FORMATS:
        if format.signature and re.match(format.signature, start):
            return format
    for signature, kind, remedy in _FOREIGN_TEXT:
        if re.match(signature, start) and by_suffix.name != "cex":
            raise InputError(f"this is {kind}, which is not read. {remedy}")
    return _CSV if by_suffix.magic else by_suffix


def recognise(source: Source) -> tuple[Format, tuple[str, ...]]:
    """Return the format to read a file in, and a note if that rests on the shape of its rows."""
    container = container_of(source)
    options = source.options
    if container.grid is not delimited_grid or options.header:
        return container, ()
    if are_commented_baskets(source.start()):
        return format_named("fimi"), ()
    rows: list[list[str]] = []
    # A fault in the rows is reported when they are read.
    with suppress(InputError):
        grid = delimited_grid(source, ragged=True)
        rows.extend(cells for _, cells in islice(grid.filled_rows(), options.skip or 0, JUDGED_ROWS))
    if not are_surely_baskets(rows):
        return container, ()
    note = "The rows are lists of items, so they are read as baskets. For a table, give the format csv."
    return format_named("baskets"), (Caution(note, AS_TABLE),)


def container_of_shape(source: Source) -> Format:
    """Return the format of a file whose shape is given. Text is cells between separators, whatever its suffix."""
    container = container_of(source)
    return container if container.magic or container.name in _TEXT_WITH_COLUMNS else _CSV


def grid_of(source: Source, ragged: bool = False) -> Grid:
    """Return the rows of a workbook or of text. If they may be `ragged`, their lengths do not tell the separator."""
    container = container_of_shape(source)
    if container is _CSV:
        return delimited_grid(source, ragged)
    if container.grid is None:
        raise InputError(f"the format {container.name} holds a table, and no lists. Leave the format to be guessed.")
    return container.grid(source)
