"""Handing packed texts to pyarrow, and taking its results back.

All goes by way of buffers, since `pyarrow.array` and `to_numpy` import pandas, which takes longer than the work.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from goscl_gui.cancellation import PATIENCE, checkpoint
from goscl_gui.kernels.context.incidence import Starts
from goscl_gui.model.texts import CHUNK, Texts, as_texts

_MOST_THREADS = 4
"""Each holds the hash table of a whole column."""

Item = TypeVar("Item")
Result = TypeVar("Result")


def strings_between(data: NDArray[np.uint8], starts: Starts) -> pa.Array:
    """Return the pieces of some UTF-8 that lie between these places, without copying them."""
    return pa.LargeStringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), pa.py_buffer(data))


def to_arrow(texts: Sequence[str]) -> pa.Array:
    """Return texts as an array of large strings."""
    texts = as_texts(texts)
    is_letter = np.ones(len(texts.data), np.bool_)
    is_letter[texts.starts[1:] - 1] = False
    return strings_between(texts.data[is_letter], texts.starts - np.arange(len(texts.starts)))


def from_arrow(strings: pa.Array) -> Sequence[str]:
    """Undo `to_arrow`, and pack the texts as `packed` does."""
    _, offsets, letters = strings.buffers()
    ends = np.frombuffer(offsets, np.int64, len(strings) + 1, strings.offset * np.dtype(np.int64).itemsize)
    starts = ends - ends[0] + np.arange(len(ends))
    is_letter = np.ones(starts[-1], np.bool_)
    is_letter[starts[1:] - 1] = False
    data = np.zeros(starts[-1], np.uint8)
    data[is_letter] = np.frombuffer(letters or b"", np.uint8)[ends[0] : ends[-1]]
    texts = Texts(data, starts)
    return texts if len(texts) > CHUNK else texts[:]


def numbers_of(array: pa.Array, dtype: type[np.generic]) -> NDArray[Any]:
    """Return a view of an array of numbers of this type, none of them null."""
    return np.frombuffer(array.buffers()[1], dtype, len(array), array.offset * np.dtype(dtype).itemsize)


def on_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Map items to results on other threads, since pyarrow passes no checkpoint. Cancel does not wait for them."""
    pool = ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS), "goscl-arrow")
    try:
        for future in [pool.submit(work, item) for item in items]:
            checkpoint()
            while not wait([future], PATIENCE).done:
                checkpoint()
            yield future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
