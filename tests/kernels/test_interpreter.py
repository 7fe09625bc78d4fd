"""Kernels that run as Python: the same results as their machine code, and when each way is taken."""

import ast
import copy
import gc
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.api import rehearsal
from goscl_gui.kernels.context import loa
from goscl_gui.kernels.jit import first_calls
from goscl_gui.kernels.jit.claims import Claims
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.first_calls import MODE, Kernel
from goscl_gui.kernels.jit.interpreter import _parsed, interpret
from goscl_gui.kernels.jit.intrinsics import ahead, mix, pointer, popcount, shift_down
from goscl_gui.kernels.jit.machine_code import signature_of
from goscl_gui.kernels.jit.outlook import on_compiling, outlook
from goscl_gui.kernels.search import close_by_one
from goscl_gui.kernels.search.close_by_one import Searcher
from tests.kernels.cramped_search import checksums, reduced
from tests.oracle import random_matrix

NOT_INTERPRETED = {"annealer", "raster"}
"""These modules reckon in float32."""


def contents(value):
    if isinstance(value, tuple):
        return [contents(item) for item in value]
    return value.tobytes() if isinstance(value, np.ndarray) else value


def test_every_kernel_of_the_rehearsal_does_the_same_when_interpreted():
    compiled_call = Kernel.__call__
    calls = {}
    refused = set()

    def both_ways(kernel, *arguments):
        calls[kernel] = calls.get(kernel, 0) + 1
        # The search leaves other rubbish in its arena on each processor, and has a test of its own.
        if calls[kernel] > 5 or kernel.__module__ == close_by_one.__name__:
            return compiled_call(kernel, *arguments)
        twins = copy.deepcopy(arguments)
        result = compiled_call(kernel, *arguments)
        try:
            assert interpret(kernel.py_func, twins) == result, kernel
            assert contents(twins) == contents(arguments), kernel
        except NotImplementedError:
            refused.add(kernel.__module__.rpartition(".")[2])
        return result

    with patch.object(Kernel, "__call__", both_ways):
        for part in rehearsal.PARTS.values():
            part()
    assert len(calls) > 50
    assert refused == NOT_INTERPRETED


SMALL_TABLES = {
    "one word, few columns": lambda: ~np.eye(5, dtype=bool),
    "one word, many columns": lambda: random_matrix(5, 100, 0.5),
    "many words, heavy rows": lambda: random_matrix(400, 7, 0.5),
    "more words than a sketch": lambda: np.hstack([np.tri(330, 6, dtype=bool)[::-1], np.eye(330, dtype=bool)[:, :3]]),
    "sparse": lambda: random_matrix(150, 150, 0.008),
}


@pytest.mark.parametrize("name", SMALL_TABLES)
@pytest.mark.parametrize(("min_support", "covers"), [(0, True), (2, False)])
def test_the_interpreted_search_finds_the_same_nodes_and_stays_within_its_arrays(name, min_support, covers):
    table = reduced(SMALL_TABLES[name](), min_support)
    expected = checksums(Searcher(table), covers)
    with patch.object(Kernel, "__call__", lambda kernel, *arguments: interpret(kernel.py_func, arguments)):
        assert checksums(Searcher(table), covers) == expected


def overflowing(words, narrow, flags):
    total = 0
    for i in range(len(words)):
        top = 1 << 63
        total += mix(words[i]) * 3 - top
        words[i] <<= 40
        narrow[i] = words[i] + (1 << 31) + i
        flags[i] = ~flags[i]
    return total, -total >> 3, shift_down(total, 1), popcount(total), min(i, 2.5, 7), max(narrow[0], 1), int(-2.7)


def test_whole_numbers_wrap_around_as_in_machine_code(cold):
    arguments = np.array([0, -1, 2**62, -(2**63)]), np.zeros(4, np.int32), np.array([True, False, True, True])
    twins = copy.deepcopy(arguments)
    assert interpret(overflowing, twins) == kernel(overflowing)._machine_code(arguments)(*arguments)
    assert contents(twins) == contents(arguments)


def write_beside(array, place):
    array[0] = 7
    ahead(pointer(array), place)[0] = 7


@pytest.mark.parametrize("place", [-1, 3])
def test_a_write_outside_an_array_is_caught_at_its_line_and_nothing_stays_written(place, monkeypatch):
    monkeypatch.setenv(MODE, first_calls.INTERPRETED)
    array = np.zeros(3, np.int64)
    with pytest.raises(IndexError) as caught:
        kernel(write_beside)(array, place)
    assert any("ahead(pointer(array), place)[0]" in str(entry.statement) for entry in caught.traceback)
    assert array.tolist() == [0, 0, 0]


