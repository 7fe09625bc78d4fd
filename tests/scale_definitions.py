"""Each kind of scale by its definition, on values and with no bits; and examples of it to test with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, product
from math import inf
from typing import NamedTuple

from hypothesis import strategies as st

from goscl_gui.model.scales.binary import Binary, YesOrNo
from goscl_gui.model.scales.degree import Degree
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.own_lattice import OwnLattice, Product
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


def merged_name(scale, cell):
    return next((name for name, cells in scale.merged if cell in cells), cell)


def flat(elements, cells):
    """Set some values side by side, between nothing and, if there are several, a contradiction."""
    ends = [NOTHING, CONTRADICTION] if len(elements) > 1 else [NOTHING]
    return Values([*elements, *ends], lambda a, b: a in (NOTHING, b) or b is CONTRADICTION, cells)


def binary(scale, cells):
    if scale.sides == "one":
        return Values([False, True], lambda a, b: a <= b, [cell == "X" for cell in cells])
    spelled_out = ["0" if cell == "" and scale.blank_is_no else cell for cell in cells]
    return flat([False, True], read(spelled_out, lambda cell: cell == "X"))


def ordinal(scale, cells):
    levels = list(scale.levels)
    own = read(["" if cell in scale.unranked else merged_name(scale, cell) for cell in cells])
    if scale.sides == "one":
        return chain(levels if scale.direction == "up" else levels[::-1], own)

    def shown(stretch):
        if stretch is CONTRADICTION:
            return None
        lower = {} if stretch[0] == levels[0] else {"from": stretch[0]}
        upper = {} if stretch[-1] == levels[-1] else {"to": stretch[-1]}
        return lower | upper

    def leq(a, b):
        return b is CONTRADICTION or (a is not CONTRADICTION and set(b) <= set(a))

    stretches = [tuple(levels[start:stop]) for start, stop in combinations(range(len(levels) + 1), 2)]
    of_cells = [tuple(levels) if level == NOTHING else (level,) for level in own]
    return Values([*stretches, CONTRADICTION], leq, of_cells, shown)


def degree(scale, cells):
    occurring = {float(cell) for cell in cells if cell not in MISSING_CELLS}
    steps = sorted({0, *scale.cuts} if scale.cuts else {0, *occurring, 1})
    return chain(steps, read(cells, lambda cell: max(step for step in steps if step <= float(cell))))


def nominal(scale, cells):
    own = read(cells, lambda cell: merged_name(scale, cell))
    return flat(sorted(set(own) - {NOTHING}), own)


def subsets(scale, cells):
    def members_of(cell):
        whole = [member for member in scale.whole if member in cell]
        for member in whole:
            cell = cell.replace(member, "")
        return frozenset(merged_name(scale, member) for member in (*whole, *cell.split(scale.separator)) if member)

    sets = read(cells, members_of, missing=frozenset())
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


def product_of_chains(scale, cells):
    def leq(a, b):
        places = zip(scale.chains, a.strip("()").split(","), b.strip("()").split(","), strict=True)
        return all(chain.index(lower) <= chain.index(upper) for chain, lower, upper in places)

    return with_missing([f"({','.join(levels)})" for levels in product(*scale.chains)], leq, read(cells))


def own_lattice(scale, cells):
    if isinstance(scale, Product):
        return product_of_chains(scale, cells)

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
NUMBERS = st.sampled_from([["0", "1", "2", "2.5", "3"], ["0", "1", "2", "4"]])
DIAMOND = (("o", "a"), ("o", "b"), ("o", "c"), ("a", "i"), ("b", "i"), ("c", "i"))
PENTAGON = (("o", "a"), ("a", "b"), ("b", "i"), ("o", "c"), ("c", "i"))
KITE_WITH_A_NEEDLESS_PAIR = (("o", "a"), ("o", "b"), ("a", "c"), ("b", "c"), ("c", "i"), ("o", "i"))
LATTICES = st.sampled_from([DIAMOND, PENTAGON, KITE_WITH_A_NEEDLESS_PAIR]).map(OwnLattice)
PRODUCT = st.just((Product.of((("0", "1"), ("0", "1", "2"))), ["(0,0)", "(0,2)", "(1,0)", "(1,1)"]))
BINARIES = st.sampled_from([Binary(), YesOrNo(), YesOrNo(blank_is_no=True)])
FOUR_LEVELS = Ordinal(("low", "mid", "high", "top"))
MERGED_LEVELS = Ordinal(("low", "upper"), merged=(("upper", ("mid", "high")),))
UNRANKED_LEVEL = Ordinal(("low", "high", "top"), unranked=("mid",))
ORDINALS = st.builds(
    Ordinal.as_variant,
    st.sampled_from([FOUR_LEVELS, MERGED_LEVELS, UNRANKED_LEVEL]),
    st.sampled_from(["up", "down", "both"]),
)
NOMINALS = st.sampled_from([Nominal(), Nominal(merged=(("cool", ("green", "blue")),))])
SETS = st.sampled_from([Subsets(), Subsets(whole=("q;r",)), Subsets(merged=(("p or q", ("p", "q")),))])
DEGREES = st.sampled_from([Degree(), Degree((0.5,)), Degree((0.25, 0.5, 1.0))])

DEFINITIONS = {
    "binary": Definition(binary, st.tuples(BINARIES, st.just(["X", "0"]))),
    "ordinal": Definition(ordinal, st.tuples(ORDINALS, st.just(["low", "mid", "high"]))),
    "degree": Definition(degree, st.tuples(DEGREES, st.sampled_from([["0", "0.3", "0.5"], ["0.3", "0.7", "1"]]))),
    "nominal": Definition(nominal, st.tuples(NOMINALS, st.just(["red", "green", "blue"]))),
    "set": Definition(subsets, st.tuples(SETS, st.just(["p", "q", "p;q", "q;r", "r;p;q"]))),
    "number": Definition(number, st.tuples(st.builds(Number, CUTS, st.sampled_from(["up", "down"])), NUMBERS)),
    "interval": Definition(interval, st.tuples(st.builds(Interval, CUTS), NUMBERS)),
    "lattice": Definition(own_lattice, st.tuples(LATTICES, st.just(list("oabci"))) | PRODUCT),
    "ignore": Definition(ignored, st.just((Ignored(), ["anything", "2"]))),
}
