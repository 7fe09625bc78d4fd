"""The viewpoint on a diagram."""

from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.diagram.geometry import (
    BOTTOM,
    BOTTOM_RIGHT,
    LEFT,
    RIGHT,
    TOP,
    TOP_LEFT,
    Positions,
    X,
    Y,
    box_around,
    boxes_at,
    span,
)
from goscl_gui.diagram.scene import Scene

LEAST_TEXT = 0.8
GREATEST_TEXT = 1.3
"""Text follows the zoom between these multiples of its printed size. Beyond them, labels are placed anew."""

LEAST_CARD_ZOOM = 0.5
"""Further out, cards cannot be read, and become dots."""

READABLE_CARD_ZOOM = 0.75
"""Unless the user asks, cards are not shown smaller than this, even if some are then out of sight."""
_CROPPED_CARD_ZOOM = 0.85
_FEW_CARDS = 40
_ENDLESS = 1e6
_MOST_FITTED_CARDS = 1.1
_MOST_ABOVE_CARDS = 24
"""Fitted cards are no larger than this, and leave the spare height below them, to grow into."""

_MOST_ZOOM = 6.0
"""In multiples of the printed size."""
_LEAST_ZOOM = 0.3
_SPECK = 3
"""Zooming out stops at _LEAST_ZOOM, or later, when the canvas is so many times as large as the diagram."""

_MOST_MARGIN = 0.1
"""Of the room's width, on each side, for labels that will be placed anew."""
_NODE_BOX = (-14.0, -14.0, 14.0, 14.0)
_NODE_BOX_WITH_CONTROLS = (-14.0, -14.0, 36.0, 14.0)
_CARD_CORNER_BOX = (-2.0, -2.0, 2.0, 8.0)
_LEAST_ROOM = 40
_BISECTIONS = 10


class Camera(NamedTuple):
    """The position p is seen at the pixel zoom × p + (x, y)."""

    zoom: float = 1
    x: float = 0
    y: float = 0

    def seen(self, positions: Positions) -> Positions:
        """Return the pixels at which positions are seen."""
        return positions * self.zoom + (self.x, self.y)

    def position(self, x: float, y: float) -> Floats:
        """Return the position that is seen at a pixel."""
        return np.array((x - self.x, y - self.y)) / self.zoom

    def moved(self, dx: float, dy: float) -> "Camera":
        """Move the picture by so many pixels."""
        return Camera(self.zoom, self.x + float(dx), self.y + float(dy))

    def zoomed(self, zoom: float, x: float, y: float) -> "Camera":
        """Zoom, keeping what is at this pixel there."""
        factor = zoom / self.zoom
        return Camera(zoom, x + (self.x - x) * factor, y + (self.y - y) * factor)

    def towards(self, other: "Camera", part: float) -> "Camera":
        """Go a part of the way to another camera."""
        return Camera(*(own + part * (goal - own) for own, goal in zip(self, other, strict=True)))

    def text_scale(self, printed: Scene) -> float:
        """Return how many times its printed size text is seen."""
        return min(max(self.zoom / printed.spread, LEAST_TEXT), GREATEST_TEXT)


def allowed_zoom(printed: Scene, side: float, zoom: float, factor: float) -> float:
    """Multiply a zoom, but stop before the diagram is a speck on a canvas of this side, or single nodes fill it."""
    filling = side / float(span(printed.subject.positions).max())
    least = min(filling / _SPECK, _LEAST_ZOOM, zoom)
    most = _MOST_ZOOM * printed.spread
    return min(max(zoom * factor, least), most)


def framing(printed: Scene, room: Floats, nodes: np.ndarray | None = None, start: Camera | None = None) -> Camera:
    """Return the camera that brings nodes, or all of them, and their labels into the box `room`.

    From `start` the camera moves as little as it can, and never zooms in. Without it, the nodes are centred.
    """
    if nodes is None:
        nodes = np.arange(len(printed.points))
        # Far out, labels are placed anew within the room, and gain more from space between the nodes than from wide
        # margins. That does not hold for labels that the user has moved.
        if not printed.subject.offsets and printed.subject.deck is None:
            reach = _MOST_MARGIN * max(room[RIGHT] - room[LEFT], 0) / LEAST_TEXT
            tight = _camera_for(_Footprint(printed, nodes, reach), room, start)
            if tight.zoom < LEAST_TEXT * printed.spread:
                return tight
    return _camera_for(_Footprint(printed, nodes, np.inf), room, start)


