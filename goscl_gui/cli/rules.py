"""`goscl rules` and `check`."""

from typing import TYPE_CHECKING, Annotated

import typer

from goscl_gui.cli.arguments import AsJson, ListedOutcome, ListFile, Maths, MinSupport, Source, takes_table
from goscl_gui.cli.console import note, say, say_json, working
from goscl_gui.wording import counted

if TYPE_CHECKING:
    from goscl_gui.analysis.implications.rules import Rules
    from goscl_gui.analysis.outcomes.outcome import Figures


def _print_table(found: "Rules", figures: "Figures | None") -> None:
    heading = "" if figures is None else f"{'Outcome':>10}  "
    say(f"{'Group':>10}  {'Support':>10}  {'Confidence':>10}  {'Lift':>8}  {heading}Rule")
    for rule, place, lift in zip(found, found.order.tolist(), found.lifts()[found.order].tolist(), strict=True):
        lift_text = f"{lift:,.2f}" if rule.support else ""
        figure = "" if figures is None else f"{figures.text(place):>10}  "
        counts = f"{rule.premise_support:>10,}  {rule.support:>10,}"
        say(f"{counts}  {rule.confidence_text:>10}  {lift_text:>8}  {figure}{rule}")


@takes_table
def rules(
    source: Source,
    min_support: MinSupport = None,
    min_confidence: Annotated[
        str, typer.Option(metavar="C", help="Below 1, association rules are listed too; 0.9, 90% or 90.")
    ] = "1",
    conclusion: Annotated[
        list[str] | None,
        typer.Option(metavar="COND", help="List only short premises that lead to this condition; repeatable."),
    ] = None,
    premises: Annotated[
        str, typer.Option(metavar="KIND", help="short, full (the pseudo-intents), or proper for that basis instead.")
    ] = "short",
    outcome: ListedOutcome = None,
    output: ListFile = None,
    maths: Maths = False,
    as_json: AsJson = False,
) -> None:
    """List implications, and association rules that nearly hold.

    With no --min-support, one is chosen that keeps the job small; 0 gives the whole basis.

    Example: goscl rules sample:instruments --conclusion strings
    """
    source.check_list_output(output)
    from goscl_gui.analysis.listings.outcome_cells import with_outcome_keys
    from goscl_gui.analysis.listings.rules import group_figures, rule_listing
    from goscl_gui.api import analysis
    from goscl_gui.document.outcome_context import context_with_outcome, outcome_in
    from goscl_gui.document.shown import context_of
    from goscl_gui.sources.list_files import write_list

    document = source.document(outcome)
    context = context_with_outcome(document) if conclusion else context_of(document)
    measured = outcome_in(document)
    with working("Finding rules") as report:
        found = analysis.rules(
            context,
            min_support,
            min_confidence,
            conclusion or None,
            lambda done: report("Finding rules", done),
            premises,
        )
        figures = None if measured is None else group_figures(found, measured)
        if output is not None:
            report("Writing", None)
            write_list(output, rule_listing(found, figures), has_maths=maths)
    note(f"{counted(len(found), 'rule')}{f' written to {output}' if output else ''}. {found.remark}".rstrip())
    if as_json:
        records = with_outcome_keys(found.records(), None if figures is None else figures.take(found.order))
        say_json({"min_support": int(found.min_support), "rules": records})
    elif output is None and len(found):
        _print_table(found, figures)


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
    from goscl_gui.document.outcome_context import context_with_outcome

    context = context_with_outcome(source.document())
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
