"""How a column's values are spread, for the pictures that help to choose its scale."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Floats
from goscl_gui.document.edits.cells import is_cross
from goscl_gui.model.cells.cuts import Cuts, tidy
from goscl_gui.model.cells.dates import DAY
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.numerals import Numbers
from goscl_gui.model.encoding import encode_values
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table
from goscl_gui.wording import counted, cut_short

_THUMBNAIL_BARS = 12
_MOST_BARS = 110
_FEWEST_RANGES = 16
_MOST_RANGES = _MOST_BARS // 2
_LONE_NUMBER_MARGIN = 1e-6
"""The axis around a single large number reaches this share of it to either side."""
_LOGARITHMIC_SPAN = 1e12
"""The ratio of the largest number on a logarithmic axis to its knee, at most."""
_SAMPLED_NUMBERS = 100
_NAMED_VALUES = 4
_LONGEST_NAMED = 30


@dataclass(frozen=True)
class Axis:
    """Maps numbers to shares of a length. With a `knee`, it is logarithmic for numbers much larger than that."""

    low: float
    high: float
    knee: float | None = None

    @classmethod
    def around(cls, numbers: Numbers, cuts: Cuts = (), logarithmic: bool = False) -> "Axis":
        """Return the axis that just takes in these numbers and cuts."""
        ends = [*numbers.values[:1].tolist(), *numbers.values[-1:].tolist(), *cuts[:1], *cuts[-1:]]
        low = min(ends, default=0.0)
        high = max(ends, default=0.0)
        if low == high:
            margin = max(1, abs(low) * _LONE_NUMBER_MARGIN)
            low -= margin
            high += margin
        sizes = np.abs(numbers.values[numbers.values != 0])
        if not logarithmic or len(sizes) == 0:
            return cls(low, high)
        return cls(low, high, knee=max(float(sizes.min()), max(-low, high) / _LOGARITHMIC_SPAN))

    def shares(self, numbers: Floats) -> Floats:
        """Return how far along the axis each number lies, from 0 to 1."""
        low, high = self._bent(np.array([self.low, self.high]))
        return (self._bent(numbers) - low) / ((high - low) or 1)

    def number(self, share: float) -> float:
        """Undo `shares`. A share beyond an end gives that end."""
        low, high = self._bent(np.array([self.low, self.high])).tolist()
        bent = low + min(max(share, 0), 1) * (high - low)
        number = 2 * bent if self.knee is None else float(np.sinh(bent)) * self.knee
        return min(max(number, self.low), self.high)

    def _bent(self, numbers: Floats) -> Floats:
        # Halving keeps the difference of the largest floats finite.
        return numbers / 2 if self.knee is None else np.arcsinh(numbers / self.knee)


def is_long_tailed(numbers: Numbers) -> bool:
    """Tell whether nine rows in ten would be crowded into the first twentieth of an even axis."""
    if len(numbers.values) <= _THUMBNAIL_BARS or numbers.notation.dates or numbers.values[0] < 0:
        return False
    ninth_decile = numbers.values[np.cumsum(numbers.counts).searchsorted(0.9 * numbers.counts.sum())]
    return bool(Axis.around(numbers).shares(ninth_decile) < 1 / 20)


def cut_near(numbers: Numbers, axis: Axis, share: float, slack: float) -> float:
    """Return the roundest number within `slack` of a share of the axis; among whole numbers, a whole one."""
    target = axis.number(share)
    low = axis.number(share - slack)
    high = axis.number(share + slack)
    sample = numbers.values[:: len(numbers.values) // _SAMPLED_NUMBERS + 1]
    step = DAY if numbers.notation.dates else 1
    are_whole = len(sample) > 0 and (sample % step == 0).all()
    if are_whole and high - low < step:
        return float(round(target / step) * step)
    cut = tidy(target, low, high, numbers.notation)
    return float(np.ceil(cut)) if are_whole else cut


def histogram(numbers: Numbers, axis: Axis, bars: int) -> Floats:
    """Count the rows in each of so many equal parts of the axis."""
    return np.bincount(_bar_of_each(numbers, axis, bars), numbers.counts, bars).astype(np.float64)


def _bar_of_each(numbers: Numbers, axis: Axis, bars: int) -> NDArray[np.int64]:
    return np.clip((axis.shares(numbers.values) * bars).astype(np.int64), 0, bars - 1)


class Bars(NamedTuple):
    """Bars of one width along an axis, all as shares."""

    middles: Floats
    width: float
    heights: Floats
    numbers: list[float]
    """The one number that each bar stands for; empty if they stand for ranges."""
    borders: NDArray[np.intp]
    """Bar k holds the distinct numbers from the place `borders[k]` up to `borders[k + 1]`."""


def bars_of(numbers: Numbers, axis: Axis) -> Bars:
    """Give each number a bar of its own where there is room, and else each of some equal ranges."""
    shares = axis.shares(numbers.values)
    gap = float(np.diff(shares).min(initial=1))
    if gap >= 1 / _MOST_BARS:
        heights = numbers.counts / numbers.counts.max(initial=1)
        return Bars(shares, gap, heights, numbers.values.tolist(), np.arange(len(shares) + 1))
    bars = int(np.clip(2 * np.sqrt(len(shares)), _FEWEST_RANGES, _MOST_RANGES))
    counts = histogram(numbers, axis, bars)
    borders = _bar_of_each(numbers, axis, bars).searchsorted(np.arange(bars + 1))
    return Bars((np.arange(bars) + 0.5) / bars, 1 / bars, counts / counts.max(), [], borders)


def level_borders(numbers: Numbers, cuts: Cuts, direction: str) -> NDArray[np.intp]:
    """Return where each level begins among the numbers, and then their end. Going down, a cut ends its level."""
    ends = numbers.values.searchsorted(cuts, "right" if direction == "down" else "left")
    return np.array([0, *ends, len(numbers.values)])


def counts_between(numbers: Numbers, borders: NDArray[np.intp]) -> list[int]:
    """Count the rows between each two of some ascending places among the numbers."""
    return np.diff(np.append(0, np.cumsum(numbers.counts))[borders]).tolist()


def thumbnail(table: Table, column: Column) -> list[float]:
    """Return the heights, up to 1, of a few bars. A column of crosses has one, the share of those."""
    scale = column.scale
    if not scale.is_attribute:
        return []
    if scale.cells_are_crosses:
        values, counts = table.known_cells(column)
        crosses = sum(count for value, count in zip(values, counts.tolist(), strict=True) if is_cross(table, value))
        return [crosses / max(table.height, 1)]
    if scale.reads_numbers:
        bars = _bars_of_numbers(table.numbers(column))
    elif scale.levels:
        bars = _bars_of_levels(table.known_cells(column), scale)
    else:
        bars = np.sort(table.known_cells(column).counts)[::-1][:_THUMBNAIL_BARS]
    return (bars / max(bars.max(initial=0), 1)).tolist()


def _bars_of_numbers(numbers: Numbers) -> NDArray[np.number]:
    if len(numbers.values) <= _THUMBNAIL_BARS:
        return numbers.counts
    return histogram(numbers, Axis.around(numbers, logarithmic=is_long_tailed(numbers)), _THUMBNAIL_BARS)


def _bars_of_levels(cells: KnownCells, scale: Scale) -> NDArray[np.number]:
    """Count the rows of each level or, of many levels, of each of some runs of them."""
    ranks = np.array([_rank_or_lowest(scale, value) for value in cells.values], np.int64)
    bars = min(len(scale.levels), _THUMBNAIL_BARS)
    return np.bincount(ranks * bars // len(scale.levels), cells.counts, bars)


def _rank_or_lowest(scale: Scale, cell: str) -> float:
    try:
        return scale.rank(cell)
    except ValueError:
        return 0


class Tally(NamedTuple):
    """What a scale makes of a column: `counts[bit]` rows meet the condition `fitted.conditions[bit]`."""

    fitted: Scale
    counts: Floats


def tally(table: Table, column: Column, scale: Scale) -> Tally:
    """Try a scale on a column. A cell that it cannot take raises InputError."""
    fitted, patterns, groups = encode_values(table, replace(column, scale=scale))
    rows_of_pattern = np.bincount(groups, column.counts(table.height), patterns.height)
    weights = np.repeat(rows_of_pattern, np.diff(patterns.starts))
    return Tally(fitted, np.bincount(patterns.bits, weights, fitted.size).astype(np.float64))


def summary(table: Table, column: Column) -> str:
    """Count a column's cells in a line, and name its commonest values."""
    values, counts = table.known_cells(column)
    missing = table.height - int(counts.sum())
    commonest = np.argsort(-counts, kind="stable")[:_NAMED_VALUES].tolist()
    named = [cut_short(values[place], _LONGEST_NAMED) for place in commonest]
    if len(values) > len(named):
        named.append("…")
    examples = f": {', '.join(named)}" if named else ""
    return f"{counted(table.height, 'cell')}, {missing:,} missing or empty · {counted(len(values), 'value')}{examples}"
