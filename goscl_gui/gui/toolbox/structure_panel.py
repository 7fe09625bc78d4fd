"""The Structure panel: the measures of the whole lattice, and the selected concept's minimal generators."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from goscl_gui.analysis.structure.shape import Structure, structure_of, whole_lattice
from goscl_gui.diagram.views.view import CHOSEN, View
from goscl_gui.document.document import Document
from goscl_gui.document.names import name_of
from goscl_gui.document.shown import Shown
from goscl_gui.gui.lists.wrapping_rows import WrappingRowsView
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.questions import explained
from goscl_gui.gui.widgets.text import plain_label
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.wording import counted

_MEASURE = "structure"
_GENERATE = "generators"
_STOPPED = "Stopped. Choose Tools > Structure to try again."
_ABOUT_GENERATORS = "Each row gives just this concept's objects, and no part of it does (a minimal generator)"


class StructurePanel(QWidget):
    """Follows the context and the selection while it is in sight."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self._measured: Context | None = None
        self._witness: tuple[Concept, ...] = ()
        self.facts = plain_label()
        self.witness = plain_label(muted=True)
        self._reveal = button("Show These Five", self._show_witness, "Select them in the diagram")
        self.generators = WrappingRowsView("Minimal generators")
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 8, 6)
        for widget in (self.facts, self.witness, self._reveal):
            column.addWidget(widget)
        column.addWidget(self.generators, 1)
        self.setFocusProxy(self.generators)
        self._store.context_changed.connect(self._follow)
        self._store.selection_changed.connect(self._list_generators)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def start_over(self) -> None:
        """Measure again, even if the last attempt was stopped."""
        self._measured = None
        self._follow()

    def _follow(self) -> None:
        if not self._store.is_open:
            return
        context = self._store.context
        self._list_generators()
        if context is self._measured:
            return
        self._window.jobs.drop(_MEASURE)
        self._show("Measuring…")
        self._measured = context if self.isVisible() else None
        if not self.isVisible():
            return

        def work(job: Job) -> tuple[Structure, str, tuple[Concept, ...]]:
            found = structure_of(whole_lattice(context))
            return found, str(found.witness or ""), found.witness.concepts if found.witness else ()

        def done(result: tuple[Structure, str, tuple[Concept, ...]]) -> None:
            found, witness, concepts = result
            self._show("\n".join(f"{name}: {value}" for name, value, _ in found.facts()), witness, concepts)
            self.facts.setToolTip("\n".join(f"{name}: {meaning}" for name, _, meaning in found.facts()))

        def failed(error: Exception) -> None:
            self._show(explained(self._window, error, _STOPPED))

        self._window.jobs.start(_MEASURE, work, done, failed, "Measuring the lattice")

    def _show(self, facts: str, witness: str = "", concepts: tuple[Concept, ...] = ()) -> None:
        self._witness = concepts
        self.facts.setText(facts)
        self.witness.setText(witness)
        self.witness.setVisible(bool(concepts))
        self._reveal.setVisible(bool(concepts))

    def _show_witness(self) -> None:
        concepts = self._witness

        def alone(shown: Shown) -> Document:
            names = tuple(map(name_of, concepts))
            return replace(
                shown.document.viewing(View(CHOSEN)), visible=names, positions=np.full((len(names), 2), np.nan)
            )

        if self._store.shown.focus is None:
            self._store.go_to(concepts[0], via=concepts[1:])
        else:
            # The Focus view has room for one concept only.
            self._store.reshape("Show the Witness", alone)
        self._store.when_drawn(lambda: self._store.select(concepts))
        self._window.commands["tab.diagram"].trigger()

    def _list_generators(self) -> None:
        concept = self._store.selected
        self._window.jobs.drop(_GENERATE)
        self._say("Select a concept to see its minimal generators: the least sets of conditions that give its objects.")
        if concept is None or not self.isVisible():
            return

        def done(found: list[list[str]]) -> None:
            header = counted(len(found), "minimal generator")
            self.generators.rows.fill(
                [header],
                len(found),
                lambda row, column: ", ".join(found[row]) or "no condition",
                tips={header: _ABOUT_GENERATORS},
            )
            self.generators.stretch(0)

        def failed(error: Exception) -> None:
            self._say(explained(self._window, error, _STOPPED))

        self._say("Finding the minimal generators…")
        context = concept.context
        self._window.jobs.start(_GENERATE, lambda job: context.generators(concept), done, failed, "Finding generators")

    def _say(self, text: str) -> None:
        self.generators.empty_text = text
        self.generators.rows.clear()
