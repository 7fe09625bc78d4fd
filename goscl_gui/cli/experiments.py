"""`goscl experiment`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from goscl_gui.cli.arguments import AsJson
from goscl_gui.cli.console import note, say, say_json, working

_NAMES = "sparseness, attributes, sparse-attributes, levels, text-objects, text-levels, loa, or all."


def experiment(
    name: Annotated[str, typer.Argument(metavar="NAME", help=_NAMES)],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where NAME.csv and NAME.svg go.")],
    text: Annotated[
        Path | None, typer.Option(metavar="SOURCE", help="A folder or archive of documents, for the text experiments.")
    ] = None,
    repeats: Annotated[int, typer.Option(metavar="R", min=1, help="Each point is the mean of R runs.")] = 10,
    workers: Annotated[int, typer.Option(metavar="K", min=1, help="The threads that the merge method may use.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Repeat an experiment of the GOSCL or LOA paper. Its data and its plot are saved.

    Example: goscl experiment loa --repeats 1 -o results
    """
    from goscl_gui.experiments.registry import chosen_experiments, run_experiments

    names = chosen_experiments(name, text is not None)
    if name == "all" and text is None:
        note("The two text experiments are left out. Name a collection with --text to run them.")
    with working("Preparing") as report:
        files = list(map(str, run_experiments(names, output, text, repeats, workers, report)))
    if as_json:
        say_json({"files": files})
    else:
        say("\n".join(files))


COMMANDS: tuple[Callable[..., None], ...] = (experiment,)
