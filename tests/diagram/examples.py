"""Small contexts, diagrams and scenes for the tests of drawing, and ways to measure them."""

import numpy as np
from hypothesis import strategies as st

from goscl_gui import Context, build
from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.geometry import Y
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.grid import APART
from goscl_gui.diagram.layouts.outline import ROOM, Outline
from goscl_gui.diagram.layouts.positions import lay_out
from goscl_gui.diagram.layouts.quality import measure
from goscl_gui.diagram.scene import Subject
from goscl_gui.diagram.style import Style
from goscl_gui.kernels.drawing.close_points import close_pairs
from goscl_gui.model.table import Table
from tests.oracle import contexts

WINDOW = (1400, 900)


def crosses(matrix, objects=None, attributes=None):
    """Return the context of a yes/no matrix, with these names."""
    incidence = Context.from_array(np.array(matrix, bool)).incidence
    return Context.from_table(Table.from_crosses(incidence, objects, attributes))


def whole(source):
    """Return the diagram of all concepts of a context, or of a matrix."""
    context = source if isinstance(source, Context) else Context.from_array(source)
    return Diagram(context, build(context, workers=1), complete_from=0)


def cube():
    return whole(~np.eye(3, dtype=bool))


@st.composite
def diagrams(draw):
    """Draw about three quarters of the concepts of a small context."""
    context = draw(contexts(max_rows=5, max_columns=3))
    concepts = list(build(context, workers=1))
    shown = [concept for concept in concepts if draw(st.integers(0, 3))]
    return Diagram(context, shown or [context.top])


def subject_of(context, **style):
    """Return a context's whole lattice, laid out quickly, with these fields of a style."""
    diagram = Diagram(context, build(context, workers=1))
    return Subject(Contents(diagram), lay_out(diagram, "layered"), Style(**style))


def letters(width=7):
    """Return a measure of text in which every letter has one width."""
    return lambda text, kind: width * len(text)


def label_texts(scene, node, kind):
    """Return the lines of a node's label of some kind."""
    return [line.text for label in scene.labels if (label.node, label.kind) == (node, kind) for line in label.lines]


def outline_of(diagram):
    return Outline(len(diagram), diagram.edges)


def quality(diagram, positions):
    return measure(outline_of(diagram), np.full(len(diagram), ROOM), positions)


def edge_vectors(diagram, positions):
    """Return the step (across, down) of each edge."""
    uppers, lowers = diagram.edges.T
    return positions[lowers] - positions[uppers]


def count_edge_vectors(diagram, positions):
    """Count the different steps that edges make."""
    return len(np.unique(edge_vectors(diagram, positions).round(6), axis=0))


def keep_apart(points, distance):
    return len(close_pairs(points, distance, 1)) == 0


def assert_sound(diagram, positions):
    """Every node has a place of its own, and every edge leads down."""
    assert positions.shape == (len(diagram), 2)
    assert np.isfinite(positions).all()
    assert (edge_vectors(diagram, positions)[:, Y] > 0).all()
    assert keep_apart(positions, APART - 1)
