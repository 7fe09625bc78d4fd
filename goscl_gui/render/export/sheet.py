"""A sheet: a scene with its legend and caption, on paper just large enough for all of it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.geometry import WINDOW_WIDTH
from goscl_gui.diagram.labels.lines import Measure
from goscl_gui.diagram.scene import MOST_FITTED, Scene
from goscl_gui.render.figure import Figure
from goscl_gui.render.ink import Ink
from goscl_gui.render.legend import Panel, legend, placed, small_text
from goscl_gui.render.shapes import Box, Shape

_MARGIN = 12.0
_GAP_ABOVE_FOOTER = 18.0
_CAPTION_ASCENT = 9
_CAPTION_DESCENT = 3
_GAP_BELOW_LEGEND = 11


class Sheet:
    """What every export is written from. Its top left corner is (0, 0).

    Formats that are pictures draw its `shapes`. Those that are data describe the scene's nodes at its `points`.
    """

    def __init__(self, scene: Scene, caption: str, ink: Ink, measure: Measure) -> None:
        self.scene = scene
        self.ink = ink
        self.caption = f"{caption}; {scene.left_out:,} labels had no room" if scene.left_out else caption

        footer = self._footer(measure)
        left, top, right, bottom = scene.bounds.tolist()
        # Footer and margins grow with a diagram that is wider than a window, to stay readable when it is seen whole.
        scale = max(1, (right - left) / WINDOW_WIDTH)
        margin = scale * _MARGIN
        footer_top = margin + bottom - top
        if footer.shapes:
            footer_top += scale * _GAP_ABOVE_FOOTER
        self.footer = placed(footer.shapes, margin, footer_top, scale)
        self.width = max(right - left, scale * footer.width) + 2 * margin
        self.height = footer_top + scale * footer.height + margin
        self.points = scene.points + np.array(((self.width - left - right) / 2, margin - top))

    @property
    def paper(self) -> Box:
        """The background, which `shapes` leaves out."""
        return Box(0, 0, self.width, self.height, self.ink.paper)

    @cached_property
    def figure(self) -> Figure:
        """The scene's nodes, edges and labels at their places on the sheet."""
        # Lines keep their printed width among nodes that have closed up, unless those are mere dots.
        least_weight = 1 if len(self.scene.diagram) <= MOST_FITTED else 0
        return Figure(self.scene.subject, self.points, self.scene.radii, self.ink, least_weight=least_weight)

    def shapes(self) -> Iterator[Shape]:
        """Yield all that is drawn on the paper, from back to front."""
        figure = self.figure
        diagram = self.scene.diagram
        for shape in chain(
            figure.edges(np.arange(len(diagram.edges))),
            figure.leaders(self.scene.labels),
            figure.labels(self.scene.labels),
            figure.nodes(np.arange(len(diagram))),
            self.footer,
        ):
            checkpoint()
            yield shape

    def _footer(self, measure: Measure) -> Panel:
        """Return the legend, with the caption below it if the diagram is partial or labels had no room."""
        keys = legend(self.scene.subject, self.ink, measure)
        if self.scene.diagram.is_whole and not self.scene.left_out:
            return keys
        top = keys.height + _GAP_BELOW_LEGEND if keys.shapes else 0
        caption = small_text(self.caption, 0, top + _CAPTION_ASCENT, self.ink.note, measure)
        return Panel([*keys.shapes, caption], max(keys.width, caption.width), caption.y + _CAPTION_DESCENT)
