"""The caption that says how much of the lattice a diagram shows."""

from goscl_gui.building.sizing import count_in_words
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.views.view import View
from goscl_gui.kernels.estimate import Estimate


def caption(diagram: Diagram, view: View, size: Estimate | None) -> str:
    """Say how much of the lattice, whose size may not be known yet, a diagram shows."""
    if diagram.is_whole:
        return f"All {len(diagram):,} concepts" if len(diagram) > 1 else "The only concept"
    total = "the" if size is None or size.concepts <= len(diagram) else count_in_words(size)
    among = f" among those with {view.min_support:,} or more objects" if view.min_support else ""
    which = {
        "iceberg": f": those with {view.min_support or 0:,} or more objects",
        "stable": f": the most stable{among}",
        "aoc": ": those that introduce a condition or an object",
    }
    return f"{len(diagram):,} of {total} concepts shown{which.get(view.kind, '')}"
