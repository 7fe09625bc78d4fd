"""What the screen draws over the image of a diagram: the selection, the hovered node and nodes being dragged."""

from collections.abc import Iterator

import numpy as np

from goscl_gui.diagram.graph import Diagram, Flags
from goscl_gui.render.screen.frame import Frame
from goscl_gui.render.shapes import Disc, Shape, Stroke

MOST_MARKED = 120
"""So many edges or nodes can be drawn in every frame."""
_FEW_EDGES = 24


def highlighted(diagram: Diagram, nodes: list[int]) -> tuple[Flags | None, Flags | None]:
    """Flag the nodes and the edges above and below a selection, if there is one."""
    if not nodes:
        return None, None
    above, below = diagram.above(nodes), diagram.below(nodes)
    return above | below, above[diagram.edges[:, 1]] | below[diagram.edges[:, 0]]


def selection_shapes(frame: Frame, nodes: list[int]) -> Iterator[Shape]:
    for node in nodes[-MOST_MARKED:]:
        # The wider ring of paper sets it off from the highlighted edges.
        ring = _ring(frame, node, frame.ink.accent, 2.4)
        yield from (ring._replace(outline=frame.ink.paper, radius=ring.radius + 1.6), ring)


def hover_shapes(frame: Frame, node: int) -> Iterator[Shape]:
    figure, diagram = frame.figure, frame.scene.diagram
    edges = np.flatnonzero((diagram.edges[:, 0] == node) | (diagram.edges[:, 1] == node))
    width = 1.8 if len(edges) <= _FEW_EDGES else 1 / frame.ratio
    edges = edges[:: len(edges) // MOST_MARKED + 1]
    # The lines stop at the rims of the nodes, which lie in the image beneath.
    ends, radii = figure.points[diagram.edges[edges]], figure.radii[diagram.edges[edges]] + 0.5
    step = ends[:, 1] - ends[:, 0]
    step /= np.maximum(np.hypot(*step.T), 1e-9)[:, None]
    lines = np.hstack((ends[:, 0] + step * radii[:, :1], ends[:, 1] - step * radii[:, 1:])).tolist()
    for (x1, y1, x2, y2), cover in zip(lines, diagram.covers[edges].tolist(), strict=True):
        yield Stroke(x1, y1, x2, y2, frame.ink.upper_half, width, not cover)
    yield _ring(frame, node, frame.ink.upper_half, 1.6)


def moving_shapes(frame: Frame, moving: Flags) -> Iterator[Shape]:
    """Draw nodes with their edges and labels. Of very many, an even sample stands for all."""
    figure, diagram = frame.figure, frame.scene.diagram
    edges = np.flatnonzero(moving[diagram.edges[:, 0]] | moving[diagram.edges[:, 1]])
    nodes = np.flatnonzero(moving & frame.in_sight())
    for stroke in figure.edges(edges[:: len(edges) // MOST_MARKED + 1]):
        # Qt draws lines of one device pixel many times faster than wider ones.
        yield stroke._replace(width=1 / frame.ratio) if len(edges) > _FEW_EDGES else stroke
    labels = frame.labels(moving)[:_FEW_EDGES]
    yield from (*figure.leaders(labels), *figure.labels(labels), *figure.nodes(nodes[:: len(nodes) // MOST_MARKED + 1]))


def _ring(frame: Frame, node: int, colour: str, width: float) -> Disc:
    x, y = frame.figure.points[node].tolist()
    return Disc(x, y, max(float(frame.figure.radii[node]), 4) + 1 + width / 2, None, colour, width)
