"""A histogram whose cuts are dragged, added and removed by mouse or keys."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QWidget

from goscl_gui.document.distributions import Axis, bars_of, cut_near, level_counts
from goscl_gui.model.cells.cuts import Numbers

_Colour, _Key, _Align = QPalette.ColorRole, Qt.Key, Qt.AlignmentFlag
_SIDE, _REACH, _SLACK = 40, 7, 3
_MOST_DRAWN = 300


class Histogram(QWidget):
    changed = Signal()

    def __init__(self, numbers: Numbers) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Histogram with cuts")
        self.setAccessibleDescription(
            "Up and Down choose a cut, Left and Right move it, Plus adds one and Delete removes it."
        )
        self.setMinimumSize(420, 220)
        self.numbers, self.direction = numbers, "up"
        self._held = False
        self._pointer: float | None = None
        self.set_cuts((), False)

    def set_cuts(self, cuts: tuple[float, ...], logarithmic: bool) -> None:
        """Show these cuts, on an axis that takes them all in."""
        self.cuts, self.current = cuts, 0
        self._axis = Axis.around(self.numbers, cuts, logarithmic)
        self._bars = bars_of(self.numbers, self._axis)
        self.update()

    def x_of(self, number: float) -> float:
        return _SIDE + float(self._axis.shares(np.array(number))) * self._length

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, left = event.position().x(), event.button() == Qt.MouseButton.LeftButton
        if (near := self._cut_at(x)) is not None:
            self.current, self._held = near, left
            if not left:
                self._remove()
        elif left:
            self._held = True
            self._add(self._number_at(x))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (near := self._cut_at(event.position().x())) is not None:
            self.current = near
            self._remove()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._held:
            self._move(self._number_at(x))
        on_cut = self._held or self._cut_at(x) is not None
        self._pointer = None if on_cut else self._number_at(x)
        self.setCursor(Qt.CursorShape.SplitHCursor if on_cut else Qt.CursorShape.CrossCursor)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = False

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (_Key.Key_Plus, _Key.Key_Insert):
            ends = pairwise([_SIDE, *map(self.x_of, self.cuts[:_MOST_DRAWN]), _SIDE + self._length])
            left, right = max(ends, key=lambda span: span[1] - span[0])
            self._add(self._number_at((left + right) / 2, (right - left) / 8))
        elif self.cuts and key in (_Key.Key_Up, _Key.Key_Down):
            self.current = (self.current + (1 if key == _Key.Key_Up else -1)) % len(self.cuts)
        elif self.cuts and key in (_Key.Key_Left, _Key.Key_Right):
            cut, step = self.cuts[self.current], 2 * _SLACK * (1 if key == _Key.Key_Right else -1)
            further = (self._number_at(self.x_of(cut) + k * step) for k in range(1, self.width() // _SLACK))
            self._move(next((number for number in further if (number - cut) * step > 0), cut))
        elif self.cuts and key in (_Key.Key_Delete, _Key.Key_Backspace, _Key.Key_Minus):
            self._remove()
        else:
            super().keyPressEvent(event)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line, palette = self.fontMetrics().height(), self.palette()
        plot = QRectF(_SIDE, line + 16, self._length, self.height() - 3 * line - 40)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(palette.color(_Colour.Highlight if self.hasFocus() else _Colour.Mid))
            painter.setBrush(palette.base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            painter.setPen(palette.color(_Colour.PlaceholderText))
            if len(self.numbers.values) == 0:
                painter.drawText(self.rect(), _Align.AlignCenter, "No cell is a number or date in this spelling.")
                return
            cuts = self.cuts[:: len(self.cuts) // _MOST_DRAWN + 1]
            self._paint_levels(painter, plot, cuts)
            self._paint_cuts(painter, plot, cuts)

    @property
    def _length(self) -> int:
        return self.width() - 2 * _SIDE

    def _paint_levels(self, painter: QPainter, plot: QRectF, cuts: tuple[float, ...]) -> None:
        spans = list(pairwise([2.0, *map(self.x_of, cuts), self.width() - 2.0]))
        counts, line = level_counts(self.numbers, cuts, self.direction), self.fontMetrics().height()
        for (left, right), count in zip(spans, counts, strict=True):
            if self.fontMetrics().horizontalAdvance(text := f"{count:,}") + 6 < right - left:
                painter.drawText(QRectF(left, 7, right - left, line), _Align.AlignCenter, text)
        middles, width, heights, single = self._bars
        side = min(width * plot.width() - 1.5, _SIDE - 12 if single else plot.width())
        # The bar of a single number stands beside it, on the side of a cut there that the number belongs to.
        offset = -side / 2 if not single else -side - 1 if self.direction == "down" else 1
        for k, (middle, height) in enumerate(zip(middles.tolist(), heights.tolist(), strict=True)):
            tall = max(height * plot.height(), 1.5 * (height > 0))
            bar = QRectF(plot.left() + middle * plot.width() + offset, plot.bottom() - tall, side, tall)
            if single:
                level = (bisect_left if self.direction == "down" else bisect_right)(cuts, single[k])
                painter.fillRect(bar, self._tint(level, len(cuts)))
                continue
            for level, (left, right) in enumerate(spans):
                if left < bar.right() and right > bar.left():
                    part = bar.intersected(QRectF(left, 0, right - left, self.height()))
                    painter.fillRect(part, self._tint(level, len(cuts)))
        painter.setPen(self.palette().color(_Colour.Mid))
        painter.drawLine(QPointF(8, plot.bottom()), QPointF(self.width() - 8, plot.bottom()))

    def _tint(self, level: int, top: int) -> QColor:
        colour, share = self.palette().color(_Colour.Highlight), level / top if top else 0.5
        colour.setAlphaF(0.3 + 0.65 * (1 - share if self.direction == "down" else share))
        return colour

    def _paint_cuts(self, painter: QPainter, plot: QRectF, cuts: tuple[float, ...]) -> None:
        palette, metrics = self.palette(), self.fontMetrics()
        taken: list[QRectF] = []

        def label(number: float, ink: QColor, fill: QColor | None) -> None:
            text = str(self.numbers.notation.write(number))
            width = metrics.horizontalAdvance(text) + 10
            left = min(max(self.x_of(number) - width / 2, 3), self.width() - width - 3)
            box = QRectF(left, plot.bottom() + 8, width, metrics.height() + 4)
            # A cut's label moves to a second line if the first is taken.
            places = (box, box.translated(0, box.height() + 2)) if fill else (box,)
            for box in [b for b in places if not any(map(b.adjusted(-1, 0, 1, 0).intersects, taken))][:1]:
                taken.append(box)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(fill or Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, 4, 4)
                painter.setPen(ink)
                painter.drawText(box, _Align.AlignCenter, text)

        active = self.cuts[self.current : self.current + 1] if self.hasFocus() or self._held else ()
        for cut in (*active, *(cut for cut in cuts if cut not in active)):
            colour, x = palette.color(_Colour.Highlight if cut in active else _Colour.Text), round(self.x_of(cut))
            painter.setPen(QPen(colour, 2 if len(cuts) < 30 else 0.5))
            painter.drawLine(QPointF(x, plot.top() - 4), QPointF(x, plot.bottom() + 7))
            if len(cuts) < 30:
                painter.setBrush(palette.base())
                painter.drawEllipse(QPointF(x, plot.top() - 4), 4, 4)
            label(cut, palette.color(_Colour.HighlightedText if cut in active else _Colour.Base), colour)
        muted = palette.color(_Colour.PlaceholderText)
        if self._pointer is not None:
            x = round(self.x_of(self._pointer))
            painter.setPen(QPen(muted, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom() + 7))
            label(self._pointer, muted, None)
        for end in self.numbers.values[[0, -1]].tolist():
            label(end, muted, None)

    def _number_at(self, x: float, slack: float = _SLACK) -> float:
        return cut_near(self.numbers, self._axis, (x - _SIDE) / self._length, slack / self._length)

    def _cut_at(self, x: float) -> int | None:
        after = bisect_left(self.cuts, self._axis.number((x - _SIDE) / self._length))
        distances = {k: abs(self.x_of(self.cuts[k]) - x) for k in (after - 1, after) if 0 <= k < len(self.cuts)}
        return min((k for k in distances if distances[k] <= _REACH), key=distances.__getitem__, default=None)

    def _add(self, cut: float) -> None:
        self.current = bisect_left(self.cuts, cut)
        if cut not in self.cuts[self.current : self.current + 1]:
            self.cuts = (*self.cuts[: self.current], cut, *self.cuts[self.current :])
            self.changed.emit()

    def _move(self, cut: float) -> None:
        if cut not in self.cuts:
            self.cuts = self.cuts[: self.current] + self.cuts[self.current + 1 :]
            self._add(cut)

    def _remove(self) -> None:
        self.cuts = self.cuts[: self.current] + self.cuts[self.current + 1 :]
        self.current, self._held = max(0, min(self.current, len(self.cuts) - 1)), False
        self.changed.emit()
        self.update()
