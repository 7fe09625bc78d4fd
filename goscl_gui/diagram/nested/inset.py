"""The inner diagram as it stands in a box: spread until its labels fit, alike for every copy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.diagram.geometry import Positions, X, Y, box_around, boxes_at, lengths, span, squares
from goscl_gui.diagram.labels.placement import Label, Placement, Surroundings, Wish, place_labels
from goscl_gui.diagram.labels.spots import FAR
from goscl_gui.kernels.context.incidence import Indices

_NEAREST = (34.0, 42.0, 52.0, 64.0, 80.0, 100.0, 125.0)
"""The distances between the two closest nodes that are tried."""
_MOST_STRETCH = 1.8
_TIDY = 7.0
"""The cost of an average label below which the nodes need no more room."""
_SIDE_ROOM = 90.0
_END_ROOM = 90.0
_GAP_AROUND_NODE = 1


class Inset(NamedTuple):
    """The inner nodes' places, the labels of each copy, and the box around all of that."""

    points: Positions
    labels: list[list[Label]]
    left_out: int
    bounds: Floats


def fit_inset(positions: Positions, edges: Indices, radii: Floats, wishes: Sequence[Sequence[Wish]]) -> Inset:
    """Spread a layout as little as its labels allow. `radii` has a row, and `wishes` a list, for each copy."""
    unit = _with_unit_distance(positions)
    for nearest in _NEAREST:
        points = nearest * unit
        placements = [_placed(own, points, own_radii, edges) for own, own_radii in zip(wishes, radii, strict=True)]
        count = sum(map(len, wishes))
        cost = sum(placement.cost * len(own) for placement, own in zip(placements, wishes, strict=True))
        if not any(each.left_out or each.flawed for each in placements) and cost <= _TIDY * count:
            break
    labels = [placement.labels for placement in placements]
    boxes = [boxes_at(points, squares(radii.max(axis=0)))]
    for label in (label for own in labels for label in own):
        box = np.array([[label.x, label.y, label.x + label.width, label.y + label.height]])
        boxes.append(boxes_at(points[[label.node]], box))
    return Inset(points, labels, sum(each.left_out for each in placements), box_around(np.vstack(boxes)))


def _with_unit_distance(positions: Positions) -> Positions:
    """Scale a layout so that its closest two nodes are 1 apart, and its narrowest gaps across and down are alike."""
    if len(positions) == 1:
        return np.zeros((1, 2))
    gaps = np.abs(positions[:, np.newaxis] - positions)[np.triu_indices(len(positions), 1)]
    is_level = gaps[:, Y] < gaps[:, X] / 2
    stretch = np.ones(2)
    if is_level.any() and not is_level.all():
        ratio = gaps[is_level, X].min() / gaps[~is_level, Y].min()
        stretch[Y] = np.clip(ratio, 1 / _MOST_STRETCH, _MOST_STRETCH)
    return (positions - positions.min(axis=0)) * stretch / lengths(gaps * stretch).min()


def _placed(wishes: Sequence[Wish], points: Positions, radii: Floats, edges: Indices) -> Placement:
    width, height = span(points)
    room = np.array((-_SIDE_ROOM, -_END_ROOM, width + _SIDE_ROOM, height + _END_ROOM))
    return place_labels(wishes, Surroundings(points, radii, squares(radii + _GAP_AROUND_NODE), edges, room), FAR)
