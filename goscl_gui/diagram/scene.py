"""A scene: the one geometry from which the screen and every export are drawn.

One unit is a pixel at 100%, where text is 13 high. Nodes lie at their positions times the scene's `spread`, so
a greater spread gives labels more room, and zooming is a change of spread.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from goscl_gui.analysis.outcomes.outcome import Figures, Outcome
from goscl_gui.arrays import Floats
from goscl_gui.diagram.cards.deck import Deck
from goscl_gui.diagram.cards.routes import Route, route_edges
from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.geometry import Boxes, Positions, box_around, boxes_at, squares
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.grid import APART
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.diagram.nested.nesting import Nesting
from goscl_gui.diagram.shades import Shading
from goscl_gui.diagram.style import Style
from goscl_gui.model.concept_numbers import concept_numbers

RADIUS = 7.0
SHADED_RADIUS = 9.5
"""A coloured node is larger, so that its colour shows."""
NUMBERED_RADIUS = 11.0
LEAST_RADIUS = 5.0
GREATEST_RADIUS = 16.0
"""The range of nodes whose size shows something."""
CONTROL_WIDTH = 28.0
CONTROL_HEIGHT = 12.0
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
    figures: Figures | None = None
    """The outcome at each node."""
    deck: Deck | None = None
    """The nodes' cards, unless they are dots."""
    nesting: Nesting | None = None
    """If set, the nodes are its realised ones, and `nested/plan.py` places them."""

    @property
    def outcome(self) -> Outcome | None:
        return None if self.figures is None else self.figures.outcome

    @property
    def diagram(self) -> Diagram:
        return self.contents.diagram

    @property
    def shadings(self) -> dict[str, Shading]:
        """What the nodes' "colour" and "size" show, as far as they show anything."""
        roles = {"colour": self.colour, "size": self.size}
        return {role: shading for role, shading in roles.items() if shading is not None}

    @property
    def is_coloured(self) -> bool:
        """Whether the nodes' colour shows the outcome, or anything else."""
        return self.colour is not None or self.figures is not None

    @cached_property
    def card_boxes(self) -> Boxes:
        """The box of each card, relative to its node."""
        assert self.deck is not None
        return boxes_at(-self.positions, self.deck.boxes(self.positions))

    @cached_property
    def routes(self) -> list[Route]:
        """The way of each edge round the cards."""
        return route_edges(boxes_at(self.positions, self.card_boxes), self.diagram.edges)

    @cached_property
    def numbers(self) -> list[int] | None:
        """The number of each node, if those are shown."""
        return concept_numbers(self.diagram.concepts) if self.style.numbers else None

    @cached_property
    def radii(self) -> Floats:
        """Of each node, while there is room for all."""
        if self.size is not None:
            return radius_at(np.nan_to_num(self.size.levels))
        if self.numbers is not None:
            return np.full(len(self.positions), NUMBERED_RADIUS)
        return np.full(len(self.positions), SHADED_RADIUS if self.is_coloured else RADIUS)


@dataclass(frozen=True, eq=False)
class Scene:
    """A subject at some spread, with its labels worded and placed."""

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
        """The centre of each node."""
        return self.subject.positions * self.spread

    @cached_property
    def radii(self) -> Floats:
        """Of each node, at this spread."""
        return self.subject.radii * shrinkage(self.spread)

    @cached_property
    def label_nodes(self) -> np.ndarray:
        """The node of each label."""
        return np.array([label.node for label in self.labels], np.int64)

    @cached_property
    def label_boxes(self) -> Boxes:
        """The box of each label, relative to its node."""
        boxes = [(label.x, label.y, label.x + label.width, label.y + label.height) for label in self.labels]
        return np.array(boxes).reshape(-1, 4)

    @cached_property
    def bounds(self) -> Floats:
        """The box around all nodes and labels."""
        nodes = boxes_at(self.points, squares(self.radii))
        labels = boxes_at(self.points[self.label_nodes], self.label_boxes)
        return box_around(np.vstack((nodes, labels)))


def radius_at(level: Floats) -> Floats:
    """Return the radius whose area is that far from the least to the greatest."""
    return np.sqrt(LEAST_RADIUS**2 + level * (GREATEST_RADIUS**2 - LEAST_RADIUS**2))


def shrinkage(spread: float) -> float:
    """Return the factor on radii that keeps the closest nodes from touching."""
    return min(1, spread * APART / (2 * RADIUS))
