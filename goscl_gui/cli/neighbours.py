"""`goscl neighbours`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from goscl_gui.cli.arguments import AsJson, ListedOutcome, ListFile, Source, takes_table
from goscl_gui.cli.console import note, say, say_json, working
from goscl_gui.wording import counted, listing

if TYPE_CHECKING:
    from goscl_gui.analysis.neighbour_list import NeighbourList
    from goscl_gui.analysis.outcomes.outcome import Outcome
    from goscl_gui.model.concept import Concept


def _record(concept: "Concept", outcome: "Outcome | None") -> dict[str, Any]:
    from goscl_gui.analysis.listings.outcome_cells import with_outcome_keys

    record = {"support": concept.support, "extent": concept.extent, "intent": concept.intent}
    return next(with_outcome_keys([record], None if outcome is None else outcome.of_rows(concept.rows)))


def _print(concept: "Concept", sides: dict[str, "NeighbourList"], outcome: "Outcome | None") -> None:
    total = len(concept.context.objects)
    say(f"Support     {concept.support:,} of {total:,}")
    say(f"Conditions  {listing(concept.phrases, 50) or 'none'}")
    say(f"Objects     {listing(concept.extent, 20) or 'none'}")
    if outcome is not None:
        say(f"Outcome     {outcome.of_rows(concept.rows).sentence()}")
    width = len(f"{total:,}")
    for side, found in sides.items():
        say(f"\n{side.title()} ({len(found.neighbours):,})")
        figures = None if outcome is None else found.figures(outcome)
        for place, support in enumerate(found.neighbours.supports):
            figure = "" if figures is None else f"{figures.text(place):>6}  "
            say(f"  {support:>{width},}  {figure}{found.sentence(place)}")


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
    outcome: ListedOutcome = None,
    output: ListFile = None,
    as_json: AsJson = False,
) -> None:
    """Show a concept with its successors and predecessors. It is the top if none is named. Nothing is built.

    Example: goscl neighbours sample:panels --having balloon --having high
    """
    if bottom and (having or objects):
        raise typer.BadParameter("it cannot be combined with --having or --object.", param_hint="--bottom")
    source.check_list_output(output)
    from goscl_gui.analysis.listings.concepts import neighbour_listing
    from goscl_gui.analysis.neighbour_list import NeighbourList
    from goscl_gui.document.outcome_context import outcome_in
    from goscl_gui.document.shown import context_of
    from goscl_gui.sources.list_files import write_list

    document = source.document(outcome)
    context = context_of(document)
    measured = outcome_in(document)
    concept = context.bottom if bottom else context.concept(objects or None, having or None)
    sides = {
        "successors": NeighbourList(context.successors(concept)),
        "predecessors": NeighbourList(context.predecessors(concept)),
    }
    if output is not None:
        listed = [(found, range(len(found.neighbours))) for found in sides.values()]
        with working("Writing"):
            write_list(output, neighbour_listing(listed, measured))
        note(f"{counted(sum(len(places) for _, places in listed), 'neighbour')} written to {output}.")
    if as_json:
        records = {side: (_record(each, measured) for each in found.neighbours) for side, found in sides.items()}
        say_json({"concept": _record(concept, measured)} | records)
    elif output is None:
        _print(concept, sides, measured)


COMMANDS = (neighbours,)
