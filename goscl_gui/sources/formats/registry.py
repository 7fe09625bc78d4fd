"""The table of formats, which feeds the readers, the writers, the dialogs and the help."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from goscl_gui.deferred import deferred
from goscl_gui.errors import InputError
from goscl_gui.sources.formats.arff import read_arff
from goscl_gui.sources.formats.conexp import read_cex, write_cex
from goscl_gui.sources.formats.cross_tables import read_cxt, read_slf, write_cxt, write_slf
from goscl_gui.sources.formats.delimited import delimited_grid, write_delimited, write_marks
from goscl_gui.sources.formats.latex import read_latex, write_latex
from goscl_gui.sources.formats.lists import read_fimi, read_oal, write_fimi
from goscl_gui.sources.formats.matrix_market import read_mtx, write_mtx
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.spreadsheet.find_table import read_grid
from goscl_gui.sources.spreadsheet.grid import Grid
from goscl_gui.sources.target import Target
from goscl_gui.wording import suggest


@dataclass(frozen=True)
class Format:
    """A format of tables: how to tell it, and how to read and write it."""

    name: str
    title: str
    suffixes: tuple[str, ...]
    read: Callable[[Source], Cells]
    write: Callable[[Target], None] | None = None
    signature: str | None = None
    """A pattern for how its text begins, which outweighs the suffix."""
    magic: bytes | None = None
    """A pattern for how its bytes begin, if it is not text."""
    grid: Callable[[Source], Grid] | None = None
    """Gives its rows, if those may have other shapes than a table's."""
    is_print: bool = False
    """Whether it is for people to read, so that it cannot be opened again."""


def _of_rows(
    name: str,
    title: str,
    suffixes: tuple[str, ...],
    grid: Callable[[Source], Grid],
    write: Callable[[Target], None] | None = None,
    magic: bytes | None = None,
) -> Format:
    return Format(name, title, suffixes, lambda source: read_grid(grid(source), source), write, magic=magic, grid=grid)


def _dialect(name: str, title: str, blank: str, cross: str, separator: str = ",", quotes: bool = True) -> Format:
    write = partial(write_marks, blank=blank, cross=cross, separator=separator, quotes=quotes)
    return _of_rows(name, title, (".csv",), delimited_grid, write)


def _later(name: str) -> Callable[..., Any]:
    """Name a function of this package, so that its library is loaded only for a file that needs it."""
    return deferred(f"goscl_gui.sources.{name}")


_write_maths = partial(write_latex, has_maths=True)
_ZIP = rb"PK\x03\x04"
_zipped_grid = _later("workbooks.zipped:zipped_grid")
_write_xlsx = _later("workbooks.write:write_xlsx")

# Of several formats with one suffix or one beginning, the first is meant.
FORMATS = (
    _of_rows("csv", "Comma-separated table", (".csv", ".txt", ".data"), delimited_grid, write_delimited),
    _of_rows("tsv", "Tab-separated table", (".tsv", ".tab"), delimited_grid, partial(write_delimited, separator="\t")),
    Format("baskets", "Baskets of items", (".basket",), _later("shapes.baskets:read_baskets")),
    Format("pairs", "Pair list or long table", (), _later("shapes.pairs:read_pairs")),
    Format("members", "Lists of members", (), _later("shapes.baskets:read_members")),
    _of_rows("ods", "OpenDocument spreadsheet", (".ods",), _zipped_grid, magic=_ZIP + rb"(?s:.{,200})opendocument"),
    _of_rows("xlsx", "Excel workbook", (".xlsx", ".xlsm", ".xlsb"), _zipped_grid, _write_xlsx, _ZIP),
    _of_rows("xls", "Excel 97–2003 workbook", (".xls",), _later("workbooks.xls:xls_grid"), magic=rb"\xd0\xcf\x11\xe0"),
    Format(
        "parquet",
        "Parquet file",
        (".parquet", ".pq"),
        _later("typed_files.arrow:read_parquet"),
        magic=rb"PAR1[\0-\x1f]",
    ),
    Format(
        "arrow",
        "Arrow or Feather file",
        (".arrow", ".feather", ".arrows", ".ipc"),
        _later("typed_files.arrow:read_arrow"),
        magic=rb"ARROW1\0|\xff{4}",
    ),
    Format(
        "json",
        "JSON records or lines",
        (".json", ".jsonl", ".ndjson"),
        _later("typed_files.json_records:read_json"),
        signature=r'(?:\[\s*)?\{\s*"[^"]*"\s*:|\[\s*\[',
    ),
    Format(
        "spss", "SPSS data file", (".sav", ".zsav"), _later("typed_files.statistics:read_spss"), magic=rb"\$FL[23]@"
    ),
    Format(
        "stata",
        "Stata data file",
        (".dta",),
        _later("typed_files.statistics:read_stata"),
        magic=rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0",
    ),
    Format(
        "sas",
        "SAS data file",
        (".sas7bdat", ".xpt"),
        _later("typed_files.statistics:read_sas"),
        magic=rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB",
    ),
    Format(
        "cxt",
        "Burmeister context",
        (".cxt", ".ctx"),
        read_cxt,
        write_cxt,
        r"B *[\r\n](?![-\d\s.,]*\Z)\s*(?:\S[^\r\n]*+\s+)?\d++\s++\d++\s",
    ),
    Format("cex", "ConExp context", (".cex",), read_cex, write_cex, r"(?s)(?=<).*?<ConceptualSystem"),
    Format("slf", "Galicia context", (".slf",), read_slf, write_slf, r"(?i:\[Lattice\])"),
    Format("oal", "Object-attribute list", (".oal",), read_oal),
    Format("fimi", "FIMI transactions", (".dat",), read_fimi, write_fimi, "@CONVERTED_FROM_TEXT|@ITEM="),
    Format("arff", "Weka ARFF", (".arff",), read_arff, None, r"(?:%[^\r\n]*+\s*+)*+(?i:@relation)\s"),
    Format("mtx", "Matrix Market", (".mtx",), read_mtx, write_mtx, r"(?i:%%MatrixMarket)"),
    Format("latex", "LaTeX cross table", (".tex",), read_latex, write_latex, is_print=True),
    Format("latex-maths", "LaTeX cross table, with $…$ as maths", (".tex",), read_latex, _write_maths, is_print=True),
    _dialect("csv-concepts", "Crosses for concepts, X or empty", "", "X"),
    _dialect("csv-fcapy", "Crosses for FCApy, True or False", "False", "True", quotes=False),
    _dialect("csv-fcar", "Crosses for fcaR, 1 or 0", "0", "1"),
    _dialect("csv-conexp", "Crosses for ConExp, with semicolons", "0", "1", ";", quotes=False),
)
READABLE = tuple(format for format in FORMATS if not format.name.startswith("csv-") and not format.is_print)
"""Those to offer for opening: the dialects of CSV need no telling apart."""
WRITABLE = tuple(format for format in FORMATS if format.write)
READ_ONLY_SUFFIXES = frozenset({".xlsm", ".xlsb"})
"""Those of a writable format under which Excel would refuse what is written."""
WRITABLE_SUFFIXES = frozenset(suffix for format in WRITABLE for suffix in format.suffixes) - READ_ONLY_SUFFIXES


def format_named(name: str) -> Format:
    """Return the format of this name, or raise InputError."""
    for format in FORMATS:
        if name.lower() == format.name:
            return format
    raise InputError(f"there is no format “{name}”. {suggest(name, [format.name for format in FORMATS])}")
