"""The refinements of a focus: each condition that would narrow it without emptying it, in ranked lanes."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.analysis.outcomes.outcome import Figures, Outcome
from goscl_gui.arrays import Flags, Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.focus.focus import Focus
from goscl_gui.kernels.context.loa import narrowing_bits
from goscl_gui.model.concept import Concept
from goscl_gui.model.vocabulary import Condition

POOL = -1
"""Stands for the attribute of the lane that yes/no columns and basket items share."""
_WIDE_TABLE = 100
"""With more attributes than this, as a table of terms has, those with levels are pooled too."""
_DELAY_OF_A_LEVEL = 12
_TYPED_SIGNS = {">=": "≥", "<=": "≤"}

Places = NDArray[np.intp]
"""Numbers of refinements."""


class Lane(NamedTuple):
    """The refinements by one attribute, or the pooled ones."""

    attribute: int
    """Its place in the context, or POOL."""
    rows: Places
    """Thresholds in the scale's order, categories by size, and the pool by rank."""
    score: float
    """That of its best row."""


class Refinements:
    """The conditions that some but not all objects of a focus meet, numbered in the order of their bits."""

    def __init__(self, focus: Focus, outcome: Outcome | None = None) -> None:
        self.focus = focus
        self.outcome = outcome
        self._vocabulary = focus.context.vocabulary
        self.bits, self.counts, leaders = narrowing_bits(focus.context.incidence, focus.rows)
        self.is_successor: Flags = leaders >= 0
        """Whether each leads to a cover of the focus, and not to a concept further down."""
        self.attributes = self._vocabulary.attribute_of_bit[self.bits]
        self._figure_of: dict[Concept, Figures] = {}

    def __len__(self) -> int:
        return len(self.bits)

    @cached_property
    def figures(self) -> Figures | None:
        """The outcome of each."""
        if self.outcome is None:
            return None
        return self.outcome.of_bits(self.focus.context.incidence, self.focus.rows).take(self.bits)

    @cached_property
    def scores(self) -> Floats:
        """How much each tells: by the outcome, else by how much commoner it is here, and at the top by evenness."""
        table = self.focus.context.incidence
        if self.figures is not None and (whole := self.figure_of(self.focus.concept)) is not None:
            return _explained(self.figures, whole)
        if len(self.focus.rows) == table.height:
            return self._evenness
        return self.counts / max(len(self.focus.rows), 1) - table.supports[self.bits] / table.height

    def figure_of(self, concept: Concept) -> Figures | None:
        """Return the outcome of the focus, or of any other concept that is shown with it."""
        if self.outcome is not None and concept not in self._figure_of:
            checkpoint()
            self._figure_of[concept] = self.outcome.of_rows(concept.rows)
        return self._figure_of.get(concept)

    def condition(self, row: int) -> Condition:
        """Return the condition of a refinement."""
        return self._vocabulary.condition(int(self.bits[row]))

    def lanes(self, typed: str = "", successors_only: bool = False) -> list[Lane]:
        """Return the lanes, best first, of the refinements whose words hold all that are typed."""
        wanted = self._matching(typed)
        if successors_only:
            wanted &= self.is_successor
        lanes = []
        pooled = np.flatnonzero(wanted & self._is_pooled)
        if len(pooled):
            lanes.append(self._pool(pooled, typed))
        own = np.flatnonzero(wanted & ~self._is_pooled)
        attributes, firsts = np.unique(self.attributes[own], return_index=True)
        for m, rows in zip(attributes.tolist(), np.split(own, firsts[1:]), strict=False):
            checkpoint()
            if not self._vocabulary.scales[m].is_ordered:
                rows = rows[np.argsort(-self.counts[rows], kind="stable")]
            lanes.append(Lane(m, rows, self.scores[rows].max()))
        return sorted(lanes, key=lambda lane: -lane.score)

    def best_of(self, lane: Lane, most: int) -> Places:
        """Fold the lane of an attribute to its best rows, in their order. Of categories, half are the largest."""
        is_ordered = self._vocabulary.scales[lane.attribute].is_ordered
        largest = 0 if is_ordered else most // 2
        others = lane.rows[largest:]
        best = np.lexsort((-self._evenness[others], -self.scores[others]))[: most - largest]
        return np.concatenate((lane.rows[:largest], others[np.sort(best)]))

    @cached_property
    def _evenness(self) -> Floats:
        size = max(len(self.focus.rows), 1)
        return np.minimum(self.counts, size - self.counts) / size

    @cached_property
    def _is_yes_or_no(self) -> Flags:
        return np.array([scale.cells_are_crosses for scale in self._vocabulary.scales], np.bool_)[self.attributes]

    @cached_property
    def _is_pooled(self) -> Flags:
        scales = self._vocabulary.scales
        if len(scales) <= _WIDE_TABLE:
            return self._is_yes_or_no
        return self._is_yes_or_no | np.array([scale.is_chain for scale in scales], np.bool_)[self.attributes]

    def _pool(self, rows: Places, typed: str) -> Lane:
        """Make the shared lane. What was typed in full leads it, and it the others, so that item 39 precedes 1390."""
        rows = self._pool_order(rows)
        whole = _squeezed(typed)
        is_exact = np.array([self._searched_texts[row] == whole for row in rows.tolist()] if whole else [], np.bool_)
        if is_exact.any():
            return Lane(POOL, rows[np.argsort(~is_exact, kind="stable")], np.inf)
        return Lane(POOL, rows, self.scores[rows].max())

    def _pool_order(self, rows: Places) -> Places:
        """Rank pooled rows. A no stays next to its yes, while each further level of a column falls behind a little.

        A level that leaves the same objects as a better one of its column comes last.
        """
        rows = rows[np.lexsort((-self._evenness[rows], -self.scores[rows]))]
        attributes = self.attributes[rows]
        by_attribute = np.argsort(attributes, kind="stable")
        start_of_own = np.searchsorted(attributes[by_attribute], attributes)
        rank_of_best = by_attribute[start_of_own]
        rank_in_own = np.argsort(by_attribute) - start_of_own
        delayed_rank = np.arange(len(rows)) + _DELAY_OF_A_LEVEL * rank_in_own
        attribute_and_count = attributes.astype(np.int64) * len(self.focus.rows) + self.counts[rows]
        _, firsts = np.unique(attribute_and_count, return_index=True)
        is_repeat = ~self._is_yes_or_no[rows]
        is_repeat[firsts] = False
        return rows[np.lexsort((rows, np.where(self._is_yes_or_no[rows], rank_of_best, delayed_rank), is_repeat))]

    def _matching(self, typed: str) -> Flags:
        matches = np.ones(len(self), np.bool_)
        for word in map(_squeezed, typed.split()):
            checkpoint()
            matches &= np.array([word in text for text in self._searched_texts], np.bool_)
        return matches

    @cached_property
    def _searched_texts(self) -> list[str]:
        words = self._vocabulary
        texts = []
        for bit in self.bits.tolist():
            checkpoint()
            texts.append(_squeezed(words.phrase(words.condition(bit))))
        return texts


def _squeezed(text: str) -> str:
    """Leave out what typing may get otherwise, so that `sex=f` finds `Sex = female`."""
    for sign, printed in _TYPED_SIGNS.items():
        text = text.replace(sign, printed)
    return text.casefold().replace(" ", "")


def _explained(parts: Figures, whole: Figures) -> Floats:
    """Return n (p − p₀)² N / (N − n) for each part: the sum of squares that splitting it off would explain.

    Only objects with an outcome count, and for categories the squares of all their shares add up.
    """
    total = whole.known[0]
    squares = np.nan_to_num((parts.shares - whole.shares) ** 2).sum(axis=1)
    rest = total - parts.known
    return np.divide(parts.known * squares * total, rest, out=np.zeros(len(parts)), where=rest > 0)
