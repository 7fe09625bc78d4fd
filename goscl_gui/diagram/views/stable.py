"""The view of the most stable concepts."""

from dataclasses import replace

import numpy as np

from goscl_gui.analysis.stability import most_stable
from goscl_gui.analysis.widest_gaps import clearly_most_stable
from goscl_gui.building.lattice_size import least_support
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.views.iceberg import built_iceberg
from goscl_gui.diagram.views.request import Choice, Request
from goscl_gui.diagram.views.view import View

_USUALLY_RANKED = 50_000
"""About so many concepts, the largest, are ranked if no minimum support is given and no lattice is built."""
_LARGE_TABLE = 250_000
"""With so many bits in its rows, it pays to look for the most stable concepts before building an iceberg."""


def choose(request: Request) -> Choice:
    """Show the `count` most stable concepts of an iceberg, or of the whole lattice where those stand out."""
    context = request.context
    if request.lattice is None and context.incidence.size >= _LARGE_TABLE:
        concepts = clearly_most_stable(context, request.view.count, request.view.min_support or 0)
        if concepts is not None:
            return Choice(Diagram(context, concepts), request.view)
    support = min(_least_ranked_support(request), len(context.objects))
    lattice = built_iceberg(request, support)
    best = np.sort(most_stable(lattice, request.view.count))
    return Choice(Diagram(context, lattice.take(best)), replace(request.view, min_support=support))


def caption(view: View) -> str:
    """Say which concepts were ranked."""
    if view.min_support:
        return f"the most stable among those with {view.min_support:,} or more {{noun}}"
    return "the most stable"


def _least_ranked_support(request: Request) -> int:
    if request.view.min_support is not None:
        return request.view.min_support
    if request.lattice is not None:
        return request.lattice.min_support
    return least_support(request.context, _USUALLY_RANKED)
