from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.diagram.style import Style
from goscl_gui.diagram.views import iceberg
from goscl_gui.diagram.views.request import Request, choose
from goscl_gui.diagram.views.too_many import TooManyNodesError
from goscl_gui.diagram.views.view import CHOSEN, FOCUS, View
from goscl_gui.document.document import Document
from goscl_gui.document.edits import visible_concepts
from goscl_gui.document.edits.clarify_reduce import clarify
from goscl_gui.document.edits.focus import focus_on
from goscl_gui.document.edits.scales import set_scale
from goscl_gui.document.names import concept_named, name_of
from goscl_gui.document.shown import context_of, settle
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.table import Column, Table
from tests.oracle import Oracle, covers_among, extent_of, random_matrix, tables

QUICK = Style(layout="layered")
STEPS = [
    lambda shown, concept: visible_concepts.expand(shown, [concept], True),
    lambda shown, concept: visible_concepts.expand(shown, [concept], False),
    lambda shown, concept: visible_concepts.collapse(shown, [concept], True),
    lambda shown, concept: visible_concepts.collapse(shown, [concept], False),
    lambda shown, concept: visible_concepts.hide(shown, [concept]),
    lambda shown, concept: visible_concepts.keep_only(shown, [concept], True, True),
    lambda shown, concept: visible_concepts.add_concepts(shown, [shown.context.bottom]),
]


def table_of(matrix):
    return Table.from_crosses(goscl.Context.from_array(matrix).incidence)


def assert_true_to_the_order(diagram, oracle):
    extents, covers = [extent_of(concept) for concept in diagram.concepts], oracle.covers()
    pairs = [(extents[upper], extents[lower]) for upper, lower in diagram.edges]
    assert len(pairs) == len(set(pairs))
    assert set(pairs) == covers_among(extents)
    assert diagram.covers.tolist() == [pair in covers for pair in pairs]
    assert diagram.is_whole == (len(extents) == len(oracle.intents))
    assert diagram.count_hidden(range(len(diagram))).tolist() == [
        [sum(b == e and a not in extents for a, b in covers), sum(a == e and b not in extents for a, b in covers)]
        for e in extents
    ]


@given(tables(), st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 99)), min_size=4, max_size=10))
def test_every_edge_stays_true_through_expanding_hiding_and_collapsing(table, steps):
    shown, oracle = settle(Document(table, style=QUICK)), Oracle(table)
    for step, pick in steps:
        shown = settle(step(shown, shown.diagram.concepts[pick % len(shown.diagram)]), shown)
        assert_true_to_the_order(shown.diagram, oracle)
        assert (np.diff(shown.positions[shown.diagram.edges, 1]) > 0).all()


@given(tables(), st.integers(0, 3))
def test_each_view_holds_the_concepts_of_its_definition(table, support):
    context, oracle = goscl.Context.from_table(table), Oracle(table)
    support, everything = min(support, table.height), set(oracle.intents)
    least = {min((e for e in everything if g in e), key=len) for g in oracle.rows}
    greatest = {
        frozenset(g for g in oracle.rows if column.leq(value, column.cells[g]))
        for column in oracle.columns
        for value in column.elements
        if sum(a == value for a, _ in covers_of(column)) == 1
    }
    expected = {
        View("auto"): everything,
        View("all"): everything,
        View("iceberg", support): {extent for extent in everything if len(extent) >= support},
        View("aoc"): least | greatest or everything,
    }
    for view, extents in expected.items():
        diagram = choose(Request(context, view)).diagram
        assert set(map(extent_of, diagram.concepts)) == extents
        assert_true_to_the_order(diagram, oracle)


def covers_of(column):
    below = [(a, b) for a in column.elements for b in column.elements if a != b and column.leq(b, a)]
    return [(a, b) for a, b in below if not any((a, c) in below and (c, b) in below for c in column.elements)]


@settings(max_examples=25)
@given(tables())
def test_a_name_leads_back_to_its_concept_and_outlives_a_lost_column(table):
    context = goscl.Context.from_table(table)
    fewer = goscl.Context.from_table(replace(table, columns=table.columns[1:]))
    for concept in goscl.build(context):
        assert concept_named(context, name_of(concept)) == concept
        if concept.support:
            kept = {name: value for name, value in concept.intent.items() if name != "c0"}
            assert concept_named(fewer, name_of(concept)).intent == kept


def test_a_large_lattice_opens_in_focus_and_is_drawn_whole_once_few_columns_are_ticked():
    shown = settle(Document(table_of(random_matrix(300, 15, 0.5)), style=QUICK))
    assert (shown.document.view, shown.focus.concept) == (View(FOCUS), shown.context.top)
    shown = settle(visible_concepts.tick(shown.document, range(3, 15)), shown)
    assert shown.focus is None and shown.diagram.is_whole


def test_the_path_follows_a_moved_cut_and_a_clarified_column():
    crosses = random_matrix(30, 3, 0.5)
    table = table_of(np.column_stack((crosses, crosses[:, 0])))
    size = Column.from_cells(9, "size", list(map(str, range(30))), Interval((10.0, 20.0)))
    document = Document(replace(table, columns=(*table.columns, size)), style=QUICK)
    document = focus_on(document, context_of(document).vocabulary.read([table.columns[3].name, "size >= 10"]))
    moved = settle(set_scale(document, 9, Interval((12.0, 20.0))))
    assert moved.focus.concept.rows.tolist() == [g for g in range(12, 30) if crosses[g, 0]]

    document = focus_on(replace(document, table=table), document.walk.path[:1])
    clarified = settle(clarify(document))
    assert len(clarified.context.attributes) == 3
    assert clarified.focus.path.phrases == [table.columns[0].name]


def test_a_wide_node_gives_its_largest_dozen_at_a_time():
    rows = np.arange(40).repeat(np.arange(1, 41))
    shown = settle(Document(table_of(np.eye(40, dtype=bool)[rows]), view=View(CHOSEN), style=QUICK))
    for count in (12, 24):
        shown = settle(visible_concepts.expand(shown, [shown.context.top], True), shown)
        assert shown.diagram.supports[1:].tolist() == list(range(40, 40 - count, -1))


def test_a_view_too_large_is_refused_with_one_that_fits():
    context = goscl.Context.from_array(~np.eye(30, dtype=bool))
    with pytest.raises(TooManyNodesError) as refusal:
        choose(Request(context, View("all")))
    assert len(choose(Request(context, refusal.value.instead)).diagram) == 31


def test_a_table_that_outgrows_its_view_falls_back_to_the_overview(monkeypatch):
    monkeypatch.setattr(iceberg, "MAX_NODES", 100)
    shown = settle(Document(table_of(~np.eye(3, dtype=bool)), view=View("all"), style=QUICK))
    grown = settle(replace(shown.document, table=table_of(~np.eye(9, dtype=bool))), shown)
    assert (grown.document.view, len(grown.diagram)) == (View(FOCUS), 1)


@settings(max_examples=25)
@given(tables(), st.integers(0, 99))
def test_only_these_objects_gives_the_lattice_of_those_rows(table, pick):
    shown = settle(Document(table, style=QUICK))
    concept = shown.diagram.concepts[pick % len(shown.diagram)]
    narrowed = settle(visible_concepts.only_objects(shown, concept), shown)
    assert tuple(narrowed.context.objects) == concept.extent
    assert set(map(extent_of, narrowed.diagram.concepts)) == set(Oracle(table.take(concept.rows)).intents)
