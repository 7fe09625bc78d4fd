"""The Attributes panel, where columns are filtered, ticked and chosen for the scale editor."""

from collections.abc import Callable, Iterable, Set

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QTableView,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from goscl_gui.document.document import Document
from goscl_gui.document.edits.visible_concepts import tick
from goscl_gui.document.scale_aids.distributions import thumbnail
from goscl_gui.gui.lists.selection import selected_items
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE
from goscl_gui.gui.table_editor.attribute_rows import AttributeDelegate, AttributesModel, AttributesView
from goscl_gui.gui.widgets.sides_switch import show_sides, sides_switch
from goscl_gui.gui.widgets.text import ELIDE, named, plain_label
from goscl_gui.model.short_names import short_names
from goscl_gui.model.table import Column, Table

_JOB = "thumbnails"


class Attributes(QWidget):
    """The panel that lists the columns, under a filter."""

    scale_requested = Signal(object)
    """The columns whose scale the user wants to edit."""
    sides_chosen = Signal(str)

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self._table: Table | None = None
        self._model = AttributesModel()
        self._delegate = AttributeDelegate(self._model, self)
        self.filter = named(QLineEdit(placeholderText="Filter", clearButtonEnabled=True), "Filter attributes")
        self.view = view = named(AttributesView(showGrid=False, wordWrap=False), "Attributes")
        view.setModel(self._model)
        view.setItemDelegate(self._delegate)
        view.setTabKeyNavigation(False)
        view.setTextElideMode(ELIDE)
        self.setFocusProxy(view)
        view.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        view.horizontalHeader().setStretchLastSection(True)
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        for header in (view.horizontalHeader(), view.verticalHeader()):
            header.hide()
        self._remark = plain_label(muted=True)
        self._remark.hide()
        column = QVBoxLayout(self)
        row = QHBoxLayout()
        column.setContentsMargins(4, 2, 2, 4)
        column.setSpacing(4)
        self.sides = sides_switch(self.sides_chosen.emit)
        top = QHBoxLayout()
        top.addWidget(self.filter, 1)
        top.addWidget(self.sides)
        column.addLayout(top)
        for part in (view, self._remark):
            column.addWidget(part)
        column.addLayout(row)
        row.setSpacing(0)
        buttons = []
        for text, name, call in (
            ("All", "Tick all listed attributes", lambda: self.tick_listed(True)),
            ("None", "Untick all listed attributes", lambda: self.tick_listed(False)),
            ("Only This", "Tick only the selected attribute", self.tick_only),
            ("Scale…", "Edit the selected attribute's scale", self._ask_for_scale),
        ):
            button = named(QToolButton(autoRaise=True), name)
            button.setText(text)
            button.setToolTip(name)
            button.clicked.connect(call)
            row.addWidget(button)
            buttons.append(button)
        self._for_one = buttons[2:]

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

    @property
    def selected(self) -> list[Column]:
        """The selected columns, the current one first; or, with none selected, the current one."""
        return selected_items(self.view, self._model.columns) if self.isVisible() else []

    def show_sides(self) -> None:
        """Set the switch to what the table has."""
        show_sides(self.sides, self._table)

    def tick_listed(self, on: bool) -> None:
        self._tick(self._model.columns, on)

    def tick_only(self) -> None:
        if ids := {column.id for column in self.selected}:
            text = "Tick Only One" if len(ids) == 1 else "Tick Only These"
            self._set(text, lambda document: {column.id for column in document.table.attributes} - ids)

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
            self._model.outcome = None if document.outcome is None else document.outcome.column
            if document.table is not self._table:
                self._table = document.table
                self._delegate.height = document.table.height
                self._model.short_names = short_names([column.name for column in document.table.columns])
                self.show_sides()
                self._list()
            self._advise()
            self.view.viewport().update()

    def _list(self) -> None:
        model = self._model
        wanted = self.filter.text().strip().casefold()
        current = self.current
        every = self._table.columns if self._table else ()
        columns = [column for column in every if wanted in column.name.casefold()] if wanted else every
        if len(columns) == len(model.columns):
            model.columns = columns
        else:
            model.beginResetModel()
            model.columns = columns
            model.endResetModel()
        place = next((m for m, c in enumerate(columns) if current is None or c.id == current.id), 0)
        # Setting it anew would undo a selection of several.
        if place != self.view.currentIndex().row():
            self.view.setCurrentIndex(model.index(place, 0))
        self.view.viewport().update()
        self._advise()
        for button in self._for_one:
            button.setEnabled(bool(columns))

    def _advise(self) -> None:
        model = self._model
        every = self._table.columns if self._table else ()
        if not every:
            text = "Add one with Table > Attributes > Add Attribute."
        elif self.filter.text().strip():
            text = f"{len(model.columns):,} of {len(every):,} match"
        else:
            text = "" if any(map(model.is_ticked, every)) else "Tick some attributes to see their lattice."
        self._remark.setText(text)
        self._remark.setVisible(bool(text))

    def _make_thumbnails(self) -> None:
        table = self._table
        view = self.view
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
            self.scale_requested.emit(self.selected)

    def _toggle(self, column: Column, on: bool) -> None:
        if not column.scale.is_attribute:
            self.scale_requested.emit([column])
        else:
            self._tick([column], on)

    def _tick(self, columns: Iterable[Column], on: bool) -> None:
        ids = {column.id for column in columns if column.scale.is_attribute}
        if on:
            self._set("Tick", lambda document: document.unticked - ids)
        else:
            self._set("Untick", lambda document: document.unticked | ids)

    def _set(self, text: str, unticked_in: Callable[[Document], Set[int]]) -> None:
        def change(document: Document) -> Document:
            unticked = unticked_in(document)
            return document if unticked == document.unticked else tick(document, unticked)

        self._store.edit(text, change)
