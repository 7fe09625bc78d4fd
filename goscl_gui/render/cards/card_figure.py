"""A subject's cards and their edges as shapes, at any place and size."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from goscl_gui.analysis.outcomes.outcome import CATEGORIES
from goscl_gui.arrays import Flags
from goscl_gui.diagram.cards.deck import PADDING, Deck
from goscl_gui.diagram.cards.routes import is_elbow
from goscl_gui.diagram.geometry import BOTTOM_RIGHT, TOP_LEFT, Boxes, Positions, boxes_at, overlap
from goscl_gui.diagram.labels.lines import ATTRIBUTE, BOLD, COUNT, FLUSH_RIGHT, LINE_HEIGHT, OBJECT, OUTCOME, shortened
from goscl_gui.diagram.scene import Subject
from goscl_gui.render.cards.badge import badge
from goscl_gui.render.cards.board import Rect, Writing
from goscl_gui.render.cards.parts import BAR_HEIGHT, CORNER, PILL_HEIGHT, Pen
from goscl_gui.render.curves import bent, flowing
from goscl_gui.render.fonts import measuring
from goscl_gui.render.ink import Ink, name_of
from goscl_gui.render.legend import SMALL_TEXT
from goscl_gui.render.shapes import LIT_EDGE_WIDTH, Box, Curve, Shape, placed
from goscl_gui.wording import percent

_SPACE = 4.0
"""Between the parts of a card's foot."""
_STRIPE_WIDTH = 4.0
_STRIPE_INSET = 2.5
_WASH_OF_EXPANDED = 0.1
_WASH_OF_BAND = 0.11
_AROUND_BAND = 7.0
_FADED_EDGE = 0.7
_RING_CORNER = 1.6 * CORNER
"""A bend of this length is about as round as a frame's corner."""


class Printed(NamedTuple):
    """A card at its printed size, around (0, 0)."""

    shapes: list[Shape]
    writings: list[Writing]


_printed: "WeakKeyDictionary[Subject, dict[tuple[Ink, int], Printed]]" = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class CardFigure:
    """A subject's cards with their centres at some points, and `scale` times their printed size."""

    subject: Subject
    points: Positions
    ink: Ink
    scale: float = 1
    lit_edges: Flags | None = None

    @property
    def deck(self) -> Deck:
        return _deck_of(self.subject)

    @cached_property
    def boxes(self) -> Boxes:
        """Of each card."""
        return boxes_at(self.points, self.scale * self.subject.card_boxes)

    def box(self, node: int) -> Rect:
        """Return the box of one card."""
        left, top, right, bottom = self.boxes[node].tolist()
        return Rect(left, top, right - left, bottom - top)

    def printed(self, node: int) -> Printed:
        """Return a card's shapes before they are placed. They are made once."""
        cards = _printed.setdefault(self.subject, {})
        if (self.ink, node) not in cards:
            cards[self.ink, node] = _Card(self.subject, node, self._pen).printed()
        return cards[self.ink, node]

    def bands(self) -> Iterator[Box]:
        """Draw a faint ground under the rows that are all of one depth."""
        fill = self.ink.faded(self.ink.edge, _WASH_OF_BAND)
        for left, top, right, bottom in self.deck.bands(self.boxes).tolist():
            ground = Rect(left, top, right - left, bottom - top).grown(self.scale * _AROUND_BAND)
            yield Box(*ground, fill, corner=self.scale * (CORNER + _AROUND_BAND))

    def nodes(self, nodes: np.ndarray) -> Iterator[Shape]:
        """Draw these cards."""
        for node in nodes.tolist():
            x, y = self.points[node].tolist()
            yield from placed(self.printed(node).shapes, x, y, self.scale)

    def edges(self, edges: np.ndarray) -> Iterator[Curve]:
        """Draw the edges with these numbers, the path's and the highlighted ones on top."""
        is_marked = self._is_on_path if self.lit_edges is None else self._is_on_path | self.lit_edges
        return map(self.edge, edges[np.argsort(is_marked[edges], kind="stable")].tolist())

    def crossing(self, edges: np.ndarray, width: float, height: float) -> np.ndarray:
        """Return those of some edges that may be seen in a frame of this size."""
        ends = self.boxes[self.subject.diagram.edges[edges]]
        spans = np.hstack((ends[..., TOP_LEFT].min(axis=1), ends[..., BOTTOM_RIGHT].max(axis=1)))
        detour = self.scale * self.deck.width
        return edges[overlap(spans, np.array([-detour, 0, width + detour, height]))]

    def edge(self, edge: int) -> Curve:
        """Draw an edge. While its cards are away from their places, it is stretched to follow them."""
        subject = self.subject
        ends = subject.diagram.edges[edge]
        route = np.array(subject.routes[edge])
        at_upper, at_lower = self.points[ends] - self.scale * subject.positions[ends]
        points = self.scale * route + np.linspace(at_upper, at_lower, len(route))
        corners = [(x, y) for x, y in points.tolist()]
        course = bent(corners, _RING_CORNER * self.scale) if is_elbow(subject.routes[edge]) else flowing(corners)
        curve = self._pen.link(course, bool(subject.diagram.covers[edge]), bool(self._is_on_path[edge]))
        if self.lit_edges is not None and self.lit_edges[edge]:
            curve = curve._replace(colour=self.ink.accent, width=max(curve.width, LIT_EDGE_WIDTH))
        elif self.lit_edges is not None:
            curve = curve._replace(colour=self.ink.faded(curve.colour, _FADED_EDGE))
        return curve._replace(width=self.scale * curve.width)

    def ring(self, node: int, colour: str, width: float) -> Curve:
        """Draw a line along a card's frame."""
        box = self.box(node)
        middle = (box.x, box.y + box.height / 2)
        corners = [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]
        return Curve(bent([middle, *corners, middle], _RING_CORNER * self.scale), colour, width)

    @cached_property
    def _pen(self) -> Pen:
        return Pen(self.ink, measuring())

    @cached_property
    def _is_on_path(self) -> Flags:
        uppers, lowers = self.subject.diagram.edges.T
        return self.deck.is_on_path[uppers] & self.deck.is_on_path[lowers]


