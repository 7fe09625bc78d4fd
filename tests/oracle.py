"""The definitions, literally, on values and with no bits; and random tables that mix every kind of scale."""

from functools import reduce
from itertools import combinations

import numpy as np
from hypothesis import strategies as st

from goscl_gui.model.context import Context
from goscl_gui.model.scales.registry import KINDS
from goscl_gui.model.table import Column, Table
from tests.scale_definitions import DEFINITIONS, MISSING_CELLS


def values_of(scale, cells):
    return DEFINITIONS[scale.kind].values_of(scale, cells)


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


_kinds = st.one_of([each.examples for kind, each in DEFINITIONS.items() if KINDS[kind].is_attribute])


@st.composite
def tables(draw, max_rows=7, max_columns=4):
    height = draw(st.sampled_from([*range(max_rows, -1, -1), *range(3, max_rows + 1)]))
    columns = []
    for m in range(draw(st.sampled_from([*range(max_columns, -1, -1), max_columns]))):
        scale, values = draw(_kinds)
        cell = st.sampled_from(values + draw(st.sampled_from([[], MISSING_CELLS])))
        columns.append(Column.from_cells(m, f"c{m}", draw(st.lists(cell, min_size=height, max_size=height)), scale))
    return Table(np.arange(height, dtype=np.int32), tuple(columns), tuple(f"g{g}" for g in range(height)))


def contexts(**limits):
    return tables(**limits).map(Context.from_table)


def random_matrix(height, width, density, seed=0):
    return np.random.default_rng(seed).random((height, width)) < density
