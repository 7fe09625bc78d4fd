"""Which findings are listed, how they are tested, and how they are worded."""

from itertools import combinations
from math import comb

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goscl_gui.analysis.findings.chance import is_commoner_than_chance, is_unlikely
from goscl_gui.api.findings import findings
from goscl_gui.errors import InputError
from goscl_gui.model.context import Context
from tests.oracle import contexts


def trees(rows, columns, seed=0):
    random = np.random.default_rng(seed)
    return pd.DataFrame({f"c{m}": random.choice(["ash", "elm", "oak"], rows) for m in range(columns)}), random


@given(st.lists(st.sampled_from([0, 0, 1, 1, 2.5, 7, 300]), min_size=3, max_size=11), st.data())
def test_no_group_is_called_less_likely_than_all_permutations_make_it(numbers, data):
    values = np.array(numbers, float)
    size = data.draw(st.integers(1, len(values) - 1))
    inside = np.zeros(len(values), bool)
    inside[np.argsort(-values)[data.draw(st.integers(0, 1)) :][:size]] = True
    as_high = sum(sum(drawn) >= values[inside].sum() for drawn in combinations(numbers, size))
    chance = as_high / comb(len(values), size)
    assert not is_unlikely(values, inside, 0.999 * chance)
    if len(set(numbers)) == 2 and values[inside].mean() > values.mean():
        assert is_unlikely(values, inside, 1.001 * chance)


def test_the_bound_for_numbers_is_within_a_factor_of_twenty_of_the_normal_tail():
    values = np.random.default_rng(0).normal(size=4000)
    inside = np.arange(4000) < 1000
    values[inside] += (5 * values.std() * (1000 * 0.75) ** 0.5 - (values[inside] - values.mean()).sum()) / 750
    assert is_unlikely(values, inside, 20 * 2.9e-7)
    assert not is_unlikely(values, inside, 2.9e-7)


def test_noise_hardly_ever_gives_a_finding():
    frame, random = trees(300, 8)
    context = Context.from_frame(frame)
    outcomes = [random.random(300) < 0.4 for _ in range(20)] + [random.random(300) < 0.03 for _ in range(20)]
    outcomes += [random.lognormal(0, 2, 300) for _ in range(20)]
    answers = [findings(context, outcome) for outcome in outcomes]
    assert sum(map(bool, answers)) <= 3
    assert all(answer.remark.startswith("Nothing stands out.") for answer in answers if not answer)


def test_planted_groups_are_listed_high_and_low_and_without_needless_conditions():
    frame, random = trees(9000, 8)
    high = (frame.c0 == "ash") & (frame.c1 == "elm")
    low = (frame.c2 == "oak") & (frame.c3 == "oak") & (frame.c4 == "ash")
    found = findings(Context.from_frame(frame), random.normal(0.5 * high - 0.9 * low))
    assert [set(finding.where) for finding in found if finding.score > 0] == [{"c0 = ash", "c1 = elm"}]
    assert next(set(finding.where) for finding in found if finding.score < 0) == {"c2 = oak", "c3 = oak", "c4 = ash"}


def test_a_near_copy_is_folded_and_a_refinement_that_differs_is_listed():
    frame, random = trees(3000, 3)
    frame["copy"] = frame.c0.where(random.random(3000) < 0.97, "elm")
    chance = 0.2 + 0.35 * (frame.c0 == "ash") + 0.4 * ((frame.c0 == "ash") & (frame.c1 == "oak"))
    found = findings(Context.from_frame(frame), random.random(3000) < chance)
    high = {finding.name: finding for finding in found if finding.score > 0}
    assert set(high) == {"c0 = ash", "c0 = ash and c1 = oak"}
    assert ["copy = ash"] in [other.where for other in high["c0 = ash"].similar]


def test_each_category_gets_what_sets_it_apart():
    frame, _ = trees(300, 3)
    frame["bird"] = np.select([frame.c0 == "ash", frame.c1 == "elm"], ["owl", "jay"], "tit")
    found = findings(Context.from_frame(frame), "bird", objects="nests")
    assert {finding.category for finding in found} == {"owl", "jay", "tit"}
    [owls] = [finding for finding in found if finding.category == "owl"]
    count = (frame.bird == "owl").sum()
    assert (
        owls.sentence == f"bird is owl for 100% of the {count} nests with c0 = ash, against {count / 300:.0%} overall. "
        "This group takes in 100% of all owl."
    )
    assert found.overall["owl"] == count / 300


