"""Nested line diagrams, against their definition."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.diagram.views.request import Request, choose
from goscl_gui.diagram.views.too_many import TooManyNodesError
from goscl_gui.diagram.views.view import NESTED, View
from goscl_gui.model.context import Context
from tests.oracle import random_matrix, tables


def nesting_of(context, outer=None, inner=None):
    return choose(Request(context, View(NESTED, outer=outer, inner=inner))).nesting


def extents_with(table, ids):
    """All intersections of the extents of single conditions on some columns."""
    context = Context.from_table(replace(table, columns=tuple(c for c in table.columns if c.id in ids)))
    extents = {frozenset(range(table.height))}
    for bit in range(context.incidence.width):
        own = frozenset(context.incidence.transposed.row(bit).tolist())
        extents |= {extent & own for extent in extents}
    return extents


def extents_of(diagram):
    return [frozenset(concept.rows.tolist()) for concept in diagram.concepts]


@settings(max_examples=60)
@given(tables(max_rows=5), st.data())
def test_a_concept_is_the_pair_of_its_projections(table, data):
    context = Context.from_table(table)
    parts = {id: data.draw(st.sampled_from(["outer", "inner", "neither"])) for id in context.vocabulary.ids}
    outer = tuple(id for id, part in parts.items() if part == "outer")
    inner = tuple(id for id, part in parts.items() if part == "inner")
    nesting = nesting_of(context, outer, inner)
    boxes = extents_of(nesting.outer.diagram)
    nodes = extents_of(nesting.inner.diagram)
    assert (set(boxes), set(nodes)) == (extents_with(table, outer), extents_with(table, inner))

    def projection(extent, extents):
        return extents.index(min((other for other in extents if extent <= other), key=len))

    expected = {
        extent: (projection(extent, boxes), projection(extent, nodes)) for extent in extents_with(table, outer + inner)
    }
    assert {frozenset(concept.rows.tolist()): pair for concept, pair in nesting.pair_of.items()} == expected
    assert set(map(tuple, np.argwhere(nesting.is_realised).tolist())) == set(expected.values())
    assert nesting.supports.tolist() == [[len(box & node) for node in nodes] for box in boxes]


def test_a_diagram_past_a_readable_size_names_the_columns_to_drop():
    context = Context.from_array(~np.eye(7, dtype=bool))
    first, *others = context.vocabulary.ids
    advice = nesting_of(context, (first,)).advice
    assert advice.text == "To make it readable, leave out 6, 7."
    assert advice.view.inner == tuple(others[:4])
    assert nesting_of(context, advice.view.outer, advice.view.inner).advice is None


def test_one_past_the_limit_is_refused_with_a_view_that_fits():
    context = Context.from_array(random_matrix(200, 40, 0.5))
    with pytest.raises(TooManyNodesError, match="leave out all columns but 1, 2, 3, 4, 5") as refusal:
        nesting_of(context, context.vocabulary.ids[:1])
    assert nesting_of(context, refusal.value.instead.outer, refusal.value.instead.inner).advice is None


def test_the_first_split_is_readable_however_large_the_table():
    for context in (goscl.load("sample:panels"), Context.from_array(random_matrix(200, 40, 0.5))):
        nesting = nesting_of(context)
        assert nesting.outer.columns and nesting.inner.columns and nesting.advice is None
