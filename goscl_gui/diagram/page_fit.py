"""Fitting a scene to the width of a page. The text keeps its size, and the diagram narrows and grows in height."""

from dataclasses import replace
from math import inf, log

import numpy as np

from goscl_gui.diagram.composition import label_at_spread, wishes_of
from goscl_gui.diagram.geometry import (
    BOTTOM,
    BOTTOM_RIGHT,
    LEFT,
    RIGHT,
    TOP,
    TOP_LEFT,
    Positions,
    X,
    boxes_at,
    lengths,
    span,
)
from goscl_gui.diagram.grid import APART
from goscl_gui.diagram.labels.lines import Measure
from goscl_gui.diagram.scene import MOST_FITTED, Scene

USUAL_WIDTH = 870.0
USUAL_HEIGHT = 1150.0
"""What a page of 170 × 240 mm holds beside margins and a legend, with text of 7 points."""
_MOST_NODES_ON_USUAL_PAGE = 70

_MOST_STRUCK = 0.1
"""If edges run through a greater share of its labels, a diagram makes use of the page's spare room."""
_BLANK_RIM = 2.0
"""Of a label's box, which an edge may graze."""

_SIDE_ROOMS = (12.0, 45.0, 85.0, 120.0)
"""The room for labels that is tried on either side of the outermost nodes."""
_LEAST_SHARE_FOR_NODES = 0.7
_END_ROOM = 60.0
"""The room for labels above the top and below the bottom."""
_HEIGHTENINGS = (0.6, 0.8, 1.0, 1.25, 1.6, 2.0)
_MOST_WIDENING = 1.6
_COST_OF_HEIGHT = 0.4
_COST_OF_DISTORTION = 0.6
_ENDLESS = 1e8


def for_usual_page(scene: Scene, measure: Measure) -> Scene:
    """Fit a small whole diagram to a usual page, if it is too large or too cramped, and that loses no label."""
    bounds = scene.bounds
    fits = bounds[RIGHT] - bounds[LEFT] <= USUAL_WIDTH and bounds[BOTTOM] - bounds[TOP] <= USUAL_HEIGHT
    if not scene.diagram.is_whole or len(scene.diagram) > _MOST_NODES_ON_USUAL_PAGE:
        return scene
    struck = struck_share(scene)
    if fits and (struck <= _MOST_STRUCK or scene.subject.offsets):
        return scene
    fitted = fit_to_page(scene, measure, USUAL_WIDTH, USUAL_HEIGHT)
    is_better = not fits or struck_share(fitted) < struck
    return fitted if is_better and fitted.left_out <= scene.left_out else scene


def for_width(scene: Scene, measure: Measure, width: float) -> Scene:
    """Fit a scene to a width. It keeps to the proportions of a page, unless it is a tall one or would lose labels."""
    _, down = span(scene.subject.positions)
    least_height = min(_HEIGHTENINGS) * scene.spread * down + 2 * _END_ROOM
    fitted = fit_to_page(scene, measure, width, max(width * USUAL_HEIGHT / USUAL_WIDTH, least_height))
    return fitted if fitted.left_out <= scene.left_out else fit_to_page(scene, measure, width)


def struck_share(scene: Scene) -> float:
    """Return the share of a scene's labels through which an edge runs."""
    if not scene.labels:
        return 0.0
    boxes = boxes_at(scene.points[scene.label_nodes], scene.label_boxes)[:, np.newaxis]
    uppers, lowers = scene.diagram.edges.T
    starts = scene.points[uppers]
    steps = scene.points[lowers] - starts
    steps[steps == 0] = 1 / _ENDLESS
    # How far along each edge it meets the lines of each box's sides.
    at_top_left = (boxes[..., TOP_LEFT] + _BLANK_RIM - starts) / steps
    at_bottom_right = (boxes[..., BOTTOM_RIGHT] - _BLANK_RIM - starts) / steps
    enters = np.minimum(at_top_left, at_bottom_right).max(axis=2).clip(min=0)
    leaves = np.maximum(at_top_left, at_bottom_right).min(axis=2).clip(max=1)
    return float((enters < leaves).any(axis=1).mean())


def fit_to_page(scene: Scene, measure: Measure, width: float, height: float = inf) -> Scene:
    """Spread a scene anew, across and down by separate factors, so that it stays within a width and a height."""
    positions = scene.subject.positions
    across, down = span(positions)
    middle = (positions[:, X].min() + positions[:, X].max()) / 2
    widest = _MOST_WIDENING * scene.spread
    tallest = (height - 2 * _END_ROOM) / down
    spreads = {min(max(width - 2 * side, _LEAST_SHARE_FOR_NODES * width) / across, widest) for side in _SIDE_ROOMS}
    spreads_down = {min(factor * scene.spread, tallest) for factor in _HEIGHTENINGS}
    if len(positions) > MOST_FITTED:
        spreads = {min(spreads)}
        spreads_down = spreads

    wishes = wishes_of(scene.subject, measure)
    best = scene
    best_cost = inf
    for spread in sorted(spreads):
        room = np.array((spread * middle - width / 2, -_ENDLESS, spread * middle + width / 2, _ENDLESS))
        for spread_down in sorted({*spreads_down, min(spread, tallest)}):
            cost = _COST_OF_HEIGHT * log(spread_down) + _COST_OF_DISTORTION * abs(log(spread_down / spread))
            if cost >= best_cost:
                continue
            points = positions * (spread, spread_down)
            closeness = _closeness(points, spread)
            stretched = replace(scene.subject, positions=points / closeness)
            labelled, cost_of_labels = label_at_spread(stretched, wishes, closeness, room)
            if cost + cost_of_labels < best_cost:
                best = labelled
                best_cost = cost + cost_of_labels
    return best


def _closeness(points: Positions, spread: float) -> float:
    """Return the spread at which nodes shrink just enough for the closest two of these points."""
    if not 1 < len(points) <= MOST_FITTED:
        return spread
    distances = lengths(points[:, np.newaxis] - points)[np.triu_indices(len(points), 1)]
    return max(float(distances.min()) / (2 * APART), min(spread, 1))
