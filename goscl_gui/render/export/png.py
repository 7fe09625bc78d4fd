"""A sheet as an image."""

from collections.abc import Callable, Iterator
from math import ceil

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QPainter

from goscl_gui.render.export.page import (
    MM_PER_INCH,
    UNITS_PER_INCH,
    Page,
)
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.painter import paint

Check = Callable[[], None]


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
