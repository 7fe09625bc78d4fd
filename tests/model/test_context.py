"""Concepts, their neighbours and their words, held against the definitions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import goscl_gui as goscl
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.own_lattice import OwnLattice
from goscl_gui.model.scales.subsets import Subsets
from tests.model.columns import context_of
from tests.oracle import Oracle, extent_of, tables


@pytest.fixture
def birds():
    return context_of(
        size=(Ordinal(("small", "medium", "large")), ["small", "Large", "medium", "?"]),
        mass=(Interval((3000.0, 4000.0)), ["2500", "4000", "3500", "5000"]),
        legs=(Number((2.0, 4.0)), ["0", "2", "4", "4"]),
        island=(Nominal(), ["Dream", "Dream", "Biscoe", "NA"]),
        food=(Subsets(), ["fish; krill", "fish", "", "squid"]),
    )


@given(tables())
def test_loa_finds_the_covers_of_the_definition_both_ways(table):
    context = goscl.Context.from_table(table)
    oracle = Oracle(table)
    covers = oracle.covers()
    for extent, intent in oracle.intents.items():
        concept = context.concept(objects=[f"g{g}" for g in extent])
        assert (extent_of(concept), concept.intent) == (extent, intent)
        assert context.concept(having=intent) == concept
        for found, expected in (
            (context.successors(concept), [lower for upper, lower in covers if upper == extent]),
            (context.predecessors(concept), [upper for upper, lower in covers if lower == extent]),
        ):
            assert {extent_of(each): each.intent for each in found} == {each: oracle.intents[each] for each in expected}
            assert [each.support for each in found] == sorted(map(len, expected), reverse=True)


@given(tables(), st.data())
def test_join_meet_and_order_follow_the_extents(table, data):
    context = goscl.Context.from_table(table)
    concepts = st.sampled_from(list(goscl.build(context)))
    a = data.draw(concepts)
    b = data.draw(concepts)
    above_both = [extent for extent in Oracle(table).intents if extent >= extent_of(a) | extent_of(b)]
    assert extent_of(context.meet([a, b])) == extent_of(a) & extent_of(b)
    assert extent_of(context.join([a, b])) == min(above_both, key=len)
    assert (a <= b) == (extent_of(a) <= extent_of(b))
    assert (a > b) == (extent_of(a) > extent_of(b))


@given(tables())
def test_crosses_count_the_cells_above_the_bottom(table):
    above_bottom = [cell for column in Oracle(table).columns for cell in column.cells if cell != column.bottom]
    assert goscl.Context.from_table(table).crosses == len(above_bottom)


@given(tables())
def test_the_phrases_of_a_concept_lead_back_to_it(table):
    context = goscl.Context.from_table(table)
    assert all(context.concept(having=concept.phrases) == concept for concept in goscl.build(context))


def test_an_intent_reads_in_the_users_words(birds):
    assert birds.concept(objects=["1"]).phrases == [
        "size known",
        "mass < 3000",
        "island = Dream",
        "food has fish",
        "food has krill",
    ]
    assert birds.concept(objects=["2", "3"]).phrases == ["size ≥ medium", "mass ≥ 3000", "legs ≥ 2"]


@pytest.mark.parametrize(
    ("text", "extent"),
    [
        ("size>=MEDIUM", ("2", "3")),
        ("mass < 4e3", ("1", "3")),
        ("Island=dream", ("1", "2")),
        ("food=fish", ("1", "2")),
        ("legs≥4.0", ("3", "4")),
    ],
)
def test_a_condition_is_read_as_people_type_it(birds, text, extent):
    assert birds.concept(having=[text]).extent == extent


@pytest.mark.parametrize("text", ["legs>=3", "legs<=2", "legs<4", "legs=2", "legs"])
def test_a_condition_that_the_scale_lacks_is_never_rounded(birds, text):
    with pytest.raises(goscl.InputError, match="legs ≥ 2, legs ≥ 4"):
        birds.concept(having=[text])


def test_unknown_names_get_a_suggestion(birds):
    with pytest.raises(goscl.InputError, match="Did you mean “island”"):
        birds.concept(having=["iland=Dream"])
    with pytest.raises(goscl.InputError, match="no object “9”"):
        birds.concept(objects=["9"])


def test_a_value_outside_its_scale_is_located():
    with pytest.raises(goscl.InputError, match="row 2, column “size”: “huge” is not among the levels s, m"):
        context_of(size=(Ordinal(("s", "m")), ["s", "huge", "s"]))


@pytest.mark.parametrize(
    ("covers", "fault"),
    [
        ("oa ob", "“a” and “b” have nothing above"),
        ("ai bi", "“a” and “b” have no element below"),
        ("oa ob ac ad bc bd ci di", "“c” and “d” have no greatest"),
        ("ab ba", "each lie below the other"),
    ],
)
def test_an_order_that_is_no_lattice_is_refused_with_a_pair_at_fault(covers, fault):
    with pytest.raises(goscl.InputError, match=fault):
        OwnLattice(tuple((lower, upper) for lower, upper in covers.split()))


def test_a_cut_at_every_value_of_a_long_column_is_refused():
    with pytest.raises(goscl.LimitError, match="a few cuts"):
        context_of(x=(Number(tuple(map(float, range(10_000)))), range(10_000)))


def test_a_sparse_matrix_is_read_by_its_values_and_left_unchanged():
    # The first row stores a zero, and the second has one cell twice.
    values = [1, 0, 1, 1]
    columns = [1, 0, 0, 0]
    row_starts = [0, 2, 4]
    matrix = sparse.csr_array((values, columns, row_starts), shape=(2, 2))
    context = goscl.Context.from_array(matrix)
    assert [context.concept(objects=[name]).intent for name in context.objects] == [{"2": 1}, {"1": 2}]
    assert matrix.nnz == 4


@pytest.mark.parametrize("scale", [Number((10.0, 20.5)), Number((10.0, 20.5), "down"), Interval((10.0, 20.5))])
def test_many_distinct_numbers_are_encoded_like_a_few(scale):
    numbers = [str(eighths / 8) for eighths in range(400)]
    cells = ["?", *numbers]
    context = context_of(x=(scale, cells))
    (fitted,) = context.vocabulary.scales
    missing, *known = [context.incidence.row(g).tolist() for g in range(len(cells))]
    assert missing == []
    assert known == [list(fitted.bits(cell)) for cell in numbers]
    with pytest.raises(goscl.InputError, match="row 402, column “x”: “many”"):
        context_of(x=(scale, [*cells, "many"]))
