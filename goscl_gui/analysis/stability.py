"""Kuznetsov's stability σ: the share of the subsets of a concept's extent that have just its intent.

σ rounds to 1 for any large concept, so everything here is in terms of the index −log2(1 − σ), which is about
the number of objects that would have to go before the intent changed. The bottom's index is infinite; without
objects it says nothing of the table, so it then ranks last.
"""

from collections.abc import Iterator
from math import ceil, expm1, floor, inf, log
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.kernels.analysis.stability_by_edges import bound_by_edges
from goscl_gui.kernels.analysis.stability_by_table import bound_by_intents, bound_by_table, least_for_intents
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.lattice import Lattice

PRECISION = 1e-9
"""Indices that are closer than this count as equal."""
ALL_EXACT = 20_000
"""In a lattice of up to this many concepts, the exact value is sought for each."""
RANKED_EXACTLY = 1000
"""In a larger one, it is sought for this many of the most stable."""

_NEARLY_ONE = 0.999
_LEAST_WITHOUT_DECIMALS = 20
_EFFORT_FOR_ONE = 4_000_000
_EFFORT_FOR_MANY = 300_000
_BATCH_CONCEPTS = 512
_BATCH_MARKS = 30_000_000


class Stability(NamedTuple):
    """Bounds on the index −log2(1 − σ).

    >>> Stability(2, 2).describe(), Stability(11.238, 12).describe(), Stability(2, 2).sigma
    ('2.00', '11.23 to 12.00', (0.75, 0.75))
    """

    low: float
    high: float

    @property
    def exact(self) -> bool:
        return self.high <= self.low + PRECISION

    @property
    def sigma(self) -> tuple[float, float]:
        """Bounds on σ itself."""
        return -expm1(-self.low * log(2)), -expm1(-self.high * log(2))

    def describe(self) -> str:
        """Word the index, or its bounds where they differ in the digits shown.

        >>> Stability(5251, 5251).describe(), Stability(120.5, 131.2).describe()
        ('5,251', '120 to 132')
        """
        if self.low == inf:
            return "∞"
        if self.low >= _LEAST_WITHOUT_DECIMALS and self.high < inf:
            is_one_number = round(self.low) == round(self.high)
            return f"{self.high:,.0f}" if is_one_number else f"{floor(self.low):,} to {ceil(self.high):,}"
        if self.exact or f"{self.low:.2f}" == f"{self.high:.2f}":
            return f"{self.high:,.2f}"
        return f"{floor(self.low * 100) / 100:,.2f} to {ceil(self.high * 100) / 100:,.2f}"

    def describe_with_sigma(self) -> str:
        """Word the index and then σ itself, for which a small index is easily taken.

        >>> Stability(2, 2).describe_with_sigma(), Stability(12, 12).describe_with_sigma()
        ('2.00 (σ = 0.750)', '12.00 (σ > 0.999)')
        >>> Stability(0.0003, 0.0003).describe_with_sigma()
        '0.00 (σ < 0.001)'
        """
        least, most = self.sigma
        if self.low == inf:
            sigma = "= 1"
        elif least > _NEARLY_ONE:
            sigma = f"> {_NEARLY_ONE}"
        elif self.high > 0 and most < 1 - _NEARLY_ONE:
            sigma = f"< {1 - _NEARLY_ONE:.3f}"
        elif self.exact:
            sigma = f"= {least:.3f}"
        else:
            sigma = f"≥ {floor(least * 1000) / 1000:.3f}"
        return f"{self.describe()} (σ {sigma})"

    def __str__(self) -> str:
        return self.describe()


