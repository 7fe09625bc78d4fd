"""Leading edges round cards, wherever those stand.

The cards in an edge's way form level strips. The edge passes straight down through a gap in each, and moves sideways
only between strips. Edges from one card may share a gap, while those from different cards run side by side.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.cards.deck import GAP
from goscl_gui.diagram.geometry import BOTTOM, LEFT, RIGHT, TOP, Boxes, overlap
from goscl_gui.kernels.context.incidence import Indices

Route = list[tuple[float, float]]
"""The points at which an edge runs straight down, from the bottom of one card to the top of the other.

Only the edge to a card that stands beside its own, as on stairs, `is_elbow`."""

_CLEARANCE = 3.0
_LEAST_TURN = 6.0
"""An edge needs this height to move sideways."""
_LANE = 4.0
_PULL_OF_STRAIGHT_LINE = 0.2
_ROUNDING = 0.75


@dataclass
class _Passage:
    """Where an edge goes through a strip."""

    x: float
    top: float
    bottom: float


def route_edges(boxes: Boxes, edges: Indices) -> list[Route]:
    """Return the route of each edge."""
    middles = ((boxes[:, LEFT] + boxes[:, RIGHT]) / 2).tolist()
    uppers, lowers = edges.T
    is_beside = boxes[lowers, TOP] < boxes[uppers, BOTTOM]
    ways = []
    for upper, lower in edges[~is_beside].tolist():
        checkpoint()
        start = _Passage(middles[upper], float(boxes[upper, BOTTOM]), float(boxes[upper, BOTTOM]))
        end = _Passage(middles[lower], float(boxes[lower, TOP]), float(boxes[lower, TOP]))
        ways.append(_way(boxes, start, end))
    _share_gaps(ways, uppers[~is_beside].tolist())
    routes = [list(dict.fromkeys((each.x, y) for each in way for y in (each.top, each.bottom))) for way in ways]
    for edge in np.flatnonzero(is_beside).tolist():
        routes.insert(edge, _elbow(boxes[uppers[edge]], boxes[lowers[edge]]))
    return routes


def is_elbow(route: Route) -> bool:
    """Tell whether a route leaves the side of its card, and turns down once."""
    match route:
        case [(_, start_y), (corner_x, corner_y), (end_x, _)]:
            return start_y == corner_y and corner_x == end_x
    return False


def _elbow(upper: Floats, lower: Floats) -> Route:
    x = float(lower[LEFT] + lower[RIGHT]) / 2
    y = float(upper[TOP] + upper[BOTTOM]) / 2
    side = float(np.clip(x, upper[LEFT], upper[RIGHT]))
    return [(side, y), (x, y), (x, float(lower[TOP]))]


def _way(boxes: Boxes, start: _Passage, end: _Passage) -> list[_Passage]:
    """Go round the cards between two ends, and again if the detour comes near further cards."""
    way = [start, end]
    in_the_way = np.zeros(len(boxes), np.bool_)
    while True:
        xs = [passage.x for passage in way]
        swept = np.array((min(xs) - GAP / 2, start.bottom + _ROUNDING, max(xs) + GAP / 2, end.top - _ROUNDING))
        near = overlap(boxes, swept)
        if not (near & ~in_the_way).any():
            return way
        in_the_way |= near
        way = [start]
        for strip in _strips(boxes[in_the_way]):
            way.append(_passage(strip, way[-1], start, end))
        way.append(end)


def _strips(boxes: Boxes) -> list[Boxes]:
    """Group boxes whose heights overlap, from the top down."""
    boxes = boxes[np.argsort(boxes[:, TOP], kind="stable")]
    reached = np.maximum.accumulate(boxes[:, BOTTOM])
    return np.split(boxes, np.flatnonzero(boxes[1:, TOP] >= reached[:-1] + _LEAST_TURN) + 1)


def _passage(strip: Boxes, last: _Passage, start: _Passage, end: _Passage) -> _Passage:
    top = max(float(strip[:, TOP].min()), start.bottom)
    bottom = min(float(strip[:, BOTTOM].max()), end.top)
    straight = start.x + (end.x - start.x) * ((top + bottom) / 2 - start.bottom) / (end.top - start.bottom)
    xs = np.concatenate(([last.x, end.x], strip[:, LEFT] - GAP / 2, strip[:, RIGHT] + GAP / 2))
    clearances = np.maximum(strip[:, LEFT] - xs[:, None], xs[:, None] - strip[:, RIGHT]).min(axis=1)
    # A strip that reaches an end leaves no height for a turn.
    for has_no_room, own in ((top - start.bottom < _LEAST_TURN, 0), (end.top - bottom < _LEAST_TURN, 1)):
        if has_no_room and clearances[own] >= _CLEARANCE:
            return _Passage(float(xs[own]), top, bottom)
    xs = xs[clearances >= GAP / 2 - _ROUNDING]
    costs = abs(xs - last.x) + abs(xs - end.x) + _PULL_OF_STRAIGHT_LINE * abs(xs - straight)
    return _Passage(float(xs[costs.argmin()]), top, bottom)


def _share_gaps(ways: list[list[_Passage]], uppers: list[int]) -> None:
    """Move apart the passages that edges from different cards have in one gap."""
    gaps: defaultdict[tuple[int, int], defaultdict[int, list[_Passage]]] = defaultdict(lambda: defaultdict(list))
    for way, upper in zip(ways, uppers, strict=True):
        for passage in way[1:-1]:
            gaps[round(passage.x), round(passage.top)][upper].append(passage)
    x_of_upper = {upper: way[0].x for way, upper in zip(ways, uppers, strict=True)}
    for bundles in gaps.values():
        lane = min(_LANE, (GAP - 2 * _CLEARANCE) / len(bundles))
        for place, upper in enumerate(sorted(bundles, key=x_of_upper.__getitem__)):
            for passage in bundles[upper]:
                passage.x += lane * (place - (len(bundles) - 1) / 2)
