"""A sheet on a printer."""

from PySide6.QtGui import QPagedPaintDevice, QPainter

from goscl_gui.errors import GosclError
from goscl_gui.render.export.page import UNITS_PER_INCH
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.painter import paint

_MOST_ZOOM = 2


def print_on(printer: QPagedPaintDevice, sheet: Sheet) -> None:
    """Print in the middle of one page, as large as fits but at most twice the natural size."""
    painter = QPainter()
    if not painter.begin(printer):
        raise GosclError("Printing could not start. Choose another printer or file, or export a PDF.")
    with painter:
        page = painter.viewport()
        natural = printer.logicalDpiX() / UNITS_PER_INCH
        scale = min(_MOST_ZOOM * natural, page.width() / sheet.width, page.height() / sheet.height)
        painter.translate((page.width() - scale * sheet.width) / 2, (page.height() - scale * sheet.height) / 2)
        painter.scale(scale, scale)
        paint(painter, sheet.shapes())
