from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.diagram.composition import compose, compose_zoomed
from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.labels.lines import ATTRIBUTE, COUNT, OBJECT, TEXT_SIZE
from goscl_gui.diagram.layouts.positions import lay_out
from goscl_gui.diagram.quantities import key_of, offers, quantity_of, read_key
from goscl_gui.diagram.scene import Subject
from goscl_gui.diagram.shades import shade
from goscl_gui.diagram.style import Style
from goscl_gui.kernels.incidence import Incidence
from goscl_gui.model.context import Context
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.table import Column, Table
from tests.oracle import Oracle, extent_of, random_matrix, tables


def letters(width=7):
    return lambda text, kind: width * len(text)


def crosses(matrix, objects=None, attributes=None):
    table = Context.from_array(np.array(matrix, bool)).incidence
    return Context.from_table(Table.from_crosses(Incidence(table.starts, table.bits, table.width), objects, attributes))


def subject_of(context, concepts=None, layout="layered", **style):
    diagram = Diagram(context, goscl.build(context, workers=1) if concepts is None else concepts)
    return Subject(Contents(diagram), lay_out(diagram, layout), Style(**style))


def texts(scene, node, kind):
    return [line.text for label in scene.labels if label[:2] == (node, kind) for line in label.lines]


def assert_apart(scene):
    boxes = np.tile(scene.points[scene.label_nodes], 2) + scene.label_boxes
    overlap = np.minimum(boxes[:, None, 2:], boxes[:, 2:]) - np.maximum(boxes[:, None, :2], boxes[:, :2])
    assert not np.triu((overlap > 0).all(axis=2), 1).any()
    nearest = np.clip(scene.points[:, None], boxes[:, :2], boxes[:, 2:])
    assert (np.linalg.norm(nearest - scene.points[:, None], axis=2) >= scene.radii[:, None]).all()


@given(tables(), st.data())
def test_labels_met_along_visible_edges_give_the_exact_intent_and_extent(table, data):
    context, oracle = Context.from_table(table), Oracle(table)
    concepts = list(goscl.build(context, workers=1))
    if data.draw(st.booleans()):
        concepts = data.draw(st.lists(st.sampled_from(concepts), min_size=1))
    diagram, words = Diagram(context, concepts), context.vocabulary
    positions = 400.0 * np.column_stack((np.zeros(len(diagram)), np.arange(len(diagram))))
    scene = compose(Subject(Contents(diagram), positions, Style(lines=40)), letters(1))
    for node, concept in enumerate(diagram.concepts):
        above = [text for upper in np.flatnonzero(diagram.above([node])) for text in texts(scene, upper, ATTRIBUTE)]
        below = {text for lower in np.flatnonzero(diagram.below([node])) for text in texts(scene, lower, OBJECT)}
        assert below == {f"g{g}" for g in extent_of(concept)}
        assert words.intent(words.bits(map(words.parse, above))) == oracle.intents[extent_of(concept)]
        own = set(texts(scene, node, OBJECT))
        assert not any(own.intersection(diagram.concepts[lower].extent) for lower in diagram.lowers(node))


@given(tables(), st.data())
def test_halves_mark_what_a_node_introduces_in_the_whole_lattice(table, data):
    context = Context.from_table(table)
    concepts = data.draw(st.lists(st.sampled_from(list(goscl.build(context, workers=1))), min_size=1))
    contents = Contents(Diagram(context, concepts))
    of_objects = {context.concept(objects=[name]) for name in context.objects}
    of_conditions = {context.concept_of_bits(np.array([bit], np.int32)) for bit in range(context.incidence.width)}
    assert contents.has_object.tolist() == [concept in of_objects for concept in contents.diagram.concepts]
    assert contents.has_attribute.tolist() == [concept in of_conditions for concept in contents.diagram.concepts]


def test_each_name_is_on_its_own_concept():
    scene = compose(
        subject_of(crosses([[1, 0, 0], [0, 1, 1], [0, 0, 1]], ["o0", "o1", "o2"], ["a0", "a1", "a2"])), letters()
    )
    found = {
        c.extent: texts(scene, n, ATTRIBUTE) + texts(scene, n, OBJECT) for n, c in enumerate(scene.diagram.concepts)
    }
    assert found == {
        ("o0", "o1", "o2"): [],
        ("o1", "o2"): ["a2", "o2"],
        ("o0",): ["a0", "o0"],
        ("o1",): ["a1", "o1"],
        (): [],
    }


def test_counts_and_means_hold_across_blocks_of_rows():
    context = Context.from_array(random_matrix(5000, 6, 0.5))
    diagram, values = Diagram(context, goscl.build(context, workers=1)[::3]), np.arange(5000.0)
    values[::7] = np.nan
    contents = Contents(diagram)
    for node, concept in enumerate(diagram.concepts):
        own = sorted(extent_of(concept).difference(*(extent_of(diagram.concepts[n]) for n in diagram.lowers(node))))
        assert contents.objects(node, False) == ([str(g + 1) for g in own[:40]], len(own))
        assert contents.objects(node, True) == (list(concept.extent[:40]), concept.support)
    assert contents.means(values) == pytest.approx([np.nanmean(values[c.rows]) for c in diagram.concepts])


@pytest.mark.parametrize("mode", ["reduced", "full", "counts"])
@pytest.mark.parametrize(("seed", "width"), [(1, 6), (2, 9)])
def test_labels_never_overlap_and_stay_legible_in_a_window(seed, width, mode):
    names = [f"a rather long name {k}" for k in range(14)]
    subject = subject_of(crosses(random_matrix(14, 9, 0.42, seed), names, names[:9]), labels=mode)
    scene = compose(subject, letters(width))
    assert 30 < len(scene.diagram) <= 70
    assert_apart(scene)
    assert scene.left_out == 0
    assert TEXT_SIZE * ((1400, 900) / np.ptp(scene.points, axis=0)).min() >= 10 - 1e-9
    for spread in (0.1, 0.35, 3):
        assert_apart(compose_zoomed(scene, letters(width), spread, np.ones(len(scene.diagram), bool)))


