"""A sheet: a scene with its legend and caption, on paper just large enough for all of it."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from goscl_gui.diagram.labels import Measure
from goscl_gui.diagram.scene import Scene
from goscl_gui.render.ink import Ink
from goscl_gui.render.legend import legend, small_text
from goscl_gui.render.shapes import Figure, Shape

_MARGIN, _GAP = 12.0, 18.0


class Sheet:
    """Its top left corner is (0, 0). The caption is printed if the diagram is partial or labels had no room."""

    def __init__(self, scene: Scene, caption: str, ink: Ink, measure: Measure) -> None:
        self.scene, self.ink = scene, ink
        self.caption = caption + (f"; {scene.left_out:,} labels had no room" if scene.left_out else "")
        left, top, right, bottom = scene.bounds.tolist()
        y = _MARGIN + bottom - top
        key = legend(scene.subject, ink, measure, _MARGIN, y + _GAP)
        self.footer, width = key.shapes, max(right - left, key.width)
        y += key.height + _GAP if key.shapes else 0
        if scene.left_out or not scene.diagram.is_whole:
            text = small_text(self.caption, _MARGIN, y + _GAP + 8, ink.note, measure)
            self.footer.append(text)
            y, width = text.y + 3, max(width, text.width)
        self.width, self.height = width + 2 * _MARGIN, y + _MARGIN
        self.points = scene.points + np.array(((self.width - left - right) / 2, _MARGIN - top))

    @cached_property
    def figure(self) -> Figure:
        return Figure(self.scene.subject, self.points, self.scene.radii, self.ink)

    def shapes(self, check: Callable[[], None] = lambda: None) -> Iterator[Shape]:
        figure, diagram, labels = self.figure, self.scene.diagram, self.scene.labels
        edges, nodes = figure.edges(np.arange(len(diagram.edges))), figure.nodes(np.arange(len(diagram)))
        for part in (edges, figure.leaders(labels), figure.labels(labels), nodes, self.footer):
            for shape in part:
                check()
                yield shape
