from time import sleep

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.building.build import build_lattice, count_lattice
from goscl_gui.building.methods import intents, merge
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.progress import MergeTree, Reporter
from goscl_gui.building.workers.backends import Threads
from goscl_gui.kernels.context.reduced_table import reduce_table
from goscl_gui.kernels.jit.allowance import HALTED, HaltedError
from tests.building.test_fast import SHAPES, named_edges
from tests.oracle import Oracle, extent_of, random_matrix, tables


def assert_same(lattice, expected):
    for part in ("depths", "generators", "supports", "edges"):
        assert np.array_equal(getattr(lattice, part), getattr(expected, part)), part


@given(tables(), st.integers(0, 3), st.sampled_from([None, 1, 2, 3, 1000]), st.sampled_from(["merge", "incremental"]))
def test_both_methods_give_the_concepts_and_covers_of_the_definition(table, min_support, levels, method):
    min_support, oracle, context = min(min_support, table.height), Oracle(table), goscl.Context.from_table(table)
    lattice = goscl.build(context, method, levels, min_support=min_support)
    expected = {extent: intent for extent, intent in oracle.intents.items() if len(extent) >= min_support}
    assert {extent_of(concept): concept.intent for concept in lattice} == expected
    assert set(named_edges(lattice)) == oracle.covers(min_support)
    assert_same(lattice, goscl.build(context, min_support=min_support))


@pytest.mark.parametrize("shape", SHAPES)
def test_both_methods_give_the_very_lattice_of_the_search(shape):
    context = goscl.Context.from_array(SHAPES[shape]())
    assert_same(goscl.build(context, "incremental"), goscl.build(context))
    assert_same(goscl.build(context, "merge", workers=3), goscl.build(context))
    assert_same(goscl.build(context, "merge", 2, min_support=3), goscl.build(context, min_support=3))
    assert_same(goscl.build(context, "merge", edges=False), goscl.build(context, edges=False))


def as_printed(rows, greatest, levels):
    """Return the intents and the number of meets, by Algorithms 1 to 3 on tuples of values."""
    if levels == 0:
        found, meets = {greatest}, 0
        for row in rows:
            meets += len(found)
            found |= {tuple(map(min, row, f)) for f in found}
        return found, meets
    halves = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    (left, left_meets), (right, right_meets) = (as_printed(half, greatest, levels - 1) for half in halves)
    met = [tuple(map(min, f, g)) for f in left for g in right - left]
    return left | set(met), left_meets + right_meets + len(met)


@pytest.mark.parametrize("task_cycles", [3000, 50_000_000])
@pytest.mark.parametrize("levels", [0, 1, 3, 6])
def test_the_meets_are_those_of_the_paper_however_the_work_is_split(levels, task_cycles, monkeypatch):
    monkeypatch.setattr(Threads, "task_cycles", task_cycles)
    matrix = np.random.default_rng(levels).integers(0, 4, (64, 4))
    matrix[5] = 3
    context = goscl.Context.from_array(matrix)
    found, meets = as_printed(list(map(tuple, matrix.tolist())), (3,) * 4, levels)
    lattice = goscl.build(context, "merge" if levels else "incremental", levels, workers=3)
    assert (len(lattice), lattice.meets) == (len(found), meets)
    assert_same(lattice, goscl.build(context))


@pytest.mark.parametrize("method", ["incremental", "merge"])
def test_sets_outgrow_the_room_of_a_task(method):
    context = goscl.Context.from_array(~np.eye(18, dtype=bool))
    assert_same(goscl.build(context, method, 1, edges=False), goscl.build(context, edges=False))


def test_a_clash_of_names_is_met_with_new_keys(monkeypatch):
    def unlucky(incidence, min_support, seed):
        table = reduce_table(incidence, min_support, seed)
        return table._replace(keys=np.ones_like(table.keys)) if seed == 0 else table

    monkeypatch.setattr(intents, "reduce_table", unlucky)
    assert count_lattice(goscl.Context.from_array(~np.eye(5, dtype=bool)), BuildOptions("merge", 2)) == (32, 80)


@pytest.mark.parametrize("method", ["incremental", "merge"])
def test_memory_is_judged_by_the_whole_lattice(method):
    context = goscl.Context.from_array(~np.eye(60, dtype=bool))
    with pytest.raises(goscl.LimitError, match=f"{method} method holds all.*--method fast an iceberg"):
        goscl.build(context, method, min_support=59, memory="20MB")


def test_long_intents_count_against_the_memory():
    context = goscl.Context.from_array(~np.eye(10, dtype=bool).repeat(100, axis=1))
    assert len(goscl.build(context, memory="2MB")) == 1024
    with pytest.raises(goscl.LimitError, match="With --method fast it would fit"):
        goscl.build(context, "incremental", memory="2MB")


@pytest.fixture
def reports_at_every_step(monkeypatch):
    monkeypatch.setattr(Reporter, "due", True)
    monkeypatch.setattr(Threads, "task_cycles", 100_000)
    return goscl.Context.from_array(random_matrix(200, 12, 0.4))


def test_the_tree_fills_from_the_parts_to_the_root(reports_at_every_step):
    states = []
    lattice = build_lattice(reports_at_every_step, BuildOptions("merge", workers=2), states.append)
    first, last = states[1].tree, states[-1].tree
    assert first.levels == 3 and first.states[1] == MergeTree.WAITING
    assert (last.states[1:] == MergeTree.DONE).all() and last.intents[1] == len(lattice)
    assert any(len(state.activities) == 2 and all("parts 1–8" in text for text in state.activities) for state in states)
    assert [state.fraction for state in states] == sorted(state.fraction for state in states)


@pytest.mark.parametrize("stage", ["Merging", "Finding extents", "Linking"])
def test_every_stage_can_be_cancelled(stage, reports_at_every_step):
    def monitor(state):
        if state.stage == stage:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_lattice(reports_at_every_step, BuildOptions("merge"), monitor)


def test_large_sets_are_united_on_another_thread_with_the_same_result(monkeypatch):
    monkeypatch.setattr(merge, "_CYCLES_TO_UNITE", 10**9)
    context = goscl.Context.from_array(~np.eye(12, dtype=bool))
    assert (goscl.build(context, "merge", merge_levels=2, workers=2).edges == goscl.build(context).edges).all()


@pytest.mark.parametrize("method", ["incremental", "merge"])
def test_cancelling_ends_the_task_that_runs(monkeypatch, method):
    ends, run = [], merge._Meeting.run

    def late(job, task):
        while not job.allowance[HALTED]:
            sleep(0.001)
        with pytest.raises(HaltedError):
            run(job, task)
        ends.append(task)

    monkeypatch.setattr(merge._Meeting, "run", late)
    with pytest.raises(ZeroDivisionError):
        goscl.build(goscl.load("sample:panels"), method, workers=1, progress=lambda done, total: 1 / 0)
    assert len(ends) == 1
