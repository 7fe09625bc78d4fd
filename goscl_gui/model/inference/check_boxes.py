"""A survey's check boxes, whose cells hold either the box's label or else nothing, or words such as “Not selected”."""

import re
from collections.abc import Mapping
from dataclasses import replace

from goscl_gui.model.cells.marks import UNTICKED, are_crosses
from goscl_gui.model.inference.doubt import AS_WRITTEN, Caution
from goscl_gui.model.table import Column, Table
from goscl_gui.wording import listing

_MOST_VALUES = 6
"""The label, the words for no, and a few marks of missing cells."""
_LISTED = 3


def respell_check_boxes(table: Table, columns: Mapping[str, Column]) -> tuple[dict[str, Column], list[str]]:
    """Return those columns that are check boxes, with yes in the place of their labels, and a note on them."""
    boxes = {}
    examples = []
    for label, column in columns.items():
        if len(column.values) > _MOST_VALUES:
            continue
        known = set(column.values) - table.marks_of(column)
        ticks = {cell for cell in known if cell.casefold() not in UNTICKED}
        if len(ticks) != 1 or are_crosses(known):
            continue
        (tick,) = ticks
        if len(known) == 2:
            spelling = {cell: "yes" if cell == tick else "no" for cell in known}
        elif len(known) == 1 and _is_headed_by(label, tick):
            spelling = {tick: "X"}
        else:
            continue
        boxes[label] = replace(column, values=tuple(spelling.get(cell, cell) for cell in column.values))
        examples.append(f"“{tick}” in “{label}”")
    if not boxes:
        return {}, []
    return boxes, [Caution(f"Check boxes are read as yes and no. Yes is {listing(examples, _LISTED)}.", AS_WRITTEN)]


def _is_headed_by(header: str, label: str) -> bool:
    """Tell whether a header ends in a box's label, as “Which pets? [Cat]” does."""
    return re.search(rf"(?:^|[\W_]){re.escape(label.casefold())}[\])]?$", header.casefold()) is not None
