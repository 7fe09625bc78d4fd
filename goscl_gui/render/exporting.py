"""Writing a sheet to a file, in the format that its suffix names."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil, sqrt
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QColor, QImage, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from goscl_gui.errors import GosclError, InputError, LimitError
from goscl_gui.render.graphs import dot_lines, graphml_lines, json_lines
from goscl_gui.render.painting import paint
from goscl_gui.render.shapes import Box
from goscl_gui.render.sheet import Sheet
from goscl_gui.render.svg import svg_lines
from goscl_gui.render.tikz import tikz_lines
from goscl_gui.saving import replacing

Check = Callable[[], None]

UNITS_PER_INCH, MM_PER_INCH = 96, 25.4
USUAL_DPI = 300
LONGEST_PAGE = 1189.0
"""In millimetres, the long side of A0. A larger sheet is scaled down to it unless a width is asked for."""
MAX_PAGE, MAX_SIDE, MAX_PIXELS = 5000.0, 30_000, 150_000_000
_USUAL_PIXELS = 30_000_000


@dataclass(frozen=True)
class Page:
    width: float | None = None
    """In millimetres. None gives text of about 10 points."""
    dpi: float | None = None

    def __post_init__(self) -> None:
        for name, value in (("width", self.width), ("resolution", self.dpi)):
            if value is not None and not 1 <= value < 1e6:
                raise InputError(f"The {name} must be a number from 1 up, not {value:g}.")

    def zoom(self, sheet: Sheet) -> float:
        """Return how many times its natural size the sheet is printed."""
        width, longest = (length * MM_PER_INCH / UNITS_PER_INCH for length in (sheet.width, max(_size(sheet))))
        if self.width is None:
            return min(1, LONGEST_PAGE / longest)
        if longest * self.width / width > MAX_PAGE:
            raise LimitError(
                f"A page can be {MAX_PAGE:,.0f} mm long. Ask for at most {MAX_PAGE * width // longest:,.0f} mm."
            )
        return self.width / width

    def pixels_per_unit(self, sheet: Sheet) -> float:
        scale, area = self.zoom(sheet) * (self.dpi or USUAL_DPI) / UNITS_PER_INCH, sheet.width * sheet.height
        most = min(MAX_SIDE / max(_size(sheet)), sqrt((MAX_PIXELS if self.dpi else _USUAL_PIXELS) / area))
        if self.dpi and scale > most:
            raise LimitError(
                f"An image can have {MAX_PIXELS // 10**6} million pixels, and {MAX_SIDE:,} on a side. "
                f"Ask for at most {int(self.dpi * most / scale):,} dpi, or export SVG or PDF."
            )
        return min(scale, most)


def image_of(sheet: Sheet, scale: float, check: Check = lambda: None) -> QImage:
    image = QImage(ceil(sheet.width * scale), ceil(sheet.height * scale), QImage.Format.Format_RGB32)
    image.fill(QColor(sheet.ink.paper))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint(painter, sheet.shapes(check))
    return image


def png_bytes(sheet: Sheet, page: Page, check: Check) -> Iterator[bytes]:
    scale = page.pixels_per_unit(sheet)
    image, buffer = image_of(sheet, scale, check), QBuffer()
    per_metre = round(scale / page.zoom(sheet) * UNITS_PER_INCH / MM_PER_INCH * 1000)
    image.setDotsPerMeterX(per_metre)
    image.setDotsPerMeterY(per_metre)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    yield bytes(buffer.data().data())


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


def print_on(printer: QPagedPaintDevice, sheet: Sheet) -> None:
    """Print in the middle of one page, as large as fits but at most twice the natural size."""
    painter = QPainter()
    if not painter.begin(printer):
        raise GosclError("Printing could not start. Choose another printer or file, or export a PDF.")
    with painter:
        page = painter.viewport()
        zoom = min(2 * printer.logicalDpiX() / UNITS_PER_INCH, page.width() / sheet.width, page.height() / sheet.height)
        painter.translate((page.width() - zoom * sheet.width) / 2, (page.height() - zoom * sheet.height) / 2)
        painter.scale(zoom, zoom)
        paint(painter, sheet.shapes())


def _as_text(lines: Callable[[Sheet, float, Check], Iterator[str]]) -> Callable[[Sheet, Page, Check], Iterator[bytes]]:
    return lambda sheet, page, check: (
        f"{line}\n".encode(errors="replace") for line in lines(sheet, page.zoom(sheet), check)
    )


def _size(sheet: Sheet) -> tuple[float, float]:
    return sheet.width, sheet.height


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
