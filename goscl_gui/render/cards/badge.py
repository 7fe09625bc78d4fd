"""An outcome's figure on a card: a coloured pill, or for categories the largest share above a stacked bar."""

from math import inf

from goscl_gui.analysis.outcomes.outcome import CATEGORIES, FEW_OBJECTS, Figures
from goscl_gui.diagram.labels.lines import FLUSH_RIGHT, TEXT_SIZE, one_line
from goscl_gui.render.cards.parts import BAR_HEIGHT, Pen
from goscl_gui.render.ink import name_of
from goscl_gui.render.outcome_colours import figure_colours
from goscl_gui.render.shapes import Box, Text
from goscl_gui.render.stacked_bar import STACK_WIDTH, stacked_bar
from goscl_gui.wording import cut_short

_MOST_LETTERS = 14
_LEAST_LETTERS = 6
_STACK_BELOW_MIDDLE = 0.65
"""As a share of the text's size."""


def badge_width(pen: Pen, figure: Figures, size: float = TEXT_SIZE) -> float:
    """Measure the badge of one figure."""
    if figure.outcome.kind == CATEGORIES:
        return max(pen.width(_words(figure), size), STACK_WIDTH)
    return pen.pill_width(figure.text(), size)


def badge(
    pen: Pen, figure: Figures, right: float, middle: float, size: float = TEXT_SIZE, room: float = inf
) -> tuple[list[Box], Text]:
    """Draw one figure flush right, with a category's name cut to `room`. Return what lies behind it, and its text."""
    is_firm = bool(figure.known[0] >= FEW_OBJECTS)
    if figure.outcome.kind != CATEGORIES:
        colour = name_of(figure_colours(pen.ink, figure)[0])
        body, text = pen.pill(figure.text(), right, middle, colour, is_firm, size)
        return [body], text

    top = middle + _STACK_BELOW_MIDDLE * size
    boxes = stacked_bar(pen.ink, figure.shares[0], right - STACK_WIDTH, top, STACK_WIDTH, BAR_HEIGHT)
    colour = pen.ink.object if is_firm else pen.ink.note
    return boxes, pen.text(
        _fitted(pen, figure, room * TEXT_SIZE / size), right, middle, colour, size, align=FLUSH_RIGHT
    )


def _fitted(pen: Pen, figure: Figures, room: float) -> str:
    letters = _MOST_LETTERS
    while letters > _LEAST_LETTERS and pen.width(_words(figure, letters)) > room:
        letters -= 1
    return _words(figure, letters)


def _words(figure: Figures, letters: int = _MOST_LETTERS) -> str:
    return cut_short(one_line(figure.text()), letters)
