"""The scale editor's page for a lattice of one's own: its order as text, and its diagram."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QPalette, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from goscl_gui.diagram.labels.lines import ATTRIBUTE
from goscl_gui.diagram.views.view import READABLE
from goscl_gui.document.orders import Completion, complete, order_text, read_order
from goscl_gui.errors import GosclError
from goscl_gui.gui.controls import button
from goscl_gui.gui.editing.latest import Latest
from goscl_gui.gui.editing.scale_pages import Draft, Page
from goscl_gui.gui.jobs import Jobs
from goscl_gui.gui.text import named, plain_label
from goscl_gui.gui.theme import is_dark
from goscl_gui.model.scales.own_lattice import OwnLattice
from goscl_gui.render.fonts import measuring
from goscl_gui.render.ink import INKS
from goscl_gui.render.painter import paint
from goscl_gui.render.shapes import EDGE_WIDTH, OUTLINE_WIDTH, Box, Disc, Shape, Stroke, Text
from goscl_gui.wording import cut_short

_MARGIN, _RADIUS, _LONGEST_NAME = 18, 6, 24


class OrderPicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Diagram of the order")
        self.setMinimumSize(260, 200)
        self.completion: Completion | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().color(QPalette.ColorRole.Mid))
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            if self.completion is None:
                painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect(), flags, f"An order of up to {READABLE} elements is drawn here.")
            else:
                paint(painter, self._shapes(self.completion))

    def _shapes(self, completion: Completion) -> Iterator[Shape]:
        ink, measure = INKS["dark" if is_dark(self.palette()) else "light"], measuring()
        texts = [" = ".join(names) if names else "needed" for names in completion.names]
        texts = [cut_short(text, _LONGEST_NAME) for text in texts]
        widths = np.array([measure(text, ATTRIBUTE) for text in texts])
        centred = completion.positions - (completion.positions.min(0) + completion.positions.max(0)) / 2
        room = np.array([self.width() - widths.max(), self.height() - 24]) / 2 - _MARGIN
        scale = np.minimum(np.maximum(room, 1) / np.maximum(np.abs(centred).max(0), 1), (1.5, 0.9))
        points = (centred * scale + (self.width() / 2, self.height() / 2 + 8)).tolist()
        sound = [len(names) == 1 for names in completion.names]
        for upper, lower in completion.diagram.edges.tolist():
            (x1, y1), (x2, y2) = points[upper], points[lower]
            yield Stroke(x1, y1, x2, y2, ink.edge, EDGE_WIDTH, not (sound[upper] and sound[lower]))
        taken: list[QRectF] = []
        for node in sorted(range(len(points)), key=sound.__getitem__):
            (x, y), width = points[node], float(widths[node])
            yield Disc(x, y, _RADIUS, ink.node, ink.outline if sound[node] else ink.accent, OUTLINE_WIDTH)
            places = (QRectF(x - width / 2 - 2, y + rise, width + 4, 15) for rise in (-_RADIUS - 17, _RADIUS + 2))
            if box := next((box for box in places if not any(map(box.intersects, taken))), None):
                taken.append(box)
                yield Box(box.x(), box.y(), box.width(), box.height(), ink.paper, 0.85, 3)
                yield Text(box.x() + 2, box.y() + 12, width, texts[node], ink.attribute if sound[node] else ink.accent)


class OrderPage(Page):
    is_wide = True

    def __init__(self, scale: OwnLattice, jobs: Jobs) -> None:
        super().__init__(scale)
        self._text = named(QPlainTextEdit(order_text(scale.covers), tabChangesFocus=True), "Order")
        self._text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._own = scale
        self.picture = OrderPicture()
        self._mend = button("&Add the Needed Elements", self._add_needed, "Complete the order to a lattice")
        self._mend.hide()
        self._drawing = Latest(jobs, "draw order", self._show, self._keep)
        self._text.textChanged.connect(self._draw)
        self._text.textChanged.connect(self.changed)
        left, row, column = QVBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        left.addWidget(self._text)
        left.addWidget(self._mend)
        row.addLayout(left, 2)
        row.addWidget(self.picture, 3)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row, 1)
        column.addWidget(plain_label("Write lower < upper on each line, such as: any < red, blue < all", muted=True))
        self.setFocusProxy(self._text)

    def draft(self) -> Draft:
        text, own = self._text.toPlainText(), self._own
        return lambda: own if set(pairs := read_order(text)) == set(own.covers) else OwnLattice(pairs)

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def hideEvent(self, event: QHideEvent) -> None:
        self._drawing.stop()

    def _draw(self) -> None:
        text = self._text.toPlainText()
        self._drawing.ask(lambda job: complete(read_order(text), job.check))

    def _show(self, completion: Completion | None) -> None:
        self.picture.completion = completion
        self.picture.update()
        self._mend.setVisible(completion is not None and completion.mends)

    def _keep(self, error: Exception) -> None:
        """Leave the last picture while a line is half typed; the dialog says what is wrong with it."""
        self._mend.hide()
        if not isinstance(error, GosclError):
            raise error

    def _add_needed(self) -> None:
        if self.picture.completion is not None and not self._drawing.is_busy:
            # Typed in, so that the editor's own undo takes it back.
            self._text.selectAll()
            self._text.insertPlainText(order_text(self.picture.completion.pairs()))
            self._text.setFocus()
