"""`goscl rules` and `check`."""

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
    say(f"{'Group':>10}  {'Support':>10}  {'Confidence':>10}  {'Lift':>8}  Rule")
    for rule, lift in zip(found, found.lifts()[found.order].tolist(), strict=True):
        lift_text = f"{lift:,.2f}" if rule.support else ""
        say(f"{rule.premise_support:>10,}  {rule.support:>10,}  {rule.confidence_text:>10}  {lift_text:>8}  {rule}")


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
    premises: Annotated[
        str, typer.Option(metavar="KIND", help="short, full (the pseudo-intents), or proper for that basis instead.")
    ] = "short",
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
            context,
            min_support,
            min_confidence,
            conclusion or None,
            lambda done: report("Finding rules", done),
            premises,
        )
        if output is not None:
            report("Writing", None)
            found.to_csv(output)
    note(f"{counted(len(found), 'rule')}{f' written to {output}' if output else ''}. {found.remark}".rstrip())
    if as_json:
        say_json({"min_support": int(found.min_support), "rules": iter(found.records())})
    elif output is None and len(found):
        _print_table(found)


@takes_table
def check(
    source: Source,
    rule: Annotated[str, typer.Argument(metavar="RULE", help='An implication, such as "a, b -> c".')],
    as_json: AsJson = False,
) -> None:
    """Check an implication. That gives its derivation from the basis, or its counterexamples.

    Example: goscl check sample:panels "balloon -> high"
    """
    from goscl_gui.api import analysis

    context = source.context()
    with working("Checking"):
        verdict = analysis.check(context, rule)
    if as_json:
        steps = iter(verdict.steps.records())
        say_json({"holds": verdict.holds, "counterexamples": verdict.counterexamples, "steps": steps})
        return
    say(verdict.text)
    say(verdict.explanation)
    for number, step in enumerate(verdict.steps, 1):
        say(f"{number:>4}. {step}")


COMMANDS = (rules, check)
