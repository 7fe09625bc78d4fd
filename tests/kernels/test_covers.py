import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.cancellation import cancelled_by
from goscl_gui.kernels.analysis import stability_by_edges, stability_by_table
from goscl_gui.kernels.context import loa
from goscl_gui.kernels.context.irreducible import irreducible
from goscl_gui.kernels.search import tree as search_tree
from goscl_gui.kernels.search.tree_check import is_search_tree
from tests.kernels.sentinels import sentinels
from tests.oracle import random_matrix


@st.composite
def tall(draw, heights=(1, 64, 130, 700, 1500)):
    """Frequent columns and rare ones, some of them equal or nested, and rows that repeat."""
    random, height = np.random.default_rng(draw(st.integers(0, 999))), draw(st.sampled_from(heights))
    matrix = random.random((height, 14)) < random.choice([0, 0.002, 0.005, 0.1, 0.5, 0.9, 1], 14)
    matrix[random.integers(height, size=4)] |= random.random((4, 14)) < 0.6
    matrix = np.column_stack((matrix, matrix[:, :3], matrix[:, 3:6] & matrix[:, 6:9]))
    return matrix[np.argsort(matrix[:, 0])] if draw(st.booleans()) else matrix


def maximal(sets):
    return sorted(sorted(s) for s in set(sets) if not any(s < other for other in set(sets)))


@pytest.mark.parametrize("few_steps", [-(10**9), 10**9], ids=["by columns", "by rows"])
@settings(max_examples=40)
@given(tall(), st.sets(st.integers(0, 19), max_size=3))
def test_both_ways_of_counting_give_the_covers_of_the_definition(monkeypatch, few_steps, matrix, asked):
    monkeypatch.setattr(loa, "_FEW_STEPS", few_steps)
    context, inside = goscl.Context.from_array(matrix), matrix[:, sorted(asked)].all(axis=1)
    concept, common = context.concept_of_bits(np.array(sorted(asked), np.int32)), matrix[inside].all(axis=0)
    assert (concept.rows.tolist(), concept.bits.tolist()) == (
        inside.nonzero()[0].tolist(),
        common.nonzero()[0].tolist(),
    )
    bits, counts = loa.count_bits(context.incidence, concept.rows)
    assert dict(zip(bits, counts, strict=True)) == {m: n for m, n in enumerate(matrix[inside].sum(axis=0)) if n}

    below, above = context.successors(concept), context.predecessors(concept)
    extents = [frozenset(np.flatnonzero(column & inside)) for column in matrix.T[~common]]
    intents = [frozenset(np.flatnonzero(row)) for row in np.unique(matrix[~inside] & common, axis=0)]
    assert sorted(lower.rows.tolist() for lower in below) == maximal(extents)
    assert sorted(upper.bits.tolist() for upper in above) == maximal(intents)
    for other in (*below, *above):
        rows = matrix[matrix[:, other.bits].all(axis=1)]
        assert (other.support, other.bits.tolist()) == (len(rows), rows.all(axis=0).nonzero()[0].tolist())