def first_sight(printed: Scene, room: Floats) -> Camera:
    """Return the camera that fits a diagram or, if a few cards would then be too small to read, shows its top."""
    whole = framing(printed, room)
    deck = printed.subject.deck
    if deck is None or len(deck.faces) > _FEW_CARDS or whole.zoom >= READABLE_CARD_ZOOM:
        return whole
    endless = room.copy()
    endless[BOTTOM] = _ENDLESS
    zoom = float(np.clip(framing(printed, endless).zoom, READABLE_CARD_ZOOM, _CROPPED_CARD_ZOOM))
    top_left, bottom_right = _Footprint(printed, np.arange(len(deck.faces)), np.inf).corners(zoom)
    x = (room[LEFT] + room[RIGHT] - top_left[X] - bottom_right[X]) / 2
    return Camera(zoom, float(x), float(room[TOP] - top_left[Y]))


class _Footprint:
    """The room that some nodes and their labels take. Labels count only up to `reach` at either side of a node."""

    def __init__(self, printed: Scene, nodes: np.ndarray, reach: float) -> None:
        self.printed = printed
        subject = printed.subject
        if subject.deck is not None:
            # Cards grow with the zoom, so their corners are the anchors.
            self.anchors = boxes_at(subject.positions[nodes], subject.card_boxes[nodes]).reshape(-1, 2)
            self._boxes = np.tile(_CARD_CORNER_BOX, (len(self.anchors), 1))
            return
        is_their_label = np.isin(printed.label_nodes, nodes)
        node_box = _NODE_BOX if printed.diagram.is_whole else _NODE_BOX_WITH_CONTROLS
        label_boxes = printed.label_boxes[is_their_label]
        label_boxes[:, [LEFT, RIGHT]] = label_boxes[:, [LEFT, RIGHT]].clip(-reach, reach)
        # Each box is relative to its anchor. Anchors spread with the zoom, while boxes only grow as text does.
        self._boxes = np.vstack((np.tile(node_box, (len(nodes), 1)), label_boxes))
        self.anchors = printed.subject.positions[np.concatenate((nodes, printed.label_nodes[is_their_label]))]

    def corners(self, zoom: float) -> tuple[Floats, Floats]:
        """Return its top left and its bottom right corner at a zoom."""
        text_scale = Camera(zoom).text_scale(self.printed)
        box = box_around(boxes_at(self.anchors * zoom, self._boxes * text_scale))
        return box[TOP_LEFT], box[BOTTOM_RIGHT]

    def fits(self, zoom: float, size: Floats) -> bool:
        """Tell whether it fits a width and a height at a zoom."""
        top_left, bottom_right = self.corners(zoom)
        return bool((bottom_right - top_left <= size).all())


def _camera_for(footprint: _Footprint, room: Floats, start: Camera | None) -> Camera:
    size = np.maximum(room[BOTTOM_RIGHT] - room[TOP_LEFT], _LEAST_ROOM)
    has_cards = footprint.printed.subject.deck is not None
    most_fitted = _MOST_FITTED_CARDS if has_cards else GREATEST_TEXT * footprint.printed.spread
    most = most_fitted if start is None else start.zoom
    zoom = _greatest_fitting_zoom(footprint, size, most)
    top_left, bottom_right = footprint.corners(zoom)
    if start is None or zoom < start.zoom:
        shift = (room[TOP_LEFT] + room[BOTTOM_RIGHT] - top_left - bottom_right) / 2
        if has_cards:
            shift[Y] = min(shift[Y], room[TOP] + _MOST_ABOVE_CARDS - top_left[Y])
    else:
        shift = np.clip((start.x, start.y), room[TOP_LEFT] - top_left, room[BOTTOM_RIGHT] - bottom_right)
    return Camera(zoom, *shift.tolist())


def _greatest_fitting_zoom(footprint: _Footprint, size: Floats, most: float) -> float:
    for_centres_alone = float((size / span(footprint.anchors)).min())
    high = min(most, for_centres_alone)
    if footprint.fits(high, size):
        return high
    # In a tiny window the labels alone may be too large, so they get at most half of it.
    low = min(high, for_centres_alone / 2)
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        if footprint.fits(middle, size):
            low = middle
        else:
            high = middle
    return low
