from functools import reduce
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from goscl_gui.analysis.implications import bases
from goscl_gui.analysis.implications.bases import read_confidence, rule_bases
from goscl_gui.building.lattice_size import estimate
from goscl_gui.errors import InputError, LimitError
from goscl_gui.model.context import Context
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.table import Column, Table
from tests.oracle import Oracle, extent_of, random_matrix, tables


def pseudo_intents(oracle):
    """Map each pseudo-intent of the product of the scales to its objects. A contradiction is none."""

    def leq(a, b):
        return all(c.leq(x, y) for c, x, y in zip(oracle.columns, a, b, strict=True))

    def height(description):
        return sum(sum(c.leq(e, x) for e in c.elements) for c, x in zip(oracle.columns, description, strict=True))

    closures, found = {}, {}
    for description in sorted(product(*([e for e in c.elements if e is not None] for c in oracle.columns)), key=height):
        objects = oracle.objects(description)
        closure = oracle.description(objects)
        if closure != description and all(leq(closures[q], description) for q in found if leq(q, description)):
            found[description], closures[description] = objects, closure
    return found


def having(context, *intents):
    return reduce(frozenset.intersection, (extent_of(context.concept(having=intent)) for intent in intents))


@settings(max_examples=150)
@given(tables(max_columns=3), st.sampled_from([0, 0, 1, 2]))
def test_premises_are_the_pseudo_intents_of_the_product_of_the_scales(table, min_support):
    assume(min_support <= table.height)
    oracle, context = Oracle(table), Context.from_table(table)
    expected = [(oracle.worded(p), len(rows)) for p, rows in pseudo_intents(oracle).items() if len(rows) >= min_support]
    rules = rule_bases(context, min_support)
    found = [(rule.premise, rule.support) for rule in rules]
    assert len(found) == len(expected)
    assert all(rule in found for rule in expected)
    words = context.vocabulary
    for rule in rules:
        both = words.bits(words.asking_for(rule.premise) + words.asking_for(rule.conclusion))
        assert words.intent(both) == oracle.intents[having(context, rule.premise)]
        assert rule.confidence == 1
        assert rule.exceptions == ()


@given(
    st.sampled_from([(30, 10, 0.5), (200, 10, 0.85), (300, 11, 0.1), (8, 11, 0.6)]),
    st.integers(0, 99),
    st.integers(0, 3),
)
@settings(max_examples=25)
def test_larger_binary_bases_follow_the_definition(shape, seed, min_support):
    matrix = random_matrix(*shape, seed)
    rows, expected = matrix @ (1 << np.arange(shape[1])), {}
    for bits in range(1 << shape[1]):
        objects = rows[rows & bits == bits]
        closure = int(np.bitwise_and.reduce(objects, initial=(1 << shape[1]) - 1))
        respects = all(c & bits == c for p, c in expected.items() if p & bits == p)
        if closure != bits and len(objects) >= min_support and respects:
            expected[bits] = closure
    rules = rule_bases(Context.from_array(matrix), min_support)
    masks = [[sum(1 << int(bit) for bit in side) for side in (r.premise_bits, r.conclusion_bits)] for r in rules]
    assert sorted((premise, premise | added) for premise, added in masks) == sorted(expected.items())


@given(tables(), st.integers(0, 2), st.sampled_from([0, 0.5, 0.8]))
def test_association_rules_are_the_covers_that_keep_enough(table, min_support, confidence):
    assume(min_support <= table.height)
    oracle, context = Oracle(table), Context.from_table(table)
    expected = {(a, b) for a, b in oracle.covers(max(min_support, 1)) if len(b) / len(a) >= confidence}
    rules = rule_bases(context, min_support, confidence)
    found = []
    for rule, record in zip(rules, rules.records(), strict=True):
        upper, lower = having(context, rule.premise), having(context, rule.premise, rule.conclusion)
        assert rule.support == len(lower)
        assert set(rule.exception_rows) == upper - lower
        if lower:
            lift = len(lower) / len(upper) * table.height / len(having(context, rule.conclusion))
            assert (rule.lift, record["lift"]) == pytest.approx((lift, lift))
        if rule.confidence < 1:
            assert rule.premise == oracle.intents[upper]
            assert rule.confidence == len(lower) / len(upper)
            found.append((upper, lower))
    assert len(found) == len(expected)
    assert set(found) == expected


