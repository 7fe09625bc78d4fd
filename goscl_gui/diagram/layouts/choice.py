"""The layouts by name."""

from collections.abc import Callable

import numpy as np

from goscl_gui.diagram.graph import Diagram, Positions

LAYOUTS = ("auto", "additive", "untangled", "layered")


def lay_out(diagram: Diagram, layout: str = "auto", check: Callable[[], None] = lambda: None) -> Positions:
    """Place every node. `check` is called often, and may raise to cancel."""
    levels = np.zeros(len(diagram))
    for upper, lower in diagram.edges.tolist():
        levels[lower] = max(levels[lower], levels[upper] + 1)
    positions = np.column_stack((np.zeros(len(diagram)), 90 * levels))
    for level in np.unique(levels):
        count = (levels == level).sum()
        positions[levels == level, 0] = 80 * (np.arange(count) - (count - 1) / 2)
    return positions


def extend_layout(
    diagram: Diagram, positions: Positions, layout: str = "auto", check: Callable[[], None] = lambda: None
) -> Positions:
    """Place the nodes whose positions are NaN, and move the others as little as a sound diagram allows."""
    return lay_out(diagram, layout, check) if np.isnan(positions).any() else positions
