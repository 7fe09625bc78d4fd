from itertools import combinations
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.analysis.implications import proper_premises
from goscl_gui.analysis.implications.background import completed, is_contradictory
from goscl_gui.model.classical.phrases import bit_phrases
from tests.oracle import contexts, random_matrix

few = settings(max_examples=30)


def array(bits):
    return np.array(sorted(bits), np.int32)


def by_scales(context, bits):
    if is_contradictory(context.vocabulary, array(bits)):
        return frozenset(range(context.incidence.width))
    return frozenset(completed(context.vocabulary, array(bits)).tolist())


def closure(context, bits):
    return frozenset(context.concept_of_bits(array(bits)).bits.tolist())


def one_round(context, rules, bits):
    known = by_scales(context, bits)
    fired = (rule.conclusion_bits.tolist() for rule in rules if known.issuperset(rule.short_premise_bits.tolist()))
    return by_scales(context, known.union(*fired))


def small_sets(context):
    return (part for size in range(3) for part in combinations(range(context.incidence.width), size))


@few
@given(contexts(max_columns=3))
def test_short_premises_have_nothing_to_spare_and_imply_as_much(context):
    rules = list(goscl.rules(context, 0))
    for rule in rules:
        assert context.concept(having=rule.short_premise).support == rule.premise_support
        conditions = context.vocabulary.conditions(rule.short_premise_bits)
        for part in combinations(conditions, max(len(conditions) - 1, 0)) if conditions else ():
            assert context.concept(having=part).support > rule.premise_support
    for bits in small_sets(context):
        known = frozenset(bits)
        while (further := one_round(context, rules, known)) != known:
            known = further
        assert known == closure(context, bits)


@few
@given(st.builds(random_matrix, st.integers(1, 8), st.integers(1, 6), st.floats(0.2, 0.8), st.integers(0, 999)))
def test_proper_premises_follow_their_definition(matrix):
    context, expected = goscl.Context.from_array(matrix), {}
    for size in range(matrix.shape[1] + 1):
        for part in map(frozenset, combinations(range(context.incidence.width), size)):
            if added := closure(context, part).difference(part, *(closure(context, part - {m}) for m in part)):
                expected[part] = added
    rules = goscl.rules(context, 0, premises="proper")
    assert {frozenset(rule.premise_bits.tolist()) for rule in rules} == set(expected)
    assert all(set(r.added_bits.tolist()) == expected[frozenset(r.premise_bits.tolist())] for r in rules if r.support)
    for support, many in ((1, 100), (1, 0), (2, 0)):
        with patch.object(proper_premises, "_MANY_CANDIDATES", many):
            frequent = goscl.rules(context, support, premises="proper") if support <= len(matrix) else []
        assert list(map(str, frequent)) == [str(rule) for rule in rules if rule.support >= support]


@few
@given(contexts(max_columns=3))
def test_proper_premises_give_every_closure_in_one_round_and_repeat_no_law(context):
    rules = list(goscl.rules(context, 0, premises="proper"))
    assert all(one_round(context, rules, bits) == closure(context, bits) for bits in small_sets(context))
    assert all(by_scales(context, r.premise_bits.tolist()) != closure(context, r.premise_bits.tolist()) for r in rules)


@settings(max_examples=80)
@given(contexts(), st.lists(st.integers(0, 99), max_size=3), st.integers(0, 99), st.booleans())
def test_a_typed_rule_gets_its_counterexamples_or_a_derivation(context, picks, pick, holds):
    phrases = bit_phrases(context.vocabulary)
    assume(phrases)
    premise = {each % len(phrases) for each in picks}
    choices = sorted(closure(context, premise)) if holds else range(len(phrases))
    assume(choices)
    goal = choices[pick % len(choices)]
    verdict = goscl.check(context, f"{', '.join(phrases[bit] for bit in premise)} -> {phrases[goal]}")
    having = [context.concept_of_bits(array(bits)).extent for bits in (premise, [goal])]
    assert set(verdict.counterexamples) == set(having[0]) - set(having[1])
    known, basis = by_scales(context, premise), set(map(str, goscl.rules(context, 0)))
    for step in verdict.steps:
        assert str(step) in basis
        assert known.issuperset(step.short_premise_bits.tolist())
        known = one_round(context, [step], known)
    assert (goal in known) == verdict.holds


def test_every_printed_rule_reads_back_even_with_commas_and_arrows_in_names():
    import pandas as pd

    frame = pd.DataFrame(random_matrix(6, 4, 0.5, 3), columns=["a, b", "a", "x -> y", "c"])
    for context in (goscl.Context.from_frame(frame), goscl.load("sample:solar-system")):
        assert all(goscl.check(context, str(rule)) for rule in goscl.rules(context, 0)[::5] if rule.support == 0)
        assert all(goscl.check(context, str(rule)) for rule in goscl.rules(context, 1)[:10])


@pytest.mark.parametrize(
    ("text", "cause"), [("high", "no arrow"), ("high ->", "no conclusion"), ("high, baloon -> tree", "Did you mean")]
)
def test_a_mistyped_rule_is_explained(text, cause):
    with pytest.raises(goscl.InputError, match=cause):
        goscl.check(goscl.load("sample:panels"), text)


def test_high_lift_leads_but_no_tiny_group_and_never_any_object():
    matrix = random_matrix(300, 5, 0.5)
    matrix[:, 0] = np.arange(300) >= 30
    matrix[:, 1] = matrix[:, 2] & matrix[:, 3]
    matrix = np.column_stack((matrix, np.arange(300) < 2, np.arange(300) < 2))
    context = goscl.Context.from_array(matrix)
    rules = goscl.rules(context, 1, 0.8)
    real = [rule.lift for rule in rules if rule.support >= 10 and rule.premise]
    assert [rule.lift for rule in rules[: len(real)]] == pytest.approx(sorted(real, reverse=True))
    assert str(rules[-1]) == "any object → 1"
    assert all(rule.lift > 1 for rule in goscl.rules(context, 1, 0.8, conclusion="1"))


def test_too_many_proper_premises_are_refused(monkeypatch):
    monkeypatch.setattr(proper_premises, "MAX_PREMISES", 3)
    with pytest.raises(goscl.LimitError, match="limit of 3 proper premises"):
        goscl.rules(goscl.load("sample:panels"), premises="proper")
