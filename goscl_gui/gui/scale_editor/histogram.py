"""A histogram whose cuts are dragged, added and removed by mouse or keys."""

from bisect import bisect_left
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from goscl_gui.analysis.outcomes.cuts import OutcomeAlong
from goscl_gui.document.scale_aids.distributions import Axis, bars_of, cut_near
from goscl_gui.gui.scale_editor.histogram_picture import MOST_DRAWN, SIDE, HistogramPicture
from goscl_gui.gui.scale_editor.panel import paint_panel
from goscl_gui.model.cells.cuts import Cuts
from goscl_gui.model.cells.numerals import Numbers

_Key = Qt.Key
# In pixels.
_REACH = 7
"""A click this near to a cut takes hold of it."""
_SLACK = 3
"""A cut may land this far from the pointer, for the sake of a rounder number."""
_KEY_STEP = 2 * _SLACK


class Histogram(QWidget):
    """Shows a column's numbers and its `cuts`, of which the one at the place `current` answers to the keys.

    Given the outcome `along` the numbers, it splits the bars by that, and marks the `suggested` cuts.
    """

    changed = Signal()

    def __init__(self, numbers: Numbers, along: OutcomeAlong | None = None) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Histogram with cuts")
        self.setAccessibleDescription(
            "Up and Down choose a cut, Left and Right move it, Plus adds one and Delete removes it."
        )
        self.setMinimumSize(420, 220)
        self.numbers = numbers
        self.direction = "up"
        self.suggested: Cuts = ()
        self._along = along
        self._dragging = False
        self._pointer: float | None = None
        """The cut that a click would add."""
        self.set_cuts((), logarithmic=False)

    def set_cuts(self, cuts: Cuts, logarithmic: bool) -> None:
        """Show these cuts, on an axis that takes them all in."""
        self.cuts = cuts
        self.current = 0
        self._axis = Axis.around(self.numbers, cuts, logarithmic)
        self._bars = bars_of(self.numbers, self._axis)
        self._figures = None if self._along is None else self._along.figures(self._bars.borders)
        self.update()

    def x_of(self, number: float) -> float:
        """Return where a number lies in the widget."""
        return SIDE + float(self._axis.shares(np.array(number))) * self._length

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        near = self._cut_at(x)
        if near is not None:
            self.current = near
        if event.button() == Qt.MouseButton.LeftButton:
            self._dragging = True
            if near is None:
                self._add(self._number_at(x))
        elif near is not None:
            self._remove()
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (near := self._cut_at(event.position().x())) is not None:
            self.current = near
            self._remove()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._dragging:
            self._move(self._number_at(x))
        on_cut = self._dragging or self._cut_at(x) is not None
        self._pointer = None if on_cut else self._number_at(x)
        self.setCursor(Qt.CursorShape.SplitHCursor if on_cut else Qt.CursorShape.CrossCursor)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = False

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (_Key.Key_Plus, _Key.Key_Insert):
            self._split_widest_level()
        elif self.cuts and key in (_Key.Key_Up, _Key.Key_Down):
            self.current = (self.current + (1 if key == _Key.Key_Up else -1)) % len(self.cuts)
        elif self.cuts and key in (_Key.Key_Left, _Key.Key_Right):
            self._nudge(to_the_right=key == _Key.Key_Right)
        elif self.cuts and key in (_Key.Key_Delete, _Key.Key_Backspace, _Key.Key_Minus):
            self._remove()
        else:
            super().keyPressEvent(event)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_panel(painter, self)
            if len(self.numbers.values) == 0:
                painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
                text = "No cell is a number or date in this spelling."
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)
                return
            active = self.cuts[self.current] if self.cuts and (self.hasFocus() or self._dragging) else None
            picture = HistogramPicture(painter, self, self.numbers, self.cuts, self.x_of, self._along)
            picture.paint_levels(self._bars, self.direction, self._figures)
            picture.paint_suggestions(self.suggested)
            picture.paint_cuts(active, self._pointer)

    @property
    def _length(self) -> int:
        return self.width() - 2 * SIDE

    def _number_at(self, x: float, slack: float = _SLACK) -> float:
        """Return a round number near a place, or the suggested cut there."""
        for cut in self.suggested:
            if abs(self.x_of(cut) - x) <= _SLACK:
                return cut
        return cut_near(self.numbers, self._axis, (x - SIDE) / self._length, slack / self._length)

    def _cut_at(self, x: float) -> int | None:
        """Return the place of the nearest cut, if it is within reach."""
        after = bisect_left(self.cuts, self._axis.number((x - SIDE) / self._length))
        distances = {k: abs(self.x_of(self.cuts[k]) - x) for k in (after - 1, after) if 0 <= k < len(self.cuts)}
        return min((k for k in distances if distances[k] <= _REACH), key=distances.__getitem__, default=None)

    def _split_widest_level(self) -> None:
        """Add a cut at a round number in the middle quarter of the level."""
        levels = pairwise([SIDE, *map(self.x_of, self.cuts[:MOST_DRAWN]), SIDE + self._length])
        left, right = max(levels, key=lambda ends: ends[1] - ends[0])
        self._add(self._number_at((left + right) / 2, slack=(right - left) / 8))

    def _nudge(self, to_the_right: bool) -> None:
        """Move the current cut to the next round number on one side."""
        cut = self.cuts[self.current]
        step = _KEY_STEP if to_the_right else -_KEY_STEP
        for steps in range(1, self.width() // _SLACK):
            number = self._number_at(self.x_of(cut) + steps * step)
            has_moved = number > cut if to_the_right else number < cut
            if has_moved:
                self._move(number)
                return

    def _add(self, cut: float) -> None:
        self.current = bisect_left(self.cuts, cut)
        if cut not in self.cuts:
            self.cuts = (*self.cuts[: self.current], cut, *self.cuts[self.current :])
            self.changed.emit()

    def _move(self, cut: float) -> None:
        if cut not in self.cuts:
            self.cuts = self._other_cuts()
            self._add(cut)

    def _remove(self) -> None:
        self.cuts = self._other_cuts()
        self.current = max(0, min(self.current, len(self.cuts) - 1))
        self._dragging = False
        self.changed.emit()
        self.update()

    def _other_cuts(self) -> Cuts:
        return self.cuts[: self.current] + self.cuts[self.current + 1 :]
