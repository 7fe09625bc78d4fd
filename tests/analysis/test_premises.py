from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.analysis.implications import premises
from goscl_gui.analysis.implications.premises import rules_for
from tests.oracle import contexts, random_matrix


def rows_of(context, bits):
    return frozenset(context.incidence.extent(np.array(sorted(bits), np.int32)).tolist())


def closed(context, bits):
    words = context.vocabulary
    return frozenset(words.bits(map(words.condition, bits)).tolist())


def weakenings(context, premise):
    for bit in premise:
        weaker = closed(context, [bit]) - {bit}
        for other in weaker:
            if not any(other in closed(context, [between]) for between in weaker - {other}):
                yield {*premise, other} - {bit}


def expected_premises(context, target, support, confidence):
    def holds(premise):
        share = len(rows_of(context, premise) & goal) / len(rows_of(context, premise))
        return share == 1 or (share >= confidence and share > len(goal) / len(context.objects))

    attributes, goal = context.vocabulary.attribute_of_bit, rows_of(context, [target])
    bits = np.flatnonzero(attributes != attributes[target]).tolist()
    return {
        closed(context, premise)
        for length in range(4)
        for premise in combinations(bits, length)
        if len(rows_of(context, premise) & goal) >= support
        and holds(premise)
        and not any(holds(part) for size in range(length) for part in combinations(premise, size))
        and not any(map(holds, weakenings(context, premise)))
    }


@settings(max_examples=120)
@given(contexts(max_rows=12), st.integers(0, 99), st.integers(1, 2), st.sampled_from([1, 1, 0.7]))
def test_premises_are_the_weakest_that_are_sure_enough(context, pick, support, confidence):
    assume(len(context.incidence.bits))
    target = int(context.incidence.bits[pick % len(context.incidence.bits)])
    conclusion = np.array(sorted(closed(context, [target])), np.int32)
    rules = rules_for(context, conclusion, support, confidence)
    found = {frozenset(rule.premise_bits.tolist()) for rule in rules}
    assert found == expected_premises(context, target, support, confidence)
    assert len(found) == len(rules)
    for rule in rules:
        assert rule.premise_support == len(rows_of(context, rule.premise_bits))
        assert rule.support == len(rows_of(context, [*rule.premise_bits, target]))


def test_conditions_with_one_join_make_one_rule():
    covers = [pair for middle in "abc" for pair in (["none", middle], [middle, "all"])]
    frame = pd.DataFrame({"skill": ["none", "a", "b", "c", "all"], "hired": [False, False, False, False, True]})
    context = goscl.Context.from_frame(frame, {"columns": {"skill": {"kind": "lattice", "covers": covers}}})
    assert list(map(str, goscl.rules(context, conclusion="hired"))) == ["skill ≥ all ⇒ hired"]


def planted():
    matrix = random_matrix(2000, 12, 0.5)
    matrix[:, 11] = (matrix[:, 0] & matrix[:, 1]) | (matrix[:, 2] & matrix[:, 3] & matrix[:, 4])
    return goscl.Context.from_array(matrix)


def test_the_first_rules_are_the_planted_ones_and_cover_all():
    rules = goscl.rules(planted(), conclusion="12")
    assert list(map(str, rules)) == ["1, 2 ⇒ 12", "3, 4, 5 ⇒ 12"]
    assert rules.remark.startswith("The first 2 rules together cover all")


@pytest.mark.parametrize(
    ("limit", "value", "remark"),
    [
        ("MOST_RULES", 1, "Only the best 1 of 2"),
        ("MOST_CONDITIONS", 5, "5 most telling of 11"),
        ("_MOST_PREMISES", 60, "more than 2 conditions were too many"),
    ],
)
def test_a_search_that_is_cut_short_says_so(monkeypatch, limit, value, remark):
    monkeypatch.setattr(premises, limit, value)
    rules = goscl.rules(planted(), conclusion={"12": True})
    assert str(rules[0]) == "1, 2 ⇒ 12"
    assert remark in rules.remark


def test_a_conclusion_that_no_object_has_is_refused():
    with pytest.raises(goscl.InputError, match="No object has"):
        goscl.rules(goscl.Context.from_array(np.eye(2, dtype=bool)), conclusion=["1", "2"])