@settings(max_examples=15)
@given(tall())
def test_a_lattice_derives_the_sets_of_its_concepts(matrix):
    lattice = goscl.build(goscl.Context.from_array(matrix))
    intents, extents = lattice.derive(places := np.arange(0, len(lattice), 1 + len(lattice) // 100), with_extents=True)
    for i, place in enumerate(places):
        inside = matrix[:, intents.row(i)].all(axis=1)
        assert (lattice.supports[place], extents.row(i).tolist()) == (inside.sum(), inside.nonzero()[0].tolist())
        assert intents.row(i).tolist() == matrix[inside].all(axis=0).nonzero()[0].tolist()


def test_the_intents_of_a_tall_table_are_the_same_from_its_distinct_rows(monkeypatch):
    monkeypatch.setattr(search_tree, "_WORDS_TO_MERGE_ENTRY", 0)
    matrix = random_matrix(40, 9, 0.5)
    lattice = goscl.build(goscl.Context.from_array(matrix[np.random.default_rng(0).integers(40, size=20_000)]))
    merged, whole = (lattice.derive(np.arange(len(lattice)), with_extents)[0] for with_extents in (False, True))
    assert lattice._deriver._distinct_rows.height <= 40
    assert (merged.starts.tolist(), merged.bits.tolist()) == (whole.starts.tolist(), whole.bits.tolist())


@settings(max_examples=40)
@given(tall(heights=(5, 130, 700)), st.data())
def test_a_tree_passes_the_check_just_if_its_concepts_are_true_and_distinct(matrix, data):
    context = goscl.Context.from_array(matrix := matrix[:, 4:11])
    lattice = goscl.build(context, min_support=1)
    tree = np.array([lattice.depths, lattice.generators, lattice.supports])
    assert is_search_tree(context.incidence, *tree)
    place = data.draw(st.integers(0, len(lattice) - 1))
    assert not is_search_tree(context.incidence, *np.insert(tree, place, tree[:, place], axis=1))
    tree[data.draw(st.integers(0, 2)), place] = data.draw(st.integers(-1, 8))
    if is_search_tree(context.incidence, *tree):
        path, extents = [np.ones(len(matrix), bool)], set()
        for depth, bit, support in tree.T:
            path[depth:] = [path[depth - 1] & matrix[:, bit] if depth else path[0]]
            assert path[-1].sum() == support
            extents.add(path[-1].tobytes())
        assert len(extents) == len(lattice)


@settings(max_examples=30)
@given(tall(), st.booleans())
def test_a_row_is_irreducible_unless_its_supersets_meet_in_it(matrix, transposed):
    if transposed:
        matrix = matrix.T
    firsts = np.sort(np.unique(matrix, axis=0, return_index=True)[1])
    expected = [
        g
        for g in firsts
        if (matrix[(matrix >= matrix[g]).all(1) & (matrix > matrix[g]).any(1)].all(0) > matrix[g]).any()
    ]
    assert irreducible(goscl.Context.from_array(matrix).incidence, firsts).nonzero()[0].tolist() == expected


def test_among_all_subsets_only_those_that_lack_one_bit_are_irreducible():
    subsets = np.arange(1 << 14)[:, None] >> np.arange(14) & 1
    flags = irreducible(goscl.Context.from_array(subsets).incidence, np.arange(1 << 14))
    assert (flags == (subsets.sum(axis=1) == 13)).all()


@pytest.mark.parametrize("shape", [(2500, 26, 0.3), (1500, 3000, 0.002), (700, 200, 0.9)], ids=str)
def test_the_bottoms_predecessors_are_the_maximal_rows_also_where_those_fill_many_blocks(shape):
    matrix = random_matrix(*shape)
    matrix[:, 0] |= shape[1] < 100
    matrix[::3] = matrix[1::3][np.arange(len(matrix[::3])) % 200] & random_matrix(len(matrix[::3]), shape[1], 0.9, 1)
    rows = np.unique(matrix, axis=0).astype(np.float32)
    holders = (rows @ rows.T == rows.sum(axis=1)[:, None]).sum(axis=1)
    context = goscl.Context.from_array(matrix)
    with sentinels():
        found = sorted(concept.bits.tolist() for concept in context.predecessors(context.bottom))
    assert found == sorted(np.flatnonzero(row).tolist() for row in rows[holders == 1])


@settings(max_examples=25)
@given(tall())
def test_stability_is_the_same_by_rows_and_by_bitmaps(monkeypatch, matrix):
    lattice = goscl.build(goscl.Context.from_array(matrix))
    extents = lattice.derive(np.arange(0, len(lattice), 1 + len(lattice) // 50), with_extents=True)[1]
    bounds = []
    for least in (1, 10**9):
        monkeypatch.setattr(stability_by_table, "_least_for_bitmaps", lambda table, least=least: least)
        with sentinels():
            bounds.append(stability_by_table.bound_by_table(lattice.context.incidence, extents, effort=10**7))
    assert np.allclose(*bounds, rtol=0, atol=1e-9)


@pytest.mark.parametrize("height", [640, 1000])
def test_stability_is_the_same_from_intents_as_from_extents(height):
    lattice = goscl.build(goscl.Context.from_array(random_matrix(height, 8, 0.8)))
    incidence = lattice.context.incidence
    places = np.flatnonzero(lattice.supports >= stability_by_table.least_for_intents(incidence))
    intents, extents = lattice.derive(places, with_extents=True)
    with sentinels():
        found = stability_by_table.bound_by_intents(incidence, intents, lattice.supports[places], effort=10**7)
    assert len(places) > 100
    assert np.array_equal(found, stability_by_table.bound_by_table(incidence, extents, effort=10**7))


def test_the_siblings_of_an_icebergs_leaves_bound_their_stability():
    lattice = goscl.build(goscl.Context.from_array(random_matrix(300, 10, 0.7)), min_support=80)
    incidence = lattice.context.incidence
    _, high = stability_by_edges.bound_by_edges(lattice.edges, lattice.supports, 80, incidence.width)
    _, extents = lattice.derive(np.arange(len(lattice)), with_extents=True)
    exact, _ = stability_by_table.bound_by_table(incidence, extents, effort=10**7)
    assert (exact <= high + 1e-9).all()
    assert (high < lattice.supports).all()


def test_stability_and_derivation_pause_after_so_many_steps():
    context, checks = goscl.Context.from_array(random_matrix(400_000, 9, 0.8)), []
    lattice = goscl.build(context)
    places = np.arange(len(lattice)).repeat(8)[np.random.default_rng(0).permutation(8 * len(lattice))][:1500]
    lattice.derive([0])
    with cancelled_by(lambda: checks.append("derive")):
        lattice.derive(places)
    wide = goscl.build(goscl.Context.from_array(random_matrix(8, 2000, 0.5)))
    extents = wide.derive(np.arange(len(wide)), with_extents=True)[1]
    with cancelled_by(lambda: checks.append("bound")):
        stability_by_table.bound_by_table(wide.context.incidence, extents, effort=0)
    assert checks.count("derive") > 1 and checks.count("bound") > 4
