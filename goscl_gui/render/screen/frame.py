"""A frame: a scene as the camera sees it, and what lies at a pixel of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from goscl_gui.arrays import Flags
from goscl_gui.diagram.geometry import BOTTOM_RIGHT, TOP_LEFT, Positions, boxes_at, lengths, overlap, span
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.diagram.scene import Scene, Subject, shrinkage
from goscl_gui.render.cards.card_figure import CardFigure
from goscl_gui.render.figure import Figure
from goscl_gui.render.ink import Ink
from goscl_gui.render.screen.camera import LEAST_CARD_ZOOM, Camera

_LEAST_NODE_SCALE = 0.17
"""Nodes shrink no further than this share of their printed size."""
_LEAST_LEGIBLE = 0.35
"""Text below this share of its printed size is left out."""
_MARGIN = 30
"""A node counts as in sight up to so many pixels outside the frame, since its rim or its controls may show."""
_CLICK_SLACK = 4

_MINIMAP_MARGIN = 30
_MINIMAP_LEAST_SPAN = 100
_MINIMAP_BOLDNESS = 2


@dataclass(frozen=True, eq=False)
class Frame:
    """All that one image is drawn from. `positions` differ from the scene's while nodes move."""

    scene: Scene
    positions: Positions
    camera: Camera
    text_scale: float
    width: int
    height: int
    ratio: float
    """Device pixels for each pixel."""
    ink: Ink
    lit: Flags | None = None
    lit_edges: Flags | None = None
    omitted: Flags | None = None
    """Nodes that are left out, with their edges and labels."""
    allows_cards: bool = True

    @cached_property
    def figure(self) -> Figure:
        """The scene's nodes, edges and labels, in pixels."""
        subject = self.scene.subject
        zoom = self.camera.zoom
        node_scale = max(self.text_scale * shrinkage(zoom / self.text_scale), _LEAST_NODE_SCALE)
        # Labels that were placed for a wider spread shrink with it, and so stay apart until they are placed anew.
        label_scale = min(self.text_scale, zoom / self.scene.spread)
        points = self.camera.seen(self.positions)
        return Figure(subject, points, subject.radii * node_scale, self.ink, label_scale, self.lit, self.lit_edges)

    @cached_property
    def cards(self) -> CardFigure | None:
        """The scene's cards, in pixels, if it has cards and they are large enough to read. Else `figure` is drawn."""
        subject = self.scene.subject
        if subject.deck is None or self.camera.zoom < LEAST_CARD_ZOOM or not self.allows_cards:
            return None
        return CardFigure(subject, self.figure.points, self.ink, self.camera.zoom, self.lit_edges)

    @property
    def drawn(self) -> Flags:
        """The nodes that are not omitted."""
        return np.ones(len(self.positions), np.bool_) if self.omitted is None else ~self.omitted

    def in_sight(self, margin: float = _MARGIN) -> Flags:
        """Flag the nodes whose centres are inside the frame or, given a margin, that come so near it."""
        if self.cards is not None and margin > 0:
            return overlap(self.cards.boxes, np.array([-margin, -margin, self.width + margin, self.height + margin]))
        x, y = self.figure.points.T
        return (x > -margin) & (x < self.width + margin) & (y > -margin) & (y < self.height + margin)

    def labels(self, among: Flags | None = None) -> list[Label]:
        """Return the labels that can be seen, of all nodes or those flagged."""
        scene = self.scene
        figure = self.figure
        if figure.scale < _LEAST_LEGIBLE or self.cards is not None:
            return []
        boxes = boxes_at(figure.points[scene.label_nodes], figure.scale * scene.label_boxes)
        is_seen = overlap(boxes, np.array([0.0, 0.0, self.width, self.height]))
        if among is not None:
            is_seen &= among[scene.label_nodes]
        return [scene.labels[number] for number in np.flatnonzero(is_seen)]

    def node_at(self, x: float, y: float) -> int | None:
        """Return the node at a pixel, or very near it."""
        if self.cards is not None:
            hits = np.flatnonzero(overlap(self.cards.boxes, np.array([x - 1, y - 1, x + 1, y + 1])))
            return int(hits[-1]) if len(hits) else None
        to_centres = lengths(self.positions - self.camera.position(x, y)) * self.camera.zoom
        to_rims = to_centres - self.figure.radii
        nearest = int(to_rims.argmin())
        return nearest if to_rims[nearest] <= _CLICK_SLACK else None

    def label_at(self, x: float, y: float) -> Label | None:
        """Return the label at a pixel."""
        scene = self.scene
        figure = self.figure
        if figure.scale < _LEAST_LEGIBLE or self.cards is not None:
            return None
        # Each box is relative to its node, at the printed size.
        relative = ((x, y) - figure.points[scene.label_nodes]) / figure.scale
        is_inside = (relative >= scene.label_boxes[:, TOP_LEFT]) & (relative <= scene.label_boxes[:, BOTTOM_RIGHT])
        hits = np.flatnonzero(is_inside.all(axis=1))
        return scene.labels[hits[0]] if len(hits) else None


def whole_frame(subject: Subject, ink: Ink, side: int) -> Frame:
    """Return a frame around all nodes, without labels and with bold marks, as suits a minimap."""
    positions = subject.positions
    size = span(positions, _MINIMAP_LEAST_SPAN)
    zoom = float(side / size.max())
    width, height = (zoom * size + 2 * _MINIMAP_MARGIN).astype(int).tolist()
    x, y = (_MINIMAP_MARGIN - zoom * positions.min(axis=0)).tolist()
    scene = Scene(subject, spread=1, labels=[], left_out=0)
    camera = Camera(zoom, x, y)
    return Frame(scene, positions, camera, _MINIMAP_BOLDNESS, width, height, ratio=1, ink=ink, allows_cards=False)