def test_labels_of_a_large_diagram_never_overlap():
    context = Context.from_array(random_matrix(150, 16, 0.4))
    scene = compose(subject_of(context, labels="counts"), letters())
    assert len(scene.labels) > 1000
    assert_apart(scene)


def test_where_room_is_short_the_labels_of_favoured_nodes_are_kept():
    scene = compose(subject_of(crosses(np.eye(30), attributes=[f"attribute {m}" for m in range(30)])), letters())
    everything = np.ones(32, bool)
    plain = compose_zoomed(scene, letters(), 0.15, everything)
    missing = next(node for node in range(1, 31) if not texts(plain, node, ATTRIBUTE))
    assert texts(compose_zoomed(scene, letters(), 0.15, everything, None, np.arange(32) == missing), missing, ATTRIBUTE)


def test_long_lists_and_names_are_cut_short_until_the_user_zooms_in():
    long = "an extremely long name of an attribute, which goes on and on"
    subject = subject_of(crosses([[1]] * 18, [f"n{g}" for g in range(18)], [long]))
    scene = compose(subject, letters())
    assert texts(scene, 0, OBJECT) == ["n0", "n1", "n2", "n3", "n4", "n5", "+12 more"]
    assert "…" in texts(scene, 0, ATTRIBUTE)[0]
    closer = compose_zoomed(scene, letters(), 2 * scene.spread, np.ones(1, bool))
    assert len(texts(closer, 0, OBJECT)) == 18
    assert texts(closer, 0, ATTRIBUTE) == [long]


def test_in_a_part_of_a_lattice_a_count_is_of_all_objects_of_its_concept():
    context = crosses([[1, 1]] * 60 + [[1, 0]] * 30 + [[0, 0]] * 10)
    part = Diagram(context, [context.top, context.bottom])
    scene = compose(Subject(Contents(part), np.array([[0.0, 0], [0, 100]])), letters())
    assert [texts(scene, node, OBJECT) for node in (0, 1)] == [["100 objects"], ["60 objects"]]


def test_numbers_that_name_objects_are_counted_too():
    context = crosses([[1]] * 60 + [[0]] * 3, [str(7 * g) for g in range(63)], ["a"])
    assert texts(compose(subject_of(context), letters()), 0, OBJECT) == ["+3 objects"]


def test_row_numbers_of_a_large_table_are_counted():
    subject = subject_of(crosses([[1]] * 1200 + [[0]] * 3))
    scene = compose(subject, letters())
    assert [texts(scene, node, OBJECT) for node in (0, 1)] == [["+3 objects"], ["1,200 objects"]]
    counts = compose(replace(subject, style=Style(labels="counts")), letters())
    assert [texts(counts, node, COUNT) for node in (0, 1)] == [["1,203"], ["1,200"]]
    assert compose(replace(subject, style=Style(labels="none")), letters()).labels == []


def test_a_moved_label_stays_where_it_was_put_unless_it_covers_something():
    subject = subject_of(crosses([[1, 0], [0, 1]]))
    moved = compose(replace(subject, offsets={(1, ATTRIBUTE): (-300, -40), (2, OBJECT): (0, 0)}), letters())
    label = next(label for label in moved.labels if label[:2] == (1, ATTRIBUTE))
    assert (label.x + label.width / 2, label.y + label.height / 2, label.leader) == (-300, -40, True)
    assert len(moved.labels) == 4
    assert_apart(moved)


def test_a_label_nearer_to_another_node_has_a_leader():
    scene = compose(subject_of(crosses(random_matrix(14, 9, 0.42, 1)), labels="full"), letters(40))
    for label, box in zip(scene.labels, np.tile(scene.points[scene.label_nodes], 2) + scene.label_boxes, strict=True):
        distances = np.linalg.norm(np.clip(scene.points, box[:2], box[2:]) - scene.points, axis=1)
        assert label.leader or distances.argmin() == label.node


def test_shading_shows_means_and_shares_also_of_columns_that_are_no_attributes():
    columns = (
        Column.from_cells(0, "kind", "aabb", Nominal()),
        Column.from_cells(5, "mass", ["1", "3", "?", "8"], Interval((2.0,))),
        Column.from_cells(7, "sex", "fmff", Ignored()),
    )
    table = Table(np.arange(4, dtype=np.int32), columns)
    context = Context.from_table(replace(table, columns=columns[:1]))
    contents = Contents(Diagram(context, [context.top, *context.successors(context.top), context.bottom]))

    def shown(text):
        shading = shade(contents, quantity_of(table, read_key(table, text)))
        return shading.title, [shading.write(value) for value in shading.values[:3]]

    assert shown("mass") == ("Mean mass", ["4", "2", "8"])
    assert shown("Mass>=2") == ("Share with mass ≥ 2", ["50%", "50%", "50%"])
    assert shown("sex=f") == ("Share with sex = f", ["75%", "50%", "100%"])
    assert shown("support") == ("Number of objects", ["4", "2", "2"])
    assert list(offers(table, columns[1], 9).values()) == ["Mean mass", "Share with mass ≥ 2", "Share with mass < 2"]
    assert quantity_of(replace(table, columns=columns[:1]), key_of(columns[1])) is None
    for text, message in (("mas", "Did you mean “mass”"), ("kind", "kind = a, kind = b")):
        with pytest.raises(goscl.InputError, match=message):
            read_key(table, text)
