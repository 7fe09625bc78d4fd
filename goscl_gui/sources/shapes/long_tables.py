"""Long tables, which have a row for each item of each object, as a till's export does."""

from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.cells.numerals import likeliest_notation, spread_sample
from goscl_gui.model.inference.doubt import Caution, Doubt, Remedy
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import picked, places_among
from goscl_gui.sources.formats.crosses import incidence_of_pairs
from goscl_gui.sources.shapes.lists import NOTHING, spelled_alike
from goscl_gui.sources.shapes.signs import ITEM_HEADING, OBJECT_HEADING
from goscl_gui.sources.source import ReadOptions
from goscl_gui.wording import counted

_JUDGED_ROWS = 5000
_JUDGED_COLUMNS = 30
_FEWEST_GROUPS = 3
_FEWEST_ROWS = 6
_MOST_DISTINCT = 0.85
"""The share of its rows that a column's distinct cells may come to, if they are to count as recurring."""
_FEWEST_DISTINCT_PAIRS = 0.9


class _Sample(NamedTuple):
    """The first cells of a column whose values recur."""

    label: str
    codes: Indices
    is_in_runs: bool
    """Whether equal cells follow each other."""
    is_text: bool


def likely_pair(table: Table) -> tuple[str, str] | None:
    """Return the columns that seem to hold the objects and their items, if the table seems to be a long one."""
    height = min(table.height, _JUDGED_ROWS)
    if not 2 <= len(table.columns) <= _JUDGED_COLUMNS or table.names is not None:
        return None
    samples = [_sample(label, column, height) for label, column in table.labelled_columns().items()]
    scored = [(_evidence(*pair), *pair) for pair in permutations(filter(None, samples), 2)]
    if not scored:
        return None
    evidence, objects, items = max(scored, key=lambda entry: entry[0])
    return (objects.label, items.label) if evidence else None


def long_table_doubt(table: Table) -> Doubt | None:
    """Say that a table, which is being read with an object for each row, may be a long one."""
    pair = likely_pair(table)
    if pair is None:
        return None
    objects, items = pair
    return Doubt(
        f"Each row is read as an object, but “{objects}” recurs with one “{items}” after another. For an object for "
        f"each “{objects}”, give the format pairs, and keep “{objects}” and “{items}”.",
        Remedy(f"Group “{items}” by “{objects}”", {"format": "pairs", "keep": pair}),
    )


def grouped(table: Table, objects: Column, items: Column, options: ReadOptions) -> tuple[Table, list[str]]:
    """Return the table with an object for each value of one column, which has the values of the other beside it."""
    object_names, rows = _numbered(objects, table.height)
    item_names, columns = _numbered(items, table.height)
    is_pair = (rows >= 0) & (columns >= 0)
    alike = spelled_alike(item_names, options)
    crosses = incidence_of_pairs(rows[is_pair], alike.places[columns[is_pair]], len(object_names), len(alike.names))
    notes = [f"The {counted(table.height, 'row')} are grouped by “{objects.name}”, with the items in “{items.name}”."]
    if nameless := int(np.count_nonzero(rows < 0)):
        notes.append(Caution(f"Left out, for having no “{objects.name}”: {counted(nameless, 'row')}."))
    return Table.from_crosses(crosses, object_names, alike.names), notes + alike.notes


def _numbered(column: Column, height: int) -> tuple[list[str], NDArray[np.intp]]:
    """Return a column's values in their order of appearance, and each row's place among them; −1 if it is empty."""
    codes = column.all_codes(height)
    used, first_rows = np.unique(codes, return_index=True)
    order = used[np.argsort(first_rows)]
    order = order[~np.isin(order, places_among(column.values, NOTHING))]
    places = np.full(len(column.values), -1)
    places[order] = np.arange(len(order))
    return list(picked(column.values, order)), places[codes]


def _sample(label: str, column: Column, height: int) -> _Sample | None:
    codes = column.all_codes(height)
    different = len(set(codes.tolist()))
    if not 2 <= different <= _MOST_DISTINCT * height or are_crosses(column.values):
        return None
    runs = 1 + int(np.count_nonzero(np.diff(codes)))
    cells = spread_sample(column.values)
    is_text = 2 * sum(map(likeliest_notation(cells).can_read, cells)) < len(cells)
    return _Sample(label, codes, runs == different >= _FEWEST_GROUPS, is_text)


def _evidence(objects: _Sample, items: _Sample) -> int:
    """Count the signs that two columns hold objects and their items. It is 0 unless there are enough."""
    heads_objects = OBJECT_HEADING.fullmatch(objects.label) is not None
    heads_items = ITEM_HEADING.fullmatch(items.label) is not None
    if not (heads_objects and heads_items):
        is_too_short = len(objects.codes) < _FEWEST_ROWS and not (heads_objects or heads_items)
        if is_too_short or not objects.is_in_runs or not (heads_items or items.is_text):
            return 0
        pairs = len(set(zip(objects.codes.tolist(), items.codes.tolist(), strict=True)))
        # Where every object has every item, as every country has every year, grouping would leave nothing to see.
        is_full = pairs == len(np.unique(objects.codes)) * len(np.unique(items.codes))
        if is_full or pairs < _FEWEST_DISTINCT_PAIRS * len(objects.codes):
            return 0
    return sum((heads_objects, heads_objects, heads_items, heads_items, objects.is_in_runs, items.is_text))
