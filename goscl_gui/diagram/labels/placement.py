"""Placing labels: clear of nodes and of each other, off the edges where that is possible, and near their nodes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from goscl_gui.diagram.graph import Positions
from goscl_gui.diagram.labels.forms import FORMS, Form
from goscl_gui.diagram.labels.lines import ATTRIBUTE, LINE_HEIGHT
from goscl_gui.kernels.labelling import NO_PLACE, Numbers, place

NEAR, FAR = 12.0, 130.0
"""How far from its node a label may be put: without a leader, and at most."""

_LOSSES = np.array([0.0, 7.0, 14.0, 24.0])
_MOST_COUNTED = 9.0
"""Of one label's cost, so that a few long lists do not set the spread of the whole diagram."""
_LABELS_AT_A_TIME = 500
_MOST_EDGE_TESTS = 4_000_000


@dataclass(frozen=True, eq=False)
class Request:
    node: int
    kind: str
    forms: Sequence[Form]
    offset: tuple[float, float] | None = None
    """Where the user has put its centre, relative to the node."""

    @property
    def is_tally(self) -> bool:
        """Whether it counts objects instead of naming them."""
        return self.forms[0][0].is_note

    @cached_property
    def sizes(self) -> Numbers:
        """A row (width, height) for each form. A request is placed at many spreads."""
        return np.array([_size(form) for form in self.forms])


class Label(NamedTuple):
    """Its box, from (x, y), is relative to its node."""

    node: int
    kind: str
    lines: Form
    x: float
    y: float
    width: float
    height: float
    align: float = 0.5
    """0 sets its lines flush left, and 1 flush right."""
    leader: bool = False
    """Whether a line must join it to its node."""


class Placement(NamedTuple):
    labels: list[Label]
    left_out: int
    flawed: int
    """How many had to take a smaller form, a leader, or the other side of their node."""
    cost: float
    """For each label, on average. At 0 all are whole, in their best places and crossed by no edge."""


def _spots() -> Numbers:
    """Return the rows that the kernel tries."""
    rows = [(0.0, 0.0, 1.0, 2.0, 0.5, 0.0), (0.15, 0.0, 1.0, 6.0, 0.5, 0.0), (7.0, 0.0, -1.0, 2.0, 0.5, 1.0)]
    for side, extra in ((1, 0.0), (-1, 0.05)):
        across = (1 - side) / 2
        rows += [
            (0.6 + extra, side * 0.75, 0.66, 4.0, across, 0.0),
            (0.8 + extra, side * 1.0, 0.0, 5.0, across, 0.0),
            (0.9 + extra, 0.0, 1.0, 6.0, 0.5 - side * 0.3, 0.0),
            (1.0 + extra, side * 0.3, 1.0, 6.0, across, 0.0),
            (1.2 + extra, side * 1.0, -0.55, 6.0, across, 0.0),
            (2.5 + extra, side * 1.0, 0.0, 6.0, across, 0.5),
            (6.0 + extra, side * 1.0, 0.0, 6.0, across, 1.0),
        ]
    for gap, cost in ((18.0, 3.2), (32.0, 4.6), (50.0, 7.0), (75.0, 11.0), (100.0, 16.0), (FAR, 22.0)):
        for degrees in (90, 60, 120, 30, 150, 0, 180, -30, -150, -60, -120, -90):
            x, y = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
            across = 0.5 if abs(x) < 0.1 else float(x < 0)
            rows.append((cost + 0.5 * abs(x) + 5 * (degrees < 0), x, y, gap, across, float(degrees < 0)))
    return np.array(sorted(rows))


_SPOTS = _spots()


