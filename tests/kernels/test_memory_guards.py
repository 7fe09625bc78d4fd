"""Kernels in buffers that are only just large enough: they stay within them, and give what they give with room.

No test here may patch a constant that a kernel reads, since the cache would keep the code compiled with it.
"""

import importlib
import pkgutil

import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui import kernels
from goscl_gui.api import rehearsal
from goscl_gui.kernels.analysis import basis, stability_by_edges, stability_by_table
from goscl_gui.kernels.context import loa
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.kernels.context.phrases import Wordbook, distinct_values, spell_numbers
from goscl_gui.kernels.jit.allowance import new_allowance
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.first_calls import Kernel
from goscl_gui.kernels.jit.intrinsics import pointer
from goscl_gui.kernels.merge import bare_intents, meets
from goscl_gui.kernels.search import cover_hashes, tree
from goscl_gui.kernels.search.close_by_one import Searcher
from tests.kernels.cramped_search import TABLES, CrampedSearcher, checksums, reduced
from tests.kernels.sentinels import sentinels
from tests.oracle import random_matrix


def context_of(matrix):
    return goscl.Context.from_array(matrix)


def rows_of(incidence):
    return [incidence.row(g).tolist() for g in range(incidence.height)]


def assert_equal_arrays(found, expected):
    assert [array.tolist() for array in found] == [array.tolist() for array in expected]


@pytest.mark.parametrize("place", [-1, 3])
def test_the_sentinels_notice_a_write_next_to_an_array(place):
    @kernel
    def write(array, place):
        pointer(array)[place] = 0

    with pytest.raises(AssertionError, match="write wrote 8 bytes outside array"), sentinels():
        write(np.zeros(3, np.int64), place)


def test_every_kernel_stays_within_its_arrays_in_an_ordinary_run():
    with sentinels() as called:
        for part in rehearsal.PARTS.values():
            part()
    listed = pkgutil.walk_packages(kernels.__path__, f"{kernels.__name__}.")
    modules = [importlib.import_module(module.name) for module in listed]
    defined = {value for module in modules for value in vars(module).values() if isinstance(value, Kernel)}
    # Bordat's rule serves only the experiments, and uses no pointers.
    assert {kernel.__name__ for kernel in defined - called} == {"by_bordat", "by_loa"}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize(("min_support", "covers"), [(0, True), (0, False), (2, True)])
def test_the_search_stays_within_its_arena(name, min_support, covers):
    table = reduced(TABLES[name](), min_support)
    expected = checksums(Searcher(table), covers)
    with sentinels():
        assert checksums(CrampedSearcher(table), covers) == expected


@pytest.mark.parametrize("room", [{"nodes": 3}, {"covers": 1}, {"covers": 20}], ids=str)
@pytest.mark.parametrize("matrix", [~np.eye(6, dtype=bool), np.eye(25, dtype=bool), random_matrix(6, 40, 0.5)])
def test_the_search_stops_when_its_output_is_full(matrix, room):
    table = reduced(matrix)
    expected = checksums(Searcher(table), covers=True)
    with sentinels():
        assert checksums(CrampedSearcher(table, **room), covers=True) == expected


def test_probing_a_deep_tree_stays_within_the_arena_and_the_list_of_children():
    table = reduced(~np.eye(200, dtype=bool))
    deepest = np.arange(198)[None, :]
    siblings = np.arange(20)[:, None]
    for paths in (deepest, siblings):
        expected = Searcher(table).probe(paths)
        with sentinels():
            assert_equal_arrays(CrampedSearcher(table, covers=1).probe(paths), expected)


@pytest.mark.parametrize("name", TABLES)
def test_placing_intents_stops_when_the_list_of_covers_is_full(name, monkeypatch):
    context = context_of(TABLES[name]())
    expected = goscl.build(context)
    monkeypatch.setattr(bare_intents, "_COVERS_PER_CALL", 100)
    with sentinels():
        assert np.array_equal(goscl.build(context, "incremental", workers=1).edges, expected.edges)


def leave_spare(monkeypatch, intents, bits):
    monkeypatch.setattr(meets._store_of, "__kwdefaults__", {"spare_intents": intents, "spare_bits": bits})


