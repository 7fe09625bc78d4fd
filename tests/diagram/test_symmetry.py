"""Nodes that a symmetry of the lattice exchanges stand at one height."""

from itertools import product

import networkx as nx
import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.diagram.geometry import Y
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.layouts.positions import lay_out

THREE_DICHOTOMIES = [[*row, *(1 - cell for cell in row)] for row in product((0, 1), repeat=3)]
CROWN = np.eye(5) + np.roll(np.eye(5), 1, axis=1)
LOPSIDED = [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 0], [0, 0, 0, 1]]


@pytest.mark.parametrize("rows", [THREE_DICHOTOMIES, CROWN, LOPSIDED], ids=["dichotomies", "crown", "lopsided"])
def test_every_symmetry_keeps_the_heights(rows):
    context = goscl.Context.from_array(np.array(rows, np.bool_))
    diagram = Diagram(context, goscl.build(context), complete_from=0)
    heights = lay_out(diagram)[:, Y]
    graph = nx.DiGraph(diagram.edges.tolist())
    symmetries = list(nx.isomorphism.DiGraphMatcher(graph, graph).isomorphisms_iter())
    assert len(symmetries) > 1
    for symmetry in symmetries:
        assert all(heights[node] == heights[image] for node, image in symmetry.items())
