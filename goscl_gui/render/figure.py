"""A figure: nodes, edges and labels as shapes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from goscl_gui.arrays import Flags, Floats
from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.labels.lines import ATTRIBUTE, CENTRED, LINE_HEIGHT, OBJECT, TEXT_SIZE
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.diagram.scene import Subject
from goscl_gui.render.ink import Ink, name_of
from goscl_gui.render.node_colours import node_colours, only_outlined, shows_outcome
from goscl_gui.render.outcome_colours import text_on
from goscl_gui.render.shapes import EDGE_WIDTH, LIT_EDGE_WIDTH, OUTLINE_WIDTH, Box, Disc, Half, Shape, Stroke, Text
from goscl_gui.render.stacked_bar import STACK_WIDTH, stacked_bar

_LEAST_EDGE_WEIGHT = 0.7

# How much of its colour a thing keeps while a selection highlights others.
_FADED_EDGE = 0.58
_FADED_NODE = 0.55
_FADED_FILL = 0.45
_FADED_LABEL = 0.8

# The halves of a coloured node narrow to a rim, which a thin line of paper sets off from the colour.
_RIM_WIDTH = 2.8
_RIM_SHARE_OF_RADIUS = 0.4
_RIM_LINE_WIDTH = 0.6
_HOLE_SHARE_OF_RADIUS = 0.42
"""Of a node whose colour is only a ring."""

# The size of a node's number as a share of its radius, and then that of its digits and its baseline.
_NUMBER_SIZE = 0.98
_DIGIT_WIDTH = 0.556
_NUMBER_BASELINE = 0.35
_DIGITS_AT_FULL_SIZE = 2

_LEADER_WIDTH = 0.6
_LEADER_DOT_RADIUS = 1.3
_LEADER_INSET = 2
"""How far from a label's left or right end its leader stops."""

_BASELINE = 12.4
"""From the top of a line of text."""
# Each line has a backing of paper, through which edges show faintly.
_BACKING_HEIGHT = 14.5
_BACKING_OPACITY = 0.85
_BACKING_CORNER = 3
# Above a stacked bar, a figure's text is raised, so that both fit into one line.
_RAISED_BASELINE = 10.2
_STACK_TOP = 13.4
_STACK_HEIGHT = 3.2


