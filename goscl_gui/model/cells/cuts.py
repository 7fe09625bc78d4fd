"""Cutting a range of numbers or dates into levels at tidy places."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.model.cells.dates import DAY, EPOCH, HOUR, MINUTE
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.cells.numerals import Numbers

Cuts = tuple[float, ...]
"""Ascending."""

LEVELS = 5
FEW_NUMBERS = 12
"""Up to so many distinct numbers are each a level of their own."""

_QUANTILE_SLACK = 0.15
"""For the sake of a rounder cut, so much of a level's rows may go to its neighbour."""
_THIN_SHARE = 0.05
_FEWEST_IN_A_TAIL = 3
"""So many values that together hold under `_THIN_SHARE` of the rows are a long, thin tail."""
_FLOAT_DIGITS = 16
_LEAST_POWER = -300
_MONTH_STEPS = (120, 60, 12, 6, 3, 1)
_SECOND_STEPS = (DAY, 6 * HOUR, HOUR, 15 * MINUTE, MINUTE, 1)
_MILLISECOND_DIGITS = 3


def are_whole(values: NDArray[np.float64]) -> bool:
    """Tell whether numbers are all whole, and so are never to be cut at halves."""
    return bool((values == np.floor(values)).all())


def tidy(target: float, low: float, high: float, notation: Notation = PLAIN) -> float:
    """Return the roundest number above `low` and up to `high`, and among such the nearest to `target`.

    >>> tidy(4172, 3950, 4300), tidy(0.337, 0.31, 0.36)
    (4000.0, 0.35)
    """
    roundings = _round_dates(target) if notation.dates else _round_numbers(target, max(abs(low), abs(high)))
    for number in roundings:
        if low < number <= high:
            return float(number)
    return float(round(high, _MILLISECOND_DIGITS) if notation.dates else high)


def _round_numbers(target: float, size: float) -> Iterator[float]:
    """Round a number ever more finely: for a size of 4300, to 10000, 5000, 1000, 500 and so on."""
    highest = floor(log10(size)) if size else -1
    for power in range(highest, max(highest - _FLOAT_DIGITS, _LEAST_POWER - 1), -1):
        for step in (10, 5):
            digits = round(target / 10.0**power / step) * step
            # By way of text, since 35 * 0.01 is not 0.35.
            yield float(f"{digits}e{power}")


def _round_dates(target: float) -> Iterator[float]:
    """Round a date ever more finely, from decades to milliseconds."""
    moment = EPOCH + timedelta(seconds=target)
    part_of_month = moment.day / 32
    months = moment.year * 12 + moment.month - 1 + part_of_month
    for step in _MONTH_STEPS:
        year, month = divmod(round(months / step) * step, 12)
        if datetime.min.year <= year <= datetime.max.year:
            yield (datetime(year, month + 1, 1) - EPOCH).total_seconds()
    for step in _SECOND_STEPS:
        yield round(target / step) * step
    for digits in range(1, _MILLISECOND_DIGITS + 1):
        yield round(target, digits)


class _Gaps(NamedTuple):
    """Where a cut may lie: at best in one gap, and else in any from `first` to `last`.

    Gap i lies between the distinct values i and i + 1.
    """

    best: int
    first: int
    last: int


def quantile_cuts(numbers: Numbers, levels: int = LEVELS, direction: str = "up") -> Cuts:
    """Cut near the quantiles; where most values are zero, zero is a level and the others share the rest."""
    values = numbers.values
    if len(values) < 2:
        return ()
    if direction == "down" and not numbers.notation.dates:
        mirrored = quantile_cuts(Numbers(-values[::-1], numbers.counts[::-1]), levels)
        return tuple(0.0 - cut for cut in reversed(mirrored))  # Unlike −cut, this never gives −0.0.
    is_whole = are_whole(values)
    cut_of_gap: dict[int, float] = {}
    for gaps in _quantile_gaps(numbers, levels):
        below = float(values[gaps.best])
        above = float(values[gaps.best + 1])
        # Halving first keeps the sum of the largest floats finite.
        target = above if below == 0 else below / 2 + above / 2
        cut = tidy(target, float(values[gaps.first]), float(values[gaps.last + 1]), numbers.notation)
        if is_whole:
            cut = float(ceil(cut))
        cut_of_gap.setdefault(int(values.searchsorted(cut)), cut)
    return tuple(sorted(cut_of_gap.values()))


def _quantile_gaps(numbers: Numbers, levels: int) -> list[_Gaps]:
    values, counts, _ = numbers
    found = []
    if numbers.mostly_zero:
        zero = int(values.searchsorted(0))
        found = [_Gaps(gap, gap, gap) for gap in (zero - 1, zero) if 0 <= gap < len(values) - 1]
        counts = np.where(values == 0, 0, counts)
    share_below_gap = counts.cumsum()[:-1] / counts.sum()
    parts = max(1, levels - len(found))
    for part in range(1, parts):
        excess = share_below_gap - part / parts
        slack = _QUANTILE_SLACK / parts
        best = int(np.abs(excess).argmin())
        first_near = int(excess.searchsorted(-slack, "left"))
        last_near = int(excess.searchsorted(slack, "right")) - 1
        found.append(_Gaps(best, min(first_near, best), max(last_near, best)))
    return found


def equal_width_cuts(numbers: Numbers, levels: int = LEVELS) -> Cuts:
    """Cut the range into levels of about the same width."""
    if len(numbers.values) < 2:
        return ()
    low = float(numbers.values[0])
    high = float(numbers.values[-1])
    # Dividing first keeps the difference of the largest floats finite.
    width = high / levels - low / levels
    slack = width / 10
    targets = [low / levels * (levels - part) + high / levels * part for part in range(1, levels)]
    cuts = [tidy(target, target - slack, target + slack, numbers.notation) for target in targets]
    if are_whole(numbers.values):
        cuts = [float(ceil(cut)) for cut in cuts]
    return tuple(cut for before, cut in pairwise([low, *cuts]) if cut > before)


def distinct_cuts(numbers: Numbers, direction: str = "up") -> Cuts:
    """Cut at each distinct value but the weakest, which every value reaches."""
    values = numbers.values[1:] if direction == "up" else numbers.values[:-1]
    return tuple(values.tolist())


def usual_cuts(numbers: Numbers, direction: str = "up") -> Cuts:
    """Cut at each of a few values, or near the quantiles of many."""
    if len(numbers.values) <= FEW_NUMBERS:
        return distinct_cuts(numbers, direction)
    return quantile_cuts(numbers, direction=direction)


def without_thin_tail(cuts: Cuts, numbers: Numbers) -> Cuts:
    """Leave out the cuts within a long, thin tail of great numbers, since nearly every row is below each of them."""
    if len(numbers.values) > FEW_NUMBERS or numbers.notation.dates:
        return cuts
    share_from_value = np.cumsum(numbers.counts[::-1])[::-1] / max(numbers.counts.sum(), 1)
    tail = numbers.values[share_from_value < _THIN_SHARE]
    if len(tail) < _FEWEST_IN_A_TAIL:
        return cuts
    return tuple(cut for cut in cuts if cut < tail[0]) or cuts[:1]
