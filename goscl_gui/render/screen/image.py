"""A scene as an image for the screen. Qt draws a few edges or nodes, and kernels draw many."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from PySide6.QtGui import QImage, QPainter

from goscl_gui.diagram.scene import Scene
from goscl_gui.kernels.raster import Pixels, draw_discs, draw_lines
from goscl_gui.render.ink import channels
from goscl_gui.render.painter import paint
from goscl_gui.render.screen.frame import Frame
from goscl_gui.render.shapes import DASH, DASH_GAP, EDGE_WIDTH, LIT_EDGE_WIDTH, OUTLINE_WIDTH, Shape

_FEW_EDGES, _FEW_NODES, _THICKET = 250, 200, 3000


def takes_kernels(scene: Scene) -> bool:
    return len(scene.diagram.edges) > _FEW_EDGES or len(scene.diagram) > _FEW_NODES


def image_of(frame: Frame, extras: Sequence[Shape] = ()) -> QImage:
    figure, diagram = frame.figure, frame.scene.diagram
    width, height = (max(1, ceil(side * frame.ratio)) for side in (frame.width, frame.height))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(frame.ink.paper)
    pixels = np.frombuffer(image.bits(), np.uint8).reshape(image.height(), image.width(), 4)
    image.setDevicePixelRatio(frame.ratio)

    drawn = np.ones(len(diagram), np.bool_) if frame.omitted is None else ~frame.omitted
    edges = np.flatnonzero(drawn[diagram.edges].all(axis=1))
    nodes, labels = np.flatnonzero(drawn & frame.in_sight()), frame.labels(drawn)
    shapes: list[Shape] = []
    if len(diagram.edges) > _FEW_EDGES:
        _raster_edges(frame, edges, pixels)
    else:
        shapes += figure.edges(edges)
    shapes += figure.leaders(labels)
    if len(nodes) > _FEW_NODES:
        _raster_nodes(frame, nodes, pixels)
        nodes = nodes[:0]
    with QPainter(image) as painter:
        paint(painter, (*shapes, *figure.labels(labels), *figure.nodes(nodes), *extras))
    return image


def load_kernels() -> None:
    """Have the kernels ready, so that the window's thread can use them."""
    pixels = np.zeros((1, 1, 4), np.uint8)
    draw_lines(np.zeros((0, 4)), np.zeros(0, np.bool_), 1, (1, 1), np.zeros(3), pixels)
    draw_discs(np.zeros((0, 3)), np.zeros((0, 3, 3)), 1.0, pixels)


def _stored(colours: np.ndarray) -> np.ndarray:
    """Put channels in the order in which an image has them."""
    return np.ascontiguousarray(colours[..., ::-1])


def _raster_edges(frame: Frame, edges: np.ndarray, pixels: Pixels) -> None:
    diagram, ink, points = frame.scene.diagram, frame.ink, frame.figure.points * frame.ratio
    weight = max(frame.figure.weight, 0.6) * frame.ratio
    lit = np.zeros(len(edges), np.bool_) if frame.lit_edges is None else frame.lit_edges[edges]
    strength = 1 if frame.lit_edges is None else 0.5
    # In a thicket, the edges that only pass through recede behind those that end in sight.
    passing = ~lit & ~frame.in_sight()[diagram.edges[edges]].any(axis=1) & (len(diagram.edges) > _THICKET)
    for part, colour, width in (
        (edges[passing], ink.faded(ink.edge, 0.3 * strength), EDGE_WIDTH),
        (edges[~lit & ~passing], ink.faded(ink.edge, strength), EDGE_WIDTH),
        (edges[lit], ink.accent, LIT_EDGE_WIDTH),
    ):
        if not len(part):
            continue
        ends, width = points[diagram.edges[part]].reshape(-1, 4), width * weight
        draw_lines(
            ends, ~diagram.covers[part], width, (DASH * width, DASH_GAP * width), _stored(channels(colour)), pixels
        )


def _raster_nodes(frame: Frame, nodes: np.ndarray, pixels: Pixels) -> None:
    figure, ink, subject = frame.figure, frame.ink, frame.scene.subject
    if frame.lit is not None:
        nodes = nodes[np.argsort(frame.lit[nodes], kind="stable")]
    colours, rim = np.empty((len(nodes), 3, 3)), OUTLINE_WIDTH * max(figure.weight, 0.6)
    colours[:] = channels(ink.node), channels(ink.node), channels(ink.outline)
    if subject.colour is None:
        colours[subject.contents.has_attribute[nodes], 0] = channels(ink.upper_half)
        colours[subject.contents.has_object[nodes], 1] = channels(ink.lower_half)
    else:
        colours[:, :2], rim = ink.on_ramp(subject.colour.levels[nodes])[:, None], 0.6 * OUTLINE_WIDTH * figure.weight
    if frame.lit is not None:
        colours[~frame.lit[nodes]] = 0.35 * colours[~frame.lit[nodes]] + 0.65 * channels(ink.paper)
    discs = np.column_stack((figure.points[nodes], figure.radii[nodes] + rim / 2)) * frame.ratio
    draw_discs(discs, _stored(colours), rim * frame.ratio, pixels)
