"""The additive layout: each attribute has a vector, and a node sits at the sum of its intent's."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.graph import Positions
from goscl_gui.diagram.grid import GRID
from goscl_gui.diagram.layouts.layered import COLUMN, layer_gap, on_grid, order_layers
from goscl_gui.diagram.layouts.outline import ROOM, Outline
from goscl_gui.diagram.layouts.sketch import Check, Sketch, prices_for, tests_per_node
from goscl_gui.kernels.annealing import ASPECT, Sums, VectorSearch, add_up, anneal_vectors

_STAGES = 12
_STEM = -1
"""The chain of the vectors that have no other node beside them, and so point straight down."""
_MOST_EXACT = 600
"""Up to this size, or three dimensions, a drawing is as wide as it takes to keep different sums apart."""


class Basis:
    """The nodes that have a vector of their own: in a whole lattice, the meet-irreducible concepts.

    An attribute that is reducible says no more than some others together, and so needs none.
    """

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.owners: list[int] = []
        # Sets of vectors are the bits of integers.
        sets: list[int] = []
        seen, bases, starts, terms, chain_ends = set(), [], [0], [], 0
        chains: list[int] = []
        sizes: list[int] = []
        alone = (np.bincount(outline.depths)[outline.depths] == 1).tolist()
        for node, uppers in enumerate(outline.uppers):
            base, inherited = max(uppers, key=sizes.__getitem__, default=-1), 0
            for upper in uppers:
                inherited |= sets[upper]
            if inherited in seen or (not uppers and node not in outline.ends):
                if uppers and alone[node] and alone[base]:
                    chains.append(_STEM)
                else:
                    before = (inherited & chain_ends).bit_length() - 1
                    chains.append(chains[before] if before >= 0 else len(chains))
                    chain_ends ^= 1 << len(self.owners) | (1 << before if before >= 0 else 0)
                inherited |= 1 << len(self.owners)
                self.owners.append(node)
            added = inherited ^ sets[base] if uppers else inherited
            while added:
                terms.append(added.bit_length() - 1)
                added ^= 1 << terms[-1]
            seen.add(inherited)
            sets.append(inherited)
            sizes.append(inherited.bit_count())
            bases.append(base)
            starts.append(len(terms))
        self.sizes = np.array(sizes)
        self.chains = np.array(chains, np.int32)
        self.dimensions = len(set(chains) - {_STEM})
        tucked = outline.has_bottom and (starts[-1] - starts[-2] > 1 or len(outline.uppers[-1]) == 1)
        self.sums = Sums(np.array(bases, np.int32), np.array(starts, np.int32), np.array(terms, np.int32), tucked)

    @cached_property
    def is_distributive(self) -> bool:
        """Whether this is a lattice like a cube or a grid: every edge adds one vector, seen from either end."""
        outline = self.outline
        irreducible = np.bincount(outline.edges[:, 0], minlength=outline.size) == 1
        graded = (np.diff(self.sizes[outline.edges]) == 1).all()
        return bool(len(outline.ends) == 2 and graded and irreducible.sum() == len(self.owners))


def additive(basis: Basis, rooms: NDArray[np.float64], work: float, seed: int, check: Check) -> Positions:
    """Search for good vectors, with about `work` tests of pairs. Without work, they follow the layered order."""
    outline = basis.outline
    vectors = _first_vectors(basis, seed, check)
    places = np.empty((outline.size, 2), np.float32)
    steps = int(work / tests_per_node(outline) / outline.size / _STAGES)
    if steps and basis.dimensions > 2:
        widest = int(abs(vectors[:, 0]).max() * 1.5) + 1
        # Grids of up to three dimensions look best with all their vectors equally high.
        level = basis.is_distributive and (seed % 2 == 0 or basis.dimensions <= 3)
        steepest = 1 if level else 2 + seed % 2
        search = VectorSearch(vectors, basis.chains, basis.is_distributive, widest, steepest, vectors.copy(), places)
        prices = prices_for(outline, 1.0)
        # One vector moves many nodes, and so changes the crossings by many at once; the rest must keep up.
        prices = prices._replace(
            crossing=min(0.7, 40 / (len(outline.edges) + 1)), headroom=min(0.08, 0.3 / outline.size**0.5)
        )
        board, dice = Sketch(outline, np.zeros(outline.size)).board, np.array([seed << 40], np.int64)
        for heat in np.geomspace(0.15, 0.004, _STAGES) * len(outline.edges):
            check()
            anneal_vectors(board, prices, basis.sums, search, dice, heat, steps)
    add_up(basis.sums, vectors, places)
    exact = outline.size <= _MOST_EXACT or basis.dimensions <= 3
    return _sized(places.astype(np.float64), exact, layer_gap(outline) * outline.depths.max(), 2 * rooms.max())


def _first_vectors(basis: Basis, seed: int, check: Check) -> NDArray[np.float32]:
    outline = basis.outline
    slanted = basis.chains != _STEM
    heads, chain_of = np.unique(basis.chains[slanted], return_inverse=True)
    counts = np.bincount(outline.layers)
    sides = (order_layers(outline, seed, check) / counts[outline.layers])[np.array(basis.owners, np.intp)[heads]]
    ranks = np.argsort(np.argsort(sides, kind="stable")) * 2.0 - (len(heads) - 1)
    # Evenly spaced vectors would give many equal sums; these have about as many sums as the widest layer needs.
    spread = max(counts.max() / 2 / max(len(heads), 1), 1)
    across = np.round(ranks * (1 + (spread - 1) * abs(ranks) / max(len(heads), 1)))
    # Going straight down twice would be the same as going left and then right.
    across[across == 0] = spread > 2
    vectors = np.tile(np.array([0, 1], np.float32), (len(slanted), 1))
    vectors[slanted, 0] = across[chain_of]
    return vectors


def _sized(places: Positions, exact: bool, height: float, label: float) -> Positions:
    """Turn columns and rows into positions at least `height` high, and part the nodes whose sums are equal."""
    places = places / [max(np.gcd.reduce(axis.astype(np.int64)), 1) for axis in places.T]
    order = np.lexsort(places.T)
    x, y = places[order].T
    same_row = np.diff(y) == 0
    gaps = np.diff(x)[same_row]
    columns, rows = np.maximum(np.ptp(places, axis=0), 1)
    fullest = np.bincount(y.astype(np.intp)).max()
    column = COLUMN * (fullest - 1) / columns
    if exact:
        column = max(column, 2 * ROOM / gaps[gaps > 0].min(initial=np.inf))
    row = on_grid(max(height / rows, column * columns / ASPECT / rows, 2 * ROOM))
    wanted = np.clip(label / gaps[gaps > 0].min(initial=np.inf), row, 1.6 * row)
    column = GRID * np.ceil(max(column, min(wanted, row * rows * ASPECT / columns) - GRID / 2) / GRID)
    x *= column
    # Pushing each row apart from the left and from the right, and taking the mean, keeps it centred.
    offsets = 2 * ROOM * np.arange(len(x)) + np.cumsum(np.append(0, ~same_row)) * -(np.ptp(x) + 2 * ROOM * len(x))
    left, right = np.maximum.accumulate(x - offsets), np.minimum.accumulate((x - offsets)[::-1])[::-1]
    positions = np.empty_like(places)
    positions[order] = np.column_stack((GRID * np.floor(((left + right) / 2 + offsets) / GRID), row * y))
    return positions
