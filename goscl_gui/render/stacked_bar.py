"""The small bar that shows the share of each of an outcome's categories."""

from goscl_gui.arrays import Floats
from goscl_gui.render.ink import Ink
from goscl_gui.render.outcome_colours import category_colour
from goscl_gui.render.shapes import Box

STACK_WIDTH = 64.0


def stacked_bar(ink: Ink, shares: Floats, left: float, top: float, width: float, height: float) -> list[Box]:
    """Return a box for each category that occurs, from left to right."""
    boxes = []
    for place, share in enumerate(shares.tolist()):
        if share > 0:
            boxes.append(Box(left, top, share * width, height, category_colour(ink, place)))
            left += share * width
    return boxes
