"""A sheet as an image, and as a PNG file."""

from collections.abc import Iterator
from math import ceil

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QPainter

from goscl_gui.callbacks import Check, carry_on
from goscl_gui.render.export.page import MM_PER_INCH, UNITS_PER_INCH, Page
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.painter import paint

_MM_PER_METRE = 1000


def image_of(sheet: Sheet, scale: float, check: Check = carry_on) -> QImage:
    """Paint a sheet with `scale` pixels to its unit."""
    image = QImage(ceil(sheet.width * scale), ceil(sheet.height * scale), QImage.Format.Format_RGB32)
    image.fill(QColor(sheet.ink.paper))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint(painter, sheet.shapes(check))
    return image


def png_bytes(sheet: Sheet, page: Page, check: Check) -> Iterator[bytes]:
    """Yield a PNG file that records its resolution, so that it prints at the page's size."""
    scale = page.pixels_per_unit(sheet)
    image = image_of(sheet, scale, check)
    dpi = scale / page.zoom(sheet) * UNITS_PER_INCH
    dots_per_metre = round(dpi / MM_PER_INCH * _MM_PER_METRE)
    image.setDotsPerMeterX(dots_per_metre)
    image.setDotsPerMeterY(dots_per_metre)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    yield bytes(buffer.data().data())
