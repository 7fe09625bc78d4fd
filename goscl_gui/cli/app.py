"""The subcommands of `goscl`. Each imports what it needs when it runs, so that help comes at once."""

from typing import Annotated

import typer

from goscl_gui import __version__
from goscl_gui.cli import (
    build,
    classical,
    corpus,
    draw,
    experiments,
    exploration,
    findings,
    neighbours,
    prepare,
    rules,
    tables,
)
from goscl_gui.cli.console import say

# The \b keeps the lines from being joined.
_EXAMPLES = """\b
Examples:
  goscl info sample:panels
  goscl build table.csv --min-support 5% -o concepts.csv
  goscl neighbours sample:panels --having wide
  goscl draw sample:panels -o panels.svg
"""

app = typer.Typer(
    help="Build, browse and draw the concept lattice of a table. `goscl-gui` opens the window.",
    epilog=_EXAMPLES,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for module in (tables, build, neighbours, draw, findings, rules, exploration, classical, corpus, experiments, prepare):
    for command in module.COMMANDS:
        app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        say(f"goscl {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Options before the subcommand."""
