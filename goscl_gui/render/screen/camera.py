"""The viewpoint on a diagram."""

from typing import NamedTuple

import numpy as np

from goscl_gui.diagram.graph import Positions
from goscl_gui.diagram.scene import Scene
from goscl_gui.kernels.extents import Numbers

LEAST_TEXT, GREATEST_TEXT = 0.8, 1.3
"""Text follows the zoom between these multiples of its printed size. Beyond them, labels are placed anew."""
_MOST_ZOOM = 6.0
_MOST_MARGIN = 0.1
"""Of the room's width, on each side, for labels that will be placed anew."""


class Camera(NamedTuple):
    """The position p is seen at the pixel zoom × p + (x, y)."""

    zoom: float = 1
    x: float = 0
    y: float = 0

    def seen(self, positions: Positions) -> Positions:
        return positions * self.zoom + (self.x, self.y)

    def position(self, x: float, y: float) -> Numbers:
        return np.array((x - self.x, y - self.y)) / self.zoom

    def moved(self, dx: float, dy: float) -> "Camera":
        return Camera(self.zoom, self.x + float(dx), self.y + float(dy))

    def zoomed(self, zoom: float, x: float, y: float) -> "Camera":
        """Zoom, keeping what is at this pixel there."""
        factor = zoom / self.zoom
        return Camera(zoom, x + (self.x - x) * factor, y + (self.y - y) * factor)

    def towards(self, other: "Camera", part: float) -> "Camera":
        return Camera(*(own + part * (goal - own) for own, goal in zip(self, other, strict=True)))

    def text_scale(self, printed: Scene) -> float:
        return min(max(self.zoom / printed.spread, LEAST_TEXT), GREATEST_TEXT)


def allowed_zoom(printed: Scene, side: float, zoom: float, factor: float) -> float:
    """Multiply a zoom, but stop before the diagram is a speck on a canvas of this side, or single nodes fill it."""
    whole = side / max(float(np.ptp(printed.subject.positions, axis=0).max()), 1)
    return min(max(zoom * factor, min(whole / 3, 0.3, zoom)), _MOST_ZOOM * printed.spread)


def framing(printed: Scene, room: Numbers, nodes: np.ndarray | None = None, start: Camera | None = None) -> Camera:
    """Bring nodes and their labels into the (left, top, right, bottom) of `room`.

    From `start` the camera moves as little as it can, and never zooms in. Without it, they are centred.
    """
    # Labels that are placed anew keep within the room, and gain more from space between the nodes than from wide
    # margins. Those that the user has moved stay where they are.
    can_give_way = nodes is None and not printed.subject.offsets
    nodes = np.arange(len(printed.points)) if nodes is None else nodes
    if can_give_way:
        tight = _framing(printed, room, nodes, start, _MOST_MARGIN * max(room[2] - room[0], 0) / LEAST_TEXT)
        if tight.zoom < LEAST_TEXT * printed.spread:
            return tight
    return _framing(printed, room, nodes, start, np.inf)


def _framing(printed: Scene, room: Numbers, nodes: np.ndarray, start: Camera | None, margin: float) -> Camera:
    labelled = np.isin(printed.label_nodes, nodes)
    anchors = np.tile(printed.subject.positions[np.concatenate((nodes, printed.label_nodes[labelled]))], 2)
    extras = np.vstack(
        (
            np.tile((-14.0, -14.0, 36.0 - 22 * printed.diagram.is_whole, 14.0), (len(nodes), 1)),
            printed.label_boxes[labelled].clip((-margin, -np.inf) * 2, (margin, np.inf) * 2),
        )
    )
    size = np.maximum(room[2:] - room[:2], 40)

    def extent(zoom: float) -> tuple[Numbers, Numbers]:
        boxes = anchors * zoom + extras * Camera(zoom).text_scale(printed)
        return boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)

    def fits(zoom: float) -> bool:
        low, high = extent(zoom)
        return bool((high - low <= size).all())

    span = np.maximum(np.ptp(anchors[:, :2], axis=0), 1)
    zoom = min(GREATEST_TEXT * printed.spread if start is None else start.zoom, float((size / span).min()))
    # In a tiny window the labels alone may be too large, so they get at most half of it.
    least = min(zoom, float((size / span).min()) / 2)
    if not fits(zoom):
        most, zoom = zoom, least
        for _ in range(10):
            middle = (zoom + most) / 2
            zoom, most = (middle, most) if fits(middle) else (zoom, middle)
    low, high = extent(zoom)
    centred = (room[:2] + room[2:] - low - high) / 2
    if start is None or zoom < start.zoom:
        return Camera(zoom, *centred.tolist())
    return Camera(zoom, *np.minimum(np.maximum((start.x, start.y), room[:2] - low), room[2:] - high).tolist())
