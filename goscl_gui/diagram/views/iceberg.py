"""The iceberg view: the concepts with a minimum support or more."""

from dataclasses import replace

import numpy as np

from goscl_gui.building.build import build_lattice
from goscl_gui.building.lattice_size import count_in_words, estimate, least_support
from goscl_gui.building.options import BuildOptions
from goscl_gui.diagram.graph import MAX_NODES, Diagram
from goscl_gui.diagram.layouts.outline import Outline
from goscl_gui.diagram.views.request import Choice, Request
from goscl_gui.diagram.views.too_many import too_many
from goscl_gui.diagram.views.view import View
from goscl_gui.model.lattice import Lattice

_USUAL_SIZE = 16
"""Up to so many concepts are shown if no minimum support is given, since so many cards can be read in a window."""
_TOO_FEW = 10
_LARGER_SIZE = 40
"""Concepts of one support come together. If that leaves too few, up to so many are shown."""
_CARDS_IN_ROW = 5
_MOST_ROWS = 5
_SMALLER_SIZE = 12
"""If the usual number would take more rows than a small window holds, so many are shown."""
_ESTIMATE_ERROR = 1.2
"""An estimate up to so many times the limit may be of an iceberg that fits, so that one is built and counted."""


def choose(request: Request) -> Choice:
    """Show the iceberg that is asked for, or else a small one."""
    context = request.context
    if request.view.min_support is not None:
        return iceberg_if_drawable(request, min(request.view.min_support, len(context.objects)))

    def of_size(size: int) -> Choice:
        return _iceberg(request, min(least_support(context, size), len(context.objects)))

    usual = of_size(_USUAL_SIZE)
    if len(usual.diagram) < _TOO_FEW:
        return of_size(_LARGER_SIZE)
    if _rows_of_cards(usual.diagram) <= _MOST_ROWS:
        return usual
    smaller = of_size(_SMALLER_SIZE)
    return usual if len(smaller.diagram) < _TOO_FEW else smaller


def caption(view: View) -> str:
    """Say which concepts an iceberg has."""
    return f"those with {view.min_support or 0:,} or more {{noun}}"


def iceberg_if_drawable(request: Request, support: int) -> Choice:
    """Show an iceberg. One that is far too large is refused before any time goes into building it."""
    context = request.context
    if estimate(context, support, 2 * MAX_NODES).concepts > _ESTIMATE_ERROR * MAX_NODES:
        raise too_many(context, count_in_words(estimate(context, support)))
    return _iceberg(request, support)


def built_iceberg(request: Request, support: int) -> Lattice:
    """Return an iceberg with its edges: the request's own lattice if it is that one, else a new one."""
    lattice = request.lattice
    if lattice is not None and lattice.min_support == support and lattice.edges is not None:
        return lattice
    return build_lattice(request.context, BuildOptions(min_support=support))


def _rows_of_cards(diagram: Diagram) -> int:
    at_each_depth = np.bincount(Outline(len(diagram), diagram.edges).depths)
    return int(np.ceil(at_each_depth / _CARDS_IN_ROW).sum())


def _iceberg(request: Request, support: int) -> Choice:
    lattice = built_iceberg(request, support)
    if len(lattice) > MAX_NODES:
        raise too_many(request.context, f"{len(lattice):,}")
    diagram = Diagram(request.context, lattice, complete_from=support)
    return Choice(diagram, replace(request.view, min_support=support))
