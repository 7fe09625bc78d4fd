from dataclasses import replace
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.analysis.structure import shape
from goscl_gui.model.classical import generators
from goscl_gui.model.classical.phrases import bit_phrases
from goscl_gui.model.context import Context
from tests.oracle import contexts, random_matrix, tables

few = settings(max_examples=30)


def rows_of(context):
    """The conditions of each object, in words."""
    return [frozenset(bit_phrases(context.vocabulary, context.incidence.row(g))) for g in range(len(context.objects))]


def conditions_of(context):
    return bit_phrases(context.vocabulary)


def extents_of(context):
    rows = rows_of(context)
    return {m: frozenset(g for g, row in enumerate(rows) if m in row) for m in conditions_of(context)}


@few
@given(contexts())
def test_arrows_follow_their_definition(context):
    rows, extents, expected = rows_of(context), extents_of(context), set()
    for (g, row), (m, extent) in product(enumerate(rows), extents.items()):
        down = all(m in other for other in rows if row < other)
        up = all(g in other for other in extents.values() if extent < other)
        if m not in row and (down or up):
            expected.add((context.objects[g], m, {(1, 1): "both", (1, 0): "down", (0, 1): "up"}[down, up]))
    assert sorted(context.arrows()) == sorted(expected)


@few
@given(contexts(max_columns=3))
def test_generators_are_the_least_sets_of_conditions_with_the_extent(context):
    extents = extents_of(context)
    assume(len(extents) <= 10)
    everyone, expected = frozenset(range(len(context.objects))), {}
    for size in range(len(extents) + 1):
        for part in map(frozenset, combinations(extents, size)):
            found = expected.setdefault(everyone.intersection(*map(extents.get, part)), set())
            if not any(smaller < part for smaller in found):
                found.add(part)
    for concept in goscl.build(context):
        found = context.generators(concept)
        assert set(map(frozenset, found)) == expected[frozenset(concept.rows.tolist())]
        assert list(map(len, found)) == sorted(map(len, expected[frozenset(concept.rows.tolist())]))


small_binary = st.builds(random_matrix, st.integers(1, 5), st.integers(1, 5), st.floats(0.2, 0.8), st.integers(0, 999))


@settings(max_examples=60)
@given(st.one_of(contexts(max_rows=4), small_binary.map(Context.from_array)))
def test_height_width_and_laws_follow_their_definitions(context):
    lattice = goscl.build(context)
    extents = [frozenset(concept.rows.tolist()) for concept in lattice]
    joins = {(a, b): min((c for c in extents if a | b <= c), key=len) for a in extents for b in extents}
    triples = list(product(extents, repeat=3))
    found = goscl.structure(lattice)
    assert found.height == nx.dag_longest_path_length(lattice.to_networkx())
    assert found.width == max(map(len, nx.antichains(lattice.to_networkx())))
    assert found.distributive == all(a & joins[b, c] == joins[a & b, a & c] for a, b, c in triples)
    assert found.modular == all(joins[a, c & b] == joins[a, c] & b for a, b, c in triples if a <= b)
    if found.witness is not None:
        a, b, c = (frozenset(concept.rows.tolist()) for concept in found.witness[1:])
        assert len(set(found.witness.concepts)) == 5
        assert (joins[a, c], a & c) == (joins[b, c], b & c)
        assert (joins[a, b], a & b) == (joins[a, c], a & c) if found.modular else a < b


@few
@given(contexts())
def test_each_reason_names_what_stays_and_gives_the_same(context):
    reducible = goscl.reducible(context)
    rows, extents = dict(zip(context.objects, rows_of(context), strict=True)), extents_of(context)
    gone = {each.name for each in reducible}
    for kind, name, reason in reducible:
        if kind == "object":
            others = reason.split("“")[1:]
            others = [part.partition("”")[0] for part in others]
            assert gone.isdisjoint(others)
            assert frozenset(extents).intersection(*map(rows.get, others)) == rows[name]
        elif reason.count("holds for") == 1 and "Every" not in reason:
            own, *others = [part.partition("”")[0] for part in reason.split("“")[1:]]
            assert frozenset.intersection(*map(extents.get, others)) == extents[own]


@pytest.mark.parametrize(
    ("kind", "measures"),
    [
        ("nominal", (6, 2, 4, True, False)),
        ("ordinal", (4, 3, 1, True, True)),
        ("interordinal", (11, 4, 4, False, False)),
        ("contranominal", (16, 4, 6, True, True)),
    ],
)
def test_the_standard_scales_have_their_lattices(kind, measures):
    found = goscl.structure(goscl.build(goscl.standard_scale(kind, 4)))
    assert (found.concepts, found.height, found.width, found.modular, found.distributive) == measures


@few
@given(contexts(max_rows=3, max_columns=2), contexts(max_rows=3, max_columns=2))
def test_complement_and_direct_product_follow_their_definitions(first, second):
    def cells(context):
        return [[m in row for m in conditions_of(context)] for row in rows_of(context)]

    assert cells(goscl.complement(first)) == [[not cell for cell in row] for row in cells(first)]
    expected = [[m or n for m, n in product(g, h)] for g, h in product(cells(first), cells(second))]
    assert cells(goscl.direct_product(first, second)) == expected


@few
@given(tables(), st.integers(0, 7), st.integers(0, 4))
def test_apposition_and_subposition_put_a_split_table_together(table, row, column):
    whole = Context.from_table(table)
    places = np.arange(table.height, dtype=np.int32)
    left = Context.from_table(replace(table, columns=table.columns[:column]))
    right = Context.from_table(replace(table, columns=table.columns[column:]).take(places[::-1]))
    assert rows_of(goscl.apposition(left, right)) == rows_of(whole)
    upper = Context.from_table(table.take(places[:row]))
    lower = Context.from_table(replace(table, columns=table.columns[::-1]).take(places[row:]))
    stacked = goscl.subposition(upper, lower)
    assert (list(stacked.objects), rows_of(stacked)) == (list(whole.objects), rows_of(whole))


def test_what_cannot_be_done_is_refused_with_the_cause(monkeypatch):
    panels, instruments = goscl.load("sample:panels"), goscl.load("sample:instruments")
    with pytest.raises(goscl.InputError, match="second table lacks the first one's object “1”"):
        goscl.apposition(panels, instruments)
    with pytest.raises(goscl.InputError, match="iceberg"):
        goscl.structure(goscl.build(panels, min_support=2))
    with pytest.raises(goscl.LimitError, match="up to 20,000 concepts"):
        shape.whole_lattice(goscl.standard_scale("contranominal", 20))
    with pytest.raises(goscl.LimitError, match="direct product would have"):
        goscl.direct_product(*[goscl.standard_scale("nominal", 100)] * 2)
    monkeypatch.setattr(generators, "MAX_GENERATORS", 2)
    with pytest.raises(goscl.LimitError, match="minimal generators"):
        panels.generators(panels.bottom)
