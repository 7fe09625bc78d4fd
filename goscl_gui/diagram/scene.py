"""A scene: the one geometry from which the screen and every export are drawn.

One unit is a pixel at 100%, where text is 13 high. Nodes lie at their positions times the scene's `spread`, so
a greater spread gives labels more room, and zooming is a change of spread.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.graph import Diagram, Positions
from goscl_gui.diagram.grid import APART
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.diagram.shades import Shading
from goscl_gui.diagram.style import Style
from goscl_gui.kernels.extents import Numbers

RADIUS, SHADED_RADIUS, LEAST_RADIUS, GREATEST_RADIUS = 7.0, 9.5, 5.0, 16.0
CONTROL_WIDTH, CONTROL_HEIGHT = 28.0, 12.0
"""The room that is kept at the right of each node of a partial diagram, upwards and downwards."""
MOST_FITTED = 1000
"""Larger diagrams are not spread to suit their labels."""

Offsets = Mapping[tuple[int, str], tuple[float, float]]


@dataclass(frozen=True, eq=False)
class Subject:
    """All that a scene is made from."""

    contents: Contents
    positions: Positions
    style: Style = field(default_factory=Style)
    offsets: Offsets = field(default_factory=dict)
    """Where the user has put the centre of a node's label of some kind."""
    colour: Shading | None = None
    size: Shading | None = None

    @property
    def diagram(self) -> Diagram:
        return self.contents.diagram

    @cached_property
    def radii(self) -> Numbers:
        if self.size is None:
            return np.full(len(self.positions), RADIUS if self.colour is None else SHADED_RADIUS)
        return radius_at(np.nan_to_num(self.size.levels))


@dataclass(frozen=True, eq=False)
class Scene:
    subject: Subject
    spread: float
    labels: list[Label]
    left_out: int
    """How many labels found no room."""

    @property
    def diagram(self) -> Diagram:
        return self.subject.diagram

    @cached_property
    def points(self) -> Positions:
        return self.subject.positions * self.spread

    @cached_property
    def radii(self) -> Numbers:
        return self.subject.radii * shrinkage(self.spread)

    @cached_property
    def label_nodes(self) -> np.ndarray:
        return np.array([label.node for label in self.labels], np.int64)

    @cached_property
    def label_boxes(self) -> Numbers:
        """A row (left, top, right, bottom) for each label, relative to its node."""
        return np.array([(b.x, b.y, b.x + b.width, b.y + b.height) for b in self.labels]).reshape(-1, 4)

    @cached_property
    def bounds(self) -> Numbers:
        """The (left, top, right, bottom) of all nodes and labels."""
        corners = np.tile(self.points, 2)
        discs = corners + self.radii[:, None] * (-1, -1, 1, 1)
        boxes = np.vstack((discs, corners[self.label_nodes] + self.label_boxes))
        return np.concatenate((boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)))


def radius_at(level: Numbers) -> Numbers:
    """Return the radius whose area is that far from the least to the greatest."""
    return np.sqrt(LEAST_RADIUS**2 + level * (GREATEST_RADIUS**2 - LEAST_RADIUS**2))


def shrinkage(spread: float) -> float:
    """Return the factor on radii that keeps the closest nodes from touching."""
    return min(1, spread * APART / (2 * RADIUS))
