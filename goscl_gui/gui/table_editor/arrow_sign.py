"""Painting the sign of an arrow relation, which few fonts have."""

from collections.abc import Container

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

_HEAD = 0.42
"""The length of a barb, as a share of the sign's side."""
_STROKE = 1.4


def paint_arrow(painter: QPainter, square: QRectF, directions: Container[str], colour: QColor) -> None:
    """Draw a diagonal with a head at its lower end for "down", and one at its upper end for "up"."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour, _STROKE, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(square.bottomLeft(), square.topRight())
    barb = _HEAD * square.width()
    for direction, tip, step in (("down", square.bottomLeft(), barb), ("up", square.topRight(), -barb)):
        if direction in directions:
            painter.drawPolyline([tip + QPointF(step, 0), tip, tip - QPointF(0, step)])
