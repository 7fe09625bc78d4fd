"""Telling, from a file's first rows, that they are baskets or lists of members and no table."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.cells.notation import PLAIN
from goscl_gui.model.inference.doubt import Doubt, Remedy
from goscl_gui.model.inference.guess_scale import IDENTIFIER

AS_BASKETS = Remedy("Read as Baskets", {"format": "baskets"})
AS_TABLE = Remedy("Read as a Table", {"format": "csv"})
JUDGED_ROWS = 300

OBJECT_HEADING = re.compile(
    r"(?i)(?:.*[\W_])?(?:order|receipt|invoice|transaction|trans|basket|cart|bill|ticket|session|visit|customer|member"
    r"|user|document|object|tid)s?[\W_]*(?:id|no\.?|nr\.?|num|number|#)?"
)
ITEM_HEADING = re.compile(
    r"(?i)(?:item|product|article|sku|stock|tag|term|keyword|attribute|feature|property|movie|page)s?"
    r"[\W_]*(?:id|no\.?|code|name|description)?|description"
)
_NUMBERED = re.compile(r"(\D*)(\d{1,6})")
_NEARLY_ALL = 0.9
_FEWEST_WANDERING = 0.3
"""The share of cells that must occur in another column too. In a table, a value keeps to its column."""
_FEWEST_UNEVEN = 0.2
"""The share of lines that must differ from the commonest length. Fewer are faults in a table."""
_FEWEST_ROWS = 3

Rows = Sequence[Sequence[str]]


def are_surely_baskets(rows: Rows) -> bool:
    """Tell whether rows are lists of items, and the first is one of them or heads nothing but numbered items."""
    if not _are_lists(rows):
        return False
    first, *below = rows
    lengths = Counter(map(len, rows))
    is_ragged = max(lengths.values()) <= (1 - _FEWEST_UNEVEN) * len(rows)
    items = set(filter(None, first))
    recurring = items & {cell for cells in below for cell in cells}
    if is_ragged:
        return bool(recurring) or has_basket_header(rows) or len(first) < max(lengths)
    # Rows of numbers that a spreadsheet has padded may well be measurements.
    return 2 * len(recurring) >= len(items) and not all(map(PLAIN.can_read, items))


def shape_doubt(rows: Rows) -> Doubt | None:
    """Say that the rows, which are being read as a table, may have another shape."""
    first, *below = rows
    remedies = []
    meanings = []
    if _are_lists(below):
        remedies.append(AS_BASKETS)
        meanings.append("If each row lists the items of one object, give the format baskets.")
    columns = list(zip_longest(*below, fillvalue=""))
    is_headed = all(first) and set(first).isdisjoint(cell for cells in below for cell in cells)
    if is_headed and _are_lists(columns, fewest=2):
        remedies.append(Remedy("Read as Lists of Members", {"format": "members"}))
        meanings.append("If each column lists the objects that have it, give the format members.")
    if not remedies:
        return None
    return Doubt(
        f"The same values occur in different columns, so this may be no table. {' '.join(meanings)}", *remedies
    )


def has_basket_header(rows: Rows) -> bool:
    """Tell whether the first of some baskets is a header, by its words or its numbered items."""
    first, *below = rows
    if numbers_its_items(first) or numbers_its_items(first[1:]):
        # Baskets of numbers may begin with 1, 2, 3, but not with all the places that any of them fills.
        return not first[-1].isdigit() or not any(cell.isdigit() for cells in below for cell in cells[1:])
    is_titled = any(pattern.fullmatch(first[0]) for pattern in (IDENTIFIER, OBJECT_HEADING, ITEM_HEADING))
    return is_titled and set(filter(None, first)).isdisjoint(cell for cells in below for cell in cells)


def numbers_its_items(header: Sequence[str]) -> bool:
    """Tell whether cells run like “item 1”, “item 2”, or like 0, 1."""
    parts = [match for cell in header if (match := _NUMBERED.fullmatch(cell))]
    if len(parts) < max(2, len(header)) or len({match[1] for match in parts}) > 1:
        return False
    numbers = [int(match[2]) for match in parts]
    return numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def begin_with_names(rows: Rows) -> bool:
    """Tell whether baskets begin with their own names: cells that occur once, before items that recur."""
    names = {cells[0] for cells in rows}
    items = Counter(cell for cells in rows for cell in cells[1:] if cell)
    recurring = sum(count for count in items.values() if count > 1)
    is_distinct = len(names) == len(rows) >= _FEWEST_ROWS and names.isdisjoint(items) and "" not in names
    return is_distinct and 2 * recurring > items.total()


def _are_lists(rows: Rows, fewest: int = _FEWEST_ROWS) -> bool:
    """Tell whether rows differ in length, have neither gaps nor repeats, and share items in no fixed places."""
    lists = [list(filter(None, cells)) for cells in rows]
    if len(rows) < fewest or len(set(map(len, lists))) < 2:
        return False
    tidy = sum(
        len(set(items)) == len(items) and all(cells[: len(items)]) for items, cells in zip(lists, rows, strict=True)
    )
    if tidy < _NEARLY_ALL * len(rows):
        return False
    places: dict[str, set[int]] = {}
    for items in lists:
        for place, item in enumerate(items):
            places.setdefault(item, set()).add(place)
    wandering = {item for item, found in places.items() if len(found) > 1}
    cells = [item for items in lists for item in items]
    is_measured = any(PLAIN.can_read(item) and not item.isdigit() for item in wandering)
    if is_measured or are_crosses(wandering):
        return False
    return sum(item in wandering for item in cells) >= _FEWEST_WANDERING * len(cells)
