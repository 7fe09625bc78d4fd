"""The arguments that several commands share."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from goscl_gui.cli.console import note, working
from goscl_gui.errors import InputError
from goscl_gui.whole_file import check_writable

if TYPE_CHECKING:
    from goscl_gui.document.document import Document
    from goscl_gui.document.open_document import Opened
    from goscl_gui.model.context import Context
    from goscl_gui.sources.read import ReadOptions

ListedOutcome = Annotated[
    str | None, typer.Option(metavar="WHAT", help="A column, or a condition such as class=p, to measure in each group.")
]
Maths = Annotated[bool, typer.Option("--maths", help="In .tex, set $...$ in names as a formula.")]
ListFile = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the list as .csv, .xlsx, .json or .tex.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
MinSupport = Annotated[
    str | None, typer.Option(metavar="S", help="The least support: a number of objects, or a share such as 5% or 0.05.")
]
Title = Annotated[str | None, typer.Option(metavar="TEXT", help="A title, which stands above the picture.")]
Noun = Annotated[str | None, typer.Option(metavar="WORD", help="What the objects are called, such as passengers.")]
Names = Annotated[bool, typer.Option("--names", help="In an .html report, name the objects of each group.")]


class Source(NamedTuple):
    """A table and how to read it."""

    table: Annotated[str, typer.Argument(metavar="TABLE", help="A table file, a .goscl project, or sample:NAME.")]
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help="The file's format; `goscl formats` lists them.")
    ] = None
    schema: Annotated[Path | None, typer.Option(metavar="FILE", help="A TOML file of scales.")] = None
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The text encoding, if it is misread.")] = None
    header: Annotated[bool | None, typer.Option("--header/--no-header", help="Whether a row names the columns.")] = None
    keep: Annotated[list[str] | None, typer.Option(metavar="COLUMN", help="Use only this column; repeatable.")] = None
    separator: Annotated[str | None, typer.Option(metavar="CHAR", help="The character between cells, or tab.")] = None
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="A workbook's sheet, by name or number.")] = None
    skip: Annotated[int | None, typer.Option(metavar="N", min=0, help="Rows above the table, such as a title.")] = None
    verbatim: Annotated[
        bool | None, typer.Option("--verbatim", help="Skip no totals or footers, and merge no spellings.")
    ] = None
    skip_last: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Rows at the end that are no objects, such as averages.")
    ] = None
    dates: Annotated[
        str | None, typer.Option(metavar="dmy|mdy", help="The order of day and month, where the cells leave it open.")
    ] = None
    sides: Annotated[
        str | None, typer.Option(metavar="auto|one|both", help="Whether guessed scales also say “not” and “at most”.")
    ] = None

    @property
    def options(self) -> "ReadOptions":
        from goscl_gui.sources.read import ReadOptions

        given: dict[str, Any] = self._asdict() | {"keep": tuple(self.keep or ())}
        del given["table"]
        return ReadOptions(**given)

    def check_output(self, path: Path, updates_project: bool = False) -> None:
        """Refuse, before any long work, an output that cannot be written or would replace a file that is read.

        A command that `updates_project` may write to the project that it opened, if that loses nothing.
        """
        check_writable(path)
        as_saved = updates_project and path.suffix.lower() == ".goscl" and not (self.schema or self.keep)
        for role, read in (("table", None if as_saved else Path(self.table)), ("schema", self.schema)):
            if read is None or not (path.exists() and read.exists()):
                continue
            if path.samefile(read):
                raise InputError(f"{path}: this is the {role} being read, which would be lost. Choose another name.")
            if any(map(read.samefile, path.resolve().parents)):
                raise InputError(f"{path}: this is among the documents being read. Write outside {read}.")

    def check_list_output(self, path: Path | None) -> None:
        """Like `check_output`, for a list, if one is to be written."""
        if path is not None:
            from goscl_gui.sources.list_files import check_suffix

            self.check_output(path)
            check_suffix(path)

    def open(self, with_lattice: bool = False) -> "Opened":
        """Read the table, and report the guesses that matter."""
        from goscl_gui.document.open_document import open_source

        with working("Reading") as report:
            opened = open_source(
                self.table, self.options, progress=partial(report, "Reading"), with_lattice=with_lattice
            )
        for text in opened.notes:
            note(text)
        document = opened.document
        is_project = opened.reading is None
        if is_project and document.outcome is not None and document.outcome.column in document.table.by_id:
            note(f"Its outcome is “{document.outcome.name(document.table)}”, whose column gives no conditions.")
        return opened

    def document(self, outcome: str | None = None) -> "Document":
        """Read the table, and choose the outcome that a text names, if any."""
        from goscl_gui.document.edits.outcome import with_typed_outcome

        document = self.open().document
        return document if outcome is None else with_typed_outcome(document, outcome)

    def context(self) -> "Context":
        from goscl_gui.document.shown import context_of

        return context_of(self.open().document)


def takes_table(command: Callable[..., None]) -> Callable[..., None]:
    """Spell out a command's first parameter, a Source, as the argument TABLE and its options."""
    shared = list(inspect.signature(Source).parameters.values())
    own = list(inspect.signature(command).parameters.values())[1:]

    @wraps(command)
    def run(**given: Any) -> None:
        command(Source(**{field: given.pop(field) for field in Source._fields}), **given)

    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (shared[0], *own, *shared[1:])]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
