"""Telling the titles and the header of a table from its data."""

from collections import Counter
from itertools import islice, pairwise

from goscl_gui.model.guessing import IDENTIFIER, are_crosses, can_read, likeliest_notation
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
    columns = [[cells[m] for cells in rows if m < len(cells)] for m in range(min(len(first), 200))]
    used = [(cell, column) for cell, column in zip(first, columns, strict=False) if cell or any(column)]
    titles = [cell for cell, _ in used]
    if not rows or IDENTIFIER.fullmatch(titles[0]):
        return True
    for_data, against, numbers = 0, 0, []
    for cell, column in used:
        values = {value for value in column if value not in MISSING and value.lower() not in OTHER_MISSING}
        sample = sorted(values)[:: len(values) // 20 + 1]
        notation = likeliest_notation([*sample, cell])
        if cell in MISSING or cell.lower() in OTHER_MISSING:
            continue
        if are_crosses(values | {cell}) and (values or cell.lower() == "x"):
            for_data += 1
        elif values and all(can_read(notation, value) for value in sample) and can_read(notation, cell):
            for_data += 1
            numbers.append((notation.read(cell), are_crosses(values), cell in values))
        elif values and (are_crosses(values) or all(can_read(notation, value) for value in sample)):
            return True
        elif cell in values:
            for_data += 1
        else:
            against += 2 * len(values) <= len(column)
    labels = titles[1:]
    if not titles[0] and all(labels) and len(set(labels)) == len(labels) and all(used[0][1]):
        return True
    # Years or item numbers head columns too.
    steps = {after[0] - before[0] for before, after in pairwise(numbers)}
    years = len(numbers) > 1 and all(1900 <= n <= 2100 and not seen for n, _, seen in numbers) and min(steps) > 0
    items = steps == {1} and len(numbers) > 1 and all(crosses for _, crosses, _ in numbers) and len(numbers) > 2
    return years or items or for_data == 0 or for_data < against
