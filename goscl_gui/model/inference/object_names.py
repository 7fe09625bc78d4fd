"""Finding the column that names the objects."""

from itertools import pairwise

from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.cells.numerals import can_read, known_values, likeliest_notation
from goscl_gui.model.inference.guess_scale import IDENTIFIER, are_codes
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.table import Column, Table


def holds_names(table: Table, column: Column) -> bool:
    """Tell whether a table's first column is one of nearly distinct names or identifiers."""
    values, _ = known_values(table, column)
    height, titled = table.height, bool(IDENTIFIER.fullmatch(column.name))
    if height == 0 or column.scale is not UNGUESSED:
        return titled and height == 0
    if not titled and are_crosses(values):
        return False
    if titled and len(values) > height / 2:
        return True

    def among_crosses() -> bool:
        return all(are_crosses(set(other.values[:50]) - table.missing) for other in table.columns[1:])

    notation = likeliest_notation(values)
    if are_codes(values) or 2 * sum(can_read(notation, cell) for cell in values[:50]) <= len(values[:50]):
        return len(values) >= 0.8 * height or (len(values) > height / 2 and among_crosses())
    if len(values) < height or not all(cell.isdecimal() and len(cell) < 30 for cell in values):
        return False
    numbers = [int(column.cell(row)) for row in range(min(height, 200))]
    steps = {after - before for before, after in pairwise(numbers)}
    counting = steps == {1} and (height > 12 or (height > 4 and numbers[0] <= 1))
    # Beside nothing but crosses, numbers are names unless they look measured: unsorted, and of varying length.
    listed = min(steps, default=1) > 0 or (len({len(cell) for cell in values}) == 1 and len(values[0]) > 2)
    return counting or (listed and among_crosses())
