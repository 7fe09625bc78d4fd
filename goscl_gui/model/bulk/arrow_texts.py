"""Handing packed texts to pyarrow, and taking its results back.

All goes by way of buffers, since `pyarrow.array` and `to_numpy` import pandas, which takes longer than the work.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from goscl_gui.arrays import Bytes
from goscl_gui.kernels.context.incidence import Starts
from goscl_gui.model.texts import as_texts


def strings_between(data: Bytes, starts: Starts) -> pa.Array:
    """Return the pieces of some UTF-8 that lie between these places, without copying them."""
    return pa.LargeStringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), pa.py_buffer(data))


def to_arrow(texts: Sequence[str]) -> pa.Array:
    """Return texts as an array of large strings."""
    texts = as_texts(texts)
    is_letter = np.ones(len(texts.data), np.bool_)
    is_letter[texts.starts[1:] - 1] = False
    return strings_between(texts.data[is_letter], texts.starts - np.arange(len(texts.starts)))


def letters_of(strings: pa.Array) -> tuple[Bytes, Starts]:
    """Undo `strings_between`."""
    _, offsets, letters = strings.buffers()
    starts = np.frombuffer(offsets, np.int64, len(strings) + 1, strings.offset * np.dtype(np.int64).itemsize)
    return np.frombuffer(letters or b"", np.uint8), starts


def numbers_of(array: pa.Array, dtype: type[np.generic]) -> NDArray[Any]:
    """Return a view of an array of numbers of this type, none of them null."""
    return np.frombuffer(array.buffers()[1], dtype, len(array), array.offset * np.dtype(dtype).itemsize)
