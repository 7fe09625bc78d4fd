"""Writing a sheet to a file, in the format that its suffix names."""

from collections.abc import Callable, Iterator
from math import ceil
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from goscl_gui.errors import InputError
from goscl_gui.render.export.graphs import dot_lines, graphml_lines, json_lines
from goscl_gui.render.export.page import (
    UNITS_PER_INCH,
    Page,
    _size,
)
from goscl_gui.render.export.png import png_bytes
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.export.svg import svg_lines
from goscl_gui.render.export.tikz import tikz_lines
from goscl_gui.render.painter import paint
from goscl_gui.render.shapes import Box
from goscl_gui.saving import replacing

Check = Callable[[], None]


def _pdf_bytes(sheet: Sheet, page: Page, check: Check) -> Iterator[bytes]:
    buffer, zoom = QBuffer(), page.zoom(sheet)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("goscl-gui")
    writer.setResolution(UNITS_PER_INCH)
    points = QSizeF(*(ceil(length * zoom * 72 / UNITS_PER_INCH) for length in _size(sheet)))
    writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.scale(zoom, zoom)
        paint(painter, [Box(0, 0, sheet.width + 2 / zoom, sheet.height + 2 / zoom, sheet.ink.paper)])
        paint(painter, sheet.shapes(check))
    yield bytes(buffer.data().data())


def _as_text(lines: Callable[[Sheet, float, Check], Iterator[str]]) -> Callable[[Sheet, Page, Check], Iterator[bytes]]:
    return lambda sheet, page, check: (
        f"{line}\n".encode(errors="replace") for line in lines(sheet, page.zoom(sheet), check)
    )


class Format(NamedTuple):
    name: str
    encode: Callable[[Sheet, Page, Check], Iterator[bytes]]
    has_size: bool = True


FORMATS = {
    ".svg": Format("SVG drawing", _as_text(svg_lines)),
    ".pdf": Format("PDF document", _pdf_bytes),
    ".png": Format("PNG image", png_bytes),
    ".tex": Format("TikZ for LaTeX", _as_text(tikz_lines)),
    ".dot": Format("Graphviz DOT", _as_text(dot_lines)),
    ".graphml": Format("GraphML", _as_text(graphml_lines), has_size=False),
    ".json": Format("JSON", _as_text(json_lines), has_size=False),
}


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"{path}: a diagram cannot be written under this name. End it in one of {', '.join(FORMATS)}.")
    return FORMATS[path.suffix.lower()]


def export(sheet: Sheet, path: Path, page: Page, check: Check = lambda: None) -> None:
    encode = format_of(path).encode
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines(encode(sheet, page, check))
