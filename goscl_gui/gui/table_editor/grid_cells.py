"""The grid's model, and the painting and typing of its cells. Only cells on screen are ever looked up."""

from collections.abc import Collection
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QCoreApplication,
    QEvent,
    QObject,
    QRect,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPalette, QPen
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from goscl_gui.document.document import Document
from goscl_gui.document.edits.cells import is_cross, usual_cells
from goscl_gui.document.edits.rows_and_columns import new_document
from goscl_gui.document.row_choice import RowChoice
from goscl_gui.gui.lists.rows import ROOT, Index
from goscl_gui.gui.table_editor.arrow_sign import paint_arrow
from goscl_gui.gui.table_editor.marks import Marks
from goscl_gui.gui.widgets.glossary import about_scale
from goscl_gui.gui.widgets.text import ELIDE, LONGEST_LINE, named, one_line, tooltip, unlimited
from goscl_gui.gui.widgets.theme import tint
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.short_names import short_names
from goscl_gui.model.table import Column

_Role = Qt.ItemDataRole
_Colour = QPalette.ColorRole
_Align = Qt.AlignmentFlag
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_BOX = 14
_SHORT = 12
_ARROW_INSET = 2.5
_FINISHING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


def box_in(cell: QRect) -> QRect:
    """Return the square of a binary cell, which a click crosses or clears."""
    return QRect(cell.center().x() - _BOX // 2 + 1, cell.center().y() - _BOX // 2 + 1, _BOX, _BOX)


class GridModel(QAbstractTableModel):
    """The table's cells and names, as the grid asks for them."""

    typed = Signal(int, int, str)
    """The ids of a row and a column, and the text for their cell."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: Marks | None = None
        self.choice = RowChoice()
        self.places: Indices | None = None
        """The table's row for each row of the grid, while they are sorted or filtered."""
        self.show(new_document(0, 0))

    def show(self, document: Document) -> None:
        self.table = document.table
        self._short_names = short_names([column.name for column in self.table.columns])
        self.unticked = document.unticked
        self.only = document.only
        self.in_play = None if self.only is None else np.isin(self.table.row_ids, self.only)
        """Flags the rows that the lattice is limited to, if it is."""
        if self.marks is not None and self.marks.table is not self.table:
            self.marks = None

    @property
    def row_ids(self) -> Indices:
        """The ids of the rows that are shown, in their order."""
        return self.table.row_ids if self.places is None else self.table.row_ids[self.places]

    def place(self, row: int) -> int:
        """Return the table's row for one of the grid's. Rows that are yet to be added follow the last in both."""
        if self.places is None:
            return row
        return int(self.places[row]) if row < len(self.places) else self.table.height + row - len(self.places)

    def is_reducible(self, orientation: Qt.Orientation, section: int) -> bool:
        """Tell whether a column or row is marked as one that Reduce would remove."""
        across = orientation == Qt.Orientation.Horizontal
        return self.marks is not None and self.marks.is_reducible(across, section if across else self.place(section))

    def arrows_in(self, row: int, column: Column) -> Collection[str]:
        """Return the directions of the arrows that are marked in a cell."""
        if self.marks is None or self.marks.arrows is None:
            return ()
        return self.marks.arrows.directions(int(self.table.row_ids[row]), column)

    def is_idle(self, row: int, column: Column) -> bool:
        """Tell whether a cell has no bearing on the lattice."""
        left_out = self.in_play is not None and not self.in_play[row]
        return left_out or not column.scale.is_attribute or column.id in self.unticked

    def rowCount(self, parent: Index = ROOT) -> int:
        if parent.isValid():
            return 0
        return self.table.height if self.places is None else len(self.places)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole) or not index.isValid():
            return None
        column = self.table.columns[index.column()]
        row = self.place(index.row())
        text = column.cell(row)
        if role != _Role.ToolTipRole:
            return text
        lines = [text] if len(text) > _SHORT else []
        if self.marks is not None and self.marks.arrows is not None:
            lines += self.marks.arrows.explanations(int(self.table.row_ids[row]), column)
        return tooltip("\n".join(lines)) if lines else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        self.typed.emit(int(self.table.row_ids[self.place(index.row())]), self.table.columns[index.column()].id, value)
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        if not 0 <= section < (len(self.table.columns) if across else self.rowCount()):
            return None
        section = section if across else self.place(section)
        name = self.table.columns[section].name if across else self.table.objects[section]
        if role == _Role.ToolTipRole:
            if across:
                column = self.table.columns[section]
                name = "\n".join([name, about_scale(column.scale), *self._about_choice(column)])
            if self.marks is not None and self.marks.is_reducible(across, section):
                name += f"\nReducible. {self.marks.reason(across, section)}"
            return tooltip(f"{name}\nDouble-click to rename, drag to move.")
        if not across:
            return one_line(name)
        return f"{one_line(self._short_names.get(name, name))}\n{self.table.columns[section].scale.title}"

    def _about_choice(self, column: Column) -> list[str]:
        """Explain the marks of sorting and filtering in a column's header."""
        lines = []
        if column.id == self.choice.sorted_by:
            lines.append(f"The rows are sorted by it, {'greatest' if self.choice.descending else 'least'} first.")
        if column.id in self.choice.filters:
            lines.append("Its filter hides some rows here. The diagram keeps them.")
        return lines or ["The arrow at the top right sorts and filters."]


