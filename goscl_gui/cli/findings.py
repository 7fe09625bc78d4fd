"""`goscl findings`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goscl_gui.analysis.findings.question import MOST_COUNT, MOST_DEPTH
from goscl_gui.cli.arguments import AsJson, MinSupport, Names, Noun, Source, Title, takes_table
from goscl_gui.cli.console import note, say, say_json, working
from goscl_gui.diagram.views.view import FINDINGS, FOCUS, View
from goscl_gui.errors import InputError
from goscl_gui.wording import alternatives, counted

if TYPE_CHECKING:
    from goscl_gui.analysis.findings.results import Findings

_REPORT = ".html"
_SUFFIXES = (".csv", ".xlsx", ".json", ".tex", _REPORT)
_OUTCOME_HELP = "A column, or a condition such as class=p. Without one, the main groups are listed."


def _print_list(found: "Findings") -> None:
    say(found.heading)
    for number, finding in enumerate(found, 1):
        say(f"{number:>3}. {finding.sentence}")
        similar = f"; {counted(len(finding.similar), 'similar group')}" if finding.similar else ""
        say(f"     95% interval: {found.interval_text(finding)}{similar}")
    say(found.remark)


@takes_table
def findings(
    source: Source,
    outcome: Annotated[str | None, typer.Option(metavar="WHAT", help=_OUTCOME_HELP)] = None,
    depth: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MOST_DEPTH, help="The most conditions of a group; usually 3.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MOST_COUNT, help="The most findings; usually 10.")
    ] = None,
    min_support: MinSupport = None,
    having: Annotated[
        list[str] | None, typer.Option(metavar="COND", help="Search only the objects that meet this; repeatable.")
    ] = None,
    raw: Annotated[bool, typer.Option("--raw", help="List the greatest scores, untested and unfiltered.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A .csv, .xlsx, .json or .tex list, or an .html report."),
    ] = None,
    title: Title = None,
    objects: Noun = None,
    names: Names = False,
    as_json: AsJson = False,
) -> None:
    """List the few groups whose outcome stands out, or the table's main groups.

    A project is asked what it was saved with, unless options say otherwise.

    Example: goscl findings titanic.csv --outcome Survived --objects passengers -o report.html
    """
    suffix = None if output is None else output.suffix.lower()
    if output is not None:
        source.check_output(output)
        if suffix not in _SUFFIXES:
            raise InputError(
                f"{output}: findings cannot be written under this name. End it in {alternatives(_SUFFIXES)}."
            )
    from goscl_gui.analysis.findings.answer import find
    from goscl_gui.document.edits.appearance import with_words
    from goscl_gui.document.edits.outcome import with_typed_outcome
    from goscl_gui.document.edits.question import ask, changed_question
    from goscl_gui.document.shown import settle

    opened = source.open()
    with working("Searching") as report:
        document = with_words(opened.document, title, objects)
        if outcome is not None:
            document = with_typed_outcome(document, outcome)
        # Of all views this costs the least, since it places nothing.
        shown = settle(document.viewing(View(FOCUS)))
        question = changed_question(
            replace(document.question, raw=raw), shown.context, depth, count, min_support, having
        )
        found = find(shown.context, shown.outcome, question, document.style.noun, partial(report, "Searching"))
        report("Writing", None)
        if output is not None and suffix == _REPORT:
            from goscl_gui.api.document_pictures import draw_opened
            from goscl_gui.render.export.page import Page

            asked = replace(opened, document=ask(shown.document, question))
            draw_opened(asked, output, Page(), view=FINDINGS, names=names, earlier=shown)
        elif output is not None:
            found.to_file(output)
    if output is not None:
        note(f"{counted(len(found), 'finding')} written to {output}.")
    if as_json:
        say_json(found.record())
    elif output is None:
        _print_list(found)


COMMANDS = (findings,)
