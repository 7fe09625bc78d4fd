"""A nested diagram as shapes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from goscl_gui.arrays import Flags, Floats
from goscl_gui.diagram.geometry import LEFT, RIGHT, TOP
from goscl_gui.diagram.labels.lines import CENTRED, LINE_HEIGHT, Measure
from goscl_gui.diagram.nested.plan import FAINT_RADIUS, PADDING, Plan
from goscl_gui.render.cards.board import Rect
from goscl_gui.render.cards.parts import CORNER, Pen
from goscl_gui.render.curves import flowing
from goscl_gui.render.figure import Figure
from goscl_gui.render.ink import Ink
from goscl_gui.render.shapes import EDGE_WIDTH, Box, Curve, Disc, Shape, Stroke, Text

KEY_TITLE = "Inside each box"

_OUTER_EDGE_WIDTH = 2.4
_FAINT = 0.36
"""How much of its colour an unrealised node, or an edge of one, keeps."""
_KEY_FRAME = 0.3


def rect_of(box: Floats) -> Rect:
    """Turn left, top, right and bottom into a rectangle."""
    left, top, right, bottom = box.tolist()
    return Rect(left, top, right - left, bottom - top)


@dataclass(frozen=True, eq=False)
class NestedFigure:
    """A plan in a theme's colours."""

    plan: Plan
    ink: Ink
    measure: Measure

    @cached_property
    def inner_edges(self) -> Flags:
        """Flag those edges of the scene's diagram that are drawn as lines in a box."""
        plan = self.plan
        steps = set(map(tuple, plan.inner.edges.tolist()))
        flags = []
        for upper, lower in plan.scene.diagram.edges.tolist():
            upper_box, upper_node = plan.pairs[upper]
            lower_box, lower_node = plan.pairs[lower]
            flags.append(upper_box == lower_box and upper_box in plan.outer_nodes and (upper_node, lower_node) in steps)
        return np.array(flags, np.bool_)

    def shapes(self) -> Iterator[Shape]:
        """Yield all of it, from back to front."""
        scene = self.plan.scene
        figure = Figure(scene.subject, scene.points, scene.radii, self.ink)
        nodes = np.flatnonzero(~np.isnan(scene.points).any(axis=1))
        edges = (edge._replace(dashed=False) for edge in figure.edges(np.flatnonzero(self.inner_edges)))
        labels = chain(figure.leaders(scene.labels), figure.labels(scene.labels))
        return chain(self.backdrop(), edges, self._key_labels(), labels, figure.nodes(nodes))

    def backdrop(self) -> Iterator[Shape]:
        """Yield all but the realised nodes, their labels and the edges between them."""
        plan = self.plan
        ink = self.ink
        pen = Pen(ink, self.measure)
        yield from self.outer_edges()
        faint = ink.faded(ink.edge, _FAINT)
        is_realised = plan.nesting.is_realised
        for place, node in enumerate(plan.outer_nodes):
            yield pen.frame(rect_of(plan.boxes[place]))._replace(outline=ink.edge, line_width=EDGE_WIDTH)
            yield from self.heading(place)
            if np.isnan(plan.points[place]).any():
                continue
            points = plan.points[place].tolist()
            for upper, lower in plan.inner.edges.tolist():
                if not (is_realised[node, upper] and is_realised[node, lower]):
                    x1, y1 = points[upper]
                    x2, y2 = points[lower]
                    yield Stroke(x1, y1, x2, y2, faint, EDGE_WIDTH)
            for inner_node, (x, y) in enumerate(points):
                if not is_realised[node, inner_node]:
                    yield Disc(x, y, FAINT_RADIUS, faint)
        if plan.key is not None and plan.key_box is not None:
            box = rect_of(plan.key_box)
            yield Box(*box, ink.paper, corner=CORNER, outline=ink.faded(ink.edge, _KEY_FRAME), line_width=EDGE_WIDTH)
            yield pen.text(KEY_TITLE, box.centre[0], box.y + PADDING + LINE_HEIGHT / 2, ink.note, align=CENTRED)
            figure = Figure(plan.key.subject, plan.key.points, plan.key.radii, ink)
            yield from figure.edges(np.arange(len(plan.inner.edges)))
            yield from chain(figure.leaders(plan.key.labels), figure.labels(plan.key.labels))
            has_condition = plan.key.subject.contents.has_attribute
            for (x, y), radius, is_named in zip(plan.key.points.tolist(), plan.key.radii, has_condition, strict=True):
                yield Disc(x, y, float(radius), ink.upper_half if is_named else ink.node, ink.outline, EDGE_WIDTH)

    def outer_edges(self) -> Iterator[Curve]:
        """Yield the lines between boxes. Each stands for a line between every two like nodes of its boxes."""
        return (Curve(flowing(route), self.ink.edge, _OUTER_EDGE_WIDTH) for route in self.plan.routes)

    def heading(self, place: int) -> list[Text]:
        """Return the lines at the head of a box."""
        pen = Pen(self.ink, self.measure)
        box = self.plan.boxes[place]
        new, other = self.plan.headings[place]
        x = float(box[LEFT] + box[RIGHT]) / 2
        texts = []
        for row, line in enumerate([*new, *other]):
            is_new = row < len(new)
            middle = float(box[TOP]) + PADDING + LINE_HEIGHT * (row + 0.5)
            colour = self.ink.attribute if is_new else self.ink.note
            texts.append(pen.text(line.text, x, middle, colour, bold=is_new, align=CENTRED))
        return texts

    def _key_labels(self) -> Iterator[Shape]:
        """Yield the conditions in a box that is drawn alone, and so is its own key."""
        key = self.plan.key
        if key is not None and self.plan.key_box is None:
            figure = Figure(key.subject, key.points, key.radii, self.ink)
            yield from chain(figure.leaders(key.labels), figure.labels(key.labels))
