"""A deck: a card for each node of a diagram, with its words and its size."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.descriptions import Description
from goscl_gui.arrays import Flags, Floats
from goscl_gui.diagram.geometry import BOTTOM, TOP, Boxes, Positions, Y, box_around, boxes_at, overlap
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.labels.lines import LINE_HEIGHT
from goscl_gui.diagram.layouts.outline import Outline
from goscl_gui.diagram.style import Style
from goscl_gui.model.concept import Concept
from goscl_gui.model.vocabulary import Condition

MOST_CARDS = 300
"""The nodes of a larger diagram are dots."""

PADDING = 9.0
"""Between a card's frame and its text."""
FOOT_HEIGHT = 29.0
"""Of the count, the outcome and the size bar, below the conditions."""
GAP = 20.0
"""Between neighbours in a row. Edges run down its middle."""
LEAST_GAP = 8.0
"""A drag brings two cards no closer."""
LEAST_DESCENT = 12.0
"""Of an edge, from one card's bottom to the other's top."""


class CardLine(NamedTuple):
    """A line of a card's name."""

    text: str
    is_new: bool = False
    """Whether it is part of a condition that no card above has."""
    is_note: bool = False
    """Whether it counts conditions instead of being one."""
    takes_noun: bool = False
    """Whether the word for the objects follows, as in "All passengers"."""


class Face(NamedTuple):
    """What a card says that it is."""

    description: Description
    lines: tuple[CardLine, ...]
    objects: tuple[str, ...] = ()
    """Lines that name objects, if it has few."""


class Headline(NamedTuple):
    """What a view wants a card to say: a note above its name, and the conditions of that name."""

    note: str
    conditions: Sequence[Condition]


@dataclass(frozen=True, eq=False)
class CardRequest:
    """What a deck is made from, besides its diagram."""

    lines: int = Style.lines
    """The most conditions that a card lists."""
    expanded: Collection[Concept] = ()
    """The concepts whose neighbours were added last."""
    offered: Collection[Concept] = ()
    """Those that were added as neighbours, and have not been visited."""
    earlier: "Deck | None" = None
    """A deck that may lend its descriptions."""
    chosen: Sequence[Condition] = ()
    """Conditions that the user has chosen, which descriptions prefer."""
    headlines: Mapping[Concept, Headline] = field(default_factory=dict)
    dragged: Collection[Concept] = ()
    """Those whose cards the user has put somewhere."""


@dataclass(frozen=True, eq=False)
class Deck:
    """The cards of a diagram. All have one width, and a card's position is its centre."""

    diagram: Diagram
    faces: list[Face]
    width: float
    is_expanded: Flags
    is_offered: Flags
    is_dragged: Flags
    known: dict[tuple[Concept, bytes, bytes], Description]
    """The descriptions that were needed, each under its concept and its preferred and given bits."""

    @cached_property
    def heights(self) -> Floats:
        """What each card needs."""
        line_counts = (len(face.lines) + len(face.objects) for face in self.faces)
        return np.array([2 * PADDING + LINE_HEIGHT * count + FOOT_HEIGHT for count in line_counts])

    @cached_property
    def is_on_path(self) -> Flags:
        """The visited nodes above and below those that were expanded last, and those themselves."""
        nodes = np.flatnonzero(self.is_expanded).tolist()
        if not nodes:
            return self.is_expanded
        return (self.diagram.above(nodes) | self.diagram.below(nodes)) & ~self.is_offered

    @cached_property
    def depths(self) -> np.ndarray:
        """Each card's band: the longest way down to it. A predecessor on offer stands just above its successor."""
        diagram = self.diagram
        found = Outline(len(diagram), diagram.edges).depths.copy()
        for node in np.flatnonzero(self.is_offered)[::-1].tolist():
            lowers = diagram.lowers(node)
            if len(lowers):
                found[node] = found[lowers].min() - 1
        return np.unique(found, return_inverse=True)[1]

    def bands(self, boxes: Boxes) -> Boxes:
        """Return a box around the cards of each depth that has several rows, unless other cards stand among them."""
        found = []
        for depth in range(self.depths.max() + 1):
            is_inside = self.depths == depth
            around = box_around(boxes[is_inside])
            has_rows = boxes[is_inside, TOP].max() > boxes[is_inside, BOTTOM].min()
            if has_rows and not overlap(boxes[~is_inside], around).any():
                found.append(around)
        return np.array(found).reshape(-1, 4)

    def boxes(self, positions: Positions) -> Boxes:
        """Return each card's box. Those in one row are equally high, if there is room for that."""
        _, row_of = np.unique(positions[:, Y].round(1), return_inverse=True)
        row_heights = np.zeros(len(positions))
        np.maximum.at(row_heights, row_of, self.heights)
        evened = self._boxes(positions, row_heights[row_of])
        own = self._boxes(positions, self.heights)
        has_room = not _touch(evened) and self._count_flat_edges(evened) == self._count_flat_edges(own)
        return evened if has_room else own

    def is_sound(self, positions: Positions) -> bool:
        """Tell whether all cards are placed, none touches another, and every edge leads down."""
        if np.isnan(positions).any():
            return False
        boxes = self._boxes(positions, self.heights)
        return self._count_flat_edges(boxes) == 0 and not _touch(boxes)

    def _boxes(self, positions: Positions, heights: Floats) -> Boxes:
        halves = np.column_stack((np.full(len(heights), self.width), heights)) / 2
        return boxes_at(positions, np.hstack((-halves, halves)))

    def _count_flat_edges(self, boxes: Boxes) -> int:
        uppers, lowers = self.diagram.edges.T
        return int(np.count_nonzero(boxes[lowers, TOP] - boxes[uppers, BOTTOM] < LEAST_DESCENT))


def _touch(boxes: Boxes) -> bool:
    grown = boxes + LEAST_GAP * np.array((-1, -1, 1, 1))
    return bool(np.triu(overlap(grown[:, None], boxes), 1).any())


def suits_cards(diagram: Diagram) -> bool:
    """Tell whether a diagram is a part of a lattice that is small enough. An empty bottom does not count as a part."""
    has_all_objects = diagram.complete_from is not None and diagram.complete_from <= 1
    return len(diagram) <= MOST_CARDS and not has_all_objects and not diagram.is_whole
