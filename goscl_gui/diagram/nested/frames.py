"""The boxes of the outer diagram: what heads each, and where it stands."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.geometry import Boxes, Positions, X, Y
from goscl_gui.diagram.labels.lines import BOLD, COUNT, Line, Measure
from goscl_gui.diagram.labels.wrapping import wrapped
from goscl_gui.diagram.style import Style

_GAP_ACROSS = 26.0
_LEAST_GAP_DOWN = 40.0
_GAP_DOWN_PER_WIDTH = 0.05
"""Long rows are further apart, so that the edges between them stay steep enough to follow."""
_LINES_PER_NAME = 3


class Heading(NamedTuple):
    """The lines at the head of a box."""

    new: list[Line]
    """The conditions that no box above has."""
    other: list[Line]


def heading(contents: Contents, node: int, style: Style, is_full: bool, width: float, measure: Measure) -> Heading:
    """Word an outer node's own conditions and, if it has none or `is_full`, those from the boxes above."""
    if style.labels == "none":
        return Heading([], [])
    concept = contents.diagram.concepts[node]
    new, total = contents.conditions(node, full=False)
    lines = [line for name in new[: style.lines] for line in wrapped(name, BOLD, width, measure, _LINES_PER_NAME)]
    if total > style.lines:
        other = f"+{total - style.lines:,} more"
    elif concept.support == 0:
        other = f"No {style.noun}"
    elif len(concept.bits) == 0:
        other = f"All {style.noun}"
    elif is_full or not new:
        other = ", ".join(name for name in contents.conditions(node, full=True).names if name not in new)
    else:
        other = ""
    return Heading(lines, wrapped(other, COUNT, width, measure, _LINES_PER_NAME) if other else [])


def in_rows(layered: Positions, width: float, heights: Sequence[float]) -> Boxes:
    """Set boxes of one width in the rows and the order of a layered layout. Those of a row share their bottom."""
    own_heights: Floats = np.array(heights)
    rows = [np.flatnonzero(layered[:, Y] == y) for y in np.unique(layered[:, Y])]
    step = width + _GAP_ACROSS
    gap_down = max(_LEAST_GAP_DOWN, _GAP_DOWN_PER_WIDTH * step * max(map(len, rows)))
    boxes = np.empty((len(layered), 4))
    top = 0.0
    for row in rows:
        bottom = top + own_heights[row].max()
        for place, node in enumerate(row[np.argsort(layered[row, X], kind="stable")].tolist()):
            middle = step * (place - (len(row) - 1) / 2)
            boxes[node] = (middle - width / 2, top, middle + width / 2, bottom)
        top = bottom + gap_down
    return boxes
