"""From a view to placed nodes. The window, the command and the Python API all take this one route."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.layouts.positions import extend_layout
from goscl_gui.diagram.views.request import Choice, Request, choose
from goscl_gui.diagram.views.view import CHOSEN, View
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

_NOWHERE = (np.nan, np.nan)


class Arrangement(NamedTuple):
    """The concepts of a view, and where each stands."""

    diagram: Diagram
    view: View
    """With values for the parameters that were left open."""
    positions: Positions


def arrange(
    context: Context,
    view: View,
    layout: str = "auto",
    lattice: Lattice | None = None,
    *,
    places: Mapping[Concept, Sequence[float]] | None = None,
    earlier: Choice | None = None,
) -> Arrangement:
    """Choose the concepts of a view, and place them.

    `places` has the (x, y) of the concepts that the user has had on show, or NaN for those just added. They keep
    their places as far as they can. `lattice` and `earlier` must be of the same context, and only save work.
    """
    places = places or {}
    if earlier is not None and earlier.view == view and view.kind != CHOSEN:
        diagram = earlier.diagram
    else:
        diagram, view = choose(Request(context, view, lattice, places.keys(), earlier))
    known = np.array([places.get(concept, _NOWHERE) for concept in diagram.concepts], np.float64)
    return Arrangement(diagram, view, extend_layout(diagram, known, layout))
