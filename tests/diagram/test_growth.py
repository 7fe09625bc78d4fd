"""Fitting new nodes into a drawing, and mending one."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import Delaunay

from goscl_gui import Context
from goscl_gui.diagram.geometry import X, Y, as_complex
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.layouts.positions import extend_layout, lay_out
from goscl_gui.diagram.layouts.quality import edge_distances
from goscl_gui.diagram.layouts.registry import LAYOUTS
from tests.diagram.examples import assert_sound, diagrams, edge_vectors, keep_apart, outline_of, quality, whole
from tests.oracle import random_matrix

NOWHERE = (np.nan, np.nan)


class Drawing:
    """A diagram with its positions. `known` are those that it was extended from."""

    def __init__(self, context, concepts, places=None):
        self.context = context
        self.diagram = Diagram(context, concepts)
        self.known = np.array([(places or {}).get(concept, NOWHERE) for concept in self.diagram.concepts], float)
        self.positions = extend_layout(self.diagram, self.known)

    def with_concepts(self, added):
        places = dict(zip(self.diagram.concepts, self.positions.tolist(), strict=True))
        return Drawing(self.context, [*self.diagram.concepts, *added], places)

    def below(self, concept):
        return self.diagram.below([self.diagram.node_of[concept]])

    def has_moved_only_nodes_below(self, concept):
        others = ~self.below(concept)
        return np.array_equal(self.positions[others], self.known[others])


def top_with_successors(matrix, most=None):
    context = Context.from_array(matrix)
    return Drawing(context, [context.top, *context.successors(context.top)[:most]])


@pytest.fixture(scope="module")
def first_view():
    return top_with_successors(random_matrix(400, 40, 0.3), most=24)


def test_a_sound_drawing_is_returned_as_it_is():
    diagram = whole(random_matrix(6, 5, 0.5))
    positions = lay_out(diagram) + 0.3
    assert extend_layout(diagram, positions) is positions


@settings(max_examples=150)
@given(diagrams(), st.sampled_from(list(LAYOUTS)), st.data())
def test_any_positions_are_mended(diagram, layout, data):
    off_the_grid = st.integers(-40, 40).map(lambda steps: steps * 3.7)
    place = st.one_of(st.just(NOWHERE), st.just((0.0, 0.0)), st.tuples(off_the_grid, off_the_grid))
    positions = np.array(data.draw(st.lists(place, min_size=len(diagram), max_size=len(diagram))))
    layer_gap = data.draw(st.sampled_from([0, 50, 300]))
    positions[:, Y] += layer_gap * outline_of(diagram).depths
    as_given = positions.copy()

    assert_sound(diagram, extend_layout(diagram, positions, layout))
    assert np.array_equal(positions, as_given, equal_nan=True)


def test_expanding_keeps_the_other_nodes_and_clears_the_edges():
    drawing = top_with_successors(random_matrix(200, 9, 0.5))
    for node in np.random.default_rng(0).integers(1, 10, 4):
        hub = drawing.diagram.concepts[node]
        drawing = drawing.with_concepts(drawing.context.successors(hub))
        assert drawing.has_moved_only_nodes_below(hub)
        assert_sound(drawing.diagram, drawing.positions)
        assert quality(drawing.diagram, drawing.positions).grazes == 0


def test_successors_hang_as_a_group_in_room_of_their_own(first_view):
    drawing = first_view
    # Three nodes of the first view are expanded, and then a successor of each.
    hubs = list(drawing.diagram.concepts[3:20:8])
    for turn in range(6):
        hub = hubs[turn]
        group = [concept for concept in drawing.context.successors(hub) if concept not in drawing.diagram.node_of][:12]
        hubs.append(group[-1])

        drawing = drawing.with_concepts(group)

        assert_sound(drawing.diagram, drawing.positions)
        assert drawing.has_moved_only_nodes_below(hub)
        is_new = np.isnan(drawing.known[:, X])
        hanging = drawing.positions[is_new & (outline_of(drawing.diagram).lower_counts == 0)]
        assert len(set(hanging[:, Y])) <= 3
        assert keep_apart(hanging, 70)
        margin = np.array((50, 100))
        older = drawing.positions[~is_new]
        is_within = (older > hanging.min(axis=0) - margin) & (older < hanging.max(axis=0) + margin)
        assert not is_within.all(axis=1).any()


def test_no_other_node_lies_in_the_fan_of_an_expanded_one(first_view):
    from_top_to_bottom = np.argsort(first_view.positions[:, Y])
    for node in from_top_to_bottom[1:20:4]:
        hub = first_view.diagram.concepts[node]
        drawing = first_view.with_concepts(first_view.context.successors(hub)[:12])
        in_fan = drawing.below(hub)
        hull = Delaunay(drawing.positions[in_fan])
        intruders = hull.find_simplex(drawing.positions[~in_fan]) >= 0
        assert intruders.sum() <= 1


def test_a_node_close_below_an_expanded_one_makes_way_for_the_fan(first_view):
    context = first_view.context
    hub = first_view.diagram.concepts[1]
    deep = context.concept_of_bits(context.incidence.intent(hub.rows[:2]))
    places = {context.top: (0, 0), hub: (0, 100), deep: (0, 200)}

    drawing = Drawing(context, [*places, *context.successors(hub)[:12]], places)

    assert_sound(drawing.diagram, drawing.positions)
    across, down = abs(edge_vectors(drawing.diagram, drawing.positions)).T
    assert (across <= 3 * down).all()


def test_a_concept_that_was_sought_keeps_off_the_edges(first_view):
    context = first_view.context
    for sought in context.successors(context.top)[24:30]:
        drawing = first_view.with_concepts([sought])
        node = drawing.diagram.node_of[sought]
        assert edge_distances(as_complex(drawing.positions), drawing.diagram.edges, np.array([node])).min() >= 20


def test_a_concept_that_was_jumped_to_has_room_for_its_predecessors():
    drawing = top_with_successors(random_matrix(400, 12, 0.5))
    sought = drawing.context.concept_of_bits(np.arange(5, dtype=np.int32))

    drawing = drawing.with_concepts([sought]).with_concepts(drawing.context.predecessors(sought))

    node = drawing.diagram.node_of[sought]
    predecessors = drawing.positions[drawing.diagram.uppers(node)]
    assert (drawing.positions[node, Y] - predecessors[:, Y] >= 70).all()
    assert keep_apart(predecessors, 70)


def test_a_node_between_two_close_ones_pushes_the_lower_down():
    chain = whole(np.arange(3)[:, None])
    positions = extend_layout(chain, np.array([(5.0, 0), NOWHERE, (5, 30)]))
    assert positions[0].tolist() == [5, 0]
    assert (np.diff(positions[:, Y]) >= 40).all()


def test_a_fresh_layout_leaves_the_only_known_node_in_place():
    diagram = whole(random_matrix(6, 5, 0.5))
    place_of_top = np.array((500, -70))
    positions = np.full((len(diagram), 2), np.nan)
    positions[0] = place_of_top
    fresh = lay_out(diagram)
    assert np.array_equal(extend_layout(diagram, positions), fresh - fresh[0] + place_of_top)
