"""The table of formats, which feeds the readers, the writers, the dialogs and the help."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from goscl_gui.errors import InputError
from goscl_gui.sources.formats.arff import read_arff
from goscl_gui.sources.formats.conexp import read_cex, write_cex
from goscl_gui.sources.formats.cross_tables import read_cxt, read_slf, write_cxt, write_slf
from goscl_gui.sources.formats.delimited import read_delimited, write_delimited, write_marks
from goscl_gui.sources.formats.lists import read_fimi, read_oal, read_pairs, write_fimi
from goscl_gui.sources.formats.matrix_market import read_mtx, write_mtx
from goscl_gui.sources.formats.workbooks import read_workbook, write_xlsx
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.target import Target
from goscl_gui.wording import suggest


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    suffixes: tuple[str, ...]
    read: Callable[[Source], Cells]
    write: Callable[[Target], None] | None = None
    signature: str | None = None
    """A pattern for how its text begins, which outweighs the suffix."""


def _marks(blank: str, cross: str, separator: str = ",") -> Callable[[Target], None]:
    return partial(write_marks, blank=blank, cross=cross, separator=separator)


# Of several formats with one suffix, the first is meant.
FORMATS = (
    Format("csv", "Comma-separated table", (".csv", ".txt", ".data"), read_delimited, write_delimited),
    Format("tsv", "Tab-separated table", (".tsv", ".tab"), read_delimited, partial(write_delimited, separator="\t")),
    Format("xlsx", "Excel workbook", (".xlsx",), read_workbook, write_xlsx),
    Format("ods", "OpenDocument spreadsheet", (".ods",), read_workbook),
    Format(
        "cxt",
        "Burmeister context",
        (".cxt", ".ctx"),
        read_cxt,
        write_cxt,
        r"B *[\r\n](?![-\d\s.,]*\Z)\s*(?:\S[^\r\n]*+\s+)?\d++\s++\d++\s",
    ),
    Format("cex", "ConExp context", (".cex",), read_cex, write_cex, r"<\?xml|<ConceptualSystem"),
    Format("slf", "Galicia context", (".slf",), read_slf, write_slf, r"(?i:\[Lattice\])"),
    Format("oal", "Object-attribute list", (".oal",), read_oal),
    Format("fimi", "FIMI transactions", (".dat",), read_fimi, write_fimi),
    Format("pairs", "Pair list", (), read_pairs),
    Format("arff", "Weka ARFF", (".arff",), read_arff, None, r"(?:%[^\r\n]*+\s*+)*+(?i:@relation)\s"),
    Format("mtx", "Matrix Market", (".mtx",), read_mtx, write_mtx, r"(?i:%%MatrixMarket)"),
    Format("csv-concepts", "Crosses for concepts, X or empty", (".csv",), read_delimited, _marks("", "X")),
    Format("csv-fcapy", "Crosses for FCApy, True or False", (".csv",), read_delimited, _marks("False", "True")),
    Format("csv-fcar", "Crosses for fcaR, 1 or 0", (".csv",), read_delimited, _marks("0", "1")),
    Format("csv-conexp", "Crosses for ConExp, with semicolons", (".csv",), read_delimited, _marks("0", "1", ";")),
)
READABLE = tuple(format for format in FORMATS if not format.name.startswith("csv-"))
"""Those to offer for opening: the dialects of CSV need no telling apart."""
WRITABLE = tuple(format for format in FORMATS if format.write)
WRITABLE_SUFFIXES = frozenset(suffix for format in WRITABLE for suffix in format.suffixes)


def format_named(name: str) -> Format:
    for format in FORMATS:
        if name.lower() == format.name:
            return format
    raise InputError(f"there is no format “{name}”. {suggest(name, [format.name for format in FORMATS])}")