def test_what_the_scales_imply_is_not_listed():
    columns = (
        Column.from_cells(0, "size", "1233", Ordinal((1, 2, 3))),
        Column.from_cells(1, "colour", ["red", "red", "red", "blue"], Nominal()),
    )
    context = Context.from_table(Table(np.arange(4, dtype=np.int32), columns))
    assert list(map(str, rule_bases(context, 0))) == ["colour = blue ⇒ size ≥ 3"]


def test_a_rule_of_support_0_concludes_the_bottom():
    context = Context.from_array(np.eye(3, dtype=bool))
    rule = rule_bases(context, 0)[0]
    assert (rule.conclusion, rule.conclusion_text, rule.lift) == (context.bottom.intent, "never together", None)


def test_with_no_support_given_the_job_is_kept_small():
    dense = rule_bases(Context.from_array(random_matrix(200, 60, 0.5)))
    assert dense.min_support > 1
    assert f"minimum support of {dense.min_support}" in dense.remark
    assert rule_bases(Context.from_array(np.eye(400, dtype=bool))).min_support == 1
    assert rule_bases(Context.from_array(np.eye(4, dtype=bool))).min_support == 0


def test_a_support_from_a_sample_that_misses_the_exceptions_still_keeps_the_job_small():
    matrix = np.ones((70_000, 26), bool)
    matrix[:20, :20], matrix[:, 20:] = ~np.eye(20, dtype=bool), random_matrix(70_000, 6, 0.5)
    context = Context.from_array(matrix)
    assert estimate(context, rule_bases(context).min_support).concepts <= 20_000


def test_tall_tables_with_rare_columns_and_repeated_rows_give_true_implications():
    random = np.random.default_rng(0)
    matrix = random.random((3000, 16)) < np.repeat([0.002, 0.5], [6, 10])
    matrix[:5, :6] |= random.random((5, 6)) < 0.7
    matrix = matrix.repeat(random.geometric(0.3, len(matrix)), axis=0)
    rules = rule_bases(Context.from_array(matrix), 1)
    assert len(rules) > 20
    for rule in rules:
        objects = matrix[matrix[:, rule.premise_bits].all(axis=1)]
        assert rule.support == len(objects)
        assert sorted([*rule.premise_bits, *rule.added_bits]) == objects.all(axis=0).nonzero()[0].tolist()


def test_limits_are_refused_with_a_remedy(monkeypatch):
    with pytest.raises(LimitError, match="Raise it to"):
        rule_bases(Context.from_array(~np.eye(26, dtype=bool)), 0)
    monkeypatch.setattr(bases, "MAX_RULES", 100)
    with pytest.raises(LimitError, match="Raise it to 1"):
        rule_bases(Context.from_array(np.eye(40, dtype=bool)), 0)
    with pytest.raises(LimitError, match="rules"):
        rule_bases(Context.from_array(~np.eye(8, dtype=bool)), 1, 0.5)


@given(tables(max_columns=4), st.integers(1, 4))
def test_the_early_refusal_never_overstates(table, limit):
    context = Context.from_table(table)
    never = sum(rule.support == 0 for rule in rule_bases(context, 0))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bases, "MAX_RULES", limit)
        assert bases._surely_never_together(context) <= max(never, 1)


def test_a_wide_sparse_table_is_refused_before_the_search(monkeypatch):
    monkeypatch.setattr(bases, "BasisSearch", None)
    with pytest.raises(LimitError, match="never together"):
        rule_bases(Context.from_array(np.eye(2500, dtype=bool)), 0)


def test_an_exception_from_the_report_cancels():
    def report(done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rule_bases(Context.from_array(~np.eye(20, dtype=bool)), 0, report=report)


@pytest.mark.parametrize("text", ["1.5", "190", "-0.1", "nan", "most", "101%", ""])
def test_a_confidence_is_a_share(text):
    with pytest.raises(InputError, match="from 0 to 1"):
        read_confidence(text)
