"""The search box: conditions and objects, completed as they are typed, and combined one after another."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolButton, QWidget

from goscl_gui.analysis.term_search import Term, concept_of_terms
from goscl_gui.document.document import Document
from goscl_gui.document.edits.scales import offer_condition
from goscl_gui.document.names import lost_conditions
from goscl_gui.errors import InputError
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.controls import sized
from goscl_gui.gui.widgets.questions import ask
from goscl_gui.gui.widgets.terms import TermField
from goscl_gui.gui.widgets.text import ELIDE, menu_text, one_line, tooltip
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context

_CHIPS = 3
_NARROWEST_FIELD = 90
_NARROWEST_CHIP = 30
_FIELD_WIDTH = 200


class SearchBox(QWidget):
    """The field that leads to the concept of the conditions and objects typed into it."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.chosen: list[Term] = []
        self._found: list[Concept] = []
        self.field = TermField(window, "Search", "")
        self.field.setMinimumWidth(sized(_NARROWEST_FIELD))
        self.field.chosen.connect(self._choose)
        self.field.escaped.connect(self._leave)
        self.field.backed_out.connect(lambda: self._go(self.chosen[:-1]) if self.chosen else None)

        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(3)
        self._chips = [QToolButton() for _ in range(_CHIPS)]
        for number, chip in enumerate(self._chips):
            chip.clicked.connect(lambda _=False, number=number: self._remove(number))
            chip.setObjectName("chip")
            chip.setMinimumWidth(_NARROWEST_CHIP)
            row.addWidget(chip)
        row.addWidget(self.field)
        self._set_chosen([])
        self._store.context_changed.connect(lambda: self._set_chosen([]))
        self._store.opened.connect(self.field.clear)
        self._store.selection_changed.connect(self._follow_selection)
        window.commands.add(ActionSpec("find", "&Find…", "Edit", 200, self._focus, (QKeySequence.StandardKey.Find,)))

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(sized(_FIELD_WIDTH), 0))

    def _focus(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _leave(self) -> None:
        self._set_chosen([])
        self.field.clear()
        self._window.commands["tab.diagram"].trigger()

    def _follow_selection(self) -> None:
        if self._store.selected not in self._found:
            self._set_chosen([])

    def _choose(self, term: Term) -> None:
        self.field.clear()
        if term.row is None and term.leaves is None:
            text = f"The column's scale lacks “{term.text}”. Adding it changes the lattice."
            ask(self._window, text, {"Add the Condition": lambda: self._add_condition(term)})
        else:
            # Objects combine with objects, and conditions with conditions.
            self._go([*(other for other in self.chosen if (other.row is None) == (term.row is None)), term])

    def _add_condition(self, term: Term) -> None:
        terms = [*(other for other in self.chosen if other.row is None), term]

        def add(document: Document) -> Document:
            wider = offer_condition(document, term.conditions[0])
            if wider is None:
                raise InputError(f"“{term.text}” cannot be added to this scale. Change the column's scale instead.")
            return wider

        self._store.edit_in_job("Add Condition", add, lambda before, after: self._go(terms, after_edit=True))

    def _remove(self, chip: int) -> None:
        """The first chip stands for all the terms that have none of their own."""
        end = len(self.chosen) - _CHIPS + chip + 1
        self._go(self.chosen[end:] if chip == 0 else [*self.chosen[: end - 1], *self.chosen[end:]])

    def _go(self, terms: list[Term], after_edit: bool = False) -> None:
        """Terms are read in the context that offered them, since an edit may have replaced it by the time of `find`."""
        self._set_chosen(terms)
        found = self._found
        offering = self._store.context

        def find(now: Context) -> Concept:
            context = now if after_edit else offering
            known = [term for term in terms if not lost_conditions(context, frozenset(term.conditions))]
            found.append(concept_of_terms(context, known))
            return found[-1]

        self._store.go_to(find, path=[condition for term in terms for condition in term.conditions])

    def _set_chosen(self, terms: list[Term]) -> None:
        self.chosen = terms
        self.field.within = terms
        self._found = []
        texts = [term.text for term in terms]
        groups = [", ".join(texts[: 1 - _CHIPS]), *([""] * _CHIPS + texts)[1 - _CHIPS :]]
        for chip, text in zip(self._chips, groups, strict=True):
            chip.setText(f"{menu_text(self.fontMetrics().elidedText(one_line(text), ELIDE, sized(140)))}  ✕")
            chip.setAccessibleName(f"Remove {text}")
            chip.setToolTip(tooltip(f"Remove {text}"))
            chip.setVisible(bool(text))
        self.field.setPlaceholderText("and…" if terms else "Search conditions or objects")
