"""A survey's check boxes, whose cells hold either the box's label or words such as “Not selected”."""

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
        if len(ticks) == 1 and len(known) == 2 and not are_crosses(known):
            spelling = {cell: "yes" if cell in ticks else "no" for cell in known}
            boxes[label] = replace(column, values=tuple(spelling.get(cell, cell) for cell in column.values))
            examples.append(f"“{ticks.pop()}” in “{label}”")
    if not boxes:
        return {}, []
    return boxes, [Caution(f"Check boxes are read as yes and no. Yes is {listing(examples, _LISTED)}.", AS_WRITTEN)]
