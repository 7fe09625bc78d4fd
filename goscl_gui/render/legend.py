"""The legend of the nodes' colour and size."""

from typing import NamedTuple

import numpy as np

from goscl_gui.diagram.labels.lines import COUNT, FLUSH_LEFT, TEXT_SIZE, Measure, shortened
from goscl_gui.diagram.scene import GREATEST_RADIUS, Subject, radius_at
from goscl_gui.diagram.shades import HIGHEST, LOWEST, MIDDLE, Shading
from goscl_gui.render.ink import Ink, name_of
from goscl_gui.render.shapes import OUTLINE_WIDTH, Box, Disc, Text

SMALL_TEXT = 11.5

_GAP_BETWEEN_KEYS = 28.0
_WIDEST_TITLE = 260.0
_TITLE_BASELINE = 11
_TITLE_HEIGHT = 18

_BAR_WIDTH = 160.0
_BAR_HEIGHT = 10
_BAR_STEPS = 40
_TICK_BASELINE = 23
_BAR_KEY_HEIGHT = 26

_ROOM_FOR_OUTLINE = 1
_GAP_AFTER_DISC = 4
_GAP_BEFORE_DISC = 12
_BASELINE_BELOW_CENTRE = 4

Mark = Box | Disc | Text
"""The shapes that a legend is made of."""


class Panel(NamedTuple):
    """Some shapes, and the room that they take."""

    shapes: list[Mark]
    width: float
    height: float


def small_text(text: str, x: float, y: float, colour: str, measure: Measure, align: float = FLUSH_LEFT) -> Text:
    """Return a line in the size of legends and captions. `align` is the share of its width that lies left of x."""
    width = measure(text, COUNT) * SMALL_TEXT / TEXT_SIZE
    return Text(x - align * width, y, width, text, colour, SMALL_TEXT, align=align)


def legend(subject: Subject, ink: Ink, measure: Measure) -> Panel:
    """Set out the keys to colour and size side by side, from the top left corner (0, 0)."""
    shapes: list[Mark] = []
    left = 0.0
    height = 0.0
    for role, shading in subject.shadings.items():
        name = shortened(shading.title, COUNT, _WIDEST_TITLE, measure).text
        title = small_text(name, left, _TITLE_BASELINE, ink.object, measure)
        draw_key = _colour_bar if role == "colour" else _sample_discs
        key = draw_key(shading, ink, measure, left, _TITLE_HEIGHT)
        shapes += [title, *key.shapes]
        left = left + max(title.width, key.width) + _GAP_BETWEEN_KEYS
        height = max(height, _TITLE_HEIGHT + key.height)
    return Panel(shapes, max(left - _GAP_BETWEEN_KEYS, 0), height)


def _colour_bar(shading: Shading, ink: Ink, measure: Measure, x: float, y: float) -> Panel:
    width = max(_BAR_WIDTH, measure(shading.tick(LOWEST), COUNT) + measure(shading.tick(HIGHEST), COUNT))
    if shading.varies:
        levels = np.linspace(LOWEST, HIGHEST, _BAR_STEPS)
        ticks = [LOWEST, HIGHEST]
    else:
        levels = np.array([MIDDLE])
        ticks = [MIDDLE]

    shapes: list[Mark] = []
    step = width / len(levels)
    for number, colour in enumerate(ink.on_ramp(levels)):
        start = number * step
        # Each step runs on under the next, so that no seam shows.
        shapes.append(Box(x + start, y, min(2 * step, width - start), _BAR_HEIGHT, name_of(colour)))
    for level in ticks:
        tick = shading.tick(level)
        shapes.append(small_text(tick, x + level * width, y + _TICK_BASELINE, ink.note, measure, align=level))
    return Panel(shapes, width, _BAR_KEY_HEIGHT)


def _sample_discs(shading: Shading, ink: Ink, measure: Measure, x: float, y: float) -> Panel:
    if not shading.varies:
        levels = [MIDDLE]
    elif shading.tick(MIDDLE) in (shading.tick(LOWEST), shading.tick(HIGHEST)):
        levels = [LOWEST, HIGHEST]
    else:
        levels = [LOWEST, MIDDLE, HIGHEST]

    shapes: list[Mark] = []
    left = x + _ROOM_FOR_OUTLINE
    centre = y + GREATEST_RADIUS
    for level, radius in zip(levels, radius_at(np.array(levels)).tolist(), strict=True):
        text_left = left + 2 * radius + _GAP_AFTER_DISC
        text = small_text(shading.tick(level), text_left, centre + _BASELINE_BELOW_CENTRE, ink.note, measure)
        shapes += [Disc(left + radius, centre, radius, ink.node, ink.outline, OUTLINE_WIDTH), text]
        left = text.x + text.width + _GAP_BEFORE_DISC
    return Panel(shapes, left - x - _GAP_BEFORE_DISC, 2 * GREATEST_RADIUS + _ROOM_FOR_OUTLINE)
