"""The view of the attribute and object concepts, whose order is known as the AOC poset."""

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.graph import MAX_NODES, Diagram
from goscl_gui.diagram.views.request import Choice, Request
from goscl_gui.diagram.views.too_many import too_many
from goscl_gui.diagram.views.view import View
from goscl_gui.kernels.context.equal_rows import distinct_rows
from goscl_gui.kernels.context.extents import supports_in
from goscl_gui.model.concept import Concept


def choose(request: Request) -> Choice:
    """Show the greatest concept of each condition and the least concept of each object."""
    context = request.context
    table, weights = distinct_rows(context.incidence)
    if table.height > MAX_NODES:
        raise too_many(context, f"at least {table.height:,}")

    # A row is the intent of its object's least concept.
    supports = supports_in(table, table, weights).tolist()
    concepts = {Concept(context, table.row(g), support) for g, support in enumerate(supports)}
    for bit in range(table.width):
        checkpoint()
        rows = table.transposed.row(bit)
        if len(rows):
            concepts.add(Concept(context, table.intent(rows), weights[rows].sum()))
        if len(concepts) > MAX_NODES:
            raise too_many(context, f"more than {MAX_NODES:,}")
    # The bottom introduces the conditions that no object meets.
    if (table.supports == 0).any():
        concepts.add(context.bottom)

    ordered = sorted(concepts, key=lambda concept: concept.bits.tobytes())
    return Choice(Diagram(context, ordered or [context.top]), request.view)


def caption(view: View) -> str:
    """Say which concepts these are."""
    return "those that introduce a condition or an object"
