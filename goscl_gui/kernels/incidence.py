"""The sparse binary relation that every kernel works on, and its two derivation operators."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.compiling import kernel

Indices = NDArray[np.int32]
Starts = NDArray[np.int64]


@kernel
def _transpose(starts: Starts, bits: Indices, new_starts: Starts, rows: Indices) -> None:
    # new_starts has two spare places: entry m + 1 is the cursor of bit m, and ends as the start of m + 1.
    for m in bits:
        new_starts[m + 2] += 1
    for m in range(2, len(new_starts)):
        new_starts[m] += new_starts[m - 1]
    for g in range(len(starts) - 1):
        for k in range(starts[g], starts[g + 1]):
            rows[new_starts[bits[k] + 1]] = g
            new_starts[bits[k] + 1] += 1


@kernel
def _narrow(starts: Starts, bits: Indices, rows: Indices, common: Indices) -> int:
    # common[:size] holds the bits of every row visited; both lists ascend, so one pass intersects them.
    size = len(common)
    for g in rows:
        k, end, kept = starts[g], starts[g + 1], 0
        for i in range(size):
            while k < end and bits[k] < common[i]:
                k += 1
            if k < end and bits[k] == common[i]:
                common[kept] = common[i]
                kept += 1
        size = kept
        if size == 0:
            break
    return size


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

    def row(self, g: int) -> Indices:
        return self.bits[self.starts[g] : self.starts[g + 1]]

    @cached_property
    def transposed(self) -> "Incidence":
        """The same relation with rows and bits exchanged."""
        starts, rows = np.zeros(self.width + 2, np.int64), np.empty(len(self.bits), np.int32)
        _transpose(self.starts, self.bits, starts, rows)
        flipped = Incidence(starts[:-1], rows, self.height)
        # A twin and not `self`, since a cycle would keep large arrays alive until the collector runs.
        flipped.__dict__["transposed"] = Incidence(self.starts, self.bits, self.width)
        return flipped

    def intent(self, rows: Indices) -> Indices:
        """Return the bits common to `rows`, ascending; no rows give every bit."""
        if len(rows) == 0:
            return np.arange(self.width, dtype=np.int32)
        common = self.row(rows[np.argmin(self.starts[rows + 1] - self.starts[rows])]).copy()
        return common[: _narrow(self.starts, self.bits, rows, common)]

    def extent(self, bits: Indices) -> Indices:
        """Return the rows that have all of `bits`, ascending."""
        return self.transposed.intent(bits)
