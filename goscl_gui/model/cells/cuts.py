"""Cutting a range of numbers or dates into levels at tidy places."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise
from math import floor, log10
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.model.cells.notation import DAY, EPOCH, PLAIN, Notation

LEVELS = 5
FEW_NUMBERS = 12


class Numbers(NamedTuple):
    """A column's distinct numbers, ascending, and how many rows hold each."""

    values: NDArray[np.float64]
    counts: NDArray[np.int64]
    notation: Notation = PLAIN

    @property
    def mostly_zero(self) -> bool:
        return not self.notation.dates and 2 * self.counts[self.values == 0].sum() > self.counts.sum()


def tidy(target: float, low: float, high: float, notation: Notation = PLAIN) -> float:
    """Return the roundest number above `low` and up to `high`, and among such the nearest to `target`.

    >>> tidy(4172, 3950, 4300), tidy(0.337, 0.31, 0.36)
    (4000.0, 0.35)
    """
    roundings = _round_dates(target) if notation.dates else _round_numbers(target, max(abs(low), abs(high)))
    last = round(high, 3) if notation.dates else high
    return float(next((number for number in roundings if low < number <= high), last))


def _round_numbers(target: float, size: float) -> Iterator[float]:
    top = floor(log10(size)) + 1 if size else 0
    for power in range(top, max(top - 16, -300), -1):
        for factor in (10, 5):
            yield float(f"{round(target / 10.0 ** (power - 1) / factor) * factor}e{power - 1}")


def _round_dates(target: float) -> Iterator[float]:
    moment = EPOCH + timedelta(seconds=target)
    for step in (120, 60, 12, 6, 3, 1):
        year, month = divmod(round((moment.year * 12 + moment.month - 1 + moment.day / 32) / step) * step, 12)
        if datetime.min.year <= year <= datetime.max.year:
            yield (datetime(year, month + 1, 1) - EPOCH).total_seconds()
    for step in (DAY, 6 * 3600, 3600, 900, 60, 1):
        yield round(target / step) * step
    # Times are read to the millisecond.
    yield from (round(target, digits) for digits in (1, 2, 3))


def quantile_cuts(numbers: Numbers, levels: int = LEVELS, direction: str = "up") -> tuple[float, ...]:
    """Cut near the quantiles; where most values are zero, zero is a level and the others share the rest."""
    values, counts, notation = numbers
    if direction == "down" and len(values) > 1 and not notation.dates:
        return tuple(0.0 - cut for cut in quantile_cuts(Numbers(-values[::-1], counts[::-1]), levels)[::-1])
    gaps: set[int] = set()
    if numbers.mostly_zero:
        zero = int(values.searchsorted(0))
        gaps = {gap for gap in (zero - 1, zero) if 0 <= gap < len(values) - 1}
        counts = np.where(values == 0, 0, counts)
    if len(values) < 2:
        return ()
    # Gap i lies between values i and i + 1, and has this share of the rows below it.
    shares = np.cumsum(counts)[:-1] / counts.sum()
    parts = max(1, levels - len(gaps))
    spans = [(gap, gap, gap) for gap in gaps]
    for part in range(1, parts):
        distances = np.abs(shares - part / parts)
        best = int(distances.argmin())
        near = np.append(np.flatnonzero(distances <= 0.15 / parts), best)
        spans.append((best, int(near.min()), int(near.max())))
    cut_of_gap: dict[int, float] = {}
    for best, first, last in spans:
        low, below, above, high = values[[first, best, best + 1, last + 1]].tolist()
        cut = tidy(above if below == 0 else below / 2 + above / 2, low, high, notation)
        cut_of_gap.setdefault(int(values.searchsorted(cut)), cut)
    return tuple(sorted(cut_of_gap.values()))


def equal_width_cuts(numbers: Numbers, levels: int = LEVELS) -> tuple[float, ...]:
    """Cut the range into levels of about the same width."""
    if len(numbers.values) < 2:
        return ()
    low, high = numbers.values[[0, -1]].tolist()
    width = high / levels - low / levels
    targets = [low / levels * (levels - part) + high / levels * part for part in range(1, levels)]
    cuts = [tidy(target, target - width / 10, target + width / 10, numbers.notation) for target in targets]
    return tuple(cut for before, cut in pairwise([low, *cuts]) if cut > before)


def distinct_cuts(numbers: Numbers, kind: str = "number", direction: str = "up") -> tuple[float, ...]:
    """Cut at each distinct value. A `number` scale needs no cut at its weakest value, which is its bottom."""
    values = numbers.values
    return tuple((values if kind == "interval" else values[1:] if direction == "up" else values[:-1]).tolist())