@dataclass(frozen=True, eq=False)
class Figure:
    """A subject's nodes at some points, with text and lines `scale` times their printed size."""

    subject: Subject
    points: Positions
    radii: Floats
    ink: Ink
    scale: float = 1
    lit: Flags | None = None
    """The nodes that a selection highlights; all others fade."""
    lit_edges: Flags | None = None
    least_weight: float = 0

    @cached_property
    def weight(self) -> float:
        """How thick lines are, relative to print. They thin as nodes shrink, which all do by the same factor."""
        return max(float(self.radii[0] / self.subject.radii[0]), self.least_weight)

    def is_lit(self, node: int) -> bool:
        """Tell whether a node has its full colours."""
        return self.lit is None or bool(self.lit[node])

    def edges(self, edges: np.ndarray) -> Iterator[Stroke]:
        """Draw the edges with these numbers, the highlighted ones on top."""
        ink = self.ink
        if self.lit_edges is None:
            yield from self._strokes(edges, ink.edge, EDGE_WIDTH)
        else:
            is_lit = self.lit_edges[edges]
            yield from self._strokes(edges[~is_lit], ink.faded(ink.edge, _FADED_EDGE), EDGE_WIDTH)
            yield from self._strokes(edges[is_lit], ink.accent, LIT_EDGE_WIDTH)

    def nodes(self, nodes: np.ndarray) -> Iterator[Shape]:
        """Draw these nodes. A filled upper half introduces a condition, and a filled lower half an object."""
        colours = node_colours(self.subject, self.ink, nodes)
        is_ring = only_outlined(self.subject, nodes)
        for place, node in enumerate(nodes.tolist()):
            shade = None if colours is None else name_of(colours[place])
            yield from self._node(node, shade)
            if self.subject.numbers is not None:
                yield self._number(node, str(self.subject.numbers[node]), shade)
            elif is_ring[place]:
                yield self._hole(node)

    def marks_on_nodes(self, nodes: np.ndarray) -> Iterator[Shape]:
        """Draw only what lies on the discs of these nodes: their numbers, or else the holes of rings."""
        if self.subject.numbers is not None:
            return (shape for shape in self.nodes(nodes) if isinstance(shape, Text))
        return map(self._hole, nodes[only_outlined(self.subject, nodes)].tolist())

    def _hole(self, node: int) -> Disc:
        x, y = self.points[node].tolist()
        return Disc(x, y, _HOLE_SHARE_OF_RADIUS * float(self.radii[node]), self.ink.node)

    def leaders(self, labels: Iterable[Label]) -> Iterator[Shape]:
        """Draw a line from its node to the nearest point of each label that needs one."""
        scale = self.scale
        for label in labels:
            if not label.leader:
                continue
            x, y = self.points[label.node].tolist()
            tip_x = x + scale * min(max(0, label.x + _LEADER_INSET), label.x + label.width - _LEADER_INSET)
            tip_y = y + scale * min(max(0, label.y), label.y + label.height)
            colour = self._label_colour(label)
            yield Stroke(x, y, tip_x, tip_y, colour, _LEADER_WIDTH * scale)
            yield Disc(tip_x, tip_y, _LEADER_DOT_RADIUS * scale, colour)

    def labels(self, labels: Iterable[Label]) -> Iterator[Shape]:
        """Draw labels: of each, first the backing of all its lines, and then their text."""
        scale = self.scale
        for label in labels:
            x, y = self.points[label.node].tolist()
            name_colour = self._label_colour(label)
            note_colour = self.ink.note if self.is_lit(label.node) else name_colour
            italic = label.kind == OBJECT
            texts = []
            bar: list[Box] = []
            for row, line in enumerate(label.lines):
                left = x + scale * (label.x + label.indent(line))
                top = y + scale * (label.y + LINE_HEIGHT * row)
                width = scale * line.width
                yield self._backing(left, top, width)
                baseline = top + scale * _BASELINE
                if line.is_figure and (bar := self._stacked_bar(label, left, top, width)):
                    baseline = top + scale * _RAISED_BASELINE
                colour = note_colour if line.is_note else name_colour
                text = Text(left, baseline, width, line.text, colour, scale * TEXT_SIZE, italic, label.align)
                texts.append(text._replace(italic=False, bold=True) if line.is_figure else text)
            yield from bar
            yield from texts

    def _stacked_bar(self, label: Label, left: float, top: float, room: float) -> list[Box]:
        """Return the bar of a node's categories, if the outcome has any, in the line of its figure."""
        figures = self.subject.figures
        if figures is None or not figures.outcome.categories:
            return []
        scale = self.scale
        width = min(room, scale * STACK_WIDTH)
        left += label.align * (room - width)
        shares = figures.shares[label.node]
        return stacked_bar(self.ink, shares, left, top + scale * _STACK_TOP, width, scale * _STACK_HEIGHT)

    def _strokes(self, edges: np.ndarray, colour: str, printed_width: float) -> Iterator[Stroke]:
        diagram = self.subject.diagram
        width = printed_width * max(self.weight, _LEAST_EDGE_WEIGHT)
        ends = self.points[diagram.edges[edges]].reshape(-1, 4).tolist()
        for (x1, y1, x2, y2), skips_concepts in zip(ends, (~diagram.covers[edges]).tolist(), strict=True):
            yield Stroke(x1, y1, x2, y2, colour, width, skips_concepts)

    def _node(self, node: int, shade: str | None) -> Iterator[Shape]:
        ink = self.ink
        outline = ink.outline
        upper_half = ink.upper_half
        lower_half = ink.lower_half
        fill = shade or ink.node
        if not self.is_lit(node):
            outline = ink.faded(outline, _FADED_NODE)
            upper_half = ink.faded(upper_half, _FADED_NODE)
            lower_half = ink.faded(lower_half, _FADED_NODE)
            if shade and not shows_outcome(self.subject):
                fill = ink.faded(shade, _FADED_FILL)

        x, y = self.points[node].tolist()
        radius = float(self.radii[node])
        outline_width = OUTLINE_WIDTH * self.weight
        has_attribute = self.subject.contents.has_attribute[node]
        has_object = self.subject.contents.has_object[node]
        # Halves would tint the outcome's colour.
        if shows_outcome(self.subject) or not (has_attribute or has_object):
            yield Disc(x, y, radius, fill, outline, outline_width)
            return
        yield Disc(x, y, radius, fill)
        if has_attribute:
            yield Half(x, y, radius, upper_half, upper=True)
        if has_object:
            yield Half(x, y, radius, lower_half, upper=False)
        if shade or self.subject.numbers is not None:
            rim = min(_RIM_WIDTH * self.weight, _RIM_SHARE_OF_RADIUS * radius)
            yield Disc(x, y, radius - rim, fill, ink.paper, _RIM_LINE_WIDTH * self.weight)
        yield Disc(x, y, radius, None, outline, outline_width)

    def _number(self, node: int, digits: str, shade: str | None) -> Text:
        x, y = self.points[node].tolist()
        size = _NUMBER_SIZE * float(self.radii[node]) * min(1, _DIGITS_AT_FULL_SIZE / len(digits))
        width = _DIGIT_WIDTH * size * len(digits)
        colour = self.ink.object if shade is None else text_on(shade)
        return Text(x - width / 2, y + _NUMBER_BASELINE * size, width, digits, colour, size, align=CENTRED)

    def _backing(self, left: float, top: float, width: float) -> Box:
        """Return the box behind a line of text, which is one printed pixel wider on each side."""
        pixel = self.scale
        height = _BACKING_HEIGHT * pixel
        corner = _BACKING_CORNER * pixel
        return Box(left - pixel, top + pixel, width + 2 * pixel, height, self.ink.paper, _BACKING_OPACITY, corner)

    def _label_colour(self, label: Label) -> str:
        colour = self.ink.attribute if label.kind == ATTRIBUTE else self.ink.object
        return colour if self.is_lit(label.node) else self.ink.faded(colour, _FADED_LABEL)