def test_a_search_within_a_part_measures_against_that_part_and_leaves_missing_outcomes_out():
    frame, _ = trees(600, 3)
    frame["price"] = np.where((frame.c0 == "ash") & (frame.c1 == "oak"), 30.5, 10.5) + np.arange(600) % 20
    frame.loc[::10, "price"] = np.nan
    found = findings(Context.from_frame(frame), "price", having="c0=ash")
    part = frame[frame.c0 == "ash"]
    group = part[part.c1 == "oak"]
    assert found.overall == pytest.approx(part.price.mean())
    assert (found[0].where, found[0].support, found[0].known) == (
        ["c0 = ash", "c1 = oak"],
        len(group),
        group.price.count(),
    )
    assert found[0].sentence.endswith("for all with c0 = ash.")
    assert f"price is missing: {part.price.isna().sum()} objects" in found.remark


def test_the_main_groups_of_a_survey_are_its_planted_profiles():
    frame, random = trees(900, 12)
    profile = random.integers(3, size=900)
    for column in list(frame)[:9]:
        answers = random.permutation(["ash", "elm", "oak"])[profile]
        frame[column] = frame[column].where(random.random(900) < 0.25, answers)
    found = findings(Context.from_frame(frame))
    counts = [np.bincount(profile[finding.concept.rows], minlength=3) for finding in found]
    assert sorted(each.argmax() for each in counts) == [0, 1, 2]
    assert all(each.max() > 0.95 * each.sum() for each in counts)
    assert all("Most also have" in finding.sentence for finding in found)


def test_noise_has_no_main_groups_and_those_of_a_tiny_table_are_said_to_be_unsure():
    found = findings(Context.from_frame(trees(2000, 8)[0]))
    assert (len(found), found.remark[:19]) == (0, "Nothing stands out.")
    found = findings(Context.from_array(np.eye(3, dtype=bool).repeat(2, axis=0).repeat(2, axis=1)))
    assert [finding.where for finding in found] == [["1", "2"], ["3", "4"], ["5", "6"]]
    assert "chance alone may explain" in found.remark


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_the_unit_of_an_outcome_changes_nothing(unit):
    frame, random = trees(200, 2)
    context = Context.from_frame(frame)
    values = random.normal(2.0 * (frame.c0 == "ash"))
    plain = findings(context, values)[0]
    scaled = findings(context, values * unit)[0]
    assert [scaled.score, *(end / unit for end in scaled.interval)] == pytest.approx([plain.score, *plain.interval])


@given(contexts(max_rows=12))
def test_main_groups_are_distinct_concepts_that_their_conditions_give(context):
    found = findings(context)
    assert len({finding.concept for finding in found}) == len(found)
    for finding in found:
        assert context.concept(having=finding.where) == finding.concept
        assert finding.value == finding.support / len(context.objects)


@pytest.mark.parametrize("options", [{"depth": 0}, {"depth": 9}, {"count": 2.5}, {"min_support": "many"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        findings(Context.from_array(np.eye(3)), **options)


@pytest.mark.parametrize("seed", range(3))
def test_profiles_that_each_lean_on_three_ordered_questions_are_the_only_main_groups(seed):
    random = np.random.default_rng(seed)
    scale = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
    profile = random.integers(4, size=900)
    answers = random.choice(scale, (900, 10))
    pandas = pytest.importorskip("pandas")
    noise = pandas.DataFrame(answers.copy()).add_prefix("q")
    for number, leaning in enumerate((scale[:2], scale[3:], scale[:2])):
        members = profile == number
        answers[members, 3 * number : 3 * number + 3] = random.choice(leaning, (members.sum(), 3))
    found = findings(Context.from_frame(pandas.DataFrame(answers, columns=noise.columns)))
    assert sorted(finding.name for finding in found) == [
        "q0 ≤ Disagree, q1 ≤ Disagree and q2 ≤ Disagree",
        "q3 ≥ Agree, q4 ≥ Agree and q5 ≥ Agree",
        "q6 ≤ Disagree, q7 ≤ Disagree and q8 ≤ Disagree",
    ]
    assert len(findings(Context.from_frame(noise))) == 0


@pytest.mark.parametrize("size", range(1, 21))
def test_the_test_of_a_main_group_never_understates_its_chance(size):
    exact = sum(comb(20, k) * comb(40, 25 - k) for k in range(size, 21)) / comb(60, 25)
    assert not is_commoner_than_chance(size, 60, [20, 25], 0.999 * exact)
    assert is_commoner_than_chance(size, 60, [20, 25], 20 * exact)
