"""`goscl text`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from goscl_gui.cli.arguments import AsJson, Source
from goscl_gui.cli.console import note, say, say_json, working
from goscl_gui.cli.tables import Output, To, write_and_report


def text(
    source: Annotated[
        Path, typer.Argument(metavar="SOURCE", help="A folder of text files, or a .zip or .tar archive of them.")
    ],
    output: Output,
    terms: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Keep the N terms that are found in most documents.")
    ] = None,
    sparseness: Annotated[
        float | None,
        typer.Option(metavar="S", help="The share of zeros. By default about 5 terms are left to each document."),
    ] = None,
    values: Annotated[int, typer.Option(metavar="V", min=2, help="The scale is 0 to V − 1; 2 gives crosses.")] = 5,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The text encoding, if it is misread.")] = None,
    to: To = None,
    as_json: AsJson = False,
) -> None:
    """Turn documents into a table of their terms' TF-IDF levels.

    Example: goscl text articles.zip --terms 500 -o terms.mtx
    """
    from goscl_gui.sources.corpus.documents_to_table import check_choices, read_collection, weigh
    from goscl_gui.sources.write import format_to_write

    check_choices(terms, sparseness, values)
    format_to_write(output, to)
    Source(str(source)).check_output(output)
    with working("Reading") as report:
        collection = read_collection(source, encoding, lambda share: report("Reading", share))
        weighing = weigh(collection, terms, sparseness, values)
    for line in weighing.notes:
        note(line)
    write_and_report(weighing.table(), output, to)
    if as_json:
        sizes = {"objects": len(weighing.documents), "attributes": len(weighing.terms)}
        say_json(sizes | {"sparseness": weighing.sparseness, "cuts": weighing.cuts.tolist()})
    else:
        say(weighing.sentence())


COMMANDS: tuple[Callable[..., None], ...] = (text,)
