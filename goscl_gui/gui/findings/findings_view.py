"""The list of findings: each with its sentence, its size, its figure and its interval."""

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPalette, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from goscl_gui.analysis.findings.results import Finding, Findings
from goscl_gui.gui.widgets.controls import sized
from goscl_gui.gui.widgets.rows import Index, RowsView
from goscl_gui.gui.widgets.text import ELIDE, one_line
from goscl_gui.gui.widgets.theme import is_dark
from goscl_gui.render.ink import INKS
from goscl_gui.render.outcome_colours import finding_colour
from goscl_gui.wording import cut_short

GROUP, SIZE, FIGURE, BAR, INTERVAL = range(5)
"""The columns, in their order."""
_PADDING = 6
_BAR_WIDTH = 110
_DOT_RADIUS = 4
_LONGEST_HEADER = 20
_LONGEST_FIGURE = 24
_WRAPPED = Qt.TextFlag.TextWordWrap


class FindingsView(RowsView):
    """Shows `found`. Several rows can be selected, to copy them."""

    def __init__(self) -> None:
        super().__init__("Findings")
        self.found: Findings | None = None
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setItemDelegateForColumn(GROUP, _GroupDelegate(self))
        self.setItemDelegateForColumn(BAR, _BarDelegate(self))
        self.horizontalHeader().sectionResized.connect(self._fit_rows)

    def show_findings(self, found: Findings | None) -> None:
        self.found = found
        if not found:
            self.rows.clear()
            return
        against = "what chance would give" if found.outcome is None else "the figure among all"
        tips = {
            "Group": "The conditions that its objects meet. Click to go there; double-click to see it in focus.",
            f"{cut_short(found.size_title, _LONGEST_HEADER)} ": "How many are in the group (its support)",
            cut_short(found.value_title, _LONGEST_HEADER): f"{found.value_title}, in the group",
            "Against all": f"The dot is the group's figure, the bar its interval, and the upright line {against}",
            "95% interval": "Where the figure would likely lie among many more objects like these",
        }

        def cell(row: int, column: int) -> str:
            finding = found[row]
            return {
                GROUP: finding.sentence,
                SIZE: f"{finding.support:,}",
                FIGURE: cut_short(found.figure_text(finding), _LONGEST_FIGURE),
                BAR: f"{found.figure_text(finding)}, against {found.write_value(finding.baseline)}",
                INTERVAL: found.interval_text(finding),
            }[column]

        self.rows.fill(list(tips), len(found), cell, numeric=(SIZE, FIGURE, INTERVAL), tips=tips)
        self.stretch(GROUP, spare=(BAR, INTERVAL))
        self._fit_rows()

    def finding(self, row: int) -> Finding:
        assert self.found is not None
        return self.found[row]

    def selected_findings(self) -> list[Finding]:
        return [self.finding(row) for row in sorted(index.row() for index in self.selectionModel().selectedRows())]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Make each row as high as its name and its sentence."""
        metrics = self.fontMetrics()
        room = QRect(0, 0, self.columnWidth(GROUP) - 2 * _PADDING, 0)
        for row in range(self.rows.rowCount()):
            sentence = metrics.boundingRect(room, _WRAPPED, one_line(self.finding(row).sentence))
            self.setRowHeight(row, metrics.height() + sentence.height() + 2 * _PADDING)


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
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setPen(
            option.palette.color(QPalette.ColorRole.HighlightedText if is_selected else QPalette.ColorRole.Text)
        )
        self.paint_finding(
            painter, option.rect.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING), index.row(), is_selected
        )
        painter.restore()

    def paint_finding(self, painter: QPainter, room: QRect, row: int, is_selected: bool) -> None:
        raise NotImplementedError


class _GroupDelegate(_PaintedDelegate):
    def paint_finding(self, painter: QPainter, room: QRect, row: int, is_selected: bool) -> None:
        finding = self._view.finding(row)
        painter.setFont(self._view.font())
        painter.drawText(room.adjusted(0, painter.fontMetrics().height(), 0, 0), _WRAPPED, one_line(finding.sentence))
        bold = QFont(self._view.font())
        bold.setBold(True)
        painter.setFont(bold)
        name = painter.fontMetrics().elidedText(f"{row + 1}. {one_line(finding.name)}", ELIDE, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignTop, name)


class _BarDelegate(_PaintedDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(sized(_BAR_WIDTH), 0)

    def paint_finding(self, painter: QPainter, room: QRect, row: int, is_selected: bool) -> None:
        found = self._view.found
        assert found is not None
        axis = QRectF(room).adjusted(2 * _DOT_RADIUS, 0, -_DOT_RADIUS, 0)
        baseline, low, value, high = (axis.left() + axis.width() * place for place in found.places_on_axis(found[row]))
        y = axis.center().y()
        ink = INKS["dark" if is_dark(self._view.palette()) else "light"]
        plain = painter.pen().color()
        colour = plain if is_selected else QColor(finding_colour(ink, found, found[row]))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(self._view.palette().color(QPalette.ColorRole.Mid))
        painter.drawLine(QLineF(axis.left(), y, axis.right(), y))
        painter.setPen(plain)
        painter.drawLine(QLineF(baseline, y - 2 * _DOT_RADIUS, baseline, y + 2 * _DOT_RADIUS))
        painter.setPen(QPen(colour, 3, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(low, y, high, y))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawEllipse(QPointF(value, y), _DOT_RADIUS, _DOT_RADIUS)
