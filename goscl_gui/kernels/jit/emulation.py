"""What `interpreter` puts in the place of arrays, pointers and numpy. Every number is a plain int, float or bool."""

import math
import time
from collections.abc import Iterator
from itertools import repeat
from types import BuiltinFunctionType, SimpleNamespace
from typing import Any

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.jit.intrinsics import to_word
from goscl_gui.kernels.jit.routines import Operation
from goscl_gui.kernels.jit.simd import LANES, Lanes

_READS_BETWEEN_LOOKS = 2000
_EXACT_TYPES = {np.dtype(name) for name in ("bool", "int8", "uint8", "int16", "int32", "int64", "float64")}
"""numba reckons with these as Python does. With float32 or uint64 it does not."""


def inverted(value: int) -> int:
    """Return `~value`, which for a flag is its opposite."""
    return not value if isinstance(value, bool) else ~value


class Call:
    """One interpreted call: what it has overwritten, and how long it may take."""

    def __init__(self, seconds: float) -> None:
        self.overwritten: list[tuple[Any, Any, Any]] = []
        self._deadline = time.thread_time() + seconds
        self._look()
        # Every loop reads some array, and each read takes one item of this.
        self.ticks = repeat(None) if seconds == math.inf else self._ticks()

    def wrapped(self, value: Any) -> Any:
        """Return an argument or an item as the interpreted kernel is to see it."""
        if isinstance(value, tuple):
            make = getattr(value, "_make", tuple)
            return make(map(self.wrapped, value))
        if not isinstance(value, np.ndarray | np.generic):
            return value
        if value.dtype not in _EXACT_TYPES:
            raise NotImplementedError(f"Python cannot reckon in {value.dtype}")
        return _Array(value, self) if isinstance(value, np.ndarray) else value.item()

    def undo(self) -> None:
        """Put back all that the call has overwritten."""
        for items, index, old in reversed(self.overwritten):
            items[index] = old

    def _look(self) -> None:
        if time.thread_time() > self._deadline:
            raise TimeoutError

    def _ticks(self) -> Iterator[None]:
        while True:
            yield from repeat(None, _READS_BETWEEN_LOOKS)
            checkpoint()
            self._look()


def _write(call: Call, items: Any, index: Any, value: Any) -> None:
    call.overwritten.append((items, index, items[index]))
    try:
        items[index] = value
    except (TypeError, ValueError):
        # A float is cut to a whole number, and one that is too large loses its upper bits.
        items[index] = np.int64(to_word(int(value))).astype(items.format).item()


class _Array:
    def __init__(self, array: np.ndarray, call: Call) -> None:
        self._array = array
        self._items: Any = array.data
        self._call = call
        self.shape = array.shape
        self.size = array.size

    def __len__(self) -> int:
        return len(self._array)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        next(self._call.ticks)
        try:
            if not isinstance(index, slice):
                return self._items[index]
        except NotImplementedError:
            # A memoryview gives single items quickly, but no row of a matrix.
            pass
        return self._call.wrapped(self._array[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            raise NotImplementedError("a whole slice is assigned to")
        _write(self._call, self._items, index, value)

    def pointer(self) -> "_Pointer":
        return _Pointer(self._array.reshape(-1).data, 0, self._call)


class _Pointer:
    """It may point anywhere, but only the items of its own array can be reached through it."""

    def __init__(self, items: Any, offset: int, call: Call) -> None:
        self._items = items
        self._offset = offset
        self._call = call

    def __getitem__(self, index: int) -> Any:
        next(self._call.ticks)
        if self._offset + index < 0:
            raise IndexError("a read before the start of an array")
        return self._items[self._offset + index]

    def __setitem__(self, index: int, value: Any) -> None:
        if self._offset + index < 0:
            raise IndexError("a write before the start of an array")
        _write(self._call, self._items, self._offset + index, value)

    def ahead(self, count: int) -> "_Pointer":
        return _Pointer(self._items, self._offset + count, self._call)

    def halves(self) -> "_Pointer":
        return _Pointer(self._items.cast("B").cast("i"), 2 * self._offset, self._call)

    def load(self, index: int) -> Lanes:
        next(self._call.ticks)
        return self._items[self._span(index)].tolist()

    def store(self, index: int, lanes: Lanes) -> Lanes:
        span = self._span(index)
        items = np.asarray(self._items)
        self._call.overwritten.append((items, span, items[span].copy()))
        items[span] = lanes
        return lanes

    def append(self, lanes: Lanes, chosen: int) -> int:
        self._span(0)
        kept = [word for lane, word in enumerate(lanes) if chosen >> lane & 1]
        for place, word in enumerate(kept):
            self[place] = word
        return len(kept)

    def _span(self, index: int) -> slice:
        start = self._offset + index
        if not 0 <= start <= len(self._items) - LANES:
            raise IndexError("a vector that reaches outside its array")
        return slice(start, start + LANES)


_NUMPY = SimpleNamespace(
    inf=math.inf,
    nan=math.nan,
    int64=lambda number: to_word(int(number)),
    int32=lambda number: np.int64(number).astype(np.int32).item(),
    float64=float,
)

_FORMS: dict[Any, Any] = {np: _NUMPY, math: math}


def emulated(value: Any) -> Any:
    """Return the Python form of a constant, a module or an operation that a kernel names."""
    if isinstance(value, Operation):
        return value.py_func
    is_named_tuple = isinstance(value, type) and issubclass(value, tuple)
    if is_named_tuple or isinstance(value, BuiltinFunctionType):
        return value
    if isinstance(value, int | float | tuple | np.generic):
        return Call(math.inf).wrapped(value)
    if value not in _FORMS:
        raise NotImplementedError(f"{value} has no form in Python")
    return _FORMS[value]
