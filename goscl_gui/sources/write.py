"""Writing a table to a file."""

from collections.abc import Callable
from pathlib import Path

from goscl_gui.errors import InputError, LimitError
from goscl_gui.model.table import Table
from goscl_gui.sources.formats.registry import READ_ONLY_SUFFIXES, WRITABLE, Format, format_named
from goscl_gui.sources.target import Target
from goscl_gui.whole_file import replacing


def format_to_write(path: Path, name: str | None = None) -> Format:
    """Return the format of this name or, without one, that of the file's suffix."""
    suffix = path.suffix.lower()
    format = format_named(name) if name else next((f for f in WRITABLE if suffix in f.suffixes), None)
    if suffix in READ_ONLY_SUFFIXES and not name:
        format = None
    if format is None or format.write is None:
        suffixes = ", ".join(dict.fromkeys(f.suffixes[0] for f in WRITABLE))
        raise InputError(f"{path.name}: a table cannot be written as “{name or suffix}”. Use one of {suffixes}.")
    return format


def write_table(
    table: Table, path: Path, format: str | None = None, progress: Callable[[float], object] = lambda fraction: None
) -> tuple[str, ...]:
    """Write a table whole or not at all, and return notes on what the format cannot hold.

    `progress` is called often with the share done, and raises to cancel.
    """
    write = format_to_write(path, format).write
    assert write is not None
    with replacing(path) as scratch:
        target = Target(table, scratch, progress)
        try:
            write(target)
        except (InputError, LimitError) as error:
            raise (LimitError if isinstance(error, LimitError) else InputError)(f"{path.name}: {error}") from None
    return tuple(target.notes)
