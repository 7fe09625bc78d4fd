from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import Delaunay

from goscl_gui import Context, InputError, build, load
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.grid import APART, GRID
from goscl_gui.diagram.layouts.outline import ROOM, Outline, label_rooms
from goscl_gui.diagram.layouts.positions import extend_layout, lay_out
from goscl_gui.diagram.layouts.quality import edge_distances, measure
from goscl_gui.diagram.layouts.registry import LAYOUTS
from goscl_gui.diagram.layouts.search import MOST_ANNEALED
from goscl_gui.diagram.layouts.sketch import Sketch, prices_for
from goscl_gui.kernels.crowding import close_pairs
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.table import Column, Table
from tests.oracle import contexts, random_matrix


def whole(matrix):
    context = matrix if isinstance(matrix, Context) else Context.from_array(matrix)
    return Diagram(context, build(context, workers=1), complete_from=0)


def table_of(columns, scale):
    made = tuple(Column.from_cells(m, name, cells, scale) for m, (name, cells) in enumerate(columns.items()))
    height = len(next(iter(columns.values())))
    return Table(np.arange(height, dtype=np.int32), made, tuple(map(str, range(height))))


def quality(diagram, positions):
    return measure(Outline(len(diagram), diagram.edges), np.full(len(diagram), ROOM), positions)


def assert_sound(diagram, positions):
    assert positions.shape == (len(diagram), 2)
    assert np.isfinite(positions).all()
    assert (np.diff(positions[diagram.edges, 1]) > 0).all()
    assert len(close_pairs(positions, APART - 1, 1)) == 0


def carried(diagram, positions, later):
    places = dict(zip(diagram.concepts, positions.tolist(), strict=True))
    return np.array([places.get(concept, [np.nan] * 2) for concept in later.concepts]).reshape(-1, 2)


@st.composite
def diagrams(draw):
    context = draw(contexts(max_rows=5, max_columns=3))
    concepts = list(build(context, workers=1))
    return Diagram(context, [c for c in concepts if draw(st.integers(0, 3))] or concepts[:1])


@given(diagrams(), st.sampled_from(list(LAYOUTS)))
def test_any_set_of_concepts_gets_a_sound_drawing_on_the_grid(diagram, layout):
    positions = lay_out(diagram, layout)
    assert_sound(diagram, positions)
    assert not (positions % GRID).any()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_large_diagrams_get_a_sound_drawing(layout):
    diagram = whole(random_matrix(60, 17, 0.42))
    assert len(diagram) > MOST_ANNEALED
    assert_sound(diagram, lay_out(diagram, layout))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_reordering_the_table_changes_nothing(layout):
    cells = np.where(random_matrix(8, 6, 0.5, seed=3), "X", "0")
    table = table_of(dict(zip("abcdef", cells.T.tolist(), strict=True)), Binary())
    shuffled = replace(table, columns=table.columns[::-1]).take(np.array([3, 7, 0, 5, 1, 6, 2, 4], np.int32))

    def picture(table):
        diagram = whole(Context.from_table(table))
        return dict(
            zip((frozenset(c.intent) for c in diagram.concepts), lay_out(diagram, layout).tolist(), strict=True)
        )

    assert picture(table) == picture(shuffled)


@pytest.mark.parametrize("lengths", [(4,), (2, 2, 2), (2, 2, 2, 2), (4, 4), (3, 3, 3)])
def test_products_of_chains_are_grids(lengths):
    diagram = whole(np.array(list(product(*map(range, lengths)))))
    positions = lay_out(diagram)
    assert len(np.unique(np.diff(positions[diagram.edges], axis=1), axis=0)) == len(lengths)
    assert quality(diagram, positions).clearance > 20


def test_additive_nodes_sit_at_the_sums_of_their_attributes():
    diagram = whole(random_matrix(8, 6, 0.5, seed=1))
    intents = np.array([np.isin(np.arange(6), concept.bits) for concept in diagram.concepts[:-1]], float)
    positions = lay_out(diagram, "additive")[:-1]
    assert intents @ np.linalg.lstsq(intents, positions)[0] == pytest.approx(positions, abs=1e-6)


def test_layered_nodes_keep_to_one_row_for_each_layer():
    diagram = whole(random_matrix(9, 7, 0.45))
    assert len(set(lay_out(diagram, "layered")[:, 1])) == Outline(len(diagram), diagram.edges).depths.max() + 1


@pytest.mark.parametrize("shape", [(12, 8), (24, 11)])
def test_no_node_lies_on_a_foreign_edge(shape):
    diagram = whole(random_matrix(*shape, 0.42))
    assert quality(diagram, lay_out(diagram)).grazes == 0


def test_a_wide_fan_fits_a_window_with_its_labels():
    context = Context.from_table(table_of({"island": [f"Dream {i}" for i in range(32)]}, Nominal()))
    diagram = Diagram(context, [context.top, *context.successors(context.top)])
    positions = lay_out(diagram)
    found = measure(Outline(len(diagram), diagram.edges), label_rooms(diagram, np.arange(len(diagram))), positions)
    assert (np.ptp(positions, axis=0) <= (1400, 900)).all()
    assert found.crowding == 0
    assert found.clearance > 15


