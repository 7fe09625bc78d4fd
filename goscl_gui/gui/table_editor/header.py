"""The grid's headers, whose names stand on one line, wrap, or are turned upright."""

from typing import cast

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPalette
from PySide6.QtWidgets import QHeaderView

from goscl_gui.gui.table_editor.grid_cells import GridModel
from goscl_gui.gui.widgets.text import ELIDE
from goscl_gui.gui.widgets.theme import tint

_Colour = QPalette.ColorRole
_Align = Qt.AlignmentFlag
MARGIN = 5
"""Around a name."""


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

    def __init__(self, orientation: Qt.Orientation, name: str) -> None:
        super().__init__(orientation)
        self.thickness = 0
        self.turned: frozenset[int] = frozenset()
        """The sections whose names read upwards."""
        self.current = -1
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

    def _write(self, painter: QPainter, room: QRect, side: Qt.AlignmentFlag, lines: list[str]) -> None:
        shown = (self.fontMetrics().elidedText(line, ELIDE, room.width() + 1) for line in lines)
        painter.drawText(room, side | Qt.TextFlag.TextDontClip, "\n".join(shown))
