"""`goscl rules`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goscl_gui.cli.arguments import AsJson, MinSupport, Source, takes_table
from goscl_gui.cli.console import note, say, say_json, working
from goscl_gui.errors import InputError
from goscl_gui.wording import counted

if TYPE_CHECKING:
    from goscl_gui.analysis.implications.rules import Rules


def _print_table(found: "Rules") -> None:
    say(f"{'Support':>10}  {'Confidence':>10}  {'Lift':>8}  Rule")
    for rule, lift in zip(found, found.lifts()[found.order].tolist(), strict=True):
        say(f"{rule.support:>10,}  {rule.confidence_text:>10}  {f'{lift:,.2f}' if rule.support else '':>8}  {rule}")


@takes_table
def rules(
    source: Source,
    min_support: MinSupport = None,
    min_confidence: Annotated[
        str, typer.Option(metavar="C", help="Below 1, association rules are listed too; 0.9 or 90%.")
    ] = "1",
    conclusion: Annotated[
        list[str] | None,
        typer.Option(metavar="COND", help="List only short premises that lead to this condition; repeatable."),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write a .csv file.")] = None,
    as_json: AsJson = False,
) -> None:
    """List implications, and association rules that nearly hold.

    With no --min-support, one is chosen that keeps the job small; 0 gives the whole basis.

    Example: goscl rules sample:instruments --conclusion strings
    """
    if output is not None:
        source.check_output(output)
        if output.suffix.lower() != ".csv":
            raise InputError(f"{output}: rules are written as CSV. End the name in .csv, or print them with --json.")
    from goscl_gui.api import analysis

    context = source.context()
    with working("Finding rules") as report:
        found = analysis.rules(
            context, min_support, min_confidence, conclusion or None, lambda done: report("Finding rules", done)
        )
        if output is not None:
            report("Writing", None)
            found.to_csv(output)
    note(f"{counted(len(found), 'rule')}{f' written to {output}' if output else ''}. {found.remark}".rstrip())
    if as_json:
        say_json({"min_support": int(found.min_support), "rules": iter(found.records())})
    elif output is None and len(found):
        _print_table(found)


COMMANDS = (rules,)
