"""What stands around the diagram: caption, legend and minimap."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from goscl_gui.diagram.labels.lines import COUNT, TEXT_SIZE, Measure, shortened
from goscl_gui.gui.canvas.backdrop import Picture
from goscl_gui.gui.widgets.controls import sized
from goscl_gui.render.ink import Ink
from goscl_gui.render.legend import SMALL_TEXT, Mark, legend, small_text
from goscl_gui.render.screen.frame import Frame
from goscl_gui.render.shapes import Box, placed

_CAPTION, _LEGEND = 28, 62
"""The heights of their strips."""
_MINIMAP = QSizeF(150, 100)
_INSET = 10


def foot_height(has_legend: bool) -> int:
    """Return the height, in pixels, that the caption and the legend take under the diagram."""
    return sized(_CAPTION + _LEGEND if has_legend else _CAPTION)


def foot_shapes(frame: Frame, caption: str, measure: Measure) -> list[Mark]:
    """Return the shapes of the caption and the legend."""
    hint = _hint(frame)
    # The foot is made from the lower left corner, and then enlarged as the system's font is.
    scale = foot_height(False) / _CAPTION
    ink = frame.ink
    base = -_INSET
    width = frame.width / scale
    room = (width - 2 * _INSET) * TEXT_SIZE / SMALL_TEXT
    texts = [small_text(shortened(caption, COUNT, room, measure).text, _INSET, base, ink.object, measure)]
    advice = small_text(hint, texts[0].x + texts[0].width + 14, base, ink.note, measure)
    texts += [advice] if hint and advice.x + advice.width < width - _INSET else []
    shapes: list[Mark] = [Box(4, base - 14, texts[-1].x + texts[-1].width + 2, 20, ink.paper, 1, 5), *texts]
    key = legend(frame.scene.subject, ink, measure)
    if key.shapes:
        card = Box(-6, -5, key.width + 12, key.height + 10, ink.paper, 0.9, 5)
        shapes += placed([card, *key.shapes], _INSET, -_CAPTION - 2 - key.height)
    return placed(shapes, 0, frame.height, scale)


def _hint(frame: Frame) -> str:
    if frame.cards is None and frame.scene.subject.deck is not None:
        return "Zoom in for cards."
    return "Zoom in for more labels." if frame.scene.left_out else ""


class Minimap:
    """The whole diagram in the upper right corner, with a frame around what is in sight."""

    def __init__(self, overview: Picture, ratio: float) -> None:
        self.overview = overview
        self.ratio = ratio
        size = QSizeF(overview.image.size()).scaled(_MINIMAP, Qt.AspectRatioMode.KeepAspectRatio)
        self._size = size.expandedTo(QSizeF(40, 40))
        self._image = overview.image.scaled(
            (self._size * ratio).toSize(), mode=Qt.TransformationMode.SmoothTransformation
        )

    def place(self, frame: Frame) -> QRectF:
        corner = QPointF(frame.width - _INSET - self._size.width(), _INSET)
        return QRectF(QPointF(corner.toPoint()), self._size)

    def to_canvas(self, frame: Frame) -> QTransform:
        """Map a point of the minimap to where the canvas has, or would have, that part of the diagram."""
        small = self.place(frame)
        large = self.overview.place(frame.camera)
        scaling = QTransform.fromScale(large.width() / small.width(), large.height() / small.height())
        return (
            QTransform.fromTranslate(-small.x(), -small.y()) * scaling * QTransform.fromTranslate(large.x(), large.y())
        )

    def paint(self, painter: QPainter, frame: Frame, ink: Ink) -> None:
        place = self.place(frame)
        painter.drawImage(place, self._image)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(ink.faded(ink.edge, 0.6)), 1))
        painter.drawRect(place)
        sight = self.to_canvas(frame).inverted()[0].mapRect(QRectF(0, 0, frame.width, frame.height)) & place
        if not sight.isEmpty():
            wash = QColor(ink.upper_half)
            painter.setPen(QPen(wash, 1))
            wash.setAlpha(36)
            painter.setBrush(wash)
            painter.drawRect(sight)
