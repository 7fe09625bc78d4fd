"""Telling the rows that are no objects: totals, averages and footnotes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import nan, prod

import numpy as np
from numpy.typing import NDArray

from goscl_gui.model.cells.marks import BLANKS, CROSSES
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import likeliest_notation, read_all
from goscl_gui.model.inference.doubt import Doubt
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import places_among
from goscl_gui.wording import counted, listing

_TOTALS = "(?:sub)?total[es]?|totaal|sum|summe|suma|somme|gesamt(?:summe|ergebnis)?|insgesamt|celkem|spolu|razem|итого"
_MEANS = "average|avg|mean|median|mittelwert|durchschnitt|moyenne|promedio"
_TOTAL = re.compile(rf"(?i)\b(?:{_TOTALS})\b")
_JUST_TOTAL = re.compile(rf"(?i)(?:grand )?(?:{_TOTALS})(?: ?\(.*\))?\s*:?")
_PIVOTED = re.compile(r"(?i) (?:sub)?total$")
_SUMMARY = re.compile(
    rf"(?i)(?:^count|\b(?<!above.)(?<!below.)(?:{_TOTALS}|{_MEANS}))(?: score| mark| grade| ?\(.*\))?:?$"
)
_STATISTIC = re.compile(r"(?i)(?:n|%|min|max|minimum|maximum|mode|range|sd|st(?:an)?d.*|variance|percent.*)\W*")
_REMARK = re.compile(r"(?i)(?:sources?|notes?|quellen?|fuente|legend)\s*:|(?:generated|exported) (?:on|by|at) ")
_FOOTER = re.compile(r"(?i)(?:generated|exported) (?:on|by|at):?$|[*#©†¹]+ |```")
_FOOTER_OR_NAME = re.compile(r"(?i)(?:generated|exported) |[*#©†¹]")
_SENTENCE = re.compile(r"[(\[]?\w[)\]] |(?:\S+\s+){3}\S.*\.$|(?:\S+\s+){7}\S")
_TAIL = 12
"""The last rows, in which summaries and remarks are looked for."""
_SEARCHED = 20_000
"""Subtotals are looked for among at most this many different labels."""
_COLUMNS = 50
_ODDS = 20
"""Where a label may be a name, the odds against figures that fit by chance must be at least so many to one."""
_REMEDY = "Delete what is no object, in the table editor or in the file."

Rows = NDArray[np.intp] | slice


def is_footer(cells: list[str], prose_counts: bool) -> bool:
    """Tell whether a row that is set apart from those above it may begin a footer."""
    first, *others = filter(None, map(str.strip, cells))
    if _JUST_TOTAL.fullmatch(first) or _FOOTER.match(first) or _REMARK.match(first):
        return True
    if _FOOTER_OR_NAME.match(first):
        # The cells after “†Dodo” are values, but a comma in a footnote is followed by a space.
        return not others or cells[1].startswith(" ") or (len(others) == 1 < len(cells) - 1 and len(others[0]) > 9)
    return prose_counts and not others and bool(_SENTENCE.match(first))


def footer_note(first_cell: str) -> str:
    return f"The footer “{first_cell[:60]}” below the table is skipped."


@np.errstate(all="ignore")
def summary_rows(table: Table, habit: Notation) -> tuple[list[int], list[str]]:
    """Return the rows that sum up the others or remark on them, and notes that say so.

    A label is not enough, since an object may be called Total: the row must also add up.
    """
    if table.height < 3 or len(table.columns) < 2:
        return [], []
    end = _start_of_remarks(table)
    notes = [footer_note(_label(table, end))] if end < table.height else []
    figures = _Figures(table, habit)
    subtotals = [g for g in _labelled_totals(table) if g < end]
    plain = np.delete(np.arange(end), subtotals)
    block = range(_start_of_summaries(table, figures, plain, end), end)
    subtotals = [g for g in subtotals if g < block.start]
    plain = plain[plain < block.start]
    # Where only some of them add up, "total" is one of the table's own categories.
    inner = all(
        figures.adds_up(g, slice(above + 1, g)) or (g in (0, subtotals[-1]) and figures.adds_up(g, plain))
        for above, g in pairwise([-1, *subtotals])
    )
    skipped = [*(subtotals if inner else ()), *block]
    if skipped:
        labels = dict.fromkeys(f"“{label[:40]}”" for g in skipped[:50] if (label := _label(table, g)))
        rows = counted(len(skipped), "row")
        notes.append(f"Skipped, as a summary of the others: {rows} ({listing([*labels], 5) or 'no label'}).")
    groups = pairwise([-1, *subtotals[:3]])
    if not inner and any(figures.adds_up(g, slice(above + 1, g), odds=0) for above, g in groups):
        label = _label(table, subtotals[0])[:40]
        notes.append(Doubt(f"Rows like “{label}” are read as objects, since they may add up by chance. {_REMEDY}"))
    elif not block and end > 2 and (doubt := _doubt(_label(table, end - 1), figures, end - 1, len(subtotals))):
        notes.append(doubt)
    return [*skipped, *range(end, table.height)], notes


def _start_of_summaries(table: Table, figures: "_Figures", plain: NDArray[np.intp], end: int) -> int:
    # The shortest block is tried first, so that a pupil called Max above the totals stays.
    for first in range(end - 1, max(1, end - _TAIL), -1):
        label = _label(table, first)
        is_named = label or table.columns[0].cell(first)
        if is_named and not (_TOTAL.search(label) or _SUMMARY.search(label) or _STATISTIC.fullmatch(label)):
            break
        if any(figures.summarises(g, plain[: plain.searchsorted(first)]) for g in range(first, end)):
            return first
    return end


def _doubt(label: str, figures: "_Figures", row: int, totals: int) -> str:
    if label and figures.summarises(row, slice(row), odds=0):
        return Doubt(f"The last row, “{label[:40]}”, is read as an object, but may sum up the others. {_REMEDY}")
    if totals < 2 and _TOTAL.fullmatch(label.rstrip(":")):
        return Doubt(f"The last row, “{label}”, is read as an object, since it does not add up. {_REMEDY}")
    if figures.all_add_up(row, slice(row)):
        named = f", “{label[:40]}”," if label else ""
        return Doubt(f"The last row{named} is read as an object, but is the sum of the others. {_REMEDY}")
    return ""


def _label(table: Table, row: int) -> str:
    """Return the one of a row's first cells that says total, or else the first that has a letter."""
    cells = [column.cell(row) for column in table.columns[:3]]
    words = (cell for cell in cells if cell == "%" or any(map(str.isalpha, cell)))
    return next(filter(_TOTAL.search, cells[:2]), None) or next(words, "")