def place_labels(
    requests: Sequence[Request],
    points: Positions,
    radii: Numbers,
    obstacles: Numbers,
    edges: np.ndarray,
    reach: float,
    room: Numbers | None,
    check: Callable[[], None],
) -> Placement:
    """Place labels, earlier ones first, within `reach` of their nodes and inside `room`, if that is given.

    `obstacles` has each node's (left, top, right, bottom), relative to it.
    """
    order = np.argsort(points[:, 0], kind="stable")
    rank = np.argsort(order)
    boxes = np.full((len(points), 3, 4), np.nan)
    boxes[:, 2] = (obstacles + np.tile(points, 2))[order]
    pinned, free, boxes = _pin(
        sorted(requests, key=lambda request: request.is_tally), points, radii, boxes.reshape(-1, 4)
    )
    boxes = boxes if room is None else np.vstack((boxes, _walls(room)))
    if not free:
        return Placement(pinned, 0, 0, 0.0)

    sizes = np.array([request.sizes for request in free])
    losses = np.tile(_LOSSES, (len(free), 1))
    for row, request in zip(losses, free, strict=True):
        row[1:][[request.forms[f] == request.forms[f - 1] for f in range(1, FORMS)]] = NO_PLACE
    nodes = np.array([request.node for request in free])
    slots = (2 * rank[nodes] + [request.kind != ATTRIBUTE for request in free]).astype(np.int32)
    spots, margin = _SPOTS[_SPOTS[:, 3] <= reach], reach + radii.max() + 20
    window = sizes[:, :, 0].max(axis=1) + sizes[:, :, 0].max() + 2 * margin
    spans = points[order, 0].searchsorted(points[nodes, :1] + window[:, None] * (-1, 1)).astype(np.int32)
    segments = points[edges if len(edges) * len(free) <= _MOST_EDGE_TESTS else edges[:0]].reshape(-1, 4)
    discs, near = np.column_stack((points, radii))[order], np.empty(len(boxes) + len(segments), np.int32)
    chosen, costs = np.zeros((len(free), 3), np.int32), np.empty(len(free))

    # Every label first gets room for its smallest form, so that none is crowded out by a long list. Those that
    # only count objects, which come last, wait until the conditions have had their pick.
    smallest = np.where(np.arange(FORMS) == sizes.prod(axis=2).argmin(axis=1)[:, None], 0.0, NO_PLACE)
    naming = sum(not request.is_tally for request in free)
    rounds = [(smallest, naming), (losses, len(free)), (losses, len(free)), (losses, len(free))]
    for allowed, count in rounds if reach > NEAR else rounds[-1:]:
        for start in range(0, count, _LABELS_AT_A_TIME):
            check()
            i = slice(start, min(start + _LABELS_AT_A_TIME, count))
            wishes = slots[i], spans[i], sizes[i], allowed[i]
            place(*wishes, spots, margin, discs, segments, boxes, near, chosen[i], costs[i])

    labels, flawed = pinned, (chosen[:, 0] > 0) | (chosen[:, 2] > 0) | (spots[chosen[:, 1], 5] == 1)
    corners = boxes[slots + (slots >> 1), :2] - points[nodes]
    for request, (x, y), (form, spot, leader), cost in zip(free, corners.tolist(), chosen.tolist(), costs, strict=True):
        if cost < NO_PLACE:
            lines, across = request.forms[form], spots[spot, 4]
            align = float(across) if across in (0, 1) else 0.5
            labels.append(Label(request.node, request.kind, lines, x, y, *_size(lines), align, bool(leader)))
    return Placement(
        labels,
        len(requests) - len(labels),
        int(flawed.sum()),
        float(np.minimum(costs, _MOST_COUNTED).mean()),
    )


def _walls(room: Numbers) -> Numbers:
    walls = np.tile((-1e9, -1e9, 1e9, 1e9), (4, 1))
    walls[range(4), (2, 3, 0, 1)] = room
    return walls


def _size(form: Form) -> tuple[float, float]:
    return max(line.width for line in form), LINE_HEIGHT * len(form)


def _pin(
    requests: Sequence[Request], points: Positions, radii: Numbers, boxes: Numbers
) -> tuple[list[Label], list[Request], Numbers]:
    """Put labels where the user wants them, unless that covers something. Return them, the rest, and all boxes."""
    pinned, free = [], []
    for request in requests:
        if request.offset is None:
            free.append(request)
            continue
        size, node = request.sizes[0], request.node
        corner = request.offset - size / 2
        box = np.concatenate((corner, corner + size)) + np.tile(points[node], 2)
        if ((boxes[:, :2] < box[2:]) & (boxes[:, 2:] > box[:2])).all(axis=1).any():
            free.append(request)
            continue
        boxes = np.vstack((boxes, box))
        leader = bool(np.hypot(*np.clip(0, corner, corner + size)) > radii[node] + NEAR)
        x, y = corner.tolist()
        pinned.append(Label(node, request.kind, request.forms[0], x, y, *_size(request.forms[0]), 0.5, leader))
    return pinned, free, boxes
