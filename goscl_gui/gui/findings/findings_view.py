"""The list of findings: each with its sentence, its size, its figure and its interval."""

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPalette, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from goscl_gui.analysis.findings.results import Finding, Findings
from goscl_gui.analysis.outcomes.outcome import RATE
from goscl_gui.gui.lists.condition_texts import with_whole_conditions
from goscl_gui.gui.lists.rows import Index, RowsView
from goscl_gui.gui.widgets.controls import sized
from goscl_gui.gui.widgets.text import one_line
from goscl_gui.gui.widgets.theme import is_dark
from goscl_gui.render.ink import INKS
from goscl_gui.render.outcome_colours import finding_colour
from goscl_gui.wording import cut_short

GROUP, SIZE, FIGURE, INTERVAL = range(4)
"""The columns, in their order."""
_PADDING = 6
_BAR_WIDTH = 110
_DOT_RADIUS = 4
_LONGEST_HEADER = 16
_LONGEST_FIGURE = 24
_LONGEST_SENTENCE = 1200
_WRAPPED = Qt.TextFlag.TextWordWrap


class FindingsView(RowsView):
    """Shows `found`. Several rows can be selected, to copy them."""

    def __init__(self) -> None:
        super().__init__("Findings")
        self.found: Findings | None = None
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setItemDelegateForColumn(GROUP, _GroupDelegate(self))
        self.setItemDelegateForColumn(INTERVAL, _IntervalDelegate(self))
        self.horizontalHeader().sectionResized.connect(self._fit_rows)

    def show_findings(self, found: Findings | None) -> None:
        self.found = found
        if not found:
            self.rows.clear()
            return
        against = "what chance would give" if found.outcome is None else "the figure among all"
        figure = found.outcome.name if found.outcome is not None and found.outcome.kind == RATE else found.value_title
        tips = {
            "Group": "The conditions that its objects meet. Click to go there; double-click to see it in focus.",
            f"{cut_short(found.size_title, _LONGEST_HEADER)} ": "How many are in the group (its support)",
            cut_short(figure, _LONGEST_HEADER): f"{found.value_title}, in the group",
            "95% interval": f"Where the figure may lie among more such objects. The upright line is {against}.",
        }

        def cell(row: int, column: int) -> str:
            finding = found[row]
            return {
                GROUP: finding.sentence,
                SIZE: f"{finding.support:,}",
                FIGURE: cut_short(found.figure_text(finding), _LONGEST_FIGURE),
                INTERVAL: f"{found.interval_text(finding)}, against {found.write_value(finding.baseline)}",
            }[column]

        self.rows.fill(list(tips), len(found), cell, numeric=(SIZE, FIGURE), tips=tips)
        self.stretch(GROUP, spare=(INTERVAL,))
        self._fit_rows()

    def finding(self, row: int) -> Finding:
        assert self.found is not None
        return self.found[row]

    def selected_findings(self) -> list[Finding]:
        return [self.finding(row) for row in sorted(index.row() for index in self.selectionModel().selectedRows())]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    @property
    def bold_font(self) -> QFont:
        font = QFont(self.font())
        font.setBold(True)
        return font

    def name(self, row: int) -> str:
        return f"{row + 1}. {one_line(self.finding(row).name)}"

    def sentence(self, row: int) -> str:
        return with_whole_conditions(self.finding(row).sentence[:_LONGEST_SENTENCE])

    def _fit_rows(self) -> None:
        """Make each row as high as its name and its sentence."""
        bold = QFontMetrics(self.bold_font)
        room = QRect(0, 0, self.columnWidth(GROUP) - 2 * _PADDING - 1, 0)
        for row in range(self.rows.rowCount()):
            name = bold.boundingRect(room, _WRAPPED, self.name(row))
            sentence = self.fontMetrics().boundingRect(room, _WRAPPED, self.sentence(row))
            self.setRowHeight(row, name.height() + sentence.height() + 2 * _PADDING)


class _PaintedDelegate(QStyledItemDelegate):
    """Paints a cell's background as usual, and leaves its content to `paint_finding`."""

    def __init__(self, view: FindingsView) -> None:
        super().__init__(view)
        self._view = view

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        painter.save()
        painter.setPen(option.palette.color(QPalette.ColorRole.Text))
        self.paint_finding(painter, option.rect.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING), index.row())
        painter.restore()

    def paint_finding(self, painter: QPainter, room: QRect, row: int) -> None:
        raise NotImplementedError


class _GroupDelegate(_PaintedDelegate):
    def paint_finding(self, painter: QPainter, room: QRect, row: int) -> None:
        view = self._view
        painter.setFont(view.bold_font)
        name = painter.boundingRect(room, _WRAPPED, view.name(row))
        painter.drawText(room, _WRAPPED, view.name(row))
        painter.setFont(view.font())
        painter.drawText(room.adjusted(0, name.height(), 0, 0), _WRAPPED, view.sentence(row))


class _IntervalDelegate(_PaintedDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        found = self._view.found
        text = found.interval_text(found[index.row()]) if found else ""
        return QSize(max(sized(_BAR_WIDTH), option.fontMetrics.horizontalAdvance(text) + 3 * _PADDING), 0)

    def paint_finding(self, painter: QPainter, room: QRect, row: int) -> None:
        found = self._view.found
        assert found is not None
        axis = QRectF(room).adjusted(2 * _DOT_RADIUS, 0, -_DOT_RADIUS, 0)
        baseline, low, value, high = (axis.left() + axis.width() * place for place in found.places_on_axis(found[row]))
        y = axis.center().y() - 2 * _DOT_RADIUS
        below = QRectF(room.left(), axis.center().y(), room.width(), painter.fontMetrics().height())
        painter.drawText(below, Qt.AlignmentFlag.AlignCenter, found.interval_text(found[row]))
        ink = INKS["dark" if is_dark(self._view.palette()) else "light"]
        plain = painter.pen().color()
        colour = QColor(finding_colour(ink, found, found[row]))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(self._view.palette().color(QPalette.ColorRole.Mid))
        painter.drawLine(QLineF(axis.left(), y, axis.right(), y))
        painter.setPen(plain)
        painter.drawLine(QLineF(baseline, y - _PADDING, baseline, y + _PADDING))
        painter.setPen(QPen(colour, 3, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(low, y, high, y))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawEllipse(QPointF(value, y), _DOT_RADIUS, _DOT_RADIUS)