def _start_of_remarks(table: Table) -> int:
    start = table.height
    for g in range(table.height - 1, max(1, table.height - _TAIL), -1):
        if any(column.cell(g) for column in table.columns[1:]):
            break
        start = g if _REMARK.match(table.columns[0].cell(g)) else start
    return start


def _labelled_totals(table: Table) -> list[int]:
    found = np.zeros(table.height, np.bool_)
    for column in table.columns[:2]:
        if codes := [code for code, cell in enumerate(column.values[:_SEARCHED]) if _TOTAL.search(cell)]:
            found |= np.isin(column.all_codes(table.height), codes)
    return np.flatnonzero(found).tolist()


class _Figures:
    """The first columns as numbers, in which a cross is 1 and other text is NaN. Each is read when first needed."""

    def __init__(self, table: Table, habit: Notation) -> None:
        self._table = table
        self._habit = habit
        self._read: dict[int, NDArray[np.float64]] = {}

    def summarises(self, row: int, others: Rows, odds: float = _ODDS) -> bool:
        label = _label(self._table, row)
        if not label:
            return not self._table.columns[0].cell(row) and self.all_add_up(row, others)
        if _TOTAL.search(label) and self.adds_up(row, others, odds):
            return True
        # Average may be a grade, and equal the mean by chance; but then it occurs in other rows too.
        if not _SUMMARY.search(label) or any(_occurs_twice(self._table, c, label) for c in self._table.columns[:3]):
            return False
        compared = list(self._compared(row, others))
        right = [(cell, rest) for cell, rest in compared if _is_statistic(cell, rest)]
        # Grades often equal their column's median, so a figure that does not fit calls for more proof from the rest.
        return 2 * len(right) > len(compared) and _odds(right) >= odds ** (1 + (len(right) < len(compared)))

    def adds_up(self, row: int, others: Rows, odds: float = _ODDS) -> bool:
        """Tell whether a row holds the sums of at least half its columns. The others may be rates or averages."""
        compared = [(cell, rest) for cell, rest in self._compared(row, others) if cell or rest.any()]
        right = [(cell, rest) for cell, rest in compared if _is_sum(cell, rest)]
        # In a table of crosses, a 1 is the sum of its column too easily.
        if 2 * len(right) < len(compared) or not any(abs(cell) > 1 for cell, _ in right):
            return False
        if len(right) < len(compared):
            # That a film is of the same year as the one above it tells nothing.
            return _odds([(cell, rest) for cell, rest in right if len(rest) > 1]) >= odds
        label = _label(self._table, row)
        first = self._table.columns[0]
        has_no_name = first.cell(row) in ("", label, first.cell(max(row - 1, 0)))
        return bool(has_no_name and (_JUST_TOTAL.fullmatch(label) or _PIVOTED.search(label))) or _odds(right) >= odds

    def all_add_up(self, row: int, others: Rows) -> bool:
        """Tell whether a row adds up so well that it needs no label."""
        # A few rows show, without reading whole columns, that an ordinary row is too small to be a sum.
        for column in self._table.columns[1:4]:
            numbers = _numbers([column.cell(g) for g in range(max(0, row - 20), row + 1)], self._habit)
            if np.nansum(numbers[:-1] / 2) > numbers[-1] > 0:
                return False
        telling = 0
        for cell, rest in self._compared(row, others):
            if not _is_sum(cell, rest):
                return False
            telling += int(np.count_nonzero(rest)) > 2
        return telling > 1

    def _compared(self, row: int, others: Rows) -> Iterator[tuple[float, NDArray[np.float64]]]:
        """Yield each number of a row, with those of its column in the other rows."""
        for column in self._table.columns[:_COLUMNS]:
            if np.isfinite(_numbers([column.cell(row)], self._habit)[0]):
                if column.id not in self._read:
                    self._read[column.id] = _numbers(column.values, self._habit)[column.all_codes(self._table.height)]
                cell = self._read[column.id][row]
                rest = self._read[column.id][others]
                if cell == cell and len(known := rest[rest == rest]):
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


def _occurs_twice(table: Table, column: Column, cell: str) -> bool:
    return bool(column.counts(table.height)[places_among(column.values, [cell])].sum() > 1)


def _is_sum(cell: float, rest: NDArray[np.float64]) -> bool:
    return bool(abs(rest.sum() - cell) <= 1e-3 * abs(cell))


def _is_statistic(cell: float, rest: NDArray[np.float64]) -> bool:
    """Tell whether a number, which may have been rounded, is the mean, median, count or sum of others."""
    margin = 0.51 * _last_digit(cell)
    return any(abs(found - cell) <= margin for found in (rest.mean(), np.median(rest), len(rest), rest.sum()))


def _odds(fitting: list[tuple[float, NDArray[np.float64]]]) -> float:
    """Count roughly the other values that an object could have had in these cells."""
    return prod(max(1.0, float(np.ptp(np.append(rest, cell))) / _last_digit(cell)) for cell, rest in fitting)


def _last_digit(cell: float) -> float:
    return next((10.0**-digits for digits in range(6) if round(cell, digits) == cell), 1e-6)
