"""The few shapes that a diagram is made of. The screen, PDF, PNG, SVG and TikZ all draw these."""

from typing import NamedTuple

from goscl_gui.diagram.labels.lines import FLUSH_LEFT, TEXT_SIZE

EDGE_WIDTH = 1.15
LIT_EDGE_WIDTH = 1.65
OUTLINE_WIDTH = 1.3
DASH = 5.0
DASH_GAP = 3.5
"""The lengths of a dash and of the gap after it, in widths of the line."""


class Stroke(NamedTuple):
    """A straight line."""

    x1: float
    y1: float
    x2: float
    y2: float
    colour: str
    width: float
    dashed: bool = False


class Disc(NamedTuple):
    """A circle around (x, y): filled, outlined or both."""

    x: float
    y: float
    radius: float
    fill: str | None
    outline: str | None = None
    width: float = 0
    """Of the outline."""


class Half(NamedTuple):
    """The upper or the lower half of a disc around (x, y)."""

    x: float
    y: float
    radius: float
    fill: str
    upper: bool


class Box(NamedTuple):
    """A filled rectangle, with its top left corner at (x, y)."""

    x: float
    y: float
    width: float
    height: float
    fill: str
    opacity: float = 1
    corner: float = 0
    """The radius to which its corners are rounded."""


class Text(NamedTuple):
    """A line of text that starts at x, with its baseline at y."""

    x: float
    y: float
    width: float
    text: str
    colour: str
    size: float = TEXT_SIZE
    italic: bool = False
    align: float = FLUSH_LEFT
    """Which point of it should stay put if another font makes it wider or narrower."""


Shape = Stroke | Disc | Half | Box | Text
