"""A sheet as an image, and as a PNG file."""

import struct
import zlib
from collections.abc import Iterator
from math import ceil

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from goscl_gui.cancellation import checkpoint
from goscl_gui.render.export.page import MM_PER_INCH, UNITS_PER_INCH, Page
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.painter import paint

_MM_PER_METRE = 1000
_PIXELS_AT_A_TIME = 1 << 21
# From the PNG specification.
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_PER_CHANNEL = 8
_TRUE_COLOUR = 2
_UNIT_IS_METRE = 1


def image_of(sheet: Sheet, scale: float) -> QImage:
    """Paint a sheet with `scale` pixels to its unit."""
    image = QImage(ceil(sheet.width * scale), ceil(sheet.height * scale), QImage.Format.Format_RGB32)
    image.fill(QColor(sheet.ink.paper))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint(painter, sheet.shapes())
    return image


def png_bytes(sheet: Sheet, page: Page) -> Iterator[bytes]:
    """Yield a PNG file that records its resolution, so that it prints at the page's size.

    It is compressed a strip at a time, since Qt's writer would take seconds that cannot be cancelled.
    """
    scale = page.pixels_per_unit(sheet)
    image = image_of(sheet, scale)
    dpi = scale / page.zoom(sheet) * UNITS_PER_INCH
    dots_per_metre = round(dpi / MM_PER_INCH * _MM_PER_METRE)
    width, height = image.width(), image.height()
    yield _SIGNATURE
    yield _chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, _BITS_PER_CHANNEL, _TRUE_COLOUR))
    yield _chunk(b"pHYs", struct.pack(">IIB", dots_per_metre, dots_per_metre, _UNIT_IS_METRE))
    compressor = zlib.compressobj()
    strip_height = _PIXELS_AT_A_TIME // width + 1
    for top in range(0, height, strip_height):
        checkpoint()
        strip = image.copy(0, top, width, min(strip_height, height - top))
        yield _chunk(b"IDAT", compressor.compress(_scanlines(strip)))
    yield _chunk(b"IDAT", compressor.flush())
    yield _chunk(b"IEND", b"")


def _scanlines(image: QImage) -> bytes:
    """Return the rows of an image as red, green and blue, each after a 0, which says that it is not filtered."""
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    padded_rows = np.frombuffer(rgb.constBits(), np.uint8).reshape(rgb.height(), rgb.bytesPerLine())
    return np.pad(padded_rows[:, : 3 * rgb.width()], ((0, 0), (1, 0))).tobytes()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
