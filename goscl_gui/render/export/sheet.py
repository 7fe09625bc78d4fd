"""A sheet: a picture with its legend and caption, on paper just large enough for all of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any

from goscl_gui.diagram.geometry import WINDOW_WIDTH
from goscl_gui.diagram.labels.lines import BOLD, TEXT_SIZE, Measure
from goscl_gui.diagram.labels.wrapping import wrapped
from goscl_gui.model.concept import Concept
from goscl_gui.render.ink import Ink
from goscl_gui.render.legend import Panel, small_text
from goscl_gui.render.shapes import Box, Curve, Shape, Text, placed

if TYPE_CHECKING:
    from goscl_gui.document.outputs.report import ReportText

Record = dict[str, Any]

_MARGIN = 12.0
_GAP_ABOVE_FOOTER = 18.0
_CAPTION_ASCENT = 9
_CAPTION_DESCENT = 3
_GAP_BELOW_LEGEND = 11
_TITLE_SIZE = 19.0
_TITLE_LINE_HEIGHT = 24.0
_GAP_BELOW_TITLE = 12.0
_LEAST_TITLE_WIDTH = 420.0
_MOST_TITLE_LINES = 10


class Sheet(ABC):
    """What every export is written from. Its top left corner is (0, 0).

    Formats that are pictures draw its `shapes`. Those that are data write its records, whose keys are those that
    docs/diagrams.md gives for JSON.
    """

    node_count: int
    edge_count: int
    concepts: Sequence[Concept]
    """The concept of each node."""
    report: "ReportText | None" = None
    """What a page of HTML says beside the picture."""
    advice: str | None = None
    """What the user should change to make the picture readable."""
    has_text = True
    has_maths = False
    """Whether LaTeX is to set what stands between dollar signs as a formula."""
    backs_text = False
    """Whether text needs a backing of paper, since edges may run behind it."""

    def __init__(self, bounds: Sequence[float], footer: Panel, caption: str, ink: Ink, title: str = "") -> None:
        """Make room for a picture whose left, top, right and bottom are `bounds`, a footer and a title."""
        self.title = title
        self.ink = ink
        self.caption = caption
        left, top, right, bottom = bounds
        # Footer and margins grow with a diagram that is wider than a window, to stay readable when it is seen whole.
        scale = max(1, (right - left) / WINDOW_WIDTH)
        margin = scale * _MARGIN
        heading = _heading(title, (right - left) / scale, ink)
        self.title_height = scale * heading.height
        footer_top = margin + self.title_height + bottom - top
        if footer.shapes:
            footer_top += scale * _GAP_ABOVE_FOOTER
        self.heading = placed(heading.shapes, margin, margin, scale)
        self.footer = [*placed(footer.shapes, margin, footer_top, scale), *self.heading]
        """All that stands around the picture, the title included."""
        self.width = max(right - left, scale * footer.width, scale * heading.width) + 2 * margin
        self.height = footer_top + scale * footer.height + margin
        self.origin = ((self.width - left - right) / 2, margin + self.title_height - top)
        """Where the picture's (0, 0) lies on the sheet."""

    @property
    def paper(self) -> Box:
        """The background, which `shapes` leaves out."""
        return Box(0, 0, self.width, self.height, self.ink.paper)

    @abstractmethod
    def shapes(self) -> Iterator[Shape]:
        """Yield all that is drawn on the paper, from back to front."""

    @abstractmethod
    def marks(self) -> Iterator[Shape]:
        """Yield those of the `shapes` that are neither an edge nor the disc of a node."""

    @abstractmethod
    def node_records(self, with_intents: bool = True) -> Iterator[Record]:
        """Yield a record for each node."""

    @abstractmethod
    def edge_records(self) -> Iterator[Record]:
        """Yield a record for each edge."""

    def legend_record(self) -> Record:
        """Say what the nodes' colour and size show."""
        return {}

    def further_records(self) -> Record:
        """Give the keys that only this kind of picture has in JSON."""
        return {}

    def edge_curves(self) -> Iterator[Curve | None]:
        """Yield each edge's curve, or None if it runs straight between centres."""
        return repeat(None, self.edge_count)

    def halves(self, node: int) -> tuple[str, str]:
        """Return the colours of the upper and the lower half of a node's disc."""
        return self.ink.node, self.ink.node


def _heading(title: str, width: float, ink: Ink) -> Panel:
    """Set a title in bold lines of about a picture's width."""
    if not title:
        return Panel([], 0, 0)
    from goscl_gui.render.fonts import measuring

    zoom = _TITLE_SIZE / TEXT_SIZE
    lines = wrapped(title, BOLD, max(width, _LEAST_TITLE_WIDTH) / zoom, measuring(), _MOST_TITLE_LINES)
    texts = [
        Text(
            0, _TITLE_SIZE + row * _TITLE_LINE_HEIGHT, zoom * line.width, line.text, ink.object, _TITLE_SIZE, bold=True
        )
        for row, line in enumerate(lines)
    ]
    return Panel([*texts], max(text.width for text in texts), len(lines) * _TITLE_LINE_HEIGHT + _GAP_BELOW_TITLE)


def within_margins(width: float) -> float:
    """Return the width that a sheet of some width has for its picture."""
    return max(width - 2 * _MARGIN * max(1, width / WINDOW_WIDTH), width / 2)


def captioned(keys: Panel, caption: str, ink: Ink, measure: Measure) -> Panel:
    """Return a legend with a caption below it."""
    top = keys.height + _GAP_BELOW_LEGEND if keys.shapes else 0
    line = small_text(caption, 0, top + _CAPTION_ASCENT, ink.note, measure)
    return Panel([*keys.shapes, line], max(keys.width, line.width), line.y + _CAPTION_DESCENT)
