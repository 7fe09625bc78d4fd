"""Shapes on a QPainter."""

from collections.abc import Iterable
from functools import cache, lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen

from goscl_gui.render.curves import Course, pieces
from goscl_gui.render.fonts import DESIGN_SIZE, font
from goscl_gui.render.shapes import DASH, DASH_GAP, Box, Curve, Disc, Half, Shape, Stroke, Text

_HALF_TURN = 180 * 16
"""Qt counts angles in sixteenths of a degree."""


@lru_cache(512)
def _pen(colour: str | None, width: float = 1, dashed: bool = False) -> QPen:
    if colour is None:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.FlatCap)
    if dashed:
        pen.setDashPattern([DASH, DASH_GAP])
    return pen


@lru_cache(512)
def _brush(colour: str | None, opacity: float = 1) -> QBrush:
    if colour is None:
        return QBrush()
    fill = QColor(colour)
    fill.setAlphaF(opacity)
    return QBrush(fill)


def _path(course: Course) -> QPainterPath:
    path = QPainterPath(QPointF(*course[0]))
    for _, first, second, end in pieces(course):
        path.cubicTo(*first, *second, *end)
    return path


def paint(painter: QPainter, shapes: Iterable[Shape]) -> None:
    """Paint shapes in their order, and leave the painter as it was."""
    font_for = cache(font)
    transform = painter.transform()
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    try:
        for shape in shapes:
            match shape:
                case Stroke(x1, y1, x2, y2, colour, width, dashed):
                    painter.setPen(_pen(colour, width, dashed))
                    painter.drawLine(QLineF(x1, y1, x2, y2))
                case Curve(course, colour, width, dashed):
                    painter.strokePath(_path(course), _pen(colour, width, dashed))
                case Disc(x, y, radius, fill, outline, width):
                    painter.setPen(_pen(outline, width))
                    painter.setBrush(_brush(fill))
                    painter.drawEllipse(QPointF(x, y), radius, radius)
                case Half(x, y, radius, fill, upper):
                    painter.setPen(_pen(None))
                    painter.setBrush(_brush(fill))
                    square = QRectF(x - radius, y - radius, 2 * radius, 2 * radius)
                    painter.drawChord(square, 0, _HALF_TURN if upper else -_HALF_TURN)
                case Box(x, y, width, height, fill, opacity, corner, outline, line_width):
                    painter.setPen(_pen(outline, line_width))
                    painter.setBrush(_brush(fill, opacity))
                    painter.drawRoundedRect(QRectF(x, y, width, height), corner, corner)
                case Text(x, y, _, text, colour, size, italic, _, bold):
                    painter.setPen(_pen(colour))
                    painter.setFont(font_for(italic, bold))
                    painter.translate(x, y)
                    painter.scale(size / DESIGN_SIZE, size / DESIGN_SIZE)
                    painter.drawText(QPointF(), text)
                    painter.setTransform(transform)
    finally:
        painter.restore()
