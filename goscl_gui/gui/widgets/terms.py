"""A field that completes what is typed to a condition or an object."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit

from goscl_gui.analysis.term_search import Finder, Term
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE
from goscl_gui.gui.widgets.controls import sized
from goscl_gui.gui.widgets.text import LONGEST_LINE, one_line
from goscl_gui.wording import counted_as

_MOST_SHOWN = 14
_LEAST_WIDTH = 400
_Key = Qt.Key


def _remark(term: Term, noun: str) -> str:
    if term.row is not None:
        return "object"
    return "add this condition…" if term.leaves is None else counted_as(term.leaves, noun)


class TermField(QLineEdit):
    """Offers the terms that are `wanted`, each with the number of objects that it leaves of those `within`."""

    chosen = Signal(object)
    escaped = Signal()
    """Escape was pressed with no list to close."""
    backed_out = Signal()
    """Backspace was pressed with nothing to delete."""

    def __init__(self, window: Window, name: str, placeholder: str, wanted: Callable[[Term], object] = bool) -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=True, maxLength=LONGEST_LINE)
        self.setAccessibleName(name)
        self._window = window
        self._wanted = wanted
        self._job = f"suggest {name}"
        self.within: Sequence[Term] = ()
        self._finder: Finder | None = None
        self.make_finder: Callable[[], Finder] | None = None
        """Gives, in a job, the finder of another context than the window's."""
        self._offered: list[Term] = []
        self.popup = RowsView(f"{name} suggestions", "Nothing matches.")
        self.popup.horizontalHeader().hide()
        # It floats in the window and never takes the focus, so Enter acts on what is typed, however fast.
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

    def event(self, event: QEvent) -> bool:
        # With no text to edit, keys such as Ctrl+Z and Ctrl+Home are the window's.
        return False if event.type() == QEvent.Type.ShortcutOverride and not self.text() else super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        row = self.popup.currentIndex().row()
        popped = self.popup.isVisible()
        if key in (_Key.Key_Return, _Key.Key_Enter):
            self.commit()
        elif key in (_Key.Key_Down, _Key.Key_Up) and popped and self._offered:
            self.popup.selectRow((row + 1 if key == _Key.Key_Down else max(row, 0) - 1) % len(self._offered))
        elif key == _Key.Key_Down:
            self._suggest(self._offer)
        elif key == _Key.Key_Escape:
            self._dismiss()
            if not popped:
                self.escaped.emit()
        elif key == _Key.Key_Backspace and not self.text():
            self.backed_out.emit()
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
        self._finder = None
        self._offered = []

    def _suggest(self, then: Callable[[list[Term]], None]) -> None:
        finder = self._finder = self._finder or Finder(self._window.store.context)
        make_finder = self.make_finder or (lambda: finder)
        text = self.text()
        within = self.within
        wanted = self._wanted
        self._window.jobs.start(
            self._job,
            lambda job: list(filter(wanted, make_finder().suggest(text, within))),
            then,
            needs=FIRST_PICTURE,
        )

    def _offer(self, terms: list[Term]) -> None:
        self._offered = terms
        popup = self.popup
        noun = self._window.store.noun
        popup.rows.fill(("", ""), len(terms), lambda i, k: _remark(terms[i], noun) if k else terms[i].text, numeric=[1])
        popup.stretch(0)
        texts = (f"{one_line(term.text)}{_remark(term, noun)}" for term in terms[:_MOST_SHOWN])
        needed = max(map(self.fontMetrics().horizontalAdvance, texts), default=0) + sized(60)
        width = min(max(self.width(), sized(_LEAST_WIDTH), needed), self._window.width())
        height = min(len(terms) or 2, _MOST_SHOWN) * popup.verticalHeader().defaultSectionSize()
        corner = self.mapTo(self._window, self.rect().bottomLeft())
        left = corner.x() if corner.x() + width <= self._window.width() else corner.x() + self.width() - width
        popup.setGeometry(max(left, 0), corner.y() + 2, width, height + 2 * popup.frameWidth())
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
            self._offer([])
            self._window.say(f"Nothing matches “{self.text()}”.")
