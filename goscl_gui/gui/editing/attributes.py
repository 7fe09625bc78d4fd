"""The Attributes panel: a tick, a name, the sign of its kind and a tiny histogram for each column."""

from collections.abc import Iterable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QAbstractTableModel, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPalette, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from goscl_gui.document.browsing import tick
from goscl_gui.document.distributions import thumbnail
from goscl_gui.gui.editing.grid_cells import one_line, tint
from goscl_gui.gui.editing.kinds import sign_of
from goscl_gui.gui.jobs import FIRST_PICTURE
from goscl_gui.gui.rows import ROOT, Index
from goscl_gui.gui.text import named, plain_label, tooltip
from goscl_gui.gui.window import Window
from goscl_gui.model.table import Column, Table

_Role, _Colour = Qt.ItemDataRole, QPalette.ColorRole
_TICK, _SIGN, _BARS = 24, 22, 48
_JOB = "thumbnails"


class _Model(QAbstractTableModel):
    ticked = Signal(object, bool)

    def __init__(self) -> None:
        super().__init__()
        self.columns: Sequence[Column] = ()
        self.unticked: frozenset[int] = frozenset()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable

    def is_ticked(self, column: Column) -> bool:
        return column.id not in self.unticked and column.scale.kind != "ignore"

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        column = self.columns[index.row()]
        if role == _Role.DisplayRole:
            return one_line(column.name)
        if role == _Role.CheckStateRole:
            return Qt.CheckState.Checked if self.is_ticked(column) else Qt.CheckState.Unchecked
        if role == _Role.AccessibleDescriptionRole:
            return f"{column.scale.kind} scale"
        if role == _Role.ToolTipRole:
            return tooltip(f"{column.name[:2000]}\nScale: {column.scale.kind}. Double-click to edit it.")
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        column = self.columns[index.row()]
        self.ticked.emit(column, not self.is_ticked(column))
        return True


class _Delegate(QStyledItemDelegate):
    lacking = Signal()
    """A column on screen has no thumbnail yet."""

    def __init__(self, model: _Model, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self.thumbnails: WeakKeyDictionary[Column, tuple[int, list[float]]] = WeakKeyDictionary()
        """Each with the height of the table that it was made for, since adding rows may leave a column as it is."""
        self.height = 0

    def bars(self, column: Column) -> list[float] | None:
        height, bars = self.thumbnails.get(column, (-1, []))
        return bars if height == self.height else None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column, rect, palette = self._model.columns[index.row()], QRect(option.rect), option.palette
        ticked = self._model.is_ticked(column)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, palette.base())
            painter.fillRect(rect, tint(palette, 64 if option.state & QStyle.StateFlag.State_HasFocus else 28))
        name = QStyleOptionViewItem(option)
        name.rect = rect.adjusted(2, 0, -_SIGN - _BARS - 6, 0)
        name.state &= ~(QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus)
        if not ticked:
            name.palette.setColor(_Colour.Text, palette.color(_Colour.PlaceholderText))
        super().paint(painter, name, index)
        painter.setPen(palette.color(_Colour.PlaceholderText))
        # The style's own outline of the box cannot be seen in the dark theme.
        self.initStyleOption(name, index)
        box = QApplication.style().subElementRect(QStyle.SubElement.SE_ItemViewItemCheckIndicator, name)
        painter.drawRect(box.adjusted(0, 0, -1, -1))
        sign = QRect(name.rect.right(), rect.top(), _SIGN, rect.height())
        painter.drawText(sign, Qt.AlignmentFlag.AlignCenter, sign_of(column.scale))
        if (bars := self.bars(column)) is None:
            self.lacking.emit()
            return
        colour = palette.color(_Colour.Highlight if ticked else _Colour.PlaceholderText)
        colour.setAlpha(190 if ticked else 110)
        room = QRectF(sign.right() + 2, rect.top() + 5, _BARS, rect.height() - 10)
        if column.scale.kind == "binary":
            room = QRectF(room.left(), room.center().y() - 2, _BARS, 5)
            painter.fillRect(room, palette.color(_Colour.Mid))
            painter.fillRect(room.adjusted(0, 0, max(bars[0] * _BARS, bars[0] > 0) - _BARS, 0), colour)
            return
        for place, share in enumerate(bars):
            step, height = _BARS // len(bars), max(share * room.height(), share > 0)
            painter.fillRect(QRectF(room.left() + place * step, room.bottom() - height, step - 1, height), colour)


class _View(QTableView):
    entered_row = Signal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self.indexAt(event.position().toPoint())).isValid():
            self.setCurrentIndex(at)
        super().mousePressEvent(event)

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


