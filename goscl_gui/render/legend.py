"""The legend of the nodes' colour and size."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from goscl_gui.diagram.labels.lines import COUNT, TEXT_SIZE, Measure, shortened
from goscl_gui.diagram.scene import GREATEST_RADIUS, Subject, radius_at
from goscl_gui.diagram.shades import Shading
from goscl_gui.render.ink import Ink, name_of
from goscl_gui.render.shapes import OUTLINE_WIDTH, Box, Disc, Text

SMALL_TEXT = 11.5
_BAR, _STEPS, _GAP, _WIDEST_TITLE = 160.0, 40, 28.0, 260.0
_LENGTHS = ("width", "height", "radius", "size")

Mark = Box | Disc | Text


class Legend(NamedTuple):
    shapes: list[Mark]
    width: float
    height: float


def small_text(text: str, x: float, y: float, colour: str, measure: Measure, align: float = 0) -> Text:
    width = measure(text, COUNT) * SMALL_TEXT / TEXT_SIZE
    return Text(x - align * width, y, width, text, colour, SMALL_TEXT, False, align)


def legend(subject: Subject, ink: Ink, measure: Measure) -> Legend:
    """Lay out the keys side by side, from the top left corner (0, 0)."""
    shapes: list[Mark] = []
    left, height = 0.0, 0.0
    for shading, draw in ((subject.colour, _bar), (subject.size, _discs)):
        if shading is not None:
            name = shortened(shading.title, COUNT, _WIDEST_TITLE, measure).text
            title, key = small_text(name, left, 11, ink.object, measure), draw(shading, ink, measure, left, 18)
            shapes += [title, *key.shapes]
            left, height = left + max(title.width, key.width) + _GAP, max(height, 18 + key.height)
    return Legend(shapes, max(left - _GAP, 0), height)


def placed(shapes: Sequence[Mark], x: float, y: float, scale: float = 1) -> list[Mark]:
    """Enlarge shapes, and put their origin at (x, y)."""
    moved: list[Mark] = []
    for shape in shapes:
        lengths = {name: scale * getattr(shape, name) for name in _LENGTHS if name in shape._fields}
        moved.append(shape._replace(x=x + scale * shape.x, y=y + scale * shape.y, **lengths))
    return moved


def _bar(shading: Shading, ink: Ink, measure: Measure, x: float, y: float) -> Legend:
    width = max(_BAR, sum(measure(shading.tick(level), COUNT) for level in (0, 1)))
    levels = np.linspace(0, 1, _STEPS) if shading.high > shading.low else np.full(1, 0.5)
    step = width / len(levels)
    # Each step runs on under the next, so that no seam shows.
    shapes: list[Mark] = [
        Box(x + k * step, y, min(2 * step, width - k * step), 10, name_of(colour))
        for k, colour in enumerate(ink.on_ramp(levels))
    ]
    ticks = (0, 1) if len(levels) > 1 else (0.5,)
    shapes += [small_text(shading.tick(at), x + at * width, y + 23, ink.note, measure, at) for at in ticks]
    return Legend(shapes, width, 26)


def _discs(shading: Shading, ink: Ink, measure: Measure, x: float, y: float) -> Legend:
    shapes: list[Mark] = []
    distinct = len({shading.tick(level) for level in (0, 0.5, 1)})
    levels = np.array([0.5]) if shading.high == shading.low else np.linspace(0, 1, max(distinct, 2))
    left, middle = x + 1, y + GREATEST_RADIUS
    for level, radius in zip(levels.tolist(), radius_at(levels).tolist(), strict=True):
        text = small_text(shading.tick(level), left + 2 * radius + 4, middle + 4, ink.note, measure)
        shapes += [Disc(left + radius, middle, radius, ink.node, ink.outline, OUTLINE_WIDTH), text]
        left = text.x + text.width + 12
    return Legend(shapes, left - x - 12, 2 * GREATEST_RADIUS + 1)
