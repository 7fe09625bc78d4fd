"""The positions of a diagram's nodes: laid out afresh, or extended from those that are known."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.geometry import WINDOW_HEIGHT, Positions, Y
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.grid import common_step, snapped, stretched_step
from goscl_gui.diagram.layouts.growth.loose_nodes import fit_in, misplaced, unplaced
from goscl_gui.diagram.layouts.layers import in_layers
from goscl_gui.diagram.layouts.outline import MOST_LABELLED, ROOM, canonical_order, label_rooms, outline_of
from goscl_gui.diagram.layouts.registry import layout_named

_MOST_HEIGHTENING = 2

_LOOSE_PER_KEPT = 4
"""With more loose nodes than so many for each that is kept, the diagram is laid out afresh."""
_MANY_LOOSE = 150
_KEPT_PER_LOOSE = 5
"""It is also laid out afresh if more than _MANY_LOOSE are loose, unless so many are kept for each."""


_drafts: ContextVar[list[Diagram]] = ContextVar("drafts")


@contextmanager
def drafting() -> Iterator[list[Diagram]]:
    """Have this thread set diagrams out in plain rows, which needs no compiled kernel. Yield a list of those."""
    drafts: list[Diagram] = []
    token = _drafts.set(drafts)
    try:
        yield drafts
    finally:
        _drafts.reset(token)


def lay_out(diagram: Diagram, layout: str = "auto") -> Positions:
    """Place every node."""
    place = layout_named(layout).place
    positions = np.zeros((len(diagram), 2))
    if len(diagram) <= 1:
        return positions

    order = canonical_order(diagram, np.arange(len(diagram)))
    outline = outline_of(diagram, order)
    checkpoint()
    keeps_room_for_labels = outline.size <= MOST_LABELLED
    rooms = label_rooms(diagram, order) if keeps_room_for_labels else np.full(outline.size, ROOM)
    drafts = _drafts.get(None)
    if drafts is None:
        positions[order] = place(outline, rooms)
    else:
        positions[order] = in_layers(outline)
        drafts.append(diagram)
    if keeps_room_for_labels and not outline.has_bottom:
        positions[:, Y] = np.round(positions[:, Y] * _heightening(positions))
    return positions


def extend_layout(diagram: Diagram, positions: Positions, layout: str = "auto") -> Positions:
    """Place the nodes whose positions are NaN, and move the others as little as a sound diagram allows.

    A sound drawing is returned as it is. One that is mostly new is laid out afresh, around the nodes that it had.
    """
    is_loose = unplaced(positions) | misplaced(diagram, positions)
    loose = int(is_loose.sum())
    kept = len(diagram) - loose
    if loose == 0:
        return positions
    is_mostly_new = loose > _LOOSE_PER_KEPT * kept or loose > max(_MANY_LOOSE, kept // _KEPT_PER_LOOSE)
    if kept > 1 and not is_mostly_new:
        return fit_in(diagram, positions, is_loose, layout_named(layout).keeps_rows)

    fresh = lay_out(diagram, layout)
    if kept == 0:
        return fresh
    return fresh + snapped((positions - fresh)[~is_loose].mean(axis=0))


def _heightening(positions: Positions) -> float:
    """Return the factor that makes a small part of a lattice, whose nodes bear many labels, nearer to a square.

    It keeps the nodes on the grid, and the drawing within the window's height.
    """
    width, height = np.ptp(positions, axis=0)
    wanted = min(min(width, WINDOW_HEIGHT) / max(height, 1), _MOST_HEIGHTENING)
    row = common_step(positions[:, Y])
    return stretched_step(row, wanted) / row
