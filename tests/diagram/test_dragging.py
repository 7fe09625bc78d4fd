import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goscl_gui import Context, InputError, build
from goscl_gui.diagram.drag import MODES, Drag
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.grid import APART, GRID
from goscl_gui.kernels.crowding import close_pairs

VECTORS = np.array([[-100.0, 100], [0, 100], [130, 100]])
CONTEXT = Context.from_array(~np.eye(3, dtype=bool))
CUBE = Diagram(CONTEXT, build(CONTEXT), complete_from=0)
START = np.array([VECTORS[concept.bits].sum(0) for concept in CUBE.concepts])


def node_with(*bits):
    return next(node for node, concept in enumerate(CUBE.concepts) if tuple(concept.bits) == bits)


def distances(points):
    return np.hypot(*(points[:, None] - points).T)


@given(st.lists(st.tuples(st.integers(-90, 90), st.integers(-90, 90)), max_size=40))
def test_close_pairs_are_those_of_the_definition(points):
    points = np.array(points, float).reshape(-1, 2)
    expected = np.argwhere(np.triu(distances(points) < 20, 1))
    assert sorted(close_pairs(points, 20, 1000).tolist()) == expected.tolist()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("snap", [False, True])
def test_a_grabbed_node_does_not_jump(mode, snap):
    off_grid = START * 0.13 + 3.3
    assert np.array_equal(Drag(CUBE, off_grid, 2, mode).to(0, 0, snap), off_grid)


@given(st.integers(0, 7), st.sampled_from(MODES), st.integers(0, 7), st.integers(-25, 25), st.booleans())
def test_edges_keep_descending_and_nodes_keep_apart(node, mode, target, miss, snap):
    drag = Drag(CUBE, START, node, mode)
    moved = drag.to(*(START[target] - START[node] + miss), snap)
    assert (np.diff(moved[CUBE.edges, 1]) >= APART - 1e-9).all()
    assert distances(moved)[np.triu_indices(8, 1)].min() >= APART - 1e-9
    assert np.array_equal(np.delete(moved, drag.moving, 0), np.delete(START, drag.moving, 0))
    assert not snap or not (moved[node] % GRID).any()


def test_each_mode_moves_its_own_nodes():
    node = node_with(0, 1)
    assert Drag(CUBE, START, node, "alone").moving.tolist() == [node]
    assert Drag(CUBE, START, node, "below").moving.tolist() == [node, 7]
    assert set(Drag(CUBE, START, node, "additive").moving) == set(range(1, 8)) - {node_with(2)}


@pytest.mark.parametrize("node", range(8))
def test_an_additive_drag_follows_the_pointer_and_keeps_parallels(node):
    moved = Drag(CUBE, START, node, "additive").to(-33, 12)
    assert moved[node] == pytest.approx(START[node] + (-33, 12))
    assert len(np.unique(np.diff(moved[CUBE.edges], axis=1).round(6), axis=0)) == 3


def test_a_node_stopped_by_its_predecessor_still_slides_sideways():
    assert Drag(CUBE, START, node_with(0), "alone").to(-45, -500)[node_with(0)].tolist() == [-145, APART]


def test_an_unknown_mode_is_refused():
    with pytest.raises(InputError, match="alone, below, additive"):
        Drag(CUBE, START, 0, "sideways")
