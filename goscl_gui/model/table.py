"""A table as the user gave it: its original cells as text, and a scale for each column."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, pairwise
from sys import getsizeof
from typing import overload

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.context.moved_cells import ListedCells, moved_cells
from goscl_gui.model.bulk.threads import on_threads
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import Numbers, read_numbers
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.texts import (
    CHUNK,
    abridged,
    distinct,
    packed,
    picked,
    picked_when_needed,
    places_among,
    with_first,
)

MISSING = frozenset({"", "?", "NA"})
_MOST_PRINTED = 20
_CELLS_FOR_A_THREAD = 100_000
_CELLS_IN_A_BATCH = 200_000
_CELLS_FOR_A_CALL = 100
"""What Python does for each column takes as long as moving so many cells."""


class Numbered(Sequence[str]):
    """The names of things that have none: each one's id plus one."""

    def __init__(self, ids: Indices | range) -> None:
        self.ids = ids

    def __len__(self) -> int:
        return len(self.ids)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> "Numbered": ...
    def __getitem__(self, index: int | slice) -> "str | Numbered":
        return Numbered(self.ids[index]) if isinstance(index, slice) else str(self.ids[index] + 1)

    def __iter__(self) -> Iterator[str]:
        parts = (self.ids[start : start + CHUNK] for start in range(0, len(self), CHUNK))
        return chain.from_iterable(map(str, (np.asarray(ids, np.int64) + 1).tolist()) for ids in parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(tuple(self)) if len(self) <= _MOST_PRINTED else abridged(self)


@dataclass(frozen=True, eq=False)
class Column:
    """A column's cells, stored sparsely, and its scale.

    Row `rows[i]` holds `values[codes[i]]`, and every other row holds the filler, `values[0]`. Rows ascend, no code
    is 0, and every value but the filler occurs. The id stays through every edit.
    """

    id: int
    name: str
    scale: Scale
    values: Sequence[str]
    rows: Indices
    codes: Indices
    missing: frozenset[str] | None = None
    """The cells that mean "not known" in this column, where those are not the table's."""
    header: str = ""
    """What the file calls the column, if it has been renamed since."""

    @classmethod
    def from_codes(
        cls, id: int, name: str, values: Sequence[str], codes: NDArray[np.integer], scale: Scale
    ) -> "Column":
        """Make a column whose row g holds `values[codes[g]]`. The values are distinct, but need not all occur."""
        counts = np.bincount(codes, minlength=len(values))
        if len(codes) == 0:
            return cls(id, name, scale, ("",), np.empty(0, np.int32), np.empty(0, np.int32))
        commonest = int(counts.argmax())
        rows = (codes != commonest).nonzero()[0]
        listed = codes.take(rows).astype(np.int32, copy=False)
        listed += listed < commonest
        column = cls(id, name, scale, with_first(values, commonest), rows.astype(np.int32), listed)
        return column if counts.all() else column.holding(column.values, column.rows, column.codes)

    @classmethod
    def from_cells(cls, id: int, name: str, cells: Iterable[str], scale: Scale) -> "Column":
        """Make a column from the cell of each row."""
        values, codes = distinct(packed(cells))
        return cls.from_codes(id, name, values, codes, scale)

    def renamed(self, name: str) -> "Column":
        """Return the column under another name. It remembers the file's, so that its schema still fits the file."""
        header = self.header or self.name
        return replace(self, name=name, header="" if header == name else header)

    def with_scale(self, scale: Scale) -> "Column":
        """Return the column under another scale."""
        return Column(self.id, self.name, scale, self.values, self.rows, self.codes, self.missing, self.header)

    def cell(self, row: int) -> str:
        """Return the cell in a row."""
        place = self.rows.searchsorted(np.int32(row))
        is_listed = place < len(self.rows) and self.rows[place] == row
        return self.values[self.codes[place] if is_listed else 0]

    def all_codes(self, height: int) -> Indices:
        """Return the place in `values` of the cell in each of the first so many rows."""
        listed = self.rows.searchsorted(np.int32(height))
        codes = np.zeros(height, np.int32)
        codes[self.rows[:listed]] = self.codes[:listed]
        return codes

    def counts(self, height: int) -> NDArray[np.int64]:
        """Count the rows that hold each value."""
        counts = np.bincount(self.codes, minlength=len(self.values))
        counts[0] = height - len(self.rows)
        return counts

    def known_places(self, height: int, missing: Iterable[str]) -> NDArray[np.intp]:
        """Return the places in `values`, ascending, of the cells that occur and are not missing."""
        is_known = np.ones(len(self.values), np.bool_)
        is_known[0] = self.filler_occurs(height)
        is_known[places_among(self.values, missing)] = False
        return is_known.nonzero()[0]

    def known_values(self, height: int, missing: frozenset[str]) -> tuple[Sequence[str], NDArray[np.intp] | slice]:
        """Return the cells that occur and are not missing, and their places in `values`."""
        if isinstance(self.values, tuple) and self.filler_occurs(height) and missing.isdisjoint(self.values):
            return self.values, slice(None)
        places = self.known_places(height, missing)
        return picked(self.values, places), places

    def filler_occurs(self, height: int) -> bool:
        """Tell whether any row holds `values[0]`."""
        return len(self.rows) < height

    def holding(self, values: Sequence[str], rows: Indices, codes: Indices) -> "Column":
        """Return the column with these cells, less the values that no longer occur."""
        occurs = np.zeros(len(values), np.bool_)
        occurs[0] = True
        occurs[codes] = True
        if np.count_nonzero(occurs) < len(values):
            new_codes = np.cumsum(occurs, dtype=np.int32) - 1
            values = picked(values, np.flatnonzero(occurs))
            codes = new_codes[codes]
        return self._with_cells(values, rows, codes)

    def _with_cells(self, values: Sequence[str], rows: Indices, codes: Indices) -> "Column":
        # `replace` takes three times as long, which a table of many columns notices.
        return Column(self.id, self.name, self.scale, values, rows, codes, self.missing, self.header)


def _batches(columns: Sequence[Column]) -> list[Sequence[Column]]:
    """Put short columns together, since a call for each would take longer than its work."""
    cells = np.cumsum([len(column.rows) + _CELLS_FOR_A_CALL for column in columns], dtype=np.int64)
    firsts = np.flatnonzero(np.diff(cells // _CELLS_IN_A_BATCH, prepend=-1)).tolist()
    return [columns[first:end] for first, end in pairwise([*firsts, len(columns)])]


def _moved(columns: Sequence[Column], places: Indices, keeps_order: bool) -> list[Column]:
    """Move row g of some columns to `places[g]`, or drop it where that is −1."""
    value_starts = np.cumsum([0, *(len(column.values) for column in columns)])
    listed = ListedCells(
        np.cumsum([0, *(len(column.rows) for column in columns)]),
        np.concatenate([column.rows for column in columns]),
        np.concatenate([column.codes for column in columns]),
    )
    (starts, rows, codes), sizes, new_codes = moved_cells(listed, value_starts, places, keeps_order)
    stays = new_codes > 0
    stays[value_starts[:-1]] = True
    moved = []
    for m, (column, size, (start, end)) in enumerate(
        zip(columns, sizes.tolist(), pairwise(starts.tolist()), strict=True)
    ):
        values = column.values
        if size == 1:
            values = values[:1]
        elif size < len(values):
            values = picked(values, stays[value_starts[m] : value_starts[m + 1]].nonzero()[0])
        moved.append(column._with_cells(values, rows[start:end], codes[start:end]))
    return moved


@dataclass(frozen=True, eq=False)
class Table:
    """Rows and columns of cells, which `Context.from_table` reads through the columns' scales."""

    row_ids: Indices
    """Distinct, and unchanged by edits."""
    columns: tuple[Column, ...]
    names: Sequence[str] | None = None
    """The objects' names, which may repeat; without them objects are numbered."""
    names_header: str = ""
    missing: frozenset[str] = MISSING
    """The cells that mean "not known", in the columns that have no marks of their own."""

    @classmethod
    def from_crosses(
        cls, crosses: Incidence, objects: Sequence[str] | None = None, attributes: Sequence[str] | None = None
    ) -> "Table":
        """Make a table of binary columns, one for each bit."""
        # The columns share their scale, values and codes, since there may be a million of them.
        scale = Binary()
        all_crosses = np.ones(crosses.height, np.int32)
        by_column = crosses.transposed
        names = Numbered(range(crosses.width)) if attributes is None else attributes
        spans = pairwise(by_column.starts.tolist())
        columns = []
        for m, (name, (start, end)) in enumerate(zip(names, spans, strict=True)):
            values = ("", "X") if end > start else ("",)
            columns.append(Column(m, name, scale, values, by_column.bits[start:end], all_crosses[: end - start]))
        row_ids = np.arange(crosses.height, dtype=np.int32)
        return cls(row_ids, tuple(columns), None if objects is None else packed(objects))

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.row_ids)

    @property
    def objects(self) -> Sequence[str]:
        """The name or number of each row."""
        return Numbered(self.row_ids) if self.names is None else self.names

    @cached_property
    def attributes(self) -> tuple[Column, ...]:
        """The columns that are not ignored."""
        return tuple(column for column in self.columns if column.scale.is_attribute)

    @cached_property
    def by_id(self) -> dict[int, Column]:
        """Each column under its id."""
        return {column.id: column for column in self.columns}

    def labelled_columns(self) -> dict[str, Column]:
        """Return the columns by the names that a schema calls them, which differ from each other and the names'."""
        headers = [column.name for column in self.columns]
        labels = distinct_names(headers) if self.names is None else distinct_names([self.names_header, *headers])[1:]
        return dict(zip(labels, self.columns, strict=True))

    def marks_of(self, column: Column) -> frozenset[str]:
        """Return the cells that mean "not known" in a column."""
        return self.missing if column.missing is None else column.missing

    def known_cells(self, column: Column) -> KnownCells:
        """Return a column's distinct cells that are not missing, and how many rows hold each."""
        values, places = column.known_values(self.height, self.marks_of(column))
        return KnownCells(values, column.counts(self.height)[places])

    def numbers(self, column: Column, notation: Notation | None = None) -> Numbers:
        """Return a column's numbers or dates, read in a notation, or else as its scale reads them, or as guessed.

        Cells that are no numbers are left out; `encode_values` is what refuses them.
        """
        return read_numbers(self.known_cells(column), notation or column.scale.notation)

    def describe_scale(self, column: Column) -> str:
        """List the first of the cuts, levels or values of a column's scale."""
        scale = column.scale
        if scale.values_come_from_cells:
            scale = scale.fit(self.known_cells(column).values, has_missing=False)
        return scale.description

    def bytes_beside(self, other: "Table") -> int:
        """Estimate the memory that this table holds and does not share with the other."""
        if self is other:
            return 0
        shared = set(map(id, other._parts()))
        parts = {id(part): part for part in self._parts() if id(part) not in shared}
        return sum(getattr(part, "nbytes", 0) or getsizeof(part) for part in parts.values())

    def _parts(self) -> Iterator[object]:
        yield from (self.row_ids, self.names, self.columns)
        for column in self.columns:
            yield from (column, column.values, column.rows, column.codes)

    def places_of(self, row_ids: Sequence[int] | Indices) -> Indices:
        """Return the places, ascending, of those of these rows that the table has."""
        return np.flatnonzero(np.isin(self.row_ids, row_ids)).astype(np.int32)

    def take(self, rows: Indices) -> "Table":
        """Return the table of just these distinct rows, in this order."""
        places = np.full(self.height, -1, np.int32)
        places[rows] = np.arange(len(rows), dtype=np.int32)
        names = None if self.names is None else picked_when_needed(self.names, rows)
        keeps_order = bool((rows[1:] > rows[:-1]).all())
        move = partial(_moved, places=places, keeps_order=keeps_order)
        batches = _batches(self.columns)
        is_long = sum(len(column.rows) for column in self.columns) > _CELLS_FOR_A_THREAD * len(self.columns)
        columns = []
        for batch in on_threads(move, batches) if is_long else map(move, batches):
            checkpoint()
            columns += batch
        return replace(self, row_ids=self.row_ids[rows], columns=tuple(columns), names=names)


def distinct_names(names: Sequence[str]) -> Sequence[str]:
    """Tell repeated names apart.

    >>> distinct_names(["a", "b", "a", "a (2)"])
    ('a', 'b', 'a (3)', 'a (2)')
    """
    different, _ = distinct(names)
    if len(different) == len(names):
        return packed(names)
    taken = set(names)
    last_number: dict[str, int] = {}
    result = []
    for name in names:
        unique = name
        if name in last_number:
            while unique in taken:
                last_number[name] += 1
                unique = f"{name} ({last_number[name]})"
            taken.add(unique)
        else:
            last_number[name] = 1
        result.append(unique)
    return tuple(result)
