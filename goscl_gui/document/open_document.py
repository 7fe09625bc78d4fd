"""Opening a table or a project as a document."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from goscl_gui.analysis.outcomes.typed import read_target
from goscl_gui.document.document import Document
from goscl_gui.document.edits.scales import with_schema
from goscl_gui.document.project.project_file import is_project, load_project
from goscl_gui.document.saved_places import document_of
from goscl_gui.errors import GosclError, InputError
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.schema import Schema, SchemaSource, read_schema, schema_of
from goscl_gui.sources.read import GUESS_ALL, Reading, ReadOptions, read_table
from goscl_gui.sources.samples import PREFIX, sample_named
from goscl_gui.whole_file import Stamp, stamp_of


@dataclass(frozen=True, eq=False)
class Opened:
    """A document that has just been read, and where it came from."""

    document: Document
    title: str
    path: Path | None = None
    """The file that it came from, if any."""
    lattice: Lattice | None = None
    """One that was stored with it."""
    notes: tuple[str, ...] = ()
    """The guesses that matter."""
    reading: Reading | None = None
    """How a table file was understood."""
    stamp: Stamp = None
    """Of a project file, from before it was read."""


def open_source(
    source: str | Path,
    options: ReadOptions,
    progress: Callable[[float], object] = lambda fraction: None,
    *,
    with_lattice: bool = True,
) -> Opened:
    """Open a file, or `sample:NAME`. Without `with_lattice`, no time is spent on a lattice that a project holds."""
    if options.schema is not None:
        options = replace(options, schema=schema_from(options.schema))
    if is_project(source):
        return _open_project(Path(source), options, with_lattice)
    reading = read_table(source, options, progress)
    document = document_of(reading)
    if not str(source).startswith(PREFIX):
        return Opened(document, Path(source).name, Path(source), notes=reading.notes, reading=reading)
    sample = sample_named(str(source).removeprefix(PREFIX))
    if sample.noun:
        document = replace(document, style=replace(document.style, noun=sample.noun))
    if sample.outcome and options == GUESS_ALL:
        document = replace(document, outcome=read_target(reading.table, sample.outcome))
    return Opened(document, sample.name, notes=reading.notes, reading=reading)


def schema_from(source: SchemaSource) -> Schema:
    """Read a schema as `read_schema` does, or take that of a project."""
    if isinstance(source, str | Path) and is_project(source):
        table = load_project(Path(source), with_lattice=False).document.table
        return replace(read_schema(schema_of(table)), origin=Path(source).name)
    return read_schema(source)


def _open_project(path: Path, options: ReadOptions, with_lattice: bool) -> Opened:
    for option, value in vars(replace(options, schema=None)).items():
        if value is not None and option != "keep":
            raise InputError(
                f"{path.name}: a project holds its cells already read, so the option “{option}” does not apply to it. "
                "Leave the option out."
            )
    as_saved = options.schema is None and not options.keep
    schema = read_schema(options.schema)
    stamp = stamp_of(path)
    document, lattice, notes = load_project(path, with_lattice and as_saved)
    try:
        document = document if as_saved else with_schema(document, schema, options.keep)
    except GosclError as error:
        raise type(error)(f"{path.name}: {error}") from None
    if document.unticked or document.only is not None:
        notes += ("The project leaves out some of its columns or objects, as it did when it was saved.",)
    return Opened(document, path.name, path, lattice, notes, stamp=stamp)
