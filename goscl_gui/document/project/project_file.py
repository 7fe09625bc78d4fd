"""The project file, whose format docs/projects.md describes."""

import struct
import zlib
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from goscl_gui import __version__
from goscl_gui.building.lattice_size import estimate
from goscl_gui.diagram.style import Style
from goscl_gui.diagram.views.view import CHOSEN, READABLE, View
from goscl_gui.document.document import Document
from goscl_gui.document.project.archive import DamageError, Reader, Writer, require, typed
from goscl_gui.document.project.stored_diagram import read_diagram, write_diagram
from goscl_gui.document.project.stored_exploration import read_exploration, write_exploration
from goscl_gui.document.project.stored_lattice import read_lattice, write_lattice
from goscl_gui.document.project.stored_readings import notes_on_readings, write_readings
from goscl_gui.document.project.stored_table import read_table, write_table
from goscl_gui.document.shown import context_of
from goscl_gui.errors import GosclError, InputError
from goscl_gui.model.lattice import Lattice
from goscl_gui.whole_file import Stamp, replacing

SUFFIX = ".goscl"
VERSION = 2

_FORMAT = "goscl-project"
_MANIFEST = "project.json"
_ZIP_FAULTS = (BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError, OverflowError, OSError, ValueError)


class Project(NamedTuple):
    """What a project file holds, and the notes on what could not be taken from it."""

    document: Document
    lattice: Lattice | None = None
    notes: tuple[str, ...] = ()


def is_project(source: str | Path) -> bool:
    """Tell whether a file is named as a project."""
    return Path(source).suffix.lower() == SUFFIX


def save_project(
    path: Path,
    document: Document,
    lattice: Lattice | None = None,
    known: Collection[Stamp] = (),
) -> None:
    """Write a project as `replacing` does. A lattice must be one of the document's context."""
    with replacing(path, known) as scratch, ZipFile(scratch, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        writer = Writer(archive)
        manifest = {
            "format": _FORMAT,
            "version": VERSION,
            "written_by": f"goscl-gui {__version__}",
            "table": write_table(writer, document.table),
            "diagram": write_diagram(writer, document),
            "lattice": None if lattice is None else write_lattice(writer, lattice),
        }
        write_readings(writer, document.table)
        write_exploration(writer, document.exploration)
        writer.json(_MANIFEST, manifest)


def load_project(path: Path, with_lattice: bool = True) -> Project:
    """Read the project file at a path."""
    try:
        with path.open("rb") as file:
            return read_project(file, path.name, with_lattice)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}. Check the file's name and permissions.") from None


def read_project(file: IO[bytes], name: str, with_lattice: bool = True) -> Project:
    """Read the content of a project file of this name. All that a kernel will rely on is checked."""
    try:
        with ZipFile(file) as archive:
            return _read(Reader(archive), with_lattice)
    except GosclError as error:
        raise type(error)(f"{name}: {error}") from None
    except (DamageError, *_ZIP_FAULTS) as error:
        raise InputError(
            f"{name}: this is no project file, or it is damaged: {_cause(error)}. "
            "Open an earlier copy, or copy the file again."
        ) from None


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, DamageError) else "it cannot be unpacked as a zip archive"


def _with_first_view_kept(document: Document) -> Document:
    """Make the nodes of version 1's first view of a large lattice hand-picked, or Focus would take their place."""
    if document.view.kind != View().kind or not document.visible:
        return document
    is_large = estimate(context_of(document), enough=READABLE).concepts > READABLE
    return replace(document, view=View(CHOSEN)) if is_large else document


def _with_cards_allowed(document: Document) -> Document:
    """Give today's default labels to a project that has those of version 1, if it has no places of dots to lose."""
    if document.visible or document.style.labels != "reduced":
        return document
    return replace(document, style=replace(document.style, labels=Style.labels))


def _read(reader: Reader, with_lattice: bool) -> Project:
    manifest = reader.json(_MANIFEST)
    require(manifest.get("format") == _FORMAT, f"{_MANIFEST} belongs to another program")
    version = typed(manifest.get("version"), "the version", int)
    require(version >= 1, f"there is no version {version}")
    if version > VERSION:
        raise InputError(
            f"it was saved by a newer goscl-gui, in format version {version}; this one reads up to version {VERSION}. "
            "Upgrade goscl-gui to open it."
        )
    table = read_table(reader, typed(manifest.get("table"), "the table", dict))
    document = read_diagram(reader, typed(manifest.get("diagram"), "the diagram", dict), table)
    document = replace(document, exploration=read_exploration(reader))
    if version == 1:
        document = _with_cards_allowed(_with_first_view_kept(document))
    notes = notes_on_readings(reader, table, manifest.get("written_by"))
    if manifest.get("lattice") is None or not with_lattice:
        return Project(document, notes=notes)
    context = context_of(document)
    try:
        lattice = read_lattice(reader, typed(manifest["lattice"], "its entry", dict), context)
    except (DamageError, *_ZIP_FAULTS) as error:
        left_out = f"The stored lattice is left out, since {_cause(error)}. Build it again."
        return Project(document, notes=(*notes, left_out))
    return Project(document, lattice, notes)
