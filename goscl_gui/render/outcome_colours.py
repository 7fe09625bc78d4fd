"""The colour of an outcome's figure: a fixed diverging ramp, or a colour for each category."""

import numpy as np

from goscl_gui.analysis.findings.results import Finding, Findings
from goscl_gui.analysis.outcomes.outcome import CATEGORIES, Figures
from goscl_gui.arrays import Floats
from goscl_gui.render.ink import Colours, Ink, channels

_BRIGHTNESS = np.array([0.299, 0.587, 0.114])
"""What red, green and blue add to how bright a colour looks."""
_DARK_BELOW = 140


def figure_colours(ink: Ink, figures: Figures) -> Colours:
    """Return the colour of each figure. One that rests on no object has that of a plain node."""
    if figures.outcome.kind == CATEGORIES:
        own = np.array([channels(category_colour(ink, place)) for place in figures.leading.tolist()]).reshape(-1, 3)
        purity = np.nan_to_num(figures.values)[:, np.newaxis]
        colours = purity * own + (1 - purity) * channels(ink.node)
    else:
        colours = on_diverging_ramp(ink, figures.levels)
    colours[figures.known == 0] = channels(ink.node)
    return colours


def on_diverging_ramp(ink: Ink, levels: Floats) -> Colours:
    """Return the colour of each level from −1 to 1."""
    stops = np.array([channels(colour) for colour in ink.diverging])
    stop_levels = np.linspace(-1, 1, len(stops))
    return np.column_stack([np.interp(levels, stop_levels, channel) for channel in stops.T])


def category_colour(ink: Ink, place: int) -> str:
    """Return the colour of the category at a place of `Outcome.categories`. The rare ones share the last colour."""
    return ink.categories[min(place, len(ink.categories) - 1)]


def finding_colour(ink: Ink, findings: Findings, finding: Finding) -> str:
    """Return the colour of a finding's category, or of the ramp's end on its side."""
    if findings.outcome is None:
        return ink.attribute
    if finding.category is not None:
        return category_colour(ink, findings.outcome.categories.index(finding.category))
    return ink.diverging[-1 if finding.score > 0 else 0]


def text_on(colour: str) -> str:
    """Return black or white, whichever can be read on a colour."""
    return "#ffffff" if channels(colour) @ _BRIGHTNESS < _DARK_BELOW else "#000000"
