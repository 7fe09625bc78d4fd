"""What the screen draws over the image of a diagram: the selection, the hovered node and nodes being dragged."""

from collections.abc import Iterator

import numpy as np

from goscl_gui.arrays import Flags
from goscl_gui.diagram.geometry import lengths
from goscl_gui.diagram.graph import LOWER, UPPER, Diagram
from goscl_gui.render.screen.frame import Frame
from goscl_gui.render.shapes import Disc, Shape, Stroke

MOST_MARKED = 120
"""So many edges or nodes can be drawn in every frame."""

_FEW_EDGES = 24
"""More are drawn one device pixel wide, which Qt does many times faster."""
_MOST_MOVING_LABELS = 24
_HOVERED_EDGE_WIDTH = 1.8
_GAP_AT_RIM = 0.5
_TINY_LENGTH = 1e-9

_HOVER_RING_WIDTH = 1.6
_SELECTION_RING_WIDTH = 2.4
_SELECTED_CARD_WIDTH = 3.0
_HALO = 1.6
"""A ring of paper, so much wider than the selection's, sets that off from the highlighted edges."""
_RING_GAP = 1
_LEAST_RINGED_RADIUS = 4


def highlighted(diagram: Diagram, nodes: list[int]) -> tuple[Flags | None, Flags | None]:
    """Flag the nodes and the edges above and below a selection, if there is one.

    Of a selection with a top and a bottom of its own, such as a pentagon, only what lies between those is flagged.
    """
    if not nodes:
        return None, None
    above = diagram.above(nodes)
    below = diagram.below(nodes)
    leads_to_selection = above[diagram.edges[:, LOWER]]
    leads_from_selection = below[diagram.edges[:, UPPER]]
    if len(nodes) > 1 and diagram.below([min(nodes)])[nodes].all() and diagram.above([max(nodes)])[nodes].all():
        return above & below, leads_to_selection & leads_from_selection
    return above | below, leads_to_selection | leads_from_selection


def selection_shapes(frame: Frame, nodes: list[int]) -> Iterator[Shape]:
    """Draw a ring around each selected node. Of very many, those selected last have one."""
    for node in nodes[-MOST_MARKED:]:
        if frame.cards is not None:
            yield frame.cards.ring(node, frame.ink.accent, _SELECTED_CARD_WIDTH)
            continue
        ring = _ring(frame, node, frame.ink.accent, _SELECTION_RING_WIDTH)
        yield ring._replace(outline=frame.ink.paper, radius=ring.radius + _HALO)
        yield ring


def hover_shapes(frame: Frame, node: int) -> Iterator[Shape]:
    """Draw a ring around a node, and its edges."""
    figure = frame.figure
    diagram = frame.scene.diagram
    edges = np.flatnonzero((diagram.edges[:, UPPER] == node) | (diagram.edges[:, LOWER] == node))
    width = _HOVERED_EDGE_WIDTH if len(edges) <= _FEW_EDGES else 1 / frame.ratio
    edges = _even_sample(edges)
    if frame.cards is not None:
        yield from (curve._replace(colour=frame.ink.attribute, width=width) for curve in frame.cards.edges(edges))
        yield frame.cards.ring(node, frame.ink.attribute, _HOVER_RING_WIDTH)
        return

    # The lines stop at the rims of the nodes, which lie in the image beneath.
    uppers, lowers = diagram.edges[edges].T
    steps = figure.points[lowers] - figure.points[uppers]
    directions = steps / np.maximum(lengths(steps), _TINY_LENGTH)[:, None]
    starts = figure.points[uppers] + directions * (figure.radii[uppers, None] + _GAP_AT_RIM)
    ends = figure.points[lowers] - directions * (figure.radii[lowers, None] + _GAP_AT_RIM)
    lines = np.hstack((starts, ends)).tolist()
    for (x1, y1, x2, y2), is_cover in zip(lines, diagram.covers[edges].tolist(), strict=True):
        yield Stroke(x1, y1, x2, y2, frame.ink.upper_half, width, dashed=not is_cover)
    yield _ring(frame, node, frame.ink.upper_half, _HOVER_RING_WIDTH)


def moving_shapes(frame: Frame, moving: Flags) -> Iterator[Shape]:
    """Draw nodes with their edges and labels. Of very many, an even sample stands for all."""
    figure = frame.figure
    drawing = frame.cards or figure
    diagram = frame.scene.diagram
    edges = np.flatnonzero(moving[diagram.edges[:, UPPER]] | moving[diagram.edges[:, LOWER]])
    for stroke in drawing.edges(_even_sample(edges)):
        yield stroke if len(edges) <= _FEW_EDGES else stroke._replace(width=1 / frame.ratio)
    labels = frame.labels(moving)[:_MOST_MOVING_LABELS]
    yield from figure.leaders(labels)
    yield from figure.labels(labels)
    yield from drawing.nodes(_even_sample(np.flatnonzero(moving & frame.in_sight())))


def _even_sample(numbers: np.ndarray) -> np.ndarray:
    """Return at most MOST_MARKED of some numbers, evenly spaced."""
    stride = len(numbers) // MOST_MARKED + 1
    return numbers[::stride]


def _ring(frame: Frame, node: int, colour: str, width: float) -> Disc:
    x, y = frame.figure.points[node].tolist()
    inner_radius = max(float(frame.figure.radii[node]), _LEAST_RINGED_RADIUS) + _RING_GAP
    return Disc(x, y, inner_radius + width / 2, None, colour, width)
