"""`goscl structure`, `arrows`, `generators`, `complement` and `combine`."""

from typing import Annotated

import typer

from goscl_gui.cli.arguments import AsJson, Source, takes_table
from goscl_gui.cli.console import note, say, say_json, working
from goscl_gui.cli.tables import Output, To, write_and_report
from goscl_gui.errors import InputError
from goscl_gui.wording import alternatives, counted


@takes_table
def structure(source: Source, as_json: AsJson = False) -> None:
    """Measure the lattice's height and width. It also says whether that is modular and distributive.

    Example: goscl structure sample:panels
    """
    from goscl_gui.analysis.structure.shape import structure_of, whole_lattice

    context = source.context()
    with working("Measuring"):
        found = structure_of(whole_lattice(context))
    if as_json:
        keys = ("concepts", "edges", "height", "width", "modular", "distributive")
        witness = None
        if found.witness is not None:
            witness = {"shape": found.witness.shape, "concepts": [each.intent for each in found.witness.concepts]}
        say_json({key: getattr(found, key) for key in keys} | {"witness": witness})
        return
    for name, value, _ in found.facts():
        say(f"{name:14}{value}")
    if found.witness is not None:
        say(f"\n{found.witness}")


@takes_table
def arrows(source: Source, as_json: AsJson = False) -> None:
    """List the arrow relations. The objects and attributes that the lattice can do without follow, with the reasons.

    Example: goscl arrows sample:quadrilaterals
    """
    from goscl_gui.analysis.structure.reduction import reduction_of
    from goscl_gui.model.classical.arrows import SIGNS, arrows_of

    context = source.context()
    with working("Finding arrows"):
        found = arrows_of(context)
        reduction = reduction_of(context)
    if as_json:
        say_json({"arrows": (each._asdict() for each in found), "reducible": (each._asdict() for each in reduction)})
        return
    for arrow in found:
        say(f"{arrow.object} {SIGNS[arrow.direction]} {arrow.condition}")
    for kind, name, reason in reduction:
        say(f"The {kind} “{name}” is reducible. {reason}")


@takes_table
def generators(
    source: Source,
    having: Annotated[list[str] | None, typer.Option(metavar="COND", help="A condition; repeatable.")] = None,
    objects: Annotated[
        list[str] | None, typer.Option("--object", metavar="NAME", help="An object; repeatable.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List a concept's minimal generators. Those are the least sets of conditions that give just its objects.

    Example: goscl generators sample:quadrilaterals --object square
    """
    context = source.context()
    concept = context.concept(objects or None, having or None)
    with working("Finding generators"):
        found = context.generators(concept)
    note(f"{counted(len(found), 'minimal generator')} of the concept of {counted(concept.support, 'object')}.")
    if as_json:
        say_json({"support": concept.support, "intent": concept.intent, "generators": found})
        return
    for conditions in found:
        say(", ".join(conditions) or "no condition")


@takes_table
def complement(source: Source, output: Output, to: To = None, as_json: AsJson = False) -> None:
    """Write the complement, in which each object has just the conditions that it lacked.

    Example: goscl complement sample:panels -o complement.cxt
    """
    from goscl_gui.document.edits import constructions
    from goscl_gui.sources.write import format_to_write

    format_to_write(output, to)
    source.check_output(output)
    write_and_report(constructions.complement(source.open().document), output, to)
    if as_json:
        say_json({"file": str(output)})


@takes_table
def combine(
    source: Source,
    other: Annotated[str, typer.Argument(metavar="OTHER", help="A second table, read with the same options.")],
    how: Annotated[
        str, typer.Option("--as", metavar="KIND", help="apposition (side by side), subposition (stacked) or product.")
    ],
    output: Output,
    to: To = None,
    as_json: AsJson = False,
) -> None:
    """Write the apposition, subposition or direct product of two tables.

    Example: goscl combine sample:panels sample:quadrilaterals --as product -o product.cxt
    """
    from goscl_gui.document.edits.constructions import CONSTRUCTIONS
    from goscl_gui.sources.write import format_to_write

    if how not in CONSTRUCTIONS:
        raise InputError(f"Tables cannot be combined as “{how}”. Choose {alternatives(list(CONSTRUCTIONS))}.")
    format_to_write(output, to)
    second = source._replace(table=other)
    source.check_output(output)
    second.check_output(output)
    documents = source.open().document, second.open().document
    with working("Combining"):
        table = CONSTRUCTIONS[how].make(*documents)
    write_and_report(table, output, to)
    if as_json:
        say_json({"file": str(output)})


COMMANDS = (structure, arrows, generators, complement, combine)
