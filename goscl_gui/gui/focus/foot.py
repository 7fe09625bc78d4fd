"""The strip below the lanes: the filter, the switch for successors, and the key to the marks."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QWidget

from goscl_gui.gui.widgets.controls import sized
from goscl_gui.gui.widgets.inks import ink_of
from goscl_gui.gui.widgets.text import named
from goscl_gui.render.cards.parts import Pen
from goscl_gui.render.focus.draft import MARGIN
from goscl_gui.render.focus.picture import key
from goscl_gui.render.fonts import measuring
from goscl_gui.render.painter import paint
from goscl_gui.render.shapes import placed

_FILTER_WIDTH = 170
_HUNDRED = 100


def font_scale() -> float:
    """Return how much larger than usual the system's font is."""
    return sized(_HUNDRED) / _HUNDRED


class Foot(QWidget):
    """Two controls on the left, and on the right as much of the key as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.filter = named(
            QLineEdit(placeholderText="Filter conditions", clearButtonEnabled=True), "Filter conditions"
        )
        self.filter.setToolTip("Type any part of a column or a value. Enter goes to the first match.")
        self.filter.setMaximumWidth(sized(_FILTER_WIDTH))
        self.successors_only = QCheckBox("Next steps only")
        self.successors_only.setToolTip("Show only the successors (●): the conditions that skip no concept")
        self._measure = measuring()
        row = QHBoxLayout(self)
        row.setContentsMargins(int(MARGIN), 3, int(MARGIN), 6)
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        row.addWidget(self.filter, 1)
        row.addWidget(self.successors_only)
        row.addStretch()

    def paintEvent(self, event: QPaintEvent) -> None:
        pen = Pen(ink_of(self), self._measure)
        scale = font_scale()
        switch = self.successors_only.geometry()
        for with_bar in (True, False):
            panel = key(pen, with_bar)
            left = self.width() - MARGIN - scale * panel.width
            if left > switch.right() + MARGIN:
                with QPainter(self) as painter:
                    paint(
                        painter, placed(panel.shapes, left, switch.center().y() + 1 - scale * panel.height / 2, scale)
                    )
                return
