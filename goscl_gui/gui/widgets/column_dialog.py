"""Choosing a column, and one of the things that can be measured on it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QListView

from goscl_gui.errors import InputError
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.widgets.controls import dialog_buttons, size_dialog
from goscl_gui.gui.widgets.text import named, one_line, plain_label
from goscl_gui.model.table import Column, Table

_MOST_LISTED = 500
_COLUMNS = "column dialog columns"
_OFFERS = "column dialog offers"

Offers = Mapping[Any, str]
"""Things to choose from, each with its title."""


class ColumnDialog(QDialog):
    """Lists the columns and what `offers` finds for the current one, and hands the user's choice to `apply`.

    With `read`, the user may also type a choice. It raises InputError for a text that is none.
    """

    def __init__(
        self,
        window: Window,
        title: str,
        offers: Callable[[Table, Column, int], Offers],
        apply: Callable[[Any], object],
        read: Callable[[Table, str], Offers] | None = None,
    ) -> None:
        super().__init__(window)
        self.setWindowTitle(title)
        self._window = window
        self._offers = offers
        self._read = read
        self._table = window.store.shown.table
        self._columns: list[Column] = []
        self._keys: list[Any] = []
        hint = "Find a column" if read is None else "A column, or Age < 18"
        self._search = named(QLineEdit(placeholderText=hint, clearButtonEnabled=True), "Find a column")
        self._column_list = named(QListView(), "Columns")
        self._offer_list = named(QListView(), "What to show")
        self._column_names = QStringListModel(self)
        self._titles = QStringListModel(self)
        for view, model in ((self._column_list, self._column_names), (self._offer_list, self._titles)):
            view.setModel(model)
            view.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        buttons, self._ok = dialog_buttons(self)

        grid = QGridLayout(self)
        grid.addWidget(self._search, 0, 0)
        grid.addWidget(plain_label(f"Among the {window.store.noun} of each concept:", muted=True), 0, 1)
        grid.addWidget(self._column_list, 1, 0)
        grid.addWidget(self._offer_list, 1, 1)
        grid.addWidget(buttons, 2, 0, 1, 2)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 3)
        size_dialog(self, 580, 360)

        self._search.textChanged.connect(self._find)
        self._column_list.selectionModel().currentChanged.connect(self._offer)
        self._offer_list.doubleClicked.connect(self.accept)
        self.accepted.connect(lambda: apply(self._keys[self._offer_list.currentIndex().row()]))
        self.finished.connect(lambda: window.jobs.drop(_COLUMNS))
        self.finished.connect(lambda: window.jobs.drop(_OFFERS))
        self._find()

    def _find(self) -> None:
        typed = self._search.text().strip()
        text = typed.casefold()
        table = self._table
        read = self._read

        def work(job: Job) -> tuple[list[Column], Offers]:
            found = [column for column in table.columns if text in column.name.casefold()]
            found.sort(key=lambda column: column.name.casefold() != text)
            if not found and read is not None:
                with suppress(InputError):
                    return [], read(table, typed)
            return found[:_MOST_LISTED], {}

        def done(found: tuple[list[Column], Offers]) -> None:
            self._columns, typed_offers = found
            self._column_names.setStringList([one_line(column.name) for column in self._columns])
            self._list(typed_offers)
            self._column_list.setCurrentIndex(self._column_names.index(0))

        self._window.jobs.drop(_OFFERS)
        self._list({})
        self._window.jobs.start(_COLUMNS, work, done, needs=FIRST_PICTURE)

    def _offer(self) -> None:
        row = self._column_list.currentIndex().row()
        table = self._table
        offers = self._offers
        self._list({})
        if row >= 0:
            column = self._columns[row]
            self._window.jobs.start(
                _OFFERS, lambda job: offers(table, column, _MOST_LISTED), self._list, needs=FIRST_PICTURE
            )

    def _list(self, found: Offers) -> None:
        self._keys = list(found)
        self._titles.setStringList(list(map(one_line, found.values())))
        self._offer_list.setCurrentIndex(self._titles.index(0))
        self._ok.setEnabled(bool(found))
        self._ok.setDefault(True)
