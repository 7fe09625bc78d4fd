"""Telling, from a file's first rows, that they are baskets or lists of members and no table."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest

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
    if len(rows) < _FEWEST_ROWS:
        return False
    lengths = Counter(map(len, rows))
    is_ragged = max(lengths.values()) <= (1 - _FEWEST_UNEVEN) * len(rows)
    if not _are_lists(rows):
        return is_ragged and _are_words_without_header(rows) and _are_tidy(rows)
    if is_ragged:
        return _first_recurs(rows) or has_basket_header(rows) or len(rows[0]) < max(lengths)
    return _are_words_without_header(rows)


def shape_doubt(rows: Rows) -> Doubt | None:
    """Say that the rows, which are being read as a table, may have another shape."""
    first, *below = rows
    remedies = []
    meanings = []
    # Without a header, either sign of lists is enough to ask.
    is_headless = len(rows) >= _FEWEST_ROWS and _are_words_without_header(rows) and _are_tidy(rows)
    if _are_lists(below) or (is_headless and (_are_uneven(rows) or _wander(rows))):
        remedies.append(AS_BASKETS)
        meanings.append("If each row lists the items of one object, give the format baskets.")
    elif len(first) == 1 and _are_lists([cells[0].split() for cells in rows]):
        remedies.append(Remedy("Read as Baskets of Words", {"format": "baskets", "separator": " "}))
        meanings.append("If each word is an item, give the format baskets and the separator space.")
    if all(first) and _are_lists(list(zip_longest(*below, fillvalue="")), fewest=2) and not _first_recurs(rows):
        remedies.append(Remedy("Read as Lists of Members", {"format": "members"}))
        meanings.append("If each column lists the objects that have it, give the format members.")
    if not remedies:
        return None
    return Doubt(f"The cells look like lists, so this may be no table. {' '.join(meanings)}", *remedies)


def has_basket_header(rows: Rows) -> bool:
    """Tell whether the first of some baskets is a header, by its words or its numbered items."""
    first, *below = rows
    if numbers_its_items(first) or numbers_its_items(first[1:]):
        # Baskets of numbers may begin with 1, 2, 3, but not with all the places that any of them fills.
        return not first[-1].isdigit() or not any(cell.isdigit() for cells in below for cell in cells[1:])
    is_titled = any(pattern.fullmatch(first[0]) for pattern in (IDENTIFIER, OBJECT_HEADING, ITEM_HEADING))
    return is_titled and not _first_recurs(rows)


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


def _first_recurs(rows: Rows) -> bool:
    first, *below = rows
    return not set(filter(None, first)).isdisjoint(chain.from_iterable(below))


def _are_words_without_header(rows: Rows) -> bool:
    """Tell whether most of the first row recurs, and none of it is a number or a cross, as a table's cells may be."""
    first, *below = rows
    items = set(filter(None, first))
    recurring = items.intersection(chain.from_iterable(below))
    return 2 * len(recurring) >= len(items) and not any(PLAIN.can_read(item) or are_crosses([item]) for item in items)


def _are_lists(rows: Rows, fewest: int = _FEWEST_ROWS) -> bool:
    """Tell whether rows differ in length, have neither gaps nor repeats, and share items in no fixed places."""
    sizes = {len(cells) - cells.count("") for cells in rows}
    return len(rows) >= fewest and len(sizes) > 1 and _are_tidy(rows) and _wander(rows)


def _are_uneven(rows: Rows) -> bool:
    sizes = Counter(sum(map(bool, cells)) for cells in rows)
    return max(sizes.values()) <= (1 - _FEWEST_UNEVEN) * len(rows)


def _are_tidy(rows: Rows) -> bool:
    """Tell whether nearly all rows have their cells first and their gaps last, and no cell twice."""
    tidy = 0
    for cells in rows:
        size = sum(map(bool, cells))
        if len(set(cells[:size]) - {""}) == size:
            tidy += 1
    return tidy >= _NEARLY_ALL * len(rows)


def _wander(rows: Rows) -> bool:
    """Tell whether many cells occur in several columns, and those are neither measurements nor crosses."""
    places: dict[str, set[int]] = {}
    for cells in rows:
        for place, cell in enumerate(cells):
            places.setdefault(cell, set()).add(place)
    wandering = {cell for cell, found in places.items() if cell and len(found) > 1}
    if are_crosses(wandering) or any(PLAIN.can_read(cell) and not cell.isdigit() for cell in wandering):
        return False
    filled = [cell for cells in rows for cell in cells if cell]
    return sum(cell in wandering for cell in filled) >= _FEWEST_WANDERING * len(filled)
