"""Choosing the century of years that are written with two digits."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from goscl_gui.model.cells.dates import CENTURY, DAY, USUAL_FIRST_YEAR, year_of
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.texts import MANY, Texts, chunks

_FULL_YEAR = re.compile(r"(?<![\d.+])\d{4}|\.\d{4}(?: |$)")
"""Four digits that are no fraction of a second, and no time zone east of Greenwich."""
_LATEST_YEAR = 2049


def short_years(values: Sequence[str], notation: Notation) -> list[int]:
    """Return, ascending, the years that the notation gives to those dates that have two digits for theirs."""
    if notation.dates in ("", "time"):
        return []
    if isinstance(values, Texts) and len(values) >= MANY:
        seconds = values.readings.get(notation)
        if seconds is not None and not np.isnan(seconds).any():
            return _short_years_at_once(values, seconds)
    short = (cell for part in chunks(values) for cell in part if not _FULL_YEAR.search(cell))
    return sorted({year_of(notation.read(cell)) for cell in short if notation.can_read(cell)})


def _short_years_at_once(values: Texts, seconds: NDArray[np.float64]) -> list[int]:
    from goscl_gui.model.bulk.arrow_numbers import shapes_of
    from goscl_gui.model.bulk.threads import on_threads

    firsts, parts = zip(*values.parts(), strict=True)
    days: set[float] = set()
    for first, (shapes, places) in zip(firsts, on_threads(shapes_of, parts), strict=True):
        is_short = np.array([_FULL_YEAR.search(shape) is None for shape in shapes])
        days.update(np.unique(seconds[first + np.flatnonzero(is_short.take(places))] // DAY).tolist())
    return sorted({year_of(day * DAY) for day in days})


def with_century(values: Sequence[str], notation: Notation) -> Notation:
    """Return a notation that keeps a column's two-digit years in one unbroken run, which ends by 2049.

    >>> dates = with_century(["1/1/27", "1/1/35"], Notation(dates="dmy"))
    >>> short_years(["1/1/27", "1/1/35"], dates)
    [2027, 2035]
    """
    years = short_years(values, notation) if notation.years_from is None else []
    if not years:
        return notation
    # The hundred years form a circle, and the run is what the widest gap leaves of it.
    gaps = np.diff(years, prepend=years[-1] - CENTURY)
    widest = int(gaps.argmax())
    last = years[widest - 1]
    last += (_LATEST_YEAR - last) // CENTURY * CENTURY
    gap = int(gaps[widest])
    first = last - CENTURY + gap
    if first >= USUAL_FIRST_YEAR and last < USUAL_FIRST_YEAR + CENTURY:
        return notation
    return replace(notation, years_from=first - gap // 2)
