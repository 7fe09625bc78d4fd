from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.building import progress
from goscl_gui.building.build import build_lattice, count_lattice
from goscl_gui.building.lattice_size import least_support
from goscl_gui.building.methods import fast, search_tasks
from goscl_gui.building.options import BuildOptions
from goscl_gui.kernels.context.reduced_table import reduce_table
from tests.oracle import Oracle, extent_of, random_matrix, tables


def named_edges(lattice):
    extents = [extent_of(concept) for concept in lattice]
    return [(extents[upper], extents[lower]) for upper, lower in lattice.edges]


@given(tables(), st.integers(0, 3))
def test_concepts_and_covers_are_those_of_the_definition(table, min_support):
    min_support, oracle = min(min_support, table.height), Oracle(table)
    lattice = goscl.build(goscl.Context.from_table(table), min_support=min_support)
    expected = {extent: intent for extent, intent in oracle.intents.items() if len(extent) >= min_support}
    assert {extent_of(concept): concept.intent for concept in lattice} == expected
    assert len(lattice) == len(expected)
    assert set(named_edges(lattice)) == oracle.covers(min_support)
    assert len(lattice.edges) == len(oracle.covers(min_support))
    assert lattice.supports.tolist() == [len(concept.extent) for concept in lattice]
    assert [lattice.index(concept) for concept in lattice] == list(range(len(lattice)))
    assert [record["extent"] for record in lattice.records()] == [concept.extent for concept in lattice]
    assert lattice[0] == lattice.context.top


def bordat(matrix, min_support):
    """Walk the lattice by Bordat's rule: the lower covers are the maximal extents with one more attribute."""
    columns = {int.from_bytes(np.packbits(column, bitorder="little"), "little") for column in matrix.T}
    waiting = [(1 << len(matrix)) - 1]
    extents, covers = set(waiting), set()
    while waiting:
        extent = waiting.pop()
        parts = {part for c in columns if (part := extent & c) != extent and part.bit_count() >= min_support}
        for part in parts:
            if not any(part != other and part & other == part for other in parts):
                covers.add((extent, part))
                waiting += [part] * (part not in extents)
                extents.add(part)
    return extents, covers


def skewed(height, width, seed):
    return np.random.default_rng(seed).random((height, width)) < 0.7 / np.arange(1, width + 1)


SHAPES = {
    "many words, heavy rows": lambda: random_matrix(3000, 9, 0.5),
    "many words, nested columns": lambda: (
        np.random.default_rng(1).random((900, 4)).repeat(5, 1) > np.tile(np.arange(1, 6) / 6, 4)
    ),
    "exactly two words": lambda: (np.arange(128)[:, None] >> np.arange(7) & 1).astype(bool),
    "sparse": lambda: random_matrix(400, 500, 0.005),
    "sparse below the top": lambda: np.hstack([random_matrix(500, 2, 0.5), random_matrix(500, 700, 0.002, 1)]),
    "skewed, equal columns": lambda: skewed(700, 150, 2).repeat(2, axis=1),
    "equal columns, too few to be merged": lambda: np.tile(skewed(330, 34, 3) | random_matrix(330, 34, 0.04), 2),
    "wide": lambda: random_matrix(11, 400, 0.3),
}


