"""Placing cards. Each depth is a band of one row or more, which is no wider than a page if the cards are few."""

from math import ceil, sqrt

import numpy as np

from goscl_gui.arrays import Flags, Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.cards.deck import GAP, Deck
from goscl_gui.diagram.cards.row_order import untangled
from goscl_gui.diagram.geometry import Positions, X, Y

_PAGE_WIDTH = 893.0
"""A row of this width prints on 170 mm with text of 6.5 points."""
_MOST_ON_PAGE = 20
_ROW_PER_ROOT = 2.0
"""With more cards beside a path and its neighbours, narrow rows would tangle the edges. A row then holds so many,
times the square root of their number."""

_GAP_IN_BAND = 26.0
_LEAST_GAP_BETWEEN_BANDS = 24.0
_GREATEST_GAP_BETWEEN_BANDS = 110.0
_GAP_PER_EDGE = 3.0
_CENTRING_SWEEPS = 6

Row = list[int]
Band = list[Row]


def place_cards(deck: Deck, known: Positions) -> Positions:
    """Place the cards, of which those with NaN in `known` are new. A sound drawing is returned as it is.

    Otherwise all go into rows. The old ones keep their places from left to right, as far as there is room. The
    one that was expanded does not move at all, and the path lines up with it. Those that were dragged stay too.
    """
    if deck.is_sound(known):
        return known
    capacity = _capacity(deck, _PAGE_WIDTH)
    others = np.count_nonzero(~(deck.is_on_path | deck.is_offered))
    table = _Table(deck, capacity if others <= _MOST_ON_PAGE else max(capacity, ceil(_ROW_PER_ROOT * sqrt(others))))
    is_old = ~np.isnan(known).any(axis=1)
    if not is_old.any():
        return table.fresh()
    anchors = np.flatnonzero(is_old & deck.is_expanded)
    anchor = int(anchors[-1] if len(anchors) else is_old.argmax())
    is_held = is_old & deck.is_dragged
    wanted = known.copy()
    has_grown = (deck.is_offered & ~is_old).any()
    if has_grown and len(anchors):
        wanted[_alone_on_path(deck) & is_old & ~is_held, X] = known[anchor, X]
    # A card that was dragged far out must not widen the rows.
    if (is_old & ~is_held).any():
        in_rows = wanted[is_old & ~is_held, X]
        is_aside = is_held & (np.arange(len(known)) != anchor)
        wanted[is_aside, X] = wanted[is_aside, X].clip(in_rows.min(), in_rows.max())
    positions = table.grown(wanted)
    positions += known[anchor] - positions[anchor]
    return _with_held(deck, positions, known, is_held)


def _with_held(deck: Deck, in_rows: Positions, known: Positions, is_held: Flags) -> Positions:
    """Put some cards back where they were or, if another is in the way, at least as far across."""
    positions = np.where(is_held[:, None], known, in_rows)
    if deck.is_sound(positions):
        return positions
    positions = in_rows
    for node in np.flatnonzero(is_held).tolist():
        checkpoint()
        for y in (known[node, Y], in_rows[node, Y]):
            tried = positions.copy()
            tried[node] = (known[node, X], y)
            if deck.is_sound(tried):
                positions = tried
                break
    return positions


def cards_within(deck: Deck, width: float) -> Positions:
    """Place the cards afresh, in rows of at most this width."""
    return _Table(deck, _capacity(deck, width)).fresh()


def _alone_on_path(deck: Deck) -> Flags:
    """Flag the cards on the path that share their depth with no other visited card."""
    visited = np.bincount(deck.depths, ~deck.is_offered)
    return deck.is_on_path & (visited[deck.depths] == 1)