class Stabilities:
    """Bounds for every concept of a lattice, as the arrays `low` and `high`. They only ever narrow."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        edges = np.empty((0, 2), np.int32) if lattice.edges is None else lattice.edges
        width = lattice.context.incidence.width
        self.low, self.high = bound_by_edges(edges, lattice.supports, lattice.min_support, width)
        # Any concept but the bottom has a cover, if only outside an iceberg, and that lacks at most all its objects.
        np.minimum(self.high, lattice.supports, out=self.high, where=lattice.supports > lattice.context.bottom.support)
        np.minimum(self.low, self.high, out=self.low)

    def __getitem__(self, place: int) -> Stability:
        return Stability(float(self.low[place]), float(self.high[place]))

    def __len__(self) -> int:
        return len(self.low)

    def narrow(self, places: Indices, effort: int, floor: float = 0) -> None:
        """Narrow the bounds at these ascending places, by their lower covers in the context."""
        places = places[self.high[places] > self.low[places] + PRECISION]
        incidence = self._lattice.context.incidence
        supports = self._lattice.supports
        is_large = supports[places] >= least_for_intents(incidence)
        large = places[is_large]
        for start in range(0, len(large), _BATCH_CONCEPTS):
            batch = large[start : start + _BATCH_CONCEPTS]
            intents, _ = self._lattice.derive(batch)
            self._narrow_to(batch, *bound_by_intents(incidence, intents, supports[batch], effort, floor))
        for batch in self._batches(places[~is_large]):
            _, extents = self._lattice.derive(batch, with_extents=True)
            self._narrow_to(batch, *bound_by_table(incidence, extents, effort, floor))

    def _narrow_to(self, places: Indices, low: Floats, high: Floats) -> None:
        self.high[places] = np.minimum(self.high[places], high)
        self.low[places] = np.minimum(np.maximum(self.low[places], low), self.high[places])

    def best(self, count: int) -> Indices:
        """Return the places of the most stable concepts, in order, having narrowed all that could be among them."""
        # Only the last concept can be without objects.
        inhabited = len(self) - int(self._lattice.supports[-1] == 0) if len(self) else 0
        if count > inhabited:
            return np.append(self.best(inhabited), np.arange(inhabited, len(self), dtype=np.int32))
        if count <= 0:
            return np.empty(0, np.int32)
        bar = np.partition(self.low[:inhabited], -count)[-count]
        rivals = np.flatnonzero(self.high[:inhabited] >= bar).astype(np.int32)
        rivals = rivals[np.argsort(-self.high[rivals], kind="stable")]
        leaders = np.empty(0)
        start = 0
        step = 2 * count
        while start < len(rivals) and (start < count or self.high[rivals[start]] > bar + PRECISION):
            batch = np.sort(rivals[start : start + step])
            self.narrow(batch, _EFFORT_FOR_ONE if count < RANKED_EXACTLY else _EFFORT_FOR_MANY, bar - PRECISION)
            leaders = np.sort(np.append(leaders, self.low[batch]))[-count:]
            bar = max(bar, leaders[0])
            start = start + step
            step = min(2 * step, 1 << 16)
        contenders = rivals[self.low[rivals] >= bar - PRECISION]
        return self.ranked(contenders)[:count]

    def ranked(self, places: Indices) -> Indices:
        """Sort places by descending lower bound; of equals, the larger concept comes first."""
        supports = self._lattice.supports[places]
        return places[np.lexsort((places, -supports, -np.where(supports, self.low[places], -1).round(10)))]

    def _batches(self, places: Indices) -> Iterator[Indices]:
        incidence = self._lattice.context.incidence
        start = 0
        most = _BATCH_MARKS // (8 + len(incidence.bits) // max(incidence.height, 1))
        while start < len(places):
            batch = places[start : start + _BATCH_CONCEPTS]
            size = int(np.cumsum(self._lattice.supports[batch]).searchsorted(most)) + 1
            yield batch[:size]
            start += min(size, len(batch))


def stability_of(concept: Concept) -> Stability:
    """Measure one concept from the context alone, in time near the size of its rows.

    >>> from goscl_gui.model.context import Context
    >>> stability_of(Context.from_array([[1, 0], [1, 0], [1, 1]]).top).sigma
    (0.75, 0.75)
    """
    incidence = concept.context.incidence
    rows = concept.rows
    extent = Incidence(np.array([0, len(rows)], np.int64), rows, incidence.height)
    low, high = bound_by_table(incidence, extent, _EFFORT_FOR_ONE)
    return Stability(float(low[0]), float(high[0]))


def most_stable(lattice: Lattice, count: int) -> Indices:
    """Return the places of the `count` most stable concepts, the most stable first."""
    return Stabilities(lattice).best(count)


def measure_all(lattice: Lattice) -> Stabilities:
    """Measure every concept: exactly where that is affordable, and otherwise within a few units."""
    found = Stabilities(lattice)
    if len(lattice) <= ALL_EXACT:
        found.narrow(np.arange(len(lattice), dtype=np.int32), _EFFORT_FOR_MANY)
    else:
        found.narrow(_short_of_covers(lattice, found.high), 0)
        found.best(RANKED_EXACTLY)
    return found


def _short_of_covers(lattice: Lattice, high: Floats) -> Indices:
    """Return the places whose bounds suffer from covers that the lattice does not hold."""
    margin = np.log2(lattice.context.incidence.width + 1)
    if lattice.min_support > 1:
        return np.flatnonzero(lattice.supports - lattice.min_support < high + margin).astype(np.int32)
    return np.flatnonzero(high >= lattice.supports).astype(np.int32)
