from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import inf, log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goscl_gui.analysis import stability
from goscl_gui.analysis.stability import Stabilities, measure_all, most_stable, stability_of
from goscl_gui.building.build import build_lattice
from goscl_gui.building.options import BuildOptions
from goscl_gui.kernels.analysis.stability_by_edges import bound_by_edges
from goscl_gui.model.context import Context
from tests.oracle import Oracle, extent_of, random_matrix, tables


def build(context, min_support=0, edges=True):
    return build_lattice(context, BuildOptions(min_support=min_support, edges=edges, workers=1))


def index(generating, size):
    rest = 2**size - generating
    return size - log2(rest) if rest else inf


def by_counting(context):
    """Every subset of an extent generates it or a smaller one. Counted in whole numbers."""
    generating = {}
    for extent in sorted(map(extent_of, build(context)), key=len):
        generating[extent] = 2 ** len(extent) - sum(n for other, n in generating.items() if other < extent)
    return {extent: index(n, len(extent)) for extent, n in generating.items()}


def assert_bounded(found, truth):
    assert (found.low <= truth + 1e-9).all()
    assert (truth <= found.high + 1e-9).all()


@given(tables(max_rows=6))
def test_stability_is_the_share_of_subsets_with_the_same_intent(table):
    oracle = Oracle(table)
    subsets = (part for size in range(table.height + 1) for part in combinations(oracle.rows, size))
    generating = Counter(oracle.objects(oracle.description(part)) for part in subsets)
    for concept in build(Context.from_table(table)):
        found = stability_of(concept)
        assert found.exact
        assert found.sigma[0] == pytest.approx(Fraction(generating[extent_of(concept)], 2**concept.support))


@given(
    st.sampled_from([(12, 9, 0.6), (40, 8, 0.7), (200, 7, 0.9), (150, 25, 0.08), (9, 60, 0.5)]),
    st.integers(0, 99),
    st.sampled_from([0, 1, 2, 5]),
    st.booleans(),
    st.integers(1, 30),
)
def test_bounds_hold_and_the_ranking_is_that_of_the_exact_values(shape, seed, min_support, edges, count):
    context = Context.from_array(random_matrix(*shape, seed))
    lattice, exact = build(context, min_support, edges), by_counting(context)
    truth = np.array([exact[extent_of(concept)] for concept in lattice])
    for effort in (None, 0, 200):
        found = Stabilities(lattice)
        if effort is not None:
            found.narrow(np.arange(len(lattice), dtype=np.int32), effort)
        assert_bounded(found, truth)
    assert measure_all(lattice).low == pytest.approx(truth, abs=1e-9)
    in_order = [*np.sort(truth[lattice.supports > 0])[::-1], *truth[lattice.supports == 0]]
    assert truth[most_stable(lattice, count)] == pytest.approx(in_order[:count], abs=2e-9)


def test_a_bottom_ranks_first_only_if_it_has_objects():
    for rows, place in (([[1, 0], [0, 1]], -1), ([[1, 0], [0, 1], [1, 1]], 0)):
        lattice = build(Context.from_array(rows))
        ranked = measure_all(lattice).ranked(np.arange(len(lattice)))
        assert lattice[ranked[place]] == lattice[most_stable(lattice, 9)[place]] == lattice.context.bottom
        assert lattice[most_stable(lattice, 1)[0]].support > 0


@pytest.mark.parametrize("min_support", [0, 4])
def test_a_large_lattice_has_bounds_for_all_and_values_for_the_best(monkeypatch, min_support):
    monkeypatch.setattr(stability, "ALL_EXACT", 10)
    monkeypatch.setattr(stability, "RANKED_EXACTLY", 20)
    context = Context.from_array(random_matrix(60, 12, 0.5))
    lattice, exact = build(context, min_support), by_counting(context)
    truth, found = np.array([exact[extent_of(concept)] for concept in lattice]), measure_all(lattice)
    assert_bounded(found, truth)
    assert np.sort(found.low)[-20:] == pytest.approx(np.sort(truth)[-20:])
    assert any(" to " in found[place].describe() for place in range(len(found)))


def test_an_index_survives_where_sigma_rounds_to_one():
    matrix = np.zeros((5000, 2), bool)
    matrix[:2000, 0] = matrix[3000:, 1] = True
    assert stability_of(Context.from_array(matrix).top) == pytest.approx((2999, 2999))


def test_thousands_of_covers_are_bounded():
    size = 3000
    found = stability_of(Context.from_array(np.eye(size, dtype=bool)).top)
    assert found.low - 1e-9 <= size - log2(size + 1) <= found.high + 1e-9
    assert found.high - found.low < 4


def test_repeated_edges_of_a_damaged_project_stay_within_bounds():
    low, high = bound_by_edges(np.tile(np.int32([0, 1]), (1_000_000, 1)), np.int32([2, 1]), 0, 1)
    assert (low[0], high[0]) == (1, 1)
