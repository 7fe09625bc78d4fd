"""The one frozen value that holds all that the user is working on. An edit is a function to the next one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from goscl_gui.analysis.exploration.answers import Answer
from goscl_gui.analysis.exploration.record import ExplorationRecord
from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.outcomes.target import Target
from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.style import Style
from goscl_gui.diagram.views.view import View
from goscl_gui.document.counterexamples import answers_on_unknown_cells
from goscl_gui.document.lexicon import Name
from goscl_gui.document.walk import Walk
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.table import Table


@dataclass(frozen=True)
class Bookmark:
    """A concept that the user has named, to come back to."""

    title: str
    concept: Name
    note: str = ""


@dataclass(frozen=True, eq=False)
class Document:
    """A table, with all that the user has chosen about its lattice and its diagram."""

    table: Table
    unticked: frozenset[int] = frozenset()
    """The ids of the columns that are left out of the context for now."""
    only: Indices | None = None
    """The ids of the rows that the context is limited to."""
    view: View = field(default_factory=View)
    visible: tuple[Name, ...] = ()
    """The concepts of a chosen view. In any other view, those that `positions` remembers."""
    positions: Positions = field(default_factory=lambda: np.empty((0, 2)))
    """A row for each of `visible`; NaN where it has yet to be placed."""
    has_cards: bool = False
    """Whether `positions` are those of cards, and not of dots."""
    expanded: frozenset[Name] = frozenset()
    """Those of `visible` whose neighbours were added last."""
    offered: frozenset[Name] = frozenset()
    """Those of `visible` that came as neighbours and have not been visited. Growing elsewhere folds them away."""
    dragged: frozenset[Name] = frozenset()
    """Those of `visible` whose cards the user has put somewhere. Growing neither moves nor folds them."""
    label_offsets: Mapping[tuple[Name, str], tuple[float, float]] = field(default_factory=dict)
    """Where the user has put a concept's label of some kind, relative to its node."""
    style: Style = field(default_factory=Style)
    bookmarks: tuple[Bookmark, ...] = ()
    outcome: Target | None = None
    """The column or condition whose figure every concept shows."""
    walk: Walk = field(default_factory=Walk)
    question: Question = field(default_factory=Question)
    """What the findings are asked for."""
    exploration: ExplorationRecord | None = None
    reading_notes: tuple[str, ...] = ()
    """What the reader said of the table's files, without the cells that it quoted."""

    @property
    def left_out(self) -> frozenset[int]:
        """The ids of the columns that give no conditions for now: the unticked ones, and the outcome's."""
        return self.unticked if self.outcome is None else self.unticked | {self.outcome.column}

    def has_context_of(self, other: "Document") -> bool:
        """Tell whether both have the same objects, conditions and outcome."""
        same_columns = self.unticked == other.unticked and self.outcome == other.outcome
        same_cells = self.table is other.table and same_columns and self.only is other.only
        return same_cells and (self.exploration is other.exploration or self._inferences == other._inferences)

    @cached_property
    def _inferences(self) -> list[Answer]:
        return answers_on_unknown_cells(self.table, self.exploration)

    @property
    def names(self) -> list[Name]:
        """The names that it mentions: of the visible concepts, moved labels, bookmarks, the path and the pins."""
        marked = [*(name for name, _ in self.label_offsets), *(mark.concept for mark in self.bookmarks)]
        return [*self.visible, *marked, *self.walk.steps, *self.walk.pins]

    def viewing(self, view: View) -> "Document":
        """Show another view, laid out afresh."""
        ungrown = replace(self, expanded=frozenset(), offered=frozenset(), dragged=frozenset())
        return replace(ungrown, view=view, visible=(), positions=np.empty((0, 2)), label_offsets={})

    def laid_out(self, layout: str) -> "Document":
        """Place the same concepts afresh."""
        style = replace(self.style, layout=layout)
        unplaced = np.full_like(self.positions, np.nan)
        return replace(self, style=style, positions=unplaced, dragged=frozenset(), label_offsets={})