def _deck_of(subject: Subject) -> Deck:
    assert subject.deck is not None
    return subject.deck


class _Card:
    """One card being drawn: its conditions, then its count and outcome, then its size bar."""

    def __init__(self, subject: Subject, node: int, pen: Pen) -> None:
        self._subject = subject
        self._node = node
        self._pen = pen
        left, top, right, bottom = subject.card_boxes[node].tolist()
        self._box = Rect(left, top, right - left, bottom - top)
        self._inner = self._box.grown(-PADDING)
        self._bar_middle = self._inner.bottom - BAR_HEIGHT / 2
        self._count_middle = self._inner.bottom - BAR_HEIGHT - _SPACE - PILL_HEIGHT / 2
        self._shapes: list[Shape] = []
        self._writings: list[Writing] = []

    def printed(self) -> Printed:
        self._add_frame()
        self._add_name()
        self._add_objects()
        self._add_foot()
        return Printed([*self._shapes, *(writing.text for writing in self._writings)], self._writings)

    def _add_frame(self) -> None:
        deck = _deck_of(self._subject)
        ink = self._pen.ink
        frame = self._pen.frame(self._box, bool(deck.is_on_path[self._node]))
        if deck.is_expanded[self._node]:
            frame = frame._replace(fill=ink.faded(ink.upper_half, _WASH_OF_EXPANDED))
        self._shapes.append(frame)
        if self._subject.colour is not None:
            (colour,) = ink.on_ramp(self._subject.colour.levels[[self._node]])
            stripe = self._inner._replace(x=self._box.x + _STRIPE_INSET, width=_STRIPE_WIDTH)
            self._shapes.append(Box(*stripe, name_of(colour), corner=_STRIPE_WIDTH / 2))

    def _add_name(self) -> None:
        pen = self._pen
        inner = self._inner
        for row, line in enumerate(_deck_of(self._subject).faces[self._node].lines):
            words = f"{line.text} {self._subject.style.noun}" if line.takes_noun else line.text
            # The line was made to fit Helvetica, and this machine's font may be wider.
            text = shortened(words, BOLD if line.is_new else ATTRIBUTE, inner.width + _SPACE, pen.measure).text
            colour = pen.ink.note if line.is_note else pen.ink.object
            middle = inner.y + LINE_HEIGHT * (row + 0.5)
            self._writings.append(Writing(ATTRIBUTE, pen.text(text, inner.x, middle, colour, bold=line.is_new)))

    def _add_objects(self) -> None:
        pen = self._pen
        inner = self._inner
        face = _deck_of(self._subject).faces[self._node]
        for row, names in enumerate(face.objects, len(face.lines)):
            line = shortened(names, OBJECT, inner.width + _SPACE, pen.measure)
            upright = pen.text(line.text, inner.x, inner.y + LINE_HEIGHT * (row + 0.5), pen.ink.note)
            self._writings.append(Writing(OBJECT, upright._replace(italic=True, width=line.width)))

    def _add_foot(self) -> None:
        pen = self._pen
        inner = self._inner
        diagram = self._subject.diagram
        support = int(diagram.supports[self._node])
        share = support / max(len(diagram.context.objects), 1)
        count = pen.text(f"{support:,}", inner.x, self._count_middle, pen.ink.attribute)
        self._writings.append(Writing(COUNT, count))
        room = inner.width - count.width - _SPACE
        bar_width = inner.width
        bar_middle = self._bar_middle
        if self._subject.figures is None:
            self._add_share(share, room)
        else:
            figure = self._subject.figures.take([self._node])
            behind, words = badge(pen, figure, inner.right, self._count_middle, room=room)
            self._shapes += behind
            self._writings.append(Writing(OUTCOME, words))
            if figure.outcome.kind == CATEGORIES and behind:
                # The size bar shares its line with the stacked bar of the categories.
                bar_width = behind[0].x - inner.x - 2 * _SPACE
                bar_middle = behind[0].y + BAR_HEIGHT / 2
        self._shapes += pen.size_bar(inner.x, bar_middle, bar_width, share)

    def _add_share(self, share: float, room: float) -> None:
        pen = self._pen
        text = f"{percent(share)} of all"
        if pen.width(text, SMALL_TEXT) > room - _SPACE:
            text = percent(share)
        middle = self._count_middle
        self._shapes.append(pen.text(text, self._inner.right, middle, pen.ink.note, SMALL_TEXT, align=FLUSH_RIGHT))
