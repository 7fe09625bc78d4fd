"""A frame as an image for the screen. Qt draws a few edges or nodes, and kernels draw many."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from PySide6.QtGui import QImage, QPainter

from goscl_gui.diagram.scene import Scene
from goscl_gui.kernels.drawing.raster import Pixels, draw_discs, draw_lines
from goscl_gui.render.ink import Colours, channels
from goscl_gui.render.node_colours import node_colours, only_outlined, shows_outcome
from goscl_gui.render.painter import paint
from goscl_gui.render.screen.frame import Frame
from goscl_gui.render.shapes import DASH, DASH_GAP, EDGE_WIDTH, LIT_EDGE_WIDTH, OUTLINE_WIDTH, Shape

_FEW_EDGES = 250
_FEW_NODES = 200
"""Up to so many, Qt draws them."""
_THICKET = 3000
"""Among more edges than this, those that only pass through the frame recede behind those that end in sight."""

_BYTES_PER_PIXEL = 4
_UPPER_HALF, _LOWER_HALF, _RIM = range(3)
"""The three colours that `draw_discs` takes for each disc."""
_LEAST_WEIGHT = 0.6
_RIM_OF_COLOURED = 0.6
"""A coloured node's outline is thinner by this factor, so that it does not hide the colour of a dot."""

# How much of its colour a thing keeps.
_PASSING_EDGE = 0.3
_FADED_EDGE = 0.5
_FADED_NODE = 0.35


def takes_kernels(scene: Scene) -> bool:
    """Tell whether drawing a scene may need the kernels."""
    return len(scene.diagram.edges) > _FEW_EDGES or len(scene.diagram) > _FEW_NODES


def load_kernels() -> None:
    """Have the kernels ready, so that the window's thread can use them. This draws nothing on one pixel."""
    pixels = np.zeros((1, 1, _BYTES_PER_PIXEL), np.uint8)
    draw_lines(np.zeros((0, 4)), np.zeros(0, np.bool_), 1, (1, 1), np.zeros(3), pixels)
    draw_discs(np.zeros((0, 3)), np.zeros((0, 3, 3)), 1.0, pixels)


def image_of(frame: Frame, extras: Sequence[Shape] = ()) -> QImage:
    """Draw a frame, with `extras` on top."""
    width = max(1, ceil(frame.width * frame.ratio))
    height = max(1, ceil(frame.height * frame.ratio))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(frame.ink.paper)
    pixels = np.frombuffer(image.bits(), np.uint8).reshape(height, width, _BYTES_PER_PIXEL)
    image.setDevicePixelRatio(frame.ratio)

    figure = frame.figure
    diagram = frame.scene.diagram
    drawn = frame.drawn
    edges = np.flatnonzero(drawn[diagram.edges].all(axis=1))
    nodes = np.flatnonzero(drawn & frame.in_sight())
    labels = frame.labels(drawn)

    # What the kernels draw goes straight into the pixels, and so lies beneath all shapes.
    shapes: list[Shape] = []
    if frame.cards is not None:
        shapes += frame.cards.bands()
        shapes += frame.cards.edges(frame.cards.crossing(edges, frame.width, frame.height))
    elif len(diagram.edges) > _FEW_EDGES:
        _raster_edges(frame, edges, pixels)
    else:
        shapes += figure.edges(edges)
    shapes += figure.leaders(labels)
    shapes += figure.labels(labels)
    if frame.cards is not None:
        shapes += frame.cards.nodes(nodes)
    elif len(nodes) > _FEW_NODES:
        _raster_nodes(frame, nodes, pixels)
    else:
        shapes += figure.nodes(nodes)
    shapes += extras
    with QPainter(image) as painter:
        paint(painter, shapes)
    return image


def _raster_edges(frame: Frame, edges: np.ndarray, pixels: Pixels) -> None:
    diagram = frame.scene.diagram
    ink = frame.ink
    points = frame.figure.points * frame.ratio
    weight = max(frame.figure.weight, _LEAST_WEIGHT) * frame.ratio

    def draw(chosen: np.ndarray, colour: str, printed_width: float) -> None:
        if len(chosen):
            ends = points[diagram.edges[chosen]].reshape(-1, 4)
            width = printed_width * weight
            dashes = (DASH * width, DASH_GAP * width)
            draw_lines(ends, ~diagram.covers[chosen], width, dashes, _blue_first(channels(colour)), pixels)

    is_lit = np.zeros(len(edges), np.bool_) if frame.lit_edges is None else frame.lit_edges[edges]
    strength = 1 if frame.lit_edges is None else _FADED_EDGE
    plain = edges[~is_lit]
    if len(diagram.edges) > _THICKET:
        ends_in_sight = frame.in_sight()[diagram.edges[plain]].any(axis=1)
        draw(plain[~ends_in_sight], ink.faded(ink.edge, _PASSING_EDGE * strength), EDGE_WIDTH)
        plain = plain[ends_in_sight]
    draw(plain, ink.faded(ink.edge, strength), EDGE_WIDTH)
    draw(edges[is_lit], ink.accent, LIT_EDGE_WIDTH)


def _raster_nodes(frame: Frame, nodes: np.ndarray, pixels: Pixels) -> None:
    figure = frame.figure
    if frame.lit is not None:
        # Highlighted nodes come last, and so lie on top.
        nodes = nodes[np.argsort(frame.lit[nodes], kind="stable")]
    if not figure.subject.is_coloured:
        rim = OUTLINE_WIDTH * max(figure.weight, _LEAST_WEIGHT)
    else:
        rim = _RIM_OF_COLOURED * OUTLINE_WIDTH * figure.weight
    discs = np.column_stack((figure.points[nodes], figure.radii[nodes] + rim / 2)) * frame.ratio
    draw_discs(discs, _blue_first(_node_colours(frame, nodes)), rim * frame.ratio, pixels)


def _node_colours(frame: Frame, nodes: np.ndarray) -> Colours:
    """Return the three colours of each node."""
    ink = frame.ink
    subject = frame.scene.subject
    colours = np.tile(channels(ink.node), (len(nodes), 3, 1))
    colours[:, _RIM] = channels(ink.outline)
    fills = node_colours(subject, ink, nodes)
    if fills is None:
        colours[subject.contents.has_attribute[nodes], _UPPER_HALF] = channels(ink.upper_half)
        colours[subject.contents.has_object[nodes], _LOWER_HALF] = channels(ink.lower_half)
    else:
        is_ring = only_outlined(subject, nodes)
        colours[~is_ring, _UPPER_HALF] = colours[~is_ring, _LOWER_HALF] = fills[~is_ring]
        colours[is_ring, _RIM] = fills[is_ring]
    if frame.lit is not None and not shows_outcome(subject):
        is_faded = ~frame.lit[nodes]
        colours[is_faded] = ink.faded_channels(colours[is_faded], _FADED_NODE)
    return colours


def _blue_first(colours: Colours) -> Colours:
    """Put channels in the order in which an image has them."""
    return np.ascontiguousarray(colours[..., ::-1])
