"""Collecting the crosses of a binary table while its file is read."""

from collections import defaultdict
from itertools import count

import numpy as np
from numpy.typing import NDArray

from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.sources.spreadsheet.sliced_sort import in_order


def numbering() -> dict[str, int]:
    """Return a mapping that gives each new key the next number."""
    return defaultdict(count().__next__)


def incidence_of_keys(keys: NDArray[np.int64], height: int, width: int) -> Incidence:
    """Make the relation whose crosses have these keys, `row * width + column`, ascending and distinct."""
    starts = keys.searchsorted(np.arange(height + 1, dtype=np.int64) * width)
    return Incidence(starts.astype(np.int64), (keys % max(width, 1)).astype(np.int32), width)


def incidence_of_pairs(rows: NDArray[np.integer], columns: NDArray[np.integer], height: int, width: int) -> Incidence:
    """Make the relation of these crosses, which come in any order and may repeat."""
    check_shape(height, width)
    check_marks(width, len(rows))
    keys = rows.astype(np.int64)
    keys *= width
    keys += columns
    keys.sort()
    return incidence_of_keys(keys[np.diff(keys, prepend=-1) != 0], height, width)


def sorted_items(
    code_of: dict[str, int], codes: NDArray[np.integer], sizes: NDArray[np.integer]
) -> tuple[list[str], Incidence]:
    """Return the items of some baskets, numbers first, and the crosses. `codes` lists one basket after another."""
    items = in_order(code_of, lambda item: (0, len(item), item) if item.isdigit() else (1, 0, item))
    place = np.argsort([code_of[item] for item in items]).astype(np.int32)
    objects = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    return items, incidence_of_pairs(objects, place[codes], len(sizes), len(items))


def read_count(number: int, text: str, what: str) -> int:
    """Read a size from line `number` of a file's header."""
    if not (text.isascii() and text.isdigit()):
        raise InputError(f"line {number}: expected the number of {what}, found “{text[:40]}”. Correct the header.")
    if len(text.lstrip("0")) > 18:
        raise LimitError(f"line {number}: the number of {what} is far past the limit. Correct the header.")
    return int(text.lstrip("0") or 0)
