"""The few shapes that a diagram is made of. The screen, PDF, PNG, SVG and TikZ all draw these."""

from typing import NamedTuple

from goscl_gui.diagram.labels.lines import TEXT_SIZE

EDGE_WIDTH, LIT_EDGE_WIDTH, OUTLINE_WIDTH = 1.15, 1.65, 1.3
DASH, DASH_GAP = 5.0, 3.5
"""In widths of the line."""


class Stroke(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    colour: str
    width: float
    dashed: bool = False


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str | None
    outline: str | None = None
    width: float = 0


class Half(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    upper: bool


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    opacity: float = 1
    corner: float = 0


class Text(NamedTuple):
    """A line that starts at x, with its baseline at y."""

    x: float
    y: float
    width: float
    text: str
    colour: str
    size: float = TEXT_SIZE
    italic: bool = False
    align: float = 0
    """The part of its width that should stay put if another font makes it wider or narrower."""


Shape = Stroke | Disc | Half | Box | Text
