"""The search for findings, against trying every set of conditions."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goscl_gui.analysis.findings.answer import find
from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.findings.search import Search
from goscl_gui.analysis.outcomes.outcome import CATEGORIES, MEAN, RATE, Outcome
from goscl_gui.cancellation import cancelled_by
from goscl_gui.kernels.analysis import subgroups
from goscl_gui.model.context import Context
from tests.kernels.sentinels import sentinels
from tests.oracle import contexts, random_matrix

OUTCOMES = {RATE: [0, 1, np.nan], MEAN: [-3, 0, 0.5, 2, 40, np.nan], CATEGORIES: [0, 1, 2, np.nan]}


def all_scores(crosses, values, depth, least=1):
    """Score each distinct set of rows that up to `depth` columns describe."""
    scores = {}
    for length in range(1, depth + 1):
        for columns in combinations(range(crosses.shape[1]), length):
            rows = crosses[:, columns].all(axis=1)
            if rows.sum() >= least and rows.tobytes() not in scores:
                scores[rows.tobytes()] = rows.sum() ** 0.5 * (values[rows].mean() - values.mean()) / values.std()
    return np.array(list(scores.values()))


def crosses_of(context):
    crosses = np.zeros((context.incidence.height, context.incidence.width), bool)
    for g in range(len(crosses)):
        crosses[g, context.incidence.row(g)] = True
    return crosses


@given(contexts(max_rows=14), st.sampled_from(list(OUTCOMES)), st.data())
def test_a_raw_list_has_the_greatest_scores_of_any_scales_with_missing_outcomes(context, kind, data):
    height = len(context.objects)
    values = np.array(data.draw(st.lists(st.sampled_from(OUTCOMES[kind]), min_size=height, max_size=height)), float)
    outcome = Outcome("y", kind, values, ("a", "b", "c") if kind == CATEGORIES else ())
    depth, count, least = (data.draw(st.integers(1, most)) for most in (3, 12, 3))
    bits = (
        data.draw(st.lists(st.sampled_from(range(context.incidence.width)), max_size=1))
        if context.incidence.width
        else []
    )
    within = tuple(context.vocabulary.condition(bit) for bit in bits)

    found = find(context, outcome, Question(depth, count, least, raw=True, within=within))

    crosses = crosses_of(context)
    searched = ~np.isnan(values) & crosses[:, bits].all(axis=1)
    known = values[searched]
    scores = []
    if len(set(known)) > 1:
        sides = [1.0 * (known == each) for each in set(known)] if kind == CATEGORIES else [known, -known]
        scores = [
            score for side in sides for score in all_scores(crosses[searched], side, depth, least) if score > 1e-8
        ]
    assert [abs(finding.score) for finding in found] == pytest.approx(sorted(scores, reverse=True)[:count])
    for finding in found:
        assert context.concept(having=finding.where) == finding.concept
        own = values[finding.concept.rows]
        own = own[~np.isnan(own)]
        figures = own if finding.category is None else own == "abc".index(finding.category)
        assert (finding.known, finding.value) == (len(own), pytest.approx(figures.mean()))
        assert finding.interval[0] <= finding.value <= finding.interval[1]


@pytest.mark.parametrize("height", [64, 129, 700, 3000])
@pytest.mark.parametrize("kind", ["rare", "normal", "long tail"])
def test_pruning_loses_nothing_in_tables_of_many_words_with_rare_and_common_columns(height, kind):
    random = np.random.default_rng(height)
    crosses = random_matrix(height, 11, np.array([0.9, 0.7, 0.5, 0.5, 0.5, 0.3, 0.3, 0.1, 0.02, 0.006, 0.004]), height)
    crosses[:, 3] = crosses[:, 2]
    noise = {"rare": random.random(height) < 0.08, "normal": random.normal(size=height)}
    values = noise.get(kind, random.lognormal(0, 2, height)) + 0.0
    values[crosses[:, -2] & crosses[:, 1]] = values.max()
    table = Context.from_array(crosses).incidence
    scores = np.sort(all_scores(crosses, values, 4))[::-1]
    for count in (3, 40):
        with sentinels():
            groups = Search(table, values, depth=4).best(count)
        assert [group.score for group in groups] == pytest.approx(scores[scores > 1e-8][:count].tolist())
        assert all(crosses[:, group.bits].all(axis=1).sum() == group.size for group in groups)


def test_a_search_goes_on_where_its_buffer_was_full(monkeypatch):
    monkeypatch.setattr("goscl_gui.analysis.findings.search._SPARE_ROOM", 0)
    crosses = random_matrix(200, 10, 0.7)
    values = np.random.default_rng(1).normal(size=200)
    scores = np.sort(all_scores(crosses, values, 5))[::-1]
    with sentinels() as called:
        groups = Search(Context.from_array(crosses).incidence, values, depth=5).best(1000)
    assert subgroups.walk in called
    assert [group.score for group in groups] == pytest.approx(scores[scores > 0].tolist())


def test_a_search_that_would_take_days_reports_progress_and_is_cancelled():
    context = Context.from_array(random_matrix(3000, 200, 0.8))
    outcome = Outcome("y", MEAN, np.random.default_rng(0).normal(size=3000))
    reported = []
    checks = iter(range(30))
    with pytest.raises(StopIteration), cancelled_by(lambda: reported and next(checks)):
        find(context, outcome, Question(depth=8), progress=reported.append)
    assert reported == sorted(reported)
    assert 0 <= reported[-1] < 1
