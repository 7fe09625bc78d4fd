"""The parts that cards, pills and rows are made of."""

from dataclasses import dataclass

from goscl_gui.diagram.labels.lines import BOLD, CENTRED, COUNT, FLUSH_LEFT, TEXT_SIZE, Measure
from goscl_gui.render.cards.board import Rect
from goscl_gui.render.curves import Course
from goscl_gui.render.ink import Ink
from goscl_gui.render.outcome_colours import text_on
from goscl_gui.render.shapes import EDGE_WIDTH, Box, Curve, Text

CORNER = 7.0
BAR_HEIGHT = 4.0
PILL_HEIGHT = 18.0

_BASELINE_BELOW_MIDDLE = 0.35
"""As a share of the text's size."""
_PILL_PADDING = 6.0
_LEAST_PILL_WIDTH = 38.0
_PATH_WIDTH = 2.0
_THIN_LINE = 1.0

# How much of its colour a thing keeps.
_TRACK = 0.22
_FRAME = 0.6


@dataclass(frozen=True)
class Pen:
    """Draws the parts in one theme's colours. Text is placed by the height of its middle."""

    ink: Ink
    measure: Measure

    def width(self, text: str, size: float = TEXT_SIZE, bold: bool = False) -> float:
        """Measure a line."""
        return self.measure(text, BOLD if bold else COUNT) * size / TEXT_SIZE

    def text(
        self,
        text: str,
        x: float,
        middle: float,
        colour: str | None = None,
        size: float = TEXT_SIZE,
        bold: bool = False,
        align: float = FLUSH_LEFT,
    ) -> Text:
        """Write a line. `align` is the share of its width that lies left of x."""
        width = self.width(text, size, bold)
        baseline = middle + _BASELINE_BELOW_MIDDLE * size
        return Text(x - align * width, baseline, width, text, colour or self.ink.object, size, align=align, bold=bold)

    def frame(self, box: Rect, on_path: bool = False, corner: float = CORNER) -> Box:
        """Draw the body of a card."""
        if on_path:
            return Box(*box, self.ink.node, corner=corner, outline=self.ink.upper_half, line_width=_PATH_WIDTH)
        outline = self.ink.faded(self.ink.edge, _FRAME)
        return Box(*box, self.ink.node, corner=corner, outline=outline, line_width=_THIN_LINE)

    def size_bar(self, x: float, middle: float, width: float, share: float) -> list[Box]:
        """Draw a track, filled to a share of its width. Any share above 0 shows."""
        corner = BAR_HEIGHT / 2
        track = Box(x, middle - corner, width, BAR_HEIGHT, self.ink.faded(self.ink.edge, _TRACK), corner=corner)
        if share <= 0:
            return [track]
        return [track, track._replace(width=max(share * width, BAR_HEIGHT), fill=self.ink.note)]

    def pill_width(self, text: str, size: float = TEXT_SIZE) -> float:
        """Measure the pill for a figure."""
        return max(self.width(text, size, bold=True) + 2 * _PILL_PADDING, _LEAST_PILL_WIDTH * size / TEXT_SIZE)

    def pill(
        self, text: str, right: float, middle: float, colour: str, is_solid: bool = True, size: float = TEXT_SIZE
    ) -> tuple[Box, Text]:
        """Draw an outcome's figure on its colour, or within an outline of it."""
        width = self.pill_width(text, size)
        height = PILL_HEIGHT * size / TEXT_SIZE
        body = Box(right - width, middle - height / 2, width, height, colour, corner=height / 2)
        centre = right - width / 2
        if is_solid:
            return body, self.text(text, centre, middle, text_on(colour), size, bold=True, align=CENTRED)
        ring = body._replace(fill=self.ink.node, outline=colour, line_width=EDGE_WIDTH)
        return ring, self.text(text, centre, middle, self.ink.note, size, align=CENTRED)

    def link(self, course: Course, is_cover: bool = True, on_path: bool = False) -> Curve:
        """Draw an edge, dashed if it skips concepts."""
        if on_path:
            return Curve(course, self.ink.upper_half, _PATH_WIDTH, dashed=not is_cover)
        return Curve(course, self.ink.edge, EDGE_WIDTH, dashed=not is_cover)
