"""Telling the rows that are no objects: totals and footnotes. Those that only may be stay, with a warning."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import isclose, nan

import numpy as np
from numpy.typing import NDArray

from goscl_gui.model.cells.marks import BLANKS, CROSSES
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import likeliest_notation, read_all
from goscl_gui.model.inference.doubt import AS_WRITTEN, Caution, Doubt, Remedy
from goscl_gui.model.table import Table
from goscl_gui.wording import counted, cut_short, listing

_TOTALS = "(?:sub)?total[es]?|totaal|sum|summe|suma|somme|gesamt(?:summe|ergebnis)?|insgesamt|celkem|spolu|razem|итого"
_MEANS = "average|avg|mean|median|mittelwert|durchschnitt|moyenne|promedio"
_JUST_TOTAL = re.compile(rf"(?i)(?:grand )?(?:{_TOTALS})(?: ?\(.*\))?\s*:?")
_TOTAL = re.compile(rf"(?i).* (?:sub)?total|(?:grand )?(?:{_TOTALS})(?: ?\(.*\))?\s*:?")
"""Also matches the subtotals of a pivot table, such as “North Total”."""
_SUMMARY = re.compile(
    rf"(?i)(?:^count|\b(?<!above.)(?<!below.)(?:{_TOTALS}|{_MEANS}))(?: score| mark| grade| ?\(.*\))?:?$"
    rf"|^(?:{_TOTALS})\b"
)
_STATISTIC = re.compile(r"(?i)(?:n|%|min|max|minimum|maximum|mode|range|sd|st(?:an)?d.*|variance|percent.*)\W*")
_REMARK = re.compile(r"(?i)(?:sources?|notes?|quellen?|fuente|legend)\s*:|(?:generated|exported) (?:on|by|at) ")
_FOOTER = re.compile(r"(?i)(?:generated|exported) (?:on|by|at):?$|[*#©†¹]+ |```")
_FOOTER_OR_NAME = re.compile(r"(?i)(?:generated|exported) |[*#©†¹]")
_SENTENCE = re.compile(r"[(\[]?\w[)\]] |(?:\S+\s+){3}\S.*\.$|(?:\S+\s+){7}\S")
_LONGEST_VALUE = 9
"""A second cell that is longer belongs to a footnote."""
_TAIL = 12
"""The last rows, in which summaries and remarks are looked for."""
_SEARCHED = 20_000
"""Subtotals are looked for among at most this many different labels."""
_LABEL_COLUMNS = 3
_COMPARED_COLUMNS = 50
_GLANCED_ROWS = 20
_ROUNDING = 1e-3
"""How far, relatively, a total may be from the sum of rounded figures."""
_QUOTED_LETTERS = 60
_LISTED = 5

Rows = NDArray[np.intp] | slice


def is_footer(cells: list[str], prose_counts: bool) -> bool:
    """Tell whether a row that is set apart from those above it may begin a footer."""
    first, *others = filter(None, map(str.strip, cells))
    if _JUST_TOTAL.fullmatch(first) or _FOOTER.match(first) or _REMARK.match(first):
        return True
    if _FOOTER_OR_NAME.match(first):
        # The cells after “†Dodo” are values, but a comma in a footnote is followed by a space.
        has_one_long_cell = len(others) == 1 and len(cells) > 2 and len(others[0]) > _LONGEST_VALUE
        return not others or cells[1].startswith(" ") or has_one_long_cell
    return prose_counts and not others and bool(_SENTENCE.match(first))


def footer_note(first_cell: str) -> Caution:
    """Say that a footer is skipped."""
    return Caution(f"The footer {_quoted(first_cell)} below the table is skipped.", AS_WRITTEN)


@np.errstate(all="ignore")
def summary_rows(table: Table, habit: Notation) -> tuple[list[int], list[str]]:
    """Return the rows that are totals of the others or remark on them, and notes on those and on doubtful ones.

    A label is not enough, since an object may be called Total: the row must also add up.
    """
    if table.height < 3 or len(table.columns) < 2:
        return [], []
    end = _start_of_remarks(table)
    notes: list[str] = [footer_note(_label(table, end))] if end < table.height else []
    figures = _Figures(table, habit)
    labelled = [g for g in _labelled_totals(table) if g < end]
    summaries = range(_start_of_summaries(table, end), end)
    totals = _true_totals(figures, labelled, summaries.start)
    if not summaries and not _label(table, end - 1) and figures.is_nameless_total(end - 1):
        totals.append(end - 1)
    if totals:
        labels = dict.fromkeys(_quoted(_label(table, g)) for g in totals[:_TAIL] if _label(table, g))
        skipped = f"{counted(len(totals), 'row')} ({listing([*labels], _LISTED) or 'no label'})"
        notes.append(Caution(f"Skipped, as the sum of other rows: {skipped}.", AS_WRITTEN))
    last_rows = [g for g in summaries if g not in totals]
    if not last_rows and end - 1 not in totals and figures.all_add_up(end - 1):
        last_rows = [end - 1]
    if last_rows:
        notes.append(_doubt_about_last_rows(table, last_rows))
    elif labelled and not totals and any(figures.adds_up(g, slice(g)) for g in labelled[:1]):
        label = _quoted(_label(table, labelled[0]))
        notes.append(Doubt(f"Rows like {label} are read as objects, since only some add up. Delete what is no object."))
    return [*totals, *range(end, table.height)], notes


def _true_totals(figures: "_Figures", labelled: list[int], summaries_start: int) -> list[int]:
    """Return those of the rows labelled as totals that sum up their group, or the whole table."""
    inner = [g for g in labelled if g < summaries_start]
    plain = np.delete(np.arange(summaries_start), inner)
    groups = {g: slice(above + 1, g) for above, g in pairwise([-1, *labelled])}
    true = [
        g
        for g in labelled
        if figures.is_total(g, groups[g]) or (g in (0, *labelled[-2:]) and figures.is_total(g, plain))
    ]
    # Where only some of them add up, "total" is one of the table's own categories.
    return true if set(inner) <= set(true) else [g for g in true if g >= summaries_start and len(inner) < 2]


def _start_of_summaries(table: Table, end: int) -> int:
    """Find the last rows that are labelled as totals or averages, with the minima and the like among them."""
    start = end
    for g in range(end - 1, max(1, end - _TAIL), -1):
        label = _label(table, g)
        # Average may be a grade, but then it stands in other rows too.
        if _SUMMARY.search(label) and (_TOTAL.fullmatch(label) or not _recurs(table, g, label)):
            start = g
        elif not _STATISTIC.fullmatch(label):
            break
    return start


def _doubt_about_last_rows(table: Table, rows: list[int]) -> Doubt:
    labels = listing([_quoted(_label(table, g) or table.columns[0].cell(g)) for g in rows], _LISTED)
    count = table.height - rows[0]
    last = "Row" if count == 1 else f"{count} Rows"
    return Doubt(
        f"Read as objects, though they may sum up the others: {counted(len(rows), 'row')} ({labels}). "
        f"To leave the table's end out, give the option skip-last as {count}.",
        Remedy(f"Leave Out the Last {last}", {"skip_last": count}),
    )


def _quoted(cell: str) -> str:
    return f"“{cut_short(cell, _QUOTED_LETTERS)}”"


def _label(table: Table, row: int) -> str:
    """Return the one of a row's first cells that says total, or else the first that has a letter."""
    cells = [column.cell(row) for column in table.columns[:_LABEL_COLUMNS]]
    words = (cell for cell in cells if cell == "%" or any(map(str.isalpha, cell)))
    return next(filter(_TOTAL.fullmatch, cells[:2]), None) or next(words, "")


