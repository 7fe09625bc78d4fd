import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goscl_gui import InputError
from goscl_gui.diagram.drag import MODES, Drag
from goscl_gui.diagram.geometry import Y
from goscl_gui.diagram.grid import APART, GRID
from goscl_gui.kernels.drawing.close_points import close_pairs
from tests.diagram.examples import count_edge_vectors, cube, edge_vectors

CUBE = cube()
NODES = range(len(CUBE))
VECTORS = np.array([[-100.0, 100], [0, 100], [130, 100]])
START = np.array([VECTORS[concept.bits].sum(axis=0) for concept in CUBE.concepts])
ROUNDING = 1e-9


def node_with(*bits):
    return next(node for node, concept in enumerate(CUBE.concepts) if tuple(concept.bits) == bits)


def pairs_closer_than(distance, points):
    distances = np.hypot(*(points[:, None] - points).T)
    return np.argwhere(np.triu(distances < distance, 1)).tolist()


@given(st.lists(st.tuples(st.integers(-90, 90), st.integers(-90, 90)), max_size=40))
def test_close_pairs_are_those_of_the_definition(points):
    points = np.array(points, float).reshape(-1, 2)
    assert sorted(close_pairs(points, 20, 1000).tolist()) == pairs_closer_than(20, points)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("snap", [False, True])
def test_a_grabbed_node_does_not_jump(mode, snap):
    off_grid = START * 0.13 + 3.3
    assert np.array_equal(Drag(CUBE, off_grid, 2, mode).to(0, 0, snap), off_grid)


@given(
    node=st.sampled_from(NODES),
    mode=st.sampled_from(MODES),
    target=st.sampled_from(NODES),
    miss=st.integers(-25, 25),
    snap=st.booleans(),
)
def test_edges_keep_descending_and_nodes_keep_apart(node, mode, target, miss, snap):
    drag = Drag(CUBE, START, node, mode)
    dx, dy = START[target] - START[node] + miss
    moved = drag.to(dx, dy, snap)

    assert (edge_vectors(CUBE, moved)[:, Y] >= APART - ROUNDING).all()
    assert pairs_closer_than(APART - ROUNDING, moved) == []
    others = np.setdiff1d(NODES, drag.moving)
    assert np.array_equal(moved[others], START[others])
    if snap:
        assert (moved[node] % GRID == 0).all()


def test_each_mode_moves_its_own_nodes():
    node = node_with(0, 1)
    top = node_with()
    bottom = node_with(0, 1, 2)
    assert Drag(CUBE, START, node, "alone").moving.tolist() == [node]
    assert Drag(CUBE, START, node, "below").moving.tolist() == [node, bottom]
    assert set(Drag(CUBE, START, node, "additive").moving) == set(NODES) - {top, node_with(2)}


@pytest.mark.parametrize("node", NODES)
def test_an_additive_drag_follows_the_pointer_and_keeps_parallels(node):
    moved = Drag(CUBE, START, node, "additive").to(-33, 12)
    assert moved[node] - START[node] == pytest.approx((-33, 12))
    assert count_edge_vectors(CUBE, moved) == 3


def test_a_node_stopped_by_its_predecessor_still_slides_sideways():
    node = node_with(0)
    moved = Drag(CUBE, START, node, "alone").to(-45, -500)
    assert moved[node].tolist() == [-145, APART]


def test_an_unknown_mode_is_refused():
    with pytest.raises(InputError, match="alone, below, additive"):
        Drag(CUBE, START, 0, "sideways")
