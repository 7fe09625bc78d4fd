"""The sparse binary relation that every kernel works on, and its two derivation operators."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.context.bitmaps import Columns, columns_of_rows, common_rows, keep_common
from goscl_gui.kernels.jit.allowance import spans
from goscl_gui.kernels.jit.decorators import kernel

Indices = NDArray[np.int32]
Starts = NDArray[np.int64]
UPPER, LOWER = range(2)
"""The columns of an array of edges."""


@kernel
def _transpose(starts: Starts, bits: Indices, first: int, end: int, cursors: Starts, rows: Indices) -> None:
    # With no room in `rows`, this only counts the rows of each bit.
    for g in range(first, end):
        for k in range(starts[g], starts[g + 1]):
            if len(rows):
                rows[cursors[bits[k]]] = g
            cursors[bits[k]] += 1


@kernel
def _take(starts: Starts, bits: Indices, rows: Starts, taken: Indices) -> None:
    size = 0
    for g in rows:
        for k in range(starts[g], starts[g + 1]):
            taken[size] = bits[k]
            size += 1


@dataclass(frozen=True, eq=False)
class Incidence:
    """Which rows have which bits: row g has `bits[starts[g]:starts[g + 1]]`, ascending, all below `width`.

    The arrays are contiguous and never changed, yet not flagged read-only, since numba would compile
    every kernel a second time for such arrays.
    """

    starts: Starts
    bits: Indices
    width: int

    @property
    def height(self) -> int:
        return len(self.starts) - 1

    @property
    def size(self) -> int:
        """How many bits all rows have together."""
        return len(self.bits)

    def row(self, g: int) -> Indices:
        return self.bits[self.starts[g] : self.starts[g + 1]]

    def take(self, rows: NDArray[np.integer]) -> "Incidence":
        """Return these rows, in this order."""
        starts = np.append(0, np.cumsum(self.starts[rows + 1] - self.starts[rows]))
        bits = np.empty(starts[-1], np.int32)
        for first, end in spans(starts):
            _take(self.starts, self.bits, rows[first:end].astype(np.int64), bits[starts[first] :])
        return Incidence(starts, bits, self.width)

    def at_hand(self, rows: Indices) -> tuple["Incidence", Indices]:
        """Return a relation that has these rows laid out, and their places in it. A tall table may give just those."""
        return self, rows

    @cached_property
    def supports(self) -> Starts:
        """How many rows have each bit."""
        counts = np.zeros(self.width, np.int64)
        for first, end in spans(self.starts):
            _transpose(self.starts, self.bits, first, end, counts, np.empty(0, np.int32))
        return counts

    @cached_property
    def commonest_first(self) -> Indices:
        """The bits by descending support."""
        return np.argsort(-self.supports, kind="stable").astype(np.int32)

    @cached_property
    def transposed(self) -> "Incidence":
        """The same relation with rows and bits exchanged."""
        starts = np.append(0, np.cumsum(self.supports))
        cursors = starts[:-1].copy()
        rows = np.empty(len(self.bits), np.int32)
        for first, end in spans(self.starts):
            _transpose(self.starts, self.bits, first, end, cursors, rows)
        flipped = Incidence(starts, rows, self.height)
        # A twin and not `self`, since a cycle would keep large arrays alive until the collector runs.
        flipped.__dict__["transposed"] = Incidence(self.starts, self.bits, self.width)
        return flipped

    @cached_property
    def columns(self) -> Columns:
        return columns_of_rows(self.supports, self.starts, self.bits)

    @cached_property
    def bare_columns(self) -> Columns:
        """The columns, for work that needs no rows. A tall table has those far sooner."""
        return self.columns

    @cached_property
    def longest(self) -> int:
        """The most bits that a row has."""
        return int(np.diff(self.starts).max(initial=0))

    @cached_property
    def most_bits(self) -> int:
        """At least `longest`, and known without laying out any rows."""
        return self.longest

    def intent(self, rows: Indices) -> Indices:
        """Return the bits common to `rows`, ascending; no rows give every bit."""
        if len(rows) == 0:
            return np.arange(self.width, dtype=np.int32)
        if not 0 <= rows.min() <= rows.max() < self.height:
            raise IndexError("the table has no such row")
        common = self.row(rows[0]).copy()
        return common[: keep_common(self.bare_columns, rows, common)]

    def extent(self, bits: Indices) -> Indices:
        """Return the rows that have all of `bits`, ascending."""
        if len(bits) == 0:
            return np.arange(self.height, dtype=np.int32)
        lengths = self.supports[bits]
        rarest = lengths.argmin()
        rows = np.empty(lengths[rarest], np.int32)
        return rows[: common_rows(self.bare_columns, bits, int(bits[rarest]), rows)]