@pytest.mark.parametrize("spare", [(3, 5000), (5000, 1)], ids=["few intents", "few bits"])
@pytest.mark.parametrize(("method", "levels"), [("incremental", None), ("merge", 1), ("merge", 4)])
def test_meets_stop_when_their_store_is_full(monkeypatch, method, levels, spare):
    context = context_of(random_matrix(32, 12, 0.6))
    expected = goscl.build(context)
    leave_spare(monkeypatch, *spare)
    with sentinels():
        assert np.array_equal(goscl.build(context, method, levels, workers=1).edges, expected.edges)


def test_the_hash_table_of_the_meets_fits_a_store_that_is_nearly_full(monkeypatch):
    table = context_of(random_matrix(12, 8, 0.6)).incidence
    for intents in range(70, 2, -1):
        leave_spare(monkeypatch, intents, bits=5000)
        with sentinels():
            climbed = meets.climb(table, 4, range(4), 0, meets.no_intents(8), 10**9, 4, new_allowance())
        assert sum(found.height for found in (*climbed.finished.values(), climbed.begun)) <= intents


def test_climbing_stops_when_its_list_of_finished_parts_is_full(monkeypatch):
    table = context_of(random_matrix(8, 6, 0.5)).incidence
    monkeypatch.setattr(meets, "_MOST_FINISHED", 2)
    with sentinels():
        climbed = meets.climb(table, 8, range(1, 8), 1, meets.no_intents(6), 10**9, 4, new_allowance())
    assert (list(climbed.finished), climbed.part) == ([9, 10], 3)


def test_a_union_of_intents_moves_to_a_larger_store(monkeypatch):
    leave_spare(monkeypatch, intents=3, bits=1)
    intents = context_of(~np.eye(30, dtype=bool)).incidence
    with sentinels():
        union = meets.Union(meets.no_intents(30), new_allowance())
        for first in range(0, 30, 5):
            union.add(meets.some_of(intents, first, first + 5))
    assert rows_of(union.intents()) == rows_of(intents)


def with_room_for_one_step(buffer, table, rules, walk):
    """Cut one of the buffers of the basis search down to the least with which it goes on."""
    count, depth, width = walk.state[basis._RULES], walk.state[basis._DEPTH], len(rules.watchers)
    if buffer == "rules":
        supports, next_watcher = rules.supports[: count + 1], rules.next_watcher[: count + 1]
        return rules._replace(ends=rules.ends[: 2 * count + 3], supports=supports, next_watcher=next_watcher), walk
    if buffer == "columns of rules":
        return rules._replace(columns=rules.columns[: rules.ends[2 * count] + width]), walk
    if buffer == "open columns":
        end = walk.firsts[depth + 1] + width
        return rules, walk._replace(open=walk.open[:end], counts=walk.counts[:end], blockers=walk.blockers[:end])
    end = walk.ends[depth + 1] + table.columns.words + 1
    return rules, walk._replace(words=walk.words[:end], places=walk.places[:end])


@pytest.mark.parametrize("buffer", ["rules", "columns of rules", "open columns", "extents"])
def test_the_basis_search_stops_when_a_buffer_is_full(buffer, monkeypatch):
    incidence = context_of(random_matrix(14, 10, 0.75)).incidence

    def implications():
        search = basis.BasisSearch(incidence, 0, incidence.take(np.arange(0)), np.zeros(incidence.width, np.int32))
        while search.advance():
            pass
        return rows_of(search.result()[0])

    expected = implications()
    search, with_room = basis._search, basis._with_room
    monkeypatch.setattr(basis, "_with_room", lambda array, size: with_room(array, size + 1000))
    monkeypatch.setattr(
        basis,
        "_search",
        lambda table, rules, walk, start: search(table, *with_room_for_one_step(buffer, table, rules, walk), start),
    )
    with sentinels():
        assert implications() == expected


