"""Kernels do a bounded amount of work between two checkpoints. Nothing here looks at a clock."""

from threading import Event

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.building.workers.backends import Threads
from goscl_gui.cancellation import cancelled_by, checkpoint
from goscl_gui.kernels.context import loa, maximal_rows
from goscl_gui.kernels.context.equal_rows import first_equals
from goscl_gui.kernels.context.extents import new_bits
from goscl_gui.kernels.context.order import transitive_reduction
from goscl_gui.kernels.context.reduced_table import reduce_table
from goscl_gui.kernels.jit import allowance
from goscl_gui.kernels.jit.allowance import CYCLES, HALTED, HaltedError, interruptibly, new_allowance, spans
from goscl_gui.kernels.merge import bare_intents
from goscl_gui.kernels.search import close_by_one
from goscl_gui.kernels.search.close_by_one import Searcher, Stretch
from goscl_gui.kernels.search.frame_layout import CHILDREN, DEGREE
from tests.kernels.cramped_search import TABLES, reduced
from tests.kernels.sentinels import sentinels
from tests.oracle import random_matrix


@given(st.lists(st.integers(0, 12), max_size=30))
def test_spans_have_every_row_once_and_few_entries_unless_they_are_one_row(monkeypatch, lengths):
    monkeypatch.setattr(allowance, "ENTRIES_AT_A_TIME", 8)
    runs = list(spans(np.cumsum([0, *lengths])))
    assert [g for first, end in runs for g in range(first, end)] == list(range(len(lengths)))
    assert all(end - first == 1 or sum(lengths[first:end]) <= 8 for first, end in runs)


STAIRS = np.tri(100, dtype=np.int8)
PASSES = {
    "encoding levels": lambda table: goscl.Context.from_array(2 * STAIRS).incidence.bits,
    "transposing": lambda table: table.columns.bitmaps,
    "taking rows": lambda table: table.take(np.arange(100)[::-1]).bits,
    "merging equal rows": lambda table: reduce_table(table, 0).columns,
    "finding equal rows": first_equals,
    "ordering intents": transitive_reduction,
    "finding new bits": lambda table: new_bits(table, np.array([[g, g + 1] for g in range(99)], np.int32)).bits,
}


@pytest.mark.parametrize("name", PASSES)
def test_a_pass_over_a_table_has_a_checkpoint_for_each_span_and_the_same_result(name, monkeypatch):
    expected = PASSES[name](goscl.Context.from_array(STAIRS).incidence)
    table, checks = goscl.Context.from_array(STAIRS).incidence, []
    monkeypatch.setattr(allowance, "ENTRIES_AT_A_TIME", 200)
    with cancelled_by(lambda: checks.append(1)), sentinels():
        assert np.array_equal(PASSES[name](table), expected)
    assert len(checks) >= STAIRS.sum() / 200


def test_long_work_is_halted_once_its_job_is_cancelled():
    allowed, has_begun = new_allowance(), Event()

    def work_until_halted():
        has_begun.set()
        while not allowed[HALTED]:
            pass

    def cancel_once_begun():
        if has_begun.is_set():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), cancelled_by(cancel_once_begun):
        interruptibly(work_until_halted, allowed, worst_cycles=1e12)


def test_closing_the_threads_cancels_the_task_that_runs():
    class Endless:
        has_begun = Event()

        def run(self, task):
            self.has_begun.set()
            while True:
                checkpoint()

    with Threads(1) as threads:
        threads.share(Endless(), checkpoint)
        future = threads.submit(None)
        Endless.has_begun.wait()
    assert future.exception() is not None


@pytest.mark.parametrize("shape", [(40, 2000), (300, 2000)], ids=["one word", "many words"])
def test_a_node_of_a_wide_table_stops_comparing_columns_when_its_allowance_ends(shape):
    table = reduced(random_matrix(*shape, 0.5))
    top = Searcher(table).probe(np.empty((1, 0), np.int64))
    for share, unfinished in ((0.01, CHILDREN), (0.7, DEGREE)):
        searcher = Searcher(table, int(share * top.work[0]))
        with pytest.raises(HaltedError):
            searcher.walk(Stretch(), 10**9, covers=True, pieces=1)
        assert searcher._stack.arena[unfinished] < 0.9 * top.degrees[0]


@pytest.mark.parametrize("name", TABLES)
def test_a_search_never_spends_more_than_it_is_allowed_nor_leaves_its_memory(name):
    table = reduced(TABLES[name]())
    needed = Searcher(table).walk(Stretch(), 10**12, covers=True, pieces=1)[1]
    for cycles in (0, needed // 50, needed // 2, needed - 1):
        searcher = Searcher(table, cycles)
        with sentinels(), pytest.raises(HaltedError):
            searcher.walk(Stretch(), 10**12, covers=True, pieces=1)
        assert searcher.cycles_left >= 0


def halted(cycles=0):
    words = new_allowance()
    words[HALTED] = 1
    return words


@pytest.mark.parametrize("few_steps", [-(10**9), 10**9], ids=["by columns", "by rows"])
def test_halted_kernels_do_no_more_work(monkeypatch, few_steps):
    context = goscl.Context.from_array(np.tri(50, dtype=bool))
    table, rows = reduced(np.tri(50, dtype=bool)), np.arange(50, dtype=np.int32)
    counted = loa.count_bits(context.incidence, rows)
    loa.get_ready_to_browse()
    monkeypatch.setattr(loa, "_FEW_STEPS", few_steps)
    for module in (loa, maximal_rows, close_by_one, bare_intents):
        monkeypatch.setattr(module, "new_allowance", halted)
    monkeypatch.setattr(loa, "count_bits", lambda *given: counted)
    monkeypatch.setattr(loa, "_counted_by_columns", lambda *given: (np.array([(1 << 50) - 1]), counted[1], rows))
    with sentinels():
        assert len(context.successors(context.top)) == 0
        assert len(context.predecessors(context.bottom)) == 49
        assert bare_intents.Placer(table, 50).place(context.incidence, True, 10**9)[1] == 0
        searcher = Searcher(table)
        with pytest.raises(HaltedError):
            searcher.walk(Stretch(), 10**9, covers=True, pieces=1)
    assert searcher._stack.scratch.allowance[CYCLES] == halted()[CYCLES]
    assert not searcher._stack.scratch.tallies.any()
