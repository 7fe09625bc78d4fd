"""Typing the names of rows and columns in their headers, one after another."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QInputDialog, QLineEdit, QWidget

from goscl_gui.document.document import Document
from goscl_gui.document.edits.rows_and_columns import add_columns, add_rows, rename_column, rename_row
from goscl_gui.gui.state.store import Change
from goscl_gui.gui.table_editor.grid import Grid
from goscl_gui.gui.widgets.controls import size_dialog, sized
from goscl_gui.gui.widgets.questions import present
from goscl_gui.gui.widgets.text import named, unlimited
from goscl_gui.model.table import Column, Table

Edit = Callable[[str, Change], object]
"""Makes an edit, under a name for Undo."""

_Key = Qt.Key
_LEAST_WIDTH = 160
_KEEPING_OPEN = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class NameEditor(QLineEdit):
    """Enter and Tab take the name and go on to the next, and Tab adds one after the last. Escape drops it.

    Where a method has `across`, true means attributes and false means objects.
    """

    def __init__(self, grid: Grid, edit: Edit) -> None:
        super().__init__(grid)
        named(unlimited(self), "Name")
        self.setToolTip("Enter goes on to the next name. Tab does too, and adds one after the last.")
        self._grid = grid
        self._edit = edit
        self._across = False
        self._place = 0
        self._count = 0
        """Of the rows or columns, with those that have been asked for and are not there yet."""
        self.hide()
        grid.measured.connect(self._follow)
        for bar in (grid.horizontalScrollBar(), grid.verticalScrollBar()):
            bar.valueChanged.connect(self._cover_section)

    def begin(self, across: bool, place: int) -> None:
        """Open over a section, with its name selected."""
        self.finish()
        self._across = across
        self._count = self._present_count
        self._go_to(place)

    def finish(self, keeping: bool = True) -> bool:
        """Close, and tell whether a name was entered."""
        if self.isHidden():
            return False
        entered = keeping and self._enter()
        self.setModified(False)
        if self.hasFocus():
            self._grid.setFocus()
        self.hide()
        return entered

    def event(self, event: QEvent) -> bool:
        # Qt would move the focus at Tab before `keyPressEvent` heard of it.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._heeds(event.key()):
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        # The grid must not take what a line of text has no use for, such as the arrows up and down.
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _KEEPING_OPEN:
            self.finish()

    @property
    def _present_count(self) -> int:
        return self._grid.cells.columnCount() if self._across else self._grid.cells.rowCount()

    def _heeds(self, key: int) -> bool:
        is_last = self._place + 1 >= self._count
        is_enter = key in (_Key.Key_Return, _Key.Key_Enter)
        if key == _Key.Key_Escape:
            self.finish(keeping=False)
        elif (is_enter and is_last) or (key == _Key.Key_Backtab and self._place == 0):
            self.finish()
        elif is_enter or key in (_Key.Key_Tab, _Key.Key_Backtab):
            self._enter()
            if key == _Key.Key_Tab and is_last:
                self._count += 1
                self._edit(f"Add {noun_of(self._across)}", add_columns if self._across else add_rows)
            self._go_to(self._place - 1 if key == _Key.Key_Backtab else self._place + 1)
        else:
            return False
        return True

    def _enter(self) -> bool:
        is_new = self.isModified()
        self.setModified(False)
        if is_new:
            self._rename(self._across, self._place, self.text())
        return is_new

    def _rename(self, across: bool, place: int, name: str) -> None:
        """A row or column that is still on its way into the table has no id yet, and is then found by its place."""
        place = place if across else self._grid.cells.place(place)
        rename = rename_column if across else rename_row
        seen = _id_at(self._grid.cells.table, across, place)

        def change(document: Document) -> Document:
            id = _id_at(document.table, across, place) if seen is None else seen
            return document if id is None else rename(document, id, name)

        self._edit(f"Rename {noun_of(across)}", change)

    def _go_to(self, place: int) -> None:
        self._place = place
        self.setText("")
        self.show()
        self.setFocus()
        self._follow()

    def _follow(self) -> None:
        """Show the present name, unless it is being typed. The row or column may have only just come."""
        if self.isHidden() or self._place >= self._present_count:
            return
        table = self._grid.cells.table
        if not self.isModified():
            place = self._place if self._across else self._grid.cells.place(self._place)
            self.setText(table.columns[place].name if self._across else table.objects[place])
            self.selectAll()
        at = self._grid.currentIndex()
        cell = at.siblingAtColumn(self._place) if self._across else at.siblingAtRow(self._place)
        self._grid.scrollTo(cell)
        self._cover_section()

    def _cover_section(self) -> None:
        if self.isHidden() or self._place >= self._present_count:
            return
        header = self._grid.header(self._across)
        room = header.rect_of(self._place).translated(header.pos())
        if self._across:
            room.setTop(room.bottom() - self.sizeHint().height())
        room.setWidth(max(room.width(), sized(_LEAST_WIDTH)))
        room.moveRight(min(room.right(), self._grid.width() - 1))
        self.setGeometry(room)
        self.raise_()


def ask_for_name(parent: QWidget, column: Column, edit: Edit) -> None:
    """Let the user rename a column in a dialog, where its header is out of sight."""
    title = "Rename Attribute"
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText("&Name")
    dialog.setInputMode(QInputDialog.InputMode.TextInput)
    for field in dialog.findChildren(QLineEdit):
        unlimited(field)
    dialog.setTextValue(column.name)
    size_dialog(dialog, 420, 0)
    dialog.textValueSelected.connect(lambda name: edit(title, lambda now: rename_column(now, column.id, name)))
    present(dialog)


def noun_of(across: bool) -> str:
    """Return what a column or a row is called in the name of an edit."""
    return "Attribute" if across else "Object"


def _id_at(table: Table, across: bool, place: int) -> int | None:
    if across:
        return table.columns[place].id if place < len(table.columns) else None
    return int(table.row_ids[place]) if place < table.height else None
