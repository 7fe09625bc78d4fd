"""The rows of the Attributes panel: a tick, a name, the sign of its kind and a tiny histogram for each column."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QAbstractTableModel, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFont, QKeyEvent, QMouseEvent, QPainter, QPalette
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from goscl_gui.gui.lists.rows import ROOT, Index
from goscl_gui.gui.widgets.controls import context_menu
from goscl_gui.gui.widgets.glossary import about_scale
from goscl_gui.gui.widgets.text import one_line, tooltip
from goscl_gui.gui.widgets.theme import tint
from goscl_gui.model.table import Column

_Role = Qt.ItemDataRole
_Colour = QPalette.ColorRole
_TICK = 24
_SIGN = 22
_BARS = 48
_ABOUT_ROW = "The bars show how its values are spread. Untick it to leave it out, or double-click to edit its scale."


class AttributesModel(QAbstractTableModel):
    """The table's columns as rows that can be ticked."""

    ticked = Signal(object, bool)

    def __init__(self) -> None:
        super().__init__()
        self.columns: Sequence[Column] = ()
        self.unticked: frozenset[int] = frozenset()
        self.outcome: int | None = None
        """The id of the outcome's column."""
        self.short_names: dict[str, str] = {}

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable

    def is_ticked(self, column: Column) -> bool:
        return column.id not in self.unticked and column.scale.is_attribute

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        column = self.columns[index.row()]
        if role == _Role.DisplayRole:
            name = one_line(self.short_names.get(column.name, column.name))
            return f"◎ {name}" if column.id == self.outcome else name
        if role == _Role.FontRole and column.id == self.outcome:
            bold = QFont()
            bold.setBold(True)
            return bold
        if role == _Role.ToolTipRole and column.id == self.outcome:
            return tooltip(f"{column.name}\nThis is the outcome (◎), so it gives no conditions, whether ticked or not.")
        if role == _Role.CheckStateRole:
            return Qt.CheckState.Checked if self.is_ticked(column) else Qt.CheckState.Unchecked
        if role == _Role.AccessibleDescriptionRole:
            return f"{column.scale.kind} scale"
        if role == _Role.ToolTipRole:
            return tooltip(f"{column.name}\n{about_scale(column.scale)}\n{_ABOUT_ROW}")
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        column = self.columns[index.row()]
        self.ticked.emit(column, not self.is_ticked(column))
        return True


class AttributeDelegate(QStyledItemDelegate):
    """Paints the row of one column."""

    lacking = Signal()
    """A column on screen has no thumbnail yet."""

    def __init__(self, model: AttributesModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self.thumbnails: WeakKeyDictionary[Column, tuple[int, list[float]]] = WeakKeyDictionary()
        """Each with the height of the table that it was made for, since adding rows may leave a column as it is."""
        self.height = 0

    def bars(self, column: Column) -> list[float] | None:
        height, bars = self.thumbnails.get(column, (-1, []))
        return bars if height == self.height else None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column = self._model.columns[index.row()]
        rect = QRect(option.rect)
        palette = option.palette
        ticked = self._model.is_ticked(column)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, tint(palette, 64 if option.state & QStyle.StateFlag.State_HasFocus else 28))
        name = QStyleOptionViewItem(option)
        name.rect = rect.adjusted(2, 0, -_SIGN - _BARS - 6, 0)
        name.state &= ~(QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus)
        if not ticked:
            name.palette.setColor(_Colour.Text, palette.color(_Colour.PlaceholderText))
        super().paint(painter, name, index)
        painter.setPen(palette.color(_Colour.PlaceholderText))
        sign = QRect(name.rect.right(), rect.top(), _SIGN, rect.height())
        painter.drawText(sign, Qt.AlignmentFlag.AlignCenter, column.scale.variant_sign)
        if (bars := self.bars(column)) is None:
            self.lacking.emit()
            return
        colour = palette.color(_Colour.Highlight if ticked else _Colour.PlaceholderText)
        colour.setAlpha(190 if ticked else 110)
        room = QRectF(sign.right() + 2, rect.top() + 5, _BARS, rect.height() - 10)
        if column.scale.cells_are_crosses:
            room = QRectF(room.left(), room.center().y() - 2, _BARS, 5)
            painter.fillRect(room, palette.color(_Colour.Mid))
            painter.fillRect(room.adjusted(0, 0, max(bars[0] * _BARS, bars[0] > 0) - _BARS, 0), colour)
            return
        for place, share in enumerate(bars):
            step = _BARS // len(bars)
            height = max(share * room.height(), share > 0)
            painter.fillRect(QRectF(room.left() + place * step, room.bottom() - height, step - 1, height), colour)


class AttributesView(QTableView):
    """The list of the table's columns."""

    entered_row = Signal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # A click on a tick would not make its row the current one.
        at = self.indexAt(event.position().toPoint())
        if at.isValid() and event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self.setCurrentIndex(at)
        super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # Qt's own menu of a widget's actions would nest an event loop.
        menu = context_menu(self, ())
        menu.addActions(self.actions())
        menu.popup(event.globalPos())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().x() < _TICK:
            self.mousePressEvent(event)
        elif self.indexAt(event.position().toPoint()).isValid():
            self.entered_row.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered_row.emit()
        else:
            super().keyPressEvent(event)
