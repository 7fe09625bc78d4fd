"""Telling the titles and the header of a table from its data."""

from collections import Counter
from itertools import islice, pairwise, takewhile

from goscl_gui.model.guessing import IDENTIFIER
from goscl_gui.model.marks import are_crosses
from goscl_gui.model.numerals import can_read, likeliest_notation
from goscl_gui.model.settling import OTHER_MISSING
from goscl_gui.model.table import MISSING


def count_titles(rows: list[list[str]]) -> int:
    """Count the rows above the table. They are short or nearly empty, and a header follows them."""
    width = Counter(len(cells) for cells in reversed(rows)).most_common(1)[0][0]
    used = sum(any(m < len(cells) and cells[m] for cells in rows) for m in range(width))
    lone = 0
    for place, cells in enumerate(islice(rows, 30)):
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


def is_units(cells: list[str], rows: list[list[str]]) -> bool:
    """Tell whether the row under a header only gives the units of columns of numbers."""
    units = [(m, cell) for m, cell in enumerate(cells[:200]) if not _is_missing(cell)]
    for m, cell in units:
        below = [row[m] for row in rows[:50] if m < len(row) and not _is_missing(row[m])]
        notation = likeliest_notation(below)
        if len(cell) > 12 or can_read(notation, cell) or are_crosses([cell]) or are_crosses(set(below)):
            return False
        if not all(can_read(notation, value) for value in below):
            return False
    return any(m > 0 for m, _ in units) and len(rows) > 1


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
    if all(can_read(notation, value) for value in sample):
        return "data" if can_read(notation, cell) else "header"
    if are_crosses(values):
        return "data" if len(values) == 1 and are_crosses(values | {cell}) and cell not in "xy" else "header"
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
