"""The diagram of an order that the user types, with the elements that it lacks to be a lattice."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.labels.lines import ATTRIBUTE
from goscl_gui.diagram.views.view import READABLE
from goscl_gui.document.scale_aids.orders import Completion
from goscl_gui.gui.scale_editor.panel import paint_panel
from goscl_gui.gui.widgets.inks import ink_of
from goscl_gui.render.fonts import measuring
from goscl_gui.render.painter import paint
from goscl_gui.render.shapes import EDGE_WIDTH, OUTLINE_WIDTH, Box, Disc, Shape, Stroke, Text
from goscl_gui.wording import cut_short

_LONGEST_NAME = 24
_GREATEST_ZOOM = (1.5, 0.9)
"""Across and down."""
# In pixels.
_MARGIN = 18
_RADIUS = 6
_GAP = 2
"""Between a node and its label, and between the label's edge and its text."""
_LABEL_HEIGHT = 15
_BASELINE = 12
_HEADROOM = 24
"""For the labels of the top and the bottom."""
_DROP = 8
"""The diagram lies so far below the middle, since labels stand above their nodes where they can."""


class OrderPicture(QWidget):
    """Draws its `completion`. What keeps the order from being a lattice is dashed and in the accent colour."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Diagram of the order")
        self.setMinimumSize(260, 200)
        self.completion: Completion | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_panel(painter, self)
            if self.completion is None:
                painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect(), flags, f"An order of up to {READABLE} elements is drawn here.")
            else:
                paint(painter, self._shapes(self.completion))

    def _shapes(self, completion: Completion) -> Iterator[Shape]:
        ink = ink_of(self)
        measure = measuring()
        texts = [cut_short(" = ".join(names) if names else "needed", _LONGEST_NAME) for names in completion.names]
        widths = [measure(text, ATTRIBUTE) for text in texts]
        points = self._fitted(completion.positions, max(widths)).tolist()
        is_sound = [len(names) == 1 for names in completion.names]
        for upper, lower in completion.diagram.edges.tolist():
            x1, y1 = points[upper]
            x2, y2 = points[lower]
            yield Stroke(x1, y1, x2, y2, ink.edge, EDGE_WIDTH, dashed=not (is_sound[upper] and is_sound[lower]))
        taken: list[QRectF] = []
        # Faulty nodes come first, so that theirs are the labels that surely find room.
        for node in sorted(range(len(points)), key=lambda node: is_sound[node]):
            x, y = points[node]
            yield Disc(x, y, _RADIUS, ink.node, ink.outline if is_sound[node] else ink.accent, OUTLINE_WIDTH)
            box = _free_place(x, y, widths[node], taken)
            if box is not None:
                taken.append(box)
                colour = ink.attribute if is_sound[node] else ink.accent
                yield Box(box.x(), box.y(), box.width(), box.height(), ink.paper, opacity=0.85, corner=3)
                yield Text(box.x() + _GAP, box.y() + _BASELINE, widths[node], texts[node], colour)

    def _fitted(self, positions: Positions, label_width: float) -> Positions:
        """Scale and move a layout into the middle of the widget."""
        centred = positions - (positions.min(axis=0) + positions.max(axis=0)) / 2
        reach = np.maximum(np.abs(centred).max(axis=0), 1)
        room = np.array([self.width() - label_width, self.height() - _HEADROOM]) / 2 - _MARGIN
        zoom = np.minimum(np.maximum(room, 1) / reach, _GREATEST_ZOOM)
        return centred * zoom + (self.width() / 2, self.height() / 2 + _DROP)


def _free_place(x: float, y: float, text_width: float, taken: list[QRectF]) -> QRectF | None:
    """Return the box of a node's label: above it or else below it, if either is free."""
    for top in (y - _RADIUS - _GAP - _LABEL_HEIGHT, y + _RADIUS + _GAP):
        box = QRectF(x - text_width / 2 - _GAP, top, text_width + 2 * _GAP, _LABEL_HEIGHT)
        if not any(map(box.intersects, taken)):
            return box
    return None
