"""Tables and blocks of cells from the clipboard."""

import io
from collections.abc import Callable
from dataclasses import replace

from goscl_gui.sources.formats.delimited import split_rows
from goscl_gui.sources.read import GUESS_ALL, Reading, ReadOptions, read_bytes
from goscl_gui.sources.spreadsheet.formulas import unguarded

CLIPBOARD = "Clipboard"


def table_from_text(
    text: str,
    options: ReadOptions = GUESS_ALL,
    progress: Callable[[float], object] = lambda fraction: None,
) -> Reading:
    """Read cells copied from a spreadsheet, or the text of a file of any format."""
    return read_bytes(text.encode(errors="replace"), CLIPBOARD, replace(options, encoding="utf-8"), progress)


def block_from_text(text: str) -> list[list[str]]:
    """Split copied cells into rows of one length. Only tabs separate them, as spreadsheets have it.

    >>> block_from_text("a\\t1,5\\r\\nb\\r\\n")
    [['a', '1,5'], ['b', '']]
    """
    try:
        rows = [cells for _, cells in split_rows(io.StringIO(text, newline=""), "\t")]
    except ValueError:
        # Spreadsheets quote only cells of several lines, so a lone quote is the cell's own.
        rows = [line.split("\t") for line in text.splitlines()]
    width = max([1, *map(len, rows)])
    return [[unguarded(cell.strip()) for cell in cells] + [""] * (width - len(cells)) for cells in rows]
