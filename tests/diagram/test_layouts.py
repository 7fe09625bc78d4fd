import threading
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goscl_gui import Context, InputError, load
from goscl_gui.cancellation import cancelled_by, checkpoint
from goscl_gui.diagram.geometry import Y, as_complex
from goscl_gui.diagram.graph import LOWER, Diagram
from goscl_gui.diagram.grid import GRID
from goscl_gui.diagram.layouts.outline import ROOM, Outline, label_rooms
from goscl_gui.diagram.layouts.positions import lay_out
from goscl_gui.diagram.layouts.quality import measure
from goscl_gui.diagram.layouts.registry import LAYOUTS
from goscl_gui.diagram.layouts.search import MOST_ANNEALED
from goscl_gui.diagram.layouts.sketch import Sketch, prices_for
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.table import Column, Table
from tests.diagram.examples import (
    WINDOW,
    assert_sound,
    count_edge_vectors,
    crosses,
    cube,
    diagrams,
    edge_vectors,
    outline_of,
    quality,
    whole,
)
from tests.oracle import random_matrix

PLACES_OF_A_CUBE = st.lists(st.tuples(st.integers(-5, 5), st.integers(0, 2)), min_size=8, max_size=8, unique=True)


def table_of(cells_by_name, scale):
    columns = tuple(Column.from_cells(m, name, cells, scale) for m, (name, cells) in enumerate(cells_by_name.items()))
    rows = range(len(next(iter(cells_by_name.values()))))
    return Table(np.array(rows, np.int32), columns, tuple(map(str, rows)))


def product_of_chains(lengths):
    return whole(np.array(list(product(*map(range, lengths)))))


def in_bands(diagram, places):
    """Turn places, three rows high, into positions with a band of rows for each depth, so that edges descend."""
    positions = GRID * np.array(places, float)
    positions[:, Y] += 3 * GRID * outline_of(diagram).depths
    return positions


@given(diagrams(), st.sampled_from(list(LAYOUTS)))
def test_any_set_of_concepts_gets_a_sound_drawing_on_the_grid(diagram, layout):
    positions = lay_out(diagram, layout)
    assert_sound(diagram, positions)
    assert (positions % GRID == 0).all()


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

    def places_by_intent(table):
        diagram = whole(Context.from_table(table))
        positions = lay_out(diagram, layout).tolist()
        return {frozenset(concept.intent): positions[node] for node, concept in enumerate(diagram.concepts)}

    assert places_by_intent(table) == places_by_intent(shuffled)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_small_deep_lattice_fits_a_window(layout):
    positions = lay_out(product_of_chains((18, 2)), layout)
    assert np.ptp(positions[:, Y]) <= 1400


@pytest.mark.parametrize("lengths", [(4,), (2, 2, 2), (2, 2, 2, 2), (4, 4), (3, 3, 3)])
def test_products_of_chains_are_grids(lengths):
    diagram = product_of_chains(lengths)
    positions = lay_out(diagram)
    assert count_edge_vectors(diagram, positions) == len(lengths)
    assert quality(diagram, positions).clearance > 20


@pytest.mark.parametrize("lengths", [(35, 35), (11, 11, 11)])
def test_large_products_of_chains_are_grids_too(lengths):
    diagram = product_of_chains(lengths)
    assert count_edge_vectors(diagram, lay_out(diagram)) == len(lengths)


def test_long_labels_do_not_bend_a_cube():
    names = [f"a condition with a very long name, {letter}" for letter in "abc"]
    diagram = whole(crosses(~np.eye(3, dtype=bool), attributes=names))
    assert count_edge_vectors(diagram, lay_out(diagram)) == 3


def test_additive_nodes_sit_at_the_sums_of_their_attributes():
    diagram = whole(random_matrix(8, 6, 0.5, seed=1))
    # The bottom, which comes last, may be tucked in.
    positions = lay_out(diagram, "additive")[:-1]
    intents = np.array([np.isin(np.arange(6), concept.bits) for concept in diagram.concepts[:-1]], float)
    vectors, *_ = np.linalg.lstsq(intents, positions)
    assert intents @ vectors == pytest.approx(positions, abs=1e-6)