@given(st.lists(st.tuples(st.integers(-5, 5), st.integers(0, 2)), min_size=8, max_size=8, unique=True))
def test_crossings_are_counted_as_defined_and_a_nodes_share_is_what_it_adds(places):
    cube = whole(~np.eye(3, dtype=bool))
    outline = Outline(8, cube.edges)
    positions = 10.0 * np.array(places) + np.outer(outline.depths, (0, 30))
    points = positions @ (1, 1j)

    def straddles(edge, other):
        a, b = points[edge]
        return np.prod(((points[other] - a) * (b - a).conjugate()).imag) < 0

    assert quality(cube, positions).crossings == sum(
        straddles(e, f) and straddles(f, e) for e, f in combinations(cube.edges, 2)
    )
    prices, rest = prices_for(outline, 12.0), Outline(7, cube.edges[cube.edges[:, 1] < 7])
    sketch, without = Sketch(outline, np.full(8, ROOM)), Sketch(rest, np.full(7, ROOM))
    sketch.put(positions)
    without.put(positions[:7])
    assert sketch.shares(prices, np.array([7]))[0] == pytest.approx(sketch.cost(prices) - without.cost(prices))


def test_an_exception_from_check_cancels():
    calls = iter(range(2))
    with pytest.raises(StopIteration):
        lay_out(whole(random_matrix(30, 13, 0.42)), "auto", calls.__next__)


def test_an_unknown_layout_is_refused():
    with pytest.raises(InputError, match="auto, additive, untangled, layered"):
        lay_out(whole(np.eye(2, dtype=bool)), "round")


def test_a_sound_drawing_is_returned_as_it_is():
    diagram = whole(random_matrix(6, 5, 0.5))
    positions = lay_out(diagram) + 0.3
    assert extend_layout(diagram, positions) is positions


@settings(max_examples=150)
@given(diagrams(), st.sampled_from(list(LAYOUTS)), st.data())
def test_any_positions_are_mended(diagram, layout, data):
    coordinate = st.integers(-40, 40).map(lambda steps: steps * 3.7)
    place = st.one_of(st.just((np.nan, np.nan)), st.just((0.0, 0.0)), st.tuples(coordinate, coordinate))
    positions = np.array(data.draw(st.lists(place, min_size=len(diagram), max_size=len(diagram))))
    positions[:, 1] += data.draw(st.sampled_from([0, 50, 300])) * Outline(len(diagram), diagram.edges).depths
    given_positions = positions.copy()
    assert_sound(diagram, extend_layout(diagram, positions, layout))
    assert np.array_equal(positions, given_positions, equal_nan=True)


def test_expanding_keeps_the_other_nodes_and_clears_the_edges():
    context, random = Context.from_array(random_matrix(200, 9, 0.5)), np.random.default_rng(0)
    diagram = Diagram(context, [context.top, *context.successors(context.top)])
    positions = lay_out(diagram)
    for node in random.integers(1, 10, 4):
        later = Diagram(context, [*diagram.concepts, *context.successors(diagram.concepts[node])])
        known, others = carried(diagram, positions, later), ~later.below([later.node_of[diagram.concepts[node]]])
        diagram, positions = later, extend_layout(later, known)
        assert np.array_equal(positions[others], known[others])
        assert_sound(diagram, positions)
        assert quality(diagram, positions).grazes == 0


def test_successors_hang_as_a_group_in_room_of_their_own():
    context = Context.from_array(random_matrix(400, 40, 0.3))
    diagram = Diagram(context, [context.top, *context.successors(context.top)[:24]])
    positions, hubs = lay_out(diagram), list(diagram.concepts[3:20:8])
    for turn in range(6):
        group = [c for c in context.successors(hubs[turn]) if c not in diagram.node_of][:12]
        later = Diagram(context, [*diagram.concepts, *group])
        known = carried(diagram, positions, later)
        diagram, positions, new = later, extend_layout(later, known), np.isnan(known[:, 0])
        assert_sound(diagram, positions)
        others = ~diagram.below([diagram.node_of[hubs[turn]]])
        assert np.array_equal(positions[others], known[others])
        hanging = positions[[node for node in np.flatnonzero(new) if not len(diagram.lowers(node))]]
        low, high = hanging.min(0) - (50, 100), hanging.max(0) + np.array((50, 100))
        assert not ((positions[~new] > low) & (positions[~new] < high)).all(axis=1).any()
        assert len(set(hanging[:, 1])) <= 3
        assert len(close_pairs(hanging, 70, 1)) == 0
        hubs.append(group[-1])


def expanded(diagram, positions, concepts):
    later = Diagram(diagram.context, [*diagram.concepts, *concepts])
    return later, extend_layout(later, carried(diagram, positions, later))


