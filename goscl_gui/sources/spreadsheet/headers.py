"""Telling the titles and the header of a table from its data."""

import re
from collections import Counter
from itertools import accumulate, islice, pairwise, takewhile, zip_longest
from typing import NamedTuple

from goscl_gui.errors import InputError
from goscl_gui.model.cells.marks import X_MARKS, are_crosses
from goscl_gui.model.cells.numerals import likeliest_notation
from goscl_gui.model.inference.doubt import AS_WRITTEN, Caution, Remedy
from goscl_gui.model.inference.guess_scale import IDENTIFIER
from goscl_gui.model.inference.missing_marks import OTHER_MISSING
from goscl_gui.model.table import MISSING
from goscl_gui.sources.source import ReadOptions
from goscl_gui.wording import listing

_SURVEY_WORDS = ("Response", "Open-Ended Response")
_SURVEY_SUFFIX = re.compile(" (?:Open-Ended )?Response$")


class Heading(NamedTuple):
    """What stands above the data, counted in rows that are not empty."""

    titles: int
    rows: int
    """Those of the header, if there is one."""
    names: list[str]
    notes: list[str]


def find_heading(rows: list[list[str]], options: ReadOptions) -> Heading:
    """Find the titles and the header among the first rows of a file."""
    titles = _count_titles(rows) if options.skip is None else options.skip
    if not 0 <= titles < len(rows):
        raise InputError(f"skipping {titles} rows leaves no table. Skip fewer.")
    may_be_grouped = options.header is not False and not options.verbatim
    notes: list[str] = []
    if titles:
        title = f"The title “{next(filter(None, rows[0]))[:60]}” above the table is skipped."
        notes.append(Caution(title, Remedy("Skip No Title", {"skip": 0})) if options.skip is None else title)
    names, *below = rows[titles:]
    # R writes no cell above the row names.
    longer = len(below) > 1 and all(len(cells) == len(names) + 1 for cells in below) and any(c[-1] for c in below)
    if longer and len(objects := {cells[0] for cells in below}) == len(below) and not are_crosses(objects):
        names = ["", *names]
    if may_be_grouped and _is_survey_row(names, below):
        names = [_SURVEY_SUFFIX.sub("", name) for name in _joined(names, below[0])]
        notes.append(Caution("The row of “Response” under the questions is part of the header.", AS_WRITTEN))
        return Heading(titles, 2, names, notes)
    if may_be_grouped and _is_grouped([names, *below]):
        labels = set(names + below[0])
        names = _joined(names, below[0])
        example = next((name for name in names if name not in labels), names[-1])
        notes.append(Caution(f"The header has two rows, which are joined, as in “{example[:60]}”.", AS_WRITTEN))
        # pandas gives the heading of the names a third row.
        third = not names[0] and not any(below[1][1:]) and not are_crosses({c for row in below[2:] for c in row[1:]})
        return Heading(titles, 2 + third, [below[1][0], *names[1:]] if third else names, notes)
    if not (is_header(names, below) if options.header is None else options.header):
        if options.header is None:
            notes.append("The first row looks like data, so the columns are numbered.")
        return Heading(titles, 0, [""] * len(names), notes)
    if captions := 0 if options.verbatim else _count_captions(below):
        cells = listing([cell[:40] for cell in below[0] if cell], 4)
        notes.append(
            Caution(f"What stands under the header describes the columns, and is skipped ({cells}).", AS_WRITTEN)
        )
    return Heading(titles, 1 + captions, names, notes)


