"""The histogram of a collection's weights, coloured by the level that each becomes."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QWidget

BARS = 100
_Role = QPalette.ColorRole


class WeightHistogram(QWidget):
    """The picture of how a collection's weights are spread over the levels."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Histogram of weights")
        self.setMinimumSize(480, 190)
        self.counts: list[int] = []
        self.cuts: list[float] = []

    def show_weights(self, counts: list[int], cuts: list[float]) -> None:
        self.counts = counts
        self.cuts = cuts
        self.setAccessibleDescription(f"Cuts at {', '.join(f'{cut:.3f}' for cut in cuts)}" if cuts else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        line = self.fontMetrics().height()
        plot = QRectF(self.rect()).adjusted(14, line + 8, -14, -2 * line - 8)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), palette.color(_Role.Base))
            painter.setPen(palette.color(_Role.PlaceholderText))
            if not self.counts:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "The weights of the terms will show here.")
                return

            def write(text: str, x: float, top: float) -> None:
                painter.drawText(QRectF(x - 300, top, 600, line), Qt.AlignmentFlag.AlignCenter, text)

            for k in range(6):
                write(f"{k / 5:g}", plot.left() + plot.width() * k / 5, plot.bottom() + 2)
            write("TF-IDF weight; bar heights are square roots of counts", plot.center().x(), plot.bottom() + line + 3)

            bars = QPainterPath()
            step = plot.width() / len(self.counts)
            most = max(self.counts)
            for k, count in enumerate(self.counts):
                height = plot.height() * (count / most) ** 0.5
                bars.addRect(plot.left() + k * step, plot.bottom() - height, step, height)
            edges = [plot.left() + plot.width() * weight for weight in (0, *self.cuts, 1)]
            for level, (left, right) in enumerate(pairwise(edges)):
                colour = palette.color(_Role.Highlight if level else _Role.Mid)
                colour.setAlphaF(0.35 + 0.65 * level / len(self.cuts) if level else 1)
                painter.setClipRect(QRectF(left, 0, right - left, self.height()))
                painter.fillPath(bars, colour)
                painter.setClipping(False)
                painter.setPen(QPen(palette.color(_Role.Text), 1, Qt.PenStyle.DotLine))
                if level:
                    painter.drawLine(QPointF(left, 4), QPointF(left, plot.bottom()))
                names = (str(level),) if level else ("0, dropped", "0")
                fitting = (name for name in names if self.fontMetrics().horizontalAdvance(name) + 2 < right - left)
                write(next(fitting, ""), (left + right) / 2, 4)
