"""Opening a table or a project as a document."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from goscl_gui.document.document import Document
from goscl_gui.model.lattice import Lattice
from goscl_gui.sources.reading import ReadOptions, read_table


@dataclass(frozen=True, eq=False)
class Opened:
    document: Document
    title: str
    path: Path | None = None
    """The file that it came from, if any."""
    lattice: Lattice | None = None
    """One that was stored with it."""
    notes: tuple[str, ...] = ()
    """The guesses that matter."""


def open_source(source: str | Path, options: ReadOptions, check: Callable[[], None] = lambda: None) -> Opened:
    """Open a file, or `sample:NAME`."""
    reading = read_table(source, options, check)
    path = None if str(source).startswith("sample:") else Path(source)
    title = path.name if path else str(source).removeprefix("sample:")
    return Opened(Document(reading.table), title, path, notes=reading.notes)
