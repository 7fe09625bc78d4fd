"""The Table tab: the grid, and what its keys, clicks and actions do to the document."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from goscl_gui.document.document import Document
from goscl_gui.document.edits import cells, rows_and_columns
from goscl_gui.document.outputs.excerpts import as_text
from goscl_gui.document.row_choice import RowChoice, places_in_order
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.state.store import Change
from goscl_gui.gui.table_editor.grid import Block, Grid
from goscl_gui.gui.table_editor.grid_menus import offer_menus
from goscl_gui.gui.table_editor.name_editor import NameEditor, noun_of
from goscl_gui.gui.widgets.questions import ask
from goscl_gui.gui.widgets.text import plain_label
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.wording import counted, counted_as


class TablePage(QWidget):
    """Where a method takes `across`, true means attributes and false means objects."""

    wanted = Signal()
    """The page should be brought into sight."""
    appeared = Signal()

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._another = True
        self.keeps_places = True
        """Off while the diagram of a new table has not been seen: grown cross by cross, it would come out crooked."""
        self.grid = grid = Grid()
        self.names = NameEditor(grid, self.edit)
        self._spare_in_panel: list[QWidget] = []
        self._size = plain_label(muted=True, wrap=False)
        self._tools = QHBoxLayout()
        self._tools.setContentsMargins(4, 3, 8, 3)
        self._tools.addStretch()
        self._tools.addWidget(self._size)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(self._tools)
        column.addWidget(grid)
        self.setFocusProxy(grid)

        window.store.opened.connect(self._start_over)
        window.store.document_changed.connect(self._follow)
        grid.cells.typed.connect(self._type)
        grid.toggled.connect(self.toggle)
        grid.moved.connect(window.commands.refresh)
        grid.dragged.connect(self._drag)
        grid.horizontalHeader().sectionDoubleClicked.connect(lambda place: self.rename(True, place))
        grid.verticalHeader().sectionDoubleClicked.connect(lambda place: self.rename(False, place))
        window.store.noun_changed.connect(self._follow)
        offer_menus(grid, window.commands)

    @property
    def has_cell(self) -> bool:
        return self.isVisible() and self.grid.currentIndex().isValid()

    def add_tools(self, ids: Sequence[str], only_in_tab: Sequence[str]) -> None:
        """Put buttons for some actions above the grid."""
        for place, id in enumerate([*ids, *only_in_tab]):
            button = QToolButton(autoRaise=True, toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.setDefaultAction(self._window.commands[id])
            self._tools.insertWidget(place, button)
            if id in only_in_tab:
                self._spare_in_panel.append(button)

    def set_narrow(self, is_narrow: bool) -> None:
        """Hide what a side panel has no room for, or show it again."""
        for widget in (self._size, *self._spare_in_panel):
            widget.setVisible(not is_narrow)

    def show_rows(self, choice: RowChoice, places: Indices | None) -> None:
        """Sort and filter, as `Grid.show_rows` does."""
        self.names.finish()
        self.grid.show_rows(choice, places)
        self._show_size()
        self._window.commands.refresh()

    def bring_up(self) -> None:
        self.wanted.emit()
        self.grid.setFocus()

    def edit(
        self,
        text: str,
        change: Change,
        then: Callable[[Document, Document], object] | None = None,
        refused: Callable[[Exception], object] | None = None,
    ) -> None:
        """Edit the table as `Store.edit_in_job` does, and lay out afresh unless `keeps_places`."""
        keeps_places = self.keeps_places

        def change_and_lay_out(before: Document) -> Document:
            after = change(before)
            return after if keeps_places or after is before else after.laid_out(after.style.layout)

        self._window.store.edit_in_job(text, change_and_lay_out, then, refused)

    def after_typing(self, call: Callable[[], object]) -> None:
        if self.names.finish() or self.grid.finish_typing():
            self._window.store.if_accepted(call)
        else:
            call()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()
        self._window.commands.refresh()
        self.appeared.emit()

    def toggle(self) -> None:
        self._edit_blocks("Toggle Cross", cells.toggle_cells)

    def clear(self, text: str = "Clear Cells") -> None:
        self._edit_blocks(text, cells.clear_cells)

    def copy(self, with_names: bool = False, cut: bool = False) -> None:
        store = self._window.store
        rows, ids = self.grid.touched
        shown = self.grid.cells.row_ids
        blocks = self.grid.blocks

        def start() -> None:
            table = store.document.table

            def work(job: Job) -> str:
                columns = [table.columns[place] for place in rows_and_columns.column_places(table, ids)]
                return as_text(table, places_in_order(table, shown[np.isin(shown, rows)]), columns, with_names)

            def done(text: str) -> None:
                QGuiApplication.clipboard().setText(text)
                # Cells that have been edited since are not on the clipboard, and must stay.
                if cut and store.document.table is table and not store.has_waiting_edits:
                    self._edit_blocks("Cut", cells.clear_cells, blocks)

            self._window.jobs.start("copy cells", work, done, text="Copying", needs=FIRST_PICTURE)

        store.when_edited(start)

    def paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        blocks = self.grid.blocks
        if not text:
            self._window.say("The clipboard holds no text.")
            return
        if self.grid.cells.places is not None and "\n" in text.rstrip("\r\n"):
            self._refuse_while_chosen("Several rows cannot be pasted")
            return
        at = blocks[0] if blocks else self.grid.touched
        self._write("Paste", lambda document, widen: cells.paste_text(document, at, text, widen))

    def add(self, across: bool, at_end: bool = False) -> None:
        """Add an empty attribute or object after the selected ones or, from another tab, at the end."""
        rows, columns = self.grid.touched if self.has_cell else Block(np.empty(0, np.int32), [])
        after = None if at_end else next((int(id) for id in (columns if across else rows)[-1:]), None)

        def show(before: Document, document: Document) -> None:
            self.bring_up()
            old = before.table
            new = document.table
            if across:
                place = bisect(range(len(old.columns)), False, key=lambda m: old.columns[m] is not new.columns[m])
                self.grid.select(rows[:1] if len(rows) else self.grid.cells.row_ids[:1], [new.columns[place].id])
            else:
                self.grid.select([new.row_ids.max()], columns[:1] or [column.id for column in new.columns[:1]])

        add = rows_and_columns.add_columns if across else rows_and_columns.add_rows
        self.edit(f"Add {noun_of(across)}", lambda document: add(document, 1, after), show)

    def remove(self, across: bool) -> None:
        rows, columns = self.grid.touched

        def change(document: Document) -> Document:
            return (
                rows_and_columns.remove_columns(document, columns)
                if across
                else rows_and_columns.remove_rows(document, rows)
            )

        self.edit(f"Remove {noun_of(across)}s", change, lambda *pair: self._window.say(removed(*pair)))

    def shift(self, across: bool, by: int, block: Block | None = None) -> None:
        if not across and self.grid.cells.places is not None:
            self._refuse_while_chosen("Rows cannot be moved")
            return
        rows, columns = block or self.grid.touched

        def change(document: Document) -> Document:
            return (
                rows_and_columns.move_columns(document, columns, by)
                if across
                else rows_and_columns.move_rows(document, rows, by)
            )

        self.edit(f"Move {noun_of(across)}s", change, lambda before, after: self.grid.select(rows, columns))

    def rename(self, across: bool, place: int | None = None) -> None:
        """Let the user type a name in its header: that at a place, or else the current cell's."""
        at = self.grid.currentIndex()
        current = at.column() if across else at.row()
        self.names.begin(across, current if place is None else place)

    def _start_over(self) -> None:
        self.names.finish(keeping=False)
        self._another = True
        self.keeps_places = True
        if not self.isVisible():
            # A hidden grid would keep the last file's table in memory.
            self.grid.show_document(rows_and_columns.new_document(0, 0), True)

    def _follow(self) -> None:
        if self.isVisible() and self._window.store.is_open:
            document = self._window.store.document
            another = self._another
            self._another = False
            self.grid.show_document(document, another)
            self._show_size()

    def _show_size(self) -> None:
        model = self.grid.cells
        objects = counted_as(model.table.height, self._window.store.noun)
        if model.rowCount() < model.table.height:
            objects = f"{model.rowCount():,} of {objects}"
        if model.in_play is not None:
            objects += f" ({model.in_play.sum():,} in use)"
        self._size.setText(f"{objects} × {counted(len(model.table.columns), 'attribute')}")

    def _refuse_while_chosen(self, what: str) -> None:
        """Turn down an edit that would reach rows other than those that it seems to."""
        show_all = {"Show All Rows, Unsorted": self._window.commands["table.unfilter"].trigger}
        ask(self._window, f"{what} while the table is sorted or filtered.", show_all)

    def _edit_blocks(
        self,
        text: str,
        edit: Callable[[Document, rows_and_columns.Ids, list[int]], Document],
        blocks: list[Block] | None = None,
    ) -> None:
        chosen = blocks or self.grid.blocks
        self.edit(text, lambda now: reduce(lambda document, block: edit(document, *block), chosen, now))

    def _type(self, row: int, column: int, text: str) -> None:
        self._write(
            "Edit Cell",
            lambda document, widen: cells.fill_cells(document, [row], [column], text, widen),
            {"Correct It": lambda: self.grid.retype(row, column, text)},
        )

    def _write(
        self,
        text: str,
        change: Callable[[Document, bool], Document],
        choices: dict[str, Callable[[], object]] | None = None,
    ) -> None:
        """Make an edit that may bring cells that their scales lack, and then offer to change those."""

        def refused(error: Exception) -> None:
            if isinstance(error, cells.OutsideScaleError):
                widen = {error.offer: lambda: self.edit(text, lambda document: change(document, True))}
                ask(self._window, str(error), (choices or {}) | widen)
            else:
                self._window.show_error(error)

        self.edit(text, lambda document: change(document, False), refused=refused)

    def _drag(self, orientation: Qt.Orientation, old: int, new: int) -> None:
        table = self.grid.cells.table
        if orientation == Qt.Orientation.Horizontal:
            self.shift(True, new - old, Block(table.row_ids, [table.columns[old].id]))
        else:
            self.shift(False, new - old, Block(table.row_ids[old : old + 1], [column.id for column in table.columns]))


def removed(before: Document, after: Document) -> str:
    """Say what an edit has removed."""
    rows = before.table.height - after.table.height
    columns = len(before.table.columns) - len(after.table.columns)
    parts = [counted(number, noun) for number, noun in ((rows, "object"), (columns, "attribute")) if number]
    return f"Removed {' and '.join(parts)}." if parts else "There is nothing to remove."
