"""A sheet as a PDF of one page, with real text."""

from collections.abc import Iterator
from math import ceil

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from goscl_gui.render.export.page import POINTS_PER_UNIT, UNITS_PER_INCH, Page
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.painter import paint
from goscl_gui.render.shapes import Box

_BLEED = 2
"""The page is rounded up to whole points, so the paper's colour runs on by so many units."""


def pdf_bytes(sheet: Sheet, page: Page) -> Iterator[bytes]:
    """Yield a PDF file whose page is just as large as the sheet."""
    zoom = page.zoom(sheet)
    size = QSizeF(ceil(sheet.width * zoom * POINTS_PER_UNIT), ceil(sheet.height * zoom * POINTS_PER_UNIT))
    paper = Box(0, 0, sheet.width + _BLEED / zoom, sheet.height + _BLEED / zoom, sheet.ink.paper)

    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("goscl-gui")
    writer.setResolution(UNITS_PER_INCH)
    writer.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.scale(zoom, zoom)
        paint(painter, [paper])
        paint(painter, sheet.shapes())
    yield bytes(buffer.data().data())
