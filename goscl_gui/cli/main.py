"""The `goscl` command. Each subcommand imports what it needs when it runs, so that help comes at once."""

import io
import sys
from typing import Annotated

import typer

from goscl_gui import __version__
from goscl_gui.cli import build, collections, draw, experiments, neighbours, rules, tables
from goscl_gui.cli.console import note, say
from goscl_gui.errors import GosclError

_EXAMPLES = """Examples:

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
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (tables, build, neighbours, draw, rules, collections, experiments):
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


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="goscl")
    except GosclError as error:
        note(f"goscl: {error}")
        sys.exit(1)


if __name__ == "__main__":
    main()
