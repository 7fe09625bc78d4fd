"""The search box: conditions and objects, completed as they are typed, and combined one after another."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSizePolicy, QToolButton, QWidget

from goscl_gui.analysis.searching import Finder, Term, concept_of_terms
from goscl_gui.document.scaling import offer_condition
from goscl_gui.gui.actions import ActionSpec
from goscl_gui.gui.asking import ask
from goscl_gui.gui.jobs import FIRST_PICTURE
from goscl_gui.gui.rows import RowsView
from goscl_gui.gui.text import counted, menu_text, named, tooltip
from goscl_gui.gui.window import Window
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context

_CHIPS, _POPUP_WIDTH = 3, 400


def _remark(term: Term) -> str:
    if term.row is not None:
        return "object"
    return "add this cut…" if term.leaves is None else counted(term.leaves, "object")


class SearchBox(QWidget):
    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window, self._store = window, window.store
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._finder: Finder | None = None
        self.chosen: list[Term] = []
        self._offered: list[Term] = []
        self._found: list[Concept] = []
        self.field = named(QLineEdit(), "Search")
        self.field.setFixedWidth(280)
        self.field.installEventFilter(self)
        self.field.textEdited.connect(lambda: self._suggest(self._offer))
        self.popup = RowsView("Suggestions", "Nothing matches.")
        self.popup.horizontalHeader().hide()
        # It floats in the window and never takes the focus, so Enter acts on what is typed, however fast.
        self.popup.setParent(window)
        self.popup.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.popup.viewport().setFocusProxy(self.field)
        self.popup.chosen.connect(lambda row: self._choose(self._offered[row]))
        self.popup.hide()

        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 4, 0)
        row.setSpacing(3)
        self._chips = [QToolButton() for _ in range(_CHIPS)]
        for number, chip in enumerate(self._chips):
            chip.clicked.connect(lambda _=False, number=number: self._remove(number))
            row.addWidget(chip)
        row.addWidget(self.field)
        self._set_chosen([])
        self._store.context_changed.connect(self._start_over)
        self._store.opened.connect(self.field.clear)
        self._store.selection_changed.connect(self._follow_selection)
        window.commands.add(ActionSpec("find", "&Find…", "Edit", 200, self._focus, (QKeySequence.StandardKey.Find,)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and not self.popup.underMouse():
            self.popup.hide()
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key, popped, row = event.key(), self.popup.isVisible(), self.popup.currentIndex().row()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if popped and row >= 0 and "suggest" not in self._window.jobs.running:
                self._choose(self._offered[row])
            elif self.field.text().strip():
                self._suggest(self._choose_first)
        elif key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            if popped and self._offered:
                self.popup.selectRow((row + 1 if key == Qt.Key.Key_Down else max(row, 0) - 1) % len(self._offered))
            else:
                self._suggest(self._offer)
        elif key == Qt.Key.Key_Escape and popped:
            self.popup.hide()
        elif key == Qt.Key.Key_Backspace and not self.field.text() and self.chosen:
            self._go(self.chosen[:-1])
        elif key == Qt.Key.Key_Escape:
            self._set_chosen([])
            self.field.clear()
            self._window.commands["tab.diagram"].trigger()
        else:
            return False
        return True

    def _focus(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _start_over(self) -> None:
        self._window.jobs.drop("suggest")
        self._finder, self._offered = None, []
        self.popup.hide()
        self._set_chosen([])

    def _follow_selection(self) -> None:
        if self._store.selected not in self._found:
            self._set_chosen([])

    def _suggest(self, then: Callable[[list[Term]], None]) -> None:
        finder = self._finder = self._finder or Finder(self._store.context)
        text, chosen = self.field.text(), self.chosen
        self._window.jobs.start(
            "suggest", lambda job: finder.suggest(text, chosen, job.check), then, needs=FIRST_PICTURE
        )

    def _offer(self, terms: list[Term]) -> None:
        self._offered = terms
        self.popup.rows.fill(("", ""), len(terms), lambda i, k: _remark(terms[i]) if k else terms[i].text, numeric=[1])
        self.popup.stretch(0)
        corner = self.field.mapTo(self._window, self.field.rect().bottomRight())
        height = (
            min(len(terms) or 2, 14) * self.popup.verticalHeader().defaultSectionSize() + 2 * self.popup.frameWidth()
        )
        self.popup.setGeometry(corner.x() - _POPUP_WIDTH, corner.y() + 2, _POPUP_WIDTH, height)
        self.popup.raise_()
        self.popup.setVisible(self._window.focusWidget() is self.field)
        if self.field.text().strip():
            self.popup.selectRow(0)

    def _choose_first(self, terms: list[Term]) -> None:
        if terms:
            self._choose(terms[0])
        else:
            self._window.say(f"No condition or object matches “{self.field.text()}”.")

    def _choose(self, term: Term) -> None:
        self._window.jobs.drop("suggest")
        self.popup.hide()
        self.field.clear()
        if term.row is None and term.leaves is None:
            text = f"The scale has no cut for “{term.text}”. Adding one changes the lattice."
            ask(self._window, text, {"Add the Cut": lambda: self._add_cut(term)})
        else:
            # Objects combine with objects, and conditions with conditions.
            self._go([*(other for other in self.chosen if (other.row is None) == (term.row is None)), term])

    def _add_cut(self, term: Term) -> None:
        document = offer_condition(self._store.document, term.conditions[0])
        if document is None:
            ask(self._window, f"No cut expresses “{term.text}”. Change the column's scale instead.", {}, "OK")
            return
        terms = [*(other for other in self.chosen if other.row is None), term]
        self._store.edit("Add Cut", document)
        self._go(terms)

    def _remove(self, chip: int) -> None:
        """The first chip stands for all the terms that have none of their own."""
        end = len(self.chosen) - _CHIPS + chip + 1
        self._go(self.chosen[end:] if chip == 0 else [*self.chosen[: end - 1], *self.chosen[end:]])

    def _go(self, terms: list[Term]) -> None:
        self._set_chosen(terms)
        found = self._found

        def find(context: Context) -> Concept:
            found.append(concept_of_terms(context, terms))
            return found[-1]

        self._store.go_to(find)

    def _set_chosen(self, terms: list[Term]) -> None:
        self.chosen, self._found = terms, []
        texts = [term.text for term in terms]
        groups = [", ".join(texts[: 1 - _CHIPS]), *([""] * _CHIPS + texts)[1 - _CHIPS :]]
        for chip, text in zip(self._chips, groups, strict=True):
            chip.setText(f"{menu_text(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 140))}  ✕")
            chip.setAccessibleName(f"Remove {text}")
            chip.setToolTip(tooltip(f"Remove {text}"))
            chip.setVisible(bool(text))
        self.field.setPlaceholderText("and…" if terms else "Search conditions and objects")
