"""The command palette, which finds any action by a few letters of its name, its menu or its tip."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QLineEdit, QVBoxLayout

from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.controls import size_dialog
from goscl_gui.gui.widgets.text import LONGEST_LINE, named, plain_label

ID = "help.commands"
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


def _title(spec: ActionSpec) -> str:
    return spec.text.replace("&", "")


def _place(spec: ActionSpec) -> str:
    return spec.menu.replace("&", "").replace("/", " › ")


def _keys(spec: ActionSpec) -> str:
    return spec.shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText) if spec.shortcuts else ""


def matching(specs: list[ActionSpec], typed: str) -> list[ActionSpec]:
    """Return the actions that have every typed word: first in their name, then with their menu, then with their tip."""
    words = typed.casefold().split()
    ranked = []
    for spec in specs:
        title = _title(spec).casefold()
        with_menu = f"{title} {_place(spec).casefold()}"
        texts = (title, with_menu, f"{with_menu} {spec.tip.casefold()}")
        ranks = [rank for rank, text in enumerate(texts) if all(word in text for word in words)]
        if ranks:
            ranked.append(((ranks[0], not title.startswith(" ".join(words))), spec))
    return [spec for _, spec in sorted(ranked, key=lambda pair: pair[0])]


class CommandPalette(QDialog):
    """Lists the actions that match what is typed. Enter or a click runs one."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.setWindowTitle("Find a Command")
        self._commands = window.commands
        self._listed: list[ActionSpec] = []
        self._field = named(QLineEdit(placeholderText="What do you want to do?", maxLength=LONGEST_LINE), "Command")
        self._list = RowsView("Commands", "No command matches.")
        self._list.horizontalHeader().hide()
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._tip = named(plain_label(muted=True, wrap=False), "What it does")
        column = QVBoxLayout(self)
        for widget in (self._field, self._list, self._tip):
            column.addWidget(widget)
        size_dialog(self, 620, 400)
        self._field.textEdited.connect(self._filter)
        self._field.returnPressed.connect(lambda: self._run(self._list.currentIndex().row()))
        self._list.chosen.connect(self._run)
        self._list.selectionModel().currentRowChanged.connect(self._explain)
        self._filter("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        if step is not None and self._listed:
            self._list.selectRow((self._list.currentIndex().row() + step) % len(self._listed))
        else:
            super().keyPressEvent(event)

    def _is_usable(self, spec: ActionSpec) -> bool:
        return self._commands[spec.id].isEnabled()

    def _filter(self, typed: str) -> None:
        found = matching([spec for spec in self._commands.in_menu_order() if spec.id != ID], typed)
        listed = self._listed = sorted(found, key=lambda spec: not self._is_usable(spec))

        def cell(row: int, column: int) -> str:
            spec = listed[row]
            return (_title(spec), _place(spec) if self._is_usable(spec) else "not now", _keys(spec))[column]

        self._list.rows.fill(("Command", "Menu", "Keys"), len(listed), cell)
        self._list.stretch(0)
        self._list.selectRow(0)
        self._explain()

    def _explain(self) -> None:
        row = self._list.currentIndex().row()
        self._tip.setText(self._listed[row].tip if row >= 0 else "")

    def _run(self, row: int) -> None:
        if row >= 0 and self._is_usable(self._listed[row]):
            self.accept()
            self._commands[self._listed[row].id].trigger()
