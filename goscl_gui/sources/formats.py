"""The table of formats, which feeds the readers, the writers, the dialogs and the help."""

from collections.abc import Callable
from dataclasses import dataclass

from goscl_gui.errors import InputError
from goscl_gui.model.vocabulary import suggest
from goscl_gui.sources import cross_tables, delimited, lists, matrix_market
from goscl_gui.sources.source import Cells, Source


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    suffixes: tuple[str, ...]
    read: Callable[[Source], Cells] | None
    signature: str | None = None
    """A pattern for how its text begins, which outweighs the suffix."""


FORMATS = (
    Format("csv", "Comma-separated table", (".csv", ".tsv", ".txt", ".data"), delimited.read_delimited),
    Format("cxt", "Burmeister context", (".cxt", ".ctx"), cross_tables.read_cxt, r"B\s*[\r\n](?:.*\s+)?\d+\s+\d+\s"),
    Format("slf", "Galicia context", (".slf",), cross_tables.read_slf, r"(?i:\[Lattice\])"),
    Format("oal", "Object-attribute list", (".oal",), lists.read_oal),
    Format("fimi", "FIMI transactions", (".dat",), lists.read_fimi),
    Format("pairs", "Pair list", (), lists.read_pairs),
    Format("mtx", "Matrix Market", (".mtx",), matrix_market.read_mtx, r"(?i:%%MatrixMarket)"),
)


def format_named(name: str) -> Format:
    for format in FORMATS:
        if name.lower() == format.name:
            return format
    raise InputError(f"there is no format “{name}”. {suggest(name, [format.name for format in FORMATS])}")
