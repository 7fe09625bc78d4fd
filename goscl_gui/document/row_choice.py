"""Which rows the Table tab shows, and in what order. That is no edit: the table and its lattice stay as they are."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from goscl_gui.analysis.outcomes.target import COMPARISONS
from goscl_gui.arrays import Flags
from goscl_gui.cancellation import checkpoint
from goscl_gui.document.outputs.excerpts import sort_rows
from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import places_among

_COMPARISON = re.compile(r"(<=|>=|<|>|=)\s*([^<>=]*)")
_CELLS_PER_CHECKPOINT = 10_000


@dataclass(frozen=True)
class Filter:
    """Lets the cells pass that match what is `typed` and are ticked."""

    typed: str = ""
    """A part of the cell, or comparisons such as `>= 18 < 65`."""
    is_ticked: bool = True
    """Whether cells are ticked, other than the `exceptions`."""
    exceptions: frozenset[str] = frozenset()

    def passing(self, column: Column) -> Flags:
        """Flag the column's values that pass."""
        ticked = np.full(len(column.values), self.is_ticked)
        ticked[places_among(column.values, self.exceptions)] = not self.is_ticked
        return ticked & matching(column, self.typed)


@dataclass(frozen=True)
class RowChoice:
    """A column to sort by, and a filter for some columns, all known by their ids."""

    sorted_by: int | None = None
    descending: bool = False
    filters: Mapping[int, Filter] = field(default_factory=dict)

    @property
    def columns(self) -> set[int]:
        """The columns that it rests on."""
        return {*self.filters} if self.sorted_by is None else {*self.filters, self.sorted_by}

    def places(self, table: Table) -> Indices | None:
        """Return the places of the rows to show, in order; None for all as they stand."""
        if not self.columns:
            return None
        passes = np.ones(table.height, np.bool_)
        for id, own_filter in self.filters.items():
            column = table.by_id[id]
            passes &= own_filter.passing(column)[column.all_codes(table.height)]
        rows = np.flatnonzero(passes).astype(np.int32)
        return rows if self.sorted_by is None else sort_rows(table, rows, table.by_id[self.sorted_by], self.descending)


def matching(column: Column, typed: str) -> Flags:
    """Flag the values that hold a text, in any letter case, or that meet comparisons in the order of their scale."""
    wanted = typed.strip().replace("≤", "<=").replace("≥", ">=")
    flags = np.ones(len(column.values), np.bool_)
    if not wanted:
        return flags
    comparisons = _COMPARISON.findall(wanted) if _COMPARISON.match(wanted) else []
    bounds = [(sign, operand.strip()) for sign, operand in comparisons]
    ranks = [_rank(column, operand) for sign, operand in bounds]
    for (sign, operand), rank in zip(bounds, ranks, strict=True):
        if sign != "=" and np.isnan(rank) and not _spells(column, wanted):
            raise InputError(f"“{operand}” has no place in the order of this column.")

    def meets(cell: str) -> bool:
        if wanted.casefold() in cell.casefold():
            return True
        if not bounds:
            return False
        own = _rank(column, cell)
        return all(
            COMPARISONS[sign](own, rank) or (sign == "=" and cell.casefold() == operand.casefold())
            for (sign, operand), rank in zip(bounds, ranks, strict=True)
        )

    for place, cell in enumerate(column.values):
        if place % _CELLS_PER_CHECKPOINT == 0:
            checkpoint()
        flags[place] = meets(cell)
    return flags


def commonest_matches(table: Table, column: Column, typed: str, most: int) -> tuple[dict[str, int], int]:
    """Return so many of the matching values in their order, each with its number of rows, and how many match."""
    counts = column.counts(table.height) * matching(column, typed)
    found = np.flatnonzero(counts)
    commonest = found[np.argsort(-counts[found], kind="stable")[:most]]
    cells = {column.values[place]: int(counts[place]) for place in commonest.tolist()}
    order = sorted(cells, key=lambda cell: (np.nan_to_num(_rank(column, cell), nan=np.inf), not cell, cell.casefold()))
    return {cell: cells[cell] for cell in order}, len(found)


def places_in_order(table: Table, row_ids: Indices) -> Indices:
    """Return the places of those of these rows that the table has, in the order in which they are given."""
    by_id = np.argsort(table.row_ids, kind="stable")
    present = row_ids[np.isin(row_ids, table.row_ids)]
    return by_id[np.searchsorted(table.row_ids, present, sorter=by_id)].astype(np.int32)


def carried_over(places: Indices, earlier: Table, table: Table) -> Indices:
    """Follow shown rows through an edit. They stay where they are, whatever was typed, and new ones come last."""
    if table.row_ids is earlier.row_ids:
        return places
    added = np.flatnonzero(~np.isin(table.row_ids, earlier.row_ids)).astype(np.int32)
    return np.concatenate([places_in_order(table, earlier.row_ids[places]), added])


def _rank(column: Column, cell: str) -> float:
    try:
        return column.scale.rank(cell)
    except ValueError:
        return np.nan


def _spells(column: Column, text: str) -> bool:
    """Tell whether what looks like a comparison is a part of some cell, such as `<1 year`."""
    return any(text.casefold() in cell.casefold() for cell in column.values)
