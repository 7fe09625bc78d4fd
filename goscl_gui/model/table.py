"""A table as the user gave it: its original cells as text, and a scale for each column."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from sys import getsizeof
from typing import overload

import numpy as np

from goscl_gui.kernels.incidence import Incidence, Indices
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.texts import CHUNK, distinct, packed, picked

MISSING = frozenset({"", "?", "NA"})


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
        return repr(tuple(self)) if len(self) <= 20 else f"({self[0]!r}, {self[1]!r}, …, {self[-1]!r})"


@dataclass(frozen=True, eq=False)
class Column:
    """Row `rows[i]` holds `values[codes[i]]`, and every other row holds `values[0]`.

    Rows ascend, no code is 0, and every value after the first occurs. The id stays through every edit.
    """

    id: int
    name: str
    scale: Scale
    values: Sequence[str]
    rows: Indices
    codes: Indices

    @classmethod
    def from_codes(cls, id: int, name: str, values: Sequence[str], codes: Indices, scale: Scale) -> "Column":
        """Make a column whose row g holds `values[codes[g]]`. The values are distinct, but need not all occur."""
        counts = np.bincount(codes, minlength=len(values))
        used = np.flatnonzero(counts)
        if len(used) == 0:
            return cls(id, name, scale, ("",), np.empty(0, np.int32), np.empty(0, np.int32))
        commonest = counts.argmax()
        order = np.append(commonest, used[used != commonest])
        new_codes = np.zeros(len(values), np.int32)
        new_codes[order] = np.arange(len(order))
        rows = np.flatnonzero(codes != commonest).astype(np.int32)
        return cls(id, name, scale, picked(values, order), rows, new_codes[codes[rows]])

    @classmethod
    def from_cells(cls, id: int, name: str, cells: Iterable[str], scale: Scale) -> "Column":
        return cls.from_codes(id, name, *distinct(packed(cells)), scale)

    def cell(self, row: int) -> str:
        place = self.rows.searchsorted(np.int32(row))
        return self.values[self.codes[place] if place < len(self.rows) and self.rows[place] == row else 0]

    def all_codes(self, height: int) -> Indices:
        """Return the place in `values` of every row's cell."""
        codes = np.zeros(height, np.int32)
        codes[self.rows] = self.codes
        return codes

    def counts(self, height: int) -> Indices:
        """Count the rows that hold each value."""
        counts = np.bincount(self.codes, minlength=len(self.values)).astype(np.int32)
        counts[0] = height - len(self.rows)
        return counts

    def moved(self, places: Indices) -> "Column":
        """Move row g to `places[g]`, or drop it where that is −1. Rows that come from nowhere hold `values[0]`."""
        rows = places[self.rows]
        kept = np.flatnonzero(rows >= 0)
        kept = kept[np.argsort(rows[kept], kind="stable")]
        if len(kept) == len(rows) or (len(self.values) == 2 and len(kept)):
            return replace(self, rows=rows[kept], codes=self.codes[kept])
        return self.holding(self.values, rows[kept], self.codes[kept])

    def holding(self, values: Sequence[str], rows: Indices, codes: Indices) -> "Column":
        """Return the column with these cells, less the values that no longer occur."""
        occurs = np.zeros(len(values), np.bool_)
        occurs[0] = occurs[codes] = True
        if not occurs.all():
            values, codes = picked(values, np.flatnonzero(occurs)), (np.cumsum(occurs, dtype=np.int32) - 1)[codes]
        return replace(self, values=values, rows=rows, codes=codes)


@dataclass(frozen=True, eq=False)
class Table:
    row_ids: Indices
    """Distinct, and unchanged by edits."""
    columns: tuple[Column, ...]
    names: Sequence[str] | None = None
    """The objects' names, which may repeat; without them objects are numbered."""
    names_header: str = ""
    missing: frozenset[str] = MISSING
    """The cells that mean "not known"."""

    @classmethod
    def from_crosses(
        cls, crosses: Incidence, objects: Sequence[str] | None = None, attributes: Sequence[str] | None = None
    ) -> "Table":
        """Make a table of binary columns, one for each bit."""
        by_column, binary, values = crosses.transposed, Binary(), ("", "X")
        ones, starts = np.ones(crosses.height, np.int32), by_column.starts.tolist()
        names = Numbered(range(crosses.width)) if attributes is None else attributes
        columns = tuple(
            Column(
                m,
                name,
                binary,
                values if end > start else ("",),
                by_column.bits[start:end],
                ones[: end - start],
            )
            for m, (name, start, end) in enumerate(zip(names, starts[:-1], starts[1:], strict=True))
        )
        return cls(np.arange(crosses.height, dtype=np.int32), columns, None if objects is None else packed(objects))

    @property
    def height(self) -> int:
        return len(self.row_ids)

    @property
    def objects(self) -> Sequence[str]:
        return Numbered(self.row_ids) if self.names is None else self.names

    @cached_property
    def attributes(self) -> tuple[Column, ...]:
        """The columns that are not ignored."""
        return tuple(column for column in self.columns if column.scale.kind != Ignored.kind)

    @cached_property
    def by_id(self) -> dict[int, Column]:
        return {column.id: column for column in self.columns}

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

    def take(self, rows: Indices) -> "Table":
        """Return the table of just these distinct rows, in this order."""
        places = np.full(self.height, -1, np.int32)
        places[rows] = np.arange(len(rows))
        names = None if self.names is None else picked(self.names, rows)
        columns = tuple(column.moved(places) for column in self.columns)
        return replace(self, row_ids=self.row_ids[rows], columns=columns, names=names)


def distinct_names(names: Sequence[str]) -> Sequence[str]:
    """Tell repeated names apart.

    >>> distinct_names(["a", "b", "a", "a (2)"])
    ('a', 'b', 'a (3)', 'a (2)')
    """
    if len(distinct(names)[0]) == len(names):
        return packed(names)
    taken = set(names)
    latest: dict[str, int] = {}
    result = []
    for name in names:
        unique = name
        while name in latest and unique in taken:
            latest[name] += 1
            unique = f"{name} ({latest[name]})"
        latest.setdefault(name, 1)
        taken.add(unique)
        result.append(unique)
    return tuple(result)
