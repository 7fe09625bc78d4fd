"""Choosing a column for the nodes' colour or size to show."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QListView

from goscl_gui.diagram.quantities import offers
from goscl_gui.document.edits.appearance import restyle
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.widgets.controls import dialog_buttons, size_dialog
from goscl_gui.gui.widgets.text import named, one_line, plain_label
from goscl_gui.model.table import Column

_MOST_LISTED = 500
_COLUMNS = "shading columns"
_OFFERS = "shading offers"


class ShadingDialog(QDialog):
    """`role` is the field of the style: "colour" or "size"."""

    def __init__(self, window: Window, role: str) -> None:
        super().__init__(window)
        self.setWindowTitle(f"{role.title()} by a Column")
        self._window = window
        self._role = role
        self._table = window.store.shown.table
        self._columns: list[Column] = []
        self._keys: list[str] = []
        self._search = named(QLineEdit(placeholderText="Find a column", clearButtonEnabled=True), "Find a column")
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
        grid.addWidget(plain_label("Among the objects of each concept:", muted=True), 0, 1)
        grid.addWidget(self._column_list, 1, 0)
        grid.addWidget(self._offer_list, 1, 1)
        grid.addWidget(buttons, 2, 0, 1, 2)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 3)
        size_dialog(self, 580, 360)

        self._search.textChanged.connect(self._find)
        self._column_list.selectionModel().currentChanged.connect(self._offer)
        self._offer_list.doubleClicked.connect(self.accept)
        self.accepted.connect(self._apply)
        self.finished.connect(lambda: window.jobs.drop(_COLUMNS))
        self.finished.connect(lambda: window.jobs.drop(_OFFERS))
        self._find()

    def _find(self) -> None:
        text = self._search.text().strip().casefold()
        columns = self._table.columns

        def work(job: Job) -> list[Column]:
            found = (column for column in columns if text in column.name.casefold())
            return sorted(found, key=lambda column: column.name.casefold() != text)[:_MOST_LISTED]

        def done(found: list[Column]) -> None:
            self._columns = found
            self._column_names.setStringList([one_line(column.name) for column in found])
            self._column_list.setCurrentIndex(self._column_names.index(0))

        self._window.jobs.drop(_OFFERS)
        self._list({})
        self._window.jobs.start(_COLUMNS, work, done, needs=FIRST_PICTURE)

    def _offer(self) -> None:
        row = self._column_list.currentIndex().row()
        table = self._table
        self._list({})
        if row >= 0:
            column = self._columns[row]
            self._window.jobs.start(
                _OFFERS, lambda job: offers(table, column, _MOST_LISTED), self._list, needs=FIRST_PICTURE
            )

    def _list(self, found: dict[str, str]) -> None:
        self._keys = list(found)
        self._titles.setStringList(list(map(one_line, found.values())))
        self._offer_list.setCurrentIndex(self._titles.index(0))
        self._ok.setEnabled(bool(found))
        self._ok.setDefault(True)

    def _apply(self) -> None:
        shading = {self._role: self._keys[self._offer_list.currentIndex().row()]}
        self._window.store.edit(f"Change {self._role.title()}", lambda document: restyle(document, **shading))