def _count_titles(rows: list[list[str]]) -> int:
    """Count the rows above the table. They are short or nearly empty, and a header follows them."""
    width = Counter(len(cells) for cells in reversed(rows)).most_common(1)[0][0]
    used = sum(map(any, islice(zip_longest(*rows), width)))
    lone = 0
    for place, cells in enumerate(islice(rows, 30)):
        if _is_survey_row(cells, rows[place + 1 :]) or _is_grouped(rows[place:]):
            return place
        filled = sum(map(bool, cells))
        comment = cells[0].startswith("# ") and len(cells) != width
        if not comment and filled >= used - 1 and (filled > 1 or used < 2 or not cells[0]):
            return place if place and len(rows) > place + 1 and is_header(cells, rows[place + 1 :]) else lone
        if not comment and filled > max(1, used // 2) and len(cells) >= width - 1:
            break
        lone += place == lone and len(rows) > place + 2 and (comment or len(cells) == 1 < width - 1)
    return lone


def is_header(first: list[str], rows: list[list[str]]) -> bool:
    """Tell whether a row names the columns of the rows below it, or is one of their kind."""
    # A header that is repeated further down must not vouch for itself.
    rows = [cells for cells in rows if cells != first] or rows
    columns = [[cells[m] for cells in rows if m < len(cells)] for m in range(min(len(first), 200))]
    used = [(cell, column) for cell, column in zip(first, columns, strict=False) if cell or any(column)]
    if not rows or not used or (IDENTIFIER.fullmatch(used[0][0]) and _vote(*used[0]) != "data"):
        return True
    corner, *labels = (cell for cell, _ in used)
    if not corner and all(labels) and len(set(labels)) == len(labels) and all(used[0][1]):
        return True
    votes = Counter(_vote(cell, column) for cell, column in used)
    return bool(votes["header"]) or votes["data"] < max(1, votes["unseen"]) or _is_series(used[1:])


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """Name each column by its group and its own label. A merged cell leaves gaps to its right.

    >>> _joined(["", "2020", "", "mean"], ["town", "men", "women", ""])
    ['town', '2020 men', '2020 women', 'mean']
    """
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    groups = accumulate(pairs, lambda left, pair: (pair[0] or (left[0] if pair[1] and left[1] else ""), pair[1]))
    return [" ".join(dict.fromkeys(filter(None, pair))) for pair in groups]


def _is_survey_row(header: list[str], rows: list[list[str]]) -> bool:
    """Tell whether the first row under a header is SurveyMonkey's, which has “Response” under each plain question."""
    if len(rows) < 2:
        return False
    first, *others = rows
    marked = [m for m, cell in enumerate(first) if cell in _SURVEY_WORDS]
    recurs = any(row[m] == first[m] for row in others for m in marked if m < len(row))
    names_nobody = not first[0] or first[0] in _SURVEY_WORDS
    return bool(marked) and names_nobody and not recurs and len(header) >= len(first) - 1


def _is_grouped(rows: list[list[str]]) -> bool:
    """Tell whether the first two rows are one header: it takes both to tell the columns apart, and neither is data."""
    if len(rows) < 4 or len(rows[0]) < len(rows[1]) - 1:
        return False
    upper, lower, *below = rows
    if len(set(upper[1:]) - {""}) >= len(lower) - 1:
        return False
    names, groups, labels = (set(filter(None, cells[1:])) for cells in (_joined(upper, lower), upper, lower))
    like_a_title = sum(map(bool, upper)) <= max(1, len(lower) // 2)
    if len(names) <= max(len(groups), like_a_title * len(labels)) or len(names) < sum(map(bool, lower[1:])):
        return False
    # Under a caption of the first column stands the first object's name.
    if not like_a_title and len({upper[0], lower[0]} - {""}) > 1:
        return False
    votes = _votes(lower, below)
    if like_a_title or votes["data"]:
        return votes["header"] > votes["data"] or (like_a_title and is_header(lower, below))
    return votes["header"] > 0 or (votes["unseen"] > 1 and not lower[0])


def _votes(cells: list[str], rows: list[list[str]]) -> Counter[str]:
    """Count the judgements on a row's filled cells."""
    votes: Counter[str] = Counter()
    for m, cell in enumerate(cells[:200]):
        column = [row[m] for row in rows if m < len(row)]
        # A survey repeats a box's label wherever it is ticked.
        if not _is_missing(cell) and (set(column) != {cell, ""} or are_crosses([cell]) or cell.isdigit()):
            votes[_vote(cell, column)] += 1
    return votes


def _count_captions(rows: list[list[str]]) -> int:
    """Count the rows under a header that give units, or a survey's questions."""
    # Qualtrics follows the questions with a row of its own keys.
    for place, cells in enumerate(rows[:2]):
        if cells[0].startswith('{"ImportId":'):
            return place + 1
    if len(rows) < 3:
        return 0
    first = rows[0]
    votes = _votes(rows[0], rows[1:])
    # A pupil who missed every test has words above the numbers too, but asks nothing and repeats them.
    phrases = [cell for cell in first[1:] if " " in cell]
    asks = any(cell.endswith("?") for cell in phrases) or len(set(phrases)) > max(2, len(phrases) // 2)
    questions = votes["header"] > 2 and votes["data"] == 0 and all(first) and asks
    return int(questions or _is_units(first, rows[1:]))


def _is_units(cells: list[str], rows: list[list[str]]) -> bool:
    """Tell whether the row under a header only gives the units of columns of numbers."""
    units = [(m, cell) for m, cell in enumerate(cells[:200]) if not _is_missing(cell)]
    for m, cell in units:
        below = [row[m] for row in rows[:50] if m < len(row) and not _is_missing(row[m])]
        notation = likeliest_notation(below)
        if len(cell) > 12 or notation.can_read(cell) or are_crosses([cell]) or are_crosses(set(below)):
            return False
        if not all(notation.can_read(value) for value in below):
            return False
    # Dashes alone say that nothing has a unit, in a row that names no object.
    return any(m > 0 for m, _ in units) or ("-" in cells and not cells[0] and all(len(row[0]) > 1 for row in rows))


def _is_missing(cell: str) -> bool:
    return cell in MISSING or cell.lower() in OTHER_MISSING


def _vote(cell: str, column: list[str]) -> str:
    """Judge a column's first cell: "header", "data", a category that is "unseen" below it, or "" for no telling."""
    values = {value for value in column if not _is_missing(value)}
    if _is_missing(cell):
        return "data" if cell in column or (values and are_crosses(values)) else ""
    if not values:
        return "data" if cell in ("X", "x") else ""
    if cell in values or (are_crosses(values) and cell.casefold() in map(str.casefold, values)):
        return "data"
    sample = sorted(values)[:: len(values) // 20 + 1]
    notation = likeliest_notation([*sample, cell])
    if all(notation.can_read(value) for value in sample):
        return "data" if notation.can_read(cell) else "header"
    if are_crosses(values):
        # A column with one mark may have its opposite on top, but x and y are also names, and "no" labels an X.
        opposite = len(values) == 1 and are_crosses(values | {cell}) and (len(cell) == 1 or not values <= X_MARKS)
        return "data" if opposite and cell not in "xy" else "header"
    return "unseen" if 2 * len(values) <= len(column) else ""


def _is_series(used: list[tuple[str, list[str]]]) -> bool:
    """Tell whether the last columns are headed by years or by item numbers."""
    run = list(takewhile(lambda pair: pair[0].isdecimal() and len(pair[0]) < 5, reversed(used)))[::-1]
    numbers = [int(cell) for cell, _ in run]
    steps = {after - before for before, after in pairwise(numbers)}
    if steps == {1} and (len(run) > 4 or all(are_crosses(set(column)) for _, column in run)) and numbers[-1] > 1:
        return True
    recent = bool(steps) and min(numbers) >= 1900 and max(numbers) <= 2100 and min(steps) * max(steps) > 0
    return recent and not any(cell[:2] == value[:2] and len(value) == 4 for cell, column in run for value in column[:3])
