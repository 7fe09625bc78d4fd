"""Painting a histogram with its cuts."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette, QPen
from PySide6.QtWidgets import QWidget

from goscl_gui.analysis.outcomes.cuts import OutcomeAlong
from goscl_gui.analysis.outcomes.outcome import CATEGORIES, MEAN, Figures
from goscl_gui.document.scale_aids.distributions import Bars, counts_between, level_borders
from goscl_gui.gui.scale_editor.outcome_key import key_of
from goscl_gui.gui.scale_editor.panel import CORNER
from goscl_gui.gui.widgets.inks import ink_of
from goscl_gui.gui.widgets.text import one_line
from goscl_gui.model.cells.cuts import Cuts
from goscl_gui.model.cells.numerals import Numbers
from goscl_gui.render.ink import name_of
from goscl_gui.render.outcome_colours import category_colour, figure_colours

_Colour = QPalette.ColorRole
_CENTRED = Qt.AlignmentFlag.AlignCenter

MOST_DRAWN = 300
"""Of more cuts, only every so many is drawn."""
_MOST_HANDLES = 29
"""More cuts are drawn as hairlines."""
_FAINTEST = 0.3
_STRONGEST = 0.95
"""The opacities of the bars of the weakest and the strongest level."""

# In pixels.
SIDE = 40
"""Between the widget's edge and either end of the axis."""
_INSET = 3
"""Labels keep this far from the widget's edge, and counts from the cuts."""
_ABOVE_COUNTS = 7
_BELOW_COUNTS = 9
_BELOW_AXIS = 24
"""Beside two lines of text."""
_AXIS_INSET = 8
_BAR_GAP = 1.5
_LOWEST_BAR = 1.5
_WIDEST_SINGLE_BAR = SIDE - 12
_HANDLE_RADIUS = 4
_MARK = 5
"""Half the width of the triangle below a suggested cut."""
_STEM = 7
"""A cut's line goes so far below the axis, to its label."""
_LABEL_PADDING_X = 5
_LABEL_PADDING_Y = 2
_LABEL_LINE_GAP = 2