def test_layered_nodes_keep_to_one_row_for_each_layer():
    diagram = whole(random_matrix(9, 7, 0.45))
    rows = set(lay_out(diagram, "layered")[:, Y])
    assert len(rows) == outline_of(diagram).depths.max() + 1


@pytest.mark.parametrize("shape", [(12, 8), (24, 11)])
def test_no_node_lies_on_a_foreign_edge(shape):
    diagram = whole(random_matrix(*shape, 0.42))
    assert quality(diagram, lay_out(diagram)).grazes == 0


def test_a_wide_fan_fits_a_window_with_its_labels():
    context = Context.from_table(table_of({"island": [f"Dream {number}" for number in range(32)]}, Nominal()))
    diagram = Diagram(context, [context.top, *context.successors(context.top)])
    positions = lay_out(diagram)
    found = measure(outline_of(diagram), label_rooms(diagram, np.arange(len(diagram))), positions)
    assert (np.ptp(positions, axis=0) <= WINDOW).all()
    assert found.crowding == 0
    assert found.clearance > 15


def test_the_first_sample_stands_upright_with_no_flat_edge():
    diagram = whole(load("sample:panels"))
    positions = lay_out(diagram)
    across, down = abs(edge_vectors(diagram, positions)).T
    assert (across <= 2 * down).all()
    assert quality(diagram, positions).lean < 0.15


def test_the_lattice_of_intervals_is_a_triangle():
    at_least = np.tri(13, dtype=bool)
    diagram = whole(np.hstack((at_least, at_least.T)))
    found = quality(diagram, lay_out(diagram))
    assert found.crossings == 0
    assert found.symmetry == 1


@pytest.mark.parametrize("matrix", [np.eye(2), 1 - np.eye(3), np.eye(3), [[0, 0, 0], [1, 1, 0], [1, 0, 1]]])
def test_the_smallest_symmetric_lattices_are_drawn_symmetric(matrix):
    diagram = whole(np.array(matrix, bool))
    assert quality(diagram, lay_out(diagram)).symmetry == 1


@given(PLACES_OF_A_CUBE)
def test_crossings_are_counted_as_defined(places):
    diagram = cube()
    positions = in_bands(diagram, places)
    points = as_complex(positions)

    def parts_the_ends(edge, other):
        start, end = points[edge]
        # The imaginary part says on which side of the edge's line a point lies.
        first_side, second_side = ((points[other] - start) * (end - start).conjugate()).imag
        return first_side * second_side < 0

    pairs = combinations(diagram.edges, 2)
    crossings = sum(parts_the_ends(one, other) and parts_the_ends(other, one) for one, other in pairs)
    assert quality(diagram, positions).crossings == crossings


@given(PLACES_OF_A_CUBE)
def test_a_nodes_share_of_the_cost_is_what_it_adds(places):
    diagram = cube()
    positions = in_bands(diagram, places)
    bottom = len(diagram) - 1

    def sketch_of(outline):
        sketch = Sketch(outline, np.full(outline.size, ROOM))
        sketch.put(positions[: outline.size])
        return sketch

    complete = sketch_of(outline_of(diagram))
    without_bottom = sketch_of(Outline(bottom, diagram.edges[diagram.edges[:, LOWER] != bottom]))
    prices = prices_for(complete.outline, 12.0)
    (share,) = complete.shares(prices, np.array([bottom]))
    assert share == pytest.approx(complete.cost(prices) - without_bottom.cost(prices))


def test_an_exception_from_check_cancels(monkeypatch):
    def fail_once_the_starts_run():
        if any(thread.name.startswith("layout") for thread in threading.enumerate()):
            raise InterruptedError

    def endless(*arguments):
        while True:
            checkpoint()

    monkeypatch.setattr(Sketch, "anneal", endless)
    with pytest.raises(InterruptedError), cancelled_by(fail_once_the_starts_run):
        lay_out(whole(random_matrix(30, 13, 0.42)), "untangled")


def test_an_unknown_layout_is_refused():
    with pytest.raises(InputError, match="auto, additive, untangled, layered"):
        lay_out(cube(), "round")
