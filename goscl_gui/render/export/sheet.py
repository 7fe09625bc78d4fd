"""A sheet: a scene with its legend and caption, on paper just large enough for all of it."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from goscl_gui.diagram.labels.lines import Measure
from goscl_gui.diagram.scene import MOST_FITTED, Scene
from goscl_gui.render.figure import Figure
from goscl_gui.render.ink import Ink
from goscl_gui.render.legend import legend, placed, small_text
from goscl_gui.render.shapes import Shape

_MARGIN, _GAP = 12.0, 18.0
_SEEN_WHOLE = 1400.0


class Sheet:
    """Its top left corner is (0, 0). The caption is printed if the diagram is partial or labels had no room."""

    def __init__(self, scene: Scene, caption: str, ink: Ink, measure: Measure) -> None:
        self.scene, self.ink = scene, ink
        self.caption = caption + (f"; {scene.left_out:,} labels had no room" if scene.left_out else "")
        left, top, right, bottom = scene.bounds.tolist()
        marks, width, height = legend(scene.subject, ink, measure)
        if scene.left_out or not scene.diagram.is_whole:
            text = small_text(self.caption, 0, height + (20 if marks else 9), ink.note, measure)
            marks, width, height = [*marks, text], max(width, text.width), text.y + 3
        # Legend and caption stay readable when a vast diagram is seen whole.
        scale = max(1, (right - left) / _SEEN_WHOLE)
        margin, width = scale * _MARGIN, max(right - left, scale * width)
        foot = margin + bottom - top + scale * _GAP * bool(marks)
        self.footer = placed(marks, margin, foot, scale)
        self.width, self.height = width + 2 * margin, foot + scale * height + margin
        self.points = scene.points + np.array(((self.width - left - right) / 2, margin - top))

    @cached_property
    def figure(self) -> Figure:
        # Lines keep their printed width among nodes that have closed up, unless those are mere dots.
        weight = 1 if len(self.scene.diagram) <= MOST_FITTED else 0
        return Figure(self.scene.subject, self.points, self.scene.radii, self.ink, least_weight=weight)

    def shapes(self, check: Callable[[], None] = lambda: None) -> Iterator[Shape]:
        figure, diagram, labels = self.figure, self.scene.diagram, self.scene.labels
        edges, nodes = figure.edges(np.arange(len(diagram.edges))), figure.nodes(np.arange(len(diagram)))
        for part in (edges, figure.leaders(labels), figure.labels(labels), nodes, self.footer):
            for shape in part:
                check()
                yield shape
