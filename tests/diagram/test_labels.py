from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.diagram.composition import compose, compose_zoomed
from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.geometry import BOTTOM_RIGHT, TOP_LEFT
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.labels.lines import ATTRIBUTE, COUNT, OBJECT, TEXT_SIZE
from goscl_gui.diagram.scene import Subject
from goscl_gui.diagram.style import MOST_LINES, Style
from goscl_gui.model.context import Context
from tests.diagram.examples import WINDOW, crosses, label_texts, letters, subject_of
from tests.oracle import Oracle, extent_of, random_matrix, tables


def label_corners(scene):
    """Return the top left and the bottom right corner of each label."""
    nodes = scene.points[scene.label_nodes]
    return nodes + scene.label_boxes[:, TOP_LEFT], nodes + scene.label_boxes[:, BOTTOM_RIGHT]


def distances_to_labels(scene):
    """Return a row for each node, with the distance from its centre to each label."""
    centres = scene.points[:, None]
    return np.linalg.norm(np.clip(centres, *label_corners(scene)) - centres, axis=2)


def assert_apart(scene):
    """No label overlaps another, or a node."""
    top_left, bottom_right = label_corners(scene)
    shared_size = np.minimum(bottom_right[:, None], bottom_right) - np.maximum(top_left[:, None], top_left)
    assert not np.triu((shared_size > 0).all(axis=2), 1).any()
    assert (distances_to_labels(scene) >= scene.radii[:, None]).all()


def zoomed(scene, spread, measure=None, **options):
    everything = np.ones(len(scene.diagram), bool)
    return compose_zoomed(scene, measure or letters(), spread, everything, **options)


@given(tables(), st.data())
def test_labels_met_along_visible_edges_give_the_exact_intent_and_extent(table, data):
    context = Context.from_table(table)
    oracle = Oracle(table)
    concepts = list(goscl.build(context, workers=1))
    if data.draw(st.booleans()):
        concepts = data.draw(st.lists(st.sampled_from(concepts), min_size=1))
    diagram = Diagram(context, concepts)
    far_below_each_other = np.array([(0.0, 400.0 * node) for node in range(len(diagram))])

    scene = compose(Subject(Contents(diagram), far_below_each_other, Style(lines=MOST_LINES)), letters(1))

    def texts_of(flags, kind):
        return [text for node in np.flatnonzero(flags) for text in label_texts(scene, node, kind)]

    vocabulary = context.vocabulary
    for node, concept in enumerate(diagram.concepts):
        assert set(texts_of(diagram.below([node]), OBJECT)) == {f"g{g}" for g in extent_of(concept)}
        conditions = map(vocabulary.parse, texts_of(diagram.above([node]), ATTRIBUTE))
        assert vocabulary.intent(vocabulary.bits(conditions)) == oracle.intents[extent_of(concept)]
        own_objects = set(label_texts(scene, node, OBJECT))
        assert all(own_objects.isdisjoint(diagram.concepts[lower].extent) for lower in diagram.lowers(node))


def test_each_name_is_on_its_own_concept():
    context = crosses([[1, 0, 0], [0, 1, 1], [0, 0, 1]], ["o0", "o1", "o2"], ["a0", "a1", "a2"])
    scene = compose(subject_of(context), letters())
    texts_by_extent = {
        concept.extent: label_texts(scene, node, ATTRIBUTE) + label_texts(scene, node, OBJECT)
        for node, concept in enumerate(scene.diagram.concepts)
    }
    assert texts_by_extent == {
        ("o0", "o1", "o2"): [],
        ("o1", "o2"): ["a2", "o2"],
        ("o0",): ["a0", "o0"],
        ("o1",): ["a1", "o1"],
        (): [],
    }


@pytest.mark.parametrize("mode", ["reduced", "full", "counts"])
@pytest.mark.parametrize(("seed", "letter_width"), [(1, 6), (2, 9)])
def test_labels_never_overlap_and_stay_legible_in_a_window(seed, letter_width, mode):
    names = [f"a rather long name {number}" for number in range(14)]
    context = crosses(random_matrix(14, 9, 0.42, seed), names, names[:9])
    measure = letters(letter_width)

    scene = compose(subject_of(context, labels=mode), measure)

    assert 30 < len(scene.diagram) <= 70
    assert_apart(scene)
    assert scene.left_out == 0
    zoom_to_fit = (WINDOW / np.ptp(scene.points, axis=0)).min()
    assert TEXT_SIZE * zoom_to_fit >= 10 - 1e-9
    for spread in (0.1, 0.35, 3):
        assert_apart(zoomed(scene, spread, measure))


