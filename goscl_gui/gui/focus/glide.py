"""The short animation from one focus to the next."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from goscl_gui.gui.focus.easel import Painting
from goscl_gui.render.cards.board import Rect
from goscl_gui.render.cards.parts import CORNER
from goscl_gui.render.painter import paint
from goscl_gui.render.shapes import Box

MILLISECONDS = 200
_TRAVEL = 36.0
"""How far the picture slides: up on a step down, and down on a step up."""
_FADED_AFTER = 0.5
"""The part of the way after which the old picture is gone."""
_GHOST_OPACITY = 0.2


class Glide(NamedTuple):
    """The old picture fades as the new one slides in, and what was clicked flies to the focus card."""

    before: Painting
    after: Painting
    origin: Rect | None

    def paint(self, painter: QPainter, part: float) -> None:
        """Paint it so far along the way."""
        narrows = self.after.refinements.focus.concept.support < self.before.refinements.focus.concept.support
        travel = _TRAVEL if narrows else -_TRAVEL
        painter.drawImage(QPointF(0, round(travel * (1 - part))), self.after.image)
        if part < _FADED_AFTER:
            painter.setOpacity(1 - part / _FADED_AFTER)
            painter.drawImage(QPointF(0, -round(travel * part)), self.before.image)
            painter.setOpacity(1)
        if self.origin is not None:
            medium = self.after.medium
            ends = zip(self.origin, self.after.picture.card.box, strict=True)
            box = Rect(*(medium.scale * (start + part * (end - start)) for start, end in ends))
            paint(painter, [Box(*box, medium.ink.upper_half, _GHOST_OPACITY * (1 - part), CORNER)])


def glide_between(before: Painting, after: Painting) -> Glide | None:
    """Return the animation between two paintings, if the focus has moved on the same canvas."""
    old = before.refinements.focus
    new = after.refinements.focus
    if before.medium != after.medium or old.context is not new.context or old.concept == new.concept:
        return None
    origin = next((spot.box for spot in before.picture.spots if spot.effect == new.path), None)
    return Glide(before, after, origin)


def on_screen(box: Rect, painting: Painting) -> QRectF:
    """Return where a box of a painting's picture is in the widget."""
    return QRectF(*(painting.medium.scale * length for length in box))