def _recurs(table: Table, row: int, label: str) -> bool:
    column = next(column for column in table.columns if column.cell(row) == label)
    codes = column.all_codes(table.height)
    return bool(np.count_nonzero(codes == codes[row]) > 1)


def _start_of_remarks(table: Table) -> int:
    start = table.height
    for g in range(table.height - 1, max(1, table.height - _TAIL), -1):
        if any(column.cell(g) for column in table.columns[1:]):
            break
        if _REMARK.match(table.columns[0].cell(g)):
            start = g
    return start


def _labelled_totals(table: Table) -> list[int]:
    found = np.zeros(table.height, np.bool_)
    for column in table.columns[:2]:
        if codes := [code for code, cell in enumerate(column.values[:_SEARCHED]) if _TOTAL.fullmatch(cell)]:
            found |= np.isin(column.all_codes(table.height), codes)
        for g in range(max(0, table.height - _TAIL), table.height):
            found[g] |= _TOTAL.fullmatch(column.cell(g)) is not None
    return np.flatnonzero(found).tolist()


class _Figures:
    """The first columns as numbers, in which a cross is 1 and other text is NaN. Each is read when first needed."""

    def __init__(self, table: Table, habit: Notation) -> None:
        self._table = table
        self._habit = habit
        self._read: dict[int, NDArray[np.float64]] = {}

    def is_total(self, row: int, others: Rows) -> bool:
        """Tell whether a row that is labelled as a total adds up, and has no name of its own before that label."""
        first = self._table.columns[0]
        has_no_name = first.cell(row) in ("", _label(self._table, row), first.cell(max(row - 1, 0)))
        return has_no_name and self.adds_up(row, others)

    def is_nameless_total(self, row: int) -> bool:
        return not self._table.columns[0].cell(row) and self.all_add_up(row)

    def adds_up(self, row: int, others: Rows) -> bool:
        """Tell whether a row holds the sums of most of its columns. The others may be rates or averages."""
        compared = [(cell, rest) for cell, rest in self._compared(row, others) if cell or rest.any()]
        sums = [cell for cell, rest in compared if _is_sum(cell, rest)]
        # In a table of crosses, a 1 is the sum of its column too easily.
        return 2 * len(sums) > len(compared) and any(abs(cell) > 1 for cell in sums)

    def all_add_up(self, row: int) -> bool:
        """Tell whether a row is the sum of those above it in every column, of which two have several figures."""
        # A few rows show, without reading whole columns, that an ordinary row is too small to be a sum.
        for column in self._table.columns[1 : 1 + _LABEL_COLUMNS]:
            numbers = _numbers([column.cell(g) for g in range(max(0, row - _GLANCED_ROWS), row + 1)], self._habit)
            if np.nansum(numbers[:-1] / 2) > numbers[-1] > 0:
                return False
        telling = 0
        for cell, rest in self._compared(row, slice(row)):
            if not _is_sum(cell, rest):
                return False
            if np.count_nonzero(rest) > 2:
                telling += 1
        return telling > 1

    def _compared(self, row: int, others: Rows) -> Iterator[tuple[float, NDArray[np.float64]]]:
        """Yield each number of a row, with those of its column in the other rows."""
        for column in self._table.columns[:_COMPARED_COLUMNS]:
            if np.isfinite(_numbers([column.cell(row)], self._habit)[0]):
                if column.id not in self._read:
                    self._read[column.id] = _numbers(column.values, self._habit)[column.all_codes(self._table.height)]
                cell = self._read[column.id][row]
                rest = self._read[column.id][others]
                known = rest[~np.isnan(rest)]
                if not np.isnan(cell) and len(known):
                    yield float(cell), known


def _numbers(cells: Sequence[str], habit: Notation) -> NDArray[np.float64]:
    notation = likeliest_notation(cells, habit)
    if notation.dates:
        return np.full(len(cells), nan)
    with suppress(ValueError):
        return read_all(cells, notation)
    marks = dict.fromkeys(CROSSES, 1.0) | dict.fromkeys(BLANKS - {""}, 0.0)
    numbers = (notation.read(c) if notation.can_read(c) else marks.get(c.casefold(), nan) for c in cells)
    return np.fromiter(numbers, np.float64, len(cells))


def _is_sum(cell: float, rest: NDArray[np.float64]) -> bool:
    return isclose(rest.sum(), cell, rel_tol=_ROUNDING)
