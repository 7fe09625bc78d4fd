"""Placing labels: clear of nodes and of each other, off the edges where that is possible, and near their nodes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.geometry import TOP_LEFT, Boxes, Positions, X, boxes_at, lengths, overlap
from goscl_gui.diagram.labels.forms import COMPLETE_FORMS, FORMS, Form
from goscl_gui.diagram.labels.lines import ATTRIBUTE, CENTRED, FLUSH_LEFT, FLUSH_RIGHT, LINE_HEIGHT, Line
from goscl_gui.diagram.labels.spots import HEAD, NEAR, spots_within
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.drawing.label_places import (
    BOXES_PER_NODE,
    LABEL_ABOVE,
    LABEL_BELOW,
    NO_PLACE,
    NODE_ITSELF,
    WIDTH,
    place,
)

_COST_OF_FORM = (0.0, 1.0, 1.8, 20.0, 27.0, 37.0)
"""From the most complete to the smallest."""
_MOST_COUNTED_COST = 20.0
"""Of one label, so that a few long lists do not set the spread of the whole diagram."""
_ROUNDS = 3
"""How often each label may move to a better place, given where the others are."""
_LABELS_AT_A_TIME = 500
_MOST_EDGE_TESTS = 4_000_000
"""With more pairs of a label and an edge than this, edges are not avoided."""
_LOOK_BEYOND = 20
"""What lies so much further off than a label can reach may still crowd it, or seem to own it."""
_ENDLESS = 1e9


@dataclass(frozen=True, eq=False)
class Wish:
    """A label that is worded, and wants a place."""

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
    def sizes(self) -> Floats:
        """A row (width, height) for each form. It is kept, since a wish is placed at many spreads."""
        return np.array([_size(form) for form in self.forms])

    @cached_property
    def form_costs(self) -> list[float]:
        """The cost of each form. One that repeats the form before it need not be tried."""
        costs = list(_COST_OF_FORM)
        for number in range(1, FORMS):
            if self.forms[number] == self.forms[number - 1]:
                costs[number] = NO_PLACE
        return costs


class Label(NamedTuple):
    """A label in its place. Its box, from (x, y), is relative to its node."""

    node: int
    kind: str
    lines: Form
    x: float
    y: float
    width: float
    height: float
    align: float = CENTRED
    leader: bool = False
    """Whether a line must join it to its node."""

    def indent(self, line: Line) -> float:
        """Return how far from the box's left side one of its lines starts."""
        return self.align * (self.width - line.width)


class Surroundings(NamedTuple):
    """What labels are placed among."""

    points: Positions
    radii: Floats
    obstacles: Boxes
    """The room that each node takes, relative to it."""
    edges: Indices
    room: Floats | None = None
    """A box that no label may leave."""


class Placement(NamedTuple):
    """The labels that found a place, and how well all of them fared."""

    labels: list[Label]
    left_out: int
    flawed: int
    """How many had to take a smaller form, a leader, or the other side of their node."""
    cost: float
    """For each label, on average. At 0 all are whole, in their best places and crossed by no edge."""


def place_labels(wishes: Sequence[Wish], surroundings: Surroundings, reach: float) -> Placement:
    """Place labels within `reach` of their nodes: earlier ones first, and those that only count objects last."""
    taken = boxes_at(surroundings.points, surroundings.obstacles)
    pinned, free, pinned_boxes = _pin(sorted(wishes, key=lambda wish: wish.is_tally), surroundings, taken)
    if not free:
        return Placement(pinned, left_out=0, flawed=0, cost=0.0)
    other_boxes = pinned_boxes if surroundings.room is None else [*pinned_boxes, *_walls(surroundings.room)]

    search = _Search(free, surroundings, taken, other_boxes, reach)
    if reach > NEAR:
        search.reserve_smallest_forms()
        for _ in range(_ROUNDS):
            if not search.improve():
                break
    else:
        search.improve()
    labels = pinned + search.labels()
    cost = float(np.minimum(search.costs, _MOST_COUNTED_COST).mean())
    return Placement(labels, len(wishes) - len(labels), search.count_flawed(), cost)