class Attributes(QWidget):
    scale_requested = Signal(object)
    """The column whose scale the user wants to edit."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window, self._store = window, window.store
        self._table: Table | None = None
        self._model = _Model()
        self._delegate = _Delegate(self._model, self)
        self.filter = named(QLineEdit(placeholderText="Filter", clearButtonEnabled=True), "Filter attributes")
        self.view = view = named(_View(showGrid=False, wordWrap=False), "Attributes")
        view.setModel(self._model)
        view.setItemDelegate(self._delegate)
        view.setTabKeyNavigation(False)
        view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        view.horizontalHeader().setStretchLastSection(True)
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        for header in (view.horizontalHeader(), view.verticalHeader()):
            header.hide()
        self._remark = plain_label(muted=True)
        self._remark.hide()
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(4, 2, 2, 4)
        column.setSpacing(4)
        for part in (self.filter, view, self._remark):
            column.addWidget(part)
        column.addLayout(row)
        row.setSpacing(0)
        self._for_one: list[QToolButton] = []
        for text, name, call in (
            ("All", "Tick all listed attributes", lambda: self._tick(self._model.columns, True)),
            ("None", "Untick all listed attributes", lambda: self._tick(self._model.columns, False)),
            ("Only This", "Tick only the selected attribute", self._tick_only),
            ("Scale…", "Edit the selected attribute's scale", self._ask_for_scale),
        ):
            button = named(QToolButton(autoRaise=True), name)
            button.setText(text)
            button.setToolTip(name)
            button.clicked.connect(call)
            row.addWidget(button)
            self._for_one += [button] * ("selected" in name)

        self._drawing = QTimer(self, singleShot=True, interval=0)
        self._drawing.timeout.connect(self._make_thumbnails)
        self._delegate.lacking.connect(self._drawing.start)
        self._model.ticked.connect(self._toggle)
        self.filter.textChanged.connect(self._list)
        view.entered_row.connect(self._ask_for_scale)
        self._store.opened.connect(self._start_over)
        self._store.document_changed.connect(self._follow)

    @property
    def current(self) -> Column | None:
        at = self.view.currentIndex()
        return self._model.columns[at.row()] if at.isValid() and self.isVisible() else None

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _start_over(self) -> None:
        self._table = None
        self.filter.clear()
        self._list()

    def _follow(self) -> None:
        if self.isVisible() and self._store.is_open:
            document = self._store.document
            self._model.unticked = document.unticked
            if document.table is not self._table:
                self._table, self._delegate.height = document.table, document.table.height
                self._list()
            self.view.viewport().update()

    def _list(self) -> None:
        model, wanted, current = self._model, self.filter.text().strip().casefold(), self.current
        every = self._table.columns if self._table else ()
        columns = [column for column in every if wanted in column.name.casefold()] if wanted else every
        if len(columns) == len(model.columns):
            model.columns = columns
        else:
            model.beginResetModel()
            model.columns = columns
            model.endResetModel()
        place = next((m for m, c in enumerate(columns) if current is None or c.id == current.id), 0)
        self.view.setCurrentIndex(model.index(place, 0))
        self.view.viewport().update()
        self._remark.setText(
            f"{len(columns):,} of {len(every):,} match" if wanted else "Add one with Table > Add Attribute."
        )
        self._remark.setVisible(bool(wanted) or not every)
        for button in self._for_one:
            button.setEnabled(bool(columns))

    def _make_thumbnails(self) -> None:
        table, view = self._table, self.view
        top = max(view.rowAt(0), 0)
        on_screen = self._model.columns[top : top + view.height() // view.verticalHeader().defaultSectionSize() + 2]
        wanted = [column for column in on_screen if self._delegate.bars(column) is None]
        if table is None or not wanted or _JOB in self._window.jobs.running:
            return

        def done(found: list[list[float]]) -> None:
            self._delegate.thumbnails.update({c: (table.height, bars) for c, bars in zip(wanted, found, strict=True)})
            view.viewport().update()

        self._window.jobs.start(_JOB, lambda job: [thumbnail(table, c) for c in wanted], done, needs=FIRST_PICTURE)

    def _ask_for_scale(self) -> None:
        if self.current is not None:
            self.scale_requested.emit(self.current)

    def _toggle(self, column: Column, on: bool) -> None:
        if column.scale.kind == "ignore":
            self.scale_requested.emit(column)
        else:
            self._tick([column], on)

    def _tick(self, columns: Iterable[Column], on: bool) -> None:
        ids, unticked = {column.id for column in columns if column.scale.kind != "ignore"}, self._model.unticked
        self._set("Tick" if on else "Untick", unticked - ids if on else unticked | ids)

    def _tick_only(self) -> None:
        if (current := self.current) is not None:
            self._set("Tick Only One", frozenset(c.id for c in self._store.document.table.attributes) - {current.id})

    def _set(self, text: str, unticked: frozenset[int]) -> None:
        if unticked != self._store.document.unticked:
            self._store.edit(text, tick(self._store.document, unticked))
