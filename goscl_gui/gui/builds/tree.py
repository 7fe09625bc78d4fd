"""The live picture of a merge tree: the root on top, and under each merge its two inputs."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QToolTip, QWidget

from goscl_gui.building.progress import MergeTree
from goscl_gui.gui.widgets.theme import theme_colour
from goscl_gui.wording import counted

_STATES = {MergeTree.WAITING: "waiting", MergeTree.RUNNING: "running", MergeTree.DONE: "done"}
_Role = QPalette.ColorRole
_MOST_ROWS = 10
"""Each is kept tall enough for its numbers."""


class TreeView(QWidget):
    """The picture of a merge tree, in which each merge shows whether it waits, runs or is done."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Merge tree")
        self.setMinimumWidth(240)
        self.tree: MergeTree | None = None

    def show_tree(self, tree: MergeTree | None) -> None:
        self.tree = tree
        self.setVisible(tree is not None)
        if tree is not None:
            done = int((tree.states == MergeTree.DONE).sum())
            self.setAccessibleDescription(f"{done:,} of {len(tree.states) - 1:,} parts and merges are done")
            metrics = self.fontMetrics()
            self.setMinimumHeight(min(tree.levels + 1, _MOST_ROWS) * metrics.ascent() + metrics.height() + 4)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(600, 10 * self.fontMetrics().height())

    def describe(self, point: QPointF) -> str:
        """Say what lies at a point."""
        depth = int(point.y() / self._row_height)
        if self.tree is None or not (0 <= depth < self._rows and 0 <= point.x() < self.width()):
            return ""
        place = int(point.x() / self.width() * (1 << depth))
        parts = 1 << self.tree.levels - depth
        name = f"Part {place + 1:,}" if parts == 1 else f"Merge of parts {place * parts + 1:,}–{(place + 1) * parts:,}"
        state = int(self.tree.states[(1 << depth) + place])
        intents = int(self.tree.intents[(1 << depth) + place])
        found = f", {counted(intents, 'intent')}" if intents else ""
        return f"{name}: {_STATES[state]}{found}"

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self.describe(QPointF(event.pos())), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.tree is None:
            return
        palette = self.palette()
        metrics = self.fontMetrics()
        fills = {
            MergeTree.WAITING: palette.color(_Role.Mid),
            MergeTree.RUNNING: theme_colour(palette, "busy"),
            MergeTree.DONE: palette.color(_Role.Highlight),
        }
        inks = {
            MergeTree.RUNNING: theme_colour(palette, "on_busy"),
            MergeTree.DONE: palette.color(_Role.HighlightedText),
        }
        states = self.tree.states.tolist()
        intents = self.tree.intents.tolist()
        with QPainter(self) as painter:
            for depth in range(self._rows):
                first = 1 << depth
                width = self.width() / (1 << depth)
                legible = metrics.horizontalAdvance(f"{max(intents[first : 2 * first]):,}") + 5 <= width
                for node in range(first, 2 * first):
                    box = QRectF((node - first) * width, depth * self._row_height, width - 1, self._row_height - 1)
                    painter.fillRect(box, fills[states[node]])
                    if legible and intents[node] and self._row_height >= metrics.ascent():
                        painter.setPen(inks[states[node]])
                        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"{intents[node]:,}")
            self._paint_legend(painter, fills, self.tree.levels)

    @property
    def _rows(self) -> int:
        """The number of levels shown: those whose nodes are at least two pixels wide."""
        return (
            1
            if self.tree is None
            else min((len(self.tree.states) - 1).bit_length(), (self.width() // 2).bit_length(), _MOST_ROWS)
        )

    @property
    def _row_height(self) -> int:
        line = self.fontMetrics().height()
        return max(min((self.height() - line - 4) // self._rows, 2 * line), 2)

    def _paint_legend(self, painter: QPainter, fills: dict[int, QColor], levels: int) -> None:
        metrics = self.fontMetrics()
        x = 0
        baseline = self._rows * self._row_height + 3 + metrics.ascent()
        side = metrics.capHeight()
        painter.setPen(self.palette().color(_Role.PlaceholderText))
        for state, word in _STATES.items():
            painter.fillRect(x, baseline - side, side, side, fills[state])
            painter.drawText(x + side + 4, baseline, word)
            x += side + metrics.horizontalAdvance(word) + 18
        hidden = levels + 1 - self._rows
        cut = f" The lowest {counted(hidden, 'level')} would be too fine to show." if hidden else ""
        painter.drawText(x, baseline, f"{counted(1 << levels, 'part')}. Numbers are intents.{cut}")
