"""Cells that count as one level or category: the key `merge`."""

from collections.abc import Mapping, Sequence
from typing import Any

from goscl_gui.errors import InputError
from goscl_gui.model.scales.common.keys import Declaration, is_list_of
from goscl_gui.model.scales.condition import Level

Merged = tuple[tuple[str, tuple[str, ...]], ...]
"""Pairs of a name and the cells that count as it."""


def declared_merges(data: Declaration) -> Merged:
    """Read the key `merge`."""
    merge = data.get("merge", {})
    if not isinstance(merge, Mapping) or not all(is_list_of(cells, str | int | float) for cells in merge.values()):
        raise InputError('merge must give each name its cells, such as { Agree = ["Agree", "Strongly agree"] }.')
    merged = tuple((str(name), tuple(map(str, cells))) for name, cells in merge.items())
    name_of_cell = {name: name for name, _ in merged}
    for name, cells in merged:
        for cell in cells:
            if name_of_cell.setdefault(cell, name) != name:
                raise InputError(f"“{cell}” is merged into “{name_of_cell[cell]}” and into “{name}”. Choose one.")
    return merged


def merge_settings(merged: Merged) -> dict[str, Any]:
    """Undo `declared_merges`."""
    return {"merge": {name: list(cells) for name, cells in merged}} if merged else {}


def with_merges(levels: Sequence[Level], merged: Merged) -> tuple[Level, ...]:
    """Put each merged name in the place of those of its cells that are listed as levels.

    >>> with_merges(["low", "mid", "high"], (("upper", ("mid", "high")),))
    ('low', 'upper')
    """
    name_of_cell = {cell: name for name, cells in merged for cell in cells}
    kept: dict[str, Level] = {}
    for level in levels:
        name = name_of_cell.get(str(level), str(level))
        if name in kept and name != next(reversed(kept)):
            raise InputError(f"the levels that are merged into “{name}” are no neighbours. Merge those between too.")
        kept.setdefault(name, level if name == str(level) else name)
    for name, _ in merged:
        if name not in kept:
            raise InputError(f"merge names “{name}”, which has no place among the levels. List it there.")
    return tuple(kept.values())
