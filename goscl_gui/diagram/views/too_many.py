"""Refusing a view that has more concepts than a diagram can show."""

from goscl_gui.building.lattice_size import least_support
from goscl_gui.diagram.graph import MAX_NODES
from goscl_gui.diagram.views.view import ICEBERG, READABLE, View
from goscl_gui.errors import LimitError
from goscl_gui.model.context import Context


class TooManyNodesError(LimitError):
    """A view has more concepts than a diagram can show. `instead` is one that fits."""

    def __init__(self, message: str, instead: View) -> None:
        super().__init__(message)
        self.instead = instead


def too_many(context: Context, count: str) -> TooManyNodesError:
    """Return the error for a view of `count` concepts, which offers a readable iceberg."""
    support = least_support(context, READABLE)
    return TooManyNodesError(
        f"That view has {count} concepts, and a diagram can show {MAX_NODES:,}. "
        f"The iceberg of minimum support {support:,} is small enough to read.",
        View(ICEBERG, support),
    )
