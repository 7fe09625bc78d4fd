"""The grid's headers, whose names stand on one line, wrap, or are turned upright."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPalette
from PySide6.QtWidgets import QHeaderView

from goscl_gui.gui.table_editor.grid_cells import GridModel
from goscl_gui.gui.widgets.text import ELIDE
from goscl_gui.gui.widgets.theme import tint

_Colour = QPalette.ColorRole
_Align = Qt.AlignmentFlag
MARGIN = 5
"""Around a name."""
_BUTTON = 14
_GRIP = 3
"""At a section's edge, where a drag sets its width."""
_MARK_CENTRE = 4
"""From the top. The marks stand above the letters, since a name may be as wide as its column."""
# The corners of the marks, in pixels from their centres.
_MENU_MARK = ((-3, -1.5), (0, 1.5), (3, -1.5))
_ASCENDING_MARK = ((-4, 2), (4, 2), (0, -3))
_DESCENDING_MARK = ((-4, -3), (4, -3), (0, 2))
_FILTER_MARK = ((-4.5, -4), (4.5, -4), (1, -0.5), (1, 3), (-1, 2), (-1, -0.5))


def wrapped(name: str, metrics: QFontMetrics, width: int, most: int) -> list[str]:
    """Break a name between words into at most so many lines. The last takes the rest, and any may be too wide."""
    lines: list[str] = []
    for word in name.split(" "):
        if lines and (len(lines) >= most or metrics.horizontalAdvance(f"{lines[-1]} {word}") <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Header(QHeaderView):
    """A flat header that marks the current cell. Its size is set, since Qt would measure 2,000 sections for it."""

    menu_requested = Signal(QPoint)
    """The button at a column's top right corner was clicked."""

    def __init__(self, orientation: Qt.Orientation, name: str) -> None:
        super().__init__(orientation)
        self.thickness = 0
        self.turned: frozenset[int] = frozenset()
        """The sections whose names read upwards."""
        self.current = -1
        self._hovered = -1
        self._pressed_at = QPoint()
        self.setMouseTracking(True)
        self.setAccessibleName(name)
        self.setSectionsClickable(True)
        self.setSectionsMovable(True)

    def sizeHint(self) -> QSize:
        return QSize(self.thickness, self.thickness)

    def rect_of(self, section: int) -> QRect:
        """Return where a section is, in the header's own coordinates."""
        start = self.sectionViewportPosition(section)
        if self.orientation() == Qt.Orientation.Horizontal:
            return QRect(start, 0, self.sectionSize(section), self.thickness)
        return QRect(0, start, self.thickness, self.sectionSize(section))

    def button_of(self, section: int) -> QRect:
        """Return where a column has the button that opens its menu."""
        return QRect(self.rect_of(section).right() - _BUTTON - _GRIP, 0, _BUTTON, MARGIN + _BUTTON)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover(self.logicalIndexAt(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed_at = event.position().toPoint()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Only a click opens the menu, since a drag may start on the button too."""
        super().mouseReleaseEvent(event)
        at = event.position().toPoint()
        section = self.logicalIndexAt(at)
        if self.orientation() == Qt.Orientation.Horizontal and section >= 0:
            button = self.button_of(section)
            if (
                event.button() == Qt.MouseButton.LeftButton
                and button.contains(at)
                and button.contains(self._pressed_at)
            ):
                self.menu_requested.emit(QPoint(at.x(), self.thickness))

    def _hover(self, section: int) -> None:
        if section != self._hovered:
            self._hovered = section
            self.viewport().update()

    def _paint_marks(self, painter: QPainter, section: int) -> None:
        """Show that a column is sorted or filtered, or else, near the pointer or the current cell, that it can be."""
        model = cast(GridModel, self.model())
        id = model.table.columns[section].id
        marks: list[Sequence[tuple[float, float]]] = []
        if id == model.choice.sorted_by:
            marks.append(_DESCENDING_MARK if model.choice.descending else _ASCENDING_MARK)
        if id in model.choice.filters:
            marks.append(_FILTER_MARK)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(self.button_of(section).toRectF().center().x(), _MARK_CENTRE)
        if not marks and section in (self._hovered, self.current):
            painter.setPen(self.palette().color(_Colour.WindowText))
            painter.drawPolyline([QPointF(*corner) for corner in _MENU_MARK])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self.palette().color(_Colour.Link))
        for mark in marks:
            painter.drawPolygon([QPointF(*corner) for corner in mark])
            # The second stands in the other corner.
            painter.translate(_BUTTON + 2 * _GRIP - self.sectionSize(section), 0)
        painter.restore()

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        palette = self.palette()
        painter.save()
        painter.fillRect(rect, palette.color(_Colour.Mid))
        painter.fillRect(rect.adjusted(0, 0, -1, -1), palette.window())
        if section == self.current:
            painter.fillRect(rect.adjusted(0, 0, -1, -1), tint(palette, 30))
        name, _, kind = (self.model().headerData(section, self.orientation()) or "").partition("\n")
        side = _Align.AlignLeft | _Align.AlignVCenter
        room = rect.adjusted(MARGIN, 0, -MARGIN, 0)
        if section in self.turned:
            painter.translate(rect.left(), rect.bottom())
            painter.rotate(-90)
            room = QRect(MARGIN, 0, rect.height() - 2 * MARGIN, rect.width())
        elif self.orientation() == Qt.Orientation.Horizontal:
            side = _Align.AlignHCenter | _Align.AlignBottom
            room.adjust(0, 0, 0, -MARGIN)
            painter.setPen(palette.color(_Colour.PlaceholderText))
            self._write(painter, room, side, [kind])
            room.adjust(0, 0, 0, -self.fontMetrics().height())
        font = self.font()
        font.setStrikeOut(cast(GridModel, self.model()).is_reducible(self.orientation(), section))
        painter.setFont(font)
        painter.setPen(palette.color(_Colour.WindowText))
        most = max(room.height() // self.fontMetrics().height(), 1)
        self._write(painter, room, side, wrapped(name, self.fontMetrics(), room.width(), most))
        painter.restore()
        if self.orientation() == Qt.Orientation.Horizontal:
            self._paint_marks(painter, section)

    def _write(self, painter: QPainter, room: QRect, side: Qt.AlignmentFlag, lines: list[str]) -> None:
        shown = (self.fontMetrics().elidedText(line, ELIDE, room.width() + 1) for line in lines)
        painter.drawText(room, side | Qt.TextFlag.TextDontClip, "\n".join(shown))
