"""The estimate keeps to a budget of work, and says so where that does not reach."""

import json

import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.building import lattice_size
from goscl_gui.building.forecast import forecast_fast
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.progress import Progress
from goscl_gui.kernels.context.reduced_table import reduce_table
from goscl_gui.kernels.search import estimate, tree_sample
from goscl_gui.kernels.search.close_by_one import Searcher
from goscl_gui.kernels.search.estimate import Estimate, estimate_size
from tests.oracle import random_matrix

SHAPES = {
    "wide": lambda: random_matrix(18, 3000, 0.5),
    "tall": lambda: random_matrix(40_000, 18, 0.4),
    "staircase": lambda: np.tri(1200, dtype=bool),
    "contranominal": lambda: ~np.eye(19, dtype=bool),
}


@pytest.fixture
def searchers(monkeypatch):
    """Each searcher that an estimate makes, with the cycles that it was allowed."""
    made = []

    def noted(table, cycles=10**15):
        made.append((Searcher(table, cycles), cycles))
        return made[-1][0]

    monkeypatch.setattr(estimate, "Searcher", noted)
    return made


def spent(searchers):
    return sum(cycles - searcher.cycles_left for searcher, cycles in searchers)


@pytest.mark.parametrize("shape", SHAPES)
def test_on_any_budget_an_estimate_is_close_or_else_a_lower_bound(shape, searchers):
    context = goscl.Context.from_array(SHAPES[shape]())
    table, truth = reduce_table(context.incidence, 0), len(goscl.build(context, edges=False))
    sizes = []
    for budget in (10**4, 10**6, 2 * 10**7, 10**8, estimate.BUDGET):
        searchers.clear()
        sizes.append(size := estimate_size(table, budget=budget))
        # Drawing the last level's sample is paid for afterwards.
        assert spent(searchers) <= 1.5 * budget + 10**6
        assert 1 <= size.concepts <= truth if size.more_than else truth / 2 < size.concepts < 2 * truth
    assert (sizes[0].more_than, sizes[-1].more_than) == (True, False)


def test_the_estimate_of_a_table_of_genes_stops_at_its_budget(searchers):
    size = goscl.estimate(goscl.Context.from_array(random_matrix(200, 16_000, 0.5)))
    assert spent(searchers) <= 1.5 * estimate.BUDGET
    assert (size.more_than, size.exact, size > 1e12, str(size)[:10]) == (True, False, True, "more than ")


def test_finishing_branches_one_by_one_estimates_as_well(monkeypatch):
    monkeypatch.setattr(tree_sample, "_COSTLY_WAY", 10**5)
    context = goscl.Context.from_array(random_matrix(3000, 24, 0.35))
    assert 0.8 < goscl.estimate(context) / len(goscl.build(context, edges=False)) < 1.25


def test_an_iceberg_of_too_many_objects_is_estimated_from_a_sample_of_them(searchers):
    context = goscl.Context.from_array(random_matrix(200_000, 20, 0.4))
    size = estimate_size(reduce_table(context.incidence, 3500), budget=5 * 10**7)
    assert max(len(searcher._table.weights) for searcher, _ in searchers) < 50_000
    assert (size.exact, size.more_than) == (False, False)
    assert 0.8 < size.concepts / len(goscl.build(context, min_support=3500, edges=False)) < 1.25


def test_a_count_past_telling_is_more_than_in_python_and_in_a_refusal():
    context = goscl.Context.from_array(~np.eye(200, dtype=bool))
    size = goscl.estimate(context)
    assert (float(size), json.dumps(size), f"{size}") == (1e30, "1e+30", "more than 1.0 × 10^30")
    with pytest.raises(goscl.LimitError, match=r"has more than 1.0 × 10\^30 concepts; it would need more than"):
        goscl.build(context, "merge")
    small = goscl.estimate(goscl.load("sample:panels"))
    assert (str(small), small.exact, small.more_than) == ("11.0", True, False)


def test_a_lower_bound_is_never_cheap_and_promises_nothing():
    foreseen = forecast_fast(Estimate(2987, 0, 0, exact=False, more_than=True), BuildOptions())
    assert (foreseen.is_cheap, foreseen.sentence()) == (False, "more than 2,900 concepts, at least 1 s and 180 kB")
    state = Progress("Building", 5, 2987, 0.1, 2, None, (), total_is_lower_bound=True)
    assert state.sentence() == "Building: 5 of more than 2,900 concepts"


def test_choosing_a_support_does_not_count_costly_concepts_that_are_surely_too_many(searchers):
    assert lattice_size.least_support(goscl.Context.from_array(~np.eye(400, dtype=bool)), 5000) == 399
    # Counting twice 5,000 concepts at each of some ten supports would take 10^10 cycles.
    assert spent(searchers) < 10**9
