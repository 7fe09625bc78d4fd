"""The inner diagram as it stands in a box: spread just as far as its labels need, alike for every copy."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf, log
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.diagram.geometry import Positions, X, Y, box_around, boxes_at, lengths, span, squares
from goscl_gui.diagram.labels.placement import Label, Placement, Surroundings, Wish, place_labels
from goscl_gui.diagram.labels.spots import FAR
from goscl_gui.kernels.context.incidence import Indices

_STEPS_ACROSS = (30.0, 42.0, 58.0, 78.0, 105.0, 140.0)
_STEPS_DOWN = (28.0, 38.0, 52.0, 70.0, 95.0)
"""The distances that are tried between neighbours in a row, and between rows."""
_GAP_BETWEEN_NODES = 8.0
_ENLARGEMENTS = (1.0, 1.25)
_LEAST_STEP_IN_KEY = 40.0
"""Between rows, so that a condition of two lines does not reach the next node."""
_SIDE_ROOM = 110.0
_END_ROOM = 110.0
_GAP_AROUND_NODE = 1
_COPIES_TRIED = 4
"""The spread is chosen for so many copies, those with the most labels."""

# The spread is that at which these costs and that of the average label add up to least.
_COST_OF_AREA = 4.5
_COST_OF_LONE_AREA = 2.5
"""A key, or a box that is drawn alone, can afford more room."""
_WEIGHT_OF_HEIGHT = 1.6
"""Boxes stand in several rows, and windows are wide."""
_COST_OF_FLAW = 1.5
_COST_OF_MISSING_LABEL = 200.0
_MARGIN = 60.0
"""What a box and the gaps around it add to the width and the height of its nodes."""


class Inset(NamedTuple):
    """The inner nodes' places, the labels of each copy, and the box around all of that."""

    points: Positions
    labels: list[list[Label]]
    left_out: int
    bounds: Floats


def fit_inset(
    layout: Positions, edges: Indices, radii: Floats, wishes: Sequence[Sequence[Wish]], like: Positions | None = None
) -> Inset:
    """Spread a layout as little as its labels allow. `radii` has a row, and `wishes` a list, for each copy.

    It keeps near the proportions of the points that it should be `like`.
    """
    busiest = sorted(range(len(wishes)), key=lambda copy: -len(wishes[copy]))[:_COPIES_TRIED]
    is_alone = len(wishes) == 1
    tried = _spreads(layout, 2 * radii.max() + _GAP_BETWEEN_NODES) if like is None else _enlargements(like)
    spreads = sorted(tried, key=_log_of_area)
    cost_of_area = _COST_OF_LONE_AREA if is_alone else _COST_OF_AREA
    best = spreads[0]
    best_cost = inf
    for points in spreads:
        cost = cost_of_area * _log_of_area(points)
        if cost >= best_cost:
            break
        placements = [_placed(wishes[copy], points, radii[copy], edges) for copy in busiest]
        cost += max(map(_cost_of_labels, placements))
        if cost < best_cost:
            best = points
            best_cost = cost

    placements = [_placed(own, best, own_radii, edges) for own, own_radii in zip(wishes, radii, strict=True)]
    labels = [placement.labels for placement in placements]
    boxes = [boxes_at(best, squares(radii.max(axis=0)))]
    for label in (label for own in labels for label in own):
        box = np.array([[label.x, label.y, label.x + label.width, label.y + label.height]])
        boxes.append(boxes_at(best[[label.node]], box))
    return Inset(best, labels, sum(each.left_out for each in placements), box_around(np.vstack(boxes)))


def _spreads(layout: Positions, least_distance: float) -> Iterator[Positions]:
    """Yield a layout at several widths and heights, none of which brings two nodes closer than some distance."""
    if len(layout) == 1:
        yield np.zeros((1, 2))
        return
    from_corner = layout - layout.min(axis=0)
    gaps = np.abs(layout[:, np.newaxis] - layout)[np.triu_indices(len(layout), 1)]
    rows = np.unique(layout[:, Y], return_counts=True)[1]
    steps = np.maximum((rows.max() - 1, len(rows) - 1), 1)
    for across, down in product(_STEPS_ACROSS, _STEPS_DOWN):
        factors = steps * (across, down) / span(layout)
        yield from_corner * factors * max(1, least_distance / lengths(gaps * factors).min())


def _enlargements(points: Positions) -> Iterator[Positions]:
    """Yield some points as they are, and a little wider or taller."""
    from_corner = points - points.min(axis=0)
    steps_down = len(np.unique(points[:, Y])) - 1
    taller = max(1, _LEAST_STEP_IN_KEY * steps_down / span(points)[Y])
    for across, down in product(_ENLARGEMENTS, repeat=2):
        yield from_corner * (across, taller * down)


def _log_of_area(points: Positions) -> float:
    size = span(points) + _MARGIN
    return log(size[X]) + _WEIGHT_OF_HEIGHT * log(size[Y])


def _cost_of_labels(placement: Placement) -> float:
    return placement.cost + _COST_OF_FLAW * placement.flawed + _COST_OF_MISSING_LABEL * placement.left_out


def _placed(wishes: Sequence[Wish], points: Positions, radii: Floats, edges: Indices) -> Placement:
    width, height = span(points)
    room = np.array((-_SIDE_ROOM, -_END_ROOM, width + _SIDE_ROOM, height + _END_ROOM))
    return place_labels(wishes, Surroundings(points, radii, squares(radii + _GAP_AROUND_NODE), edges, room), FAR)
