"""Memory for arrays that are written once, and soon.

A fresh page of 4 KB costs more to get from the system than the search needs to fill it. A huge page of 2 MB costs as
much as some thirty of them. numpy asks Linux for huge pages, but only within arrays of 4 MB or more.
"""

from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_HUGE_PAGE = 1 << 21
_CACHE_LINE = 64
_WORTH_A_SLAB = 1 << 18
"""Until so many bytes have been asked for, arrays are ordinary ones."""
_LARGEST_SHARED_SLAB = 32 * _HUGE_PAGE
"""Up to this size, a slab is as large as all the arrays before it, so that little is lost at the slabs' ends."""


class Slabs:
    """Cuts arrays from slabs of whole huge pages. A slab is freed with the last of its arrays. Threads may share it."""

    def __init__(self) -> None:
        self._free = np.empty(0, np.uint8)
        self._asked = 0
        self._lock = Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker in another process starts with slabs of its own.
        return Slabs, ()

    def empty(self, length: int, dtype: DTypeLike) -> NDArray[Any]:
        """Return an array whose items are not set."""
        size = length * np.dtype(dtype).itemsize
        with self._lock:
            earlier = self._asked
            self._asked += size
            if self._asked < _WORTH_A_SLAB:
                return np.empty(length, dtype)
            if size > len(self._free):
                self._free = _slab(max(size, min(earlier, _LARGEST_SHARED_SLAB)))
            array = self._free[:size].view(dtype)
            self._free = self._free[_rounded_up(size, _CACHE_LINE) :]
        return array

    def copy(self, array: NDArray[Any]) -> NDArray[Any]:
        """Return a copy of a flat array."""
        twin = self.empty(len(array), array.dtype)
        twin[:] = array
        return twin


def _rounded_up(number: int, unit: int) -> int:
    return number + -number % unit


def _slab(least_bytes: int) -> NDArray[np.uint8]:
    size = _rounded_up(least_bytes, _HUGE_PAGE)
    block = np.empty(size + _HUGE_PAGE, np.uint8)
    start = -block.ctypes.data % _HUGE_PAGE
    return block[start : start + size]
