"""Each kind of scale by its definition, on values and with no bits; and examples of it to test with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from math import inf
from typing import NamedTuple

from hypothesis import strategies as st

from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.own_lattice import OwnLattice
from goscl_gui.model.scales.subsets import Subsets

MISSING_CELLS = ["", "?"]
NOTHING = "nothing is known"
CONTRADICTION = None


@dataclass
class Values:
    """One column: a finite lattice given by its elements and order, and each row's element."""

    elements: list
    leq: Callable
    cells: list
    shown: Callable = lambda element: element
    """Turns an element into what an intent has for it."""

    def meet(self, a, b):
        lower = [c for c in self.elements if self.leq(c, a) and self.leq(c, b)]
        return next(c for c in lower if all(self.leq(d, c) for d in lower))

    @property
    def top(self):
        return next(c for c in self.elements if all(self.leq(d, c) for d in self.elements))

    @property
    def bottom(self):
        return reduce(self.meet, self.elements)


def read(cells, convert=str, missing=NOTHING):
    return [missing if cell in MISSING_CELLS else convert(cell) for cell in cells]


def with_missing(elements, leq, cells):
    """Add a bottom below all the elements, if some cell is missing."""
    if NOTHING not in cells:
        return Values(elements, leq, cells)
    return Values([NOTHING, *elements], lambda a, b: a == NOTHING or (b != NOTHING and leq(a, b)), cells)


def chain(steps, cells):
    return with_missing(steps, lambda a, b: steps.index(a) <= steps.index(b), cells)


def binary(scale, cells):
    return Values([False, True], lambda a, b: a <= b, [cell == "X" for cell in cells])


def ordinal(scale, cells):
    return chain(list(scale.levels), read(cells))


def nominal(scale, cells):
    occurring = sorted(set(read(cells)) - {NOTHING})
    elements = [NOTHING, *occurring]
    if len(occurring) > 1:
        elements.append(CONTRADICTION)
    return Values(elements, lambda a, b: a in (NOTHING, b) or b is CONTRADICTION, read(cells))


def subsets(scale, cells):
    sets = read(cells, lambda cell: frozenset(cell.split(scale.separator)), missing=frozenset())
    members = sorted(frozenset().union(*sets))
    elements = [frozenset(part) for size in range(len(members) + 1) for part in combinations(members, size)]
    return Values(elements, lambda a, b: a <= b, sets, shown=sorted)


def number(scale, cells):
    goes_up = scale.direction == "up"

    def strongest_step(cell):
        if goes_up:
            return max((cut for cut in scale.cuts if float(cell) >= cut), default="known")
        return min((cut for cut in scale.cuts if float(cell) <= cut), default="known")

    return chain(["known", *sorted(scale.cuts, reverse=not goes_up)], read(cells, strongest_step))


class Span(NamedTuple):
    low: float
    high: float


def interval(scale, cells):
    ends = [-inf, *scale.cuts, inf]

    def span_of(cell):
        return Span(max(end for end in ends if end <= float(cell)), min(end for end in ends if end > float(cell)))

    def leq(a, b):
        return b is CONTRADICTION or (a is not CONTRADICTION and a.low <= b.low and b.high <= a.high)

    def shown(span):
        if span is CONTRADICTION:
            return None
        return {name: end for name, end in {"from": span.low, "below": span.high}.items() if abs(end) != inf}

    elements = [Span(low, high) for low, high in combinations(ends, 2)]
    return Values([*elements, CONTRADICTION], leq, read(cells, span_of, missing=Span(-inf, inf)), shown)


def own_lattice(scale, cells):
    def leq(a, b):
        return a == b or any(leq(upper, b) for lower, upper in scale.covers if lower == a)

    return with_missing(sorted({element for pair in scale.covers for element in pair}), leq, read(cells))


def ignored(scale, cells):
    return Values([NOTHING], lambda a, b: True, [NOTHING for _ in cells])


class Definition(NamedTuple):
    values_of: Callable
    """Given a scale and a column's cells, returns their `Values`."""
    examples: st.SearchStrategy
    """Draws a scale, with the cells that a column of it may hold."""


CUTS = st.lists(st.sampled_from([1.0, 2.0, 2.5, 4.0]), min_size=1, max_size=3, unique=True).map(sorted).map(tuple)
NUMBERS = st.just(["0", "1", "2", "2.5", "3"])
DIAMOND = (("o", "a"), ("o", "b"), ("o", "c"), ("a", "i"), ("b", "i"), ("c", "i"))
PENTAGON = (("o", "a"), ("a", "b"), ("b", "i"), ("o", "c"), ("c", "i"))
KITE_WITH_A_NEEDLESS_PAIR = (("o", "a"), ("o", "b"), ("a", "c"), ("b", "c"), ("c", "i"), ("o", "i"))
LATTICES = st.sampled_from([DIAMOND, PENTAGON, KITE_WITH_A_NEEDLESS_PAIR]).map(OwnLattice)

DEFINITIONS = {
    "binary": Definition(binary, st.just((Binary(), ["X", "0"]))),
    "ordinal": Definition(ordinal, st.just((Ordinal(("low", "mid", "high", "top")), ["low", "mid", "high"]))),
    "nominal": Definition(nominal, st.just((Nominal(), ["red", "green", "blue"]))),
    "set": Definition(subsets, st.just((Subsets(), ["p", "q", "p;q", "q;r", "r;p;q"]))),
    "number": Definition(number, st.tuples(st.builds(Number, CUTS, st.sampled_from(["up", "down"])), NUMBERS)),
    "interval": Definition(interval, st.tuples(st.builds(Interval, CUTS), NUMBERS)),
    "lattice": Definition(own_lattice, st.tuples(LATTICES, st.just(list("oabci")))),
    "ignore": Definition(ignored, st.just((Ignored(), ["anything", "2"]))),
}
