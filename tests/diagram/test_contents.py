from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.quantities import key_of, offers, quantity_of, read_key
from goscl_gui.diagram.shades import shade
from goscl_gui.diagram.style import MOST_LINES
from goscl_gui.model.context import Context
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.table import Column, Table
from tests.oracle import extent_of, random_matrix, tables

KIND = Column.from_cells(0, "kind", "aabb", Nominal())
MASS = Column.from_cells(5, "mass", ["1", "3", "?", "8"], Interval((2.0,)))
SEX = Column.from_cells(7, "sex", "fmff", Ignored())
TABLE = Table(np.arange(4, dtype=np.int32), (KIND, MASS, SEX))
KIND_ALONE = replace(TABLE, columns=(KIND,))


@given(tables(), st.data())
def test_halves_mark_what_a_node_introduces_in_the_whole_lattice(table, data):
    context = Context.from_table(table)
    concepts = list(goscl.build(context, workers=1))
    diagram = Diagram(context, data.draw(st.lists(st.sampled_from(concepts), min_size=1)))
    of_objects = {context.concept(objects=[name]) for name in context.objects}
    of_conditions = {context.concept_of_bits(np.array([bit], np.int32)) for bit in range(context.incidence.width)}

    contents = Contents(diagram)

    assert contents.has_object.tolist() == [concept in of_objects for concept in diagram.concepts]
    assert contents.has_attribute.tolist() == [concept in of_conditions for concept in diagram.concepts]


def test_counts_and_means_hold_across_blocks_of_rows():
    context = Context.from_array(random_matrix(5000, 6, 0.5))
    diagram = Diagram(context, goscl.build(context, workers=1)[::3])
    values = np.arange(5000.0)
    values[::7] = np.nan

    contents = Contents(diagram)

    for node, concept in enumerate(diagram.concepts):
        extents_below = [extent_of(diagram.concepts[lower]) for lower in diagram.lowers(node)]
        own = [str(g + 1) for g in sorted(extent_of(concept).difference(*extents_below))]
        assert contents.objects(node, full=False) == (own[:MOST_LINES], len(own))
        assert contents.objects(node, full=True) == (list(concept.extent[:MOST_LINES]), concept.support)
    assert contents.means(values) == pytest.approx([np.nanmean(values[concept.rows]) for concept in diagram.concepts])


@pytest.mark.parametrize(
    ("text", "title", "of_all_and_each_kind"),
    [
        ("mass", "Mean mass", ["4", "2", "8"]),
        ("Mass>=2", "Share with mass ≥ 2", ["50%", "50%", "50%"]),
        ("sex=f", "Share with sex = f", ["75%", "50%", "100%"]),
        ("support", "Number of objects", ["4", "2", "2"]),
    ],
)
def test_shading_shows_means_and_shares_also_of_columns_that_are_no_attributes(text, title, of_all_and_each_kind):
    context = Context.from_table(KIND_ALONE)
    contents = Contents(Diagram(context, [context.top, *context.successors(context.top), context.bottom]))

    shading = shade(contents, quantity_of(TABLE, read_key(TABLE, text)))

    assert shading.title == title
    assert [shading.write(value) for value in shading.values[:3]] == of_all_and_each_kind


def test_a_column_of_numbers_offers_its_mean_and_its_conditions():
    assert list(offers(TABLE, MASS, 9).values()) == ["Mean mass", "Share with mass ≥ 2", "Share with mass = 1"]


def test_the_key_of_a_column_that_is_gone_shows_nothing():
    assert quantity_of(KIND_ALONE, key_of(MASS)) is None


@pytest.mark.parametrize(("text", "message"), [("mas", "Did you mean “mass”"), ("kind", "kind = a, kind = b")])
def test_what_cannot_be_shown_is_explained(text, message):
    with pytest.raises(goscl.InputError, match=message):
        read_key(TABLE, text)
