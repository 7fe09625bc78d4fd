"""The layered layout: one row for each layer."""

from functools import partial

from goscl_gui.arrays import Floats
from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.layouts.layers import in_layers
from goscl_gui.diagram.layouts.outline import Outline
from goscl_gui.diagram.layouts.search import best_of, effort_for, is_searchable
from goscl_gui.diagram.layouts.untangled import untangled_starts


def place(outline: Outline, rooms: Floats) -> Positions:
    """Set the nodes out in rows and, if they are few enough, untangle them within their rows."""
    if not is_searchable(outline):
        return in_layers(outline)
    starts = untangled_starts(outline, rooms, effort_for(outline), keep_layers=True)
    return best_of([*starts, partial(in_layers, outline)], outline, rooms)
