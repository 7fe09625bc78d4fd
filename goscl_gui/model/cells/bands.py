"""Cells that name bands of numbers: `Under 18`, `18-34`, `55+`."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

_NUMBER = re.compile(r"(\d{1,3}(?:[, ]\d{3})+(?!\d)|\d{1,15}(?:[.,]\d{1,9})?)(k\b)?")
_GROUPED = re.compile(r"\d{1,3}(?:[, ]\d{3})+")
_BELOW = re.compile(r"<=?|≤|\b(?:under|below|up to|at most|(?:less|fewer|younger)(?: than)?|lower)\b")
_ABOVE = re.compile(r">=?|≥|\+|\b(?:over|above|at least|(?:more|older|greater|longer)(?: than)?|higher|up|plus)\b")
_TO = re.compile(r"# ?[a-z%$€£]* ?(?:[-–—]|to|and|\.\.) ?[$€£]?#")
_NEGATIVE = re.compile(r"^[^#]*[-−][$€£]?#|(?:to|and|[-–—]) ?[-−]#")
_FILLER = re.compile(r"\b(?:or|and|to|from|between|aged?|old)\b|[^a-z ]")
_NOTHING = frozenset({"none", "never", "zero"})
_HOURS_IN = {"minute": 1 / 60, "min": 1 / 60, "hour": 1, "day": 24, "week": 168, "month": 730, "year": 8760}
_THOUSAND = 1000


class _Band(NamedTuple):
    low: float
    high: float
    unit: str = ""
    """The words beside the numbers."""


def order_bands(values: Sequence[str]) -> list[str] | None:
    """Put cells in order if they are bands that do not overlap, perhaps with single numbers among them.

    >>> order_bands(["55+", "18-34", "Under 18"]), order_bands(["more", "4", "2"]), order_bands(["2-1", "0-3"])
    (['Under 18', '18-34', '55+'], ['2', '4', 'more'], None)
    >>> order_bands(["1-2 years", "Less than 6 months", "6-11 months"])
    ['Less than 6 months', '6-11 months', '1-2 years']
    """
    bands = {}
    for cell in values:
        band = _band_in(cell.casefold())
        if band is None:
            return None
        bands[cell] = band
    units = {band.unit for band in bands.values()} - {""}
    if len(units) > 1:
        if not units <= _HOURS_IN.keys():
            return None
        bands = {cell: _in_hours(band) for cell, band in bands.items()}
    if all(band.low == band.high != inf for band in bands.values()):
        return None
    order = sorted(bands, key=lambda cell: _sort_key(bands[cell]))
    for lower, upper in pairwise(bands[cell] for cell in order):
        starts_later = lower.high <= upper.low
        if not (starts_later or _is_nothing(lower, upper)) or _sort_key(lower) == _sort_key(upper):
            return None
    return order


def _sort_key(band: _Band) -> tuple[float, float]:
    """Put "none" before "under 5", since what is banded is seldom negative."""
    return (0 if band.low == -inf and band.high > 0 else band.low), band.high


def _is_nothing(lower: _Band, upper: _Band) -> bool:
    return lower.low == lower.high == 0 and upper.low == -inf


def _in_hours(band: _Band) -> _Band:
    hours = _HOURS_IN.get(band.unit, 1)
    return _Band(band.low * hours, band.high * hours)


def _band_in(text: str) -> _Band | None:
    if text in _NOTHING:
        return _Band(0, 0)
    if text == "more":
        return _Band(inf, inf)
    numbers = [_number(*match.groups()) for match in _NUMBER.finditer(text)]
    shape = _NUMBER.sub("#", text)
    if _NEGATIVE.search(shape):
        return None
    words = _FILLER.sub(" ", _ABOVE.sub(" ", _BELOW.sub(" ", shape))).split()
    unit = " ".join(dict.fromkeys(word.removesuffix("s") for word in words))
    if len(numbers) == 2:
        low, high = numbers
        return _Band(low, high, unit) if _TO.search(shape) and low < high else None
    if len(numbers) != 1:
        return None
    (number,) = numbers
    if _BELOW.search(shape):
        return _Band(-inf, number, unit)
    return _Band(number, inf if _ABOVE.search(shape) else number, unit)


def _number(digits: str, thousands: str | None) -> float:
    number = float(re.sub("[, ]", "", digits) if _GROUPED.fullmatch(digits) else digits.replace(",", "."))
    return number * _THOUSAND if thousands else number