class _Search:
    """The arrays on which `label_places.place` works. It numbers nodes by their rank from left to right."""

    def __init__(
        self,
        wishes: list[Wish],
        surroundings: Surroundings,
        node_boxes: Boxes,
        other_boxes: list[Floats],
        reach: float,
    ) -> None:
        points = surroundings.points
        left_to_right = np.argsort(points[:, X], kind="stable")
        self._discs = np.column_stack((points, surroundings.radii))[left_to_right]
        boxes = np.full((len(points), BOXES_PER_NODE, 4), np.nan)
        boxes[:, NODE_ITSELF] = node_boxes[left_to_right]
        self._boxes = np.vstack((boxes.reshape(-1, 4), *other_boxes))
        avoids_edges = len(surroundings.edges) * len(wishes) <= _MOST_EDGE_TESTS
        self._segments = points[surroundings.edges].reshape(-1, 4) if avoids_edges else np.empty((0, 4))
        self._spots = spots_within(reach)
        self._spot_rows = np.array(self._spots)
        self._margin = reach + surroundings.radii.max() + _LOOK_BEYOND

        self._wishes = wishes
        self._sizes = np.array([wish.sizes for wish in wishes])
        self._form_costs = np.array([wish.form_costs for wish in wishes])
        nodes = np.array([wish.node for wish in wishes])
        self._centres = points[nodes]
        ranks = np.argsort(left_to_right)[nodes]
        sides = np.array([LABEL_ABOVE if wish.kind == ATTRIBUTE else LABEL_BELOW for wish in wishes])
        self._slots = (2 * ranks + sides).astype(np.int32)
        self._box_rows = BOXES_PER_NODE * ranks + sides

        # Only nodes within these ranks can be in a label's way, with their own labels.
        widths = self._sizes[:, :, WIDTH].max(axis=1)
        distances = widths + widths.max() + 2 * self._margin
        limits = np.column_stack((self._centres[:, X] - distances, self._centres[:, X] + distances))
        self._rank_ranges = points[left_to_right, X].searchsorted(limits).astype(np.int32)

        self._scratch = np.empty(len(self._boxes) + len(self._segments), np.int32)
        # A row for each label: its form, its spot, and whether it has a leader.
        self._chosen = np.zeros((len(wishes), 3), np.int32)
        self.costs = np.empty(len(wishes))

    def reserve_smallest_forms(self) -> None:
        """Find room for the smallest form of each label, so that none is crowded out by a long list.

        Those that only count objects, which come last, wait until the others have had their pick.
        """
        smallest = self._sizes.prod(axis=2).argmin(axis=1)
        only_smallest = np.where(np.arange(FORMS) == smallest[:, None], 0.0, NO_PLACE)
        self._place_first(sum(not wish.is_tally for wish in self._wishes), only_smallest)

    def improve(self) -> bool:
        """Give each label in turn its cheapest form and spot, while the others stay. Tell whether any has moved."""
        before = self._boxes.tobytes()
        self._place_first(len(self._wishes), self._form_costs)
        return self._boxes.tobytes() != before

    def labels(self) -> list[Label]:
        """Return the labels that have found a place."""
        corners = self._boxes[self._box_rows, TOP_LEFT] - self._centres
        outcomes = zip(self._wishes, corners.tolist(), self._chosen.tolist(), self.costs.tolist(), strict=True)
        labels = []
        for wish, (x, y), (form, spot, has_leader), cost in outcomes:
            if cost < NO_PLACE:
                lines = wish.forms[form]
                across = self._spots[spot].across
                align = across if across in (FLUSH_LEFT, FLUSH_RIGHT) else CENTRED
                labels.append(Label(wish.node, wish.kind, lines, x, y, *_size(lines), align, bool(has_leader)))
        return labels

    def count_flawed(self) -> int:
        """Count the labels that have a smaller form, a leader, or the wrong side of their node."""
        forms, spots, leaders = self._chosen.T
        is_wrong_side = np.array([spot.up == HEAD for spot in self._spots])
        return int(((forms >= COMPLETE_FORMS) | (leaders > 0) | is_wrong_side[spots]).sum())

    def _place_first(self, count: int, form_costs: Floats) -> None:
        for start in range(0, count, _LABELS_AT_A_TIME):
            checkpoint()
            batch = slice(start, min(start + _LABELS_AT_A_TIME, count))
            place(
                self._slots[batch],
                self._rank_ranges[batch],
                self._sizes[batch],
                form_costs[batch],
                self._spot_rows,
                self._margin,
                self._discs,
                self._segments,
                self._boxes,
                self._scratch,
                self._chosen[batch],
                self.costs[batch],
            )


def _pin(wishes: list[Wish], surroundings: Surroundings, taken: Boxes) -> tuple[list[Label], list[Wish], list[Floats]]:
    """Put labels where the user wants them, unless that covers something. Return them, the rest, and their boxes."""
    pinned = []
    free = []
    boxes: list[Floats] = []
    for wish in wishes:
        if wish.offset is None:
            free.append(wish)
            continue
        lines = wish.forms[0]
        size = np.array(_size(lines))
        top_left = wish.offset - size / 2
        bottom_right = top_left + size
        box = boxes_at(surroundings.points[wish.node], np.concatenate((top_left, bottom_right)))
        if overlap(np.vstack((taken, *boxes)), box).any():
            free.append(wish)
            continue
        nearest_to_node = np.clip(0, top_left, bottom_right)
        has_leader = bool(lengths(nearest_to_node) > surroundings.radii[wish.node] + NEAR)
        x, y = top_left.tolist()
        pinned.append(Label(wish.node, wish.kind, lines, x, y, *_size(lines), CENTRED, has_leader))
        boxes.append(box)
    return pinned, free, boxes


def _walls(room: Floats) -> Boxes:
    """Return four boxes that cover everything outside a room."""
    left, top, right, bottom = room
    return np.array(
        [
            (-_ENDLESS, -_ENDLESS, left, _ENDLESS),
            (-_ENDLESS, -_ENDLESS, _ENDLESS, top),
            (right, -_ENDLESS, _ENDLESS, _ENDLESS),
            (-_ENDLESS, bottom, _ENDLESS, _ENDLESS),
        ]
    )


def _size(form: Form) -> tuple[float, float]:
    return max(line.width for line in form), LINE_HEIGHT * len(form)
