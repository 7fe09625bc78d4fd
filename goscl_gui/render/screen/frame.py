"""A frame: a scene as the camera sees it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from goscl_gui.diagram.graph import Flags, Positions
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.diagram.scene import Scene, Subject, shrinkage
from goscl_gui.render.figure import Figure
from goscl_gui.render.ink import Ink
from goscl_gui.render.screen.camera import Camera

_LEAST_SHRINKAGE = 0.17
_LEAST_LEGIBLE = 0.35
_MARGIN = 30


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

    @cached_property
    def figure(self) -> Figure:
        subject, zoom = self.scene.subject, self.camera.zoom
        radii = subject.radii * max(self.text_scale * shrinkage(zoom / self.text_scale), _LEAST_SHRINKAGE)
        # Labels that were placed for a wider spread shrink with it, and so stay apart until they are placed anew.
        scale = min(self.text_scale, zoom / self.scene.spread)
        return Figure(subject, self.camera.seen(self.positions), radii, self.ink, scale, self.lit, self.lit_edges)

    def in_sight(self, margin: float = _MARGIN) -> Flags:
        x, y = self.figure.points.T
        return (x > -margin) & (x < self.width + margin) & (y > -margin) & (y < self.height + margin)

    def labels(self, among: Flags | None = None) -> list[Label]:
        """Return the labels that can be seen, of all nodes or those flagged."""
        scene, figure = self.scene, self.figure
        if figure.scale < _LEAST_LEGIBLE:
            return []
        boxes = np.tile(figure.points[scene.label_nodes], 2) + figure.scale * scene.label_boxes
        seen = (boxes[:, 2:] > 0).all(axis=1) & (boxes[:, :2] < (self.width, self.height)).all(axis=1)
        return [scene.labels[i] for i in np.flatnonzero(seen if among is None else seen & among[scene.label_nodes])]

    def node_at(self, x: float, y: float) -> int | None:
        figure, position = self.figure, self.camera.position(x, y)
        distances = np.hypot(*(self.positions - position).T) * self.camera.zoom - figure.radii
        node = int(distances.argmin())
        return node if distances[node] <= 4 else None

    def label_at(self, x: float, y: float) -> Label | None:
        scene, figure = self.scene, self.figure
        shifts = ((x, y) - figure.points[scene.label_nodes]) / figure.scale
        hits = np.flatnonzero(((shifts >= scene.label_boxes[:, :2]) & (shifts <= scene.label_boxes[:, 2:])).all(axis=1))
        return scene.labels[hits[0]] if len(hits) and figure.scale >= _LEAST_LEGIBLE else None


def whole_frame(subject: Subject, ink: Ink, side: int) -> Frame:
    """Return a frame around all nodes, without labels and with bold marks, as suits a minimap."""
    positions = subject.positions
    span = np.maximum(np.ptp(positions, axis=0), 100)
    zoom = float(side / span.max())
    (width, height), (x, y) = (zoom * span + 60).astype(int).tolist(), (30 - zoom * positions.min(axis=0)).tolist()
    return Frame(Scene(subject, 1, [], 0), positions, Camera(zoom, x, y), 2, width, height, 1, ink)
