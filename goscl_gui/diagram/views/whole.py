"""The view of the whole lattice."""

from goscl_gui.diagram.views.iceberg import iceberg_if_drawable
from goscl_gui.diagram.views.request import Choice, Request


def choose(request: Request) -> Choice:
    """Show every concept, which is the iceberg of minimum support 0."""
    return iceberg_if_drawable(request, 0)
