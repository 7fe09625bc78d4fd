"""Retrieval by relevance feedback, after Guérin, Bertet and Revel.

Every condition has a weight. The search climbs from the query, and from each object marked relevant, through the
concepts above them, heaviest intent first, and offers the objects that each one brings in. An object enters at
its join with one of those anchors, so all are scored at once, and no concept is made that is not asked for.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.profile import supports_within
from goscl_gui.arrays import Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.kernels.analysis.bit_weights import shared_weights
from goscl_gui.kernels.context.incidence import Indices, Starts
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.wording import listing

MOST_ANCHORS = 30
"""The search climbs from the query and from this many relevant objects, the latest. All marks move the weights."""
_MOST_REASONS = 8


class Match(NamedTuple):
    """An object, with the conditions that it shares with the query or with a relevant object."""

    name: str
    score: float
    reasons: list[str]
    """The shared conditions, heaviest first."""
    row: int
    like: int | None
    """The row of the relevant object that it is most like; None for the query."""


class Weight(NamedTuple):
    """How much a condition speaks for an object's relevance or, if negative, against it."""

    condition: str
    weight: float
    change: float
    """Since the round before."""


@dataclass(frozen=True, eq=False, repr=False)
class Feedback:
    """One round of a search. `marked` gives the next.

    >>> context = Context.from_array([[1, 1, 0], [1, 0, 0], [0, 1, 1], [0, 0, 1], [1, 0, 1]])
    >>> search = Feedback.like(context, 0)
    >>> [(match.name, match.reasons) for match in search.results()]
    [('3', ['2']), ('2', ['1']), ('5', ['1'])]
    >>> [match.name for match in search.marked(relevant=["2"], irrelevant=["3"]).results()]
    ['5']
    """

    context: Context
    query: Indices
    """The bits that the search started from."""
    example: int | None = None
    """The row that they are of, which is never offered."""
    marks: Mapping[int, bool] = field(default_factory=dict)
    """Whether each marked row is relevant, the latest last."""
    earlier_weights: Floats | None = None

    def __post_init__(self) -> None:
        if len(self.query) == 0:
            what = "That start" if self.example is None else f"“{self.context.objects[self.example]}”"
            raise InputError(f"{what} has no condition that another object could share. Start from another.")

    @classmethod
    def like(cls, context: Context, row: int) -> "Feedback":
        return cls(context, context.incidence.row(row), row)

    @classmethod
    def near(cls, concept: Concept) -> "Feedback":
        """Start from a concept: from its object, if it has just one."""
        if concept.support == 1:
            return cls.like(concept.context, int(concept.rows[0]))
        return cls(concept.context, concept.bits)

    @property
    def subject(self) -> str:
        """The example's name, or the conditions that the search started from."""
        if self.example is not None:
            return self.context.objects[self.example]
        return listing(self.context.vocabulary.phrases(self.query), _MOST_REASONS)

    def marked(self, relevant: Iterable[str] = (), irrelevant: Iterable[str] = ()) -> "Feedback":
        """Return the next round, with these objects marked too."""
        marks = dict(self.marks)
        for names, verdict in ((relevant, True), (irrelevant, False)):
            rows = self.context.rows_named([names] if isinstance(names, str) else names)
            marks |= dict.fromkeys(rows.tolist(), verdict)
        return self.with_marks(marks)

    def with_marks(self, marks: Mapping[int, bool]) -> "Feedback":
        """Return the next round, with just these rows marked."""
        return replace(self, marks=dict(marks), earlier_weights=self.bit_weights)

    @cached_property
    def bit_weights(self) -> Floats:
        """Each bit's log odds ratio (Robertson and Spärck Jones), times its share on the side that it favours.

        The relevant objects, with the query as one, are held against the irrelevant ones and against the whole table
        in equal parts, so that one mark cannot undo a rare condition. Odds count an average object too.
        """
        relevant, irrelevant = (np.sort(np.array(self._rows(verdict), np.int32)) for verdict in (True, False))
        good = supports_within(self.context, relevant)
        bad = supports_within(self.context, irrelevant)
        good[self.query] += 1
        supports = self.context.incidence.supports
        height = len(self.context.objects)
        average = (supports + 0.5) / (height + 1)
        odds_for = (good + average) / (len(relevant) + 2 - good - average)
        odds_against = (bad + average) / (len(irrelevant) + 1 - bad - average)
        ratio = np.log2(odds_for / np.sqrt(odds_against * average / (1 - average)))
        share = np.where(ratio > 0, good / (len(relevant) + 1), bad / (len(irrelevant) + 1))
        return ratio * share / _bits_per_cell(self.context, supports)

    def results(self, count: int = 20) -> list[Match]:
        """Return the best objects that are not marked yet. Of equals, the one with fewer other conditions wins."""
        incidence = self.context.incidence
        weights = self.bit_weights
        anchors: list[int | None] = [None, *self._rows(True)[-MOST_ANCHORS:]]
        gains = np.maximum(weights, 0)
        scores = np.zeros(incidence.height)
        nearest = np.zeros(incidence.height, np.int32)
        for number, anchor in enumerate(anchors):
            checkpoint()
            shared = shared_weights(incidence, self._bits(anchor), gains)
            np.copyto(nearest, number, where=shared > scores)
            np.maximum(scores, shared, out=scores)
        scores[[*self.marks, *([] if self.example is None else [self.example])]] = 0
        rows = np.flatnonzero(scores)
        scores = (scores + shared_weights(incidence, np.flatnonzero(weights < 0).astype(np.int32), weights)).round(9)
        if 0 < count < len(rows):
            rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
        rows = rows[np.lexsort((incidence.starts[rows + 1] - incidence.starts[rows], -scores[rows]))][: max(count, 0)]
        return [self._match(row, float(scores[row]), anchors[nearest[row]]) for row in rows.tolist()]

    def weights(self, count: int = 20) -> list[Weight]:
        """Return the conditions that count most in an object's favour, heaviest first; then half as many against."""
        words = self.context.vocabulary
        now = self.bit_weights
        change = 0 * now if self.earlier_weights is None else now - self.earlier_weights
        pros = np.flatnonzero(now > 0)
        cons = np.flatnonzero(now < 0)
        pros = pros[np.argsort(-now[pros], kind="stable")]
        cons = cons[np.argsort(now[cons], kind="stable")]
        bits = [*pros[:count].tolist(), *cons[: count // 2][::-1].tolist()]
        return [Weight(words.phrase(words.condition(bit)), float(now[bit]), float(change[bit])) for bit in bits]

    def path(self, match: Match) -> list[Concept]:
        """Return the concept that the search climbed from, the one above it that holds the match, and the match's."""
        anchor = self._bits(match.like)
        own = self.context.incidence.row(match.row)
        return [self.context.concept_of_bits(bits) for bits in (anchor, np.intersect1d(anchor, own), own)]

    def __repr__(self) -> str:
        return f"<Feedback with {len(self._rows(True))} relevant and {len(self._rows(False))} irrelevant objects>"

    def _rows(self, verdict: bool) -> list[int]:
        return [row for row, mark in self.marks.items() if mark == verdict]

    def _bits(self, anchor: int | None) -> Indices:
        return self.query if anchor is None else self.context.incidence.row(anchor)

    def _match(self, row: int, score: float, like: int | None) -> Match:
        words = self.context.vocabulary
        gains = np.maximum(self.bit_weights, 0)
        shared = np.intersect1d(self._bits(like), self.context.incidence.row(row), assume_unique=True)
        starts = np.unique(words.attribute_of_bit[shared], return_index=True)[1]
        sums = np.add.reduceat(gains[shared], starts)
        ends = np.append(starts[1:], len(shared))
        heaviest = np.argsort(-sums, kind="stable")[: min(np.count_nonzero(sums), _MOST_REASONS)]
        reasons = [phrase for k in heaviest for phrase in words.phrases(shared[starts[k] : ends[k]])]
        return Match(self.context.objects[row], score, reasons, row, like)


def _bits_per_cell(context: Context, supports: Starts) -> Floats:
    """Return what to divide each bit's weight by, so that an attribute gains nothing by many cuts or levels."""
    attributes = context.vocabulary.attribute_of_bit
    ordered = np.array([scale.is_ordered for scale in context.vocabulary.scales], bool)
    commonest = np.ones(len(ordered), np.int64)
    np.maximum.at(commonest, attributes, supports)
    bits_per_cell = np.bincount(attributes, supports, len(ordered)) / commonest
    return np.where(ordered, np.maximum(bits_per_cell, 1), 1)[attributes]