@pytest.mark.parametrize("least_for_bitmaps", [0, 10**9], ids=["by bitmaps", "by rows"])
def test_stability_keeps_only_the_losses_that_fit(monkeypatch, least_for_bitmaps):
    monkeypatch.setattr(stability_by_table, "_least_for_bitmaps", lambda incidence: least_for_bitmaps)
    top = context_of(random_matrix(16, 2000, 0.5)).incidence
    extent = Incidence(np.array([0, 16]), np.arange(16, dtype=np.int32), 16)
    (least,), (most,) = stability_by_table.bound_by_table(top, extent, effort=10**6)
    bound = stability_by_table._bound_by_table

    def with_one_level(*arguments):
        *others, room, low, high = arguments
        level = slice(stability_by_table._MOST_LOSSES)
        return bound(*others, room._replace(members=room.members[level], gaps=room.gaps[level]), low, high)

    monkeypatch.setattr(stability_by_table, "_bound_by_table", with_one_level)
    for words_of_losses in (5, 2000):
        monkeypatch.setattr(stability_by_table, "_WORDS_OF_LOSSES", words_of_losses)
        with sentinels():
            (low,), (high,) = stability_by_table.bound_by_table(top, extent, effort=0)
        assert low <= most and least <= high


def test_stability_survives_a_concept_with_more_covers_than_there_are_bits():
    edges = np.array([[0, 1]] * 9, np.int32)
    with sentinels():
        low, high = stability_by_edges.bound_by_edges(edges, np.array([5, 2], np.int32), 0, width=2)
    assert low[0] <= high[0] <= 3


@pytest.mark.parametrize("with_extents", [False, True])
@pytest.mark.parametrize("name", TABLES)
def test_deriving_long_intents_stops_when_its_room_is_full(name, with_extents, monkeypatch):
    lattice = goscl.build(context_of(np.tile(TABLES[name](), 3)))
    places = np.arange(len(lattice))
    expected = [rows_of(sets) for sets in lattice.derive(places, with_extents=with_extents)]
    monkeypatch.setattr(tree, "_BITS_AT_A_TIME", 1000)
    with sentinels():
        assert [rows_of(sets) for sets in lattice.derive(places, with_extents=with_extents)] == expected


@pytest.mark.parametrize("few_steps", [-(10**9), 10**9], ids=["by columns", "by rows"])
@pytest.mark.parametrize("name", TABLES)
def test_the_neighbours_of_a_concept_fit_their_scratch(name, few_steps, monkeypatch):
    monkeypatch.setattr(loa, "_FEW_STEPS", few_steps)

    def neighbours():
        context = context_of(TABLES[name]())
        concepts = [context.top, context.successors(context.top)[0], context.bottom]
        found = [(*context.successors(concept)[:3], *context.predecessors(concept)[:3]) for concept in concepts]
        return [[(other.bits.tolist(), other.rows.tolist()) for other in others] for others in found]

    expected = neighbours()
    with sentinels():
        assert neighbours() == expected


def test_the_signatures_of_maximal_rows_fit_one_row_past_a_whole_block():
    # All rows share 40 bits, and all but the last have one of their own. A block of signatures holds 512.
    matrix = np.zeros((514, 553), bool)
    matrix[:, :40] = True
    matrix[np.arange(513), np.arange(40, 553)] = True
    context = context_of(matrix)
    with sentinels():
        assert len(context.predecessors(context.bottom)) == 513


def test_hash_tables_go_on_at_their_start_when_their_end_is_taken():
    # The upper half of a hash says where it belongs: here, in the last slot.
    hashes = np.array([-1, -2, -3], np.int64)
    edges = np.empty((3, 2), np.int32)
    with sentinels():
        index = cover_hashes.empty_index(len(hashes))
        assert cover_hashes.index_hashes(index, hashes, 0)
        cover_hashes.resolve_covers(index, np.array([3], np.int32), hashes, 0, edges)
        for seed in range(100):
            matrix = random_matrix(3, 8, 0.5, seed)
            assert len(reduced(matrix).weights) == len(np.unique(matrix, axis=0))
            intent = Incidence(np.array([0, 2]), np.array([seed, 100 + seed], np.int32), 200)
            assert len(distinct_values(intent, np.arange(200, dtype=np.int32))[2]) == 2
    assert edges.tolist() == [[0, 0], [0, 1], [0, 2]]


def test_the_longest_numbers_and_words_fit_their_text():
    starts = np.array([0, 0, 2, 2])
    with sentinels():
        assert spell_numbers(b"%d", np.full((3, 1), 2**31 - 1, np.int32)) == b"2147483647" * 3
        assert Wordbook(["", "é"], "").joined(starts, np.array([1, 0], np.int32)) == [b"", "é".encode(), b""]
        assert Wordbook([], ", ").joined(starts[:2], np.array([], np.int32)) == [b""]
