"""Reading very many numbers or dates at once, where that surely gives what `Notation.read` gives for each."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from goscl_gui.kernels.cells.text_numbers import TextNumbers
from goscl_gui.model.bulk.arrow_texts import numbers_of, to_arrow
from goscl_gui.model.cells.dates import LONGEST_TEXT, are_in_calendar
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.texts import Texts, texts_of

_POINT, _COMMA, _COLON, _ZERO, _NINE = b".,:09"
_MIDNIGHT = " 0:00"
_FIRST_DAY = "1970-01-01"


def read_at_once(cells: Texts, notation: Notation, read: Callable[[str], float]) -> NDArray[np.float64] | None:
    """Read bare numbers, or dates with a time. Return None for anything else, which is to be read cell by cell.

    `read` does as `notation.read` does, and is given the days and the times that occur.
    """
    try:
        return _moments(cells, notation, read) if notation.dates else _bare_numbers(cells, notation.decimal)
    except ValueError:
        return None


def shapes_of(cells: Texts) -> tuple[Sequence[str], NDArray[np.int32]]:
    """Return the distinct texts that result if every digit is a 0, and the place among those of each cell."""
    digits = cells.data - np.uint8(_ZERO)
    digits *= digits <= _NINE - _ZERO
    shapes = TextNumbers()
    places = shapes.number(cells.data - digits, cells.starts, gap=1)
    return texts_of(shapes), places


def _bare_numbers(cells: Texts, decimal: str) -> NDArray[np.float64] | None:
    if decimal == ",":
        if (cells.data == _POINT).any():
            return None
        cells = Texts(np.where(cells.data == _COMMA, np.uint8(_POINT), cells.data), cells.starts)
    numbers = numbers_of(to_arrow(cells).cast(pa.float64()), np.float64)
    return numbers if np.isfinite(numbers).all() else None


def _moments(cells: Texts, notation: Notation, read: Callable[[str], float]) -> NDArray[np.float64] | None:
    """Split each cell into its day and its time. There are far fewer of those than cells, and each is read once."""
    gaps = _gaps_before_times(cells)
    if gaps is None or notation.dates == "time" or np.diff(cells.starts).max() > LONGEST_TEXT:
        return None
    borders = np.append(np.column_stack((cells.starts[:-1], gaps)).ravel(), cells.starts[-1])
    halves = TextNumbers()
    codes = halves.number(cells.data, borders)
    is_time = np.zeros(halves.count, np.bool_)
    is_time[codes[1::2]] = True
    # A day is read at midnight, and a time on the day from which seconds count. A time ends in its cell's NUL.
    parts = zip(texts_of(halves), is_time.tolist(), strict=True)
    whole = [_FIRST_DAY + part[:-1] if timed else part + _MIDNIGHT for part, timed in parts]
    milliseconds = np.rint(1000 * np.fromiter(map(read, whole), np.float64))[codes]
    seconds = (milliseconds[::2] + milliseconds[1::2]) / 1000
    return seconds if are_in_calendar(seconds.min(), seconds.max()) else None


def _gaps_before_times(cells: Texts) -> NDArray[np.intp] | None:
    """Find the space or T before the hour of each cell. Return None unless each has one, and is ASCII."""
    data = cells.data
    colons = np.flatnonzero(data == _COLON)
    each, rest = divmod(len(colons), len(cells))
    if each == 0 or data.max() > ord("~") or len(data) - np.count_nonzero(data) != len(cells):
        return None
    firsts = colons[::each]
    if rest or (firsts < cells.starts[:-1]).any() or (colons[each - 1 :: each] >= cells.starts[1:]).any():
        firsts = colons[np.minimum(colons.searchsorted(cells.starts[:-1]), len(colons) - 1)]
    is_gap = np.zeros(256, np.bool_)
    is_gap[list(b" Tt")] = True
    # An hour has one digit or two.
    gaps = np.maximum(firsts - np.where(is_gap[data[firsts - 2]], 2, 3), 0)
    is_found = is_gap[data[gaps]] & (gaps > cells.starts[:-1]) & (firsts < cells.starts[1:])
    return gaps if is_found.all() else None
