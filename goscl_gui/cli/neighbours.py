"""`goscl neighbours`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from goscl_gui.cli.arguments import AsJson, Source, takes_table
from goscl_gui.cli.console import say, say_json

if TYPE_CHECKING:
    from goscl_gui.model.concept import Concept


def _record(concept: "Concept") -> dict[str, Any]:
    return {"support": concept.support, "extent": concept.extent, "intent": concept.intent}


@takes_table
def neighbours(
    source: Source,
    having: Annotated[
        list[str] | None,
        typer.Option(metavar="COND", help="A condition, such as wide, size>=medium or island=Dream; repeatable."),
    ] = None,
    objects: Annotated[
        list[str] | None, typer.Option("--object", metavar="NAME", help="An object; repeatable.")
    ] = None,
    bottom: Annotated[bool, typer.Option("--bottom", help="The concept of all conditions.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show a concept with its successors and predecessors. It is the top if none is named. Nothing is built.

    Example: goscl neighbours sample:panels --having balloon --having high
    """
    if bottom and (having or objects):
        raise typer.BadParameter("it cannot be combined with --having or --object.", param_hint="--bottom")
    from goscl_gui.analysis.neighbour_list import NeighbourList
    from goscl_gui.wording import listing

    context = source.context()
    concept = context.bottom if bottom else context.concept(objects or None, having or None)
    sides = {"successors": context.successors(concept), "predecessors": context.predecessors(concept)}
    if as_json:
        say_json({"concept": _record(concept)} | {side: map(_record, found) for side, found in sides.items()})
        return
    say(f"Support     {concept.support:,} of {len(context.objects):,}")
    say(f"Conditions  {listing(concept.phrases, 50) or 'none'}")
    say(f"Objects     {listing(concept.extent, 20) or 'none'}")
    width = len(f"{len(context.objects):,}")
    for side, found in sides.items():
        say(f"\n{side.title()} ({len(found):,})")
        texts = NeighbourList(found)
        for place, support in enumerate(found.supports):
            say(f"  {support:>{width},}  {texts.sentence(place)}")


COMMANDS = (neighbours,)
