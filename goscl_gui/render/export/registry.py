"""The formats of an exported diagram. The dialog, the command and the Python API read this table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from goscl_gui.deferred import deferred
from goscl_gui.errors import InputError
from goscl_gui.whole_file import replacing

if TYPE_CHECKING:
    from goscl_gui.render.export.page import Page
    from goscl_gui.render.export.sheet import Sheet

Encoder = Callable[["Sheet", "Page"], Iterator[bytes]]
"""Yields the content of a file, in pieces."""
LineWriter = Callable[["Sheet", float], Iterator[str]]
"""Yields the lines of a text file, for a sheet at so many times its natural size."""


@dataclass(frozen=True)
class Format:
    """One kind of file that a sheet can be written as."""

    name: str
    """As short as it can be, for a list of all formats."""
    title: str
    """For choosing it in a dialog."""
    encode: Encoder
    has_size: bool = True
    """Whether the page's width applies."""
    has_resolution: bool = False
    """Whether the page's dots per inch apply."""
    is_report: bool = False
    """Whether it needs the sheet's `report`."""


def _text(write_lines: LineWriter) -> Encoder:
    """Return the encoder of a format that is lines of UTF-8."""

    def encode(sheet: "Sheet", page: "Page") -> Iterator[bytes]:
        for line in write_lines(sheet, page.zoom(sheet)):
            yield f"{line}\n".encode(errors="replace")

    return encode


FORMATS = {
    ".svg": Format("SVG", "SVG drawing", _text(deferred("goscl_gui.render.export.svg:svg_lines"))),
    ".pdf": Format("PDF", "PDF document", deferred("goscl_gui.render.export.pdf:pdf_bytes")),
    ".png": Format("PNG", "PNG image", deferred("goscl_gui.render.export.png:png_bytes"), has_resolution=True),
    ".tex": Format("TikZ", "TikZ for LaTeX", _text(deferred("goscl_gui.render.tikz.document:tikz_lines"))),
    ".dot": Format("DOT", "Graphviz DOT", _text(deferred("goscl_gui.render.export.dot:dot_lines"))),
    ".graphml": Format(
        "GraphML", "GraphML", _text(deferred("goscl_gui.render.export.graphml:graphml_lines")), has_size=False
    ),
    ".json": Format("JSON", "JSON", _text(deferred("goscl_gui.render.export.json:json_lines")), has_size=False),
    ".html": Format(
        "HTML",
        "Report as a web page",
        _text(deferred("goscl_gui.render.report.page:html_lines")),
        has_size=False,
        is_report=True,
    ),
}


def format_of(path: Path) -> Format:
    """Return the format that a file's suffix names."""
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise InputError(f"{path}: a diagram cannot be written under this name. End it in one of {', '.join(FORMATS)}.")
    return FORMATS[suffix]


def export(sheet: "Sheet", path: Path, page: "Page") -> None:
    """Write a sheet in the format that the suffix names. If that fails, an older file of the name stays as it is."""
    encode = format_of(path).encode
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines(encode(sheet, page))
