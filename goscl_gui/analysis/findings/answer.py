"""From a context, an outcome and a question to the findings."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np

from goscl_gui.analysis.descriptions import describe_by_bits, worded
from goscl_gui.analysis.findings.intervals import mean_interval, rate_interval
from goscl_gui.analysis.findings.main_groups import MainGroup, main_groups
from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.findings.results import Finding, Findings
from goscl_gui.analysis.findings.search import Search
from goscl_gui.analysis.findings.sentences import ABOUT_EXPLORATORY, EXPLORATORY, Narrator
from goscl_gui.analysis.findings.shortlist import Listed, shortlist
from goscl_gui.analysis.outcomes.outcome import CATEGORIES, MEAN, Outcome
from goscl_gui.arrays import Floats
from goscl_gui.cancellation import Report
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.context import Context
from goscl_gui.model.vocabulary import Condition
from goscl_gui.wording import OBJECTS, all_of

_PLACES_PER_SURE_ONE = 4
"""High and low groups are each sure of one in so many places of the list, whatever their scores."""
_MOST_IN_A_NAME = 4
"""A main group that one condition gives is named by what that implies too, if they are so few together."""
_NEARLY_ALL = 0.9
"""An implied condition that this share of the table meets is not worth telling."""


Result = TypeVar("Result")

# A result must not refer to its context, which it would keep alive.
_last_search: WeakKeyDictionary[Context, tuple[Hashable, object]] = WeakKeyDictionary()


class _Side(NamedTuple):
    """One search: for high values, for low ones, or for one category."""

    sign: int = 1
    category: int | None = None

    def figures(self, values: Floats) -> Floats:
        """Return the numbers whose mean is a group's value."""
        return values if self.category is None else (values == self.category).astype(np.float64)


def find(
    context: Context,
    outcome: Outcome | None,
    question: Question,
    noun: str = OBJECTS,
    progress: Report = lambda done: None,
) -> Findings:
    """List the groups whose outcome stands out or, with no outcome, the main groups. `noun` names the objects."""
    within = [context.vocabulary.phrase(condition) for condition in question.within]
    part = _Part(context, question, Narrator(noun, within, outcome))
    if outcome is None:
        return _main_groups(part, question, progress)
    return _standing_out(part, outcome, question, progress)


def _remembered(context: Context, key: Hashable, search: Callable[[], Result]) -> Result:
    """Search, unless the context's last search had the same key. So a list, its view and its report share one."""
    last_key, result = _last_search.get(context, (None, None))
    if key != last_key:
        result = search()
        _last_search[context] = (key, result)
    return cast(Result, result)


class _Part:
    """The objects that are searched."""

    def __init__(self, context: Context, question: Question, narrator: Narrator) -> None:
        self.context = context
        self.narrator = narrator
        self.conditions = question.within
        self._tuned = frozenset(question.tuned)
        self.concept = context.concept_of_bits(context.vocabulary.bits(question.within))

    def table(self, rows: Indices) -> Incidence:
        incidence = self.context.incidence
        return incidence if len(rows) == incidence.height else incidence.take(rows)

    def words(self, bits: Sequence[int] | Indices) -> tuple[list[Condition], list[str]]:
        vocabulary = self.context.vocabulary
        conditions = worded(vocabulary, map(int, bits))
        return conditions, [vocabulary.phrase(condition) for condition in conditions]

    def rests_on_tuned_cut(self, conditions: Sequence[Condition]) -> bool:
        vocabulary = self.context.vocabulary
        bits = vocabulary.strongest(vocabulary.bits([*self.conditions, *conditions]))
        return not self._tuned.isdisjoint(map(vocabulary.condition, bits))

    def with_bits(self, bits: Sequence[int] | Indices) -> Indices:
        return np.union1d(self.concept.bits, bits).astype(np.int32)


def _standing_out(part: _Part, outcome: Outcome, question: Question, progress: Report) -> Findings:
    rows = part.concept.rows
    rows = rows[~np.isnan(outcome.values[rows])]
    values = outcome.values[rows]
    narrator = part.narrator
    if len(rows) == 0 or values.min() == values.max():
        items = []
        remark = narrator.remark_without_variety(len(rows), part.concept.support)
    else:
        picked = _remembered(
            part.context, (outcome, question), lambda: _picked(part.table(rows), outcome, values, question, progress)
        )
        items = [_finding(part, outcome, side, listed, side.figures(values)) for side, listed in picked]
        remark = narrator.remark(question, len(items), len(rows), part.concept.support)
        if any(item.is_exploratory for item in items):
            remark += f" {ABOUT_EXPLORATORY}"
    overall = _overall(outcome, rows)
    return Findings(tuple(items), question, part.concept, outcome, overall, narrator.noun, narrator.heading(), remark)


def _overall(outcome: Outcome, rows: Indices) -> float | dict[str, float] | None:
    if len(rows) == 0:
        return None
    [shares] = outcome.of_rows(rows).shares.tolist()
    return dict(zip(outcome.categories, shares, strict=True)) if outcome.kind == CATEGORIES else shares[0]


