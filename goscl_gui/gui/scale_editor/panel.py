"""The background of the scale editor's pictures."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import QWidget

CORNER = 4


def paint_panel(painter: QPainter, widget: QWidget) -> None:
    """Fill a widget with a rounded box, whose outline shows whether it has the focus."""
    palette = widget.palette()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(palette.color(QPalette.ColorRole.Highlight if widget.hasFocus() else QPalette.ColorRole.Mid))
    painter.setBrush(palette.base())
    # A line through the middles of pixels stays sharp.
    painter.drawRoundedRect(QRectF(widget.rect()).adjusted(0.5, 0.5, -0.5, -0.5), CORNER, CORNER)