def test_labels_of_a_large_diagram_never_overlap():
    context = Context.from_array(random_matrix(150, 16, 0.4))
    scene = compose(subject_of(context, labels="counts"), letters())
    assert len(scene.labels) > 1000
    assert_apart(scene)


def test_where_room_is_short_the_labels_of_favoured_nodes_are_kept():
    context = crosses(np.eye(30), attributes=[f"attribute {m}" for m in range(30)])
    scene = compose(subject_of(context), letters())
    crowded = zoomed(scene, 0.15)
    unlabelled = next(node for node in scene.diagram.lowers(0) if not label_texts(crowded, node, ATTRIBUTE))

    favoured = np.arange(len(scene.diagram)) == unlabelled
    assert label_texts(zoomed(scene, 0.15, favoured=favoured), unlabelled, ATTRIBUTE)


def test_long_lists_are_cut_short_and_long_names_wrapped_until_the_user_zooms_in():
    long = "an extremely long name of an attribute, which goes on and on"
    context = crosses([[1]] * 18, [f"n{g}" for g in range(18)], [long])

    scene = compose(subject_of(context), letters())
    assert label_texts(scene, 0, OBJECT) == ["n0", "n1", "n2", "n3", "n4", "n5", "+12 more"]
    assert len(label_texts(scene, 0, ATTRIBUTE)) > 1
    assert " ".join(label_texts(scene, 0, ATTRIBUTE)) == long

    closer = zoomed(scene, 3 * scene.spread)
    assert len(label_texts(closer, 0, OBJECT)) == 18
    assert label_texts(closer, 0, ATTRIBUTE) == [long]


def test_in_a_part_of_a_lattice_a_count_is_of_all_objects_of_its_concept():
    context = crosses([[1, 1]] * 60 + [[1, 0]] * 30 + [[0, 0]] * 10)
    part = Diagram(context, [context.top, context.bottom])
    scene = compose(Subject(Contents(part), np.array([[0.0, 0], [0, 100]])), letters())
    assert [label_texts(scene, node, OBJECT) for node in (0, 1)] == [["100 objects"], ["60 objects"]]


def test_numbers_that_name_objects_are_counted_too():
    context = crosses([[1]] * 60 + [[0]] * 3, [str(7 * g) for g in range(63)], ["a"])
    assert label_texts(compose(subject_of(context), letters()), 0, OBJECT) == ["+3 objects"]


def test_row_numbers_of_a_large_table_are_counted():
    context = crosses([[1]] * 1200 + [[0]] * 3)
    reduced = compose(subject_of(context), letters())
    assert [label_texts(reduced, node, OBJECT) for node in (0, 1)] == [["+3 objects"], ["1,200 objects"]]
    counts = compose(subject_of(context, labels="counts"), letters())
    assert [label_texts(counts, node, COUNT) for node in (0, 1)] == [["1,203"], ["1,200"]]
    assert compose(subject_of(context, labels="none"), letters()).labels == []


def test_a_moved_label_stays_where_it_was_put_unless_it_covers_something():
    far_off = (-300, -40)
    on_its_node = (0, 0)
    subject = replace(subject_of(crosses(np.eye(2))), offsets={(1, ATTRIBUTE): far_off, (2, OBJECT): on_its_node})

    scene = compose(subject, letters())

    label = next(label for label in scene.labels if (label.node, label.kind) == (1, ATTRIBUTE))
    assert (label.x + label.width / 2, label.y + label.height / 2) == far_off
    assert label.leader
    assert len(scene.labels) == 4
    assert_apart(scene)


def test_a_label_nearer_to_another_node_has_a_leader():
    scene = compose(subject_of(crosses(random_matrix(14, 9, 0.42, 1)), labels="full"), letters(40))
    nearest_nodes = distances_to_labels(scene).argmin(axis=0)
    for label, nearest in zip(scene.labels, nearest_nodes, strict=True):
        assert label.leader or nearest == label.node
