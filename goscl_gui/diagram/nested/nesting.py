"""Which pairs of an outer and an inner node are concepts (Ganter and Wille, section 2.2)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from goscl_gui.arrays import Flags
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.nested.parts import Part
from goscl_gui.diagram.views.view import View
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.wording import counted, listing

_MOST_NAMED = 6


@dataclass(frozen=True)
class Advice:
    """What to leave out of a nested diagram that is too large to read."""

    text: str
    view: View
    """The view without those columns."""


@dataclass(frozen=True, eq=False)
class Nesting:
    """Two parts of a context. A concept of both together is the pair of its projections onto each."""

    context: Context
    outer: Part
    inner: Part
    advice: Advice | None = None

    @cached_property
    def supports(self) -> np.ndarray:
        """How many objects each outer node (a row) shares with each inner node (a column)."""
        own = np.zeros((len(self.outer), len(self.inner)), np.int64)
        np.add.at(own, (self.outer.node_of_row, self.inner.node_of_row), 1)
        return self.outer.order @ own @ self.inner.order.T

    @cached_property
    def is_realised(self) -> Flags:
        """Flag the pairs that are concepts: those that lose an object with every step down, in either part."""
        supports = self.supports
        flags = np.ones(supports.shape, np.bool_)
        for upper, lower in self.outer.diagram.edges.tolist():
            flags[upper] &= supports[upper] > supports[lower]
        for upper, lower in self.inner.diagram.edges.tolist():
            flags[:, upper] &= supports[:, upper] > supports[:, lower]
        return flags

    @cached_property
    def pair_of(self) -> dict[Concept, tuple[int, int]]:
        """The outer and the inner node of each concept. Its intent has what further columns add."""
        pairs = {}
        for outer, inner in np.argwhere(self.is_realised).tolist():
            checkpoint()
            bits = np.union1d(self.outer.intent(outer), self.inner.intent(inner))
            pairs[self.context.concept_of_bits(bits)] = (outer, inner)
        return pairs

    @cached_property
    def diagram(self) -> Diagram:
        """The realised pairs, as concepts of the whole context."""
        has_all = len(self.outer.columns) + len(self.inner.columns) == len(self.context.attributes)
        return Diagram(self.context, self.pair_of, complete_from=0 if has_all else None)

    @property
    def without_empty_bottom(self) -> Diagram:
        """The `diagram` less a bottom that has no objects, unless that is all there is."""
        if self.diagram.is_whole:
            return self.diagram.without_empty_bottom
        return Diagram(self.context, [concept for concept in self.diagram.concepts if concept.support] or self.pair_of)

    def caption(self, concepts: int) -> str:
        """Say how many concepts are drawn, and which columns give them."""
        outer = column_names(self.context, self.outer.columns) or "no column"
        inner = column_names(self.context, self.inner.columns) or "no column"
        return f"{counted(concepts, 'concept')}. Boxes: {outer}. Inside: {inner}"


def column_names(context: Context, columns: tuple[int, ...], most: int = _MOST_NAMED) -> str:
    """List the first few of the columns with these ids."""
    words = context.vocabulary
    return listing([words.name(words.place_of_id[id]) for id in columns], most)
