"""`goscl build`."""

import os
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from goscl_gui.cli.arguments import AsJson, ListedOutcome, Maths, MinSupport, Source, takes_table
from goscl_gui.cli.console import say, say_json, working
from goscl_gui.errors import InputError
from goscl_gui.wording import counted

if TYPE_CHECKING:
    from goscl_gui.document.open_document import Opened
    from goscl_gui.model.lattice import Lattice

_SUFFIXES = (".goscl", ".json", ".graphml", ".csv", ".xlsx", ".tex", ".parquet")
_LISTS = (".csv", ".xlsx")


@takes_table
def build(
    source: Source,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help=f"Write the lattice: {', '.join(_SUFFIXES)}.")
    ] = None,
    min_support: MinSupport = None,
    outcome: ListedOutcome = None,
    details: Annotated[
        bool, typer.Option("--details", help="Add stability and objects to a .csv list. An .xlsx list has them anyway.")
    ] = False,
    no_edges: Annotated[bool, typer.Option("--no-edges", help="Find the concepts, but not their covers.")] = False,
    count_only: Annotated[bool, typer.Option("--count-only", help="Count the concepts; `fast` stores none.")] = False,
    method: Annotated[
        Literal["fast", "incremental", "merge"], typer.Option(help="All give the same lattice.")
    ] = "fast",
    merge_levels: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="`merge` splits the objects into 2^N parts.")
    ] = None,
    workers: Annotated[int | None, typer.Option(metavar="K", min=1, help="By default, one for every core.")] = None,
    backend: Annotated[
        Literal["threads", "processes", "dask"] | None,
        typer.Option(help="Where the workers run; by default on threads."),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="A Dask scheduler; without it Dask starts a local cluster."),
    ] = None,
    memory: Annotated[
        str | None, typer.Option(metavar="SIZE", help="Such as 4GB; by default half of what is available.")
    ] = None,
    maths: Maths = False,
    as_json: AsJson = False,
) -> None:
    """Build the lattice, or an iceberg, and say how large it is.

    Example: goscl build sample:panels -o concepts.csv
    """
    if output and count_only:
        raise typer.BadParameter("--count-only keeps no lattice to write.", param_hint="--output")
    if output and output.suffix.lower() not in _SUFFIXES:
        raise InputError(
            f"{output}: a lattice cannot be written under this name. End it in one of {', '.join(_SUFFIXES)}."
        )
    if details and not (output and output.suffix.lower() in _LISTS):
        raise typer.BadParameter("it needs an --output that ends in .csv or .xlsx.", param_hint="--details")
    from goscl_gui.building.build import build_lattice, count_lattice, write_parquet
    from goscl_gui.building.lattice_size import read_bytes
    from goscl_gui.building.options import BuildOptions, read_support
    from goscl_gui.building.progress import Progress
    from goscl_gui.document.edits.outcome import with_typed_outcome
    from goscl_gui.document.shown import context_of

    to_parquet = output is not None and output.suffix.lower() == ".parquet"
    if output and not to_parquet:
        source.check_output(output, updates_project=True)
    opened = source.open()
    if outcome is not None:
        opened = replace(opened, document=with_typed_outcome(opened.document, outcome))
    context = context_of(opened.document)
    options = BuildOptions(
        method=method,
        merge_levels=merge_levels,
        workers=workers,
        backend=backend or ("dask" if scheduler else "threads"),
        scheduler=scheduler,
        min_support=read_support(min_support or 0, len(context.objects)),
        edges=not no_edges,
        memory=None if memory is None else read_bytes(memory),
    )
    start = perf_counter()
    with working("Building") as report:

        def monitor(progress: Progress) -> None:
            report(progress.sentence(), progress.fraction)

        if count_only:
            concepts, edges = count_lattice(context, options, monitor)
        elif output and to_parquet:
            # Arrow's own allocator reserves so much address space that a build would not fit under `ulimit -v`.
            os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
            concepts, edges = write_parquet(context, options, output, monitor)
        else:
            lattice = build_lattice(context, options, monitor)
            concepts = len(lattice)
            edges = None if lattice.edges is None else len(lattice.edges)
    seconds = perf_counter() - start
    if output and not to_parquet:
        _write(output, opened, lattice, details, maths)
    if as_json:
        shape = {"objects": len(context.objects), "attributes": len(context.attributes)}
        say_json(shape | {"concepts": concepts, "edges": edges, "seconds": round(seconds, 6)})
    else:
        covers = "" if edges is None else f" and {counted(edges, 'edge')}"
        say(f"{counted(concepts, 'concept')}{covers} in {seconds:.2f} s")


def _write(path: Path, opened: "Opened", lattice: "Lattice", details: bool, maths: bool) -> None:
    suffix = path.suffix.lower()
    details = details or suffix == ".xlsx"
    with working("Writing") as report:
        if suffix == ".goscl":
            from goscl_gui.document.project.project_file import save_project

            is_update = opened.path is not None and opened.path.resolve() == path.resolve()
            save_project(path, opened.document, lattice, known=[opened.stamp] if is_update else [])
        elif suffix == ".tex" or (suffix in _LISTS and (details or opened.document.outcome is not None)):
            import numpy as np

            from goscl_gui.analysis.listings.concepts import concept_listing
            from goscl_gui.document.outcome_context import outcome_in
            from goscl_gui.sources.list_files import write_list

            places = np.arange(len(lattice), dtype=np.int32)
            write_list(path, concept_listing(lattice, places, outcome_in(opened.document), details), has_maths=maths)
        else:
            from goscl_gui.document.outputs.lattice_files import write_lattice

            write_lattice(lattice, path, lambda fraction: report("Writing", fraction))


COMMANDS = (build,)
