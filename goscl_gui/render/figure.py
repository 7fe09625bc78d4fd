"""A figure: nodes, edges and labels as shapes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from goscl_gui.diagram.graph import Flags, Positions
from goscl_gui.diagram.labels.lines import ATTRIBUTE, LINE_HEIGHT, OBJECT, TEXT_SIZE
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.diagram.scene import Subject
from goscl_gui.kernels.extents import Numbers
from goscl_gui.render.ink import Ink, name_of
from goscl_gui.render.shapes import (
    EDGE_WIDTH,
    LIT_EDGE_WIDTH,
    OUTLINE_WIDTH,
    Box,
    Disc,
    Half,
    Shape,
    Stroke,
    Text,
)

BASELINE = 12.4
"""From the top of a line of text."""


@dataclass(frozen=True, eq=False)
class Figure:
    """A subject's nodes at some points, with text and lines `scale` times their printed size."""

    subject: Subject
    points: Positions
    radii: Numbers
    ink: Ink
    scale: float = 1
    lit: Flags | None = None
    """The nodes that a selection highlights; all others fade."""
    lit_edges: Flags | None = None
    least_weight: float = 0

    @property
    def weight(self) -> float:
        """How thick lines are, relative to print. They thin as nodes shrink."""
        return max(float(self.radii[0] / self.subject.radii[0]), self.least_weight)

    def edges(self, edges: np.ndarray) -> Iterator[Stroke]:
        diagram, ink, weight = self.subject.diagram, self.ink, max(self.weight, 0.7)
        plain = ink.edge if self.lit_edges is None else ink.faded(ink.edge, 0.58)
        lit = np.zeros(len(edges), np.bool_) if self.lit_edges is None else self.lit_edges[edges]
        for chosen, colour, width in ((edges[~lit], plain, EDGE_WIDTH), (edges[lit], ink.accent, LIT_EDGE_WIDTH)):
            ends = self.points[diagram.edges[chosen]].reshape(-1, 4).tolist()
            for (x1, y1, x2, y2), cover in zip(ends, diagram.covers[chosen].tolist(), strict=True):
                yield Stroke(x1, y1, x2, y2, colour, width * weight, not cover)

    def nodes(self, nodes: np.ndarray) -> Iterator[Shape]:
        """A filled upper half introduces a condition in the whole lattice, and a filled lower half an object."""
        contents, shading, ink = self.subject.contents, self.subject.colour, self.ink
        width = OUTLINE_WIDTH * self.weight
        plain = ink.outline, ink.upper_half, ink.lower_half
        faded = tuple(ink.faded(colour, 0.55) for colour in plain)
        fills = None if shading is None else ink.on_ramp(shading.levels[nodes])
        for place, node in enumerate(nodes.tolist()):
            (x, y), radius, is_lit = self.points[node].tolist(), float(self.radii[node]), self._is_lit(node)
            outline, upper, lower = plain if is_lit else faded
            fill = ink.node if fills is None else name_of(fills[place])
            fill = fill if is_lit or fills is None else ink.faded(fill, 0.45)
            halves = [Half(x, y, radius, upper, True)] if contents.has_attribute[node] else []
            halves += [Half(x, y, radius, lower, False)] if contents.has_object[node] else []
            if not halves:
                yield Disc(x, y, radius, fill, outline, width)
                continue
            yield Disc(x, y, radius, fill)
            yield from halves
            if fills is not None:
                # The halves narrow to a rim, which a thin line of paper sets off from the colour.
                yield Disc(x, y, radius - min(2.8 * self.weight, 0.4 * radius), fill, ink.paper, 0.6 * self.weight)
            yield Disc(x, y, radius, None, outline, width)

    def leaders(self, labels: Iterable[Label]) -> Iterator[Shape]:
        for label in labels:
            if label.leader:
                x, y = self.points[label.node].tolist()
                dx = min(max(0, label.x + 2), label.x + label.width - 2)
                dy = min(max(0, label.y), label.y + label.height)
                colour, scale = self._colour(label), self.scale
                yield Stroke(x, y, x + scale * dx, y + scale * dy, colour, 0.6 * scale)
                yield Disc(x + scale * dx, y + scale * dy, 1.3 * scale, colour)

    def labels(self, labels: Iterable[Label]) -> Iterator[Shape]:
        scale, ink = self.scale, self.ink
        for label in labels:
            x, y = self.points[label.node].tolist()
            colour, texts = self._colour(label), []
            for row, line in enumerate(label.lines):
                left = x + scale * (label.x + label.align * (label.width - line.width))
                top, width = y + scale * (label.y + LINE_HEIGHT * row), scale * line.width
                yield Box(left - scale, top + scale, width + 2 * scale, scale * 14.5, ink.paper, 0.85, 3 * scale)
                shade = ink.note if line.is_note and self._is_lit(label.node) else colour
                baseline, size = top + scale * BASELINE, scale * TEXT_SIZE
                texts.append(Text(left, baseline, width, line.text, shade, size, label.kind == OBJECT, label.align))
            yield from texts

    def _is_lit(self, node: int) -> bool:
        return self.lit is None or bool(self.lit[node])

    def _colour(self, label: Label) -> str:
        colour = self.ink.attribute if label.kind == ATTRIBUTE else self.ink.object
        return colour if self._is_lit(label.node) else self.ink.faded(colour, 0.8)