class _Suggestions(QCompleter):
    """A list of suggestions that passes on the keys that finish a cell, where Qt's would need them twice."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        popup = self.popup()
        editor = self.widget()
        pressed = event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else None
        if popup is not None and editor is not None and watched is popup and pressed in _FINISHING:
            popup.hide()
            return QCoreApplication.sendEvent(editor, event) or True
        return super().eventFilter(watched, event)


class CellDelegate(QStyledItemDelegate):
    """Paints a cell in one call, where the usual delegate would ask the model seven times."""

    def __init__(self, model: GridModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table = self._model.table
        rect = option.rect
        palette = option.palette
        column = table.columns[index.column()]
        row = self._model.place(index.row())
        text = column.cell(row)
        accent = palette.color(_Colour.Highlight)
        idle = self._model.is_idle(row, column)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, palette.base())
            painter.fillRect(rect, tint(palette, 56))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QPen(accent, 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(rect.adjusted(1, 1, -1, -1))
        ink = palette.color(_Colour.PlaceholderText if idle or text in table.marks_of(column) else _Colour.Text)
        if arrows := self._model.arrows_in(row, column):
            # An arrow stands in for an empty box, and beside anything else.
            square = box_in(rect)
            if not column.scale.is_classical or (text and text in table.marks_of(column)):
                square.moveRight(rect.right() - 2)
                rect = rect if column.scale.cells_are_crosses else rect.adjusted(0, 0, -_BOX, 0)
            inner = QRectF(square).adjusted(_ARROW_INSET, _ARROW_INSET, -_ARROW_INSET, -_ARROW_INSET)
            paint_arrow(painter, inner, arrows, palette.color(_Colour.Text))
        painter.setPen(ink)
        if column.scale.cells_are_crosses and not (text and text in table.marks_of(column)):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            box = QRectF(box_in(rect)).adjusted(0.5, 0.5, -0.5, -0.5)
            if is_cross(table, text):
                box.adjust(2, 2, -2, -2)
                painter.setPen(QPen(ink if idle else palette.color(_Colour.Link), 2, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(box.topLeft(), box.bottomRight())
                painter.drawLine(box.topRight(), box.bottomLeft())
            elif not (arrows and column.scale.is_classical):
                outline = palette.color(_Colour.PlaceholderText)
                outline.setAlpha(90)
                painter.setPen(outline)
                painter.drawRoundedRect(box, 3, 3)
        else:
            room = rect.adjusted(6, 0, -6, 0)
            shown = option.fontMetrics.elidedText(one_line(text), ELIDE, room.width())
            painter.drawText(room, _side_of(column.scale) | _Align.AlignVCenter, shown)
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = named(unlimited(QLineEdit(parent, frame=False)), "Cell")
        usual = usual_cells(self._model.table.columns[index.column()])
        completer = _Suggestions([cell for cell in usual if len(cell) <= LONGEST_LINE], editor)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        editor.setCompleter(completer)
        return editor

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        # A cell that was only looked at keeps what a line of text cannot hold.
        if isinstance(editor, QLineEdit) and (editor.isModified() or editor.text() != index.data()):
            editor.setModified(False)
            model.setData(index, editor.text())


def _side_of(scale: Scale) -> Qt.AlignmentFlag:
    if scale.cells_are_crosses:
        return _Align.AlignHCenter
    return _Align.AlignRight if scale.reads_numbers else _Align.AlignLeft
