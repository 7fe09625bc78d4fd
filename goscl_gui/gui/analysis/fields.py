"""The controls that the analysis panels share."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QWidget

from goscl_gui.analysis.searching import Finder, Term
from goscl_gui.gui.jobs import FIRST_PICTURE
from goscl_gui.gui.rows import RowsView
from goscl_gui.gui.window import Window
from goscl_gui.wording import counted

_MOST_SHOWN = 12
_Key, _Order = Qt.Key, Qt.SortOrder


def label_for(text: str, control: QWidget) -> QLabel:
    label = QLabel(text)
    label.setBuddy(control)
    return label


class TermField(QLineEdit):
    """Completes what is typed to a condition or, if `objects` is set, to an object's name as well."""

    chosen = Signal(object)

    def __init__(self, window: Window, name: str, placeholder: str, objects: bool) -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=True)
        self.setAccessibleName(name)
        self._window, self._objects, self._job = window, objects, f"suggest {name}"
        self._finder: Finder | None = None
        self._offered: list[Term] = []
        self.popup = RowsView(f"{name} suggestions", "Nothing matches.")
        self.popup.horizontalHeader().hide()
        self.popup.setParent(window)
        self.popup.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.popup.viewport().setFocusProxy(self)
        self.popup.chosen.connect(lambda row: self._choose(self._offered[row:]))
        self.popup.hide()
        self.textEdited.connect(lambda text: self._suggest(self._offer) if text.strip() else self._dismiss())
        window.store.context_changed.connect(self._forget)

    def commit(self) -> None:
        """Choose the highlighted suggestion, or else the best one for the text."""
        row = self.popup.currentIndex().row()
        if self.popup.isVisible() and row >= 0 and self._job not in self._window.jobs.running:
            self._choose(self._offered[row:])
        elif self.text().strip():
            self._suggest(self._choose)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, row = event.key(), self.popup.currentIndex().row()
        if key in (_Key.Key_Return, _Key.Key_Enter):
            self.commit()
        elif key in (_Key.Key_Down, _Key.Key_Up) and self.popup.isVisible() and self._offered:
            self.popup.selectRow((row + 1 if key == _Key.Key_Down else max(row, 0) - 1) % len(self._offered))
        elif key == _Key.Key_Down:
            self._suggest(self._offer)
        elif key == _Key.Key_Escape:
            self._dismiss()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if not self.text():
            self._suggest(self._offer)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not self.popup.underMouse():
            self.popup.hide()

    def hideEvent(self, event: QHideEvent) -> None:
        self.popup.hide()

    def _dismiss(self) -> None:
        self._window.jobs.drop(self._job)
        self.popup.hide()

    def _forget(self) -> None:
        self._dismiss()
        self._finder, self._offered = None, []

    def _suggest(self, then: Callable[[list[Term]], None]) -> None:
        finder = self._finder = self._finder or Finder(self._window.store.context)
        text = self.text()

        def done(terms: list[Term]) -> None:
            then([term for term in terms if term.leaves or (self._objects and term.row is not None)])

        self._window.jobs.start(self._job, lambda job: finder.suggest(text, (), job.check), done, needs=FIRST_PICTURE)

    def _offer(self, terms: list[Term]) -> None:
        def cell(row: int, column: int) -> str:
            leaves = terms[row].leaves
            return terms[row].text if column == 0 else counted(leaves, "object") if leaves else "object"

        self._offered, popup = terms, self.popup
        popup.rows.fill(("", ""), len(terms), cell, numeric=[1])
        popup.stretch(0)
        corner = self.mapTo(self._window, self.rect().bottomLeft())
        height = min(len(terms) or 2, _MOST_SHOWN) * popup.verticalHeader().defaultSectionSize()
        popup.setGeometry(corner.x(), corner.y() + 2, self.width(), height + 2 * popup.frameWidth())
        popup.raise_()
        popup.setVisible(self._window.focusWidget() is self)
        if self.text().strip():
            popup.selectRow(0)

    def _choose(self, terms: list[Term]) -> None:
        self._dismiss()
        if terms:
            self.setText(terms[0].text)
            self.chosen.emit(terms[0])
        else:
            self._window.say(f"No condition {'or object ' * self._objects}matches “{self.text()}”.")


class SortMenu(QComboBox):
    """Sorts a table by keyboard, in step with its header. A column is first sorted in its usual direction.

    `choices` maps each entry to its column and whether that usually descends; column −1 is the table's own order.
    """

    changed = Signal()

    def __init__(self, view: RowsView, choices: Mapping[str, tuple[int, bool]]) -> None:
        super().__init__()
        self.setAccessibleName("Sort by")
        self.addItems(list(choices))
        self._header, self._choices = view.horizontalHeader(), list(choices.values())
        self.column, self.descending = self._choices[0]
        self._show()
        self.activated.connect(lambda entry: self._sort(*self._choices[entry]))
        view.sort_requested.connect(self._follow_header)

    def _follow_header(self, column: int, descending: bool) -> None:
        usual = dict(self._choices)
        if column not in usual:
            self._show()
        elif (column, descending) != (self.column, self.descending):
            self._sort(column, descending if column == self.column else usual[column])

    def _sort(self, column: int, descending: bool) -> None:
        self.column, self.descending = column, descending
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        self.setCurrentIndex([column for column, _ in self._choices].index(self.column))
        self._header.setSortIndicator(self.column, _Order.DescendingOrder if self.descending else _Order.AscendingOrder)
