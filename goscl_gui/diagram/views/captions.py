"""The caption that says how much of the lattice a diagram shows."""

from goscl_gui.building.lattice_size import count_in_words
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.views.registry import VIEWS
from goscl_gui.diagram.views.view import View
from goscl_gui.kernels.search.estimate import Estimate
from goscl_gui.wording import OBJECTS


def caption(diagram: Diagram, view: View, size: Estimate | None, noun: str = OBJECTS) -> str:
    """Say how much of the lattice, whose size may not be known yet, a diagram shows."""
    if diagram.with_bottom is not diagram:
        return f"All concepts that have {noun}: {len(diagram):,}"
    if diagram.is_whole:
        return f"All {len(diagram):,} concepts" if len(diagram) > 1 else "The only concept"
    # An estimate that is no greater than what is shown is plainly too low.
    total = "the" if size is None or size.concepts <= len(diagram) else count_in_words(size)
    how_many = f"{len(diagram):,} of {total} concepts shown"
    which = VIEWS[view.kind].caption
    return how_many if which is None else f"{how_many}: {which(view).format(noun=noun)}"
