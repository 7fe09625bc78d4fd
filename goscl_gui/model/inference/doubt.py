"""The notes on a table's reading that are warnings, and the remedies that they offer."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from goscl_gui.errors import InputError


class Remedy(NamedTuple):
    """Another way to read a file, which the import preview offers as a button."""

    title: str
    settings: Mapping[str, Any]
    """Reading options or, with `columns`, the keys that a schema would give each of them."""
    columns: tuple[str, ...] = ()


class Offer(str):
    """A note that comes with other ways to read the file."""

    remedies: tuple[Remedy, ...]

    def __new__(cls, text: str, *remedies: Remedy) -> Self:
        note = super().__new__(cls, text)
        note.remedies = remedies
        return note


class Caution(Offer):
    """A note on a row that was dropped or a value that was changed. Python's callers get it as a warning."""


class Doubt(Caution):
    """A caution about something that can be read in two ways, so that the user should look at it."""


class RemediableError(InputError):
    """A file was not understood, and one of the remedies may help."""

    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__(message)
        self.remedies = remedies


AS_WRITTEN = Remedy("Keep Every Row and Spelling", {"verbatim": True})


def reworded(note: str, text: str) -> str:
    """Return a text that includes a note, and is as much of a warning as the note is."""
    return type(note)(text, *note.remedies) if isinstance(note, Offer) else text


def remedies_of(note: object) -> tuple[Remedy, ...]:
    """Return the remedies of any note or error."""
    return note.remedies if isinstance(note, Offer | RemediableError) else ()


def gravest_first(note: str) -> tuple[bool, bool]:
    """The key that sorts doubts before other cautions, and those before plain notes."""
    return not isinstance(note, Doubt), not isinstance(note, Caution)
