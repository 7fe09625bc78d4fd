"""Cells of two lines, for a list that is too narrow to show its second column beside its first."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

_PADDING = 4


def two_line_height(line_height: int) -> int:
    """Return how high the rows of such cells must be."""
    return 2 * (line_height + _PADDING)


class TwoLines(QStyledItemDelegate):
    """Paints a cell's text above that of the next cell in its row, which is muted."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        ground = QStyleOptionViewItem(option)
        self.initStyleOption(ground, index)
        ground.text = ""
        option.widget.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, ground, painter, option.widget)

        metrics = option.fontMetrics
        line = option.rect.adjusted(_PADDING, _PADDING, -_PADDING, 0)
        line.setHeight(metrics.height())
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        for step, role in enumerate((QPalette.ColorRole.Text, QPalette.ColorRole.PlaceholderText)):
            text = index.sibling(index.row(), index.column() + step).data() or ""
            painter.setPen(option.palette.color(QPalette.ColorRole.Text if is_selected else role))
            shortened = metrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width())
            painter.drawText(line.translated(0, step * line.height()), Qt.TextFlag.TextSingleLine, shortened)
        painter.restore()
