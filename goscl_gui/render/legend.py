"""The legend of the outcome, and of the nodes' colour and size."""

from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.outcomes.outcome import CATEGORIES, Outcome
from goscl_gui.diagram.labels.lines import COUNT, FLUSH_LEFT, TEXT_SIZE, Measure, shortened
from goscl_gui.diagram.scene import GREATEST_RADIUS, Subject, radius_at
from goscl_gui.diagram.shades import HIGHEST, LOWEST, MIDDLE, Shading
from goscl_gui.render.ink import Colours, Ink, name_of
from goscl_gui.render.outcome_colours import category_colour, on_diverging_ramp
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

_OUTCOME_BAR_WIDTH = 220.0
_WIDEST_CATEGORY = 90.0
_SWATCH_RADIUS = 5.0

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
    """Set out the keys to the outcome, colour and size side by side, from the top left corner (0, 0)."""
    shapes: list[Mark] = []
    left = 0.0
    height = 0.0
    if subject.outcome is not None:
        key = outcome_key(subject.outcome, ink, measure, with_colours=subject.colour is None)
        shapes += key.shapes
        left = key.width + _GAP_BETWEEN_KEYS
        height = key.height
    for role, shading in subject.shadings.items():
        name = shortened(shading.title, COUNT, _WIDEST_TITLE, measure).text
        title = small_text(name, left, _TITLE_BASELINE, ink.object, measure)
        draw_key = _colour_bar if role == "colour" else _sample_discs
        key = draw_key(shading, ink, measure, left, _TITLE_HEIGHT)
        shapes += [title, *key.shapes]
        left = left + max(title.width, key.width) + _GAP_BETWEEN_KEYS
        height = max(height, _TITLE_HEIGHT + key.height)
    return Panel(shapes, max(left - _GAP_BETWEEN_KEYS, 0), height)


def outcome_key(outcome: Outcome, ink: Ink, measure: Measure, with_colours: bool = True) -> Panel:
    """Say what the figures are and what their colours mean, from the top left corner (0, 0)."""
    name = shortened(outcome.title, COUNT, _WIDEST_TITLE, measure).text
    title = small_text(name, 0, _TITLE_BASELINE, ink.object, measure)
    if not with_colours:
        return Panel([title], title.width, _TITLE_HEIGHT)
    draw_key = _category_swatches if outcome.kind == CATEGORIES else _diverging_bar
    key = draw_key(outcome, ink, measure, _TITLE_HEIGHT)
    return Panel([title, *key.shapes], max(title.width, key.width), _TITLE_HEIGHT + key.height)


def _diverging_bar(outcome: Outcome, ink: Ink, measure: Measure, y: float) -> Panel:
    low, high = outcome.ramp_ends
    ticks = {LOWEST: outcome.write(low), MIDDLE: f"overall {outcome.overall.text()}", HIGHEST: outcome.write(high)}
    # Figures beyond an end have its colour too.
    if np.any(outcome.values < low):
        ticks[LOWEST] = f"≤ {ticks[LOWEST]}"
    if np.any(outcome.values > high):
        ticks[HIGHEST] = f"≥ {ticks[HIGHEST]}"
    widest_end = max(measure(ticks[LOWEST], COUNT), measure(ticks[HIGHEST], COUNT))
    width = max(_OUTCOME_BAR_WIDTH, measure(ticks[MIDDLE], COUNT) + 2 * widest_end)
    colours = on_diverging_ramp(ink, np.linspace(-1, 1, _BAR_STEPS))
    return _bar(colours, ticks, width, ink, measure, 0, y)


def _category_swatches(outcome: Outcome, ink: Ink, measure: Measure, y: float) -> Panel:
    names = list(outcome.categories)
    if len(names) > len(ink.categories):
        names = [*names[: len(ink.categories) - 1], "others"]
    shapes: list[Mark] = []
    left = 0.0
    centre = y + _SWATCH_RADIUS
    for place, name in enumerate(names):
        short = shortened(name, COUNT, _WIDEST_CATEGORY, measure).text
        text_left = left + 2 * _SWATCH_RADIUS + _GAP_AFTER_DISC
        text = small_text(short, text_left, centre + _BASELINE_BELOW_CENTRE, ink.note, measure)
        shapes += [Disc(left + _SWATCH_RADIUS, centre, _SWATCH_RADIUS, category_colour(ink, place)), text]
        left = text.x + text.width + _GAP_BEFORE_DISC
    return Panel(shapes, left - _GAP_BEFORE_DISC, 2 * _SWATCH_RADIUS + _BASELINE_BELOW_CENTRE)


def _colour_bar(shading: Shading, ink: Ink, measure: Measure, x: float, y: float) -> Panel:
    width = max(_BAR_WIDTH, measure(shading.tick(LOWEST), COUNT) + measure(shading.tick(HIGHEST), COUNT))
    if shading.varies:
        levels = np.linspace(LOWEST, HIGHEST, _BAR_STEPS)
        ticks = [LOWEST, HIGHEST]
    else:
        levels = np.array([MIDDLE])
        ticks = [MIDDLE]
    return _bar(ink.on_ramp(levels), {level: shading.tick(level) for level in ticks}, width, ink, measure, x, y)


def _bar(
    colours: Colours, ticks: dict[float, str], width: float, ink: Ink, measure: Measure, x: float, y: float
) -> Panel:
    """Draw a bar of colours, with a text below it at some shares of its width."""
    shapes: list[Mark] = []
    step = width / len(colours)
    for number, colour in enumerate(colours):
        start = number * step
        # Each step runs on under the next, so that no seam shows.
        shapes.append(Box(x + start, y, min(2 * step, width - start), _BAR_HEIGHT, name_of(colour)))
    for level, tick in ticks.items():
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