def _capacity(deck: Deck, width: float) -> int:
    return max(1, int((width + GAP) // (deck.width + GAP)))


class _Table:
    """The room in which a deck is laid out, with at most `capacity` cards in a row."""

    def __init__(self, deck: Deck, capacity: int) -> None:
        self._deck = deck
        self._pitch = deck.width + GAP
        self._depths = deck.depths
        size = len(deck.faces)
        self._capacity = capacity
        self._reach = (self._capacity - 1) * self._pitch / 2
        """How far from the middle a card's centre may be."""
        self._layers = [np.flatnonzero(self._depths == depth).tolist() for depth in range(self._depths.max() + 1)]
        self._neighbours = [np.concatenate((deck.diagram.uppers(n), deck.diagram.lowers(n))) for n in range(size)]

    def fresh(self) -> Positions:
        """Centre each row, order the cards for few crossings, and then draw short rows towards their neighbours."""
        bands = [self._split(layer) for layer in self._layers]
        slots = np.column_stack((np.zeros(len(self._depths)), self._heights(bands)))
        for band in bands:
            for row in band:
                slots[row, X] = self._spread(len(row))
        slot_of = untangled(self._deck.diagram.edges, self._layers, self._neighbours, slots)
        node_in = np.argsort(slot_of)
        bands = [[node_in[row].tolist() for row in band] for band in bands]

        xs = slots[slot_of, X]
        single_rows = [band[0] for band in bands if len(band) == 1]
        for _ in range(_CENTRING_SWEEPS):
            checkpoint()
            for row in single_rows:
                wanted = np.array([self._pull(node, xs, xs[node]) for node in row])
                xs[row] = self._packed(wanted, -self._reach, self._reach)
        return np.column_stack((xs.round(), self._heights(bands)))

    def grown(self, known: Positions) -> Positions:
        """Put new cards near their old neighbours, the largest first, without making the drawing wider."""
        xs = known[:, X].copy()
        left = min(np.nanmin(xs), max(np.nanmax(xs) - 2 * self._reach, -self._reach))
        right = max(np.nanmax(xs), left + 2 * self._reach)
        bands = []
        for layer in self._layers:
            checkpoint()
            new = [node for node in layer if np.isnan(xs[node])]
            wanted = {node: self._pull(node, xs, (left + right) / 2) for node in new}
            new.sort(key=wanted.__getitem__)
            band = self._band(layer, new, known)
            for row in band:
                row.sort(key=lambda node: wanted.get(node, xs[node]))
                xs[row] = self._packed(np.array([wanted.get(node, xs[node]) for node in row]), left, right)
            bands.append(band)
        return np.column_stack((xs, self._heights(bands)))

    def _band(self, layer: Row, new: Row, known: Positions) -> Band:
        """Share out a band's cards. If they need several rows, the old ones keep theirs."""
        if len(layer) <= self._capacity:
            half = len(new) // 2
            return [[*new[:half], *(node for node in layer if node not in new), *new[half:]]]
        old = sorted((node for node in layer if node not in new), key=lambda node: (known[node, Y], known[node, X]))
        old_rows = self._split(old)
        leads_on = any(len(self._deck.diagram.lowers(node)) for node in old)
        return self._split(new) + old_rows if leads_on else old_rows + self._split(new)

    def _split(self, nodes: Row) -> Band:
        """Cut a list into the fewest rows, of nearly one length."""
        count = ceil(len(nodes) / self._capacity)
        return [part.tolist() for part in np.array_split(nodes, count)] if nodes else []

    def _spread(self, count: int) -> Floats:
        return self._pitch * (np.arange(count) - (count - 1) / 2)

    def _pull(self, node: int, xs: Floats, default: float) -> float:
        """Return the middle of a card's placed neighbours."""
        placed = xs[self._neighbours[node]]
        placed = placed[~np.isnan(placed)]
        return float(placed.mean()) if len(placed) else default

    def _packed(self, wanted: Floats, left: float, right: float) -> Floats:
        """Return the places nearest to those wanted that keep a row's order and its cards apart.

        Cards that would overlap are pooled into blocks, each of which stands at the mean of its members' wishes.
        """
        steps = self._pitch * np.arange(len(wanted))
        blocks: list[list[float]] = []
        for start in (wanted - steps).tolist():
            blocks.append([start])
            while len(blocks) > 1 and np.mean(blocks[-2]) > np.mean(blocks[-1]):
                last = blocks.pop()
                blocks[-1] += last
        starts = np.concatenate([np.full(len(block), np.mean(block)) for block in blocks])
        return starts.clip(left, max(left, right - steps[-1])) + steps

    def _heights(self, bands: list[Band]) -> Floats:
        """Return each card's y. The more edges pass between two bands, the further apart they are."""
        upper_depths, lower_depths = self._depths[self._deck.diagram.edges].T
        ys = np.zeros(len(self._depths))
        top = 0.0
        for depth, band in enumerate(bands):
            for row in band:
                height = self._deck.heights[row].max()
                ys[row] = top + height / 2
                top += height + _GAP_IN_BAND
            passing = np.count_nonzero((upper_depths <= depth) & (lower_depths > depth))
            gap = min(_LEAST_GAP_BETWEEN_BANDS + _GAP_PER_EDGE * passing, _GREATEST_GAP_BETWEEN_BANDS)
            top += round(gap) - _GAP_IN_BAND
        return ys
