"""The definitions, literally, on values and with no bits; and random tables that mix every kind of scale."""

from dataclasses import dataclass
from functools import reduce
from itertools import combinations

import numpy as np
from hypothesis import strategies as st

from goscl_gui.model.context import Context
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.own_lattice import OwnLattice
from goscl_gui.model.scales.subsets import Subsets
from goscl_gui.model.table import Column, Table

NOTHING = "nothing is known"
ORDERS = [
    (("o", "a"), ("o", "b"), ("o", "c"), ("a", "i"), ("b", "i"), ("c", "i")),
    (("o", "a"), ("a", "b"), ("b", "i"), ("o", "c"), ("c", "i")),
    (("o", "a"), ("o", "b"), ("a", "c"), ("b", "c"), ("c", "i"), ("o", "i")),
]


@dataclass
class Values:
    """One column: a finite lattice given by its elements and order, and each row's element."""

    elements: list
    leq: object
    cells: list
    shown: object = lambda element: element

    def meet(self, a, b):
        lower = [c for c in self.elements if self.leq(c, a) and self.leq(c, b)]
        return next(c for c in lower if all(self.leq(d, c) for d in lower))

    @property
    def top(self):
        return next(c for c in self.elements if all(self.leq(d, c) for d in self.elements))

    @property
    def bottom(self):
        return reduce(self.meet, self.elements)


def _with_missing(elements, leq, cells, shown=lambda element: element):
    if NOTHING not in cells:
        return Values(elements, leq, cells, shown)
    return Values([NOTHING, *elements], lambda a, b: a == NOTHING or (b != NOTHING and leq(a, b)), cells, shown)


def _reaches(order, a, b):
    return a == b or any(_reaches(order, upper, b) for lower, upper in order if lower == a)


def values_of(scale, cells):
    def read(convert, missing=NOTHING):
        return [missing if cell in ("", "?") else convert(cell) for cell in cells]

    if scale.kind == "binary":
        return Values([False, True], lambda a, b: a <= b, [cell == "X" for cell in cells])
    if scale.kind == "ordinal":
        rank = scale.levels.index
        return _with_missing(list(scale.levels), lambda a, b: rank(a) <= rank(b), read(str))
    if scale.kind == "lattice":
        return _with_missing(list("oabci"), lambda a, b: _reaches(scale.covers, a, b), read(str))
    if scale.kind == "number":
        sign = 1 if scale.direction == "up" else -1
        steps = ["known", *scale.cuts[::sign]]
        reached = read(lambda cell: steps[sum(sign * float(cell) >= sign * cut for cut in scale.cuts)])
        return _with_missing(steps, lambda a, b: steps.index(a) <= steps.index(b), reached)
    if scale.kind == "set":
        sets = read(lambda cell: frozenset(cell.split(";")), frozenset())
        members = sorted(frozenset().union(*sets))
        subsets = [frozenset(part) for size in range(len(members) + 1) for part in combinations(members, size)]
        return Values(subsets, lambda a, b: a <= b, sets, sorted)
    if scale.kind == "nominal":
        occurring = sorted(set(read(str)) - {NOTHING})
        elements = [NOTHING, *occurring] + [None] * (len(occurring) > 1)
        return Values(elements, lambda a, b: a in (NOTHING, b) or b is None, read(str))
    ends = [-np.inf, *scale.cuts, np.inf]
    spans = read(
        lambda cell: (max(c for c in ends if c <= float(cell)), min(c for c in ends if c > float(cell))),
        (-np.inf, np.inf),
    )
    return Values(
        [*combinations(ends, 2), None],
        lambda a, b: b is None or (a is not None and a[0] <= b[0] and b[1] <= a[1]),
        spans,
        lambda span: span and {end: c for end, c in zip(("from", "below"), span, strict=True) if np.isfinite(c)},
    )


class Oracle:
    """`intents` maps each extent, a frozenset of row places, to its intent as the product words it."""

    def __init__(self, table):
        self.rows = range(table.height)
        self.names = [column.name for column in table.attributes]
        self.columns = [values_of(c.scale, [c.cell(g) for g in self.rows]) for c in table.attributes]
        subsets = (part for size in range(table.height + 1) for part in combinations(self.rows, size))
        descriptions = {self.description(part) for part in subsets}
        self.intents = {self.objects(found): self.worded(found) for found in descriptions}

    def description(self, rows):
        return tuple(reduce(c.meet, (c.cells[g] for g in rows), c.top) for c in self.columns)

    def objects(self, description):
        pairs = list(zip(self.columns, description, strict=True))
        return frozenset(g for g in self.rows if all(c.leq(value, c.cells[g]) for c, value in pairs))

    def worded(self, description):
        triples = zip(self.names, self.columns, description, strict=True)
        return {name: c.shown(value) for name, c, value in triples if value != c.bottom}

    def covers(self, min_support=0):
        return covers_among([extent for extent in self.intents if len(extent) >= min_support])


def covers_among(extents):
    """Return the (upper, lower) pairs of sets with no other between them."""
    return {(a, b) for a in extents for b in extents if b < a and not any(b < c < a for c in extents)}


def extent_of(concept):
    return frozenset(concept.rows.tolist())


_cuts = st.lists(st.sampled_from([1.0, 2.0, 2.5, 4.0]), min_size=1, max_size=3, unique=True).map(sorted).map(tuple)
_numbers = ["0", "1", "2", "2.5", "3"]
_kinds = st.one_of(
    st.just((Binary(), ["X", "0"])),
    st.just((Ordinal(("low", "mid", "high", "top")), ["low", "mid", "high"])),
    st.just((Nominal(), ["red", "green", "blue"])),
    st.just((Subsets(), ["p", "q", "p;q", "q;r", "r;p;q"])),
    st.tuples(st.builds(Number, _cuts, st.sampled_from(["up", "down"])), st.just(_numbers)),
    st.tuples(st.builds(Interval, _cuts), st.just(_numbers)),
    st.tuples(st.sampled_from(ORDERS).map(OwnLattice), st.just(list("oabci"))),
)


@st.composite
def tables(draw, max_rows=7, max_columns=4):
    height = draw(st.sampled_from([*range(max_rows, -1, -1), *range(3, max_rows + 1)]))
    columns = []
    for m in range(draw(st.sampled_from([*range(max_columns, -1, -1), max_columns]))):
        scale, values = draw(_kinds)
        cell = st.sampled_from(values + draw(st.sampled_from([[], ["", "?"]])))
        columns.append(Column.from_cells(m, f"c{m}", draw(st.lists(cell, min_size=height, max_size=height)), scale))
    return Table(np.arange(height, dtype=np.int32), tuple(columns), tuple(f"g{g}" for g in range(height)))


def contexts(**limits):
    return tables(**limits).map(Context.from_table)


def random_matrix(height, width, density, seed=0):
    return np.random.default_rng(seed).random((height, width)) < density