def count_up(counts, rounds):
    for _ in range(rounds):
        for i in range(len(counts)):
            counts[i] += 1
    return counts[0] / (rounds - 2)


@pytest.fixture
def cold(tmp_path, monkeypatch):
    """An empty cache, and a clock that moves by a hundredth of a second whenever it is read."""
    monkeypatch.setenv("GOSCL_CACHE_DIR", str(tmp_path))
    monkeypatch.delenv(MODE)
    monkeypatch.setattr(outlook, "has_met_work", False)
    ticks = iter(range(10**9))
    monkeypatch.setattr("time.thread_time", lambda: next(ticks) / 100)


def run(rounds, times=1, crosses=0):
    """Call a kernel as a new process would. Return its last result, and whether it ended as machine code."""
    counting = kernel(count_up)
    outlook.has_met_work = False
    outlook.meet_table(crosses)
    for _ in range(times):
        counts = np.zeros(10, np.int64)
        result = counting(counts, rounds)
        assert counts.tolist() == [rounds] * 10
    return result, bool(counting._by_signature)


def test_a_short_call_is_interpreted_and_a_long_one_is_undone_announced_and_compiled_for_good(cold, caplog):
    caplog.set_level(logging.INFO, "goscl_gui.kernels")
    assert (run(3), caplog.messages) == ((3, False), [])
    assert run(100_002) == (1.00002, True)
    assert (run(3), caplog.messages) == ((3, True), ["Compiling count_up"])


def test_short_calls_add_up_over_several_runs_until_the_kernel_is_compiled(cold):
    assert [run(3, times=2)[1] for _ in range(6)] == [False, False, False, True, True, True]


def test_past_tiny_tables_a_script_compiles_at_the_first_call_and_a_command_does_not(cold, monkeypatch):
    compiled = []
    with on_compiling(compiled.append):
        monkeypatch.setattr(outlook, "is_single_command", True)
        assert run(3, crosses=1000) == (3, False)
        monkeypatch.setattr(outlook, "is_single_command", False)
        assert run(3, crosses=100) == (3, False)
        assert run(3, crosses=1000) == (3, True)
    assert compiled == ["count_up"]


def test_the_first_step_through_a_real_table_calls_the_kernels_of_all_later_steps(monkeypatch):
    monkeypatch.setattr(outlook, "has_met_work", False)
    loa._take_every_way.cache_clear()
    called = set()
    compiled_call = Kernel.__call__

    def noted(kernel, *arguments):
        called.add(kernel)
        return compiled_call(kernel, *arguments)

    monkeypatch.setattr(Kernel, "__call__", noted)
    first = goscl.Context.from_array(random_matrix(100, 20, 0.5))
    first.successors(first.top)
    at_first = set(called)
    for context in (first, goscl.Context.from_array(random_matrix(3000, 9, 0.5))):
        for concept in (context.top, context.successors(context.top)[0], context.bottom):
            list(context.successors(concept)), list(context.predecessors(concept))
    assert called == at_first


def test_threads_parse_at_once_while_the_collector_lets_them_take_turns():
    source = "x = " + "[f(1) + 2, " * 30 + "]" * 30

    def give_way(phase, details):
        time.sleep(0)

    thresholds = gc.get_threshold()
    gc.set_threshold(50, 10**6)
    gc.callbacks.append(give_way)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert len(set(map(ast.dump, list(pool.map(_parsed, [source] * 40))))) == 1
    finally:
        gc.callbacks.remove(give_way)
        gc.set_threshold(*thresholds)


def test_what_python_refuses_is_left_to_machine_code(cold):
    assert run(2) == (np.inf, True)


def test_a_kernel_that_another_process_has_claimed_is_waited_for(cold, tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "goscl_gui.kernels")
    theirs = kernel(count_up)
    arguments = np.zeros(10, np.int64), 3
    assert Claims(tmp_path).take(theirs._cache.place(signature_of(arguments)))
    monkeypatch.setattr(first_calls, "claims", Claims(tmp_path, eager_for=__name__))
    monkeypatch.setattr(first_calls.time, "sleep", lambda seconds: theirs._machine_code(arguments))
    assert run(3) == (3, False)
    assert (run(100_002), caplog.messages) == ((1.00002, True), [])


def test_a_small_table_is_built_and_searched_with_nothing_compiled():
    def interpreted(kernel, *arguments):
        return interpret(kernel.py_func, arguments)

    def answers():
        context = goscl.load("sample:panels")
        lattices = [goscl.build(context, method) for method in ("fast", "merge")]
        return [lattice.edges.tolist() for lattice in lattices], [str(rule) for rule in goscl.rules(context)]

    expected = answers()
    with patch.object(Kernel, "__call__", interpreted):
        assert answers() == expected