def first_view():
    context = Context.from_array(random_matrix(400, 40, 0.3))
    diagram = Diagram(context, [context.top, *context.successors(context.top)[:24]])
    return context, diagram, lay_out(diagram)


def test_no_other_node_lies_in_the_fan_of_an_expanded_one():
    context, diagram, positions = first_view()
    for node in np.argsort(positions[:, 1])[1:20:4]:
        hub = diagram.concepts[node]
        later, places = expanded(diagram, positions, context.successors(hub)[:12])
        fan = later.below([later.node_of[hub]])
        assert (Delaunay(places[fan]).find_simplex(places[~fan]) >= 0).sum() <= 1


def test_a_node_close_below_an_expanded_one_makes_way_for_the_fan():
    context, diagram, _ = first_view()
    hub = diagram.concepts[1]
    deep = context.concept_of_bits(context.incidence.intent(hub.rows[:2]))
    later = Diagram(context, [context.top, hub, deep, *context.successors(hub)[:12]])
    known = np.full((len(later), 2), np.nan)
    known[[later.node_of[concept] for concept in (context.top, hub, deep)]] = (0, 0), (0, 100), (0, 200)
    places = extend_layout(later, known)
    assert_sound(later, places)
    across, down = abs(np.diff(places[later.edges], axis=1))[:, 0].T
    assert (across <= 3 * down).all()


def test_a_concept_that_was_sought_keeps_off_the_edges():
    context, diagram, positions = first_view()
    for sought in context.successors(context.top)[24:30]:
        later, places = expanded(diagram, positions, [sought])
        assert edge_distances(places @ (1, 1j), later.edges, np.array([later.node_of[sought]])).min() >= 20


def test_a_concept_that_was_jumped_to_has_room_for_its_predecessors():
    context = Context.from_array(random_matrix(400, 12, 0.5))
    diagram = Diagram(context, [context.top, *context.successors(context.top)])
    positions, sought = lay_out(diagram), context.concept_of_bits(np.arange(5, dtype=np.int32))
    for added in ([sought], context.predecessors(sought)):
        later = Diagram(context, [*diagram.concepts, *added])
        diagram, positions = later, extend_layout(later, carried(diagram, positions, later))
    node = diagram.node_of[sought]
    assert (positions[node, 1] - positions[diagram.uppers(node), 1] >= 70).all()
    assert len(close_pairs(positions[diagram.uppers(node)], 70, 1)) == 0


def test_the_first_sample_stands_upright_with_no_flat_edge():
    diagram = whole(load("sample:panels"))
    positions = lay_out(diagram)
    across, down = abs(np.diff(positions[diagram.edges], axis=1))[:, 0].T
    assert (across <= 2 * down).all()
    assert quality(diagram, positions).lean < 0.15


def test_a_node_between_two_close_ones_pushes_the_lower_down():
    chain = whole(np.arange(3)[:, None])
    positions = extend_layout(chain, np.array([[5.0, 0], [np.nan, np.nan], [5, 30]]))
    assert positions[0].tolist() == [5, 0]
    assert (np.diff(positions[:, 1]) >= 40).all()


def test_a_fresh_layout_leaves_the_only_known_node_in_place():
    diagram = whole(random_matrix(6, 5, 0.5))
    positions = np.full((len(diagram), 2), np.nan)
    positions[0] = 500, -70
    assert np.array_equal(extend_layout(diagram, positions), lay_out(diagram) - lay_out(diagram)[0] + (500, -70))


def test_a_small_deep_lattice_fits_a_window():
    diagram = whole(np.array(list(product(range(18), range(2)))))
    for layout in LAYOUTS:
        assert np.ptp(lay_out(diagram, layout)[:, 1]) <= 1400


def test_the_lattice_of_intervals_is_a_triangle():
    diagram = whole(np.hstack((np.tri(13, dtype=bool), np.tri(13, dtype=bool).T)))
    found = quality(diagram, lay_out(diagram))
    assert (found.crossings, found.symmetry) == (0, 1)


@pytest.mark.parametrize("matrix", [np.eye(2), 1 - np.eye(3), np.eye(3), [[0, 0, 0], [1, 1, 0], [1, 0, 1]]])
def test_the_smallest_symmetric_lattices_are_drawn_symmetric(matrix):
    diagram = whole(np.array(matrix, bool))
    assert quality(diagram, lay_out(diagram)).symmetry == 1


@pytest.mark.parametrize("lengths", [(35, 35), (11, 11, 11)])
def test_large_products_of_chains_are_grids_too(lengths):
    diagram = whole(np.array(list(product(*map(range, lengths)))))
    assert len(np.unique(np.diff(lay_out(diagram)[diagram.edges], axis=1), axis=0)) == len(lengths)


def test_long_labels_do_not_bend_a_cube():
    names = [f"a condition with a very long name, {letter}" for letter in "abc"]
    cube = whole(Context.from_table(table_of(dict(zip(names, ["0XX", "X0X", "XX0"], strict=True)), Binary())))
    assert len(np.unique(np.diff(lay_out(cube)[cube.edges], axis=1), axis=0)) == 3
