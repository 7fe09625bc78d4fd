"""`goscl text`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from goscl_gui.cli.arguments import AsJson, Source
from goscl_gui.cli.console import note, say, say_json, working
from goscl_gui.cli.tables import Output, To, write_and_report
from goscl_gui.errors import InputError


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
    language: Annotated[
        str, typer.Option(metavar="NAME", help="For the stems and the stop words, such as german, or other.")
    ] = "english",
    stop_words: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The words to drop, in place of the language's usual ones; or none."),
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The text encoding, if it is misread.")] = None,
    to: To = None,
    as_json: AsJson = False,
) -> None:
    """Turn documents into a table of their terms' TF-IDF levels.

    Example: goscl text articles.zip --terms 500 -o articles.goscl
    """
    from goscl_gui.document.document import Document
    from goscl_gui.document.project.project_file import is_project, save_project
    from goscl_gui.sources.corpus.documents_to_table import check_choices, read_collection, weigh
    from goscl_gui.sources.corpus.language import check_language
    from goscl_gui.sources.corpus.texts import ABOUT_LEVELS
    from goscl_gui.sources.write import format_to_write

    check_choices(terms, sparseness, values)
    language = check_language(language)
    dropped = None if stop_words is None else _read_stop_words(stop_words)
    as_project = to is None and is_project(output)
    if not as_project:
        format_to_write(output, to)
    Source(str(source)).check_output(output)
    with working("Reading") as report:
        collection = read_collection(
            source, encoding, lambda share: report("Reading", share), language, dropped, keep_texts=as_project
        )
        weighing = weigh(collection, terms, sparseness, values)
    for line in weighing.notes:
        note(line)
    if as_project:
        save_project(output, Document(weighing.table()))
    else:
        write_and_report(weighing.table(), output, to)
    if as_json:
        sizes = {"objects": len(weighing.documents), "attributes": len(weighing.terms)}
        say_json(sizes | {"sparseness": weighing.sparseness, "cuts": weighing.cuts.tolist()})
    else:
        say(weighing.sentence())
        say(ABOUT_LEVELS)


def _read_stop_words(name: str) -> frozenset[str]:
    from goscl_gui.sources.corpus.language import stop_words_in
    from goscl_gui.sources.source import Source as FileBytes

    if name == "none":
        return frozenset()
    try:
        data = Path(name).read_bytes()
        return stop_words_in("".join(FileBytes(data).blocks()) if data else "")
    except OSError as error:
        raise InputError(f"{name}: cannot be read: {error.strerror}. Name a file of stop words, or none.") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


COMMANDS: tuple[Callable[..., None], ...] = (text,)