def _picked(
    table: Incidence, outcome: Outcome, values: Floats, question: Question, progress: Report
) -> list[tuple[_Side, Listed]]:
    """Search each side, and share the places of the list among them."""
    if outcome.kind == CATEGORIES:
        sides = [_Side(category=int(place)) for place in np.unique(values)]
        sure_places = max(1, question.count // len(sides))
    else:
        sides = [_Side(1), _Side(-1)]
        sure_places = max(1, question.count // _PLACES_PER_SURE_ONE)

    sure: list[tuple[_Side, Listed]] = []
    others: list[tuple[_Side, Listed]] = []
    for number, side in enumerate(sides):
        report = _part_of(progress, number, len(sides))
        signed = side.sign * _from_0_to_1(side.figures(values))
        if question.raw:
            beaten = others[-1][1].group.score if len(others) == question.count else 0.0
            groups = Search(table, signed, question.depth, question.least_size).best(question.count, beaten, report)
            others = _best_first(others + [(side, Listed(group, [])) for group in groups])[: question.count]
        else:
            found = [(side, listed) for listed in shortlist(table, signed, question, len(sides), report)]
            sure += found[:sure_places]
            others += found[sure_places:]
    picked = _best_first((_best_first(sure) + _best_first(others))[: question.count])
    return picked if question.raw else sorted(picked, key=lambda pair: sides.index(pair[0]))


def _from_0_to_1(numbers: Floats) -> Floats:
    """Shift and scale numbers, which changes no score, so that their squares neither overflow nor vanish."""
    return (numbers - numbers.min()) / np.ptp(numbers)


def _best_first(pairs: list[tuple[_Side, Listed]]) -> list[tuple[_Side, Listed]]:
    return sorted(pairs, key=lambda pair: -pair[1].group.score)


def _part_of(progress: Report, number: int, parts: int) -> Callable[[float], object]:
    return lambda done: progress((number + done) / parts)


def _finding(part: _Part, outcome: Outcome, side: _Side, listed: Listed, searched: Floats) -> Finding:
    """Measure and word a group. `searched` has the side's figures for all objects that were searched."""
    group = listed.group
    concept = part.context.concept_of_bits(part.with_bits(group.bits))
    values = outcome.values[concept.rows]
    figures = side.figures(values[~np.isnan(values)])
    value = float(figures.mean())
    conditions, phrases = part.words(group.bits)
    category = None if side.category is None else outcome.categories[side.category]
    baseline = float(searched.mean())
    sentence = part.narrator.standing_out(phrases, concept.support, len(figures), value, baseline, category)
    if category is not None:
        sentence += f" {part.narrator.reach(float(figures.sum() / searched.sum()), category)}"
    is_exploratory = part.rests_on_tuned_cut(conditions)
    if is_exploratory:
        sentence += f" {EXPLORATORY}"
    return Finding(
        concept=concept,
        conditions=(*part.conditions, *conditions),
        where=[*part.narrator.within, *phrases],
        name=all_of(phrases),
        known=len(figures),
        value=value,
        interval=mean_interval(figures) if outcome.kind == MEAN else rate_interval(value, len(figures)),
        baseline=baseline,
        score=side.sign * group.score,
        sentence=sentence,
        category=category,
        is_exploratory=is_exploratory,
        similar=tuple(_finding(part, outcome, side, Listed(other, []), searched) for other in listed.folded),
    )


def _main_groups(part: _Part, question: Question, progress: Report) -> Findings:
    context = part.context
    groups = _remembered(
        context, question, lambda: main_groups(part.table(part.concept.rows), context.vocabulary, question, progress)
    )
    items = tuple(_main_finding(part, group) for group in groups)
    remark = part.narrator.remark_on_main_groups(len(groups), any(group.is_real for group in groups))
    return Findings(items, question, part.concept, None, None, part.narrator.noun, part.narrator.heading(), remark)


def _main_finding(part: _Part, group: MainGroup) -> Finding:
    narrator = part.narrator
    vocabulary = part.context.vocabulary
    concept = part.context.concept_of_bits(part.with_bits(group.bits))
    bits = vocabulary.strongest(group.bits)
    naming, conditions, phrases = describe_by_bits(concept, bits, part.concept.bits)
    supports = part.context.incidence.supports
    # The group was found among the weightiest conditions, and its objects may share many more.
    others = np.setdiff1d(vocabulary.strongest_of_intent(concept.bits), part.with_bits(vocabulary.bits(conditions)))
    others = others[supports[others] < _NEARLY_ALL * len(part.context.objects)]
    if len(phrases) == 1 and len(others) < _MOST_IN_A_NAME:
        conditions, phrases = part.words(np.union1d(naming, others))
        others = others[:0]
    # Where most have a stronger condition on the same column, that one is told, and this one is only counted.
    is_outdone = np.isin(vocabulary.attribute_of_bit[others], vocabulary.attribute_of_bit[group.typical])
    _, implied = part.words(others[np.lexsort((supports[others], is_outdone))])
    _, typical = part.words(group.typical)
    share = group.size / part.concept.support
    lift = share / group.expected_share if group.expected_share else np.inf
    sentence = narrator.main_group(phrases, implied, group.size, share, lift if group.is_real else None)
    return Finding(
        concept=concept,
        conditions=(*part.conditions, *conditions),
        where=[*narrator.within, *phrases],
        name=all_of(phrases),
        known=group.size,
        value=share,
        interval=rate_interval(share, part.concept.support),
        baseline=group.expected_share,
        score=group.covered,
        sentence=f"{sentence} {narrator.typical(typical)}".strip(),
    )
