"""The few shapes that a diagram is made of. The screen, PDF, PNG, SVG and TikZ all draw these."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from goscl_gui.diagram.labels.lines import FLUSH_LEFT, TEXT_SIZE
from goscl_gui.render.curves import Course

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


class Curve(NamedTuple):
    """A bent or curved line."""

    course: Course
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
    """A filled rectangle, perhaps outlined, with its top left corner at (x, y)."""

    x: float
    y: float
    width: float
    height: float
    fill: str
    opacity: float = 1
    corner: float = 0
    """The radius to which its corners are rounded."""
    outline: str | None = None
    line_width: float = 0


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
    bold: bool = False


Shape = Stroke | Curve | Disc | Half | Box | Text

_XS = ("x", "x1", "x2")
_YS = ("y", "y1", "y2")
_LENGTHS = ("width", "height", "radius", "size", "corner", "line_width")

AnyShape = TypeVar("AnyShape", bound=Shape)


def moved(shape: AnyShape, x: float, y: float, scale: float = 1) -> AnyShape:
    """Enlarge a shape, and put its origin at (x, y)."""
    fields = shape._asdict()
    for names, shift in ((_XS, x), (_YS, y), (_LENGTHS, 0)):
        for name in fields.keys() & names:
            fields[name] = shift + scale * fields[name]
    if "course" in fields:
        fields["course"] = tuple((x + scale * own_x, y + scale * own_y) for own_x, own_y in fields["course"])
    return type(shape)(**fields)


def placed(shapes: Iterable[AnyShape], x: float, y: float, scale: float = 1) -> list[AnyShape]:
    """Enlarge shapes, and put their origin at (x, y)."""
    return [moved(shape, x, y, scale) for shape in shapes]
