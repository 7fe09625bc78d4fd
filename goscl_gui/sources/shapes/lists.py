"""What the readers of lists share: the rows above a list, and names that are spelled in several ways."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.cells.letter_case import case_is_noise
from goscl_gui.model.inference.doubt import AS_WRITTEN, Caution, Doubt, Remedy
from goscl_gui.model.inference.missing_marks import NEVER_WORDS
from goscl_gui.model.texts import distinct, packed
from goscl_gui.sources.shapes.signs import JUDGED_ROWS
from goscl_gui.sources.source import ReadOptions
from goscl_gui.sources.spreadsheet.grid import Grid, Row
from goscl_gui.sources.spreadsheet.tidy import check_rows_remain, plain_spelling
from goscl_gui.wording import cut_short

NOTHING = NEVER_WORDS | {"", "-"}
"""The cells that name no item and no object."""
QUOTED_LETTERS = 40
_COMMENT = re.compile("# |```")
_FENCE = ["```"]
_MOST_TITLES = 5


class Listed(NamedTuple):
    """The rows of a list, without its titles."""

    head: list[Row]
    """The first rows, by which the list is judged."""
    rest: Iterator[Row]
    titles: int
    notes: list[str]

    def rows_after(self, header_rows: int) -> Iterator[Row]:
        """Yield the rows from this place on."""
        return chain(self.head[header_rows:], self.rest)


class Alike(NamedTuple):
    """Names without those that are only another spelling."""

    names: Sequence[str]
    places: Indices
    """Where each of the original names is among them."""
    notes: list[str]


def list_rows(grid: Grid, options: ReadOptions, lone_cells_count: bool = False) -> Listed:
    """Skip comments and titles. Where `lone_cells_count` as data, what may be a title stays, with a doubt."""
    rows: Iterator[Row] = ((number, cells) for number, cells in grid.filled_rows() if cells != _FENCE)
    if options.skip_last:
        rows = _all_but_last(rows, options.skip_last)
    head = list(islice(rows, options.skip or 0, (options.skip or 0) + JUDGED_ROWS))
    notes = list(grid.notes)
    if options.skip is not None or options.verbatim:
        return Listed(head, rows, options.skip or 0, notes)
    first_rows = [cells for _, cells in head]
    comments = next((place for place, cells in enumerate(first_rows) if not _COMMENT.match(cells[0])), 0)
    lone = _count_lone_rows(first_rows[comments:])
    titles = comments if lone_cells_count else comments + lone
    if titles:
        title = cut_short(next(filter(None, first_rows[0])), QUOTED_LETTERS)
        notes.append(Caution(f"The title “{title}” above the list is skipped.", Remedy("Skip No Title", {"skip": 0})))
    if lone and lone_cells_count:
        title = cut_short(next(filter(None, first_rows[comments])), QUOTED_LETTERS)
        doubt = f"“{title}” is read as an item, but occurs only at the top. If it is a title, skip it."
        notes.append(Doubt(doubt, Remedy("Skip the Title", {"skip": comments + lone})))
    return Listed(head[titles:], rows, titles, notes)


def _all_but_last(rows: Iterator[Row], skipped: int) -> Iterator[Row]:
    waiting: deque[Row] = deque()
    height = 0
    for row in rows:
        height += 1
        waiting.append(row)
        if len(waiting) > skipped:
            yield waiting.popleft()
    check_rows_remain(height, skipped)


def _count_lone_rows(rows: list[list[str]]) -> int:
    """Count the first rows that have one cell, which occurs nowhere below, if longer rows follow."""
    for place, cells in enumerate(rows[: _MOST_TITLES + 1]):
        first, *others = filter(None, cells)
        if others or any(first in later for later in rows[place + 1 :]):
            return place
    return 0


def spelled_alike(names: Sequence[str], options: ReadOptions) -> Alike:
    """Merge names as a column's categories are merged. The spelling that comes first stays."""
    first_spelling: dict[str, str] = {}
    spellings = []
    example = ""
    for name in names:
        checkpoint()
        look = plain_spelling(name)
        earlier = first_spelling.setdefault(look.casefold(), name)
        is_same = earlier != name and (
            plain_spelling(earlier) == look or case_is_noise([plain_spelling(earlier), look])
        )
        if is_same and not options.verbatim:
            example = example or f"“{cut_short(earlier, QUOTED_LETTERS)}” and “{cut_short(name, QUOTED_LETTERS)}”"
            name = earlier
        spellings.append(name)
    notes: list[str] = []
    if example:
        notes.append(Caution(f"Names that differ only in case or spacing count as one, as {example} do.", AS_WRITTEN))
    return Alike(*distinct(packed(spellings)), notes)
