"""How a column's values are spread, for the pictures that help to choose its scale."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.document.cells import is_cross
from goscl_gui.document.shaping import fault_of
from goscl_gui.model.cells.cuts import Numbers, tidy
from goscl_gui.model.cells.numerals import column_numbers, known_values
from goscl_gui.model.encoding import encode_values
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table
from goscl_gui.wording import counted, cut_short

Floats = NDArray[np.float64]

_THUMBNAIL_BARS, _MOST_BARS = 12, 110


@dataclass(frozen=True)
class Axis:
    """Maps numbers to shares of a length. With a `knee`, it is logarithmic for numbers much larger than that."""

    low: float
    high: float
    knee: float | None = None

    @classmethod
    def around(cls, numbers: Numbers, cuts: tuple[float, ...] = (), logarithmic: bool = False) -> "Axis":
        ends = [*numbers.values[:1].tolist(), *numbers.values[-1:].tolist(), *cuts[:1], *cuts[-1:]] or [0.0]
        low, high = min(ends), max(ends)
        if low == high:
            low, high = low - max(1, abs(low) / 1e6), high + max(1, abs(high) / 1e6)
        sizes = np.abs(numbers.values[numbers.values != 0])
        knee = max(float(sizes.min()), max(-low, high) / 1e12) if logarithmic and len(sizes) else None
        return cls(low, high, knee)

    def shares(self, numbers: Floats) -> Floats:
        low, high = self._bent(np.array([self.low, self.high]))
        return (self._bent(numbers) - low) / ((high - low) or 1)

    def number(self, share: float) -> float:
        low, high = self._bent(np.array([self.low, self.high])).tolist()
        bent = low + min(max(share, 0), 1) * (high - low)
        return min(max(2 * bent if self.knee is None else float(np.sinh(bent)) * self.knee, self.low), self.high)

    def _bent(self, numbers: Floats) -> Floats:
        # Halving keeps the difference of the largest floats finite.
        return numbers / 2 if self.knee is None else np.arcsinh(numbers / self.knee)


def is_long_tailed(numbers: Numbers) -> bool:
    """Tell whether nine rows in ten would be crowded into the first twentieth of an even axis."""
    if len(numbers.values) <= _THUMBNAIL_BARS or numbers.notation.dates or numbers.values[0] < 0:
        return False
    ninth = numbers.values[np.cumsum(numbers.counts).searchsorted(0.9 * numbers.counts.sum())]
    return bool(Axis.around(numbers).shares(ninth) < 0.05)


def cut_near(numbers: Numbers, axis: Axis, share: float, slack: float) -> float:
    """Return the roundest number within `slack` of a share of the axis; among whole numbers, a whole one."""
    low, target, high = (axis.number(share + side) for side in (-slack, 0, slack))
    sample = numbers.values[:: len(numbers.values) // 100 + 1]
    step = 86_400 if numbers.notation.dates else 1
    if len(sample) and not (sample % step).any() and high - low < step:
        return float(round(target / step) * step)
    return tidy(target, low, high, numbers.notation)


def histogram(numbers: Numbers, axis: Axis, bars: int) -> Floats:
    """Count the rows in each of so many equal parts of the axis."""
    places = np.clip((axis.shares(numbers.values) * bars).astype(np.int64), 0, bars - 1)
    return np.bincount(places, numbers.counts, bars).astype(np.float64)


class Bars(NamedTuple):
    """Bars of one width along an axis, all as shares."""

    middles: Floats
    width: float
    heights: Floats
    numbers: list[float]
    """The one number that each bar stands for; empty if they stand for ranges."""


def bars_of(numbers: Numbers, axis: Axis) -> Bars:
    """Give each number a bar of its own where there is room, and else each of some equal ranges."""
    shares = axis.shares(numbers.values)
    gap = float(np.diff(shares).min(initial=1))
    if gap >= 1 / _MOST_BARS:
        return Bars(shares, gap, numbers.counts / numbers.counts.max(initial=1), numbers.values.tolist())
    bars = int(np.clip(2 * np.sqrt(len(shares)), 16, _MOST_BARS // 2))
    counts = histogram(numbers, axis, bars)
    return Bars((np.arange(bars) + 0.5) / bars, 1 / bars, counts / counts.max(), [])


def level_counts(numbers: Numbers, cuts: tuple[float, ...], direction: str) -> list[int]:
    """Count the rows before, between and after the cuts. Going down, a cut's own number lies before it."""
    ends = numbers.values.searchsorted(cuts, "right" if direction == "down" else "left")
    below = np.append(0, np.cumsum(numbers.counts))
    return np.diff(below[[0, *ends, -1]]).tolist()


def thumbnail(table: Table, column: Column) -> list[float]:
    """Return the heights, up to 1, of a few bars. A binary column has one, the share of its crosses."""
    scale = column.scale
    if scale.kind == "ignore":
        return []
    if isinstance(scale, Number | Interval):
        numbers = column_numbers(table, column)
        few, axis = len(numbers.values) <= _THUMBNAIL_BARS, Axis.around(numbers, (), is_long_tailed(numbers))
        bars = numbers.counts if few else histogram(numbers, axis, _THUMBNAIL_BARS)
    else:
        values, counts = known_values(table, column)
        if scale.kind == "binary":
            crosses = sum(count for value, count in zip(values, counts.tolist(), strict=True) if is_cross(table, value))
            return [crosses / max(table.height, 1)]
        bars = np.sort(counts)[::-1][:_THUMBNAIL_BARS]
        if isinstance(scale, Ordinal):
            ranks = np.array([0 if fault_of(table, scale, v) else len(scale.bits(v)) for v in values], np.int64)
            size = min(scale.size + 1, _THUMBNAIL_BARS)
            bars = np.bincount(ranks * size // (scale.size + 1), counts, size)
    return (bars / max(bars.max(initial=0), 1)).tolist()


class Yield(NamedTuple):
    """What a scale makes of a column: `counts[bit]` rows meet the condition `fitted.conditions[bit]`."""

    fitted: Scale
    counts: Floats


def yield_of(table: Table, column: Column, scale: Scale) -> Yield:
    """Try a scale on a column. A cell that it cannot take raises InputError."""
    fitted, values = encode_values(table, replace(column, scale=scale))
    weights = np.repeat(column.counts(table.height), np.diff(values.starts))
    return Yield(fitted, np.bincount(values.bits, weights, fitted.size).astype(np.float64))


def summary(table: Table, column: Column) -> str:
    """Count a column's cells in a line, and name its commonest values."""
    values, counts = known_values(table, column)
    missing = table.height - int(counts.sum())
    usual = [cut_short(values[k], 30) for k in np.argsort(-counts, kind="stable")[:4].tolist()]
    examples = f": {', '.join(usual)}{', …' * (len(values) > len(usual))}" if values else ""
    return f"{counted(table.height, 'cell')}, {missing:,} missing or empty · {counted(len(values), 'value')}{examples}"