class HistogramPicture:
    """One painting of a histogram: the count of each level on top, the bars, and labelled cuts below them."""

    def __init__(
        self,
        painter: QPainter,
        widget: QWidget,
        numbers: Numbers,
        cuts: Cuts,
        x_of: Callable[[float], float],
        along: OutcomeAlong | None,
    ) -> None:
        self._painter = painter
        self._palette = widget.palette()
        self._ink = ink_of(widget)
        self._along = along
        self._metrics = widget.fontMetrics()
        self._width = widget.width()
        self._numbers = numbers
        self._cuts = cuts[:: len(cuts) // MOST_DRAWN + 1]
        self._x_of = x_of
        line = self._metrics.height()
        lines_above = 1 if along is None else 2
        top = _ABOVE_COUNTS + lines_above * line + _BELOW_COUNTS
        bottom = widget.height() - 2 * line - _BELOW_AXIS
        self._plot = QRectF(SIDE, top, self._width - 2 * SIDE, bottom - top)
        self._levels = list(pairwise([2.0, *map(x_of, self._cuts), self._width - 2.0]))
        """The left and right end of each level. The outer ones reach to the panel's outline."""
        self._labels: list[QRectF] = []

    def paint_levels(self, bars: Bars, direction: str, figures: Figures | None) -> None:
        """Paint the counts, the bars and the axis. `figures` is the outcome in each bar, if there is one."""
        self._paint_counts(direction)
        width = bars.width * self._plot.width() - _BAR_GAP
        counts = counts_between(self._numbers, bars.borders)
        for k, (middle, height) in enumerate(zip(bars.middles.tolist(), bars.heights.tolist(), strict=True)):
            x = self._plot.left() + middle * self._plot.width()
            if bars.numbers:
                bar = self._single_bar(x, min(width, _WIDEST_SINGLE_BAR), height, direction)
            else:
                bar = self._bar(x - width / 2, width, height)
            if figures is not None:
                self._paint_split_bar(bar, figures.take([k]), counts[k])
            elif bars.numbers:
                find_level = bisect_left if direction == "down" else bisect_right
                self._painter.fillRect(bar, self._tint(find_level(self._cuts, bars.numbers[k]), direction))
            else:
                self._paint_range_bar(bar, direction)
        self._painter.setPen(self._palette.color(_Colour.Mid))
        y = self._plot.bottom()
        self._painter.drawLine(QPointF(_AXIS_INSET, y), QPointF(self._width - _AXIS_INSET, y))

    def paint_suggestions(self, cuts: Cuts) -> None:
        """Mark each suggested cut by a dotted line above a triangle."""
        colour = QColor(self._ink.accent)
        y = self._plot.bottom()
        for cut in cuts:
            x = round(self._x_of(cut))
            self._paint_line(cut, self._plot.top(), QPen(colour, 1.5, Qt.PenStyle.DotLine))
            self._painter.setPen(Qt.PenStyle.NoPen)
            self._painter.setBrush(colour)
            self._painter.drawPolygon([QPointF(x, y), QPointF(x + _MARK, y + _STEM), QPointF(x - _MARK, y + _STEM)])

    def paint_cuts(self, active: float | None, pointer: float | None) -> None:
        """Paint the cuts, the one that a click would add, and the axis' ends. Earlier labels take precedence."""
        if active is not None:
            self._paint_cut(active, _Colour.Highlight, _Colour.HighlightedText)
        for cut in self._cuts:
            if cut != active:
                self._paint_cut(cut, _Colour.Text, _Colour.Base)
        muted = self._palette.color(_Colour.PlaceholderText)
        if pointer is not None:
            self._paint_line(pointer, self._plot.top(), QPen(muted, 1, Qt.PenStyle.DashLine))
            self._paint_label(pointer, muted)
        self._paint_label(float(self._numbers.values[0]), muted)
        self._paint_label(float(self._numbers.values[-1]), muted)

    def _paint_counts(self, direction: str) -> None:
        """Write above each level how many rows it has and, below that, its outcome."""
        borders = level_borders(self._numbers, self._cuts, direction)
        counts = [f"{count:,}" for count in counts_between(self._numbers, borders)]
        self._write_above_levels(counts, _ABOVE_COUNTS, _Colour.PlaceholderText)
        if self._along is not None:
            figures = self._along.figures(borders)
            texts = [one_line(figures.text(level)) for level in range(len(figures))]
            self._write_above_levels(texts, _ABOVE_COUNTS + self._metrics.height(), _Colour.Text)

    def _write_above_levels(self, texts: list[str], top: int, role: _Colour) -> None:
        self._painter.setPen(self._palette.color(role))
        for (left, right), text in zip(self._levels, texts, strict=True):
            if self._metrics.horizontalAdvance(text) + _INSET < right - left:
                self._painter.drawText(QRectF(left, top, right - left, self._metrics.height()), _CENTRED, text)

    def _bar(self, left: float, width: float, share: float) -> QRectF:
        height = max(share * self._plot.height(), _LOWEST_BAR) if share > 0 else 0
        return QRectF(left, self._plot.bottom() - height, width, height)

    def _single_bar(self, x: float, width: float, share: float, direction: str) -> QRectF:
        """Return a number's bar, which is beside it, on the side of a cut there that the number belongs to."""
        return self._bar(x - width - 1 if direction == "down" else x + 1, width, share)

    def _paint_split_bar(self, bar: QRectF, figure: Figures, count: int) -> None:
        """Stack the parts of the outcome from the axis up. Rows without an outcome are left grey, on top."""
        if count == 0:
            return
        self._painter.fillRect(bar, self._palette.color(_Colour.Mid))
        bottom = bar.bottom()
        for rows, colour in self._parts(figure):
            height = bar.height() * rows / count
            bottom -= height
            self._painter.fillRect(QRectF(bar.left(), bottom, bar.width(), height), QColor(colour))
        if figure.outcome.kind == MEAN:
            # The middle of the ramp is close to the panel's own colour.
            self._painter.setPen(QPen(QColor(self._ink.edge), 0.5))
            self._painter.setBrush(Qt.BrushStyle.NoBrush)
            self._painter.drawRect(bar)

    def _parts(self, figure: Figures) -> list[tuple[float, str]]:
        """Return the number of rows and the colour of each part of a bar."""
        known = int(figure.known[0])
        sums = figure.sums[0].tolist()
        if figure.outcome.kind == CATEGORIES:
            return [(rows, category_colour(self._ink, place)) for place, rows in enumerate(sums)]
        if figure.outcome.kind == MEAN:
            return [(known, name_of(figure_colours(self._ink, figure)[0]))]
        (_, of_met), (_, of_others) = key_of(figure.outcome, self._ink)
        return [(sums[0], of_met), (known - sums[0], of_others)]

    def _paint_range_bar(self, bar: QRectF, direction: str) -> None:
        """Paint each part of a bar in the tint of the level that it lies in."""
        for level, (left, right) in enumerate(self._levels):
            if left < bar.right() and right > bar.left():
                part = QRectF(bar)
                part.setLeft(max(left, bar.left()))
                part.setRight(min(right, bar.right()))
                self._painter.fillRect(part, self._tint(level, direction))

    def _tint(self, level: int, direction: str) -> QColor:
        strength = level / len(self._cuts) if self._cuts else 0.5
        if direction == "down":
            strength = 1 - strength
        colour = self._palette.color(_Colour.Highlight)
        colour.setAlphaF(_FAINTEST + (_STRONGEST - _FAINTEST) * strength)
        return colour

    def _paint_cut(self, cut: float, role: _Colour, text_role: _Colour) -> None:
        colour = self._palette.color(role)
        has_handle = len(self._cuts) <= _MOST_HANDLES
        top = self._plot.top() - _HANDLE_RADIUS
        self._paint_line(cut, top, QPen(colour, 2 if has_handle else 0.5))
        if has_handle:
            self._painter.setBrush(self._palette.base())
            self._painter.drawEllipse(QPointF(round(self._x_of(cut)), top), _HANDLE_RADIUS, _HANDLE_RADIUS)
        self._paint_label(cut, self._palette.color(text_role), fill=colour)

    def _paint_line(self, number: float, top: float, pen: QPen) -> None:
        x = round(self._x_of(number))
        self._painter.setPen(pen)
        self._painter.drawLine(QPointF(x, top), QPointF(x, self._plot.bottom() + _STEM))

    def _paint_label(self, number: float, ink: QColor, fill: QColor | None = None) -> None:
        """Write a number below the axis, if there is room. A filled label may move to a second line."""
        text = str(self._numbers.notation.write(number))
        width = self._metrics.horizontalAdvance(text) + 2 * _LABEL_PADDING_X
        left = min(max(self._x_of(number) - width / 2, _INSET), self._width - width - _INSET)
        box = QRectF(left, self._plot.bottom() + _STEM + 1, width, self._metrics.height() + 2 * _LABEL_PADDING_Y)
        if fill is not None and not self._is_free(box):
            box.translate(0, box.height() + _LABEL_LINE_GAP)
        if not self._is_free(box):
            return
        self._labels.append(box)
        if fill is not None:
            self._painter.setPen(Qt.PenStyle.NoPen)
            self._painter.setBrush(fill)
            self._painter.drawRoundedRect(box, CORNER, CORNER)
        self._painter.setPen(ink)
        self._painter.drawText(box, _CENTRED, text)

    def _is_free(self, box: QRectF) -> bool:
        with_gap = box.adjusted(-1, 0, 1, 0)
        return not any(map(with_gap.intersects, self._labels))
