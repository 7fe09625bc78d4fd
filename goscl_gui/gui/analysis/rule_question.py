"""The fields above the list of rules, which say what it should hold."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from goscl_gui.analysis.term_search import Finder, Term
from goscl_gui.document.names import lost_conditions
from goscl_gui.document.outcome_context import context_with_outcome
from goscl_gui.document.shown import Shown
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.terms import TermField
from goscl_gui.gui.widgets.text import label_for, named, unlimited
from goscl_gui.model.vocabulary import Condition

_PREMISES = {"Short": "short", "Full": "full", "Proper": "proper"}
_ABOUT_PREMISES = (
    "Short: the fewest rules (the canonical basis), without conditions that the others in a premise imply\n"
    "Full: the same rules with their whole premises (the pseudo-intents)\n"
    "Proper: every least set of conditions that implies another (the basis of proper premises)"
)
_GAP = 6


class Query(NamedTuple):
    """What is asked for. A rule `to_check` outweighs the rest."""

    min_support: str | None
    min_confidence: str
    conclusion: tuple[Condition, ...] | None
    premises: str
    to_check: str

    def names_outcome(self, shown: Shown) -> bool:
        """Tell whether it may speak of the outcome's column, which the lattice leaves out."""
        target = shown.document.outcome
        if target is None:
            return False
        return bool(self.to_check) or any(condition.column == target.column for condition in self.conclusion or ())


class RuleQuestion(QWidget):
    """Asks for a basis, for what leads to a conclusion, or for the verdict on one rule."""

    changed = Signal()
    insisted = Signal()
    """The answer is wanted anew, even if the question is the same."""

    def __init__(self, window: Window, sorting: QWidget) -> None:
        super().__init__()
        self._conclusion: Term | None = None
        self.conclusion = TermField(window, "Conclusion", "A value or condition", lambda term: term.leaves)
        self.conclusion.setToolTip("Type a value or condition to see what singles it out")
        self.conclusion.chosen.connect(self._conclude)
        self.conclusion.textChanged.connect(lambda text: None if text.strip() else self._conclude(None))
        self.typed = named(unlimited(QLineEdit(placeholderText="a, b -> c", clearButtonEnabled=True)), "Rule to check")
        self.typed.setToolTip("Type a rule and press Enter, to see how it follows or which objects break it")
        self.typed.returnPressed.connect(self.insisted)
        self.typed.textChanged.connect(lambda text: None if text.strip() else self.changed.emit())
        self.support = named(QLineEdit(placeholderText="auto"), "Minimum support")
        self.support.setToolTip("The fewest rows that a rule must hold for (minimum support): 50, 5% or 0.05")
        self.confidence = named(QLineEdit("100%", placeholderText="100%"), "Minimum confidence")
        self.confidence.setToolTip(
            "Below 100%, rules with exceptions are listed too (minimum confidence): 70, 70% or 0.7"
        )
        for field in (self.support, self.confidence):
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("000,000 "))
            field.editingFinished.connect(self.changed)
        self.premises = named(QComboBox(), "Premises")
        self.premises.setToolTip(_ABOUT_PREMISES)
        self.premises.addItems(list(_PREMISES))
        self.premises.activated.connect(self.changed)
        self._arrange(sorting)
        self.setFocusProxy(self.conclusion)

    @property
    def query(self) -> Query:
        """What the fields hold."""
        return Query(
            self.support.text().strip() or None,
            self.confidence.text().strip() or "1",
            self._conclusion.conditions if self._conclusion else None,
            _PREMISES[self.premises.currentText()],
            self.typed.text().strip(),
        )

    def start_over(self) -> None:
        """Empty the fields for another table."""
        self._conclusion = None
        for field, text in ((self.conclusion, ""), (self.typed, ""), (self.support, ""), (self.confidence, "100%")):
            field.setText(text)

    def follow(self, shown: Shown) -> None:
        """Offer the outcome's conditions too, and drop a conclusion that an edited table cannot express."""
        document = shown.document
        target = document.outcome
        column = None if target is None else target.column
        self.conclusion.make_finder = None
        if target is not None:
            self.conclusion.make_finder = cache(lambda: Finder(context_with_outcome(document), column))
        conditions = self._conclusion.conditions if self._conclusion else ()
        if lost_conditions(shown.context, [condition for condition in conditions if condition.column != column]):
            self.conclusion.clear()

    def _arrange(self, sorting: QWidget) -> None:
        question = QHBoxLayout()
        for text, field in (("What leads to", self.conclusion), ("Check", self.typed)):
            question.addWidget(label_for(text, field))
            question.addWidget(field, 1)
        question.addWidget(button("Find Rules", self._insist))
        limits = QHBoxLayout()
        for text, control in (
            ("Holds for ≥", self.support),
            ("How often ≥", self.confidence),
            ("If part", self.premises),
            ("Sort by", sorting),
        ):
            limits.addWidget(label_for(text, control))
            limits.addWidget(control)
            limits.addSpacing(_GAP)
        limits.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(question)
        column.addLayout(limits)

    def _conclude(self, term: Term | None) -> None:
        self._conclusion = term
        if term is not None:
            self.typed.clear()
        self.changed.emit()

    def _insist(self) -> None:
        text = self.conclusion.text()
        if text.strip() and (not self._conclusion or self._conclusion.text != text):
            self.conclusion.commit()
        self.insisted.emit()