@pytest.mark.parametrize("min_support", [0, 2, 25])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_kind_of_node_agrees_with_bordats_rule(shape, min_support):
    matrix = SHAPES[shape]()
    min_support = min(min_support, len(matrix) // 2)
    context = goscl.Context.from_array(matrix)
    lattice = goscl.build(context, min_support=min_support)
    extents, covers = bordat(matrix, min_support)
    found = [sum(1 << g for g in concept.rows.tolist()) for concept in lattice]
    assert sorted(found) == sorted(extents)
    assert sorted((found[upper], found[lower]) for upper, lower in lattice.edges) == sorted(covers)
    assert lattice.supports.tolist() == [extent.bit_count() for extent in found]
    assert np.array_equal(goscl.build(context, min_support=min_support, edges=False).supports, lattice.supports)
    for i in range(0, len(lattice), 1 + len(lattice) // 10) if min_support == 0 else ():
        uppers, lowers = lattice.edges.T
        assert set(context.successors(lattice[i])) == set(lattice.take(lowers[uppers == i]))
        assert set(context.predecessors(lattice[i])) == set(lattice.take(uppers[lowers == i]))


@pytest.mark.parametrize("shape", SHAPES)
def test_the_order_does_not_depend_on_how_the_search_is_split(shape, monkeypatch):
    context = goscl.Context.from_array(SHAPES[shape]())
    whole = goscl.build(context, workers=1)
    monkeypatch.setattr(search_tasks, "_FIRST_TASK_CYCLES", 500)
    split = goscl.build(context, workers=7)
    assert np.array_equal(split.generators, whole.generators)
    assert np.array_equal(split.edges, whole.edges)
    assert count_lattice(context, BuildOptions()) == (len(whole), len(whole.edges))


def test_a_clash_of_hashes_is_met_with_new_keys(monkeypatch):
    def unlucky(incidence, min_support, seed):
        table = reduce_table(incidence, min_support, seed)
        return table._replace(keys=np.ones_like(table.keys)) if seed == 0 else table

    monkeypatch.setattr(fast, "reduce_table", unlucky)
    lattice = goscl.build(goscl.Context.from_array(~np.eye(5, dtype=bool)))
    assert (len(lattice), len(lattice.edges)) == (32, 80)
    assert (-np.diff(lattice.supports[lattice.edges]) == 1).all()


@pytest.mark.parametrize("size", [22, 60])
def test_the_estimate_of_a_boolean_lattice_is_close(size):
    assert 1 / 1.5 < goscl.estimate(goscl.Context.from_array(~np.eye(size, dtype=bool))) / 2**size < 1.5


@pytest.mark.parametrize("shape", [(200, 32, 0.45), (5000, 300, 0.03)])
def test_the_estimate_of_a_random_table_is_close(shape):
    context = goscl.Context.from_array(random_matrix(*shape))
    assert 0.8 < goscl.estimate(context) / len(goscl.build(context, edges=False)) < 1.25


@given(tables())
def test_the_estimate_of_a_small_lattice_is_exact(table):
    assert goscl.estimate(goscl.Context.from_table(table)) == len(Oracle(table).intents)


def test_a_lattice_past_the_memory_limit_is_refused_with_an_iceberg_that_fits():
    context = goscl.Context.from_array(~np.eye(60, dtype=bool))
    with pytest.raises(goscl.LimitError, match=r"10\^18 concepts.*--min-support.*--count-only.*no build") as refusal:
        goscl.build(context, memory="20MB")
    assert len(goscl.build(context, memory="20MB", min_support=refusal.value.min_support)) == 1 + 60 + 1770 + 34220


def test_progress_never_runs_backwards_and_an_exception_cancels():
    states = []

    def monitor(state):
        states.append(state)
        if len({state.done for state in states}) == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        count_lattice(goscl.Context.from_array(~np.eye(40, dtype=bool)), BuildOptions(), monitor)
    assert all(a.done <= b.done and a.fraction <= b.fraction for a, b in pairwise(states))
    assert states[0].done < states[-1].done < states[-1].total
    assert states[-1].fraction < 1


def test_a_finished_build_reports_its_true_size():
    states = []
    build_lattice(goscl.Context.from_array(np.eye(3, dtype=bool)), BuildOptions(), states.append)
    assert (states[-1].done, states[-1].total, states[-1].fraction) == (5, 5, 1)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_kind_of_node_lists_its_covers_in_the_order_of_the_other_methods(shape):
    context = goscl.Context.from_array(SHAPES[shape]())
    assert np.array_equal(goscl.build(context).edges, goscl.build(context, "incremental").edges)


@given(tables(), st.integers(1, 12))
def test_the_least_support_of_a_small_iceberg_is_exact(table, enough):
    supports = [len(extent) for extent in Oracle(table).intents]
    fitting = (support for support in range(table.height + 1) if sum(s >= support for s in supports) <= enough)
    assert least_support(goscl.Context.from_table(table), enough) == next(fitting)


@pytest.mark.parametrize("shape", [(200, 28, 0.45), (70_000, 9, 0.5)])
@pytest.mark.parametrize("enough", [40, 400, 5000])
def test_the_least_support_is_exact_where_the_search_is_cut_short_or_rows_repeat(shape, enough):
    context = goscl.Context.from_array(random_matrix(*shape))
    supports = np.sort(goscl.build(context, edges=False).supports)
    assert least_support(context, enough) == (supports[-enough - 1] + 1 if len(supports) > enough else 0)


def test_a_build_can_be_cancelled_while_its_size_is_estimated(monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr(progress, "_SECONDS_OF_SILENCE", 0)
    stages = []

    def monitor(state):
        stages.append(state.stage)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_lattice(goscl.Context.from_array(1 - np.eye(24)), BuildOptions(), monitor)
    assert stages == ["Estimating the size"]
